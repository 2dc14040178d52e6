/* How a hunter gets to its goal: what the ground costs, when to plan again, and when to give up. */
#include "sim/board/hunter.h"

#include "sim/board/hero.h"

#include <stdlib.h>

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
} ground_t;

bool hunter_fears(const sim_map_t *map, const sim_t *sim, int32_t cell)
{
    int32_t pellet = map->near_pellets[cell];
    return pellet != NO_PELLET && sim->setup.fright_seconds > 0 && dots_has(&sim->dots, pellet) &&
           hero_may_eat(sim, map->maze->tiles[pellet]);
}

/* The one who chases goes the shortest way. The rest keep off each other's routes, which is all
 * that there is to flanking. */
static ground_t ground_of(const sim_map_t *map, const sim_t *sim, int32_t index)
{
    hunter_task_t task = sim->hunters[index].task;
    ground_t ground = {map, sim, task == TASK_FLEE || task == TASK_KEEP_OFF, {0}};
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
    const ground_t *ground = context;
    const sim_t *sim = ground->sim;
    tile_t tile = walk_tile(&ground->map->walk, cell);
    int32_t toll = (maze_tile(ground->map->maze, tile) & MARK_SLOW ? TOLL_SLOW : 0) +
                   (hunter_fears(ground->map, sim, cell) ? TOLL_PELLET : 0) +
                   (ground->taken[cell / 32] >> cell % 32 & 1 ? TOLL_TAKEN : 0);
    for (int32_t i = 0; ground->runs_away && i < sim->setup.heroes; i++) {
        tile_t hero = pixel_tile(sim->heroes[i].at);
        int32_t inside = HERO_REACH_TILES - abs(hero.x - tile.x) - abs(hero.y - tile.y);
        toll += sim->heroes[i].dead ? 0 : TOLL_HERO * max_i32(inside, 0);
    }
    return toll;
}

int32_t hunter_route_tolls(const sim_map_t *map, const sim_t *sim, int32_t index,
                           int32_t tolls[WALK_ROUTE_MAX])
{
    ground_t ground = ground_of(map, sim, index);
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
    bool rethinks = hunter->task == TASK_FLEE && onward & (onward - 1);
    if (rethinks || !keep_to_route(&map->walk, ghost, hunter)) {
        ground_t ground = ground_of(map, sim, index);
        walk_trip_t trip = {ghost->ahead,         hunter->goal, ghost->dir,
                            WALK_SEARCH_WORK_MAX, toll_of,      &ground};
        hunter->steps_left = walk_search(&map->walk, &trip, &hunter->route);
    }
    if (!ghost->blue) {
        watch_progress(hunter);
    }
    return hunter->route.length > 0 ? walk_route_step(&hunter->route, 0) : DIR_NONE;
}
