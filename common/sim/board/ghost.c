#include "sim/board/ghost.h"

#include "base/hash.h"
#include "sim/board/brain.h"
#include "sim/board/house.h"
#include "sim/board/hunter.h"
#include "sim/board/luring.h"

/* 1.5 pixels a frame: faster than the hero on any level, so that a lure's pull is plain to see. */
static const speed_mask_t RUSH_SPEED = 0x77777777;

/* Like the hero, a steered ghost runs on until told otherwise; unlike him, it cannot turn back. */
static dir_t steered_plan(const ghost_t *ghost, uint32_t exits, dir_t stick)
{
    if (exits & dir_bit(stick) && stick != dir_opposite(ghost->dir)) {
        return stick;
    }
    return exits & dir_bit(ghost->dir) ? ghost->dir : ghost->plan;
}

/* A ghost has a wall behind it only when just set down, or when a door has just shut there. */
static dir_t exit_taken(const ghost_t *ghost, uint32_t exits, dir_t plan)
{
    dir_t dir = ghost->must_reverse ? dir_opposite(ghost->dir) : plan;
    return exits & dir_bit(dir) ? dir : dirs_first(exits);
}

/* Eyes slip through shut doors, or a player could keep a ghost from home for good. */
static uint32_t exits_for(const sim_map_t *map, const ghost_t *ghost, tile_t tile)
{
    int32_t cell = walk_cell(&map->walk, tile);
    return ghost->state == GHOST_EYES ? map->walk.exits[cell] : walk_cell_exits(&map->walk, cell);
}

dir_t ghost_next_exit(const sim_map_t *map, const ghost_t *ghost)
{
    return exit_taken(ghost, exits_for(map, ghost, ghost->ahead), ghost->plan);
}

/* False if the tile has no exit at all. */
static bool leave_centre(const sim_map_t *map, ghost_t *ghost, bool steered, dir_t stick)
{
    tile_t tile = pixel_tile(ghost->at);
    uint32_t exits = exits_for(map, ghost, tile);
    dir_t plan = steered ? steered_plan(ghost, exits, stick) : (dir_t)ghost->plan;
    dir_t dir = exit_taken(ghost, exits, plan);
    ghost->must_reverse = false;
    if (dir == DIR_NONE) {
        return false;
    }
    ghost->dir = ghost->plan = dir;
    ghost->ahead = tile_step(tile, dir, 1);
    ghost->asked = ghost->blue ? ASKED_WHILE_BLUE : ASKED_CALMLY;
    return true;
}

static void step(const sim_map_t *map, ghost_t *ghost, bool steered, dir_t stick)
{
    ghost->on_doorstep = false;
    if (pixel_equal(ghost->at, tile_centre(pixel_tile(ghost->at))) &&
        !leave_centre(map, ghost, steered, stick)) {
        return;
    }
    pixel_t next = {ghost->at.x + dir_dx(ghost->dir), ghost->at.y + dir_dy(ghost->dir)};
    ghost->at = maze_wrap_pixel(map->maze, next);
}

/* A ghost that is eaten in the doorway goes straight back down. */
void ghost_become_eyes(const sim_map_t *map, sim_t *sim, int32_t index)
{
    ghost_t *ghost = &sim->ghosts[index];
    pixel_t way_home = sim_map_way_home(map, index);
    tile_t tile = pixel_tile(ghost->at);
    bool in_doorway = map->maze->has_house && ghost->at.x == way_home.x &&
                      ghost->at.y > way_home.y && tile.y == pixel_tile(way_home).y;
    bool indoors = maze_contains(map->maze, tile) && !maze_is_open(map->maze, tile);
    bool home = in_doorway || indoors || pixel_equal(ghost->at, way_home);
    ghost->state = home ? GHOST_ENTERING : GHOST_EYES;
}

void ghosts_move_eyes(const sim_map_t *map, sim_t *sim)
{
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        ghost_t *ghost = &sim->ghosts[index];
        if (ghost->state == GHOST_ENTERING) {
            house_take_in(map, ghost, index);
        } else if (ghost->state == GHOST_EYES) {
            step(map, ghost, false, DIR_NONE);
            if (pixel_equal(ghost->at, sim_map_way_home(map, index))) {
                ghost->state = GHOST_ENTERING;
            }
        }
    }
}

/* Blinky speeds up as the board empties, but not while the last ghost is still waiting. */
static void test_elroy(const sim_map_t *map, sim_t *sim)
{
    const level_t *level = sim_level(sim);
    if (sim->setup.brain != BRAIN_ARCADE || house_last_is_waiting(map, sim)) {
        return;
    }
    if (sim->dots_left <= sim_map_share(map, level->elroy2_dots)) {
        sim->elroy = 2;
    } else if (sim->dots_left <= sim_map_share(map, level->elroy1_dots)) {
        sim->elroy = max_i32(sim->elroy, 1);
    }
}

static bool is_due(const sim_map_t *map, sim_t *sim, int32_t index)
{
    const level_t *level = sim_level(sim);
    ghost_t *ghost = &sim->ghosts[index];
    const lure_t *lure = lures_followed_by(&sim->lures, index);
    tile_t tile = pixel_tile(ghost->at);
    bool guards = lure && tiles_apart(tile, lure->tile) <= 1 && !luring_pounces(sim, lure);
    if (maze_tile(map->maze, tile) & MARK_SLOW || guards) {
        return speed_steps(level->tunnel_speed, &ghost->cursors[GHOST_PACE_TUNNEL]);
    }
    if (ghost->blue) {
        return speed_steps(level->fright_ghost_speed, &ghost->cursors[GHOST_PACE_FRIGHT]);
    }
    if (lure) {
        return speed_steps(RUSH_SPEED, &ghost->cursors[GHOST_PACE_NORMAL]);
    }
    if (index == BLINKY && sim->elroy == 2) {
        return speed_steps(level->elroy2_speed, &ghost->cursors[GHOST_PACE_ELROY2]);
    }
    if (index == BLINKY && sim->elroy == 1) {
        return speed_steps(level->elroy1_speed, &ghost->cursors[GHOST_PACE_ELROY1]);
    }
    return speed_steps(level->ghost_speed, &ghost->cursors[GHOST_PACE_NORMAL]);
}

void ghosts_move_outside(const sim_map_t *map, sim_t *sim, const dir_t sticks[GHOSTS_MAX])
{
    if (sim->ghosts[BLINKY].state == GHOST_OUTSIDE) {
        test_elroy(map, sim);
    }
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        if (sim->ghosts[index].state == GHOST_OUTSIDE && is_due(map, sim, index)) {
            step(map, &sim->ghosts[index], sim_is_steered(sim, index), sticks[index]);
        }
    }
}

/* A direction at the arcade's odds, or else the next candidate clockwise from it. */
static dir_t fleeing_exit(uint32_t candidates, uint64_t chance)
{
    static const int32_t odds[DIRS] = {
        [DIR_UP] = 1338, [DIR_LEFT] = 2452, [DIR_DOWN] = 2338, [DIR_RIGHT] = 2064};
    dir_t dir = 0;
    for (int32_t draw = hash_below(chance, 8192); draw >= odds[dir]; dir++) {
        draw -= odds[dir];
    }
    while (!(candidates & dir_bit(dir))) {
        dir = (dir + DIRS - 1) % DIRS;
    }
    return dir;
}

static dir_t decide(const sim_map_t *map, sim_t *sim, int32_t index)
{
    const ghost_t *ghost = &sim->ghosts[index];
    if (ghost->state == GHOST_EYES) {
        return brain_homing_exit(map, index, ghost->ahead, ghost->dir);
    }
    const lure_t *lure = lures_followed_by(&sim->lures, index);
    if (lure) {
        return luring_exit(map, ghost->ahead, ghost->dir, luring_target(sim, lure));
    }
    if (hunter_is_active(sim, index)) {
        hunter_choose_goal(map, sim, index);
        dir_t way = hunter_find_way(map, sim, index);
        if (way != DIR_NONE) {
            return way;
        }
    }
    if (ghost->asked == ASKED_WHILE_BLUE || sim->setup.brain != BRAIN_ARCADE) {
        uint32_t candidates = brain_candidates(map, ghost->ahead, ghost->dir, false);
        uint64_t chance = hash_of((uint64_t)sim->setup.seed, index, sim->frame);
        return ghost->asked == ASKED_WHILE_BLUE ? fleeing_exit(candidates, chance)
                                                : brain_any_exit(candidates, chance);
    }
    ghost_context_t context = brain_context(sim, index);
    return brain_hunting_exit(map, ghost->ahead, ghost->dir, brain_target(map->maze, &context));
}

void ghosts_make_plans(const sim_map_t *map, sim_t *sim)
{
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        ghost_t *ghost = &sim->ghosts[index];
        if (ghost->asked != ASKED_NOTHING) {
            ghost->plan = decide(map, sim, index);
            ghost->asked = ASKED_NOTHING;
        }
    }
}
