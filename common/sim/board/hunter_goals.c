/* Where a hunter wants to be. Nothing here knows how it will get there. */
#include "sim/board/hunter.h"

#include "base/hash.h"
#include "nav/behaviour.h"
#include "sim/board/brain.h"

#include <stddef.h>

enum { FLANK_LEAD_TILES = 2, SWEEP_TILES = 7, PATROL_DRAWS = 3 };

typedef struct {
    const sim_map_t *map;
    const sim_t *sim;
    int32_t index;
    const ghost_t *ghost;
    hunter_t *hunter;
    rng_t rng;
} agent_t;

static bool is_at(const agent_t *agent, tile_t tile)
{
    const walk_t *walk = &agent->map->walk;
    return walk_cell(walk, agent->ghost->ahead) == walk_cell(walk, tile);
}

static bool is_still_bound(const agent_t *agent, hunter_task_t task)
{
    return agent->hunter->task == (int32_t)task && !is_at(agent, agent->hunter->goal);
}

static behaviour_status_t head_for(agent_t *agent, tile_t goal)
{
    agent->hunter->goal = goal;
    return BEHAVIOUR_RUNNING;
}

/* Where one who never turned back could be. With no dice, he goes straight on where he can. */
static tile_t follow_corridors(const walk_t *walk, tile_t from, dir_t dir, int32_t tiles,
                               rng_t *rng)
{
    int32_t cell = walk_cell(walk, from);
    for (uint32_t exits; tiles > 0 && (exits = walk_onward(walk, cell, dir)); tiles--) {
        if (rng || !(exits & dir_bit(dir))) {
            dir = brain_any_exit(exits, rng ? hash_add(rng->seed, rng->draws++) : 0);
        }
        cell = walk_next(walk, cell, dir);
    }
    return walk_tile(walk, cell);
}

static bool is_stuck(const void *context)
{
    const agent_t *agent = context;
    return agent->hunter->recovery_tiles > 0;
}

static behaviour_status_t wander(void *context)
{
    agent_t *agent = context;
    agent->hunter->recovery_tiles--;
    return head_for(agent, agent->ghost->ahead);
}

static bool is_blue(const void *context)
{
    const agent_t *agent = context;
    return agent->ghost->blue;
}

/* To the corner where it has the longest start on the nearest hero. */
static behaviour_status_t flee(void *context)
{
    agent_t *agent = context;
    tile_t hero = brain_context(agent->sim, agent->index).prey, best = agent->ghost->ahead;
    int32_t longest = INT32_MIN;
    for (const tile_t *post = agent->map->posts; post < agent->map->posts + GHOSTS_MAX; post++) {
        int32_t start = 2 * tile_distance_squared(hero, *post) -
                        tile_distance_squared(agent->ghost->ahead, *post);
        if (start > longest && !is_at(agent, *post)) {
            longest = start;
            best = *post;
        }
    }
    return head_for(agent, best);
}

static bool knows_where_he_is(const void *context)
{
    const agent_t *agent = context;
    return agent->hunter->clue >= CLUE_CALLED;
}

/* Blinky goes in regardless, or a pellet's ground would be a place to rest for ever. */
static bool he_is_by_a_pellet(const void *context)
{
    const agent_t *agent = context;
    return agent->index != BLINKY &&
           hunter_fears(agent->map, agent->sim, walk_cell(&agent->map->walk, agent->hunter->seen));
}

static bool is_nearest_to_see_him(const void *context)
{
    const agent_t *agent = context;
    const sim_t *sim = agent->sim;
    tile_t seen = agent->hunter->seen;
    int32_t own = tile_distance_squared(agent->ghost->ahead, seen) * GHOSTS_MAX + agent->index;
    for (int32_t i = 0; i < agent->map->maze->ghosts; i++) {
        if (sim->hunters[i].clue == CLUE_SEEN && tile_equal(sim->hunters[i].seen, seen) &&
            tile_distance_squared(sim->ghosts[i].ahead, seen) * GHOSTS_MAX + i < own) {
            return false;
        }
    }
    return agent->hunter->clue == CLUE_SEEN;
}

/* On his very tile, it goes on the way that he faces. */
static behaviour_status_t close_in(agent_t *agent, int32_t lead_tiles)
{
    const hunter_t *hunter = agent->hunter;
    const walk_t *walk = &agent->map->walk;
    tile_t goal = follow_corridors(walk, hunter->seen, hunter->seen_dir, lead_tiles, NULL);
    if (is_at(agent, goal)) {
        goal = follow_corridors(walk, hunter->seen, hunter->seen_dir, lead_tiles ? 0 : 1, NULL);
    }
    return head_for(agent, goal);
}

static behaviour_status_t chase(void *context)
{
    return close_in(context, 0);
}

static behaviour_status_t flank(void *context)
{
    return close_in(context, FLANK_LEAD_TILES);
}

static bool remembers_him(const void *context)
{
    const agent_t *agent = context;
    return agent->hunter->clue != CLUE_NONE;
}

static behaviour_status_t go_where_he_was(void *context)
{
    agent_t *agent = context;
    if (is_at(agent, agent->hunter->seen)) {
        agent->hunter->clue = CLUE_SPENT;
    }
    return agent->hunter->clue == CLUE_SPENT ? BEHAVIOUR_DONE
                                             : head_for(agent, agent->hunter->seen);
}

/* It guesses at each fork, first from the way that he faced and then from its own. */
static behaviour_status_t sweep(void *context)
{
    agent_t *agent = context;
    if (is_still_bound(agent, TASK_SWEEP)) {
        return BEHAVIOUR_RUNNING;
    }
    bool on_the_spot = is_at(agent, agent->hunter->seen);
    dir_t dir = on_the_spot ? agent->hunter->seen_dir : agent->ghost->dir;
    return head_for(agent, follow_corridors(&agent->map->walk, agent->ghost->ahead, dir,
                                            SWEEP_TILES, &agent->rng));
}

static tile_t draw_dot(agent_t *agent)
{
    const maze_t *maze = agent->map->maze;
    int32_t tiles = maze->width * maze->height, words = (tiles + 31) / 32;
    int32_t first = rng_below(&agent->rng, tiles);
    for (int32_t i = 0; i <= words; i++) {
        int32_t word = (first / 32 + i) % words;
        uint32_t dots = agent->sim->dots.words[word] & UINT32_MAX << (i ? 0 : first % 32);
        if (dots) {
            int32_t index = word * 32 + __builtin_ctz(dots);
            return (tile_t){index % maze->width, index / maze->width};
        }
    }
    return agent->map->posts[agent->index];
}

/* He must come for the dots, so it does the rounds of those, mostly towards its own corner. */
static behaviour_status_t patrol(void *context)
{
    agent_t *agent = context;
    if (is_still_bound(agent, TASK_PATROL)) {
        return BEHAVIOUR_RUNNING;
    }
    tile_t post = agent->map->posts[agent->index];
    tile_t best = is_at(agent, post) ? pixel_tile(agent->map->maze->start) : post;
    int32_t nearest = INT32_MAX;
    for (int32_t i = 0; i < PATROL_DRAWS; i++) {
        tile_t dot = draw_dot(agent);
        if (tile_distance_squared(dot, post) < nearest && !is_at(agent, dot) &&
            !hunter_fears(agent->map, agent->sim, walk_cell(&agent->map->walk, dot))) {
            nearest = tile_distance_squared(dot, post);
            best = dot;
        }
    }
    return head_for(agent, best);
}

/* clang-format off */
static const behaviour_t TREE = SELECTOR(
    SEQUENCE(CONDITION(is_blue), ACTION(TASK_FLEE, flee)),
    SEQUENCE(CONDITION(is_stuck), ACTION(TASK_RECOVER, wander)),
    SEQUENCE(CONDITION(knows_where_he_is), SELECTOR(
        SEQUENCE(CONDITION(he_is_by_a_pellet), ACTION(TASK_KEEP_OFF, flee)),
        SEQUENCE(CONDITION(is_nearest_to_see_him), ACTION(TASK_CHASE, chase)),
        ACTION(TASK_FLANK, flank))),
    SEQUENCE(CONDITION(remembers_him), ACTION(TASK_SEARCH, go_where_he_was), ACTION(TASK_SWEEP, sweep)),
    ACTION(TASK_PATROL, patrol));
/* clang-format on */

void hunter_choose_goal(const sim_map_t *map, sim_t *sim, int32_t index)
{
    hunter_t *hunter = &sim->hunters[index];
    const hunter_t before = *hunter;
    rng_t rng = {.seed = hash_of((uint64_t)sim->setup.seed, index, sim->frame)};
    agent_t agent = {map, sim, index, &sim->ghosts[index], hunter, rng};
    behaviour_tick(&TREE, &agent, &hunter->task);
    if (hunter->task != before.task || !tile_equal(hunter->goal, before.goal)) {
        hunter_drop_route(hunter);
    }
}
