#include "client/render/match/race_text.h"

#include "client/render/match/effects.h"
#include "data/mazes.h"
#include "match/match.h"
#include "view/capture.h"

#include <criterion/criterion.h>
#include <string.h>

static match_t *match;
static scene_t scene = {.has_view = true,
                        .local_count = 1,
                        .room = {.seat_count = 2, .seats = {{.name = "Ada"}, {.name = "Bo"}}}};

static void end_match(void)
{
    match_destroy(match);
}

TestSuite(race_text, .fini = end_match);

static void begin(settings_t settings)
{
    error_text_t error;
    cr_assert(settings_complete(&settings, &error), "%s", error.text);
    maze_t *maze = shipped_maze("classic");
    match = match_create(&settings, maze, 7);
    maze_destroy(maze);
    scene.room.settings = settings;
    view_capture(&match->map, &match->turn, &scene.view);
}

static bool next_turn(void)
{
    bool more = match_next_turn(match);
    view_capture(&match->map, &match->turn, &scene.view);
    return more;
}

Test(race_text, a_round_is_announced_with_what_the_rules_have_changed)
{
    begin((settings_t){.rules = RULES_DUEL, .rounds = 4});
    cr_expect(race_is_opening(&scene));
    cr_expect_eq(race_pressure(&scene), 0);
    for (view_t before = scene.view; next_turn(); before = scene.view) {
        headline_t line = race_text_round(&scene);
        cr_expect_not(race_is_opening(&scene));
        cr_expect_eq(strcmp(line.title.text, "FINAL ROUND") == 0, scene.view.turn == 7);
        cr_expect_eq(strstr(line.detail.text, "speeds up") != NULL,
                     scene.view.level > before.level);
        cr_expect_eq(strstr(line.detail.text, "lures each") != NULL,
                     scene.view.lures.allowance > before.lures.allowance);
    }
    cr_expect_eq(race_pressure(&scene), 1);
}

Test(race_text, the_points_that_are_needed_win_and_a_dot_fewer_does_not)
{
    begin((settings_t){.rules = RULES_DUEL, .rounds = 1});
    cr_expect_eq(race_points_needed(&scene), 0);
    next_turn();
    int32_t mover = scene.view.actors[0].seat;
    for (int32_t deaths = 0; deaths <= 2; deaths++) {
        match->turn.scores[mover] = 0;
        match->turn.scores[!mover] = 470;
        match->turn.deaths[mover] = deaths;
        match->turn.deaths[!mover] = 1;
        view_capture(&match->map, &match->turn, &scene.view);
        int32_t needed = race_points_needed(&scene);
        cr_expect_str_eq(race_text_standing(&scene, mover).text, phrase("needs %d", needed).text);
        cr_expect_str_eq(race_text_standing(&scene, !mover).text, "470 ahead");
        for (int32_t short_by = 0; short_by <= 10; short_by += 10) {
            result_t result;
            match->turn.scores[mover] = needed - short_by;
            match_result(match, &result);
            cr_expect_eq(result.winner == mover, short_by == 0, "with %d deaths", deaths);
        }
    }
}

Test(race_text, a_turn_ends_on_its_total_if_its_start_was_seen)
{
    static effects_t from_start, latecomer;
    begin((settings_t){.rules = RULES_DUEL});
    scene.view.actors[0].seat = 0;
    scene.view.scores[0] = 100;
    scene.view.scores[1] = 1000;
    effects_update(&from_start, &scene);
    scene.view.phase = PHASE_TIME_UP;
    scene.view.scores[0] = 1320;
    effects_update(&from_start, &scene);
    effects_update(&latecomer, &scene);

    headline_t line = race_text_turn_end(&scene, effects_opening_scores(&from_start, &scene));
    cr_expect_str_eq(line.title.text, "YOU +1220");
    cr_expect_str_eq(line.detail.text, "You lead by 320 · Bo is next");
    scene.local_count = 0;
    line = race_text_turn_end(&scene, effects_opening_scores(&latecomer, &scene));
    cr_expect_str_eq(line.title.text, "TIME UP");
    cr_expect_str_eq(line.detail.text, "Ada leads by 320 · Bo is next");
}

Test(race_text, a_team_has_no_leader_and_no_versus_card)
{
    begin((settings_t){.mode = MODE_COOP});
    scene.view.scores[0] = 500;
    cr_expect_not(race_is_opening(&scene));
    cr_expect_str_empty(race_text_standing(&scene, 0).text);
}

Test(race_text, every_kind_of_moment_has_words)
{
    begin((settings_t){0});
    cr_expect_str_empty(match_text_moment((moment_t){0}, MODE_BATTLE).text);
    for (moment_kind_t kind = MOMENT_TURN; kind < MOMENT_KINDS; kind++) {
        phrase_t words = match_text_moment((moment_t){kind, 1, 3}, MODE_BATTLE);
        cr_expect(strstr(words.text, " in round 3") && !strstr(words.text, "null"), "%s",
                  words.text);
    }
    cr_expect_str_eq(match_text_moment((moment_t){MOMENT_CHAIN, 2, 1}, MODE_ARCADE).text,
                     "Ate three ghosts on one pellet twice on board 1");
}
