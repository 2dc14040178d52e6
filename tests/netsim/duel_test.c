/* A duel's lures, over good and bad links. */
#include "tests/netsim/habits.h"

#include <string.h>

static const weather_t FAR = {
    .round_trip_ms = 300, .jitter_ms = 10, .stall_ms = 250, .stall_every_ms = 900, .splits = true};

/* Corridors of the classic maze, a wall, and the ghost house. */
static const tile_t CORNER = {1, 1}, OTHER_CORNER = {26, 1}, WALL = {0, 0}, HOUSE = {13, 14};

static settings_t duel(int64_t seed)
{
    return (settings_t){.rules = RULES_DUEL, .has_seed = true, .seed = seed, .maze = RANDOM_MAZE};
}

static settings_t classic_duel(void)
{
    return (settings_t){
        .rules = RULES_DUEL, .rounds = 1, .has_seed = true, .seed = 5, .maze = DEFAULT_MAZE};
}

/* Two people in a duel whose play has just begun. */
static rig_t *start(weather_t weather)
{
    rig_t *rig = rig_with_pair(person_with(classic_duel()), weather);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS, MINUTE_MS));
    return rig;
}

static const lures_t *lures_on_server(const rig_t *rig)
{
    return &rig->referee.latest.lures;
}

static bool place(client_t *client, tile_t tile)
{
    bool sent = session_place_lure(client->session, tile, client_now(client));
    client_wake(client);
    return sent;
}

/* Sends a lure for the frame that was so long ago, and returns how many the server then has. */
static int32_t inject(client_t *client, int32_t frames_ago, tile_t tile)
{
    const view_t *view = &client->rig->referee.latest;
    client_inject(client, MSG_LURE,
                  &(lure_message_t){view->turn, {view->frame - frames_ago, tile}});
    rig_run_ms(client->rig, 500);
    return lures_on_server(client->rig)->placed;
}

typedef struct {
    int32_t counts[EVENT_KINDS];
    scene_event_t latest[EVENT_KINDS];
} seen_t;

static void note_events(client_t *client)
{
    seen_t *seen = client->notes;
    for (int32_t i = 0; i < client->scene.event_count; i++) {
        const scene_event_t *event = &client->scene.events[i];
        seen->counts[event->event.kind]++;
        seen->latest[event->event.kind] = *event;
    }
}

static void listen_to(client_t *client, seen_t *seen)
{
    client->notes = seen;
    client->on_scene = note_events;
}

Test(duel, bad_links_give_the_scores_of_perfect_ones_without_corrections)
{
    int32_t catches = 0;
    for (int32_t seed = 0; seed < 6; seed++) {
        rig_t *rig = rig_with_pair(bot_with(duel(seed)), FAR);
        seen_t seen[2] = {0};
        listen_to(&rig->clients[0], &seen[0]);
        listen_to(&rig->clients[1], &seen[1]);
        expect_offline_scores(finish(rig), duel(seed));
        for (int32_t i = 0; i < 2; i++) {
            cr_expect_eq(rig->clients[i].scene.net.corrections, 0, "seed %d", seed);
            cr_expect_eq(rig->clients[i].scene.net.repairs, 0, "seed %d", seed);
        }
        cr_expect_geq(seen[0].counts[EVENT_LURE_PLACED], 12);
        cr_expect_eq(seen[0].counts[EVENT_LURE_PLACED], seen[1].counts[EVENT_LURE_PLACED]);
        cr_expect_eq(seen[0].counts[EVENT_LURE_CATCH], seen[1].counts[EVENT_LURE_CATCH]);
        catches += seen[0].counts[EVENT_LURE_CATCH];
        rig_destroy(rig);
    }
    cr_expect_gt(catches, 0);
}

Test(duel, the_servers_bot_places_the_lures_that_it_would_offline)
{
    settings_t settings = duel(7);
    settings.bots = 1;
    rig_t *rig = rig_create(1, NULL);
    rig_seat(rig, bot_with(settings), FAR);
    expect_offline_scores(finish(rig), settings);
    rig_destroy(rig);
}

/* The last release's lists of changes hold 80 values. */
static bool expect_small_keyframes(client_t *client, message_t *message)
{
    (void)client;
    cr_assert(message->type != MSG_KEYFRAME || message->as.keyframe.change_count <= 2 * 80);
    return true;
}

Test(duel, a_watcher_gets_at_most_300_bytes_a_second)
{
    rig_t *rig = rig_with_pair(bot_with(duel(8)), PERFECT);
    client_t *watcher = rig_add(rig, (session_options_t){0}, PERFECT);
    micros_t began = rig->now;
    finish(rig);
    int64_t rate = watcher->scene.net.bytes_in * SECONDS(1) / (rig->now - began);
    cr_expect(rate > 100 && rate <= 300, "%d bytes a second", (int)rate);
    rig_destroy(rig);
}

Test(duel, a_lure_shows_at_once_and_reaches_everyone_before_it_takes_effect)
{
    rig_t *rig = start(FAR);
    client_t *viewers[] = {waiter(rig), mover(rig), rig_add(rig, (session_options_t){0}, PERFECT)};
    seen_t seen[COUNT_OF(viewers)] = {0};
    for (size_t i = 0; i < COUNT_OF(viewers); i++) {
        listen_to(viewers[i], &seen[i]);
    }
    viewers[0]->screen_hz = 60;
    rig_run_ms(rig, 500);
    cr_expect(viewers[0]->scene.can_place_lure && !viewers[1]->scene.can_place_lure);
    cr_expect_not(place(viewers[1], CORNER));
    cr_assert(place(viewers[0], WALL), "a finger may miss the corridor");
    cr_expect_not(place(viewers[0], CORNER), "a double tap spends one");
    rig_run_ms(rig, 20);
    const lures_t *shown = &viewers[0]->scene.view.lures;
    cr_expect(shown->items[0].stage == LURE_PENDING && tile_equal(shown->items[0].tile, CORNER));
    cr_expect_eq(lures_on_server(rig)->placed, 0);
    rig_run_ms(rig, 1200);
    cr_expect_eq(viewers[1]->scene.view.lures.items[0].stage, LURE_PENDING);
    rig_run_ms(rig, 2500);
    for (size_t i = 0; i < COUNT_OF(viewers); i++) {
        cr_expect_eq(seen[i].counts[EVENT_LURE_PLACED], 1, "viewer %zu", i);
        cr_expect_eq(seen[i].counts[EVENT_LURE_TAKEN], 1, "viewer %zu", i);
        cr_expect_eq(seen[i].latest[EVENT_LURE_TAKEN].frame, shown->items[0].due);
        cr_expect_eq(seen[i].latest[EVENT_LURE_PLACED].seat, viewers[0]->scene.local_seats[0]);
        cr_expect(pixel_equal(seen[i].latest[EVENT_LURE_PLACED].at, tile_centre(CORNER)));
    }
    cr_expect_eq(viewers[1]->scene.net.corrections, 0);
    rig_destroy(rig);
}

Test(duel, bad_lures_are_ignored)
{
    rig_t *rig = start(PERFECT);
    client_t *watcher = rig_add(rig, (session_options_t){0}, PERFECT);
    client_t *player = waiter(rig);
    rig_run_ms(rig, 500);
    cr_expect_eq(inject(mover(rig), 0, CORNER), 0, "from the mover");
    cr_expect_eq(inject(watcher, 0, CORNER), 0, "from a watcher");
    const tile_t off[] = {WALL, HOUSE, {-1, 14}, {28, 14}, {1, 31}, {INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(off); i++) {
        cr_expect_eq(inject(player, 0, off[i]), 0, "off the corridors: %zu", i);
    }
    cr_expect_eq(inject(player, LURE_LATE_FRAMES + 1, CORNER), 0, "too late");
    cr_expect_eq(inject(player, -30, CORNER), 0, "from the future");
    client_inject(player, MSG_LURE, &(lure_message_t){2, {0, CORNER}});
    cr_expect_eq(inject(player, LURE_LATE_FRAMES, OTHER_CORNER), 1, "just in time");
    cr_expect(tile_equal(lures_on_server(rig)->items[0].tile, OTHER_CORNER), "for another turn");
    cr_assert_eq(lures_on_server(rig)->allowance, 2);
    cr_expect_eq(inject(player, rig->referee.latest.frame, CORNER), 2, "frame 0 is as it arrives");
    cr_expect_eq(inject(player, 0, CORNER), 2, "beyond the allowance");

    cr_assert(rig_run_to_frame(rig, 2, 1, MINUTE_MS));
    cr_assert(
        rig_run_to_frame(rig, 2, rig->referee.latest.clock_end - LURE_DELAY_FRAMES, MINUTE_MS));
    cr_expect_eq(inject(waiter(rig), 0, CORNER), 0, "too late to take effect");
    finish(rig);
    for (int32_t i = 0; i < rig->client_count; i++) {
        cr_expect_eq(rig->clients[i].connection, 1);
        cr_expect_eq(rig->clients[i].scene.net.repairs, 0);
    }
    rig_destroy(rig);
}

Test(duel, a_waiting_player_who_is_idle_or_away_costs_the_mover_nothing)
{
    int32_t scores[3];
    micros_t times[3];
    for (int32_t run = 0; run < 3; run++) {
        session_options_t options = bot_with(classic_duel());
        options.pilot = BOT_NORMAL_PASSIVE;
        rig_t *rig = rig_with_pair(options, PERFECT);
        rig_run_ms(rig, 500);
        client_t *player = mover(rig);
        if (run > 0) {
            client_cut(waiter(rig), run == 1 ? CUT_RESET : CUT_SILENT, 25000);
        }
        cr_assert(rig_run_to_frame(rig, 1, rig->referee.latest.clock_end, MINUTE_MS));
        scores[run] = rig->referee.latest.scores[player->scene.local_seats[0]];
        times[run] = rig->now;
        cr_expect(scores[run] > 0 && scores[run] == scores[0] && times[run] == times[0]);
        cr_expect_eq(player->scene.net.corrections, 0);
        rig_destroy(rig);
    }
}

Test(duel, lures_outlast_a_restart_of_either_player)
{
    rig_t *rig = start(PERFECT);
    client_t *players[] = {waiter(rig), mover(rig)};
    cr_assert(place(players[0], CORNER));
    rig_run_ms(rig, 200);
    int32_t due = lures_on_server(rig)->items[0].due;
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        players[i]->tamper = expect_small_keyframes;
        client_restart(players[i]);
        rig_run_ms(rig, 1200);
        const lures_t *lures = &players[i]->scene.view.lures;
        cr_expect(lures->placed == 1 && lures->items[0].due == due, "player %zu", i);
    }
    rig_run_ms(rig, 3000);
    cr_expect(place(players[0], OTHER_CORNER));
    rig_run_ms(rig, 200);
    cr_expect_eq(lures_on_server(rig)->placed, 2);
    cr_expect(players[1]->scene.predicted && players[1]->scene.net.repairs == 0);
    finish(rig);
    rig_destroy(rig);
}

Test(duel, a_lure_in_frames_that_are_taken_back_is_given_back)
{
    rig_t *rig = start(PERFECT);
    client_t *player = waiter(rig);
    cr_assert(place(player, CORNER));
    rig_run_ms(rig, 500);
    client_cut(mover(rig), CUT_SILENT, 6000);
    rig_run_ms(rig, 2500);
    cr_assert(place(player, OTHER_CORNER));
    rig_run_ms(rig, 300);
    cr_assert_eq(lures_on_server(rig)->placed, 2);
    rig_run_ms(rig, 2000);
    cr_assert_eq(player->scene.room.pause, PAUSE_ABSENCE);
    cr_expect(player->scene.view.lures.placed == 1 && !player->scene.can_place_lure);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 5 * FRAMES_PER_SECOND, MINUTE_MS));
    cr_expect(place(player, OTHER_CORNER));
    rig_run_ms(rig, 300);
    cr_expect_eq(lures_on_server(rig)->placed, 2);
    finish(rig);
    rig_destroy(rig);
}

Test(duel, two_on_one_keyboard_lure_each_other)
{
    session_options_t options = person_with(classic_duel());
    options.players = 2;
    rig_t *rig = rig_create(1, NULL);
    client_t *both = rig_seat(rig, options, PERFECT);
    seen_t seen = {0};
    listen_to(both, &seen);
    for (int32_t turn = 1; turn <= 2; turn++) {
        cr_assert(rig_run_to_frame(rig, turn, PLAY_BEGINS, MINUTE_MS));
        cr_assert(both->scene.predicted && place(both, CORNER));
        rig_run_ms(rig, 3000);
        cr_expect(seen.counts[EVENT_LURE_PLACED] == turn && seen.counts[EVENT_LURE_TAKEN] == turn);
        cr_expect_eq(seen.latest[EVENT_LURE_TAKEN].seat, 1 - both->scene.view.actors[0].seat);
    }
    finish(rig);
    cr_expect(both->scene.net.corrections == 0 && both->scene.net.repairs == 0);
    rig_destroy(rig);
}

Test(duel, a_right_answer_earns_a_lure_unless_the_duel_is_rated)
{
    quiz_t quiz;
    error_text_t error;
    cr_assert(quiz_read_csv(
        span_of_text("question,a,b,c,d,answer,explanation\nOne?,y,1,2,3,a,So.\n"), &quiz, &error));
    for (int32_t rated = 0; rated < 2; rated++) {
        settings_t settings = {.rules = RULES_DUEL, .unrated = !rated};
        rig_t *rig = rig_create(1, &(server_config_t){.quiz = &quiz});
        rig_seat(rig, named("Ada", person_with(settings)), PERFECT);
        rig_seat(rig, named("Bo", person_with(settings)), PERFECT);
        cr_assert(rig_run_to_frame(rig, 1, 30, MINUTE_MS));
        client_t *player = waiter(rig);
        const quiz_scene_t *shown = &player->scene.quiz;
        cr_assert(player->scene.room.rated == rated && shown->has_question);
        int32_t allowance = lures_on_server(rig)->allowance;
        int32_t right = 0;
        while (strcmp(shown->question.choices[right], "y") != 0) {
            right++;
        }
        session_answer(player->session, right);
        client_wake(player);
        rig_run_ms(rig, 1000);
        cr_expect(shown->question.lures == !rated && shown->verdict.lures == !rated);
        cr_expect_eq(shown->verdict.points, 0);
        cr_expect_eq(player->scene.view.lures.allowance, allowance + !rated);
        cr_expect_eq(mover(rig)->scene.net.repairs, 0);
        finish(rig);
        rig_destroy(rig);
    }
    quiz_free(&quiz);
}

static bool note_prediction(client_t *client, message_t *message)
{
    if (message->type == MSG_WELCOME) {
        *(int32_t *)client->notes = message->as.welcome.predicts;
    }
    return true;
}

Test(duel, a_game_of_the_last_release_predicts_a_battle_and_is_told_about_a_duel)
{
    settings_t settings = classic_duel();
    settings.rules = RULES_BATTLE;
    settings.turn_seconds = 2;
    session_options_t options = bot_with(settings);
    options.rules_id = 1;
    rig_t *rig = rig_create(1, NULL);
    client_t *old = rig_add(rig, options, PERFECT);
    int32_t may_predict = -1;
    old->notes = &may_predict;
    old->tamper = note_prediction;
    rig_run_ms(rig, 200);
    cr_expect_eq(may_predict, 1);
    settings.rules = RULES_DUEL;
    session_change_settings(old->session, &settings);
    client_wake(old);
    rig_run_ms(rig, 200);
    rig_seat(rig, bot_with(settings), PERFECT);
    rig_run_ms(rig, 500);
    cr_expect_eq(may_predict, 0);
    cr_expect(strstr(old->scene.notice.text, "too old"), "%s", old->scene.notice.text);
    cr_expect_gt(finish(rig)->standings[0].score, 0);
    rig_destroy(rig);
}
