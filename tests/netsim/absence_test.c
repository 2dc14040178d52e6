/* Players who drop, come back, or leave. */
#include "tests/netsim/habits.h"

static void run_until_all_play(rig_t *rig)
{
    rig_run_ms(rig, 12000);
    cr_assert_eq(rig->clients[0].scene.room.pause, PAUSE_NONE);
}

Test(absence, cutting_both_players_twice_loses_nothing)
{
    for (int32_t seed = 0; seed < 18; seed += SWEEP_STRIDE) {
        settings_t settings = {.rounds = 2, .has_seed = true, .seed = seed};
        rig_t *rig = rig_with_pair(bot_with(settings), seed % 2 ? CAMPUS : PERFECT);
        for (int32_t cut = 0; cut < 2; cut++) {
            cr_assert(rig_run_to_frame(rig, 1 + 2 * cut, 100 + seed * 73, 5 * MINUTE_MS));
            client_cut(&rig->clients[0], (cut_t)(seed % 3), 2000);
            client_cut(&rig->clients[1], (cut_t)((seed + cut) % 3), 1000);
            run_until_all_play(rig);
        }
        expect_offline_scores(finish(rig), settings);
        rig_destroy(rig);
    }
}

Test(absence, a_restarted_program_takes_its_seat_back)
{
    rig_t *rig = rig_with_pair(bot_with(short_battle(5)), CAMPUS);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 100, MINUTE_MS));
    client_restart(mover(rig));
    expect_offline_scores(finish(rig), short_battle(5));
    rig_destroy(rig);
}

Test(absence, a_dead_link_is_noticed_at_both_ends_within_five_seconds)
{
    rig_t *rig = rig_with_pair(bot_with((settings_t){0}), PERFECT);
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    client_t *absent = mover(rig);
    client_cut(absent, CUT_SILENT, MINUTE_MS);
    rig_run_ms(rig, 4900);
    cr_expect_eq(absent->scene.status, SESSION_RECONNECTING);
    cr_expect_eq(watcher->scene.room.pause, PAUSE_ABSENCE);
    cr_expect_eq(watcher->scene.room.seats[absent->scene.local_seats[0]].state, SEAT_AWAY);
    cr_expect_geq(watcher->scene.room.pause_left_ms, 25000);
    cr_expect_eq(waiter(rig)->scene.room.pause, PAUSE_ABSENCE);
    rig_destroy(rig);
}

Test(absence, thirty_seconds_in_all_and_then_a_forfeit)
{
    rig_t *rig = rig_with_pair(bot_with((settings_t){0}), PERFECT);
    client_t *absent = mover(rig);
    client_t *other = waiter(rig);
    client_cut(absent, CUT_RESET, 18000);
    rig_run_ms(rig, 1000);
    int32_t frame = rig->referee.latest.frame;
    rig_run_ms(rig, 16000);
    cr_expect_eq(rig->referee.latest.frame, frame);
    run_until_all_play(rig);

    client_cut(absent, CUT_RESET, MINUTE_MS);
    rig_run_ms(rig, 7000);
    cr_expect_not(other->has_result);
    rig_run_ms(rig, 5500);
    cr_assert(other->has_result);
    cr_expect_eq(other->result.ending, ENDED_BY_FORFEIT);
    cr_expect_eq(other->result.winner, other->scene.local_seats[0]);
    rig_run_ms(rig, 25000);
    expect_failure(absent, "lost the connection");
    cr_expect_lt(absent->connection, 30, "it backs off");
    rig_destroy(rig);
}

Test(absence, leaving_forfeits_at_once_even_when_ahead)
{
    rig_t *rig = rig_with_pair(bot_with((settings_t){0}), PERFECT);
    cr_assert(rig_run_to_frame(rig, 1, 600, MINUTE_MS));
    client_t *other = waiter(rig);
    session_leave(mover(rig)->session);
    rig_run_ms(rig, 1000);
    cr_assert(other->has_result);
    cr_expect_eq(other->result.ending, ENDED_BY_FORFEIT);
    cr_expect_eq(other->result.winner, other->scene.local_seats[0]);
    cr_expect_eq(other->result.standings[other->result.winner].score, 0);
    rig_destroy(rig);
}

Test(absence, a_newer_connection_replaces_a_live_one_but_only_with_the_key)
{
    rig_t *rig = rig_with_pair(bot_with(short_battle(6)), PERFECT);
    session_options_t twin = rig->clients[0].options;
    session_options_t impostor = twin;
    impostor.seat_key[0] ^= 1;
    expect_failure(rig_seat(rig, impostor, PERFECT), "full");
    cr_expect_eq(rig->clients[0].scene.status, SESSION_JOINED);
    cr_expect_eq(rig_seat(rig, twin, PERFECT)->scene.local_seats[0], 0);
    expect_offline_scores(finish(rig), short_battle(6));
    expect_failure(&rig->clients[0], "newer connection");
    rig_destroy(rig);
}

Test(absence, real_time_play_goes_on_with_a_bot_in_the_seat)
{
    settings_t settings = {.mode = MODE_VERSUS, .rounds = 1, .turn_seconds = 15};
    rig_t *rig = rig_with_pair(person_with(settings), PERFECT);
    client_cut(&rig->clients[0], CUT_RESET, 25000);
    rig_run_ms(rig, 21000);
    cr_expect_eq(rig->referee.latest.phase, PHASE_TIME_UP);
    cr_expect_eq(rig->clients[1].scene.room.pause, PAUSE_ABSENCE, "the leader must come back");
    const result_t *result = finish(rig);
    cr_expect(rig->clients[0].has_result && result->winner == 0);
    cr_expect_gt(result->standings[0].score, result->standings[1].score);
    rig_destroy(rig);
}

Test(absence, a_solo_game_can_be_paused_and_a_duel_cannot)
{
    settings_t settings = {.mode = MODE_ARCADE, .rounds = 1, .has_seed = true, .seed = 2};
    rig_t *rig = rig_create(1, NULL);
    client_t *player = rig_seat(rig, bot_with(settings), CAMPUS);
    cr_assert(rig_run_to_frame(rig, 1, 400, MINUTE_MS));
    session_ask_pause(player->session, true, client_now(player));
    rig_run_ms(rig, 1000);
    int32_t frame = rig->referee.latest.frame;
    rig_run_ms(rig, 2 * MINUTE_MS);
    cr_expect_eq(rig->referee.latest.frame, frame);
    cr_expect_eq(player->scene.view.frame, frame);
    session_ask_pause(player->session, false, client_now(player));
    expect_offline_scores(finish(rig), settings);
    rig_destroy(rig);

    rig = rig_with_pair(bot_with(short_battle(1)), PERFECT);
    session_ask_pause(mover(rig)->session, true, client_now(mover(rig)));
    rig_run_ms(rig, 500);
    cr_expect_eq(mover(rig)->scene.room.pause, PAUSE_NONE);
    cr_expect_eq(mover(rig)->scene.notice_serial, 1);
    rig_destroy(rig);
}
