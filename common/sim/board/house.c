#include "sim/board/house.h"

#include <assert.h>
#include <stddef.h>

static const int32_t SHARED_LIMITS[GHOSTS_MAX] = {0, 7, 17, 32};

void house_put_outside(const sim_map_t *map, ghost_t *ghost, pixel_t spot)
{
    ghost->state = GHOST_OUTSIDE;
    ghost->at = spot;
    ghost->dir = DIR_LEFT;
    ghost->ahead = pixel_tile(spot);
    uint32_t exits = walk_exits(&map->walk, ghost->ahead);
    dir_t plan = exits & dir_bit(DIR_LEFT) || !exits ? DIR_LEFT : dirs_first(exits);
    ghost->plan = plan;
    ghost->asked = ASKED_NOTHING;
}

static void release(ghost_t *ghost)
{
    ghost->state = GHOST_LEAVING;
    ghost->emerge_frames = 0;
}

void house_take_starts(const sim_map_t *map, sim_t *sim)
{
    const maze_t *maze = map->maze;
    for (int32_t index = 0; index < maze->ghosts; index++) {
        ghost_t *ghost = &sim->ghosts[index];
        *ghost = (ghost_t){
            .at = maze->homes[index],
            .dir = index == PINKY ? DIR_DOWN : DIR_UP,
            .state = GHOST_WAITING,
            .ahead = pixel_tile(sim_map_way_home(map, index)),
            .house_dots = ghost->house_dots, /* kept through deaths */
        };
    }
    if (maze->ghosts == 0) {
        return;
    }
    if (maze->has_house) {
        house_put_outside(map, &sim->ghosts[BLINKY], maze->house_exit);
    } else {
        release(&sim->ghosts[BLINKY]);
    }
}

bool house_last_is_waiting(const sim_map_t *map, const sim_t *sim)
{
    return map->maze->ghosts > 0 && sim->ghosts[map->maze->ghosts - 1].state == GHOST_WAITING;
}

static ghost_t *first_waiting(const sim_map_t *map, sim_t *sim)
{
    for (int32_t index = PINKY; index < map->maze->ghosts; index++) {
        if (sim->ghosts[index].state == GHOST_WAITING) {
            return &sim->ghosts[index];
        }
    }
    return NULL;
}

/* Limits shrink in a small maze, but do not grow in a large one, where dots go no faster. */
int32_t house_dot_limit(const sim_map_t *map, const sim_t *sim, int32_t index)
{
    assert(index >= 0 && index < GHOSTS_MAX);
    int32_t limit = sim->shared_count_on ? SHARED_LIMITS[index] : sim_level(sim)->house_dots[index];
    return min_i32(limit, sim_map_share(map, limit));
}

void house_count_dot(const sim_map_t *map, sim_t *sim)
{
    sim->idle_frames = 0;
    sim->idle_held = true;
    if (sim->shared_count_on) {
        sim->shared_count++;
    } else if (house_last_is_waiting(map, sim)) {
        /* The arcade asks from Clyde downward, so a waiting Pinky is passed over if Inky is out. */
        int32_t index = map->maze->ghosts - 1;
        while (index > PINKY && sim->ghosts[index - 1].state == GHOST_WAITING) {
            index--;
        }
        sim->ghosts[index].house_dots++;
    }
}

void house_release_by_dots(const sim_map_t *map, sim_t *sim)
{
    for (int32_t index = PINKY; index < map->maze->ghosts; index++) {
        ghost_t *ghost = &sim->ghosts[index];
        if (ghost->state != GHOST_WAITING) {
            continue;
        }
        int32_t limit = house_dot_limit(map, sim, index);
        bool due = sim->shared_count_on ? sim->shared_count == limit : ghost->house_dots >= limit;
        if (due && sim->shared_count_on && index == map->maze->ghosts - 1) {
            sim->shared_count_on = false; /* which alone does not let him out */
        } else if (due || sim_is_steered(sim, index)) {
            release(ghost);
        }
    }
}

void house_count_idle(const sim_map_t *map, sim_t *sim)
{
    if (!sim->idle_held && ++sim->idle_frames >= sim_level(sim)->idle_seconds * FRAMES_PER_SECOND) {
        sim->idle_frames = 0;
        ghost_t *ghost = first_waiting(map, sim);
        if (ghost) {
            release(ghost);
        }
    }
}

static void move(ghost_t *ghost, dir_t dir)
{
    ghost->dir = dir;
    ghost->at.x += dir_dx(dir);
    ghost->at.y += dir_dy(dir);
}

static void bob(const maze_t *maze, ghost_t *ghost, pixel_t home)
{
    if (maze->house_bob_pixels == 0) {
        return;
    }
    bool at_top = ghost->at.y <= home.y - maze->house_bob_pixels;
    bool at_bottom = ghost->at.y >= home.y + maze->house_bob_pixels;
    move(ghost, at_top || (ghost->dir == DIR_DOWN && !at_bottom) ? DIR_DOWN : DIR_UP);
}

static void head_out(const sim_map_t *map, ghost_t *ghost)
{
    pixel_t door = map->maze->house_exit;
    move(ghost, ghost->at.x == door.x ? DIR_UP : ghost->at.x < door.x ? DIR_RIGHT : DIR_LEFT);
    if (ghost->at.x == door.x && ghost->at.y <= door.y) {
        house_put_outside(map, ghost, door);
        ghost->on_doorstep = true;
    }
}

void house_move_ghosts(const sim_map_t *map, sim_t *sim)
{
    const maze_t *maze = map->maze;
    for (int32_t index = 0; index < maze->ghosts; index++) {
        ghost_t *ghost = &sim->ghosts[index];
        if (!maze->has_house) {
            if (ghost->state == GHOST_LEAVING && ++ghost->emerge_frames >= EMERGE_FRAMES) {
                house_put_outside(map, ghost, maze->homes[index]);
            }
        } else if (sim->unfrozen_frames % 2 == 0 && ghost->state == GHOST_WAITING) {
            bob(maze, ghost, maze->homes[index]);
        } else if (sim->unfrozen_frames % 2 == 0 && ghost->state == GHOST_LEAVING) {
            head_out(map, ghost);
        }
    }
}

void house_take_in(const sim_map_t *map, ghost_t *ghost, int32_t index)
{
    const maze_t *maze = map->maze;
    if (maze->has_house) {
        pixel_t bed = {maze->homes[index].x, maze->homes[index].y + maze->house_bob_pixels};
        if (ghost->at.y < bed.y) {
            move(ghost, DIR_DOWN);
        } else if (ghost->at.x != bed.x) {
            move(ghost, ghost->at.x < bed.x ? DIR_RIGHT : DIR_LEFT);
        }
        if (ghost->at.y < bed.y || ghost->at.x != bed.x) {
            return;
        }
    }
    ghost->state = GHOST_WAITING;
    if (index == BLINKY) {
        release(ghost);
    }
}
