/* The default limits against crowds. These tests stand in for the transport, to have more peers
 * than the rig can, and addresses of their own. */
#include "protocol/framing.h"
#include "server/core/lobby/heavy_rooms.h"
#include "server/core/lobby/room_table.h"
#include "server/core/overload.h"
#include "server/core/server.h"
#include "server/store/store_thread.h"
#include "tests/unit/store/store_rig.h"

#include <stdio.h>
#include <string.h>

enum { BATTLES = 2000, WATCHERS = 5000, STUDENTS = 200, PEERS_MAX = 2 * BATTLES + WATCHERS };

static struct {
    server_t *server;
    micros_t now;
    int64_t draws;
    uv_loop_t loop;
    store_t *store;
    int32_t count;
    admission_t admissions[PEERS_MAX];
    peer_t *peers[PEERS_MAX];
} campus;

static int64_t count_up(void *context)
{
    (void)context;
    return ++campus.draws;
}

static bool ask_store(void *context, const store_request_t *request)
{
    (void)context;
    return store_submit(campus.store, request);
}

static void on_reply(void *context, const store_reply_t *reply)
{
    (void)context;
    server_take_store_reply(campus.server, reply, campus.now);
}

static void open_server(limits_t limits)
{
    campus.server = server_create(&(server_config_t){
        .limits = limits, .seed = count_up, .store = campus.store ? ask_store : NULL});
}

static void open_server_with_store(void)
{
    error_text_t error;
    uv_loop_init(&campus.loop);
    campus.store = store_open(&campus.loop, store_rig.folder, on_reply, NULL, &error);
    cr_assert(campus.store, "%s", error.text);
    open_server((limits_t){0});
}

static void close_server(void)
{
    while (campus.count-- > 0) {
        server_disconnect(campus.server, campus.peers[campus.count], campus.now);
        server_release(campus.server, &campus.admissions[campus.count], campus.now);
    }
    if (campus.store) {
        store_close(campus.store);
        uv_run(&campus.loop, UV_RUN_DEFAULT);
        uv_loop_close(&campus.loop);
    }
    server_destroy(campus.server);
    store_rig_remove();
}

TestSuite(campus, .init = store_rig_prepare, .fini = close_server);

static void say(peer_t *peer, message_type_t type, const void *body)
{
    bytes_t bytes = {0};
    if (type == MSG_JOIN) {
        framing_add_preamble(&bytes);
    }
    message_write(&bytes, type, body);
    server_receive(campus.server, peer, bytes_span(&bytes), campus.now);
    bytes_free(&bytes);
}

static peer_t *arrive(int32_t home)
{
    ip_address_t ip = ip_of_v4((uint8_t[]){10, 0, (uint8_t)(home >> 8), (uint8_t)home});
    admission_t *admission = &campus.admissions[campus.count];
    *admission = server_admit(campus.server, ip, campus.now);
    peer_t *peer = server_accept_admitted(campus.server, NULL, admission, campus.now);
    peer_set_private(peer);
    return campus.peers[campus.count++] = peer;
}

static peer_t *enter(int32_t home, int32_t room, join_t join)
{
    peer_t *peer = arrive(home);
    snprintf(join.room, sizeof join.room, "ROOM%d", room);
    say(peer, MSG_JOIN, &join);
    return peer;
}

static const join_t ANN = {.name_count = 1, .names = {"Ann"}};

static int64_t refusals(void)
{
    server_stats_t stats = server_stats(campus.server);
    int64_t count = 0;
    for (int32_t reason = 0; reason < REASONS; reason++) {
        count += stats.totals.refusals[reason];
    }
    return count;
}

static void advance(micros_t step)
{
    campus.now += step;
    for (int32_t i = 0; i < campus.count; i++) {
        peer_hear(campus.peers[i], campus.now);
        peer_output(campus.peers[i])->size = 0;
    }
    server_advance(campus.server, campus.now);
}

/* From the start of a match until it can no longer be abandoned, with some to spare. */
#define PLAY_THAT_COUNTS (frames_duration(COUNTDOWN_FRAMES) + SECONDS(6))

Test(campus, two_thousand_battles_join_at_once_are_watched_and_end_at_once)
{
    open_server_with_store();
    for (int32_t i = 0; i < 2 * BATTLES; i++) {
        enter(i < 2 * STUDENTS ? 0 : i, i / 2, ANN);
    }
    uv_run(&campus.loop, UV_RUN_DEFAULT);
    for (int32_t i = 0; i < WATCHERS; i++) {
        enter(campus.count, 0, (join_t){0});
    }
    server_stats_t stats = server_stats(campus.server);
    cr_assert(stats.matches == BATTLES && stats.watchers == WATCHERS, "%d, %d", stats.matches,
              stats.watchers);
    while (campus.now < PLAY_THAT_COUNTS) {
        advance(TICK_MICROS);
    }
    for (int32_t i = 0; i < 2 * BATTLES; i += 2) {
        say(campus.peers[i], MSG_LEAVE, NULL);
    }
    uv_run(&campus.loop, UV_RUN_DEFAULT);
    cr_expect_eq(server_stats(campus.server).totals.results_unsaved + refusals(), 0);
    store_rig_open();
    cr_expect_eq(store_rig_count("SELECT count(*) FROM matches"), BATTLES);
    cr_expect_eq(store_rig_count("SELECT count(*) FROM replays"), BATTLES);
}

Test(campus, a_class_behind_one_address_claims_names_plays_and_opens_the_page)
{
    enum { BROWSER_CONNECTIONS = 6 };
    open_server_with_store();
    for (int32_t i = 0; i < STUDENTS; i++) {
        join_t join = {.name_count = 1, .secrets = {SECRET_A}};
        snprintf(join.names[0], NAME_SIZE, "Student %d", i);
        enter(0, i, join);
        enter(0, 0, (join_t){.purpose = JOIN_TV});
        for (int32_t more = 0; more < BROWSER_CONNECTIONS; more++) {
            arrive(0);
        }
    }
    uv_run(&campus.loop, UV_RUN_DEFAULT);
    cr_expect_eq(server_stats(campus.server).players, STUDENTS);
    cr_expect_eq(refusals(), 0);
    store_rig_open();
    cr_expect_eq(store_rig_count("SELECT count(*) FROM public_keys"), STUDENTS);
}

Test(campus, lateness_is_no_overload_while_a_crowd_gets_in_but_is_if_it_lasts)
{
    enum { ARRIVALS_PER_STEP = 20, STEPS = 2 * BATTLES / ARRIVALS_PER_STEP };
    const micros_t late_step = MILLISECONDS(200);
    open_server((limits_t){0});
    for (int32_t step = 0; step < STEPS; step++) {
        for (int32_t i = 0; i < ARRIVALS_PER_STEP; i++) {
            enter(campus.count, step, i < 2 ? ANN : (join_t){.purpose = JOIN_BROWSE});
        }
        advance(late_step);
    }
    cr_expect_eq(server_stats(campus.server).totals.matches_started, STEPS);
    cr_expect_eq(refusals(), 0);
    for (micros_t late = 0; late < OVERLOAD_TIME; late += late_step) {
        advance(late_step);
    }
    cr_expect(server_stats(campus.server).overloaded);
}

static join_t in_mode(int32_t mode)
{
    join_t join = ANN;
    join.readies_by_hand = true;
    join.settings = (settings_t){.mode = mode, .seats = 2};
    return join;
}

Test(campus, one_address_cannot_hold_all_heavy_rooms_or_all_arenas)
{
    open_server((limits_t){.heavy_rooms = 4,
                           .heavy_rooms_per_address = 2,
                           .arena_rooms = 2,
                           .arena_rooms_per_address = 1});
    peer_t *arena = enter(1, 1, in_mode(MODE_ARENA));
    cr_expect(peer_is_closing(enter(1, 2, in_mode(MODE_ARENA))));
    cr_expect_not(peer_is_closing(enter(1, 3, in_mode(MODE_SWARM))));
    cr_expect(peer_is_closing(enter(1, 4, in_mode(MODE_SWARM))));

    const settings_t swarm = in_mode(MODE_SWARM).settings;
    enter(2, 5, in_mode(MODE_BATTLE));
    peer_t *guest = enter(1, 5, in_mode(MODE_BATTLE));
    say(guest, MSG_SET_UP, &swarm);
    cr_expect_eq(server_stats(campus.server).heavy_rooms, 2, "another's room is no way around");

    cr_expect_not(peer_is_closing(enter(2, 6, in_mode(MODE_ARENA))));
    cr_expect(peer_is_closing(enter(3, 7, in_mode(MODE_ARENA))));
    say(arena, MSG_LEAVE, NULL);
    advance(SECONDS(1));
    say(guest, MSG_SET_UP, &swarm);
    server_stats_t stats = server_stats(campus.server);
    cr_expect(stats.heavy_rooms == 3 && stats.arena_rooms == 1);
    cr_expect_eq(stats.totals.refusals[REASON_HEAVY_ROOMS], 4);
}

Test(campus, one_address_cannot_spend_all_heavy_mazes_by_coming_again)
{
    open_server((limits_t){0});
    join_t join = in_mode(MODE_SWARM);
    join.maze_text = span_of_text("[["); /* charged for, and quick to refuse */
    for (int32_t i = 0; i < 2 * HEAVY_MAZE_BURST; i++) {
        enter(1, i, join);
    }
    cr_expect_gt(refusals(), 0);
    cr_expect_not(peer_is_closing(enter(2, 0, in_mode(MODE_SWARM))));
}

Test(campus, unfinished_messages_are_bounded_in_all_and_the_largest_go)
{
    enum { HOARDERS = 100, HOARD = 16000 };
    open_server((limits_t){.queued_total_mib = 1});
    static const uint8_t unfinished[HOARD] = {0xFF, 0x7F};
    for (int32_t i = 0; i <= HOARDERS; i++) {
        server_receive(campus.server, enter(i, 0, (join_t){.purpose = JOIN_BROWSE}),
                       (span_t){unfinished, i == 0 ? 10 : HOARD}, campus.now);
    }
    cr_assert_eq(refusals(), 0);
    advance(MILLISECONDS(500));
    cr_expect_eq(refusals(), HOARDERS - (1 << 20) / HOARD);
    cr_expect_not(peer_is_closing(campus.peers[0]));
}
