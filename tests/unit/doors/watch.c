#include "tests/unit/doors/watch.h"

#include "data/mazes.h"
#include "sim/board/hunter.h"
#include "tests/support/script.h"
#include "tests/support/small_mazes.h"

#include <stdlib.h>

/* Eyes and hunters make progress by coming nearer to their goal than they have been. A new goal or
 * a door that moves changes the measure, but does not restart the clock. The other ghosts have no
 * goal that they could reach, so for them it is enough to get to another tile. */
typedef struct {
    int32_t stalled_frames;
    tile_t tile, goal;
    bool has_goal;
    int32_t shut;
    int32_t nearest;
} hunter_progress_t;

/* By pixels, apart from the way that the rules work it out. */
static bool overlaps(pixel_t at, const door_t *door)
{
    pixel_t centre = tile_centre(door->tile);
    int32_t dx = abs(at.x - centre.x), dy = abs(at.y - centre.y);
    return (dx < TILE_PIXELS && pixel_tile(at).y == door->tile.y) ||
           (dy < TILE_PIXELS && pixel_tile(at).x == door->tile.x);
}

static void watch_actor(watch_t *watch, const maze_t *maze, int32_t shut, pixel_t from, pixel_t to)
{
    for (int32_t i = 0; i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        watch->trespasses += shut >> i & 1 && overlaps(to, door);
        watch->passages +=
            tile_equal(pixel_tile(to), door->tile) && !tile_equal(pixel_tile(from), door->tile);
    }
}

/* A step is a pixel, so whoever passed through a shut door would be seen in it. */
static void watch_doors(watch_t *watch, const sim_map_t *map, const sim_t *before, const sim_t *sim)
{
    const maze_t *maze = map->maze;
    int32_t shut = before->doors.shut | sim->doors.shut;
    for (int32_t i = 0; i < sim->setup.heroes; i++) {
        if (!sim->heroes[i].dead) {
            watch_actor(watch, maze, shut, before->heroes[i].at, sim->heroes[i].at);
        }
    }
    sim_map_t then = sim_map_with_doors(map, before->doors.shut);
    sim_map_t now = sim_map_with_doors(map, sim->doors.shut);
    for (int32_t i = 0; i < maze->ghosts; i++) {
        if (sim->ghosts[i].state == GHOST_OUTSIDE) {
            watch_actor(watch, maze, shut, before->ghosts[i].at, sim->ghosts[i].at);
        }
        int32_t cells[WALK_ROUTE_MAX];
        const walk_route_t *route = &before->hunters[i].route;
        watch->blocked_routes +=
            walk_route_cells(&now.walk, route, cells) < walk_route_cells(&then.walk, route, cells);
    }
    watch->shuttings += __builtin_popcount((uint32_t)(sim->doors.shut & ~before->doors.shut));
    doors_t unheld = sim->doors;
    doors_advance(maze, &unheld, sim->unfrozen_frames, 0, unheld.trodden);
    watch->holds += unheld.shut != sim->doors.shut;
}

/* The fewest steps for a ghost, which turns back only at a dead end, or WALK_UNREACHABLE. */
static int32_t steps_to(const walk_t *walk, const ghost_t *ghost, tile_t goal)
{
    static struct {
        int32_t cell, heading, steps;
    } queue[WALK_CELLS_MAX * DIRS + 1];
    uint8_t tried[WALK_CELLS_MAX] = {0};
    queue[0].cell = walk_cell(walk, ghost->ahead);
    queue[0].heading = ghost->dir;
    for (int32_t done = 0, queued = 1; done < queued; done++) {
        int32_t cell = queue[done].cell;
        if (cell == walk_cell(walk, goal)) {
            return queue[done].steps;
        }
        uint32_t exits = walk_onward(walk, cell, queue[done].heading) & ~tried[cell];
        for (tried[cell] |= exits; exits; exits &= exits - 1, queued++) {
            queue[queued].heading = __builtin_ctz(exits);
            queue[queued].cell = walk_next(walk, cell, queue[queued].heading);
            queue[queued].steps = queue[done].steps + 1;
        }
    }
    return WALK_UNREACHABLE;
}

/* Also true while its goal is out of reach. */
static bool comes_nearer(const sim_map_t *map, const sim_t *sim, int32_t index,
                         hunter_progress_t *progress)
{
    const ghost_t *ghost = &sim->ghosts[index];
    const hunter_t *hunter = &sim->hunters[index];
    bool eyes = ghost->state == GHOST_EYES, nearer = false;
    if (progress->has_goal && !tile_equal(ghost->ahead, progress->tile)) {
        sim_map_t then = sim_map_with_doors(map, progress->shut);
        int32_t steps = steps_to(&then.walk, ghost, progress->goal);
        nearer = steps < progress->nearest;
        progress->nearest = min_i32(progress->nearest, steps);
    }
    progress->tile = ghost->ahead;

    tile_t goal = eyes                           ? pixel_tile(sim_map_way_home(map, index))
                  : hunter->task == TASK_RECOVER ? progress->goal /* wandering is no progress */
                                                 : hunter->goal;
    int32_t shut = eyes ? 0 : sim->doors.shut;
    if (!progress->has_goal || !tile_equal(goal, progress->goal) || shut != progress->shut) {
        sim_map_t now = sim_map_with_doors(map, shut);
        progress->has_goal = true;
        progress->goal = goal;
        progress->shut = shut;
        progress->nearest = steps_to(&now.walk, ghost, goal);
    }
    return nearer || progress->nearest == WALK_UNREACHABLE;
}

static bool makes_progress(const sim_map_t *map, const sim_t *sim, int32_t index,
                           hunter_progress_t *progress)
{
    const ghost_t *ghost = &sim->ghosts[index];
    bool hunts = hunter_is_active(sim, index) && !lures_followed_by(&sim->lures, index);
    if (ghost->state == GHOST_EYES ||
        (hunts && !ghost->blue && sim->hunters[index].task != TASK_NONE)) {
        return comes_nearer(map, sim, index, progress);
    }
    sim_map_t now = sim_map_with_doors(map, sim->doors.shut);
    tile_t tile = pixel_tile(ghost->at);
    bool moved = !tile_equal(tile, progress->tile);
    progress->tile = tile;
    progress->has_goal = false;
    return moved || ghost->state != GHOST_OUTSIDE || !walk_exits(&now.walk, tile);
}

static void watch_ghosts(watch_t *watch, const match_t *match,
                         hunter_progress_t progress[GHOSTS_MAX])
{
    const sim_t *sim = &match->turn.sim;
    for (int32_t i = 0; i < match->maze->ghosts && sim->freeze_beats == 0; i++) {
        bool fine = makes_progress(&match->map, sim, i, &progress[i]) || sim->frame <= 1;
        progress[i].stalled_frames = fine ? 0 : progress[i].stalled_frames + 1;
        watch->stalls += progress[i].stalled_frames == STALL_FRAMES;
        watch->longest_stall_frames =
            max_i32(watch->longest_stall_frames, progress[i].stalled_frames);
    }
}

static match_t *start_run(int32_t run)
{
    static const char *const names[] = {"sluice", "vault", "gates", "latches"};
    const char *name = names[run % COUNT_OF(names)];
    maze_t *maze = shipped_maze(name);
    maze = maze ? maze : small_maze(name);
    settings_t settings = script_setup(run / (int32_t)COUNT_OF(names) % SCRIPT_SETUPS);
    match_t *match = script_match(settings, maze, (uint64_t)run);
    maze_destroy(maze);
    return match;
}

void watch_run(watch_t *watch, int32_t run, int32_t frames)
{
    match_t *match = start_run(run);
    script_t script = {.rng.seed = (uint64_t)run, .style = run % 3 ? SCRIPT_MOODY : SCRIPT_KEEN};
    hunter_progress_t progress[GHOSTS_MAX] = {0};
    while (frames > 0 && (!turn_is_over(&match->turn) || match_next_turn(match))) {
        const turn_t before = match->turn;
        turn_input_t input = script_input(&script, match);
        input.skip_hits = run % 5 == 0; /* for long stretches with every ghost out */
        events_t events;
        turn_step(&match->map, &match->turn, &input, &events);
        for (int32_t i = 0; watch->pins_ghosts && i < match->maze->ghosts; i++) {
            if (before.sim.ghosts[i].state == GHOST_OUTSIDE) {
                match->turn.sim.ghosts[i] = before.sim.ghosts[i];
            }
        }
        if (before.phase == PHASE_PLAY) {
            frames--;
            watch->frames++;
            watch_doors(watch, &match->map, &before.sim, &match->turn.sim);
            watch_ghosts(watch, match, progress);
        }
        for (int32_t i = 0; i < events.count; i++) {
            watch->switchings += events.items[i].kind == EVENT_SWITCH;
        }
    }
    match_destroy(match);
}
