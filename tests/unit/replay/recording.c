#include "tests/unit/replay/recording.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/text.h"
#include "data/mazes.h"
#include "view/capture.h"

#include <criterion/criterion.h>
#include <zlib.h>

enum { FRAMES_PER_CHANGE = 6, BONUS_POINTS = 50 };

uint64_t view_digest(const view_t *view)
{
    return crc32(0, (const uint8_t *)view, sizeof *view);
}

uint64_t minds_digest(const minds_t *minds)
{
    return crc32(0, (const uint8_t *)minds, sizeof *minds);
}

static void keep_frame(recording_t *recording, const match_t *match, int32_t events)
{
    view_t view;
    minds_t minds;
    view_capture(&match->map, &match->turn, &view);
    minds_capture(&match->map, &match->turn, &minds);
    recording->frames[recording->positions++] =
        (recorded_frame_t){view_digest(&view), minds_digest(&minds), events};
}

static int32_t step(match_t *match, input_log_t *log, rng_t *rng)
{
    turn_input_t input = turn_held_input(&match->turn);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (turn_seat_actor(&match->turn, seat) >= 0 && rng_below(rng, FRAMES_PER_CHANGE) == 0) {
            input.sticks[seat] = (input.sticks[seat] + 1 + rng_below(rng, DIRS)) % (DIR_NONE + 1);
        }
    }
    input_log_add_input(log, &match->turn, &input);
    events_t events;
    turn_step(&match->map, &match->turn, &input, &events);
    return events.count;
}

static void play_turn(recording_t *recording, const recording_plan_t *plan, match_t *match,
                      rng_t *rng)
{
    turn_t *turn = &match->turn;
    input_log_t *log = &recording->source.log;
    int32_t bonuses[SEATS_MAX] = {0};
    keep_frame(recording, match, 0);
    while (!turn_is_over(turn) && !match->forfeited[0]) {
        if (plan->rewinds && rng_below(rng, 100) == 0) {
            turn_t heard = *turn;
            for (int32_t i = 0; i < 50 && !turn_is_over(turn); i++) {
                step(match, log, rng);
            }
            *turn = heard;
            input_log_rewind(log, turn->number, turn->frame);
        }
        if (plan->bonuses && rng_below(rng, 100) == 0) {
            int32_t seat = rng_below(rng, match->settings.seats);
            bonuses[seat] += BONUS_POINTS;
            input_log_add_bonus(log, turn->number, seat, BONUS_POINTS);
        }
        keep_frame(recording, match, step(match, log, rng));
        match->forfeited[0] = recording->positions - 1 == plan->forfeit_position;
    }
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        turn->scores[seat] += bonuses[seat];
    }
}

recording_t recording_make(recording_plan_t plan)
{
    static const char *const names[SEATS_MAX] = {"=1+2", "Zo\u00EB", "three", "four"};
    error_text_t error;
    cr_assert(settings_complete(&plan.settings, &error), "%s", error.text);
    recording_t recording = {
        .source = {.settings = plan.settings, .seed = plan.seed, .date = 1700000000},
        .chosen = shipped_maze(plan.settings.maze),
        .frames = alloc_zeroed(REPLAY_FRAMES_MAX, sizeof(recorded_frame_t)),
    };
    replay_source_t *source = &recording.source;
    source->chosen = recording.chosen;
    match_t *match = match_create(&plan.settings, recording.chosen, plan.seed);
    rng_t rng = {.seed = plan.seed};
    do {
        play_turn(&recording, &plan, match, &rng);
    } while (!match->forfeited[0] && match_next_turn(match));
    match_result(match, &source->result);
    text_copy(source->result.match, MATCH_ID_SIZE, "0123456789abcdef");
    for (int32_t seat = 0; seat < plan.settings.seats; seat++) {
        text_copy(source->result.standings[seat].name, NAME_SIZE, names[seat]);
    }
    source->stop_turn = match->turn.number;
    source->stop_frame = match->turn.frame;
    match_destroy(match);
    cr_assert(replay_build(source, &recording.file));
    return recording;
}

void recording_free(recording_t *recording)
{
    input_log_free(&recording->source.log);
    maze_destroy(recording->chosen);
    free(recording->frames);
    bytes_free(&recording->file);
}
