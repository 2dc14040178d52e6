/* Crowds: the circle swap, a corridor, what a frame costs under rollback, and many runs among doors
 * and blockers. The one argument is the number of those runs. */
#include "tests/bench/cpu_time.h"
#include "tests/support/crowds.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { AGENTS = 200, FRAME_LIMIT = 6000, CIRCLES = 10, ROOM_AGENTS = 30, ROOM_FRAMES = 900 };

static bool measure_circle(void)
{
    int32_t arrived = 0, overlap = 0, slowest = 0, frames = 0;
    double micros = 0;
    for (uint64_t seed = 0; seed < CIRCLES; seed++) {
        crowd_trial_t *trial = trial_circle(AGENTS, seed);
        crowd_t unjudged = trial->crowd;
        trial_result_t result = trial_play(trial, FRAME_LIMIT);
        clock_t start = clock();
        for (int32_t frame = 0; frame < result.frames; frame++) {
            crowd_step(&unjudged, trial->mesh, TRIAL_WORK_LIMIT);
        }
        micros += micros_since(start);
        frames += result.frames;
        arrived += result.arrived;
        overlap = max_i32(overlap, result.overlap_permille);
        slowest = max_i32(slowest, result.frames);
        trial_destroy(trial);
    }
    crowd_trial_t *lone = trial_circle(1, 0);
    printf("circle: %d of %d arrive within %d frames (alone: %d), overlap %.1f%%, %.0f agents/ms\n",
           arrived, AGENTS * CIRCLES, slowest, trial_play(lone, FRAME_LIMIT).frames, overlap / 10.0,
           1000.0 * AGENTS * frames / micros);
    trial_destroy(lone);
    return arrived == AGENTS * CIRCLES && overlap < 100;
}

static bool measure_corridor(int32_t agents_each, int32_t width)
{
    crowd_trial_t *trial = trial_corridor(agents_each, width);
    trial_result_t result = trial_play(trial, FRAME_LIMIT);
    printf("corridor %d wide: %d of %d arrive in %d frames, %d squeeze, overlap %.1f%%\n", width,
           result.arrived, 2 * agents_each, result.frames, result.squeezers,
           result.overlap_permille / 10.0);
    trial_destroy(trial);
    return result.arrived == 2 * agents_each;
}

static void measure_frame(void)
{
    crowd_trial_t *trial = trial_rooms(0, AGENTS);
    clock_t start = clock();
    for (int32_t frame = 0; frame < ROOM_FRAMES; frame++) {
        trial_direct_rooms(trial, 0);
        crowd_step(&trial->crowd, trial->mesh, TRIAL_WORK_LIMIT);
    }
    double step = micros_since(start) / ROOM_FRAMES;
    uint64_t hash = 0;
    start = clock();
    for (int32_t frame = 0; frame < ROOM_FRAMES; frame++) {
        crowd_t copy = trial->crowd;
        hash = crowd_hash(&copy);
    }
    printf("%d agents in rooms: %.0f us a frame; %.0f us to copy and hash %zu bytes (%016llx)\n",
           AGENTS, step, micros_since(start) / ROOM_FRAMES, sizeof(crowd_t),
           (unsigned long long)hash);
    trial_destroy(trial);
}

static bool measure_rooms(int32_t runs, int32_t agents)
{
    rooms_result_t all = {0};
    int32_t stuck = 0;
    for (int32_t seed = 0; seed < runs; seed++) {
        rooms_result_t run = trial_play_rooms((uint64_t)seed, agents, ROOM_FRAMES);
        if (run.longest_stall >= STUCK_FRAMES) {
            printf("seed %d: stuck for %d frames\n", seed, run.longest_stall);
            stuck++;
        }
        all.longest_stall = max_i32(all.longest_stall, run.longest_stall);
        all.arrivals += run.arrivals;
        all.in_walls += run.in_walls;
        all.agent_frames += run.agent_frames;
        all.squeezed_frames += run.squeezed_frames;
        all.slipped_frames += run.slipped_frames;
    }
    printf("rooms, %d agents: stuck in %d of %d runs, longest stall %d frames, %d arrivals, "
           "%d in walls, squeezing %.2f%% and slipping %.2f%% of the time\n",
           agents, stuck, runs, all.longest_stall, all.arrivals, all.in_walls,
           100.0 * (double)all.squeezed_frames / (double)all.agent_frames,
           100.0 * (double)all.slipped_frames / (double)all.agent_frames);
    return stuck == 0 && all.in_walls == 0;
}

int main(int argc, char **argv)
{
    int32_t runs = argc > 1 ? max_i32((int32_t)strtol(argv[1], NULL, 10), 1) : 1000;
    bool kept = measure_circle();
    kept &= measure_corridor(21, 6);
    kept &= measure_corridor(21, 4);
    kept &= measure_corridor(21, 1);
    measure_frame();
    kept &= measure_rooms(runs, ROOM_AGENTS);
    kept &= measure_rooms((runs + 49) / 50, AGENTS);
    return kept ? EXIT_SUCCESS : EXIT_FAILURE;
}
