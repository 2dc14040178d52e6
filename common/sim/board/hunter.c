#include "sim/board/hunter.h"

#include "base/hash.h"
#include "nav/behaviour.h"
#include "sim/board/brain.h"
#include "sim/board/hero.h"

/* Senses: what hunters see, tell each other and forget. */

static bool can_see(const walk_t *walk, tile_t from, tile_t to)
{
    int32_t tiles = tiles_apart(from, to);
    bool near = tiles <= HUNTER_NEAR_TILES;
    if ((from.x != to.x && from.y != to.y) || tiles > HUNTER_SIGHT_TILES) {
        return near;
    }
    dir_t dir = dir_between(from, to);
    for (int32_t i = 0; i < tiles; i++) {
        int32_t cell = walk_cell(walk, tile_step(from, dir, i));
        if (!(walk_cell_exits(walk, cell) & dir_bit(dir))) {
            bool is_wall = !(walk->exits[cell] & dir_bit(dir));
            return near && is_wall; /* a shut door hides him, however near */
        }
    }
    return true;
}

static void remember(hunter_t *hunter, clue_t clue, tile_t tile, dir_t dir)
{
    hunter->clue = clue;
    hunter->seen = tile;
    hunter->seen_dir = dir;
    hunter->memory_frames = HUNTER_MEMORY_FRAMES;
}

static void look(const sim_map_t *map, sim_t *sim, int32_t index)
{
    hunter_t *hunter = &sim->hunters[index];
    hunter->memory_frames -= hunter->memory_frames > 0;
    hunter->clue = hunter->memory_frames == 0 ? CLUE_NONE : min_i32(hunter->clue, CLUE_OLD);
    tile_t from = pixel_tile(sim->ghosts[index].at);
    int32_t nearest = INT32_MAX;
    for (int32_t i = 0; i < sim->setup.heroes; i++) {
        const hero_t *hero = &sim->heroes[sim_hero_in_order(sim, i)];
        tile_t tile = pixel_tile(hero->at);
        if (!hero->dead && hero->shield_frames == 0 &&
            tile_distance_squared(from, tile) < nearest && can_see(&map->walk, from, tile)) {
            nearest = tile_distance_squared(from, tile);
            remember(hunter, CLUE_SEEN, tile, hero->dir);
        }
    }
}

/* Of several calls, it heeds the one about the nearest hero. */
static void listen(const sim_map_t *map, sim_t *sim, int32_t index)
{
    tile_t from = pixel_tile(sim->ghosts[index].at);
    int32_t nearest = INT32_MAX;
    for (const hunter_t *other = sim->hunters; other < sim->hunters + map->maze->ghosts; other++) {
        if (other->clue == CLUE_SEEN && tile_distance_squared(from, other->seen) < nearest) {
            nearest = tile_distance_squared(from, other->seen);
            remember(&sim->hunters[index], CLUE_CALLED, other->seen, other->seen_dir);
        }
    }
}

void hunters_look(const sim_map_t *map, sim_t *sim)
{
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        if (hunter_is_active(sim, index)) {
            look(map, sim, index);
        } else {
            sim->hunters[index] = (hunter_t){0};
        }
    }
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        if (hunter_is_active(sim, index) && sim->hunters[index].clue != CLUE_SEEN) {
            listen(map, sim, index);
        }
    }
}

/* Goals: where a hunter wants to be. This part does not know how it will get there. */

enum { FLANK_LEAD_TILES = 2, SWEEP_TILES = 7, PATROL_DRAWS = 3 };

typedef struct {
    const sim_map_t *map;
    const sim_t *sim;
    int32_t index;
    const ghost_t *ghost;
    hunter_t *hunter;
    rng_t rng;
} hunter_context_t;

static bool is_at(const hunter_context_t *agent, tile_t tile)
{
    const walk_t *walk = &agent->map->walk;
    return walk_cell(walk, agent->ghost->ahead) == walk_cell(walk, tile);
}

static bool is_still_on_its_way(const hunter_context_t *agent, hunter_task_t task)
{
    return agent->hunter->task == (int32_t)task && !is_at(agent, agent->hunter->goal);
}

static behaviour_status_t head_for(hunter_context_t *agent, tile_t goal)
{
    agent->hunter->goal = goal;
    return BEHAVIOUR_RUNNING;
}

/* Where a hero who never turns back could be. Without an rng, he goes straight on where he can. */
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
    const hunter_context_t *agent = context;
    return agent->hunter->recovery_tiles > 0;
}

static behaviour_status_t wander(void *context)
{
    hunter_context_t *agent = context;
    agent->hunter->recovery_tiles--;
    return head_for(agent, agent->ghost->ahead);
}

static bool is_blue(const void *context)
{
    const hunter_context_t *agent = context;
    return agent->ghost->blue;
}

/* To the corner that it can reach with the greatest lead over the nearest hero. */
static behaviour_status_t flee(void *context)
{
    hunter_context_t *agent = context;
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
    const hunter_context_t *agent = context;
    return agent->hunter->clue >= CLUE_CALLED;
}

/* Blinky attacks even there. Otherwise a hero could rest beside a pellet for ever. */
static bool he_is_by_a_pellet(const void *context)
{
    const hunter_context_t *agent = context;
    return agent->index != BLINKY &&
           hunter_fears(agent->map, agent->sim, walk_cell(&agent->map->walk, agent->hunter->seen));
}

static bool is_nearest_to_see_him(const void *context)
{
    const hunter_context_t *agent = context;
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
static behaviour_status_t close_in(hunter_context_t *agent, int32_t lead_tiles)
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
    const hunter_context_t *agent = context;
    return agent->hunter->clue != CLUE_NONE;
}

static behaviour_status_t go_where_he_was(void *context)
{
    hunter_context_t *agent = context;
    if (is_at(agent, agent->hunter->seen)) {
        agent->hunter->clue = CLUE_SPENT;
    }
    return agent->hunter->clue == CLUE_SPENT ? BEHAVIOUR_DONE
                                             : head_for(agent, agent->hunter->seen);
}

/* It guesses at each fork, first from the way that he faced and then from its own. */
static behaviour_status_t sweep(void *context)
{
    hunter_context_t *agent = context;
    if (is_still_on_its_way(agent, TASK_SWEEP)) {
        return BEHAVIOUR_RUNNING;
    }
    bool on_the_spot = is_at(agent, agent->hunter->seen);
    dir_t dir = on_the_spot ? agent->hunter->seen_dir : agent->ghost->dir;
    return head_for(agent, follow_corridors(&agent->map->walk, agent->ghost->ahead, dir,
                                            SWEEP_TILES, &agent->rng));
}

static tile_t draw_dot(hunter_context_t *agent)
{
    const maze_t *maze = agent->map->maze;
    int32_t tiles = maze->width * maze->height, words = (tiles + 31) / 32;
    int32_t first = rng_below(&agent->rng, tiles);
    for (int32_t i = 0; i <= words; i++) {
        int32_t word = (first / 32 + i) % words;
        uint32_t dots = agent->sim->dots.words[word] & UINT32_MAX << (i ? 0 : first % 32);
        if (dots) {
            return maze_tile_at(maze, word * 32 + __builtin_ctz(dots));
        }
    }
    return agent->map->posts[agent->index];
}

/* The hero must come for the dots, so it patrols those, mostly near its own corner. */
static behaviour_status_t patrol(void *context)
{
    hunter_context_t *agent = context;
    if (is_still_on_its_way(agent, TASK_PATROL)) {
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
    hunter_context_t agent = {map, sim, index, &sim->ghosts[index], hunter, rng};
    behaviour_tick(&TREE, &agent, &hunter->task);
    if (hunter->task != before.task || !tile_equal(hunter->goal, before.goal)) {
        hunter_drop_route(hunter);
    }
}

/* Routes: what the ground costs, when to plan again, and when to give up. */

/* In steps, for each cell. */
enum {
    TOLL_SLOW = 1,
    TOLL_PELLET = 2,
    TOLL_TAKEN = 3, /* on another hunter's route */
    TOLL_HERO = 6,  /* when running from him, for each tile inside his reach */
    HERO_REACH_TILES = 5,
};

typedef struct {
    const sim_map_t *map;
    const sim_t *sim;
    bool runs_away;
    uint32_t taken[(WALK_CELLS_MAX + 31) / 32];
} toll_context_t;

bool hunter_fears(const sim_map_t *map, const sim_t *sim, int32_t cell)
{
    int32_t pellet = sim_map_near_pellet(map, cell);
    return pellet != NO_PELLET && sim->setup.fright_seconds > 0 && dots_has(&sim->dots, pellet) &&
           hero_may_eat(sim, map->maze->tiles[pellet]);
}

/* The one who chases goes the shortest way. The rest avoid each other's routes, and that alone
 * makes them come from other sides. */
static toll_context_t toll_context(const sim_map_t *map, const sim_t *sim, int32_t index)
{
    hunter_task_t task = sim->hunters[index].task;
    toll_context_t ground = {map, sim, task == TASK_FLEE || task == TASK_KEEP_OFF, {0}};
    for (int32_t other = 0; other < map->maze->ghosts && task != TASK_CHASE; other++) {
        int32_t cells[WALK_ROUTE_MAX];
        int32_t count =
            other == index ? 0 : walk_route_cells(&map->walk, &sim->hunters[other].route, cells);
        for (int32_t i = 0; i < count; i++) {
            ground.taken[cells[i] / 32] |= 1U << cells[i] % 32;
        }
    }
    return ground;
}

static int32_t toll_of(const void *context, int32_t cell)
{
    const toll_context_t *ground = context;
    const sim_t *sim = ground->sim;
    tile_t tile = walk_tile(&ground->map->walk, cell);
    int32_t toll = (maze_tile(ground->map->maze, tile) & MARK_SLOW ? TOLL_SLOW : 0) +
                   (hunter_fears(ground->map, sim, cell) ? TOLL_PELLET : 0) +
                   (ground->taken[cell / 32] >> cell % 32 & 1 ? TOLL_TAKEN : 0);
    for (int32_t i = 0; ground->runs_away && i < sim->setup.heroes; i++) {
        int32_t inside = HERO_REACH_TILES - tiles_apart(pixel_tile(sim->heroes[i].at), tile);
        toll += sim->heroes[i].dead ? 0 : TOLL_HERO * max_i32(inside, 0);
    }
    return toll;
}

int32_t hunter_route_tolls(const sim_map_t *map, const sim_t *sim, int32_t index,
                           int32_t tolls[WALK_ROUTE_MAX])
{
    toll_context_t ground = toll_context(map, sim, index);
    int32_t cells[WALK_ROUTE_MAX];
    int32_t count = walk_route_cells(&map->walk, &sim->hunters[index].route, cells);
    for (int32_t i = 0; i < count; i++) {
        tolls[i] = toll_of(&ground, cells[i]);
    }
    return count;
}

/* Moves the route on by the step just taken. False if it has run out, the ghost was turned off it,
 * or something blocks it. */
static bool keep_to_route(const walk_t *walk, const ghost_t *ghost, hunter_t *hunter)
{
    walk_route_t *route = &hunter->route;
    if (route->length < 2 || walk_route_step(route, 0) != (dir_t)ghost->dir) {
        return false;
    }
    walk_route_advance(walk, route);
    hunter->steps_left -= hunter->steps_left > 0;
    int32_t cells[WALK_ROUTE_MAX];
    return walk_cell(walk, route->from) == walk_cell(walk, ghost->ahead) &&
           walk_route_cells(walk, route, cells) == route->length;
}

static void watch_progress(hunter_t *hunter)
{
    bool nearer = hunter->steps_left < hunter->fewest_steps;
    hunter->fewest_steps = min_i32(hunter->fewest_steps, hunter->steps_left);
    hunter->stalled_tiles = nearer ? 0 : hunter->stalled_tiles + 1;
    if (hunter->stalled_tiles >= HUNTER_PATIENCE_TILES ||
        (hunter->route.length == 0 && hunter->steps_left > 0)) {
        hunter->stalled_tiles = 0;
        hunter->recovery_tiles = HUNTER_RECOVERY_TILES;
    }
}

dir_t hunter_find_way(const sim_map_t *map, sim_t *sim, int32_t index)
{
    const ghost_t *ghost = &sim->ghosts[index];
    hunter_t *hunter = &sim->hunters[index];
    uint32_t onward = walk_onward(&map->walk, walk_cell(&map->walk, ghost->ahead), ghost->dir);
    /* The danger moves, so one who runs from it thinks again at every fork. */
    bool rethinks = hunter->task == TASK_FLEE && dirs_fork(onward);
    if (rethinks || !keep_to_route(&map->walk, ghost, hunter)) {
        toll_context_t ground = toll_context(map, sim, index);
        walk_trip_t trip = {ghost->ahead,         hunter->goal, ghost->dir,
                            WALK_SEARCH_WORK_MAX, toll_of,      &ground};
        hunter->steps_left = walk_search(&map->walk, &trip, &hunter->route);
    }
    if (!ghost->blue) {
        watch_progress(hunter);
    }
    return hunter->route.length > 0 ? walk_route_step(&hunter->route, 0) : DIR_NONE;
}
