/* What a player cannot get from their link, or from a second window. */
#include "server/core/room/match_runner.h"
#include "tests/netsim/habits.h"

#include <string.h>

static rig_t *rated_battle(void)
{
    rig_t *rig = rig_create(1, NULL);
    rig_seat(rig, named("Ada", bot_with((settings_t){0})), PERFECT);
    rig_seat(rig, named("Bo", bot_with((settings_t){0})), PERFECT);
    cr_assert(rig->clients[1].scene.room.rated);
    return rig;
}

static bool send_nothing(client_t *client, message_t *message)
{
    (void)client;
    return message->type != MSG_INPUT && message->type != MSG_PING;
}

/* The player's link shows life only as a WebSocket's pongs do, and is then replaced. Returns how
 * many frames that takes back. */
static int32_t lie_low_and_rejoin(client_t *player, int32_t ms)
{
    rig_t *rig = player->rig;
    player->tamper = send_nothing;
    for (; ms > 0; ms -= 100) {
        peer_hear(player->wire->peer, rig->now);
        rig_run_ms(rig, 100);
    }
    int32_t frame = rig->referee.latest.frame;
    player->tamper = NULL;
    client_cut(player, CUT_MOVED, 0);
    rig_run_ms(rig, 500);
    cr_assert_eq(player->scene.room.pause, PAUSE_RESUMING);
    return frame - rig->referee.latest.frame;
}

Test(fair_play, a_mover_who_sends_only_pongs_gets_back_no_more_than_a_dead_link_would)
{
    for (int32_t ms = 3000; ms < 20000; ms += 1300) {
        rig_t *rig = rated_battle();
        rig_run_ms(rig, 500);
        int32_t frames = lie_low_and_rejoin(mover(rig), ms);
        cr_expect_leq(frames, frames_in(PEER_SILENCE_MAX), "after %d ms: %d", ms, frames);
        rig_destroy(rig);
    }
}

Test(fair_play, each_player_has_frames_taken_back_twice_in_a_match)
{
    rig_t *rig = rated_battle();
    for (int32_t turn = 1; turn <= 2; turn++) {
        cr_assert(rig_run_to_frame(rig, turn, PLAY_BEGINS, MINUTE_MS));
        for (int32_t time = 1; time <= 3; time++) {
            int32_t frames = lie_low_and_rejoin(mover(rig), 3000);
            cr_expect(time <= 2 ? frames > FRAMES_PER_SECOND : frames <= 0, "%d: %d", time, frames);
            rig_run_ms(rig, 2000);
        }
    }
    cr_assert(rig_run_to_frame(rig, 3, PLAY_BEGINS, MINUTE_MS));
    cr_expect_leq(lie_low_and_rejoin(mover(rig), 3000), 0, "a new turn brings no more");
    finish(rig);
    rig_destroy(rig);
}

static bool count_breaks(client_t *client, message_t *message)
{
    *(int32_t *)client->notes +=
        message->type == MSG_KEYFRAME || message->type == MSG_STATE ||
        (message->type == MSG_ROOM && message->as.room.pause != PAUSE_NONE);
    return true;
}

Test(fair_play, the_waiting_players_link_never_interrupts_the_turn)
{
    settings_t settings = {.rules = RULES_BATTLE, .rounds = 1, .has_seed = true, .seed = 3};
    for (cut_t cut = CUT_RESET; cut <= CUT_MOVED; cut++) {
        rig_t *rig = rig_with_pair(bot_with(settings), PERFECT);
        rig_run_ms(rig, 500);
        int32_t breaks = 0;
        client_t *player = mover(rig);
        player->notes = &breaks;
        player->tamper = count_breaks;
        for (int32_t i = 0; i < 18; i++) {
            if (waiter(rig)->scene.status == SESSION_JOINED) {
                client_cut(waiter(rig), cut, i % 2 * 500);
            }
            rig_run_ms(rig, 1000);
        }
        cr_expect_gt(waiter(rig)->connection, 3);
        cr_expect_eq(breaks, 0, "cut %d", cut);
        cr_expect_geq(rig->referee.latest.frame, 18 * FRAMES_PER_SECOND);
        expect_offline_scores(finish(rig), settings);
        rig_destroy(rig);
    }
}

Test(fair_play, the_match_waits_for_an_away_player_when_their_turn_is_due)
{
    settings_t settings = without_lures(short_battle(4));
    rig_t *rig = rig_with_pair(bot_with(settings), PERFECT);
    client_t *first = mover(rig);
    client_cut(waiter(rig), CUT_RESET, 20000);
    rig_run_ms(rig, 15000);
    cr_expect(rig->referee.latest.turn == 2 && rig->referee.latest.frame == 0);
    cr_expect_eq(first->scene.room.pause, PAUSE_ABSENCE);
    cr_expect(first->scene.room.pause_left_ms > 14500 && first->scene.room.pause_left_ms < 15500);
    expect_offline_scores(finish(rig), settings);
    rig_destroy(rig);
}

Test(fair_play, who_can_still_abandon_a_rated_match_cannot_watch_it)
{
    rig_t *rig = rated_battle();
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    client_t *absent = waiter(rig);
    client_cut(absent, CUT_RESET, 26000);
    cr_assert(rig_run_to_frame(rig, 1, 900, MINUTE_MS));
    client_t *latecomer = rig_seat(rig, (session_options_t){0}, PERFECT);
    client_t *television = rig_seat(rig, (session_options_t){.purpose = JOIN_TV}, PERFECT);
    cr_assert(rig_run_to_frame(rig, 2, 0, MINUTE_MS));
    const client_t *windows[] = {watcher, latecomer, television};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        cr_expect(windows[i]->scene.has_view && windows[i]->viewer.turn == 1);
        cr_expect_leq(windows[i]->viewer.frame, PLAY_BEGINS + OPENING_FRAMES + FRAMES_PER_TICK);
        cr_expect_eq(windows[i]->scene.room.pause, PAUSE_ABSENCE);
    }
    cr_assert(rig_run_to_frame(rig, 2, 200, MINUTE_MS));
    cr_expect(watcher->viewer.turn == 2 && watcher->scene.room.pause == PAUSE_NONE);

    /* Having come back, they have seen the score, and staying away now is a loss. */
    client_cut(absent, CUT_RESET, MINUTE_MS);
    const result_t *result = finish(rig);
    cr_expect(result->rated && !result->abandoned && result->ending == ENDED_BY_FORFEIT);
    rig_destroy(rig);
}

Test(fair_play, watchers_of_a_rated_match_miss_nothing_for_a_later_drop)
{
    rig_t *rig = rated_battle();
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + OPENING_FRAMES + 30, MINUTE_MS));
    client_cut(waiter(rig), CUT_RESET, MINUTE_MS);
    cr_assert(rig_run_to_frame(rig, 1, 1000, MINUTE_MS));
    cr_expect_gt(watcher->viewer.frame, 980);
    rig_destroy(rig);
}

static void ask_for_minds(client_t *client, int32_t *sent)
{
    client->tamper = count_minds;
    client->notes = sent;
    session_ask_minds(client->session, true);
}

Test(fair_play, nobody_gets_the_minds_of_a_rated_match_and_each_is_told_why)
{
    int32_t sent = 0;
    rig_t *rig = rig_create(1, NULL);
    ask_for_minds(rig_seat(rig, named("Ada", bot_with((settings_t){0})), PERFECT), &sent);
    ask_for_minds(rig_seat(rig, (session_options_t){0}, PERFECT), &sent);
    ask_for_minds(rig_seat(rig, named("Bo", bot_with((settings_t){0})), PERFECT), &sent);
    cr_assert(rig_run_to_frame(rig, 1, 300, MINUTE_MS));
    ask_for_minds(rig_seat(rig, (session_options_t){0}, PERFECT), &sent);
    ask_for_minds(rig_add(rig, (session_options_t){0}, PERFECT), &sent);
    ask_for_minds(rig_add(rig, (session_options_t){.purpose = JOIN_TV}, PERFECT), &sent);
    rig_run_ms(rig, 2000);
    for (int32_t i = 0; i < rig->client_count; i++) {
        const scene_t *scene = &rig->clients[i].scene;
        cr_expect(scene->has_view && !scene->has_minds, "client %d", i);
        cr_expect(scene->notice_serial == 1 && strstr(scene->notice.text, "rated"), "client %d", i);
    }
    client_cut(&rig->clients[0], CUT_RESET, MINUTE_MS);
    client_cut(&rig->clients[2], CUT_RESET, MINUTE_MS);
    rig_run_ms(rig, 2000);
    cr_expect_eq(rig->clients[1].scene.room.pause, PAUSE_ABSENCE);
    cr_expect_eq(sent, 0);
    rig_destroy(rig);
}
