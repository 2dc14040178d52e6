#include "base/text.h"
#include "protocol/framing.h"
#include "server/core/lobby/heavy_rooms.h"
#include "server/core/lobby/room_table.h"
#include "server/core/overload.h"
#include "tests/netsim/habits.h"

#include <stdlib.h>
#include <string.h>

static rig_t *rig_with(limits_t limits)
{
    rig_t *rig = rig_create(1, &(server_config_t){.limits = limits});
    rig->many_rooms = true;
    return rig;
}

static client_t *enter(rig_t *rig, const char *room, session_options_t options)
{
    client_t *client = rig_add(rig, in_room(room, options), PERFECT);
    rig_run_ms(rig, 300);
    return client;
}

static int64_t refusals(const rig_t *rig, reason_t reason)
{
    return server_stats(rig->server).totals.refusals[reason];
}

static void send_to(rig_t *rig, peer_t *peer, message_type_t type, const void *body)
{
    bytes_t bytes = {0};
    if (type == MSG_JOIN) {
        framing_add_preamble(&bytes);
    }
    message_write(&bytes, type, body);
    server_receive(rig->server, peer, bytes_span(&bytes), rig->now);
    bytes_free(&bytes);
}

Test(limits, rooms_of_one_address_count_until_they_close)
{
    rig_t *rig = rig_with((limits_t){.rooms_per_address = 1, .include_loopback = true});
    client_t *first = enter(rig, "ONE", bot_with(short_battle(1)));
    expect_failure(enter(rig, "TWO", bot_with(short_battle(1))),
                   "your address has reached its limit of 1 rooms");
    session_leave(first->session);
    client_wake(first);
    rig_run_ms(rig, 1500);
    cr_expect_neq(enter(rig, "TWO", bot_with(short_battle(1)))->scene.status, SESSION_FAILED);
    rig_destroy(rig);
}

Test(limits, heavy_rooms_count_when_made_and_when_a_room_changes_mode)
{
    settings_t heavy = {.mode = MODE_SWARM};
    session_options_t waiting = person_with(heavy);
    waiting.readies_by_hand = true;
    rig_t *rig = rig_with((limits_t){.heavy_rooms = 1});
    client_t *first = enter(rig, "ONE", waiting);
    cr_assert_eq(server_stats(rig->server).heavy_rooms, 1, "%s", first->scene.error.text);
    expect_failure(enter(rig, "TWO", waiting), "limit of 1 swarm and arena rooms");
    waiting.settings = (settings_t){0};
    client_t *light = enter(rig, "THREE", waiting);
    session_change_settings(light->session, &heavy);
    client_wake(light);
    rig_run_ms(rig, 300);
    cr_expect(strstr(light->scene.notice.text, "limit of 1 swarm"), "%s", light->scene.notice.text);
    session_change_settings(first->session, &(settings_t){0});
    client_wake(first);
    rig_run_ms(rig, 300);
    cr_expect_eq(server_stats(rig->server).heavy_rooms, 0);

    for (int32_t i = 0; i <= HEAVY_MAZE_BURST_EACH; i++) {
        session_change_settings(light->session, &heavy);
    }
    client_wake(light);
    rig_run_ms(rig, 300);
    cr_expect(strstr(light->scene.notice.text, "120 large mazes a minute"), "%s",
              light->scene.notice.text);
    cr_expect(refusals(rig, REASON_HEAVY_MAZES) == 1 && server_stats(rig->server).heavy_rooms == 1);
    rig_destroy(rig);
}

Test(limits, the_text_of_a_brought_maze_counts_as_memory_for_as_long_as_it_is_kept)
{
    bytes_t text = {0};
    while (text.size < 28000) {
        bytes_add_text(&text, "// a comment, which the maze does not keep\n");
    }
    bytes_add_text(&text, "#########\n#.......#\n#.#####.#\n#.......#\n#########\n");
    session_options_t options = person_with((settings_t){0});
    options.maze_text = bytes_span(&text);
    rig_t *rig = rig_with((limits_t){0});
    client_t *client = enter(rig, "ONE", options);
    cr_expect_gt(server_stats(rig->server).room_bytes, 28000, "%s", client->scene.error.text);
    session_change_settings(client->session, &(settings_t){.rounds = 7, .maze = OWN_MAZE});
    client_wake(client);
    rig_run_ms(rig, 300);
    cr_assert_eq(client->scene.room.settings.rounds, 7);
    cr_expect_gt(server_stats(rig->server).room_bytes, 28000);
    rig_destroy(rig);
    bytes_free(&text);
}

Test(limits, watchers_leave_room_for_players)
{
    rig_t *rig = rig_with((limits_t){.watchers = 1});
    enter(rig, "ONE", bot_with(short_battle(1)));
    enter(rig, "ONE", (session_options_t){0});
    expect_failure(enter(rig, "ONE", (session_options_t){0}), "limit of 1 watchers");
    expect_failure(enter(rig, "ONE", (session_options_t){.purpose = JOIN_TV}),
                   "limit of 1 watchers");
    enter(rig, "ONE", bot_with(short_battle(1)));
    server_stats_t stats = server_stats(rig->server);
    cr_expect(stats.players == 2 && stats.watchers == 1 && stats.matches == 1);
    rig_destroy(rig);
}

Test(limits, a_watcher_who_asks_for_a_missing_room_holds_no_place)
{
    rig_t *rig = rig_with((limits_t){.watchers = 1});
    client_t *early = enter(rig, "ONE", (session_options_t){0});
    for (int32_t i = 0; i < 3; i++) {
        client_inject(early, MSG_JOIN, &(join_t){.room = "ONE"});
    }
    rig_run_ms(rig, 300);
    cr_expect_eq(server_stats(rig->server).watchers, 0);
    cr_expect_eq(refusals(rig, REASON_WATCHERS), 0);
    rig_destroy(rig);
}

Test(limits, the_size_and_rate_of_messages)
{
    rig_t *rig = rig_with((limits_t){.message_bytes = 1024, .messages_per_second = 50});
    client_t *large = enter(rig, "ONE", bot_with(short_battle(1)));
    static const uint8_t text[1100];
    choose_maze_t choice = {.text = {text, sizeof text}};
    client_inject(large, MSG_CHOOSE_MAZE, &choice);
    client_t *quick = enter(rig, "TWO", bot_with(short_battle(1)));
    for (int32_t i = 0; i < 160; i++) {
        client_inject(quick, MSG_PING, &(ping_t){0});
    }
    rig_run_ms(rig, 300);
    expect_failure(large, "messages of at most 1024 bytes");
    expect_failure(quick, "the limit is 50 messages a second");
    rig_destroy(rig);
}

Test(limits, idling_ends_but_a_match_or_a_television_is_not_idle)
{
    rig_t *rig = rig_with((limits_t){.idle_seconds = 5});
    client_t *alone = enter(rig, "ONE", bot_with(short_battle(1)));
    client_t *television = enter(rig, "ONE", (session_options_t){.purpose = JOIN_TV});
    rig_run_ms(rig, 6000);
    expect_failure(alone, "nothing happened for 5 s");
    enter(rig, "TWO", bot_with(short_battle(1)));
    client_t *watcher = enter(rig, "TWO", (session_options_t){0});
    enter(rig, "TWO", bot_with(short_battle(1)));
    rig_run_ms(rig, 12000);
    cr_expect(watcher->scene.status != SESSION_FAILED &&
              television->scene.status != SESSION_FAILED);
    cr_expect_eq(refusals(rig, REASON_IDLE), 1);
    rig_destroy(rig);
}

/* From here on the tests stand in for the transport, to have more peers than the rig can. */
static void advance(rig_t *rig, micros_t step)
{
    rig->now += step;
    while (server_take_ready(rig->server)) {
    }
    server_advance(rig->server, rig->now);
}

Test(limits, the_handshake_and_the_queues)
{
    enum { READERS = 40 };
    rig_t *rig =
        rig_with((limits_t){.handshake_seconds = 1, .queued_kib = 64, .queued_total_mib = 1});
    admission_t admissions[READERS + 1];
    peer_t *silent = loopback_accept(rig->server, NULL, &admissions[READERS], rig->now);
    peer_t *readers[READERS];
    static const uint8_t unread[70 << 10];
    for (int32_t i = 0; i < READERS; i++) {
        readers[i] = loopback_accept(rig->server, NULL, &admissions[i], rig->now);
        send_to(rig, readers[i], MSG_JOIN, &(join_t){.purpose = JOIN_BROWSE});
        peer_send_bytes(readers[i], (span_t){unread, i == 0   ? sizeof unread
                                                     : i == 1 ? 1
                                                              : 40 << 10});
        cr_expect_eq(peer_is_closing(readers[i]), i == 0);
    }
    advance(rig, MILLISECONDS(500));
    cr_expect_not(peer_is_closing(silent));
    advance(rig, MILLISECONDS(600));
    cr_expect(peer_is_closing(silent) && refusals(rig, REASON_HANDSHAKE) == 1);
    cr_expect(!peer_is_closing(readers[1]) && !peer_is_closing(readers[READERS - 1]));
    cr_expect_leq(server_stats(rig->server).queued_bytes,
                  (1 << 20) + (int64_t)sizeof unread + 1024);
    cr_expect_gt(refusals(rig, REASON_QUEUED), 10);
    loopback_disconnect(rig->server, silent, &admissions[READERS], rig->now);
    for (int32_t i = 0; i < READERS; i++) {
        loopback_disconnect(rig->server, readers[i], &admissions[i], rig->now);
    }
    rig_destroy(rig);
}

Test(limits, late_ticks_hold_new_matches_back_until_they_are_on_time_again)
{
    rig_t *rig = rig_with((limits_t){0});
    enter(rig, "ONE", bot_with(short_battle(1)));
    enter(rig, "ONE", bot_with(short_battle(1)));
    enter(rig, "TWO", bot_with(short_battle(1)));
    advance(rig, MILLISECONDS(900));
    cr_expect_not(server_stats(rig->server).overloaded, "one stall is no overload");
    rig_run_ms(rig, 1000);
    for (int32_t i = 0; i < 32; i++) {
        advance(rig, MILLISECONDS(200));
        rig_run_ms(rig, 10); /* so that the clients stay */
    }
    cr_assert(server_stats(rig->server).overloaded);
    expect_failure(enter(rig, "THREE", bot_with(short_battle(1))), "too busy for a new match");
    client_t *held = enter(rig, "TWO", bot_with(short_battle(1)));
    cr_expect(strstr(held->scene.notice.text, "starts as soon as it can"));
    cr_expect_eq(server_stats(rig->server).matches, 1);
    rig_run_ms(rig, 5500);
    cr_expect(!server_stats(rig->server).overloaded && server_stats(rig->server).matches == 2);
    rig_destroy(rig);
}
