#include "sim/board/luring.h"

#include "sim/board/brain.h"
#include "sim/board/hunter.h"

int32_t luring_nearest_ghost(const sim_map_t *map, const sim_t *sim, tile_t tile)
{
    int32_t nearest = NO_GHOST;
    int32_t least = INT32_MAX;
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        const ghost_t *ghost = &sim->ghosts[index];
        int32_t distance = tile_distance_squared(pixel_tile(ghost->at), tile);
        if (ghost->state == GHOST_OUTSIDE && distance < least &&
            !lures_followed_by(&sim->lures, index)) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}

static void think_again(sim_t *sim, int32_t index)
{
    ghost_t *ghost = &sim->ghosts[index];
    ghost->asked = ghost->blue ? ASKED_WHILE_BLUE : ASKED_CALMLY;
    if (hunter_is_active(sim, index)) {
        hunter_drop_route(&sim->hunters[index]);
    }
}

void luring_begin_due(const sim_map_t *map, sim_t *sim, int32_t frame, events_t *events)
{
    for (lure_t *lure = sim->lures.items; lure < sim->lures.items + LURES_AT_ONCE; lure++) {
        int32_t ghost = lure->stage == LURE_PENDING && frame >= lure->due && frame < lure_end(lure)
                            ? luring_nearest_ghost(map, sim, lure->tile)
                            : NO_GHOST;
        if (ghost != NO_GHOST) {
            lure->stage = LURE_ACTIVE;
            lure->ghost = ghost;
            sim->ghosts[ghost].must_reverse = false;
            think_again(sim, ghost);
            events_add(events, EVENT_LURE_TAKEN, FIRST_GHOST + ghost, 0);
        }
    }
}

/* A lured ghost that is within a ring's radius of the catch has had a part in it, if only by
 * barring the way. However many are, the catch is credited once, to the nearest. */
static void credit_catch(const sim_t *sim, events_t *events)
{
    int32_t catcher = NO_GHOST;
    int32_t least = LURE_RING_TILES * LURE_RING_TILES + 1;
    for (int32_t index = 0; index < GHOSTS_MAX; index++) {
        int32_t distance =
            tile_distance_squared(pixel_tile(sim->ghosts[index].at), pixel_tile(sim->heroes[0].at));
        if (lures_followed_by(&sim->lures, index) && distance < least) {
            least = distance;
            catcher = index;
        }
    }
    if (catcher != NO_GHOST) {
        events_add(events, EVENT_LURE_CATCH, FIRST_GHOST + catcher, LURE_CATCH_POINTS);
    }
}

void luring_end_spent(sim_t *sim, int32_t frame, events_t *events)
{
    bool caught = sim->heroes[0].dead;
    if (caught) {
        credit_catch(sim, events);
    }
    for (lure_t *lure = sim->lures.items; lure < sim->lures.items + LURES_AT_ONCE; lure++) {
        bool active = lure->stage == LURE_ACTIVE;
        bool is_outside = active && sim->ghosts[lure->ghost].state == GHOST_OUTSIDE;
        if (frame >= lure_end(lure) || (active && (caught || !is_outside))) {
            if (is_outside) {
                think_again(sim, lure->ghost);
            }
            lure->stage = LURE_GONE;
        }
    }
}

dir_t luring_exit(const sim_map_t *map, tile_t from, dir_t heading, tile_t target)
{
    const walk_t *walk = &map->walk;
    uint16_t distances[WALK_CELLS_MAX];
    int32_t cell = walk_cell(walk, from);
    walk_distances_until(walk, target, cell, distances);
    uint32_t closer = 0;
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        if (walk_cell_exits(walk, cell) & dir_bit(dir) &&
            distances[walk_next(walk, cell, dir)] < distances[cell]) {
            closer |= dir_bit(dir);
        }
    }
    if (closer & dir_bit(heading)) {
        return heading;
    }
    /* None is closer on the target itself, and when shut doors are in the way. */
    return closer ? dirs_first(closer)
                  : brain_nearest_exit(brain_candidates(map, from, heading, false), from, target);
}
