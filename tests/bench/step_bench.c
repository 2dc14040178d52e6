/* Frames a second on one core. Scripted matches in the classic maze are recorded first, so that
 * only turn_step() is timed, and only in frames of play. The baseline is what any rollback must do
 * for each frame anyway: copy the state. Each figure is the median of several passes. */
#include "base/alloc.h"
#include "data/mazes.h"
#include "tests/support/script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FRAMES = 500000, STRETCHES_MAX = 20000, PASSES = 7 };

/* Frames of play in a row. */
typedef struct {
    turn_t start;
    int32_t frames;
} stretch_t;

typedef struct {
    sim_map_t map;
    turn_input_t inputs[FRAMES];
    stretch_t stretches[STRETCHES_MAX];
    int32_t frame_count, stretch_count;
} step_recording_t;

/* Where results go, so that the compiler cannot drop the work. */
static turn_t *volatile sink;

static void record_match(step_recording_t *recording, match_t *match)
{
    script_t script = {.rng.seed = match->seed, .style = SCRIPT_KEEN};
    bool was_playing = false;
    while (recording->frame_count < FRAMES && recording->stretch_count < STRETCHES_MAX &&
           (!turn_is_over(&match->turn) || match_next_turn(match))) {
        turn_input_t input = script_input(&script, match);
        bool playing = match->turn.phase == PHASE_PLAY;
        if (playing && !was_playing) {
            recording->stretches[recording->stretch_count++].start = match->turn;
        }
        if (playing) {
            recording->stretches[recording->stretch_count - 1].frames++;
            recording->inputs[recording->frame_count++] = input;
        }
        was_playing = playing;
        events_t events;
        turn_step(&match->map, &match->turn, &input, &events);
    }
}

static double millions_a_second(const step_recording_t *recording, bool steps)
{
    const turn_input_t *input = recording->inputs;
    turn_t turn, copy;
    sink = &copy;
    clock_t start = clock();
    for (int32_t i = 0; i < recording->stretch_count; i++) {
        turn = recording->stretches[i].start;
        for (int32_t frame = 0; frame < recording->stretches[i].frames; frame++) {
            events_t events;
            if (steps) {
                turn_step(&recording->map, &turn, input++, &events);
            } else {
                *sink = turn;
            }
        }
    }
    sink = NULL;
    return recording->frame_count / 1e6 * CLOCKS_PER_SEC / (double)(clock() - start);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(const char *name, settings_t settings, const maze_t *maze)
{
    step_recording_t *recording = alloc_zeroed(1, sizeof *recording);
    recording->map = sim_map_of_maze(maze);
    for (uint64_t seed = 0;
         recording->frame_count < FRAMES && recording->stretch_count < STRETCHES_MAX; seed++) {
        match_t *match = script_match(settings, maze, seed);
        record_match(recording, match);
        match_destroy(match);
    }
    double steps[PASSES], copies[PASSES];
    for (int32_t pass = 0; pass < PASSES; pass++) {
        steps[pass] = millions_a_second(recording, true);
        copies[pass] = millions_a_second(recording, false);
    }
    qsort(steps, PASSES, sizeof *steps, compare);
    qsort(copies, PASSES, sizeof *copies, compare);
    printf("%-17s %5.1f (%.1f to %.1f) %12.1f\n", name, steps[PASSES / 2], steps[0],
           steps[PASSES - 1], copies[PASSES / 2]);
    sim_map_free(&recording->map);
    free(recording);
}

/* An argument chooses one row by its name. */
int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        settings_t settings;
    } rows[] = {
        {"battle", {.rules = RULES_BATTLE}},
        {"battle, original", {.rules = RULES_ORIGINAL}},
        {"arcade", {.mode = MODE_ARCADE}},
        {"versus of four", {.mode = MODE_VERSUS, .seats = 4}},
        {"battle, hunters", {.rules = RULES_BATTLE, .ghosts = GHOSTS_HUNTER}},
    };
    maze_t *maze = shipped_maze("classic");
    printf("Millions a second: frames of play, and copies of the %zu-byte state\n", sizeof(turn_t));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (argc < 2 || strcmp(argv[1], rows[i].name) == 0) {
            measure(rows[i].name, rows[i].settings, maze);
        }
    }
    maze_destroy(maze);
    return EXIT_SUCCESS;
}
