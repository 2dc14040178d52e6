/* What comes back after a restart, and what happens when something or someone does not. */
#include "tests/netsim/tournament_habits.h"

#include "base/text.h"
#include "data/mazes.h"
#include "protocol/maze_message.h"
#include "server/core/lobby/restore.h"
#include "server/core/room/frames.h"

#include <string.h>

enum { SOME_DAY = 20000, BACK_MS = 2000, FOR_GOOD_MS = 60 * MINUTE_MS };

static const settings_t STANDARD = {.rounds = 1, .turn_seconds = 8};

static int64_t read_date(void *rig)
{
    return (int64_t)SOME_DAY * SECONDS_PER_DAY + ((rig_t *)rig)->now / SECONDS(1);
}

static rig_t *create_rig(void)
{
    return rig_create_keeping_rooms(1, &(server_config_t){.standard = STANDARD, .date = read_date});
}

static rig_t *start_pair(rig_t *rig, session_options_t options)
{
    rig_seat(rig, named("Ada", options), PERFECT);
    rig_seat(rig, named("Bo", options), PERFECT);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 6 * FRAMES_PER_SECOND, MINUTE_MS));
    return rig;
}

static rig_t *start_rated_battle(void)
{
    rig_t *rig = start_pair(create_rig(), bot_with((settings_t){0}));
    cr_assert(rig->clients[0].scene.room.rated);
    return rig;
}

static void restart(rig_t *rig, stop_t stop)
{
    rig_stop_server(rig, stop);
    rig_run_ms(rig, 1000);
    rig_start_server(rig);
    rig_run_ms(rig, BACK_MS);
}

/* As if the program had been closed, and were started again with its seat's key. A page also still
 * knows its match. */
static void come_back_later(client_t *client, const char *match)
{
    text_copy(client->options.match, MATCH_ID_SIZE, match);
    client->offline_until = 0;
    client_restart(client);
    rig_run_ms(client->rig, 500);
}

Test(restart, after_a_stop_a_rated_battle_goes_on_from_its_frame_with_a_countdown)
{
    rig_t *rig = start_rated_battle();
    const scene_t *scene = &rig->clients[0].scene;
    rig_stop_server(rig, STOP_ORDERLY);
    int32_t frame = rig->referee.latest.frame;
    rig_run_ms(rig, 55000);
    cr_expect(scene->status == SESSION_RECONNECTING && scene->awaits_restart);
    rig_start_server(rig);
    rig_run_ms(rig, BACK_MS);
    cr_expect(scene->status == SESSION_JOINED && scene->room.pause == PAUSE_RESUMING);
    cr_expect_eq(scene->view.frame, frame);
    cr_expect(finish(rig)->rated);
    rig_destroy(rig);
}

Test(restart, clients_give_up_after_a_minute)
{
    rig_t *rig = start_rated_battle();
    rig_stop_server(rig, STOP_KILLED);
    rig_run_ms(rig, MINUTE_MS + 1000);
    expect_failure(&rig->clients[0], "has gone");
    cr_expect(session_holds_seat(rig->clients[0].session), "a later try needs the seat's key");
    rig_destroy(rig);
}

Test(restart, a_kill_costs_a_battle_the_turn_under_way_and_it_is_written_once_a_turn)
{
    rig_t *rig = start_pair(create_rig(), bot_with((settings_t){.rounds = 3}));
    int32_t writes = rig->room_file.writes;
    cr_assert(rig_run_to_frame(rig, 4, 0, MINUTE_MS));
    cr_expect_eq(rig->room_file.writes - writes, 3);
    restart(rig, STOP_KILLED);
    cr_expect(rig->referee.latest.turn == 3 && phase_ends_turn(rig->referee.latest.phase));
    rig_destroy(rig);
}

Test(restart, a_kill_costs_other_modes_five_seconds_at_most)
{
    for (int32_t mode = MODE_ARCADE; mode <= MODE_COOP; mode++) {
        rig_t *rig = create_rig();
        rig_seat(rig, bot_with((settings_t){.mode = mode, .bots = mode == MODE_COOP}), PERFECT);
        for (int32_t ms = 4000; ms < 9000; ms += 300) {
            rig_run_ms(rig, ms);
            view_t before = rig->referee.latest;
            restart(rig, STOP_KILLED);
            const view_t *after = &rig->referee.latest;
            cr_expect(before.turn != after->turn ||
                      before.frame - after->frame <= 5 * FRAMES_PER_SECOND);
        }
        rig_destroy(rig);
    }
}

Test(restart, a_player_who_returns_alone_wins_after_a_minute_and_no_rating_moves)
{
    rig_t *rig = start_rated_battle();
    client_t *ada = &rig->clients[0];
    client_cut(&rig->clients[1], CUT_SILENT, FOR_GOOD_MS);
    restart(rig, STOP_KILLED);
    rig_run_ms(rig, 50000);
    cr_expect(ada->scene.room.is_restored && !ada->has_result);
    rig_run_ms(rig, 10000);
    cr_assert(ada->has_result);
    cr_expect(ada->result.winner == 0 && ada->result.ending == ENDED_BY_FORFEIT);
    cr_expect(!ada->result.rated && ada->scene.room.unrated_reason == UNRATED_RESTART);
    rig_destroy(rig);
}

Test(restart, a_slow_return_costs_no_time_away)
{
    rig_t *rig = start_rated_battle();
    client_cut(mover(rig), CUT_SILENT, 50000);
    restart(rig, STOP_ORDERLY);
    const result_t *result = finish(rig);
    cr_expect(result->rated && result->ending != ENDED_BY_FORFEIT);
    rig_destroy(rig);
}

Test(restart, in_real_time_a_bot_soon_stands_in_for_one_who_is_slow)
{
    settings_t settings = {.mode = MODE_VERSUS, .seats = 2, .rounds = 1, .turn_seconds = 50};
    rig_t *rig = start_pair(create_rig(), bot_with(settings));
    client_cut(&rig->clients[1], CUT_SILENT, 50000);
    restart(rig, STOP_ORDERLY);
    rig_run_ms(rig, 20000);
    cr_expect_eq(rig->clients[0].scene.room.pause, PAUSE_NONE);
    cr_expect_not(finish(rig)->standings[1].forfeited);
    rig_destroy(rig);
}

Test(restart, if_nobody_returns_it_is_void_and_they_are_told_after_more_restarts)
{
    rig_t *rig = start_rated_battle();
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    room_info_t room = watcher->scene.room;
    client_cut(&rig->clients[0], CUT_SILENT, FOR_GOOD_MS);
    client_cut(&rig->clients[1], CUT_SILENT, FOR_GOOD_MS);
    restart(rig, STOP_KILLED);
    cr_expect_eq(watcher->scene.status, SESSION_JOINED);
    rig_run_ms(rig, MINUTE_MS);
    expect_failure(watcher, "nobody came back");
    cr_expect_eq(server_stats(rig->server).rooms, 0);
    restart(rig, STOP_KILLED);
    come_back_later(&rig->clients[0], room.match);
    expect_failure(&rig->clients[0], "the match is void");
    cr_expect_eq(rig->clients[0].scene.refusal, REFUSED_VOID);
    come_back_later(&rig->clients[1], "");
    expect_words(rig->clients[1].scene.notice.text, "your last match is void");
    cr_expect_eq(rig->fake_store.saves, 0);
    rig_destroy(rig);
}

/* A paused world's minds are a job in every third tick, so one of these waits ends in such a tick.
 */
Test(restart, a_match_can_become_void_while_a_worker_is_asked_for_its_minds)
{
    for (int32_t ticks = 0; ticks < NAV_DEBUG_TICKS; ticks++) {
        rig_t *rig = create_rig();
        settings_t settings = {.mode = MODE_SWARM, .seats = 1, .throng = 10};
        client_t *player = rig_seat(rig, person_with(settings), PERFECT);
        client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
        rig_run_ms(rig, 1000);
        client_cut(player, CUT_SILENT, FOR_GOOD_MS);
        rig_run_ms(rig, 100 * ticks);
        restart(rig, STOP_ORDERLY);
        rig_run_ms(rig, 55000);
        int32_t jobs = rig->fake_workers.jobs_done;
        client_inject(watcher, MSG_ASK_MINDS, &(ask_t){.wanted = true});
        rig_run_ms(rig, 5000);
        cr_expect_gt(rig->fake_workers.jobs_done, jobs);
        expect_failure(watcher, "nobody came back");
        cr_expect_eq(server_stats(rig->server).room_bytes, 0);
        rig_destroy(rig);
    }
}

/* The record's second frame starts with its version and the id of the rules. */
static void change_rules_id(fake_room_t *room)
{
    uint8_t *at = room->record.data;
    size_t length = *at & 0x7F;
    at += *at & 0x80 ? 2 + (length | (size_t)at[1] << 7) : 1 + length;
    at += *at & 0x80 ? 2 : 1;
    at += *at == 0xDC ? 3 : 1;
    cr_assert(at[0] == 1 && at[1] <= RULES_ID);
    at[1] = RULES_ID + 1;
}

Test(restart, a_match_whose_rules_have_changed_is_void)
{
    rig_t *rig = start_rated_battle();
    rig_stop_server(rig, STOP_ORDERLY);
    change_rules_id(&rig->room_file.rooms[0]);
    rig_start_server(rig);
    rig_run_ms(rig, BACK_MS);
    expect_failure(&rig->clients[0], "rules have changed");
    expect_failure(&rig->clients[1], "moves no rating");
    rig_destroy(rig);
}

Test(restart, a_match_that_has_ended_is_saved_even_if_its_rules_have_changed)
{
    rig_t *rig = start_rated_battle();
    rig->fake_store.waits = true;
    rig_run_ms(rig, 30000);
    rig->fake_store.waits = false;
    rig_stop_server(rig, STOP_KILLED);
    change_rules_id(&rig->room_file.rooms[0]);
    rig_start_server(rig);
    rig_run_ms(rig, BACK_MS);
    cr_expect(rig->fake_store.saves == 1 && rig->fake_store.last_replay.size == 0);
    cr_expect(rig->clients[0].has_result && rig->clients[0].result.rated);
    rig_destroy(rig);
}

Test(restart, after_half_an_hour_the_room_is_free_at_once)
{
    rig_t *rig = start_rated_battle();
    room_info_t room = rig->clients[0].scene.room;
    rig_stop_server(rig, STOP_ORDERLY);
    rig_run_ms(rig, (RESTORE_AGE_MAX_SECONDS + 2) * 1000);
    rig_start_server(rig);
    cr_expect_eq(server_stats(rig->server).rooms, 0);
    come_back_later(&rig->clients[0], room.match);
    expect_failure(&rig->clients[0], "down for too long");
    rig_destroy(rig);
}

static bytes_t text_of_maze(const char *name)
{
    bytes_t text = {0};
    maze_t *maze = shipped_maze(name);
    cr_assert(maze_upload_write(maze, &text, &(error_text_t){0}));
    maze_destroy(maze);
    return text;
}

Test(restart, a_brought_maze_comes_back_and_serves_the_rematch)
{
    bytes_t text = text_of_maze("pocket");
    session_options_t options = bot_with((settings_t){.rules = RULES_BATTLE, .is_private = true});
    options.maze_text = bytes_span(&text);
    rig_t *rig = start_pair(create_rig(), options);
    rig->many_rooms = true;
    for (int32_t match = 1; match <= 2; match++) {
        restart(rig, STOP_KILLED);
        finish(rig);
        const store_save_t *save = &rig->fake_store.last_save;
        cr_expect(rig->fake_store.saves == match && save->is_own_maze && save->is_private);
        for (int32_t i = 0; i < 2; i++) {
            session_ask_rematch(rig->clients[i].session);
            client_wake(&rig->clients[i]);
        }
        rig_run_ms(rig, 1000);
        rig->clients[0].has_result = rig->clients[1].has_result = false;
    }
    rig_destroy(rig);
    bytes_free(&text);
}

Test(restart, a_match_in_a_maze_that_the_host_has_changed_is_void)
{
    maze_t *maze = shipped_maze("pocket");
    text_copy(maze->name, sizeof maze->name, "ours");
    rig_t *rig = rig_create_keeping_rooms(1, &(server_config_t){.mazes = &maze, .maze_count = 1});
    start_pair(rig, bot_with((settings_t){.maze = "ours"}));
    *(uint8_t *)memchr(maze->tiles, TILE_DOT, maze_tile_count(maze)) = TILE_FLOOR;
    restart(rig, STOP_ORDERLY);
    expect_failure(&rig->clients[0], "maze has changed");
    rig_destroy(rig);
    maze_destroy(maze);
}

Test(restart, a_question_and_its_answer_come_back)
{
    quiz_t quiz;
    span_t file = span_of_text("question,a,b,c,d,answer\nOne?,yes,no,nay,never,a\n");
    cr_assert(quiz_read_csv(file, &quiz, &(error_text_t){0}));
    rig_t *rig = rig_create_keeping_rooms(1, &(server_config_t){.quiz = &quiz});
    start_pair(rig, person_with((settings_t){
                        .rules = RULES_BATTLE, .rounds = 1, .turn_seconds = 8, .unrated = true}));
    client_t *asked = waiter(rig);
    const quiz_scene_t *shown = &asked->scene.quiz;
    posed_question_t question = shown->question;
    restart(rig, STOP_ORDERLY);
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        cr_expect_str_eq(shown->question.choices[choice], question.choices[choice]);
        if (strcmp(question.choices[choice], "yes") == 0) {
            session_answer(asked->session, choice);
            client_wake(asked);
        }
    }
    rig_run_ms(rig, 200);
    restart(rig, STOP_ORDERLY);
    cr_assert(rig_run_to_frame(rig, 2, 30, MINUTE_MS));
    cr_expect_eq(rig->referee.latest.scores[question.seat], 50);
    cr_expect_not(waiter(rig)->scene.quiz.has_question, "its one question has been asked");
    finish(rig);
    rig_destroy(rig);
    quiz_free(&quiz);
}

static client_t *begin_daily(rig_t *rig)
{
    session_options_t options = named("Ada", bot_with((settings_t){0}));
    options.purpose = JOIN_DAILY;
    rig->many_rooms = true;
    client_t *ada = rig_seat(rig, options, PERFECT);
    rig_run_ms(rig, 10000);
    return ada;
}

Test(restart, the_daily_attempt_goes_on_and_counts)
{
    rig_t *rig = create_rig();
    begin_daily(rig);
    restart(rig, STOP_KILLED);
    finish(rig);
    cr_expect(rig->fake_store.last_save.is_first_attempt && rig->fake_store.briefings == 1);
    rig_destroy(rig);
}

Test(restart, a_void_daily_attempt_is_given_back)
{
    rig_t *rig = create_rig();
    client_cut(begin_daily(rig), CUT_SILENT, FOR_GOOD_MS);
    restart(rig, STOP_ORDERLY);
    rig_run_ms(rig, MINUTE_MS);
    cr_expect(begin_daily(rig)->scene.room.solo.is_first_attempt);
    rig_destroy(rig);
}

Test(restart, a_paused_game_stays_paused)
{
    rig_t *rig = create_rig();
    client_t *ada = rig_seat(rig, person_with((settings_t){.bots = 1}), PERFECT);
    rig_run_ms(rig, 4000);
    session_ask_pause(ada->session, true, client_now(ada));
    client_wake(ada);
    rig_run_ms(rig, (RESTORE_AGE_MAX_SECONDS + 60) * 1000);
    restart(rig, STOP_KILLED);
    cr_expect(ada->scene.status == SESSION_JOINED && ada->scene.room.pause == PAUSE_ASKED);
    rig_destroy(rig);
}

Test(restart, a_quick_match_and_a_signed_seat_come_back)
{
    rig_t *rig = create_rig();
    rig->overheard = true;
    session_options_t options = bot_with((settings_t){0});
    options.purpose = JOIN_QUICK;
    for (uint8_t key = 1; key <= 2; key++) {
        rig_add(rig, options, PERFECT)->key = key;
    }
    cr_assert(rig_run_to_frame(rig, 2, 30, MINUTE_MS));
    restart(rig, STOP_KILLED);
    cr_expect(finish(rig)->rated);
    rig_destroy(rig);
}

Test(restart, a_waiting_room_is_made_again_by_its_player_and_keeps_its_watcher)
{
    rig_t *rig = create_rig();
    client_t *ada = rig_seat(rig, bot_with((settings_t){.rounds = 3, .is_private = true}), PERFECT);
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    client_cut(ada, CUT_RESET, 3000);
    restart(rig, STOP_ORDERLY);
    rig_run_ms(rig, 3000);
    cr_expect(ada->scene.status == SESSION_JOINED && watcher->scene.status == SESSION_JOINED);
    cr_expect(watcher->scene.room.settings.rounds == 3 && watcher->scene.room.settings.is_private);
    rig_destroy(rig);
}

Test(restart, a_match_that_was_killed_before_it_was_stored_begins_again)
{
    rig_t *rig = create_rig();
    rig_seat(rig, bot_with((settings_t){0}), PERFECT);
    rig_add(rig, bot_with((settings_t){0}), PERFECT);
    rig_run_ms(rig, 5);
    cr_assert(server_stats(rig->server).matches == 1 && rig->room_file.count == 0);
    restart(rig, STOP_KILLED);
    cr_expect(finish(rig)->kept);
    rig_destroy(rig);
}

Test(restart, a_full_disk_holds_up_no_result_and_the_file_catches_up)
{
    rig_t *rig = start_rated_battle();
    rig->room_file.disk_full = true;
    cr_expect(finish(rig)->rated);
    expect_words(bytes_text(&rig->log), "matches would not survive a restart: the disk is full");
    cr_expect_not(server_can_store_rooms(rig->server));
    rig->room_file.disk_full = false;
    rig_run_ms(rig, 6000);
    restart(rig, STOP_KILLED);
    const scene_t *scene = &rig->clients[0].scene;
    cr_expect(scene->status == SESSION_JOINED && scene->room.state == ROOM_FINISHED);
    session_leave(rig->clients[0].session);
    session_leave(rig->clients[1].session);
    rig_run_ms(rig, MINUTE_MS + 1000);
    cr_expect_eq(rig->room_file.count, 0, "a room that has closed leaves nothing");
    rig_destroy(rig);
}

static rig_t *start_final(void)
{
    rig_t *rig = rig_create_keeping_rooms(8, &(server_config_t){.host_keys = {.lasting = KEY},
                                                                .keeps_tournaments = true,
                                                                .date = read_date});
    rig->many_rooms = true;
    rig_seat(rig, (session_options_t){.purpose = JOIN_BROWSE}, PERFECT);
    create(rig, wish(FORMAT_KNOCKOUT, 2));
    arrive(rig, in_lobby("Ada", BOT_HARD));
    run_until_playing(arrive(rig, in_lobby("Bo", BOT_SLEEPY)));
    cr_assert(rig_run_to_frame(rig, 2, 30, MINUTE_MS));
    return rig;
}

Test(restart, a_tournaments_match_goes_on_and_decides_its_fixture)
{
    rig_t *rig = start_final();
    room_info_t room = rig->clients[1].scene.room;
    restart(rig, STOP_KILLED);
    run_until_decided(rig, 1);
    cr_expect_str_eq(rig->fake_store.rulings[0].match, room.match);
    restart(rig, STOP_KILLED);
    cr_expect_eq(table(rig)->summary.decided, (int32_t)rig->fake_store.ruling_count);
    rig_destroy(rig);
}

Test(restart, a_tournaments_void_match_is_played_again)
{
    for (int32_t is_late = 0; is_late <= 1; is_late++) {
        rig_t *rig = start_final();
        client_t *ada = &rig->clients[1];
        room_info_t room = ada->scene.room;
        rig_stop_server(rig, STOP_ORDERLY);
        if (is_late) {
            client_cut(ada, CUT_RESET, FOR_GOOD_MS);
            client_cut(ada + 1, CUT_RESET, FOR_GOOD_MS);
        } else {
            change_rules_id(&rig->room_file.rooms[0]);
        }
        rig_start_server(rig);
        rig_run_ms(rig, is_late ? MINUTE_MS + 2000 : BACK_MS);
        for (int32_t i = 0; i < 2 && is_late; i++) {
            come_back_later(ada + i, room.match);
        }
        expect_words(ada->scene.notice.text, "match is void");
        run_until_decided(rig, 1);
        const ruling_t *ruling = &rig->fake_store.rulings[0];
        cr_expect(ruling->match[0] && strcmp(ruling->match, room.match) != 0);
        rig_destroy(rig);
    }
}
