/* Links that break at awkward moments: while joining, in a pause, and around a result. */
#include "tests/netsim/habits.h"

#include <string.h>

static const settings_t VERSUS = {.mode = MODE_VERSUS, .rounds = 1, .turn_seconds = 2};

static void blip(client_t *client, cut_t cut)
{
    client_cut(client, cut, 0);
    rig_run_ms(client->rig, 1500);
}

Test(returning, a_join_that_is_repeated_while_the_store_is_asked_takes_one_seat)
{
    rig_t *rig = rig_create(1, NULL);
    rig->fake_store.waits = true;
    client_t *player = rig_add(rig, named("Ada", person_with(short_battle(1))), PERFECT);
    rig_run_ms(rig, 200);
    blip(player, CUT_MOVED);
    rig->fake_store.waits = false;
    rig_run_ms(rig, 500);
    cr_expect_eq(player->scene.status, SESSION_JOINED);
    cr_expect_eq(player->scene.room.state, ROOM_WAITING);
    cr_expect_eq(player->scene.room.seats[1].state, SEAT_EMPTY);
    rig_destroy(rig);
}

Test(returning, a_paused_game_stays_paused)
{
    settings_t settings = {.mode = MODE_ARCADE, .rounds = 1, .has_seed = true, .seed = 2};
    for (cut_t cut = CUT_RESET; cut <= CUT_MOVED; cut++) {
        rig_t *rig = rig_create(1, NULL);
        client_t *player = rig_seat(rig, bot_with(settings), PERFECT);
        cr_assert(rig_run_to_frame(rig, 1, 400, MINUTE_MS));
        session_ask_pause(player->session, true, client_now(player));
        rig_run_ms(rig, 500);
        int32_t frame = rig->referee.latest.frame;
        client_cut(player, cut, 1000);
        rig_run_ms(rig, 15000);
        cr_expect_eq(player->scene.room.pause, PAUSE_ASKED);
        cr_expect_eq(rig->referee.latest.frame, frame);
        session_ask_pause(player->session, false, client_now(player));
        expect_offline_scores(finish(rig), settings);
        rig_destroy(rig);
    }
}

Test(returning, reconnecting_again_and_again_cannot_stall_a_match)
{
    rig_t *rig = rig_with_pair(bot_with((settings_t){0}), PERFECT);
    client_t *pest = &rig->clients[0];
    for (int32_t i = 0; i < 200 && !pest->has_result; i++) {
        client_cut(pest, CUT_MOVED, 0);
        rig_run_ms(rig, 200);
    }
    cr_assert(pest->has_result && rig->clients[1].has_result);
    cr_expect_eq(pest->result.ending, ENDED_BY_FORFEIT);
    cr_expect_eq(pest->result.winner, 1);
    rig_destroy(rig);
}

typedef enum { ASKS_REMATCH, TAKES_A_BOT, CHANGES_SETTINGS, MAKES_WAY, SEQUELS } sequel_t;

static void move_on(client_t *client, sequel_t sequel)
{
    if (sequel == ASKS_REMATCH) {
        session_ask_rematch(client->session);
    } else if (sequel == TAKES_A_BOT) {
        session_start_with_bots(client->session);
    } else if (sequel == CHANGES_SETTINGS) {
        session_change_settings(client->session, &(settings_t){0});
    } else {
        session_leave(client->session);
        rig_run_ms(client->rig, 200);
        rig_seat(client->rig, person_with((settings_t){0}), PERFECT);
    }
}

Test(returning, who_missed_the_end_gets_the_result_however_the_room_has_moved_on)
{
    for (sequel_t sequel = 0; sequel < SEQUELS; sequel++) {
        rig_t *rig = rig_create(0, NULL);
        rig->many_rooms = true;
        rig_seat(rig, person_with(VERSUS), PERFECT);
        rig_seat(rig, bot_with(VERSUS), PERFECT);
        client_t *absent = &rig->clients[0];
        client_t *other = &rig->clients[1];
        client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
        /* The one who is away must be behind, or the result would wait for them. */
        rig_run_ms(rig, 5200);
        client_cut(absent, CUT_RESET, 3800);
        client_cut(watcher, CUT_RESET, 3800);
        rig_run_ms(rig, 3300);
        cr_assert(other->has_result);
        move_on(other, sequel);
        rig_run_ms(rig, 3000);
        cr_expect_str_eq(absent->result.match, other->result.match, "sequel %d", sequel);
        cr_expect_str_eq(watcher->result.match, other->result.match, "sequel %d", sequel);
        if (sequel == ASKS_REMATCH) {
            cr_expect_eq(absent->scene.status, SESSION_JOINED);
            cr_expect_eq(absent->scene.room.state, ROOM_WAITING);
        }
        rig_destroy(rig);
    }
}

Test(returning, a_blip_at_the_result_starts_no_match)
{
    for (int32_t kind = 0; kind < 4; kind++) {
        session_options_t options = person_with(VERSUS);
        options.purpose = kind % 2 ? JOIN_QUICK : JOIN_ROOM;
        options.settings.bots = kind / 2;
        rig_t *rig = rig_create(1, NULL);
        client_t *player = rig_seat(rig, options, PERFECT);
        client_t *other = options.settings.bots ? NULL : rig_seat(rig, options, PERFECT);
        result_t result = *finish(rig);
        rig_run_ms(rig, MINUTE_MS);
        if (other) {
            session_ask_rematch(other->session);
        }
        rig_run_ms(rig, 200);
        client_cut(player, CUT_RESET, 2000);
        rig_run_ms(rig, 5000);
        cr_expect_eq(player->scene.status, SESSION_JOINED, "kind %d", kind);
        cr_expect_neq(player->scene.room.state, ROOM_PLAYING, "kind %d", kind);
        cr_expect_str_eq(player->scene.room.match, result.match, "kind %d", kind);
        rig_destroy(rig);
    }
}

static bool replace_join(client_t *client, message_t *message)
{
    if (message->type == MSG_JOIN) {
        message->as.join = *(const join_t *)client->notes;
    }
    return true;
}

Test(returning, a_newcomer_keeps_their_name_and_gets_no_result_of_others)
{
    for (cut_t cut = CUT_RESET; cut <= CUT_MOVED; cut += 2) {
        rig_t *rig = rig_with_pair(person_with(VERSUS), PERFECT);
        finish(rig);
        session_leave(rig->clients[1].session);
        rig_run_ms(rig, 200);
        client_t *newcomer = rig_seat(rig, named("Cy", person_with(VERSUS)), PERFECT);
        join_t join = {.room = DEFAULT_ROOM, .name_count = 1, .names = {"Cy"}};
        memcpy(join.seat_key, newcomer->options.seat_key, sizeof join.seat_key);
        memcpy(join.match, newcomer->scene.room.match, sizeof join.match);
        blip(newcomer, cut);
        cr_expect_not(newcomer->has_result);
        newcomer->notes = &join;
        newcomer->tamper = replace_join;
        blip(newcomer, cut);
        cr_expect_eq(newcomer->scene.status, SESSION_JOINED);
        cr_expect_str_eq(newcomer->scene.room.seats[1].name, "Cy");
        rig_destroy(rig);
    }
}

Test(returning, a_waiting_room_comes_back_as_it_was_and_starts_nothing)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *host = rig_seat(rig, person_with((settings_t){0}), PERFECT);
    session_unready(host->session);
    session_change_settings(host->session,
                            &(settings_t){.bots = 1, .maze = "pocket", .is_private = true});
    rig_run_ms(rig, 200);
    blip(host, CUT_RESET);
    cr_expect_eq(host->connection, 2);
    cr_expect_eq(host->scene.room.state, ROOM_WAITING);
    cr_expect(host->scene.room.settings.is_private);
    cr_expect_str_eq(host->scene.maze->name, "pocket");
    rig_destroy(rig);
}

Test(returning, a_claimed_names_seat_is_not_given_back_over_an_open_link)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *player = rig_seat(rig, named("Ada", bot_with((settings_t){0})), PERFECT);
    rig_seat(rig, named("Bo", bot_with((settings_t){0})), PERFECT);
    rig->overheard = true;
    expect_failure(rig_seat(rig, player->options, PERFECT), "without TLS");
    cr_expect_eq(player->scene.status, SESSION_JOINED);
    rig_destroy(rig);
}

Test(returning, a_full_server_is_tried_again)
{
    settings_t settings = without_lures(short_battle(1));
    rig_t *rig = rig_create(1, &(server_config_t){.limits.connections = 2});
    client_t *player = rig_seat(rig, bot_with(settings), PERFECT);
    rig_seat(rig, bot_with(settings), PERFECT);
    client_cut(player, CUT_MOVED, 0);
    expect_offline_scores(finish(rig), settings);
    cr_expect(player->has_result, "%s", player->scene.error.text);
    rig_destroy(rig);
}

Test(returning, a_reader_who_was_slow_catches_up_in_a_pause)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *player = rig_seat(rig, bot_with((settings_t){.mode = MODE_ARCADE}), PERFECT);
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    cr_assert(rig_run_to_frame(rig, 1, 400, MINUTE_MS));
    session_ask_minds(watcher->session, true);
    watcher->stopped_reading = true;
    rig_run_ms(rig, 2500);
    session_ask_pause(player->session, true, client_now(player));
    rig_run_ms(rig, 200);
    watcher->stopped_reading = false;
    rig_run_ms(rig, 1000);
    cr_expect_eq(watcher->viewer.frame, rig->referee.latest.frame);
    rig_run_ms(rig, 20000);
    cr_expect_eq(watcher->connection, 1);
    rig_destroy(rig);
}
