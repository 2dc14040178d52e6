/* One address asks for more of the CPU than there is, and another plays beside it. */
#include "server/core/net/work.h"
#include "tests/netsim/habits.h"

#include <stdio.h>
#include <string.h>

enum { GREEDY = 1, MODEST = 2, GREEDY_ROOMS = 5 };

static const char OWN_BOARD[] = "#########\n#.......#\n#.#####.#\n#.......#\n#########\n";

static client_t *add_from(rig_t *rig, uint8_t host, const char *room, session_options_t options)
{
    client_t *client = rig_add(rig, in_room(room, options), PERFECT);
    client->host = host;
    return client;
}

static session_options_t in_own_board(settings_t settings)
{
    session_options_t options = person_with(settings);
    options.maze_text = span_of_text(OWN_BOARD);
    return options;
}

static bool keep_notice(client_t *client, message_t *message)
{
    if (message->type == MSG_NOTICE) {
        bytes_printf(client->notes, "%s\n", message->as.notice.text);
    }
    return true;
}

static void listen_for_notices(client_t *client, bytes_t *notices)
{
    client->notes = notices;
    client->tamper = keep_notice;
}

/* Each job lasts for 150 ms, so one thread cannot keep up with the rooms. */
static rig_t *rig_with_greedy_rooms(bytes_t *notices)
{
    rig_t *rig = rig_create_with_workers(1, NULL, 0);
    rig->many_rooms = true;
    for (int32_t i = 0; i < GREEDY_ROOMS; i++) {
        char room[ROOM_NAME_SIZE];
        snprintf(room, sizeof room, "GREEDY%d", i);
        settings_t settings = {.mode = MODE_VERSUS, .bots = 1, .rounds = 99};
        listen_for_notices(add_from(rig, GREEDY, room, in_own_board(settings)), notices);
    }
    rig_run_ms(rig, 1000);
    cr_assert_eq(server_stats(rig->server).matches, GREEDY_ROOMS);
    cr_assert_not(server_stats(rig->server).throttling);
    rig->fake_workers.job_time_min = rig->fake_workers.job_time_max = MILLISECONDS(150);
    rig_run_ms(rig, 8000);
    return rig;
}

Test(cpu_share, an_address_that_is_behind_is_slowed_and_refused_and_told_why)
{
    bytes_t notices = {0};
    rig_t *rig = rig_with_greedy_rooms(&notices);
    cr_expect(strstr(bytes_text(&notices), "this match is slowed"));
    cr_expect(server_stats(rig->server).throttling);
    cr_expect_not(server_stats(rig->server).overloaded);

    client_t *costly = add_from(rig, GREEDY, "MORE", in_own_board((settings_t){0}));
    client_t *ordinary = add_from(rig, GREEDY, "PLAIN", person_with((settings_t){.bots = 1}));
    rig_run_ms(rig, 500);
    expect_failure(costly, "share of the server's CPU");
    cr_expect_eq(ordinary->scene.room.state, ROOM_PLAYING, "the class still plays");

    rig->fake_workers.job_time_min = rig->fake_workers.job_time_max = 0;
    rig_run_ms(rig, 6000);
    cr_expect_not(server_stats(rig->server).throttling);
    client_restart(costly);
    rig_run_ms(rig, 500);
    cr_expect_eq(costly->scene.room.seat_count, 2);
    cr_expect(referee_is_content(&rig->referee), "%s", rig->referee.fault.text);
    rig_destroy(rig);
    bytes_free(&notices);
}

Test(cpu_share, another_address_keeps_its_pace_even_in_a_costly_room)
{
    bytes_t notices = {0};
    bytes_t own_notices = {0};
    rig_t *rig = rig_with_greedy_rooms(&notices);
    settings_t settings = {.mode = MODE_VERSUS, .bots = 1, .rounds = 1, .turn_seconds = 3};
    client_t *modest = add_from(rig, MODEST, "MODEST", in_own_board(settings));
    listen_for_notices(modest, &own_notices);
    rig_run_ms(rig, 9500); /* the countdown, the turn and its end take 7.5 s */
    cr_expect(modest->has_result);
    cr_expect_eq(own_notices.size, 0, "%s", bytes_text(&own_notices));
    rig_destroy(rig);
    bytes_free(&notices);
    bytes_free(&own_notices);
}

Test(cpu_share, a_match_that_turns_out_costly_moves_to_the_workers_and_ends_on_the_same_scores)
{
    settings_t settings = without_lures(short_battle(7));
    rig_t *rig = rig_create_with_workers(1, NULL, 40);
    rig_seat(rig, bot_with(settings), CAMPUS);
    rig_seat(rig, bot_with(settings), CAMPUS);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 60, MINUTE_MS));
    cr_expect_eq(rig->fake_workers.jobs_done, 0, "a cheap match needs no worker");
    rig->cpu_per_timing = 300;
    expect_offline_scores(finish(rig), settings);
    cr_expect_gt(rig->fake_workers.jobs_done, 100);
    rig_destroy(rig);
}

Test(cpu_share, a_duel_that_was_slow_for_a_moment_comes_back_from_the_workers)
{
    rig_t *rig = rig_create_with_workers(1, NULL, 0);
    rig_seat(rig, bot_with((settings_t){.bots = 1, .rounds = 1, .turn_seconds = 60}), PERFECT);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS, MINUTE_MS));
    rig->cpu_per_timing = MILLISECONDS(1);
    rig_run_ms(rig, 2000);
    cr_assert_gt(rig->fake_workers.jobs_done, 0);
    rig->cpu_per_timing = 0;
    rig_run_ms(rig, 7000);
    int32_t jobs = rig->fake_workers.jobs_done;
    int32_t frame = rig->referee.latest.frame;
    rig_run_ms(rig, 2000);
    cr_expect_eq(rig->fake_workers.jobs_done, jobs);
    cr_expect_gt(rig->referee.latest.frame, frame);
    cr_expect(referee_is_content(&rig->referee), "%s", rig->referee.fault.text);
    rig_destroy(rig);
}

Test(cpu_share, a_request_waits_for_the_maze_before_it_and_keeps_its_order)
{
    rig_t *rig = rig_create_with_workers(1, NULL, 0);
    rig->fake_workers.job_time_min = rig->fake_workers.job_time_max = MILLISECONDS(300);
    client_t *client = rig_seat(rig, person_with((settings_t){0}), PERFECT);
    client_inject(client, MSG_CHOOSE_MAZE, &(choose_maze_t){.text = span_of_text(OWN_BOARD)});
    client_inject(client, MSG_START, &(ask_t){0});
    rig_run_ms(rig, 1000);
    cr_expect_eq(client->scene.room.state, ROOM_PLAYING);
    cr_expect_str_eq(client->scene.room.settings.maze, OWN_MAZE);
    rig_destroy(rig);
}

Test(cpu_share, a_maze_that_has_waited_too_long_is_refused_with_the_reason)
{
    rig_t *rig = rig_create_with_workers(1, NULL, 0);
    rig->fake_workers.job_time_min = rig->fake_workers.job_time_max = MILLISECONDS(2600);
    client_t *first = add_from(rig, GREEDY, "FIRST", in_own_board((settings_t){0}));
    client_t *second = add_from(rig, GREEDY, "SECOND", in_own_board((settings_t){0}));
    client_t *other = add_from(rig, MODEST, "OTHER", in_own_board((settings_t){0}));
    rig_run_ms(rig, 3000);
    cr_expect_eq(first->scene.room.seat_count, 2);
    cr_expect_eq(other->scene.room.seat_count, 2);
    expect_failure(second, "waiting for the server's CPU");
    rig_destroy(rig);
}

static bool count_lists(client_t *client, message_t *message)
{
    *(int32_t *)client->notes += message->type == MSG_ROOM_LIST;
    return true;
}

Test(cpu_share, requests_on_the_loop_get_a_quarter_of_it_and_hold_up_no_other_address)
{
    rig_t *rig = rig_create(1, NULL);
    int32_t lists[2] = {0};
    client_t *clients[2];
    for (int32_t i = 0; i < 2; i++) {
        clients[i] = add_from(rig, i ? MODEST : GREEDY, i ? "MODEST" : "GREEDY",
                              person_with((settings_t){0}));
        clients[i]->notes = &lists[i];
        clients[i]->tamper = count_lists;
    }
    rig_run_ms(rig, 500);
    rig->cpu_per_timing = MILLISECONDS(5);
    for (int32_t i = 0; i < 30; i++) {
        client_inject(clients[0], MSG_ASK_ROOM_LIST, &(ask_t){0});
    }
    rig_run_ms(rig, 100);
    client_inject(clients[1], MSG_ASK_ROOM_LIST, &(ask_t){0});
    rig_run_ms(rig, 20);
    cr_expect_eq(lists[1], 1);
    cr_expect(lists[0] >= 5 && lists[0] <= 8, "%d answers in 120 ms", lists[0]);
    rig_run_ms(rig, 600);
    cr_expect_eq(lists[0], 30, "they were slowed, and not lost");
    rig_destroy(rig);
}

Test(cpu_share, joins_that_the_store_answers_together_are_seated_in_turn)
{
    rig_t *rig = rig_create(1, NULL);
    rig->many_rooms = rig->fake_store.waits = true;
    for (int32_t i = 0; i < GREEDY_ROOMS; i++) {
        char room[ROOM_NAME_SIZE];
        snprintf(room, sizeof room, "ROOM%d", i);
        add_from(rig, GREEDY, room, person_with((settings_t){.bots = 1}));
    }
    rig_run_ms(rig, 200);
    rig->cpu_per_timing = MILLISECONDS(20);
    rig->fake_store.waits = false;
    for (int32_t ms = 0; ms < 1000 && server_stats(rig->server).matches == 0; ms++) {
        rig_run_ms(rig, 1);
    }
    cr_expect_eq(server_stats(rig->server).matches, 1);
    rig_run_ms(rig, 1500);
    cr_expect_eq(server_stats(rig->server).matches, GREEDY_ROOMS);
    rig_destroy(rig);
}

Test(cpu_share, the_line_that_has_had_least_goes_first_and_a_thread_stays_free_for_short_jobs)
{
    job_queue_t queue;
    job_line_t lines[3] = {0};
    job_t jobs[] = {{.line = &lines[0], .is_long = true},
                    {.line = &lines[0], .is_long = true},
                    {.line = &lines[1], .is_long = true},
                    {.line = &lines[2], .is_long = true},
                    {.line = &lines[0]}};
    job_queue_init(&queue, JOB_THREADS_MIN);
    for (int32_t i = 0; i < 4; i++) {
        job_queue_add(&queue, &jobs[i]);
    }
    cr_assert_eq(job_queue_take(&queue, 0), &jobs[0]);
    cr_assert_eq(job_queue_take(&queue, 0), &jobs[2], "one line gets only one of three threads");
    cr_assert_null(job_queue_take(&queue, 0));
    job_queue_add(&queue, &jobs[4]);
    cr_assert_eq(job_queue_take(&queue, 0), &jobs[4]);
    job_queue_finish(&queue, &jobs[0], MILLISECONDS(50));
    cr_expect_eq(job_queue_take(&queue, 0), &jobs[3]);
}

Test(cpu_share, the_line_of_handshakes_ends_where_clients_would_give_up)
{
    rig_t *rig = rig_create_with_workers(1, NULL, 0);
    net_t *net = server_net(rig->server, SECONDS(100));
    ip_usage_t greedy = {0}, modest = {0};
    micros_t longest = 0;
    for (int32_t i = 0; i < 100000; i++) {
        micros_t wait = work_book_handshake(net, &greedy);
        longest = wait == NEVER ? longest : max_i64(longest, wait);
    }
    cr_expect(longest > SECONDS(2) && longest <= SECONDS(3));
    cr_expect_eq(work_book_handshake(net, &greedy), NEVER);
    cr_expect_eq(work_book_handshake(net, &modest), 0);

    /* Those that were turned away have booked nothing. */
    cr_expect_eq(work_book_handshake(server_net(rig->server, SECONDS(104)), &greedy), 0);
    rig_destroy(rig);
}

Test(cpu_share, a_join_that_waits_for_a_worker_is_not_dropped_as_late)
{
    rig_t *rig = rig_create_with_workers(1, &(server_config_t){.limits.handshake_seconds = 1}, 0);
    rig->fake_workers.job_time_min = rig->fake_workers.job_time_max = MILLISECONDS(2500);
    client_t *client = add_from(rig, MODEST, "SLOW", in_own_board((settings_t){0}));
    rig_run_ms(rig, 3500);
    cr_expect_eq(client->scene.room.seat_count, 2, "%s", client->scene.error.text);
    cr_expect_eq(server_stats(rig->server).totals.refusals[REASON_HANDSHAKE], 0);
    rig_destroy(rig);
}
