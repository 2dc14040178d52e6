#include "sim/swarm/leaders.h"

#include "nav/behaviour.h"
#include "sim/board/brain.h"
#include "sim/team.h"

#include <string.h>

/* Choosing a goal. */

enum {
    SHIFT_FRAMES = 20 * FRAMES_PER_SECOND,
    POUNCE_TILES = 5,
    AHEAD_TILES = 8,
    RETREAT_TILES = 16,
    LEADER_SETBACKS_MAX = 3,
    LEADER_STRAY_TILES = 8,
};

static const char *const LEADER_ACTION_NAMES[LEADER_ACTIONS] = {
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

static behaviour_status_t head_for(leader_context_t *context, tile_t goal)
{
    context->goal = goal;
    context->has_goal = corridors_find_floor(context->swarm->corridors, &context->goal);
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
    const leader_context_t *context = agent;
    const sim_t *sim = context->swarm->sim;
    int32_t rest_seconds = max_i32(13 - sim->setup.heroes - sim->setup.level / 2, 4);
    int32_t phase = sim->frame % SHIFT_FRAMES + (GHOSTS_MAX - context->index) * SHIFT_FRAMES / 4;
    return context->prey->dead ||
           phase % SHIFT_FRAMES >= SHIFT_FRAMES - rest_seconds * FRAMES_PER_SECOND;
}

static bool may_pounce(const void *agent)
{
    const leader_context_t *context = agent;
    return context->index == BLINKY ||
           tiles_apart(context->leader->ahead, context->prey_tile) <= POUNCE_TILES;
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
    leader_context_t *context = agent;
    return head_for(context, pixel_tile(context->swarm->maze->homes[context->index]));
}

/* Once it is far enough away it has no goal, and so wanders. */
static behaviour_status_t retreat(void *agent)
{
    leader_context_t *context = agent;
    tile_t from = context->prey_tile, at = context->leader->ahead;
    if (tiles_apart(from, at) >= RETREAT_TILES) {
        return BEHAVIOUR_RUNNING;
    }
    return head_for(context, (tile_t){from.x + (at.x < from.x ? -RETREAT_TILES : RETREAT_TILES),
                                      from.y + (at.y < from.y ? -RETREAT_TILES : RETREAT_TILES)});
}

static behaviour_status_t chase(void *agent)
{
    leader_context_t *context = agent;
    return head_for(context, context->prey_tile);
}

static behaviour_status_t cut_off(void *agent)
{
    leader_context_t *context = agent;
    int32_t tiles = context->index == PINKY ? AHEAD_TILES : 2 * AHEAD_TILES;
    return head_for(context, tile_step(context->prey_tile, (dir_t)context->prey->dir, tiles));
}

/* The pellet that its prey is nearest to. */
static behaviour_status_t guard(void *agent)
{
    leader_context_t *context = agent;
    const corridors_t *corridors = context->swarm->corridors;
    const tile_t *best = NULL;
    for (const tile_t *at = corridors->pellets; at < corridors->pellets + corridors->pellet_count;
         at++) {
        if ((!best ||
             tiles_apart(*at, context->prey_tile) < tiles_apart(*best, context->prey_tile)) &&
            dots_at(&context->swarm->sim->dots, corridors->maze, *at)) {
            best = at;
        }
    }
    return best ? head_for(context, *best) : BEHAVIOUR_FAILED;
}

static const behaviour_t TREE = SELECTOR(
    SEQUENCE(CONDITION(is_emerging), ACTION(LEADER_WAIT, keep_still)),
    SEQUENCE(CONDITION(is_stuck), ACTION(LEADER_RECOVER, recover)),
    SEQUENCE(CONDITION(is_eyes), ACTION(LEADER_GO_HOME, go_home)),
    SEQUENCE(CONDITION(is_blue), ACTION(LEADER_FLEE, retreat)),
    SEQUENCE(CONDITION(is_off_duty), ACTION(LEADER_REST, retreat)),
    SEQUENCE(CONDITION(may_pounce), ACTION(LEADER_CHASE, chase)),
    SEQUENCE(CONDITION(is_clyde), ACTION(LEADER_GUARD, guard)), ACTION(LEADER_CUT_OFF, cut_off));

/* The nearest hero in play, or else the first. */
static const hero_t *nearest_hero(const swarm_t *swarm, tile_t tile)
{
    const hero_t *heroes = swarm->sim->heroes, *nearest = heroes;
    int32_t least = INT32_MAX;
    for (const hero_t *hero = heroes; hero < heroes + swarm->sim->setup.heroes; hero++) {
        int32_t tiles = tiles_apart(tile, pixel_tile(hero->at));
        if (!hero->dead && tiles < least) {
            least = tiles;
            nearest = hero;
        }
    }
    return nearest;
}

/* Ticks its tree, which sets its action. False if that needs no route. */
static bool choose_goal(const swarm_t *swarm, int32_t index, tile_t *goal)
{
    swarm_leader_t *leader = &swarm->state->leaders[index];
    const hero_t *prey = nearest_hero(swarm, leader->ahead);
    leader_context_t context = {swarm, index, leader, prey, .prey_tile = pixel_tile(prey->at)};
    behaviour_tick(&TREE, &context, &leader->action);
    *goal = context.goal;
    return context.has_goal;
}

/* Finding a route and following it. */

enum {
    THINK_FRAMES = 12, /* each has a frame of its own in these, so a frame has one search at most */
    TOUCH_PIXELS = 6,
    WHOLE_PIXEL = 100,
    FIRST_PACE = 39,
    BLUE_PACE = 28,
    EYES_FRAMES = 6 * FRAMES_PER_SECOND,
    START_GAP_FRAMES = 3 * FRAMES_PER_SECOND,
    TIMER_FRAMES_MAX = EMERGE_FRAMES + GHOSTS_MAX * START_GAP_FRAMES,
    SHORT_ROUTE_STEPS = 4,
    HEADWAY_STEPS = 12, /* along one route, after which its setbacks are forgotten */
};

pixel_t leader_pixel(const swarm_leader_t *leader)
{
    pixel_t centre = tile_centre(leader->ahead);
    return (pixel_t){centre.x - dir_dx(leader->dir) * leader->pixels_left,
                     centre.y - dir_dy(leader->dir) * leader->pixels_left};
}

static tile_t tile_behind(const swarm_leader_t *leader)
{
    return tile_step(leader->ahead, leader->dir, -(leader->pixels_left > 0));
}

static dir_t leader_route_dir(const swarm_leader_t *leader, int32_t step)
{
    uint32_t word = (uint32_t)leader->route[step / LEADER_WORD_STEPS];
    return (dir_t)(word >> 2 * (step % LEADER_WORD_STEPS) & 3);
}

static void drop_route(swarm_leader_t *leader)
{
    leader->route_steps = leader->route_taken = 0;
    memset(leader->route, 0, sizeof leader->route);
}

static void become(swarm_leader_t *leader, figure_kind_t kind, int32_t frames)
{
    leader->kind = (int32_t)kind;
    leader->timer_frames = frames;
    leader->setbacks = leader->stray_tiles = 0;
    drop_route(leader);
}

void leaders_start(const swarm_t *swarm)
{
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        swarm_leader_t *leader = &swarm->state->leaders[i];
        leader->ahead = leader->goal = pixel_tile(swarm->maze->homes[i]);
        become(leader, FIGURE_EMERGING, EMERGE_FRAMES + i * START_GAP_FRAMES);
    }
}

static void plan(const swarm_t *swarm, swarm_leader_t *leader, tile_t goal)
{
    drop_route(leader);
    leader->goal = goal;
    const route_t *route =
        corridors_route(swarm->corridors, leader->ahead, goal, swarm_barred_doors(swarm));
    if (!route) {
        leader->setbacks = LEADER_SETBACKS_MAX;
        return;
    }
    leader->route_steps = min_i32(route->count - 1, LEADER_ROUTE_STEPS);
    for (int32_t step = 0; step < leader->route_steps; step++) {
        int32_t dir = (int32_t)dir_between(route->tiles[step], route->tiles[step + 1]);
        leader->route[step / LEADER_WORD_STEPS] |= dir << 2 * (step % LEADER_WORD_STEPS);
    }
}

/* A far goal may drift a long way before the first steps toward it change. */
static void think(const swarm_t *swarm, int32_t index)
{
    swarm_leader_t *leader = &swarm->state->leaders[index];
    int32_t action = leader->action;
    tile_t goal;
    if (!choose_goal(swarm, index, &goal)) {
        drop_route(leader);
        return;
    }
    bool stale = leader->action != action ||
                 leader->route_steps - leader->route_taken < SHORT_ROUTE_STEPS ||
                 tiles_apart(goal, leader->goal) > 1 + tiles_apart(goal, leader->ahead) / 3;
    /* No route starts inside a door that is closing. */
    if (stale &&
        !(corridors_doors_at(swarm->corridors, leader->ahead) & swarm_barred_doors(swarm))) {
        plan(swarm, leader, goal);
    }
}

/* Without a route it keeps going, by any exit but the way back. */
static dir_t next_dir(const swarm_t *swarm, int32_t index)
{
    swarm_leader_t *leader = &swarm->state->leaders[index];
    uint32_t exits = corridors_exits(swarm->corridors, leader->ahead, swarm_barred_doors(swarm));
    if (leader->route_taken < leader->route_steps) {
        dir_t dir = leader_route_dir(leader, leader->route_taken++);
        if (exits & dir_bit(dir)) {
            leader->setbacks = leader->route_taken < HEADWAY_STEPS ? leader->setbacks : 0;
            return dir;
        }
        leader->setbacks = min_i32(leader->setbacks + 1, LEADER_SETBACKS_MAX);
        drop_route(leader);
    }
    leader->stray_tiles -= leader->stray_tiles > 0;
    return exits ? brain_any_exit(exits_onward(exits, (dir_t)leader->dir),
                                  swarm_chance(swarm, CHANCE_LEADER, index))
                 : DIR_NONE;
}

/* In hundredths of a pixel a beat. A hero's is 62, and a small ghost's 33. */
static int32_t pace_of(const swarm_t *swarm, const swarm_leader_t *leader)
{
    return leader->kind == FIGURE_EYES   ? WHOLE_PIXEL
           : leader->kind == FIGURE_BLUE ? BLUE_PACE
                                         : FIRST_PACE + min_i32(swarm->sim->setup.level - 1, 14);
}

static bool is_home(const swarm_t *swarm, int32_t index)
{
    const swarm_leader_t *leader = &swarm->state->leaders[index];
    return leader->timer_frames == 0 ||
           tile_equal(leader->ahead, pixel_tile(swarm->maze->homes[index]));
}

static void beat(const swarm_t *swarm, int32_t index)
{
    swarm_leader_t *leader = &swarm->state->leaders[index];
    leader->pixel_part += leader->kind == FIGURE_EMERGING ? 0 : pace_of(swarm, leader);
    if (leader->pixel_part < WHOLE_PIXEL) {
        return;
    }
    leader->pixel_part -= WHOLE_PIXEL;
    if (leader->pixels_left == 0) {
        if (leader->kind == FIGURE_EYES && is_home(swarm, index) &&
            !corridors_doors_at(swarm->corridors, leader->ahead)) {
            become(leader, FIGURE_EMERGING, 2 * EMERGE_FRAMES);
            return;
        }
        dir_t dir = next_dir(swarm, index);
        if (dir == DIR_NONE) {
            return;
        }
        leader->dir = (int32_t)dir;
        leader->ahead = tile_step(leader->ahead, dir, 1);
        leader->pixels_left = TILE_PIXELS;
    }
    leader->pixels_left--;
}

void leaders_step(const swarm_t *swarm)
{
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        swarm_leader_t *leader = &swarm->state->leaders[i];
        leader->timer_frames -= leader->timer_frames > 0;
        if ((leader->kind == FIGURE_EMERGING && leader->timer_frames == 0) ||
            (leader->kind == FIGURE_BLUE && swarm->sim->fright_beats == 0)) {
            become(leader, FIGURE_GHOST, 0);
        }
        if (swarm->sim->frame % THINK_FRAMES == 1 + i * (THINK_FRAMES / GHOSTS_MAX)) {
            think(swarm, i);
        }
        for (int32_t each = 0; each < BEATS_PER_FRAME; each++) {
            beat(swarm, i);
        }
    }
}

static bool is_solid(const swarm_leader_t *leader)
{
    return leader->kind == FIGURE_GHOST || leader->kind == FIGURE_BLUE;
}

void leaders_frighten(const swarm_t *swarm)
{
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        if (is_solid(&swarm->state->leaders[i])) {
            become(&swarm->state->leaders[i], FIGURE_BLUE, 0);
        }
    }
}

void leaders_meet_heroes(const swarm_t *swarm, sim_t *sim, events_t *events)
{
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        swarm_leader_t *leader = &swarm->state->leaders[i];
        if (is_solid(leader) && team_meet_ghost_at(sim, leader_pixel(leader), TOUCH_PIXELS,
                                                   leader->kind == FIGURE_BLUE, true, events)) {
            become(leader, FIGURE_EYES, EYES_FRAMES);
        }
    }
}

void leaders_rout_near(const swarm_t *swarm, tile_t tile, int32_t tiles)
{
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        swarm_leader_t *leader = &swarm->state->leaders[i];
        if (is_solid(leader) && tiles_apart(leader->ahead, tile) <= tiles) {
            become(leader, FIGURE_EYES, EYES_FRAMES);
        }
    }
}

int32_t leaders_held_doors(const swarm_t *swarm)
{
    int32_t doors = 0;
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        const swarm_leader_t *leader = &swarm->state->leaders[i];
        doors |= corridors_doors_at(swarm->corridors, leader->ahead) |
                 corridors_doors_at(swarm->corridors, tile_behind(leader));
    }
    return doors;
}

/* Each step of a route is checked as it is taken, so any is safe. */
static bool is_sound(const maze_t *maze, const swarm_leader_t *leader)
{
    return maze_is_open(maze, leader->ahead) && maze_contains(maze, leader->goal) &&
           is_up_to(leader->dir, DIRS - 1) && is_up_to(leader->pixels_left, TILE_PIXELS - 1) &&
           maze_is_open(maze, tile_behind(leader)) &&
           is_up_to(leader->pixel_part, WHOLE_PIXEL - 1) && leader->kind >= FIGURE_GHOST &&
           leader->kind <= FIGURE_EYES && is_up_to(leader->timer_frames, TIMER_FRAMES_MAX) &&
           is_up_to(leader->action, LEADER_ACTIONS - 1) &&
           is_up_to(leader->setbacks, LEADER_SETBACKS_MAX) &&
           is_up_to(leader->stray_tiles, LEADER_STRAY_TILES) &&
           is_up_to(leader->route_steps, LEADER_ROUTE_STEPS) &&
           is_up_to(leader->route_taken, leader->route_steps);
}

bool leaders_are_sound(const swarm_t *swarm)
{
    static const swarm_leader_t absent;
    bool sound = true;
    for (int32_t i = 0; sound && i < GHOSTS_MAX; i++) {
        const swarm_leader_t *leader = &swarm->state->leaders[i];
        sound = i < swarm->maze->ghosts ? is_sound(swarm->maze, leader)
                                        : memcmp(leader, &absent, sizeof absent) == 0;
    }
    return sound;
}

/* A leg for each straight part of what is left of the route. */
void leader_explain(const swarm_leader_t *leader, int32_t owner, nav_debug_t *nav_debug)
{
    pixel_t from = leader_pixel(leader);
    nav_debug_add_word(nav_debug, owner, from, LEADER_ACTION_NAMES[leader->action]);
    if (leader->route_steps == 0) {
        return;
    }
    nav_debug_add(nav_debug, NAV_DEBUG_GOAL, owner, tile_centre(leader->goal),
                  tile_centre(leader->goal));
    tile_t tile = leader->ahead;
    dir_t heading = (dir_t)leader->dir;
    for (int32_t step = leader->route_taken; step <= leader->route_steps; step++) {
        dir_t dir = step < leader->route_steps ? leader_route_dir(leader, step) : DIR_NONE;
        if (dir != heading && !pixel_equal(from, tile_centre(tile))) {
            nav_debug_add(nav_debug, NAV_DEBUG_PATH, owner, from, tile_centre(tile));
            from = tile_centre(tile);
        }
        heading = dir;
        tile = tile_step(tile, dir, 1);
    }
}
