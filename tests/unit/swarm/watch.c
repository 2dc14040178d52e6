#include "tests/unit/swarm/watch.h"

#include "nav/grid_search.h"
#include "tests/support/searches.h"
#include "tests/unit/swarm/rig.h"

typedef struct {
    tile_t goal;
    int32_t doors;
    path_cost_t nearest;
    int32_t since;
} leader_pursuit_t;

typedef struct {
    swarm_watch_t *watch;
    swarm_rig_t *rig;
    grid_t *grid;
    grid_search_t *search;
    int32_t barred;
    leader_pursuit_t pursuits[GHOSTS_MAX];
    tile_t tiles[SWARM_GHOSTS_MAX];
    int32_t since[SWARM_GHOSTS_MAX];
} swarm_run_t;

static void check_place(const swarm_run_t *run, pixel_t at)
{
    const maze_t *maze = run->rig->maze;
    run->watch->shut_in += !maze_is_open(maze, pixel_tile(at)) ||
                           doors_on_tile(maze, pixel_tile(at)) & run->rig->sim.doors.shut;
}

static void follow_doors(swarm_run_t *run)
{
    const swarm_rig_t *rig = run->rig;
    int32_t barred = rig->sim.doors.shut | rig->sim.doors.closing;
    run->watch->door_changes += __builtin_popcount((uint32_t)(barred ^ run->barred));
    run->barred = barred;
    for (int32_t i = 0; i < rig->maze->door_count; i++) {
        grid_set_open(run->grid, rig->maze->doors[i].tile, !(barred >> i & 1));
    }
}

/* A new goal or a door moves the mark to beat, but the clock runs on. */
static void watch_leader(swarm_run_t *run, int32_t index)
{
    const swarm_leader_t *leader = &run->rig->state->leaders[index];
    leader_pursuit_t *pursuit = &run->pursuits[index];
    int32_t frame = run->rig->sim.frame;
    check_place(run, leader_pixel(leader));
    path_cost_t cost = grid_search_cost(run->search, SEARCH_ASTAR, leader->ahead, leader->goal);
    bool strolls = leader->route_steps == 0 &&
                   (leader->action == LEADER_REST || leader->action == LEADER_FLEE);
    bool has_goal = cost > 0 && !strolls && leader->action != LEADER_WAIT;
    bool is_same = tile_equal(pursuit->goal, leader->goal) && pursuit->doors == run->barred;
    if (!has_goal || (is_same && cost < pursuit->nearest)) {
        *pursuit =
            (leader_pursuit_t){leader->goal, run->barred, has_goal ? cost : INT64_MAX, frame};
    } else if (!is_same) {
        *pursuit = (leader_pursuit_t){leader->goal, run->barred, cost, pursuit->since};
    }
    run->watch->frames_with_goals += has_goal * FRAMES_PER_TICK;
    run->watch->leader_stall_frames =
        max_i32(run->watch->leader_stall_frames, frame - pursuit->since);
}

static void watch_throng(swarm_run_t *run)
{
    throng_t throng;
    SWARM_RULES.capture(run->rig->world, &run->rig->sim, &throng);
    int32_t frame = run->rig->sim.frame;
    for (int32_t i = 0; i < throng.count; i++) {
        pixel_t at = {throng.figures[i].x, throng.figures[i].y};
        bool is_out =
            throng.figures[i].kind == FIGURE_GHOST || throng.figures[i].kind == FIGURE_BLUE;
        if (is_out) {
            check_place(run, at);
        }
        if (!is_out || !tile_equal(pixel_tile(at), run->tiles[i])) {
            run->tiles[i] = pixel_tile(at);
            run->since[i] = frame;
        }
        run->watch->small_stall_frames =
            max_i32(run->watch->small_stall_frames, frame - run->since[i]);
    }
}

/* In every other run the heroes stand still and cannot be caught, so that goals stay put. */
void swarm_watch_run(swarm_watch_t *watch, uint64_t seed, int32_t frames)
{
    swarm_plan_t plan = {seed, .side = 40 + (int32_t)(seed % 25),
                         .heroes = 1 + (int32_t)(seed / 2 % 4), .level = 1 + (int32_t)(seed % 9)};
    swarm_rig_t *rig = swarm_rig_create(plan);
    swarm_run_t run = {watch, rig, .grid = grid_create(rig->maze, false)};
    run.search = grid_search_over(run.grid);
    while (rig->sim.frame < frames) {
        swarm_rig_step(rig, seed % 2 ? swarm_rig_stand(true) : swarm_rig_wander(rig, false));
        for (int32_t hero = 0; hero < plan.heroes; hero++) {
            if (!rig->sim.heroes[hero].dead) {
                check_place(&run, rig->sim.heroes[hero].at);
            }
        }
        if (rig->sim.frame % FRAMES_PER_TICK == 0) {
            follow_doors(&run);
            watch_throng(&run);
            for (int32_t i = 0; i < GHOSTS_MAX; i++) {
                watch_leader(&run, i);
            }
        }
    }
    grid_search_destroy(run.search);
    grid_destroy(run.grid);
    swarm_rig_destroy(rig);
}
