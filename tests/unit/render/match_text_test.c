#include "client/render/match/match_text.h"

#include "client/render/ui/steering_keys.h"
#include "data/mazes.h"
#include "match/match.h"
#include "view/capture.h"

#include <criterion/criterion.h>

static scene_t scene = {
    .local_count = 1,
    .room = {.seat_count = 2,
             .seats = {{.name = "Ada", .state = SEAT_PRESENT},
                       {.name = "Bo", .state = SEAT_PRESENT}}},
};

static match_t *begin(settings_t settings)
{
    error_text_t error;
    cr_assert(settings_complete(&settings, &error));
    maze_t *maze = shipped_maze(DEFAULT_MAZE);
    match_t *match = match_create(&settings, maze, 7);
    maze_destroy(maze);
    scene.room.settings = settings;
    view_capture(&match->map, &match->turn, &scene.view);
    return match;
}

static bool next_turn(match_t *match)
{
    bool more = match_next_turn(match);
    view_capture(&match->map, &match->turn, &scene.view);
    return more;
}

Test(match_text, the_player_named_as_next_is_the_one_whom_the_rules_pick)
{
    for (int32_t rules = 0; rules < RULE_SETS; rules++) {
        match_t *match = begin((settings_t){.rules = rules});
        int32_t foretold = match_text_next_seat(&scene);
        while (next_turn(match)) {
            cr_expect_eq(scene.view.actors[0].seat, foretold, "turn %d", scene.view.turn);
            foretold = match_text_next_seat(&scene);
        }
        cr_expect_eq(foretold, NO_SEAT);
        match_destroy(match);
    }
}

Test(match_text, a_touch_screen_is_told_nothing_about_keys)
{
    match_t *match = begin((settings_t){0});
    scene.local_seats[0] = scene.view.actors[0].seat;
    cr_expect_str_eq(match_text_turn(&scene).detail.text, "Steer with the arrows or WASD");
    cr_expect_str_eq(match_text_pause(&scene).detail.text, "Press P to go on");
    steering_keys_set_touch(true);
    cr_expect_str_eq(match_text_turn(&scene).detail.text, "Swipe anywhere to steer");
    cr_expect_str_empty(match_text_pause(&scene).detail.text);
    match_destroy(match);
}

Test(match_text, a_turn_reads_differently_to_its_player_the_other_and_a_watcher)
{
    match_t *match = begin((settings_t){0});
    int32_t mover = scene.view.actors[0].seat;
    scene.local_seats[0] = mover;
    cr_expect_str_eq(match_text_turn(&scene).title.text, "YOUR TURN");
    cr_expect_str_eq(match_text_state(&scene), "your turn");

    scene.local_seats[0] = !mover;
    cr_expect_str_eq(match_text_turn(&scene).title.text, mover ? "Bo's turn" : "Ada's turn");
    cr_expect_str_eq(match_text_state(&scene), "their turn");
    scene.view.phase = PHASE_PLAY;
    cr_expect_not(match_text_is_next_soon(&scene));
    scene.view.frame = scene.view.clock_end - 60;
    cr_expect(match_text_is_next_soon(&scene));

    scene.local_count = 0;
    cr_expect_str_eq(match_text_state(&scene), "watching");
    cr_expect_not(match_text_is_next_soon(&scene));
    match_destroy(match);
}

Test(match_text, the_ghosts_mode_says_which_you_are)
{
    match_t *match = begin((settings_t){.mode = MODE_GHOSTS});
    scene.local_seats[0] = scene.view.actors[0].seat;
    cr_expect_str_eq(match_text_turn(&scene).title.text, "YOU ARE THE HERO");
    next_turn(match);
    cr_expect_str_eq(match_text_turn(&scene).title.text, "YOU ARE A GHOST");
    match_destroy(match);
}

Test(match_text, an_absence_names_who_is_away_and_counts_down)
{
    scene.room.pause = PAUSE_ABSENCE;
    scene.room.pause_left_ms = 11200;
    scene.room.seats[1].state = SEAT_AWAY;
    cr_expect_str_eq(match_text_pause(&scene).title.text, "Bo is away");
    cr_expect_str_eq(match_text_pause(&scene).detail.text, "12 s to come back, or forfeit");
}

Test(match_text, a_result_gives_the_winner_and_the_margin)
{
    scene.result =
        (result_t){.winner = 1,
                   .seats = 2,
                   .standings = {{.name = "Ada", .score = 300}, {.name = "Bo", .score = 450}}};
    cr_expect_str_eq(match_text_result(&scene).title.text, "Bo wins");
    cr_expect_str_eq(match_text_result(&scene).detail.text, "by 150 points");
    scene.local_seats[0] = 1;
    cr_expect_str_eq(match_text_result(&scene).title.text, "YOU WIN");
}
