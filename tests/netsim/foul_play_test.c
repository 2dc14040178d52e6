/* Clients and servers that break the protocol's rules. */
#include "protocol/framing.h"
#include "tests/netsim/habits.h"

#include <string.h>

static void send_every_input(client_t *client, int32_t stick_count)
{
    const view_t *view = &client->rig->referee.latest;
    for (int32_t epoch = 0; epoch < 5; epoch++) {
        input_t input = {epoch, view->turn, 0, stick_count, {DIR_RIGHT, DIR_RIGHT}};
        client_inject(client, MSG_INPUT, &input);
        input.frame = view->frame + 12;
        client_inject(client, MSG_INPUT, &input);
    }
}

Test(foul_play, inputs_of_the_waiting_player_and_of_a_watcher_change_nothing)
{
    rig_t *rig = rig_with_pair(bot_with(short_battle(7)), PERFECT);
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    while (rig->referee.latest.turn == 1) {
        send_every_input(waiter(rig), 1);
        send_every_input(waiter(rig), 2);
        send_every_input(watcher, 1);
        client_inject(watcher, MSG_ASK_PAUSE, &(ask_t){.wanted = true});
        rig_run_ms(rig, 200);
    }
    expect_offline_scores(finish(rig), short_battle(7));
    cr_expect(watcher->has_result);
    rig_destroy(rig);
}

static bool remember_input(client_t *client, message_t *message)
{
    input_t *last = client->notes;
    if (message->type == MSG_INPUT && message->as.input.stick_count == 0) {
        *last = message->as.input;
    }
    return true;
}

Test(foul_play, inputs_for_another_time_turn_seat_or_connection_change_nothing)
{
    rig_t *rig = rig_with_pair(bot_with(short_battle(8)), PERFECT);
    client_t *player = mover(rig);
    input_t last = {0};
    player->tamper = remember_input;
    player->notes = &last;
    for (rig_run_ms(rig, 500); rig->referee.latest.turn == 1; rig_run_ms(rig, 130)) {
        const input_t inputs[] = {
            {last.epoch, 1, last.frame, 1, {DIR_RIGHT}},
            {last.epoch, 1, last.frame + 40, 1, {DIR_RIGHT}},
            {last.epoch, 1, INT32_MAX, 1, {DIR_RIGHT}},
            {last.epoch, 0, last.frame + 9, 1, {DIR_RIGHT}},
            {last.epoch, 2, last.frame + 9, 1, {DIR_RIGHT}},
            {last.epoch, 1, last.frame + 9, 2, {DIR_RIGHT, DIR_RIGHT}},
            {last.epoch - 1, 1, last.frame + 9, 1, {DIR_RIGHT}},
            {last.epoch + 1, 1, 0, 1, {DIR_RIGHT}},
            {0, 1, 0, 1, {DIR_RIGHT}},
        };
        for (size_t i = 0; i < COUNT_OF(inputs); i++) {
            client_inject(player, MSG_INPUT, &inputs[i]);
        }
    }
    expect_offline_scores(finish(rig), short_battle(8));
    rig_destroy(rig);
}

static int32_t first_turn_ms(tamper_t *tamper, int32_t drift_per_mille)
{
    rig_t *rig = rig_create(1, NULL);
    for (int32_t i = 0; i < 2; i++) {
        client_t *client = rig_add(rig, bot_with((settings_t){0}), PERFECT);
        client->tamper = tamper;
        client->drift_per_mille = drift_per_mille;
        client_restart(client);
    }
    cr_assert(rig_run_to_frame(rig, 1, FRAMES_PER_TICK, MINUTE_MS));
    micros_t began = rig->referee.turn_began;
    cr_assert(rig_run_to_frame(rig, 2, 0, MINUTE_MS), "%s", rig->referee.fault.text);
    int32_t ms = (int32_t)((rig->referee.turn_began - began) / MILLISECONDS(1));
    rig_destroy(rig);
    return ms;
}

static bool withhold_inputs(client_t *client, message_t *message)
{
    (void)client;
    return message->type != MSG_INPUT;
}

static bool confirm_far_ahead(client_t *client, message_t *message)
{
    (void)client;
    if (message->type == MSG_INPUT) {
        message->as.input.frame *= 2;
    }
    return true;
}

/* A match's first turn also waits up to a tick for the room's slot. */
enum { TURN_MS = 24500, SLOT_MS = 100 };

Test(foul_play, nothing_makes_a_turn_shorter_or_over_a_second_longer)
{
    const struct {
        tamper_t *tamper;
        int32_t drift_per_mille;
    } cases[] = {{withhold_inputs, 0}, {confirm_far_ahead, 0}, {NULL, 500}, {NULL, -500}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int32_t ms = first_turn_ms(cases[i].tamper, cases[i].drift_per_mille);
        cr_expect_geq(ms, TURN_MS, "case %zu: %d", i, ms);
        cr_expect_leq(ms, TURN_MS + 1000 + SLOT_MS, "case %zu: %d", i, ms);
    }
    cr_expect_leq(first_turn_ms(NULL, 0), TURN_MS + 2 * SLOT_MS);
}

static bool corrupt_state(client_t *client, message_t *message)
{
    if (message->type == MSG_STATE) {
        state_t *state = &message->as.state;
        state->numbers[rng_below(&client->rng, state->count)] ^= 1 << rng_below(&client->rng, 31);
    }
    return true;
}

Test(foul_play, a_corrupt_state_is_rejected_and_play_goes_on_from_the_view)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        rig_t *rig = rig_create(seed, NULL);
        client_t *player = rig_add(rig, person_with((settings_t){.mode = MODE_ARCADE}), PERFECT);
        player->tamper = corrupt_state;
        cr_assert(rig_run_to_frame(rig, 1, 60, MINUTE_MS));
        cr_expect_not(player->scene.predicted);
        client_key(player, 0, DIR_RIGHT, true);
        cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 50, 3500));
        cr_expect_gt(player->scene.view.actors[0].at.x, player->scene.maze->start.x);
        rig_destroy(rig);
    }
}

static bool drop_one_applied_input(client_t *client, message_t *message)
{
    int32_t *left = client->notes;
    if (message->type == MSG_SYNC && message->as.sync.input_count > 0 && *left > 0 &&
        client->viewer.frame > PLAY_BEGINS + 60) {
        message->as.sync.input_count = 0;
        --*left;
    }
    return true;
}

Test(foul_play, a_hash_mismatch_is_repaired_and_counted)
{
    rig_t *rig = rig_with_pair(bot_with((settings_t){0}), CAMPUS);
    client_t *player = mover(rig);
    int32_t left = 1;
    player->tamper = drop_one_applied_input;
    player->notes = &left;
    cr_assert(rig_run_to_frame(rig, 1, 1200, MINUTE_MS));
    cr_expect_eq(player->scene.net.repairs, 1);
    cr_expect(player->scene.predicted);

    left = 1000;
    cr_assert(rig_run_to_frame(rig, 5, 1200, 5 * MINUTE_MS), "%s", rig->referee.fault.text);
    cr_expect_not(player->scene.predicted, "it gives up rather than ask for ever");
    cr_expect_leq(player->scene.net.repairs, 8);
    rig_destroy(rig);
}

Test(foul_play, garbage_and_floods_cost_only_their_sender)
{
    const char *garbage[] = {"\x05\xdd\x01\x02\x03\x04", "\xff\xff\xff\xff", "\x01\x07",
                             "\x03\x92\x41\xc0",
                             "\x0b\x91\x91\x91\x91\x91\x91\x91\x91\x91\x91\x01"};
    rig_t *rig = rig_with_pair(bot_with(short_battle(9)), PERFECT);
    for (size_t i = 0; i < COUNT_OF(garbage); i++) {
        client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
        bytes_add_text(session_output(watcher->session), garbage[i]);
        rig_run_ms(rig, 200);
        expect_failure(watcher, "message");
    }
    client_t *flooder = rig_seat(rig, (session_options_t){0}, PERFECT);
    for (int32_t i = 0; i < 1000; i++) {
        message_write(session_output(flooder->session), MSG_ASK_MINDS, &(ask_t){.wanted = false});
    }
    rig_run_ms(rig, 200);
    expect_failure(flooder, "too many requests");
    expect_offline_scores(finish(rig), short_battle(9));
    rig_destroy(rig);
}

static bool be_another_release(client_t *client, message_t *message)
{
    (void)client;
    if (message->type == MSG_JOIN) {
        message->as.join.rules_id++;
    }
    return true;
}

Test(foul_play, a_server_with_other_rules_can_still_be_played_on)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *player = rig_add(rig, person_with((settings_t){.mode = MODE_ARCADE}), PERFECT);
    player->tamper = be_another_release;
    cr_assert(rig_run_to_frame(rig, 1, 60, MINUTE_MS));
    client_key(player, 0, DIR_RIGHT, true);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 50, MINUTE_MS));
    cr_expect_gt(player->scene.view.actors[0].at.x, player->scene.maze->start.x);
    rig_destroy(rig);
}

static bool spoil_settings(client_t *client, message_t *message)
{
    if (message->type == MSG_ROOM) {
        message->as.room.settings = *(const settings_t *)client->notes;
    }
    return true;
}

Test(foul_play, a_scene_never_has_settings_that_no_match_can_have)
{
    rig_t *rig = rig_create(1, NULL);
    settings_t sent = {0};
    client_t *player = rig_add(rig, person_with((settings_t){0}), PERFECT);
    player->tamper = spoil_settings;
    player->notes = &sent;
    rig_run_ms(rig, 200);
    cr_expect_eq(player->scene.room.settings.bot_level, BOT_NORMAL);
    sent.seats = 3;
    session_unready(player->session);
    rig_run_ms(rig, 200);
    expect_failure(player, "cannot read");
    rig_destroy(rig);
}

Test(foul_play, questions_that_are_never_answered_fail)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *reader = rig_seat(rig, (session_options_t){.purpose = JOIN_BROWSE}, PERFECT);
    rig->fake_store.waits = true;
    session_ask_scores(reader->session, &(scores_query_t){.kind = SCORES_HIGH});
    session_ask_replay(reader->session, "any");
    rig_run_ms(rig, 11000);
    cr_expect_not(reader->scene.awaits_scores);
    cr_expect(strstr(reader->scene.scores.error, "in time"));
    cr_expect_eq(reader->scene.download.state, DOWNLOAD_FAILED);

    session_ask_scores(reader->session, &(scores_query_t){.kind = SCORES_HISTORY});
    rig_run_ms(rig, 200);
    rig->fake_store.waits = false;
    rig_run_ms(rig, 500);
    cr_expect_eq(reader->scene.scores.query.kind, SCORES_HISTORY, "a late answer is no answer");
    cr_expect_not(reader->scene.awaits_scores);
    rig_destroy(rig);
}

static void welcome_and_hang_up(session_t *session, micros_t now)
{
    bytes_t greeting = {0};
    framing_add_preamble(&greeting);
    message_write(&greeting, MSG_WELCOME, &(welcome_t){0});
    session_connected(session, now);
    session_received(session, bytes_span(&greeting), now);
    session_lost(session, LOSS_OTHER, "reset", now);
    bytes_free(&greeting);
}

Test(foul_play, a_server_that_keeps_hanging_up_is_not_dialled_in_a_tight_loop)
{
    session_t *session = session_create(&(session_options_t){.purpose = JOIN_BROWSE}, "it", 0);
    int32_t connections = 0;
    for (micros_t now = 0; now < SECONDS(10); now += MILLISECONDS(1)) {
        session_advance(session, now);
        if (session_wanted_connection(session)) {
            connections++;
            welcome_and_hang_up(session, now);
        }
    }
    cr_expect(connections > 10 && connections < 60, "%d", connections);
    session_destroy(session);
}

Test(foul_play, output_does_not_pile_up_for_a_server_that_never_reads)
{
    session_t *session = session_create(&(session_options_t){.players = 1}, "it", 0);
    session_connected(session, 0);
    for (int32_t i = 0; i < 100000 && session_wanted_connection(session) == 1; i++) {
        session_ask_rematch(session);
        session_advance(session, 0);
    }
    cr_expect_neq(session_wanted_connection(session), 1);
    session_destroy(session);
}

/* Adds changes that are within their bounds, but that no match could make. */
static bool scramble_view(client_t *client, message_t *message)
{
    enum { X = 1, Y, LOOK, DOT = 5, SEAT = 7 };
    delta_t *delta = &message->as.delta;
    rng_t *rng = &client->rng;
    for (int32_t i = 0; i < 3 && message->type == MSG_DELTA; i++) {
        int32_t reach = rng_below(rng, 2) ? 1024 : 100;
        const int32_t changes[][2] = {{X, rng_below(rng, 2 * reach) - reach},
                                      {Y, rng_below(rng, 2 * reach) - reach},
                                      {LOOK, rng_below(rng, LOOKS)},
                                      {DOT, rng_below(rng, MAZE_PLAY_TILES_MAX)},
                                      {SEAT, rng_below(rng, SEATS_MAX + 1) - 1}};
        const int32_t *change = changes[rng_below(rng, COUNT_OF(changes))];
        int32_t actor = rng_below(rng, ACTORS_MAX);
        delta->changes[delta->change_count++] = (change[0] * 8 + actor) * 8;
        delta->changes[delta->change_count++] = change[1];
    }
    return true;
}

Test(foul_play, a_bot_outlives_a_view_that_makes_no_sense)
{
    for (int32_t seed = 0; seed < 24; seed++) {
        settings_t settings = {.rounds = 1, .turn_seconds = 4, .bots = 1, .no_tunnels = seed % 2};
        settings.mode = (int32_t[]){MODE_BATTLE, MODE_VERSUS, MODE_GHOSTS}[seed % 3];
        session_options_t options = {.players = 1, .pilot = BOT_HARD, .settings = settings};
        options.rules_id = RULES_ID + (seed % 4 > 0);
        rig_t *rig = rig_create((uint64_t)seed, NULL);
        client_t *player = rig_add(rig, options, PERFECT);
        player->tamper = scramble_view;
        rig_run_ms(rig, 22000);
        cr_expect(player->has_result, "seed %d: %s", seed, player->scene.error.text);
        rig_destroy(rig);
    }
}
