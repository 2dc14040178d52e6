#include "tests/netsim/rig.h"

#include "base/alloc.h"
#include "base/text.h"
#include "platform/name_keys.h"
#include "protocol/framing.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define CLIENT_CLOCK_ORIGIN SECONDS(777)

static int64_t draw_seed(void *context)
{
    rig_t *rig = context;
    return (int64_t)(hash_add(rig->rng.seed, rig->rng.draws++) >> 1);
}

static void on_server_frame(void *context, const char *room, const view_t *view)
{
    (void)room;
    rig_t *rig = context;
    if (!rig->many_rooms) {
        referee_check_sequence(&rig->referee, view, rig->now);
    }
    referee_see_server_frame(&rig->referee, view);
}

static bool ask_fake_store(void *context, const store_request_t *request)
{
    return fake_store_take(&((rig_t *)context)->fake_store, request);
}

static bool ask_fake_workers(void *context, job_t *job)
{
    job_queue_add(&((rig_t *)context)->fake_workers.queue, job);
    return true;
}

static micros_t read_fake_cpu(void *context)
{
    rig_t *rig = context;
    return rig->cpu += rig->cpu_per_timing;
}

static void keep_log(void *context, const char *line)
{
    bytes_printf(&((rig_t *)context)->log, "%s\n", line);
}

static void on_client_frame(void *context, const view_t *view, const events_t *events)
{
    (void)events;
    client_t *client = context;
    referee_see_client_frame(&client->rig->referee, &client->viewer, view);
}

rig_t *rig_create(uint64_t seed, const server_config_t *config)
{
    rig_t *rig = alloc_zeroed(1, sizeof *rig);
    rig->rng.seed = seed;
    rig->now = SECONDS(1000) + rng_below(&rig->rng, 1000000);
    server_config_t full = config ? *config : (server_config_t){0};
    full.context = rig;
    full.seed = draw_seed;
    full.store = ask_fake_store;
    full.thread_cpu = read_fake_cpu;
    full.log = keep_log;
    full.on_frame = on_server_frame;
    fake_workers_init(&rig->fake_workers, seed);
    rig->server = server_create(&full);
    rig->up_decoder = decoder_create(FROM_CLIENT);
    rig->down_decoder = decoder_create(FROM_SERVER);
    return rig;
}

rig_t *rig_create_with_workers(uint64_t seed, const server_config_t *config, int32_t job_ms_max)
{
    server_config_t full = config ? *config : (server_config_t){0};
    full.work = ask_fake_workers;
    rig_t *rig = rig_create(seed, &full);
    rig->fake_workers.job_time_max = MILLISECONDS(job_ms_max);
    return rig;
}

static void write_rooms(void *context, const room_batch_t *batch)
{
    rig_t *rig = context;
    fake_room_file_take(&rig->room_file, batch, rig->now);
}

rig_t *rig_create_keeping_rooms(uint64_t seed, const server_config_t *config)
{
    server_config_t keeping = config ? *config : (server_config_t){0};
    keeping.write_rooms = write_rooms;
    return rig_create_with_workers(seed, &keeping, 30);
}

static void release_peer(rig_t *rig, wire_t *wire)
{
    if (wire->peer) {
        loopback_disconnect(rig->server, wire->peer, &wire->admission, rig->now);
        wire->peer = NULL;
    }
}

static void free_wire(rig_t *rig, int32_t index)
{
    wire_t *wire = rig->wires[index];
    release_peer(rig, wire);
    pipe_clear(&wire->up);
    pipe_clear(&wire->down);
    free(wire);
    rig->wires[index] = NULL;
}

void rig_destroy(rig_t *rig)
{
    for (int32_t i = 0; i < RIG_WIRES_MAX; i++) {
        if (rig->wires[i]) {
            free_wire(rig, i);
        }
    }
    for (int32_t i = 0; i < rig->client_count; i++) {
        session_destroy(rig->clients[i].session);
        scene_free(&rig->clients[i].scene);
    }
    fake_workers_drain(&rig->fake_workers, rig->server, rig->now);
    rig->fake_store.waits = false;
    fake_store_answer(&rig->fake_store, rig->server, rig->now);
    server_destroy(rig->server);
    bytes_free(&rig->fake_store.last_replay);
    bytes_free(&rig->fake_store.tournament);
    fake_room_file_free(&rig->room_file);
    bytes_free(&rig->log);
    decoder_destroy(rig->up_decoder);
    decoder_destroy(rig->down_decoder);
    bytes_free(&rig->scratch);
    free(rig);
}

void rig_crash_server(rig_t *rig, int32_t down_ms)
{
    fake_store_t *fake_store = &rig->fake_store;
    for (int32_t i = 0; i < RIG_WIRES_MAX; i++) {
        if (rig->wires[i]) {
            rig->wires[i]->broken = true;
            release_peer(rig, rig->wires[i]);
        }
    }
    fake_workers_drain(&rig->fake_workers, rig->server, rig->now);
    fake_store->disk_full = true; /* what it has yet to write is lost */
    fake_store_answer(fake_store, rig->server, rig->now);
    fake_store->disk_full = false;
    server_config_t config = *server_config(rig->server);
    server_destroy(rig->server);
    rig->now += MILLISECONDS(down_ms);
    rig->server = server_create(&config);
    store_tournament_t stored = {1, bytes_span(&fake_store->tournament), fake_store->rulings,
                                 .ruling_count = fake_store->ruling_count};
    server_restore_tournament(rig->server, &stored, rig->now);
}

micros_t client_now(const client_t *client)
{
    return CLIENT_CLOCK_ORIGIN + client->rig->now * (1000 + client->drift_per_mille) / 1000;
}

static void start_session(client_t *client)
{
    client->session = session_create(&client->options, "the test server", client_now(client));
    client->connection = 0;
    client->connects = NEVER;
    client->due = client->next_scene = client->rig->now;
}

client_t *rig_add(rig_t *rig, session_options_t options, weather_t weather)
{
    assert(rig->client_count < RIG_CLIENTS_MAX);
    int32_t number = rig->client_count++;
    client_t *client = &rig->clients[number];
    if (!options.room[0]) {
        text_copy(options.room, sizeof options.room, DEFAULT_ROOM);
    }
    for (int32_t i = 0; i < options.players; i++) {
        if (!options.names[i][0]) {
            snprintf(options.names[i], NAME_SIZE, "player %d%c", number, 'a' + i);
        }
    }
    if (!options.seat_key[0]) {
        snprintf(options.seat_key, SEAT_KEY_SIZE, "the key of client %d", number);
    }
    options.on_frame = on_client_frame;
    options.context = client;
    *client = (client_t){.rig = rig, .options = options, .weather = weather, .screen_hz = 20};
    client->rng.seed = hash_of(rig->rng.seed, -1, number);
    start_session(client);
    return client;
}

client_t *rig_seat(rig_t *rig, session_options_t options, weather_t weather)
{
    client_t *client = rig_add(rig, options, weather);
    do {
        rig_run_ms(rig, 50);
    } while (client->scene.status == SESSION_CONNECTING && referee_is_content(&rig->referee));
    return client;
}

/* The cores write whole frames, so their output can be taken apart and put together again. */
static void tamper_with(client_t *client, bytes_t *output, decoder_t *decoder, bool *greeted)
{
    frame_reader_t reader = {.greeted = *greeted, .from_server = true};
    frame_reader_feed(&reader, bytes_span(output));
    output->size = 0;
    span_t frame;
    error_text_t error;
    for (read_t read; (read = frame_reader_next(&reader, &frame, &error)) != READ_MORE;) {
        if (read == READ_PREAMBLE) {
            framing_add_preamble(output);
            continue;
        }
        assert(read == READ_FRAME);
        message_t message = *decoder_read(decoder, frame, &error);
        if (client->tamper(client, &message)) {
            message_write(output, message.type, &message.as);
        }
    }
    frame_reader_free(&reader);
}

static void transmit(wire_t *wire, bytes_t *output, bool upward)
{
    client_t *client = wire->owner;
    rig_t *rig = client->rig;
    bool *greeted = upward ? &wire->up_greeted : &wire->down_greeted;
    if (output->size == 0) {
        return;
    }
    if (client->tamper) {
        tamper_with(client, output, upward ? rig->up_decoder : rig->down_decoder, greeted);
    }
    *greeted = true;
    output->size = wire->broken ? 0 : output->size;
    pipe_send(upward ? &wire->up : &wire->down, output, &client->weather, &client->rng, rig->now);
}

static micros_t one_way(const wire_t *wire)
{
    return wire->owner->rig->now + MILLISECONDS(wire->owner->weather.round_trip_ms) / 2;
}

static void hang_up(client_t *client)
{
    wire_t *wire = client->wire;
    if (wire) {
        wire->attached = false;
        wire->up_closed = wire->broken ? wire->up_closed : one_way(wire);
        client->wire = NULL;
    }
}

void client_wake(client_t *client)
{
    rig_t *rig = client->rig;
    micros_t due = session_advance(client->session, client_now(client));
    micros_t wait = due == NEVER ? SECONDS(1) : due - client_now(client);
    client->due = rig->now + max_i64(1, wait * 1000 / (1000 + client->drift_per_mille) + 1);
    int32_t wanted = session_wanted_connection(client->session);
    if (wanted != client->connection) {
        hang_up(client);
        client->connection = wanted;
        client->connects = wanted ? rig->now + MILLISECONDS(client->weather.round_trip_ms) : NEVER;
    }
    if (client->wire) {
        transmit(client->wire, session_output(client->session), true);
    }
}

void client_key(client_t *client, int32_t player, dir_t dir, bool down)
{
    session_key(client->session, player, dir, down, client_now(client));
    client_wake(client);
}

void client_inject(client_t *client, message_type_t type, const void *body)
{
    message_write(session_output(client->session), type, body);
    client_wake(client);
}

static void connect_client(client_t *client)
{
    rig_t *rig = client->rig;
    client->connects = NEVER;
    if (rig->now < client->offline_until) {
        session_lost(client->session, LOSS_OTHER, "network is unreachable", client_now(client));
        return;
    }
    if (rig->is_down) {
        session_lost(client->session, LOSS_REFUSED, "connection refused", client_now(client));
        return;
    }
    int32_t index = 0;
    while (rig->wires[index]) {
        index++;
        assert(index < RIG_WIRES_MAX);
    }
    wire_t *wire = client->wire = rig->wires[index] = alloc_zeroed(1, sizeof *wire);
    wire->owner = client;
    wire->attached = true;
    wire->up_closed = wire->down_closed = NEVER;
    ip_address_t ip = {{[10] = 0xFF, 0xFF, 192, 0, 2, client->host}};
    wire->admission = server_admit(rig->server, client->host ? ip : IP_LOOPBACK, rig->now);
    wire->peer = server_accept_admitted(rig->server, wire, &wire->admission, rig->now);
    if (!rig->overheard) {
        peer_set_private(wire->peer);
    }
    if (client->key) {
        session_set_credentials(
            client->session,
            &(credentials_t){.has_key = true, .key = {{client->key}}, .signer = &NATIVE_SIGNER});
    }
    session_connected(client->session, client_now(client));
}

void client_cut(client_t *client, cut_t cut, int32_t offline_ms)
{
    wire_t *wire = client->wire;
    client->offline_until = client->rig->now + MILLISECONDS(offline_ms);
    if (wire) {
        wire->broken = true;
        pipe_clear(&wire->up);
        pipe_clear(&wire->down);
        wire->up_closed = cut == CUT_RESET ? one_way(wire) : wire->up_closed;
        wire->down_closed = cut == CUT_SILENT ? wire->down_closed : one_way(wire);
    }
}

void client_restart(client_t *client)
{
    hang_up(client);
    session_destroy(client->session);
    scene_free(&client->scene);
    client->scene = (scene_t){0};
    client->viewer.eaten = (dots_t){0};
    start_session(client);
}

static void run_client(client_t *client)
{
    rig_t *rig = client->rig;
    bool stirred = rig->now >= client->due;
    if (rig->now >= client->connects) {
        connect_client(client);
        stirred = true;
    }
    if (rig->now >= client->next_scene) {
        client->next_scene += SECONDS(1) / client->screen_hz;
        session_scene(client->session, client_now(client), &client->scene);
        referee_see_scene(&rig->referee, &client->viewer, &client->scene);
        if (client->scene.has_result) {
            client->has_result = true;
            client->result = client->scene.result;
        }
        if (client->on_scene) {
            client->on_scene(client);
        }
        stirred = true;
    }
    if (stirred) {
        client_wake(client);
    }
}

static void run_wire(rig_t *rig, wire_t *wire)
{
    client_t *client = wire->owner;
    while (pipe_receive(&wire->up, &rig->scratch, &client->weather, &client->rng, rig->now)) {
        if (wire->peer) {
            server_receive(rig->server, wire->peer, bytes_span(&rig->scratch), rig->now);
        }
    }
    if (wire->up.count == 0 && rig->now >= wire->up_closed) {
        wire->up_closed = NEVER;
        release_peer(rig, wire);
    }
    while (pipe_receive(&wire->down, &rig->scratch, &client->weather, &client->rng, rig->now)) {
        if (wire->attached) {
            session_received(client->session, bytes_span(&rig->scratch), client_now(client));
            client_wake(client);
        }
    }
    if (wire->down.count == 0 && rig->now >= wire->down_closed) {
        wire->down_closed = NEVER;
        if (wire->attached) {
            hang_up(client);
            session_lost(client->session, LOSS_OTHER, "reset", client_now(client));
            client_wake(client);
        }
    }
}

static void flush_peer(rig_t *rig, wire_t *wire)
{
    if (!wire->owner->stopped_reading) {
        transmit(wire, peer_output(wire->peer), false);
    }
    if (peer_is_closing(wire->peer)) {
        release_peer(rig, wire);
        wire->down_closed = wire->broken ? wire->down_closed : one_way(wire);
    }
}

static void store_rooms(rig_t *rig)
{
    server_store_rooms(rig->server, rig->now);
    while (rig->room_file.batch) {
        fake_room_file_answer(&rig->room_file, rig->server, rig->now);
    }
}

void rig_stop_server(rig_t *rig, stop_t stop)
{
    fake_store_t *fake_store = &rig->fake_store;
    if (stop == STOP_ORDERLY) {
        fake_workers_drain(&rig->fake_workers, rig->server, rig->now);
        store_rooms(rig);
        fake_store_answer(fake_store, rig->server, rig->now);
        store_rooms(rig);
        server_announce_restart(rig->server);
        server_shut_down(rig->server);
        for (peer_t *peer; (peer = server_take_ready(rig->server));) {
            flush_peer(rig, peer_handle(peer));
        }
    } else if (stop == STOP_KILLED_LATE && rig->room_file.batch) {
        fake_room_file_answer(&rig->room_file, NULL, rig->now);
    }
    rig->room_file.batch = NULL;
    for (int32_t i = 0; i < RIG_WIRES_MAX; i++) {
        wire_t *wire = rig->wires[i];
        if (wire && wire->peer) {
            release_peer(rig, wire);
            wire->down_closed = wire->broken ? wire->down_closed : one_way(wire);
        }
    }
    fake_workers_drain(&rig->fake_workers, rig->server, rig->now);
    bool disk_was_full = fake_store->disk_full;
    fake_store->disk_full = true;
    fake_store_answer(fake_store, rig->server, rig->now);
    fake_store->disk_full = disk_was_full;
    server_config_t config = *server_config(rig->server);
    server_destroy(rig->server);
    rig->server = server_create(&config);
    rig->is_down = true;
}

void rig_start_server(rig_t *rig)
{
    fake_store_t *fake_store = &rig->fake_store;
    if (fake_store->tournament.size > 0) {
        store_tournament_t stored = {1, bytes_span(&fake_store->tournament), fake_store->rulings,
                                     .ruling_count = fake_store->ruling_count};
        server_restore_tournament(rig->server, &stored, rig->now);
    }
    /* The frame at which a room comes back does not follow from the last that was run. */
    bool many_rooms = rig->many_rooms;
    rig->many_rooms = true;
    fake_room_file_load(&rig->room_file, rig->server, rig->now);
    rig->many_rooms = many_rooms;
    rig->referee.turn_began = rig->now - frames_duration(rig->referee.latest.frame);
    rig->is_down = false;
}

static void step(rig_t *rig)
{
    for (int32_t i = 0; i < rig->client_count; i++) {
        run_client(&rig->clients[i]);
    }
    for (int32_t i = 0; i < RIG_WIRES_MAX; i++) {
        wire_t *wire = rig->wires[i];
        if (wire && wire->peer) {
            flush_peer(rig, wire); /* what waited for a slow reader */
        }
        if (wire) {
            run_wire(rig, wire);
        }
        if (wire && !wire->attached && !wire->peer) {
            free_wire(rig, i);
        }
    }
    if (rig->now >= server_deadline(rig->server)) {
        server_advance(rig->server, rig->now);
    }
    fake_workers_advance(&rig->fake_workers, rig->server, rig->now);
    if (rig->room_file.batch && rig->now >= rig->room_file.answer_due) {
        fake_room_file_answer(&rig->room_file, rig->server, rig->now);
    }
    fake_store_answer(&rig->fake_store, rig->server, rig->now);
    if (rig->fake_store.fault.text[0]) {
        rig->referee.fault = rig->fake_store.fault;
    }
    fake_workers_advance(&rig->fake_workers, rig->server, rig->now);
    for (peer_t *peer; (peer = server_take_ready(rig->server));) {
        flush_peer(rig, peer_handle(peer));
    }
}

static micros_t next_event(const rig_t *rig)
{
    micros_t next =
        min_i64(server_deadline(rig->server), fake_workers_deadline(&rig->fake_workers));
    next = min_i64(next, rig->room_file.batch ? rig->room_file.answer_due : NEVER);
    for (int32_t i = 0; i < rig->client_count; i++) {
        const client_t *client = &rig->clients[i];
        next = min_i64(next, min_i64(client->due, min_i64(client->connects, client->next_scene)));
    }
    for (int32_t i = 0; i < RIG_WIRES_MAX; i++) {
        const wire_t *wire = rig->wires[i];
        if (wire) {
            next = min_i64(next, wire->up.count ? pipe_due(&wire->up) : wire->up_closed);
            next = min_i64(next, wire->down.count ? pipe_due(&wire->down) : wire->down_closed);
        }
    }
    return max_i64(next, rig->now);
}

void rig_run_ms(rig_t *rig, int32_t ms)
{
    micros_t end = rig->now + MILLISECONDS(ms);
    for (micros_t next; (next = next_event(rig)) <= end;) {
        rig->now = next;
        step(rig);
    }
    rig->now = end;
}

bool rig_run_to_frame(rig_t *rig, int32_t turn, int32_t frame, int32_t ms_max)
{
    const view_t *latest = &rig->referee.latest;
    for (; ms_max > 0 && referee_is_content(&rig->referee); ms_max -= 10) {
        if (latest->turn > turn || (latest->turn == turn && latest->frame >= frame)) {
            return true;
        }
        rig_run_ms(rig, 10);
    }
    return false;
}

static bool all_are_done(const rig_t *rig)
{
    for (int32_t i = 0; i < rig->client_count; i++) {
        const client_t *client = &rig->clients[i];
        if (!client->has_result && client->scene.status != SESSION_FAILED &&
            client->scene.status != SESSION_LEFT) {
            return false;
        }
    }
    return true;
}

bool rig_run_to_results(rig_t *rig, int32_t ms_max)
{
    for (; ms_max > 0 && referee_is_content(&rig->referee) && !all_are_done(rig); ms_max -= 100) {
        rig_run_ms(rig, 100);
    }
    return referee_is_content(&rig->referee) && all_are_done(rig);
}
