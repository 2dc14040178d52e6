#include "tests/support/world_script.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { THINKING_FRAMES = 4, ASTRAY_ONE_IN = 8 };

static bool is_goal(const match_t *match, int32_t hero, tile_t tile)
{
    const sim_t *sim = &match->turn.sim;
    if (hero == 1 && doors_switched_at(match->maze, tile) & ~sim->doors.flipped) {
        return true;
    }
    bool wants_pellet = hero % 2 == 0 && sim->fright_beats == 0;
    return dots_at(&sim->dots, match->maze, tile) &&
           (maze_kind(match->maze, tile) == TILE_PELLET || (hero != 1 && !wants_pellet));
}

static dir_t first_step(const match_t *match, int32_t hero)
{
    const maze_t *maze = match->maze;
    size_t tiles = (size_t)maze->width * (size_t)maze->height;
    tile_t *queue = alloc_zeroed(tiles + 1, sizeof *queue);
    uint8_t *ways = alloc_zeroed(tiles, 1); /* the first step there, plus one */
    queue[0] = pixel_tile(match->turn.sim.heroes[hero].at);
    dir_t found = DIR_NONE;
    for (int32_t done = 0, queued = 1; done < queued && found == DIR_NONE; done++) {
        for (dir_t dir = 0; dir < DIR_NONE && found == DIR_NONE; dir++) {
            tile_t next = tile_step(queue[done], dir, 1);
            if (maze_is_open(maze, next) && !ways[maze_index(maze, next)] &&
                !(doors_on_tile(maze, next) & match->turn.sim.doors.shut)) {
                uint8_t way = done == 0 ? dir + 1 : ways[maze_index(maze, queue[done])];
                ways[maze_index(maze, next)] = way;
                queue[queued++] = next;
                found = is_goal(match, hero, next) ? (dir_t)(way - 1) : DIR_NONE;
            }
        }
    }
    free(queue);
    free(ways);
    return found;
}

bool world_script_step(rng_t *rng, match_t *match, events_t *events)
{
    turn_t *turn = &match->turn;
    if (turn_is_over(turn) && !match_next_turn(match)) {
        return false;
    }
    turn_input_t input = turn_held_input(turn);
    for (int32_t hero = 0; hero < turn->sim.setup.heroes; hero++) {
        if (turn->phase == PHASE_PLAY && turn->frame % THINKING_FRAMES == 0) {
            bool astray = rng_below(rng, ASTRAY_ONE_IN) == 0;
            input.sticks[hero] = astray ? (dir_t)rng_below(rng, STICKS) : first_step(match, hero);
        }
    }
    turn_step(&match->map, turn, &input, events);
    return true;
}
