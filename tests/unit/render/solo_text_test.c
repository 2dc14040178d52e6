#include "client/render/match/solo_text.h"
#include "client/render/sound/triggers.h"

#include <criterion/criterion.h>

static scene_t scene = {
    .local_count = 1,
    .has_view = true,
    .view = {.turn = 1, .phase = PHASE_PLAY},
    .room = {.seat_count = 1,
             .settings.mode = MODE_ARCADE,
             .solo = {.own_best = 100, .top_score = 300}},
    .result = {.mode = MODE_ARCADE, .ending = ENDED_TOGETHER, .seats = 1, .level = 1},
};

static int32_t to_beat_at(int32_t score)
{
    scene.view.scores[0] = score;
    return solo_score_to_beat(&scene);
}

static headline_t verdict;

static const headline_t *verdict_at(int32_t score)
{
    scene.result.standings[0].score = score;
    verdict = solo_text_result(&scene, match_text_result(&scene));
    return &verdict;
}

Test(solo_text, ones_own_best_comes_first_and_to_equal_it_is_not_enough)
{
    cr_expect_eq(to_beat_at(100), 100);
    cr_expect_eq(to_beat_at(110), 300);
    cr_expect_eq(to_beat_at(310), 0);
    cr_expect_str_eq(verdict_at(100)->detail.text, "100 points, level 1 · your best is 100");
    cr_expect_eq(verdict.seat, NO_SEAT, "no confetti");
    cr_expect_str_eq(verdict_at(110)->title.text, "NEW RECORD");
    cr_expect_eq(verdict.seat, 0);
    cr_expect_str_eq(verdict_at(310)->title.text, "SERVER RECORD");
}

Test(solo_text, a_first_game_breaks_no_record)
{
    scene.room.solo = (solo_t){0};
    cr_expect_eq(to_beat_at(500), 0);
    cr_expect_str_eq(verdict_at(500)->title.text, "GAME OVER");
}

Test(solo_text, practice_cannot_top_the_days_table)
{
    scene.room.settings.daily = 1;
    cr_expect_str_eq(verdict_at(310)->title.text, "BEST TRY TODAY");
    scene.room.solo.is_first_attempt = true;
    scene.room.solo.streak = 3;
    cr_expect_str_eq(verdict_at(310)->title.text, "TOP OF THE DAY");
    cr_expect_str_eq(verdict.detail.text, "310 points · 3 days in a row");
}

Test(solo_text, each_record_sounds_once_even_if_a_prediction_is_taken_back)
{
    static const int32_t scores[] = {0, 110, 100, 110, 200, 310, 400};
    trigger_memory_t memory = {0};
    for (size_t i = 0; i < COUNT_OF(scores); i++) {
        scene.view.scores[0] = scores[i];
        cr_expect_eq(triggers_follow(&memory, &scene).effects[SOUND_RECORD], i == 1 || i == 5);
    }
}
