/* Ghosts that search. They move as any ghost does, but know only what they see and what they tell
 * each other. Senses fill their memory, a behaviour tree turns that into a goal, and only then is
 * a way found. Each makes one bounded search in a frame at most. */
#pragma once

#include "sim/board/sim_map.h"
#include "sim/sim.h"

enum {
    HUNTER_SIGHT_TILES = 12, /* along a straight corridor */
    HUNTER_NEAR_TILES = 4,   /* round corners and through walls */
};

/* Whether the hunters' brain steers this ghost now. */
static inline bool hunter_is_active(const sim_t *sim, int32_t index)
{
    return sim->setup.brain == BRAIN_HUNTER && sim->ghosts[index].state == GHOST_OUTSIDE &&
           !sim_is_steered(sim, index);
}

/* Once a frame. */
void hunters_look(const sim_map_t *map, sim_t *sim);

/* Once a tile: the first sets the task and the goal, and the second the route. That returns the
 * exit from the look-ahead tile, or DIR_NONE if there is no route and any exit will do. */
void hunter_choose_goal(const sim_map_t *map, sim_t *sim, int32_t index);
dir_t hunter_find_way(const sim_map_t *map, sim_t *sim, int32_t index);

/* Has it plan afresh, and judge its progress from there. */
static inline void hunter_drop_route(hunter_t *hunter)
{
    hunter->route.length = hunter->stalled_tiles = 0;
    hunter->fewest_steps = HUNTER_STEPS_MAX;
}

/* Whether a pellet that a hero could use lies near the cell. */
bool hunter_fears(const sim_map_t *map, const sim_t *sim, int32_t cell);

/* What each step of its route would now cost beyond the step itself. Returns how many. */
int32_t hunter_route_tolls(const sim_map_t *map, const sim_t *sim, int32_t index,
                           int32_t tolls[WALK_ROUTE_MAX]);
