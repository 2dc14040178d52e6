#include "server/core/net/capacity.h"

#include "server/core/net/rate_limit.h"

/* So that one long stall, as when a laptop sleeps, is no overload. */
#define STRAIN_STEP_MAX MILLISECONDS(200)

static void count_ticks(server_totals_t *totals, int32_t rooms, micros_t lateness)
{
    totals->ticks += rooms;
    totals->lateness += rooms * lateness;
    for (int32_t i = 0; i < LATENESS_BUCKETS; i++) {
        totals->ticks_within[i] += lateness <= MILLISECONDS(LATENESS_BOUNDS_MS[i]) ? rooms : 0;
    }
}

/* It is a rush while the arrivals are more than this far ahead of their rate. */
#define RUSH_LEAD SECONDS(1)

void capacity_note_arrival(server_state_t *state, micros_t now)
{
    micros_t refilled_at =
        max_i64(state->arrivals_refilled_at, now) + SECONDS(1) / RUSH_ARRIVALS_PER_SECOND;
    state->arrivals_refilled_at = min_i64(refilled_at, now + 2 * RUSH_LEAD);
}

void capacity_measure(server_state_t *state, micros_t now)
{
    micros_t worst = 0;
    for (int32_t i = 0; i < TICK_WHEEL_SLOTS; i++) {
        const tick_wheel_slot_t *slot = &state->wheel.slots[i];
        if (slot->count > 0 && slot->due <= now) {
            count_ticks(&state->stats.totals, slot->count, now - slot->due);
            worst = max_i64(worst, now - slot->due);
        }
    }
    micros_t step = min_i64(now - state->measured, STRAIN_STEP_MAX);
    state->measured = now;
    micros_t late_step =
        state->arrivals_refilled_at - now > RUSH_LEAD ? step / RUSH_PATIENCE : step;
    state->strain += worst > MILLISECONDS(state->config.limits.late_ms) ? late_step : -step;
    state->strain = state->stats.matches ? max_i64(0, min_i64(state->strain, OVERLOAD_TIME)) : 0;
    if (state->strain == (state->stats.overloaded ? 0 : OVERLOAD_TIME)) {
        state->stats.overloaded = !state->stats.overloaded;
        SERVER_WARN(state, "%s, with %d matches running",
                    state->stats.overloaded ? "overloaded: taking no new matches"
                                            : "no longer overloaded",
                    state->stats.matches);
    }
}

bool capacity_admit_player(peer_t *peer, bool sets_up_room)
{
    const server_stats_t *stats = &peer->state->stats;
    if (stats->draining) {
        peer_turn_away(peer, REASON_DRAINING,
                       "the server is shutting down, and starts no new matches");
    } else if (stats->overloaded && sets_up_room) {
        peer_turn_away(peer, REASON_OVERLOADED,
                       "the server is too busy for a new match; try again in a minute");
    }
    return !peer->closing;
}

bool capacity_admit_room(const lobby_t *lobby, peer_t *peer)
{
    const limits_t *limits = &lobby->state->config.limits;
    if (peer->ip_usage && peer->ip_usage->rooms >= limits->rooms_per_address) {
        PEER_TURN_AWAY(peer, REASON_ROOMS_PER_ADDRESS,
                       "your address has reached its limit of %d rooms; try again later",
                       limits->rooms_per_address);
    } else if (lobby->room_count >= limits->rooms) {
        PEER_TURN_AWAY(peer, REASON_ROOMS,
                       "the server has reached its limit of %d rooms; try again later",
                       limits->rooms);
    }
    return !peer->closing;
}

static bool is_under(int32_t count, int32_t limit, const char *whose, const char *kind,
                     error_text_t *error)
{
    return count < limit ||
           FAIL(error,
                "%s has reached its limit of %d %s rooms; join one, choose another mode, or try "
                "again later",
                whose, limit, kind);
}

/* What the room is already does not count against what it is to become. */
static bool has_place_for(const room_t *room, const ip_usage_t *ip_usage, int32_t mode,
                          error_text_t *error)
{
    const server_stats_t *stats = &room->state->stats;
    const limits_t *limits = &room->state->config.limits;
    bool pays = room->charged_ip == ip_usage;
    bool is_arena = mode == MODE_ARENA;
    return (room->is_heavy || is_under(stats->heavy_rooms, limits->heavy_rooms, "the server",
                                       "swarm and arena", error)) &&
           (!is_arena || room->is_arena ||
            is_under(stats->arena_rooms, limits->arena_rooms, "the server", "arena", error)) &&
           (!ip_usage || (pays && room->is_heavy) ||
            is_under(ip_usage->heavy_rooms, limits->heavy_rooms_per_address, "your address",
                     "swarm and arena", error)) &&
           (!ip_usage || !is_arena || (pays && room->is_arena) ||
            is_under(ip_usage->arena_rooms, limits->arena_rooms_per_address, "your address",
                     "arena", error));
}

bool capacity_afford_maze(const room_t *room, peer_t *peer, int32_t mode, error_text_t *error)
{
    server_state_t *state = room->state;
    const limits_t *limits = &state->config.limits;
    if (!mode_is_world(mode)) {
        return true;
    }
    if (!has_place_for(room, peer->ip_usage, mode, error)) {
        server_count_refusal(state, REASON_HEAVY_ROOMS, state->now);
        return false;
    }
    /* A client gets half of the rate and an address three quarters, so that neither can keep the
     * others waiting. */
    rate_t shared = {SECONDS(60) / limits->heavy_mazes_per_minute, HEAVY_MAZE_BURST};
    rate_t subnet = {shared.each * 4 / 3, HEAVY_MAZE_BURST * 3 / 4};
    rate_t own = {2 * shared.each, HEAVY_MAZE_BURST_EACH};
    if (!rate_limit_spend(&peer->heavy_mazes_refilled_at, own, 1, state->now) ||
        (peer->ip_usage &&
         !rate_limit_spend(&peer->ip_usage->heavy_mazes_refilled_at, subnet, 1, state->now)) ||
        !rate_limit_spend(&state->heavy_mazes_refilled_at, shared, 1, state->now)) {
        server_count_refusal(state, REASON_HEAVY_MAZES, state->now);
        return FAIL(error,
                    "the server makes at most %d large mazes a minute; try again in a moment",
                    limits->heavy_mazes_per_minute);
    }
    return true;
}

static int64_t sum_queues(const server_state_t *state, int32_t *waiting)
{
    int64_t total = 0;
    LIST_EACH (node, &state->peers) {
        const peer_t *peer = SERVER_PEER(node);
        total += (int64_t)peer->output.size;
        *waiting += peer->output.size > 0;
    }
    return total;
}

static void trim_input(server_state_t *state)
{
    int64_t total = 0;
    int32_t holders = 0;
    LIST_EACH (node, &state->peers) {
        total += (int64_t)SERVER_PEER(node)->reader.buffer.size;
        holders += SERVER_PEER(node)->reader.buffer.size > 0;
    }
    int64_t excess = total - ((int64_t)state->config.limits.queued_total_mib << 20);
    for (list_t *node = state->peers.next; excess > 0 && node != &state->peers; node = node->next) {
        int64_t size = (int64_t)SERVER_PEER(node)->reader.buffer.size;
        if (size * holders >= total) {
            excess -= size;
            peer_turn_away(SERVER_PEER(node), REASON_QUEUED,
                           "the server holds too many unfinished messages; try again");
        }
    }
}

void capacity_trim_queues(server_state_t *state)
{
    trim_input(state);
    int32_t waiting = 0;
    int64_t total = state->stats.queued_bytes = sum_queues(state, &waiting);
    int64_t excess = total - ((int64_t)state->config.limits.queued_total_mib << 20);
    if (excess <= 0) {
        return;
    }
    LIST_EACH (node, &state->peers) {
        peer_t *peer = SERVER_PEER(node);
        int64_t size = (int64_t)peer->output.size;
        /* A ready peer's output has not been offered to its socket yet. */
        if (excess > 0 && size * waiting >= total && list_is_empty(&peer->ready_node)) {
            excess -= size;
            peer_drop_as_slow(peer);
        }
    }
}
