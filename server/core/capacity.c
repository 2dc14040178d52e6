#include "server/core/capacity.h"

#include "server/core/allowance.h"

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

void capacity_note_arrival(host_t *host, micros_t now)
{
    micros_t repaid = max_i64(host->arrivals_repaid, now) + SECONDS(1) / RUSH_ARRIVALS_PER_SECOND;
    host->arrivals_repaid = min_i64(repaid, now + 2 * RUSH_LEAD);
}

void capacity_measure(host_t *host, micros_t now)
{
    micros_t worst = 0;
    for (int32_t i = 0; i < WHEEL_SLOTS; i++) {
        const wheel_slot_t *slot = &host->wheel.slots[i];
        if (slot->count > 0 && slot->due <= now) {
            count_ticks(&host->stats.totals, slot->count, now - slot->due);
            worst = max_i64(worst, now - slot->due);
        }
    }
    micros_t step = min_i64(now - host->measured, STRAIN_STEP_MAX);
    host->measured = now;
    micros_t late_step = host->arrivals_repaid - now > RUSH_LEAD ? step / RUSH_PATIENCE : step;
    host->strain += worst > MILLISECONDS(host->config.limits.late_ms) ? late_step : -step;
    host->strain = host->stats.matches ? max_i64(0, min_i64(host->strain, OVERLOAD_TIME)) : 0;
    if (host->strain == (host->stats.overloaded ? 0 : OVERLOAD_TIME)) {
        host->stats.overloaded = !host->stats.overloaded;
        HOST_WARN(host, "%s, with %d matches running",
                  host->stats.overloaded ? "overloaded: taking no new matches"
                                         : "no longer overloaded",
                  host->stats.matches);
    }
}

bool capacity_admit_player(peer_t *peer, bool sets_up_room)
{
    const server_stats_t *stats = &peer->host->stats;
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
    const limits_t *limits = &lobby->host->config.limits;
    if (peer->visitor && peer->visitor->rooms >= limits->rooms_per_address) {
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
                     problem_t *problem)
{
    return count < limit ||
           FAIL(problem,
                "%s has reached its limit of %d %s rooms; join one, choose another mode, or try "
                "again later",
                whose, limit, kind);
}

/* What the room is already does not count against what it is to become. */
static bool has_place_for(const room_t *room, const visitor_t *visitor, int32_t mode,
                          problem_t *problem)
{
    const server_stats_t *stats = &room->host->stats;
    const limits_t *limits = &room->host->config.limits;
    bool pays = room->payer == visitor;
    bool is_arena = mode == MODE_ARENA;
    return (room->is_heavy || is_under(stats->heavy_rooms, limits->heavy_rooms, "the server",
                                       "swarm and arena", problem)) &&
           (!is_arena || room->is_arena ||
            is_under(stats->arena_rooms, limits->arena_rooms, "the server", "arena", problem)) &&
           (!visitor || (pays && room->is_heavy) ||
            is_under(visitor->heavy_rooms, limits->heavy_rooms_per_address, "your address",
                     "swarm and arena", problem)) &&
           (!visitor || !is_arena || (pays && room->is_arena) ||
            is_under(visitor->arena_rooms, limits->arena_rooms_per_address, "your address", "arena",
                     problem));
}

bool capacity_afford_maze(const room_t *room, peer_t *peer, int32_t mode, problem_t *problem)
{
    host_t *host = room->host;
    const limits_t *limits = &host->config.limits;
    if (!mode_is_world(mode)) {
        return true;
    }
    if (!has_place_for(room, peer->visitor, mode, problem)) {
        host_note_refusal(host, REASON_HEAVY_ROOMS, host->now);
        return false;
    }
    /* A client gets half of the rate and an address three quarters, so that neither can keep the
     * others waiting. */
    rate_t shared = {SECONDS(60) / limits->heavy_mazes_per_minute, HEAVY_MAZE_BURST};
    rate_t household = {shared.each * 4 / 3, HEAVY_MAZE_BURST * 3 / 4};
    rate_t own = {2 * shared.each, HEAVY_MAZE_BURST_EACH};
    if (!allowance_spend(&peer->heavy_mazes_repaid, own, 1, host->now) ||
        (peer->visitor &&
         !allowance_spend(&peer->visitor->heavy_mazes_repaid, household, 1, host->now)) ||
        !allowance_spend(&host->heavy_mazes_repaid, shared, 1, host->now)) {
        host_note_refusal(host, REASON_HEAVY_MAZES, host->now);
        return FAIL(problem,
                    "the server makes at most %d large mazes a minute; try again in a moment",
                    limits->heavy_mazes_per_minute);
    }
    return true;
}

static int64_t sum_queues(const host_t *host, int32_t *waiting)
{
    int64_t total = 0;
    LIST_EACH (node, &host->peers) {
        const peer_t *peer = HOST_PEER(node);
        total += (int64_t)peer->output.size;
        *waiting += peer->output.size > 0;
    }
    return total;
}

static void trim_input(host_t *host)
{
    int64_t total = 0;
    int32_t holders = 0;
    LIST_EACH (node, &host->peers) {
        total += (int64_t)HOST_PEER(node)->reader.buffer.size;
        holders += HOST_PEER(node)->reader.buffer.size > 0;
    }
    int64_t excess = total - ((int64_t)host->config.limits.queued_total_mib << 20);
    for (list_t *node = host->peers.next; excess > 0 && node != &host->peers; node = node->next) {
        int64_t size = (int64_t)HOST_PEER(node)->reader.buffer.size;
        if (size * holders >= total) {
            excess -= size;
            peer_turn_away(HOST_PEER(node), REASON_QUEUED,
                           "the server holds too many unfinished messages; try again");
        }
    }
}

void capacity_trim_queues(host_t *host)
{
    trim_input(host);
    int32_t waiting = 0;
    int64_t total = host->stats.queued_bytes = sum_queues(host, &waiting);
    int64_t excess = total - ((int64_t)host->config.limits.queued_total_mib << 20);
    if (excess <= 0) {
        return;
    }
    LIST_EACH (node, &host->peers) {
        peer_t *peer = HOST_PEER(node);
        int64_t size = (int64_t)peer->output.size;
        /* A ready peer's output has not been offered to its socket yet. */
        if (excess > 0 && size * waiting >= total && list_is_empty(&peer->ready_node)) {
            excess -= size;
            peer_drop_as_slow(peer);
        }
    }
}
