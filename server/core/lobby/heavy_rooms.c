#include "server/core/lobby/heavy_rooms.h"

#include "server/core/lobby/room_table.h"
#include "server/core/net/rate_limit.h"

static bool is_under(int32_t count, int32_t limit, const char *whose, const char *kind,
                     error_text_t *error)
{
    return count < limit ||
           FAIL(error,
                "%s has reached its limit of %d %s rooms; join one, choose another mode, or try "
                "again later",
                whose, limit, kind);
}

/* A room that is counted already keeps its place, even at the limit. */
static bool has_place_for(const room_entry_t *entry, const ip_usage_t *ip_usage, int32_t mode,
                          error_text_t *error)
{
    const server_stats_t *stats = entry->table->stats;
    const limits_t *limits = &entry->table->config->limits;
    bool is_charged = entry->charged_ip == ip_usage;
    return (entry->is_heavy || is_under(stats->heavy_rooms, limits->heavy_rooms, "the server",
                                        "swarm and arena", error)) &&
           (!mode_is_arena(mode) || entry->is_arena ||
            is_under(stats->arena_rooms, limits->arena_rooms, "the server", "arena", error)) &&
           (!ip_usage || (is_charged && entry->is_heavy) ||
            is_under(ip_usage->heavy_rooms, limits->heavy_rooms_per_address, "your address",
                     "swarm and arena", error)) &&
           (!ip_usage || !mode_is_arena(mode) || (is_charged && entry->is_arena) ||
            is_under(ip_usage->arena_rooms, limits->arena_rooms_per_address, "your address",
                     "arena", error));
}

bool heavy_rooms_have_place(room_t *room, room_member_t *member, int32_t mode, error_text_t *error)
{
    if (mode_is_world(mode) &&
        !has_place_for(ROOM_ENTRY(room), member->peer->ip_usage, mode, error)) {
        net_count_refusal(member->peer->net, REASON_HEAVY_ROOMS);
        return false;
    }
    return true;
}

bool heavy_rooms_afford_maze(room_t *room, room_member_t *member, int32_t mode, error_text_t *error)
{
    room_table_t *table = ROOM_ENTRY(room)->table;
    ip_usage_t *ip = member->peer->ip_usage;
    micros_t now = table->net->now;
    const limits_t *limits = &table->config->limits;
    if (!mode_is_world(mode)) {
        return true;
    }
    /* A client gets half of the rate and an address three quarters, so that neither can keep the
     * others waiting. */
    rate_t shared = {SECONDS(60) / limits->heavy_mazes_per_minute, HEAVY_MAZE_BURST};
    rate_t subnet = {shared.each * 4 / 3, HEAVY_MAZE_BURST * 3 / 4};
    rate_t own = {2 * shared.each, HEAVY_MAZE_BURST_EACH};
    if (!rate_limit_spend(&member->peer->heavy_mazes_refilled_at, own, 1, now) ||
        (ip && !rate_limit_spend(&ip->heavy_mazes_refilled_at, subnet, 1, now)) ||
        !rate_limit_spend(&table->heavy_mazes_refilled_at, shared, 1, now)) {
        net_count_refusal(table->net, REASON_HEAVY_MAZES);
        return FAIL(error,
                    "the server makes at most %d large mazes a minute; try again in a moment",
                    limits->heavy_mazes_per_minute);
    }
    return true;
}
