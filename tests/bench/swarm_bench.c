/* Whether any ghost stalls in 1,000 seeded swarms, and what the rules and the throng cost in the
 * largest labyrinth as the ghosts grow from 100 to 1,000. */
#include "protocol/throng_stream.h"
#include "tests/unit/swarm/rig.h"
#include "tests/unit/swarm/watch.h"

#include <stdio.h>
#include <time.h>

enum { RUNS = 1000, RUN_SECONDS = 60, COST_SECONDS = 120, PASSES = 5, BYTES_A_SECOND_MAX = 5000 };

static bool nothing_stalls(void)
{
    swarm_watch_t watch = {0};
    for (uint64_t seed = 1; seed <= RUNS; seed++) {
        swarm_watch_run(&watch, seed, RUN_SECONDS * FRAMES_PER_SECOND);
    }
    printf("%d runs of %d s, %lld changes of a door, %lld times anyone was shut in\n", RUNS,
           RUN_SECONDS, (long long)watch.door_changes, (long long)watch.shut_in);
    printf("longest stall: a leader %d frames, a small ghost %d frames\n",
           watch.leader_stall_frames, watch.small_stall_frames);
    return max_i32(watch.leader_stall_frames, watch.small_stall_frames) < STALL_FRAMES &&
           watch.shut_in == 0;
}

static swarm_rig_t *largest(int32_t ghosts)
{
    return swarm_rig_create((swarm_plan_t){1, LABYRINTH_SIDE_MAX, HEROES_MAX, ghosts, 8});
}

/* The quickest of several passes. */
static double micros_a_frame(int32_t ghosts)
{
    double least = 0;
    for (int32_t pass = 0; pass < PASSES; pass++) {
        swarm_rig_t *rig = largest(ghosts);
        clock_t start = clock();
        while (rig->sim.frame < COST_SECONDS * FRAMES_PER_SECOND) {
            swarm_rig_step(rig, swarm_rig_wander(rig, false));
        }
        double micros = (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC / rig->sim.frame;
        least = pass == 0 || micros < least ? micros : least;
        swarm_rig_destroy(rig);
    }
    return least;
}

static int64_t bytes_a_second(int32_t ghosts)
{
    static throng_sample_t sample;
    static turn_t turn;
    swarm_rig_t *rig = largest(ghosts);
    turn = (turn_t){.sim = rig->sim, .world = rig->world};
    throng_sample_begin(&sample, &turn);
    bytes_t out = {0};
    while (rig->sim.frame < COST_SECONDS * FRAMES_PER_SECOND) {
        swarm_rig_step(rig, swarm_rig_wander(rig, false));
        if (throng_is_sampled_at(rig->sim.frame)) {
            turn.sim = rig->sim;
            turn.frame = rig->sim.frame;
            throng_sample_advance(&sample, &turn, &out);
        }
    }
    int64_t bytes = (int64_t)out.size / COST_SECONDS;
    bytes_free(&out);
    swarm_rig_destroy(rig);
    return bytes;
}

int main(void)
{
    static const int32_t counts[] = {100, 300, SWARM_GHOSTS_MAX};
    bool met = true;
    double first = 0;
    puts("ghosts  us a frame  times the first  bytes a second");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        double micros = micros_a_frame(counts[i]);
        int64_t bytes = bytes_a_second(counts[i]);
        first = i == 0 ? micros : first;
        printf("%6d  %10.1f  %15.2f  %14lld\n", counts[i], micros, micros / first,
               (long long)bytes);
        met = met && micros * counts[0] <= first * counts[i] && bytes <= BYTES_A_SECOND_MAX;
    }
    return nothing_stalls() && met ? 0 : 1;
}
