/* The leaders find and follow routes to the goals that their trees choose. */
#include "sim/board/brain.h"
#include "sim/swarm/swarm.h"
#include "sim/team.h"

#include <string.h>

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

dir_t leader_route_dir(const swarm_leader_t *leader, int32_t step)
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

void swarm_leaders_start(const swarm_t *swarm)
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
    if (!leader_choose_goal(swarm, index, &goal)) {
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

void swarm_leaders_step(const swarm_t *swarm)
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

void swarm_leaders_frighten(const swarm_t *swarm)
{
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        if (is_solid(&swarm->state->leaders[i])) {
            become(&swarm->state->leaders[i], FIGURE_BLUE, 0);
        }
    }
}

void swarm_leaders_meet_heroes(const swarm_t *swarm, sim_t *sim, events_t *events)
{
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        swarm_leader_t *leader = &swarm->state->leaders[i];
        pixel_t at = leader_pixel(leader);
        for (int32_t place = 0; is_solid(leader) && place < sim->setup.heroes; place++) {
            int32_t hero = sim_hero_in_order(sim, place);
            pixel_t other = sim->heroes[hero].at;
            if (abs(at.x - other.x) + abs(at.y - other.y) < TOUCH_PIXELS &&
                team_meet_ghost(sim, hero, leader->kind == FIGURE_BLUE, true, events)) {
                become(leader, FIGURE_EYES, EYES_FRAMES);
            }
        }
    }
}

void swarm_leaders_rout_near(const swarm_t *swarm, tile_t tile, int32_t tiles)
{
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        swarm_leader_t *leader = &swarm->state->leaders[i];
        if (is_solid(leader) && tiles_apart(leader->ahead, tile) <= tiles) {
            become(leader, FIGURE_EYES, EYES_FRAMES);
        }
    }
}

int32_t swarm_leaders_held_doors(const swarm_t *swarm)
{
    int32_t doors = 0;
    for (int32_t i = 0; i < swarm->maze->ghosts; i++) {
        const swarm_leader_t *leader = &swarm->state->leaders[i];
        doors |= corridors_doors_at(swarm->corridors, leader->ahead) |
                 corridors_doors_at(swarm->corridors, tile_behind(leader));
    }
    return doors;
}

static bool is_up_to(int32_t value, int32_t most)
{
    return value >= 0 && value <= most;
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

bool swarm_leaders_are_sound(const swarm_t *swarm)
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
