/* The doors' property test over 1,000 seeded runs, of up to a minute of play each. */
#include "tests/unit/doors/watch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 1000, RUN_FRAMES = 60 * FRAMES_PER_SECOND };

int main(void)
{
    watch_t watch = {0};
    for (int32_t run = 0; run < RUNS; run++) {
        int64_t faults = watch.trespasses + watch.stalls;
        watch_run(&watch, run, RUN_FRAMES);
        if (watch.trespasses + watch.stalls > faults) {
            printf("run %d has a fault\n", run);
        }
    }
    printf("%d runs, %" PRId64 " frames of play\n", RUNS, watch.frames);
    printf("doors shut %" PRId64 " times, and waited in %" PRId64 " frames\n", watch.shuttings,
           watch.holds);
    printf("%" PRId64 " passages, %" PRId64 " switches trodden, %" PRId64
           " hunters' routes blocked\n",
           watch.passages, watch.switchings, watch.blocked_routes);
    printf("in a shut door: %" PRId64 "\n", watch.trespasses);
    printf("three seconds without progress: %" PRId64 " (longest: %d frames)\n", watch.stalls,
           watch.longest_stall_frames);
    return watch.trespasses + watch.stalls == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
