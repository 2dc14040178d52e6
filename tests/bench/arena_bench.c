/* The arena as it is played: what a frame costs, two crowds in a corridor, and many
 * runs among doors and blockers. The one argument is the number of those runs. */
#include "data/mazes.h"
#include "tests/bench/cpu_time.h"
#include "tests/support/scenario.h"
#include "tests/unit/arena/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    RUN_FRAMES = 20 * FRAMES_PER_SECOND,
    SETTLING_FRAMES = 80 * FRAMES_PER_SECOND, /* all the waves have come by then */
    CORRIDOR_FRAMES_MAX = 120 * FRAMES_PER_SECOND,
};

/* The last of them is generated. */
static maze_t *arena_of(int32_t number)
{
    number %= shipped_arena_count() + 1;
    return number < shipped_arena_count() ? shipped_arena(shipped_arena_name(number)) : NULL;
}

static void measure_frame(const char *name, maze_t *chosen, int32_t ghosts)
{
    clock_t start = clock();
    arena_rig_t *rig = rig_create(chosen, (rig_options_t){.heroes = HEROES_MAX, .ghosts = ghosts});
    rig_mesh(rig);
    double setup = micros_since(start);
    rig_roam(rig, ghosts ? RUN_FRAMES : SETTLING_FRAMES);
    start = clock();
    rig_roam(rig, RUN_FRAMES);
    printf("%-15s %3d ghosts: %4.0f us a frame, %5.1f ms to lay out and build\n", name,
           rig->arena->crowd.agent_count, micros_since(start) / RUN_FRAMES, setup / 1000);
    rig_destroy(rig);
}

static void measure_frames(void)
{
    measure_frame("forum", arena_of(0), 0);
    for (int32_t ghosts = ARENA_GHOSTS_MAX / 4; ghosts <= ARENA_GHOSTS_MAX; ghosts *= 2) {
        measure_frame("forum", arena_of(0), ghosts);
    }
    static map_scenario_t scenario;
    for (int32_t i = 0; i < SCENARIOS; i++) {
        if (scenario_load(&scenario, SCENARIO_NAMES[i])) {
            measure_frame(SCENARIO_NAMES[i], scenario.maze, ARENA_GHOSTS_MAX);
        } else {
            printf("%s: skipped, for want of the shared folder\n", SCENARIO_NAMES[i]);
        }
    }
}

static bool measure_corridor(int32_t width)
{
    int32_t frames = rig_pass_in_corridor(21, width, CORRIDOR_FRAMES_MAX);
    printf("21 pass 21 in a corridor %d wide: %d frames\n", width, frames);
    return frames < CORRIDOR_FRAMES_MAX;
}

static bool measure_stalls(int32_t runs, int32_t ghosts)
{
    arena_verdict_t all = {0};
    int32_t stuck = 0;
    for (int32_t seed = 0; seed < runs; seed++) {
        arena_rig_t *rig = rig_create(
            arena_of(seed), (rig_options_t){.seed = seed, .heroes = HEROES_MAX, .ghosts = ghosts});
        arena_verdict_t run = rig_judge(rig, RUN_FRAMES);
        if (max_i32(run.longest_stall, run.longest_stand) >= STUCK_FRAMES) {
            printf("seed %d: a stall of %d frames, a stand of %d\n", seed, run.longest_stall,
                   run.longest_stand);
            stuck++;
        }
        all.longest_stall = max_i32(all.longest_stall, run.longest_stall);
        all.longest_stand = max_i32(all.longest_stand, run.longest_stand);
        all.in_walls += run.in_walls;
        rig_destroy(rig);
    }
    printf("%d small ghosts: stuck in %d of %d runs, longest stall %d frames, longest stand %d, "
           "%d in walls\n",
           ghosts, stuck, runs, all.longest_stall, all.longest_stand, all.in_walls);
    return stuck == 0 && all.in_walls == 0;
}

int main(int argc, char **argv)
{
    int32_t runs = argc > 1 ? max_i32((int32_t)strtol(argv[1], NULL, 10), 1) : 1000;
    measure_frames();
    bool kept = measure_corridor(4);
    kept &= measure_corridor(1);
    kept &= measure_stalls(runs, 30);
    kept &= measure_stalls((runs + 49) / 50, ARENA_GHOSTS_MAX);
    return kept ? EXIT_SUCCESS : EXIT_FAILURE;
}
