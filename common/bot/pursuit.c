#include "bot/pursuit.h"

#include "bot/forecast.h"
#include "sim/board/brain.h"

typedef struct {
    const bot_map_t *map;
    const stop_t *stops;
    int32_t tile_instants, slow_tile_instants;
    tile_t blinky[ROUTE_TILES_MAX + 1]; /* by stop, for Inky's target */
} pursuit_t;

static dir_t hunting_exit(const pursuit_t *pursuit, int32_t habit, const node_t *node,
                          dir_t heading, int32_t stop)
{
    uint32_t dirs = node_onward(node, heading);
    if (node->tile & MARK_NO_UP && dirs_fork(dirs)) {
        dirs &= ~dir_bit(DIR_UP);
    }
    if (!dirs_fork(dirs)) {
        return dirs_first(dirs);
    }
    stop = max_i32(0, stop - 1); /* a ghost makes up its mind a tile ahead */
    ghost_context_t context = {
        .ghost = habit,
        .chasing = true,
        .overflow_bug = true,
        .from = node_tile(node),
        .prey = node_tile(&pursuit->map->nodes[pursuit->stops[stop].node]),
        .prey_facing = pursuit->stops[stop].heading,
        .blinky = pursuit->blinky[stop],
    };
    return brain_nearest_exit(dirs, context.from, brain_target(pursuit->map->maze, &context));
}

static int32_t stay(const pursuit_t *pursuit, const node_t *node)
{
    return node->tile & MARK_SLOW ? pursuit->slow_tile_instants : pursuit->tile_instants;
}

static int32_t run_ghost(pursuit_t *pursuit, const actor_t *ghost, int32_t index, int32_t at,
                         int32_t count)
{
    const node_t *nodes = pursuit->map->nodes;
    int32_t habit = ghost->seat == NO_SEAT ? index : BLINKY; /* a player comes straight for him */
    dir_t heading = ghost->dir;
    bool committed =
        pixels_past_centre(ghost->at, heading) > 0 && nodes[at].exits & dir_bit(heading);
    int32_t leaves =
        stay(pursuit, &nodes[at]) * pixels_to_next_tile(ghost->at, heading) / TILE_PIXELS;
    for (int32_t stop = 0; stop < count;) {
        if (pursuit->stops[stop].node == at) {
            return stop;
        }
        if (index == BLINKY) {
            pursuit->blinky[stop] = node_tile(&nodes[at]);
        }
        if (pursuit->stops[stop].leaves < leaves) {
            stop++;
        } else {
            heading = committed ? heading : hunting_exit(pursuit, habit, &nodes[at], heading, stop);
            committed = false;
            at = nodes[at].next[heading];
            leaves += stay(pursuit, &nodes[at]);
        }
    }
    return count;
}

int32_t bot_pursue(const bot_map_t *map, const observation_t *observation, const stop_t *stops,
                   int32_t count)
{
    const level_t *level = level_row(observation->level);
    pursuit_t pursuit = {
        .map = map,
        .stops = stops,
        .tile_instants = TILE_PIXELS * instants_per_pixel(level->ghost_speed),
        .slow_tile_instants = TILE_PIXELS * instants_per_pixel(level->tunnel_speed),
    };
    for (int32_t stop = 0; stop < count; stop++) {
        pursuit.blinky[stop] = pixel_tile(observation->actors[FIRST_GHOST + BLINKY].at);
    }
    for (int32_t index = 0; index < GHOSTS_MAX; index++) {
        const actor_t *ghost = &observation->actors[FIRST_GHOST + index];
        int32_t node = ghost->look == LOOK_NORMAL ? bot_map_node(map, ghost->at) : NO_NODE;
        if (node != NO_NODE) {
            count = run_ghost(&pursuit, ghost, index, node, count);
        }
    }
    return count;
}
