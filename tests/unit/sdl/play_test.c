#include "base/numbers.h"
#include "client/app/personal_stats.h"
#include "client/native/sdl/gfx.h"
#include "client/render/match/emotes.h"
#include "client/render/match/quiz_panel.h"
#include "client/render/match/solo_quiz.h"
#include "client/render/match/standings.h"
#include "data/questions.h"

#include <criterion/criterion.h>
#include <string.h>

static ui_input_t key(int32_t command)
{
    return (ui_input_t){.command = (command_t)command, .row = NO_ROW};
}

Test(quiz_panel, no_steering_key_or_stray_enter_answers)
{
    quiz_scene_t quiz = {
        .has_question = true, .chosen = NO_CHOICE, .choices = {"w", "x", "y", "z"}};
    int32_t focus = NO_CHOICE;
    for (int32_t command = COMMAND_UP; command <= COMMAND_RIGHT; command++) {
        cr_expect_eq(quiz_panel_input(&quiz, &focus, key(command)), NO_CHOICE);
        cr_expect_eq(quiz_panel_input(&quiz, &focus, key(COMMAND_ACCEPT)), NO_CHOICE);
    }
    cr_expect_eq(quiz_panel_input(&quiz, &focus, key(COMMAND_FIRST_NUMBER + 3)), 3);
    cr_expect_eq(quiz_panel_input(&quiz, &focus, key(COMMAND_FIRST_NUMBER + 4)), NO_CHOICE);

    quiz_panel_input(&quiz, &focus, key(COMMAND_PREVIOUS));
    cr_expect_eq(quiz_panel_input(&quiz, &focus, key(COMMAND_ACCEPT)), 3);
    quiz_panel_input(&quiz, &focus, key(COMMAND_NEXT));
    cr_expect_eq(quiz_panel_input(&quiz, &focus, key(COMMAND_ACCEPT)), 0);

    quiz.chosen = 0;
    cr_expect_eq(quiz_panel_input(&quiz, &focus, key(COMMAND_FIRST_NUMBER)), NO_CHOICE);
}

static void fill(char *text, size_t length, const char *words)
{
    for (size_t i = 0; i < length; i++) {
        text[i] = words[i % strlen(words)];
    }
}

Test(quiz_panel, keys_and_pad_reach_only_the_choices_that_there_are)
{
    quiz_scene_t quiz = {.has_question = true, .chosen = NO_CHOICE, .choices = {"True", "False"}};
    int32_t focus = NO_CHOICE;
    cr_expect_eq(quiz_panel_input(&quiz, &focus, key(COMMAND_FIRST_NUMBER + 2)), NO_CHOICE);
    quiz_panel_input(&quiz, &focus, key(COMMAND_PREVIOUS));
    cr_expect_eq(quiz_panel_input(&quiz, &focus, key(COMMAND_ACCEPT)), 1);
    quiz_panel_input(&quiz, &focus, key(COMMAND_NEXT));
    cr_expect_eq(quiz_panel_input(&quiz, &focus, key(COMMAND_ACCEPT)), 0);
}

Test(quiz_panel, the_longest_texts_fit_beside_the_board)
{
    static const char *const samples[] = {"Photosynthesis makes carbohydrates from water. ",
                                          "WHICH MAMMAL MOVES THE MOST? ", "W"};
    static const SDL_Point sizes[] = {{640, 480}, {1920, 1080}, {420, 740}};
    static sprite_cache_t sprite_cache;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 8, 8, 32, SDL_PIXELFORMAT_RGB888);
    sprite_cache.gfx = sdl_gfx(SDL_CreateSoftwareRenderer(surface));
    for (size_t i = 0; i < COUNT_OF(samples) * COUNT_OF(sizes); i++) {
        const char *sample = samples[i / COUNT_OF(sizes)];
        SDL_Point size = sizes[i % COUNT_OF(sizes)];
        quiz_scene_t quiz = {.has_question = true, .chosen = NO_CHOICE};
        fill(quiz.question.text, QUESTION_CHARACTERS_MAX, sample);
        fill(quiz.verdict.explanation, EXPLANATION_CHARACTERS_MAX, sample);
        for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
            fill(quiz.choices[choice], CHOICE_CHARACTERS_MAX, sample);
        }
        ui_t ui = {.page = layout_page(size.x, size.y)};
        ui.canvas = (canvas_t){.sprite_cache = &sprite_cache, .unit = ui.page.unit, .opacity = 1};
        box_t box = layout_match(ui.page, 30, 31, 2, PANEL_QUIZ).quiz;
        quiz_look_t look = {"", "", 0, 10, NO_CHOICE};
        cr_expect(quiz_panel_draw(&ui, box, &quiz, look), "asking %s at %d", sample, size.x);
        cr_expect_eq(ui.hotspot_count, QUESTION_CHOICES);
        quiz.has_verdict = true;
        quiz.chosen = 1;
        cr_expect(quiz_panel_draw(&ui, box, &quiz, look), "answering %s at %d", sample, size.x);
    }
    sprite_cache_clear(&sprite_cache);
    SDL_DestroyRenderer(sprite_cache.gfx.context);
    SDL_FreeSurface(surface);
    SDL_Quit();
}

Test(solo_quiz, rounds_are_marked_and_repeat_nothing_until_the_set_runs_low)
{
    static char seen[QUIZ_QUESTIONS_MAX][QUESTION_SIZE];
    solo_quiz_t solo = {.deck.seed = 1};
    error_text_t error;
    cr_assert(quiz_read_csv(shipped_questions(), &solo.quiz, &error));
    int32_t fresh = solo.quiz.count / SOLO_QUESTIONS_MAX * SOLO_QUESTIONS_MAX;
    for (int32_t asked = 0; asked <= fresh;) {
        for (solo_quiz_begin(&solo); solo.shown.has_question; solo_quiz_go_on(&solo), asked++) {
            for (int32_t earlier = 0; asked < fresh && earlier < asked; earlier++) {
                cr_assert(strcmp(seen[earlier], solo.shown.question.text) != 0);
            }
            memcpy(seen[asked], solo.shown.question.text, QUESTION_SIZE);
            solo_quiz_answer(&solo, (solo.question.right + (solo.answered < 3)) % QUESTION_CHOICES);
            solo_quiz_answer(&solo, solo.question.right); /* too late */
        }
        cr_assert(solo.answered == 10 && solo.score == 7);
    }
    quiz_free(&solo.quiz);
}

Test(emotes, the_list_takes_the_numbers_only_while_it_is_open)
{
    emotes_t emotes = {0};
    emote_kind_t picked;
    cr_expect(!emotes_input(&emotes, key(COMMAND_FIRST_NUMBER), 1, &picked));
    cr_expect(emotes_input(&emotes, key(COMMAND_EMOTE), 1, &picked) && picked == EMOTE_NONE);
    cr_expect(!emotes_input(&emotes, key(COMMAND_LEFT), 1, &picked));
    cr_expect(emotes_input(&emotes, key(COMMAND_LAST_NUMBER), 2, &picked));
    cr_expect(picked == EMOTE_GOOD_GAME && !emotes_are_open(&emotes, 2));

    emotes_input(&emotes, key(COMMAND_EMOTE), 3, &picked);
    emotes_input(&emotes, key(COMMAND_NEXT), 3, &picked);
    cr_expect(emotes_input(&emotes, key(COMMAND_ACCEPT), 3, &picked));
    cr_expect_eq(picked, EMOTE_WELL_PLAYED);

    emotes_input(&emotes, key(COMMAND_EMOTE), 4, &picked);
    cr_expect(emotes_input(&emotes, key(COMMAND_BACK), 4, &picked) && picked == EMOTE_NONE);
    emotes_input(&emotes, key(COMMAND_EMOTE), 5, &picked);
    cr_expect(!emotes_input(&emotes, key(COMMAND_FIRST_NUMBER), 20, &picked));
}

static local_history_entry_t duel(int32_t own, int32_t other, int32_t winner)
{
    return (local_history_entry_t){
        .seat = 1,
        .is_judged = true,
        .settings = {.rounds = 4, .maze = "classic"},
        .result = {.seats = 2, .winner = winner, .standings = {{.score = other}, {.score = own}}}};
}

Test(personal_stats, a_best_is_the_users_own_among_like_games)
{
    local_history_entry_t games[] = {duel(300, 9000, 0), duel(500, 100, 1), duel(400, 400, NO_SEAT),
                                     duel(800, 0, 1),    duel(700, 0, 1),   duel(10, 20, NO_SEAT),
                                     duel(900, 0, 1)};
    games[3].settings.rounds = 8;
    games[4].settings.maze[0] = 'k';
    games[5].settings.mode = MODE_COOP;
    games[5].result.ending = ENDED_TOGETHER;
    games[6].result.standings[1].name[0] = 'B';
    const int64_t bests[] = {500, 500, 500, 800, 700, 30, 900};
    personal_stats_t personal_stats = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        personal_stats_add(&personal_stats, &games[i]);
    }
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        cr_expect_eq(personal_stats_best(&personal_stats, &games[i]), bests[i], "game %zu", i);
    }
    const int32_t outcomes[OUTCOMES] = {
        [OUTCOME_PLAYED] = 1, [OUTCOME_WIN] = 4, [OUTCOME_DRAW] = 1, [OUTCOME_LOSS] = 1};
    cr_expect_arr_eq(personal_stats.outcomes, outcomes, sizeof outcomes);
    personal_stats_free(&personal_stats);
}

static local_history_entry_t solo(settings_t settings, int32_t score)
{
    error_text_t error;
    cr_assert(settings_complete(&settings, &error));
    return (local_history_entry_t){
        .settings = settings,
        .result = {.seats = 1, .ending = ENDED_TOGETHER, .standings = {{"Ada", .score = score}}}};
}

Test(personal_stats, only_the_standard_game_has_a_best)
{
    local_history_entry_t games[] = {
        solo((settings_t){.mode = MODE_SWARM}, 100),
        solo((settings_t){.mode = MODE_SWARM, .throng = 1}, 9000),
        solo((settings_t){.mode = MODE_SWARM, .throng = 1000}, 50),
        solo((settings_t){.mode = MODE_SWARM, .has_seed = true}, 8000),
        solo((settings_t){.mode = MODE_ARCADE}, 200),
        solo((settings_t){.mode = MODE_ARCADE, .maze = "mine"}, 7000),
        solo((settings_t){.mode = MODE_ARCADE, .maze = "the host's"}, 300),
        solo((settings_t){.mode = MODE_ARCADE}, 6000),
    };
    games[6].is_judged = games[7].is_judged = true;
    games[7].custom_reason = UNRATED_OWN_MAZE;
    const int64_t bests[] = {100, 0, 0, 0, 200, 0, 300, 0};
    personal_stats_t personal_stats = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        personal_stats_add(&personal_stats, &games[i]);
    }
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        cr_expect_eq(personal_stats_best(&personal_stats, &games[i]), bests[i], "game %zu", i);
    }
    personal_stats_free(&personal_stats);
}

Test(personal_stats, a_best_under_older_rules_is_kept_apart)
{
    local_history_entry_t games[] = {
        solo((settings_t){.mode = MODE_SWARM}, 900),  solo((settings_t){.mode = MODE_SWARM}, 100),
        solo((settings_t){.mode = MODE_ARENA}, 200),  solo((settings_t){.mode = MODE_ARENA}, 800),
        solo((settings_t){.mode = MODE_ARCADE}, 700), solo((settings_t){.mode = MODE_ARCADE}, 300),
    };
    const int64_t bests[] = {900, 100, 200, 800, 700, 700};
    personal_stats_t personal_stats = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        games[i].is_judged = i % 2;
        personal_stats_add(&personal_stats, &games[i]);
    }
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        cr_expect_eq(personal_stats_best(&personal_stats, &games[i]), bests[i], "game %zu", i);
    }
    personal_stats_free(&personal_stats);
}

Test(score_chart, the_scale_has_round_steps)
{
    const int32_t cases[][2] = {{1, 100},
                                {400, 100},
                                {401, 200},
                                {2000, 500},
                                {2001, 1000},
                                {8001, 5000},
                                {INT32_MAX, 1000000000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_eq(score_chart_step(cases[i][0]), cases[i][1]);
    }
}
