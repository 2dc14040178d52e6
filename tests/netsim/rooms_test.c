/* Coming into rooms, choosing mazes, and playing again. */
#include "base/text.h"
#include "tests/netsim/habits.h"

#include <string.h>

static const char TINY[] =
    "[['1','a','a','2'],['b','.','.','b'],['b','p','p','b'],['4','a','a','3']]";

Test(rooms, names_match_in_any_case_and_a_third_player_is_refused)
{
    rig_t *rig = rig_create(1, NULL);
    session_options_t options = bot_with(short_battle(1));
    text_copy(options.names[0], NAME_SIZE, "sixteen letters!");
    rig_seat(rig, in_room("Club7", options), PERFECT);
    client_t *second = rig_seat(rig, in_room("cLUB7", options), PERFECT);
    cr_expect_eq(second->scene.room.state, ROOM_PLAYING);
    cr_expect_str_eq(second->scene.room.seats[1].name, "sixteen letter 2");
    expect_failure(rig_seat(rig, in_room("CLUB7", options), PERFECT), "room CLUB7 is full");
    rig_destroy(rig);
}

Test(rooms, bad_requests_are_refused_with_their_cause)
{
    rig_t *rig = rig_create(1, &(server_config_t){.limits.rooms = 1});
    session_options_t options = person_with((settings_t){0});
    expect_failure(rig_seat(rig, in_room("a b", options), PERFECT), "letters or digits");
    expect_failure(rig_seat(rig, person_with((settings_t){.maze = "nowhere"}), PERFECT),
                   "no maze \"nowhere\"");
    expect_failure(rig_seat(rig, person_with((settings_t){.seats = 3}), PERFECT), "seats 2");
    expect_failure(rig_seat(rig, (session_options_t){0}, PERFECT), "nobody is playing");
    cr_expect_eq(rig_seat(rig, options, PERFECT)->scene.status, SESSION_JOINED);
    expect_failure(rig_seat(rig, in_room("other", options), PERFECT), "limit of 1 rooms");
    rig_destroy(rig);
}

Test(rooms, a_watcher_may_come_a_moment_early_or_in_mid_match)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *early = rig_add(rig, (session_options_t){0}, PERFECT);
    rig_run_ms(rig, 2000);
    client_t *player = rig_seat(rig, bot_with(short_battle(2)), PERFECT);
    rig_seat(rig, bot_with(short_battle(2)), PERFECT);
    cr_assert(rig_run_to_frame(rig, 2, 300, MINUTE_MS));
    client_t *late = rig_seat(rig, (session_options_t){0}, CAMPUS);
    finish(rig);
    cr_expect(early->has_result && late->has_result);
    cr_expect_eq(player->scene.room.watchers, 2);
    cr_expect_eq(late->scene.view.frame, rig->referee.latest.frame);
    rig_destroy(rig);
}

Test(rooms, a_rematch_starts_when_both_ask)
{
    rig_t *rig = rig_with_pair(bot_with(short_battle(3)), PERFECT);
    result_t first = *finish(rig);
    session_ask_rematch(rig->clients[0].session);
    rig_run_ms(rig, 5000);
    cr_expect(rig->clients[1].scene.has_result);
    cr_expect(rig->clients[1].scene.room.seats[0].wants_rematch);
    session_ask_rematch(rig->clients[1].session);
    rig_run_ms(rig, 500);
    cr_expect_not(rig->clients[1].scene.has_result);
    rig->clients[0].has_result = rig->clients[1].has_result = false;
    const result_t *second = finish(rig);
    cr_expect_str_neq(second->match, first.match);
    expect_offline_scores(second, short_battle(3));
    rig_destroy(rig);
}

Test(rooms, a_deserted_room_is_set_up_anew_and_then_forgotten)
{
    rig_t *rig = rig_with_pair(bot_with(short_battle(4)), PERFECT);
    finish(rig);
    session_leave(rig->clients[0].session);
    session_leave(rig->clients[1].session);
    rig_run_ms(rig, 200);
    client_t *next = rig_seat(rig, person_with((settings_t){.mode = MODE_COOP}), PERFECT);
    cr_expect_eq(next->scene.room.settings.mode, MODE_COOP);
    cr_expect_not(next->scene.has_result || next->scene.has_view);
    session_leave(next->session);
    rig_run_ms(rig, 2000);
    cr_expect_eq(server_deadline(rig->server), NEVER, "an idle server has nothing to do");
    rig_destroy(rig);
}

Test(rooms, bots_take_the_empty_seats_and_play_as_they_do_offline)
{
    settings_t settings = short_battle(5);
    rig_t *rig = rig_create(1, NULL);
    client_t *player = rig_seat(rig, bot_with(settings), PERFECT);
    cr_expect_eq(player->scene.room.state, ROOM_WAITING);
    session_start_with_bots(player->session);
    expect_offline_scores(finish(rig), settings);
    client_t *newcomer = rig_seat(rig, bot_with(settings), PERFECT);
    cr_expect_eq(newcomer->scene.local_seats[0], 1, "a stand-in gives way");
    cr_expect_not(newcomer->scene.has_result);
    rig_destroy(rig);
}

Test(rooms, a_brought_maze_is_checked_and_sent_to_the_others)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *player = rig_seat(rig, bot_with(short_battle(1)), PERFECT);
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    session_choose_maze(player->session, "", span_of_text("[['a','a'],['b','.','.','b']"));
    session_choose_maze(watcher->session, "pocket", (span_t){0});
    rig_run_ms(rig, 200);
    cr_expect(strstr(player->scene.notice.text, "line 1"), "%s", player->scene.notice.text);
    cr_expect_str_eq(watcher->scene.room.settings.maze, RANDOM_MAZE);

    session_choose_maze(player->session, "", span_of_text(TINY));
    rig_run_ms(rig, 200);
    cr_expect_eq(watcher->scene.maze->width, 4);
    cr_expect_eq(rig_seat(rig, bot_with(short_battle(1)), PERFECT)->scene.maze->width, 4);
    session_choose_maze(player->session, "pocket", (span_t){0});
    cr_expect_gt(finish(rig)->standings[0].score, 0);
    cr_expect_eq(watcher->scene.maze->width, 4, "not in mid-match");
    rig_destroy(rig);
}

Test(rooms, a_random_maze_is_new_in_each_round)
{
    settings_t settings = {
        .rules = RULES_BATTLE, .maze = RANDOM_MAZE, .rounds = 2, .turn_seconds = 1};
    rig_t *rig = rig_with_pair(bot_with(settings), PERFECT);
    int32_t serials[4];
    for (int32_t turn = 0; turn < 4; turn++) {
        cr_assert(rig_run_to_frame(rig, turn + 1, 60, MINUTE_MS));
        serials[turn] = rig->clients[0].scene.maze_serial;
    }
    cr_expect(serials[0] == serials[1] && serials[1] != serials[2] && serials[2] == serials[3]);
    rig_destroy(rig);
}

Test(rooms, minds_go_only_to_those_who_ask)
{
    rig_t *rig = rig_with_pair(bot_with(short_battle(1)), PERFECT);
    int32_t sent = 0;
    client_t *curious = rig_seat(rig, (session_options_t){0}, PERFECT);
    client_t *other = rig_seat(rig, (session_options_t){0}, PERFECT);
    other->tamper = count_minds;
    other->notes = &sent;
    session_ask_minds(curious->session, true);
    cr_assert(rig_run_to_frame(rig, 1, 300, MINUTE_MS));
    cr_assert(curious->scene.has_minds);
    const mind_t *blinky = &curious->scene.minds.minds[BLINKY];
    cr_expect(blinky->aim == AIM_SCATTER && blinky->route_length > 0);
    cr_expect(tile_equal(blinky->target, (tile_t){25, -4}));
    cr_expect_eq(sent, 0);
    rig_destroy(rig);
}

Test(rooms, two_on_one_keyboard_each_steer_their_own)
{
    rig_t *rig = rig_create(1, NULL);
    session_options_t both = {.players = 2, .settings = {.mode = MODE_COOP}};
    client_t *pair = rig_seat(rig, both, CAMPUS);
    cr_assert(rig_run_to_frame(rig, 1, 30, MINUTE_MS));
    const actor_t *heroes = rig->referee.latest.actors;
    dir_t facing[2] = {heroes[0].dir, heroes[1].dir};
    client_key(pair, 1, dir_opposite(facing[1]), true);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 6, MINUTE_MS));
    cr_expect_eq(heroes[0].dir, (int32_t)facing[0]);
    cr_expect_eq(heroes[1].dir, (int32_t)dir_opposite(facing[1]));
    rig_destroy(rig);
}

static int32_t notices_for_joining_with(settings_t settings)
{
    rig_t *rig = rig_create(1, NULL);
    rig_seat(rig, person_with(short_battle(1)), PERFECT);
    int32_t notices = rig_seat(rig, person_with(settings), PERFECT)->scene.notice_serial;
    rig_destroy(rig);
    return notices;
}

Test(rooms, a_newcomer_is_told_when_their_options_do_not_count)
{
    cr_expect_eq(notices_for_joining_with(short_battle(2)), 1);
    cr_expect_eq(notices_for_joining_with(short_battle(1)), 0);
    cr_expect_eq(notices_for_joining_with((settings_t){0}), 0);
}
