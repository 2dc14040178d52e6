/* When inputs and snapshots are written, which is what a match costs its server. */
#include "client/tool/load/load_client.h"
#include "tests/netsim/habits.h"

#include <stdlib.h>

enum { PLAY_MS = 10000, TICKS = PLAY_MS / 100, LEAD_FRAMES = 2 };

typedef struct {
    int32_t writes, changes, pings;
    micros_t written;
    int32_t lone_pongs;
    int32_t snapshots, uneven_snapshots;
    micros_t snapshot_time, longest_gap;
    micros_t lead; /* of the last write over its snapshot */
} traffic_t;

static void count_message(traffic_t *traffic, const message_t *message, micros_t now)
{
    if (message->type == MSG_INPUT || message->type == MSG_PING) {
        traffic->writes += now != traffic->written;
        traffic->written = now;
        traffic->pings += message->type == MSG_PING;
        traffic->changes += message->type == MSG_INPUT && message->as.input.stick_count > 0;
    } else if (message->type == MSG_PONG) {
        traffic->lone_pongs += now != traffic->snapshot_time;
    } else if (message->type == MSG_DELTA) {
        micros_t gap = traffic->snapshots++ ? now - traffic->snapshot_time : TICK_MICROS;
        traffic->uneven_snapshots +=
            gap != TICK_MICROS || message->as.delta.frames != FRAMES_PER_TICK;
        traffic->longest_gap = max_i64(traffic->longest_gap, gap);
        traffic->snapshot_time = now;
        traffic->lead = now - traffic->written;
    }
}

static bool count_traffic(client_t *client, message_t *message)
{
    count_message(client->notes, message, client->rig->now);
    return true;
}

static traffic_t watch_traffic(client_t *client)
{
    traffic_t traffic = {0};
    client->notes = &traffic;
    client->tamper = count_traffic;
    rig_run_ms(client->rig, PLAY_MS);
    client->tamper = NULL;
    client->notes = NULL;
    return traffic;
}

static rig_t *rig_in_play(int32_t mode, weather_t weather)
{
    settings_t settings = {.mode = mode, .has_seed = true, .seed = 1};
    rig_t *rig = rig_with_pair(bot_with(settings), weather);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS, MINUTE_MS));
    return rig;
}

/* Early enough not to race the tick, and late enough for the snapshot to carry TCP's answer. */
static void expect_to_arrive_just_before_the_tick(const traffic_t *traffic, int32_t round_trip_ms)
{
    int64_t early_ms = traffic->lead / MILLISECONDS(1) - round_trip_ms / 2;
    cr_expect(early_ms >= 15 && early_ms <= 25, "%d ms early", (int)early_ms);
}

Test(pacing, a_mover_writes_once_a_tick_and_every_snapshot_is_on_time)
{
    const int32_t round_trips[] = {0, 2, 20, 80, 150};
    for (size_t i = 0; i < COUNT_OF(round_trips); i++) {
        rig_t *rig = rig_in_play(MODE_BATTLE, (weather_t){.round_trip_ms = round_trips[i]});
        traffic_t traffic = watch_traffic(mover(rig));
        cr_expect_gt(traffic.changes, 10);
        cr_expect_geq(traffic.pings, PLAY_MS / 1000);
        cr_expect_leq(traffic.writes, TICKS + 1, "%d ms", round_trips[i]);
        cr_expect_eq(traffic.snapshots, TICKS, "%d ms", round_trips[i]);
        cr_expect_eq(traffic.uneven_snapshots, 0, "%d ms", round_trips[i]);
        expect_to_arrive_just_before_the_tick(&traffic, round_trips[i]);
        rig_destroy(rig);
    }
}

Test(pacing, a_late_confirmation_delays_its_snapshot_by_no_more_than_itself)
{
    rig_t *rig = rig_in_play(MODE_BATTLE, PERFECT);
    mover(rig)->weather = (weather_t){.stall_ms = 60, .stall_every_ms = 500};
    traffic_t traffic = watch_traffic(waiter(rig));
    cr_expect_gt(traffic.uneven_snapshots, 0);
    cr_expect_leq(traffic.longest_gap, TICK_MICROS + MILLISECONDS(60));
    cr_expect_leq(traffic.snapshots, TICKS + 1);
    rig_destroy(rig);
}

Test(pacing, pongs_share_the_snapshots_write_however_far_away_the_mover_is)
{
    for (int32_t round_trip = 0; round_trip <= 500; round_trip += 125) {
        rig_t *rig = rig_in_play(MODE_BATTLE, (weather_t){.round_trip_ms = round_trip});
        cr_expect_eq(watch_traffic(waiter(rig)).lone_pongs, 0, "%d ms", round_trip);
        rig_destroy(rig);
    }
}

Test(pacing, a_pause_loses_no_input_and_keeps_their_timing)
{
    settings_t settings = {.mode = MODE_ARCADE, .rounds = 1, .has_seed = true, .seed = 2};
    rig_t *rig = rig_create(1, NULL);
    client_t *player = rig_seat(rig, bot_with(settings), PERFECT);
    player->screen_hz = 1000;
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS, MINUTE_MS));
    for (int32_t pause = 0; pause < 30; pause++) {
        int32_t frame = player->scene.view.frame;
        session_ask_pause(player->session, true, client_now(player));
        rig_run_ms(rig, 307);
        cr_expect_geq(rig->referee.latest.frame, frame - LEAD_FRAMES);
        session_ask_pause(player->session, false, client_now(player));
        rig_run_ms(rig, 900 + pause * 7);
    }
    traffic_t traffic = watch_traffic(player);
    expect_to_arrive_just_before_the_tick(&traffic, 0);
    expect_offline_scores(finish(rig), settings);
    cr_expect_eq(player->scene.net.corrections, 0);
    rig_destroy(rig);
}

Test(pacing, in_real_time_a_change_leaves_at_once)
{
    input_sender_t input_sender = {0};
    bytes_t out = {0};
    input_sender_post(&input_sender, &(input_t){.frame = FRAMES_PER_TICK}, true, false, &out);
    cr_expect_eq(out.size, 0);
    input_sender_post(&input_sender, &(input_t){.frame = FRAMES_PER_TICK + 1, .stick_count = 1},
                      true, false, &out);
    cr_expect_gt(out.size, 0);
    bytes_free(&out);
}

static void count_output(traffic_t *traffic, decoder_t *decoder, span_t output, micros_t now)
{
    frame_reader_t reader = {.greeted = true};
    frame_reader_feed(&reader, output);
    span_t frame;
    error_text_t error;
    while (frame_reader_next(&reader, &frame, &error) == READ_FRAME) {
        count_message(traffic, decoder_read(decoder, frame, &error), now);
    }
    frame_reader_free(&reader);
}

/* What two of the load's players send in a battle, between them. The server stalls half-way. */
static traffic_t watch_clients(int32_t stall_ms, lateness_t *lateness)
{
    rig_t *rig = rig_create(1, NULL);
    traffic_t traffic = {0};
    load_client_t *clients = calloc(2, sizeof *clients);
    admission_t admissions[2];
    peer_t *peers[2];
    for (int32_t i = 0; i < 2; i++) {
        join_t join = {
            .room = "LOAD", .name_count = 1, .seat_key = "0123456789abcdef", .rules_id = RULES_ID};
        join.names[0][0] = join.seat_key[0] = (char)('A' + i);
        load_client_begin(&clients[i], &join, (uint64_t)i, rig->now);
        peers[i] = loopback_accept(rig->server, &clients[i], &admissions[i], rig->now);
    }
    for (int32_t ms = -3000; ms < PLAY_MS; ms++) {
        micros_t now = rig->now += MILLISECONDS(1 + (ms == PLAY_MS / 2 ? stall_ms : 0));
        server_advance(rig->server, now);
        fake_store_answer(&rig->fake_store, rig->server, now);
        for (int32_t i = 0; i < 2; i++) {
            bytes_t *input = peer_output(peers[i]);
            load_client_receive(&clients[i], rig->down_decoder, bytes_span(input), now, lateness);
            input->size = 0;
            load_client_advance(&clients[i], now);
            cr_assert_not(clients[i].failed, "%s", clients[i].error.text);
            span_t output = bytes_span(&clients[i].output);
            if (ms >= 0) {
                count_output(&traffic, rig->up_decoder, output, now + i);
            }
            server_receive(rig->server, peers[i], output, now);
            clients[i].output.size = 0;
        }
    }
    for (int32_t i = 0; i < 2; i++) {
        loopback_disconnect(rig->server, peers[i], &admissions[i], rig->now);
        load_client_free(&clients[i]);
    }
    free(clients);
    rig_destroy(rig);
    return traffic;
}

Test(pacing, the_load_sends_what_real_players_send)
{
    traffic_t real = {0};
    for (int32_t seat = 0; seat < 2; seat++) {
        rig_t *rig = rig_in_play(MODE_BATTLE, PERFECT);
        traffic_t one = watch_traffic(&rig->clients[seat]);
        real.writes += one.writes;
        real.changes += one.changes;
        real.pings += one.pings;
        rig_destroy(rig);
    }
    traffic_t load = watch_clients(0, NULL);
    cr_expect_leq(abs(load.writes - real.writes), 2, "%d and %d", load.writes, real.writes);
    cr_expect_leq(abs(load.pings - real.pings), 2, "%d and %d", load.pings, real.pings);
    cr_expect_geq(load.changes, real.changes * 2 / 3, "%d and %d", load.changes, real.changes);
}

/* Past a second, the server pauses its matches and never sends the snapshots that it missed. */
Test(pacing, the_load_sees_a_stall_of_any_length)
{
    const int32_t stalls[] = {0, 400, 3000};
    for (size_t i = 0; i < COUNT_OF(stalls); i++) {
        lateness_t *lateness = calloc(1, sizeof *lateness);
        watch_clients(stalls[i], lateness);
        int32_t worst = lateness_percentile_ms(lateness, 100);
        cr_expect(worst > stalls[i] - 100 && worst <= stalls[i] + 1, "%d of %d ms", worst,
                  stalls[i]);
        cr_expect_leq(lateness_percentile_ms(lateness, 50), 1);
        free(lateness);
    }
}
