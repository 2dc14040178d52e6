/* Where a leader wants to go. Unlike a board's hunters, leaders always know where the heroes are:
 * the packs tell them. To make up for that, each rests for part of the time. */
#include "nav/behaviour.h"
#include "sim/swarm/swarm.h"

enum {
    SHIFT_FRAMES = 20 * FRAMES_PER_SECOND,
    POUNCE_TILES = 5,
    AHEAD_TILES = 8,
    RETREAT_TILES = 16,
};

const char *const LEADER_ACTION_NAMES[LEADER_ACTIONS] = {
    [LEADER_WAIT] = "Wait",       [LEADER_GO_HOME] = "Go home", [LEADER_FLEE] = "Flee",
    [LEADER_RECOVER] = "Recover", [LEADER_REST] = "Rest",       [LEADER_CHASE] = "Chase",
    [LEADER_CUT_OFF] = "Cut off", [LEADER_GUARD] = "Guard",
};

typedef struct {
    const swarm_t *swarm;
    int32_t index;
    swarm_leader_t *leader;
    const hero_t *prey;
    tile_t prey_tile;
    bool has_goal;
    tile_t goal;
} leader_context_t;

static behaviour_status_t head_for(leader_context_t *mind, tile_t goal)
{
    mind->goal = goal;
    mind->has_goal = corridors_find_floor(mind->swarm->corridors, &mind->goal);
    return BEHAVIOUR_RUNNING;
}

static bool is_emerging(const void *agent)
{
    return ((const leader_context_t *)agent)->leader->kind == FIGURE_EMERGING;
}

static bool is_eyes(const void *agent)
{
    return ((const leader_context_t *)agent)->leader->kind == FIGURE_EYES;
}

static bool is_blue(const void *agent)
{
    return ((const leader_context_t *)agent)->leader->kind == FIGURE_BLUE;
}

static bool is_stuck(const void *agent)
{
    const swarm_leader_t *leader = ((const leader_context_t *)agent)->leader;
    return leader->setbacks >= LEADER_SETBACKS_MAX || leader->stray_tiles > 0;
}

static bool is_off_duty(const void *agent)
{
    const leader_context_t *mind = agent;
    const sim_t *sim = mind->swarm->sim;
    int32_t rest_seconds = max_i32(13 - sim->setup.heroes - sim->setup.level / 2, 4);
    int32_t phase = sim->frame % SHIFT_FRAMES + (GHOSTS_MAX - mind->index) * SHIFT_FRAMES / 4;
    return mind->prey->dead ||
           phase % SHIFT_FRAMES >= SHIFT_FRAMES - rest_seconds * FRAMES_PER_SECOND;
}

static bool may_pounce(const void *agent)
{
    const leader_context_t *mind = agent;
    return mind->index == BLINKY ||
           tiles_apart(mind->leader->ahead, mind->prey_tile) <= POUNCE_TILES;
}

static bool is_clyde(const void *agent)
{
    return ((const leader_context_t *)agent)->index == CLYDE;
}

static behaviour_status_t keep_still(void *agent)
{
    (void)agent;
    return BEHAVIOUR_RUNNING;
}

static behaviour_status_t recover(void *agent)
{
    swarm_leader_t *leader = ((leader_context_t *)agent)->leader;
    if (leader->stray_tiles == 0) {
        leader->stray_tiles = LEADER_STRAY_TILES;
    }
    leader->setbacks = 0;
    return BEHAVIOUR_RUNNING;
}

static behaviour_status_t go_home(void *agent)
{
    leader_context_t *mind = agent;
    return head_for(mind, pixel_tile(mind->swarm->maze->homes[mind->index]));
}

/* Once it is far enough off, it strolls. */
static behaviour_status_t retreat(void *agent)
{
    leader_context_t *mind = agent;
    tile_t from = mind->prey_tile, at = mind->leader->ahead;
    if (tiles_apart(from, at) >= RETREAT_TILES) {
        return BEHAVIOUR_RUNNING;
    }
    return head_for(mind, (tile_t){from.x + (at.x < from.x ? -RETREAT_TILES : RETREAT_TILES),
                                   from.y + (at.y < from.y ? -RETREAT_TILES : RETREAT_TILES)});
}

static behaviour_status_t chase(void *agent)
{
    leader_context_t *mind = agent;
    return head_for(mind, mind->prey_tile);
}

static behaviour_status_t cut_off(void *agent)
{
    leader_context_t *mind = agent;
    int32_t tiles = mind->index == PINKY ? AHEAD_TILES : 2 * AHEAD_TILES;
    return head_for(mind, tile_step(mind->prey_tile, (dir_t)mind->prey->dir, tiles));
}

/* The pellet that its prey is nearest to. */
static behaviour_status_t guard(void *agent)
{
    leader_context_t *mind = agent;
    const corridors_t *corridors = mind->swarm->corridors;
    const tile_t *best = NULL;
    for (const tile_t *at = corridors->pellets; at < corridors->pellets + corridors->pellet_count;
         at++) {
        if ((!best || tiles_apart(*at, mind->prey_tile) < tiles_apart(*best, mind->prey_tile)) &&
            dots_at(&mind->swarm->sim->dots, corridors->maze, *at)) {
            best = at;
        }
    }
    return best ? head_for(mind, *best) : BEHAVIOUR_FAILED;
}

static const behaviour_t TREE = SELECTOR(
    SEQUENCE(CONDITION(is_emerging), ACTION(LEADER_WAIT, keep_still)),
    SEQUENCE(CONDITION(is_stuck), ACTION(LEADER_RECOVER, recover)),
    SEQUENCE(CONDITION(is_eyes), ACTION(LEADER_GO_HOME, go_home)),
    SEQUENCE(CONDITION(is_blue), ACTION(LEADER_FLEE, retreat)),
    SEQUENCE(CONDITION(is_off_duty), ACTION(LEADER_REST, retreat)),
    SEQUENCE(CONDITION(may_pounce), ACTION(LEADER_CHASE, chase)),
    SEQUENCE(CONDITION(is_clyde), ACTION(LEADER_GUARD, guard)), ACTION(LEADER_CUT_OFF, cut_off));

bool leader_choose_goal(const swarm_t *swarm, int32_t index, tile_t *goal)
{
    swarm_leader_t *leader = &swarm->state->leaders[index];
    const hero_t *prey = swarm_nearest_hero(swarm, leader->ahead);
    leader_context_t mind = {swarm, index, leader, prey, .prey_tile = pixel_tile(prey->at)};
    behaviour_tick(&TREE, &mind, &leader->action);
    *goal = mind.goal;
    return mind.has_goal;
}
