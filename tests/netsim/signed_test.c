/* Names on a link that others can read, which are shown by signatures. */
#include "tests/netsim/habits.h"

#include "base/text.h"
#include "protocol/framing.h"

#include <string.h>

static const settings_t BRIEF = {.rounds = 1, .turn_seconds = 6};

enum { NO_KEY, ADAS_KEY, BOS_KEY, LISTENERS_KEY };

static client_t *arrive(rig_t *rig, session_options_t options, uint8_t key)
{
    client_t *client = rig_add(rig, options, PERFECT);
    client->key = key;
    rig_run_ms(rig, 300);
    return client;
}

static rig_t *rig_with_signed_pair(void)
{
    rig_t *rig = rig_create(1, &(server_config_t){.standard = BRIEF});
    rig->overheard = true;
    arrive(rig, named("Ada", bot_with(BRIEF)), ADAS_KEY);
    arrive(rig, named("Bo", bot_with(BRIEF)), BOS_KEY);
    return rig;
}

/* With all that a listener has heard of Ada's join. */
static session_options_t copy_of_ada(const rig_t *rig)
{
    session_options_t options = rig->clients[0].options;
    memset(options.secrets, 0, sizeof options.secrets);
    return options;
}

static bool say_it_was_in_the_match(client_t *client, message_t *message)
{
    if (message->type == MSG_JOIN) {
        memcpy(message->as.join.match, client->rig->clients[1].scene.room.match, MATCH_ID_SIZE);
    }
    return true;
}

Test(signed, players_on_a_plain_link_are_rated_and_get_their_seats_back)
{
    rig_t *rig = rig_with_signed_pair();
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 60, MINUTE_MS));
    client_cut(&rig->clients[0], CUT_RESET, 500);
    rig_run_ms(rig, 3000);
    client_restart(&rig->clients[1]);
    const result_t *result = finish(rig);
    cr_expect(result->rated);
    cr_expect_neq(result->ending, ENDED_BY_FORFEIT);
    rig_destroy(rig);
}

Test(signed, an_overheard_seat_key_takes_no_seat_on_any_link)
{
    for (int32_t way = 0; way < 4; way++) {
        rig_t *rig = rig_with_signed_pair();
        rig->overheard = way & 1;
        expect_failure(arrive(rig, copy_of_ada(rig), way & 2 ? LISTENERS_KEY : NO_KEY), "\"Ada\"");
        client_t *returning = rig_add(rig, copy_of_ada(rig), PERFECT);
        returning->tamper = say_it_was_in_the_match;
        rig_run_ms(rig, 300);
        expect_failure(returning, "given up");
        cr_expect_eq(rig->clients[0].connection, 1, "she was never cut off");
        cr_expect_neq(finish(rig)->ending, ENDED_BY_FORFEIT);
        rig_destroy(rig);
    }
}

Test(signed, a_seat_under_an_overheard_seat_key_does_not_keep_its_owner_out)
{
    const settings_t team = {.mode = MODE_COOP, .seats = 2};
    rig_t *rig = rig_create(1, NULL);
    rig->overheard = true;
    client_t *ada = arrive(rig, named("Ada", bot_with(team)), ADAS_KEY);
    session_options_t twin = copy_of_ada(rig);
    text_copy(twin.names[0], NAME_SIZE, "Eve");
    cr_assert_eq(arrive(rig, twin, NO_KEY)->scene.local_seats[0], 1);
    client_cut(ada, CUT_RESET, 0);
    rig_run_ms(rig, 2000);
    cr_expect_eq(ada->scene.status, SESSION_JOINED);
    cr_expect_eq(ada->scene.local_seats[0], 0);
    rig_destroy(rig);
}

Test(signed, the_challenge_does_not_use_up_the_time_to_join)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *far =
        rig_add(rig, named("Ada", person_with(BRIEF)), (weather_t){.round_trip_ms = 1600});
    far->key = ADAS_KEY;
    rig_run_ms(rig, 8000);
    cr_expect_eq(far->scene.status, SESSION_JOINED, "%s", far->scene.error.text);
    rig_destroy(rig);
}

static bool change_the_room(client_t *client, message_t *message)
{
    (void)client;
    if (message->type == MSG_JOIN) {
        text_copy(message->as.join.room, ROOM_NAME_SIZE, "OTHER");
    }
    return true;
}

Test(signed, a_signature_holds_only_for_the_join_that_was_signed)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *ada = rig_add(rig, named("Ada", person_with(BRIEF)), PERFECT);
    ada->key = ADAS_KEY;
    ada->tamper = change_the_room;
    rig_run_ms(rig, 300);
    expect_failure(ada, "signature");
    cr_expect_eq(rig->fake_store.name_count, 0);
    rig_destroy(rig);
}

Test(signed, two_players_on_one_keyboard_each_own_a_name)
{
    rig_t *rig = rig_create(1, NULL);
    rig->overheard = true;
    const client_t *both = arrive(rig, (session_options_t){.players = 2}, ADAS_KEY);
    cr_expect_eq(both->scene.people[0].kind, PLAYER_CLAIMED, "%s", both->scene.error.text);
    cr_expect_eq(both->scene.people[1].kind, PLAYER_CLAIMED);
    rig_destroy(rig);
}

/* Sends the messages on a connection of its own, and tells whether that was closed. */
static bool is_refused(rig_t *rig, bool asks, span_t own)
{
    bytes_t sent = {0};
    framing_add_preamble(&sent);
    if (asks) {
        message_write(&sent, MSG_ASK_CHALLENGE, NULL);
    }
    message_write(&sent, MSG_SIGNATURES, &(signatures_t){.own = own});
    message_write(&sent, MSG_JOIN,
                  &(join_t){.name_count = 1, .names = {"Ada"}, .purpose = JOIN_BROWSE});
    admission_t admission;
    peer_t *peer = loopback_accept(rig->server, NULL, &admission, rig->now);
    server_receive(rig->server, peer, bytes_span(&sent), rig->now);
    bool refused = peer_is_closing(peer);
    server_disconnect(rig->server, peer, rig->now);
    server_release(rig->server, &admission, rig->now);
    fake_store_answer(&rig->fake_store, rig->server, rig->now);
    bytes_free(&sent);
    return refused;
}

static const uint8_t FORGED[sizeof(signature_t)] = {1};

Test(signed, signatures_must_be_whole_and_follow_a_challenge)
{
    static const uint8_t zeros[sizeof FORGED];
    rig_t *rig = rig_create(1, NULL);
    cr_expect(is_refused(rig, false, (span_t){FORGED, sizeof FORGED}));
    cr_expect(is_refused(rig, true, (span_t){FORGED, sizeof FORGED - 1}));
    cr_expect(is_refused(rig, true, (span_t){zeros, sizeof zeros}));
    cr_expect(is_refused(rig, true, (span_t){0}));
    rig_destroy(rig);
}

Test(signed, one_address_can_have_only_so_many_checked)
{
    rig_t *rig = rig_create(1, &(server_config_t){.limits.include_loopback = true});
    int32_t checked = 0;
    while (checked < 1000 && !is_refused(rig, true, (span_t){FORGED, sizeof FORGED})) {
        checked++;
    }
    cr_expect_eq(checked, 500);
    cr_expect_eq(server_stats(rig->server).totals.refusals[REASON_SIGNATURES], 1);
    rig_run_ms(rig, 100);
    cr_expect_not(is_refused(rig, true, (span_t){FORGED, sizeof FORGED}));
    rig_destroy(rig);
}
