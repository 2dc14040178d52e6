/* Whatever a few connections send, the server sends only what a client can read, every replay
 * that it saves verifies, and it is idle once they have gone, unless it holds a tournament. */
#include "tests/fuzz/fuzz_target.h"

#include "base/hash.h"
#include "data/questions.h"
#include "protocol/messages.h"
#include "server/core/lobby/lobby.h"
#include "server/core/tournament/hosted.h"
#include "tests/fuzz/script.h"
#include "tests/netsim/fake_store.h"
#include "tests/netsim/loopback.h"

#include <stdlib.h>
#include <string.h>

#define HOST_KEY "key"

enum { CALLERS = 4, TICKS_PER_WAIT = 10, WAITS_MAX = 16, RESTARTS_MAX = 2, LEAPS_MAX = 400 };

/* A step's byte is deed * CALLERS + caller. */
typedef enum { SEND_FRAME, SEND_BYTES, HANG_UP, WAIT, RESTART, LEAP, DEEDS } deed_t;

typedef struct {
    admission_t admission;
    peer_t *peer;
    frame_reader_t reader;
} caller_t;

typedef struct {
    server_t *server;
    micros_t now;
    int32_t seeds, waits, restarts;
    quiz_t quiz;
    fake_store_t fake_store;
    decoder_t *decoder;
    caller_t callers[CALLERS];
} bench_t;

static int64_t draw_seed(void *context)
{
    return (int64_t)(hash_add(0, ((bench_t *)context)->seeds++) >> 1);
}

static bool ask_fake_store(void *context, const store_request_t *request)
{
    return fake_store_take(&((bench_t *)context)->fake_store, request);
}

static void hang_up(bench_t *bench, caller_t *caller)
{
    if (caller->peer) {
        loopback_disconnect(bench->server, caller->peer, &caller->admission, bench->now);
        frame_reader_free(&caller->reader);
        caller->peer = NULL;
    }
}

static void require_readable(bench_t *bench, frame_reader_t *reader)
{
    span_t frame;
    error_text_t error;
    for (read_t read; (read = frame_reader_next(reader, &frame, &error)) != READ_MORE;) {
        if (read != READ_PREAMBLE &&
            (read != READ_FRAME || !decoder_read(bench->decoder, frame, &error))) {
            abort();
        }
    }
}

static void flush(bench_t *bench)
{
    for (peer_t *peer; (peer = server_take_ready(bench->server));) {
        caller_t *caller = peer_handle(peer);
        frame_reader_feed(&caller->reader, bytes_span(peer_output(peer)));
        peer_output(peer)->size = 0;
        require_readable(bench, &caller->reader);
        if (peer_is_closing(peer)) {
            hang_up(bench, caller);
        }
    }
}

static void send_from(bench_t *bench, caller_t *caller, span_t bytes, bool as_frame)
{
    bytes_t sent = {0};
    if (!caller->peer) {
        caller->peer = loopback_accept(bench->server, caller, &caller->admission, bench->now);
        peer_set_private(caller->peer);
        if (as_frame) {
            framing_add_preamble(&sent);
        }
    }
    if (as_frame) {
        script_add_frame(&sent, bytes);
    } else {
        bytes_add(&sent, bytes.data, bytes.size);
    }
    server_receive(bench->server, caller->peer, bytes_span(&sent), bench->now);
    bytes_free(&sent);
}

static void wait_a_second(bench_t *bench)
{
    for (int32_t tick = 0; tick < TICKS_PER_WAIT; tick++) {
        fake_store_answer(&bench->fake_store, bench->server, bench->now);
        bench->now += TICK_MICROS;
        server_advance(bench->server, bench->now);
        flush(bench);
    }
}

static void hang_up_all(bench_t *bench)
{
    for (int32_t i = 0; i < CALLERS; i++) {
        hang_up(bench, &bench->callers[i]);
    }
}

/* As good as a new server, which would take long to read its mazes. */
static void renew_lobby(bench_t *bench)
{
    hang_up_all(bench);
    fake_store_answer(&bench->fake_store, bench->server, bench->now);
    lobby_t *lobby = server_lobby(bench->server);
    hosted_list_free(server_tournaments(bench->server));
    hosted_list_init(server_tournaments(bench->server), &lobby->table);
    room_table_t *table = &lobby->table;
    net_t *net = table->net;
    const maze_catalog_t *catalog = table->catalog;
    room_table_free(table);
    memset(table, 0, sizeof *table);
    room_table_init(table, net, catalog);
    bytes_free(&lobby->listing);
}

/* The bytes, if there are any, stand for the stored record of the first tournament. */
static void restart(bench_t *bench, span_t record)
{
    fake_store_t *fake_store = &bench->fake_store;
    renew_lobby(bench);
    store_tournament_t stored = {1, record.size ? record : bytes_span(&fake_store->tournament),
                                 fake_store->rulings, .ruling_count = fake_store->ruling_count};
    server_restore_tournament(bench->server, &stored, bench->now);
}

static void take_step(bench_t *bench, step_t step)
{
    caller_t *caller = &bench->callers[step.deed % CALLERS];
    deed_t deed = (deed_t)(step.deed / CALLERS % DEEDS);
    if (deed == HANG_UP) {
        hang_up(bench, caller);
    } else if (deed == SEND_FRAME || deed == SEND_BYTES) {
        send_from(bench, caller, step.bytes, deed == SEND_FRAME);
    } else if (deed == RESTART && bench->restarts++ < RESTARTS_MAX) {
        restart(bench, step.bytes);
    } else if (bench->waits++ < WAITS_MAX) {
        bench->now += deed == LEAP ? SECONDS(5) : 0;
        wait_a_second(bench);
    }
    flush(bench);
}

/* A tournament with a set start has booked a wake-up, which outlasts the lobby and must pass. */
static void discard_tournaments(bench_t *bench)
{
    renew_lobby(bench);
    micros_t booked = server_deadline(bench->server);
    bench->now = booked == NEVER ? bench->now : max_i64(bench->now, booked);
}

/* In leaps, which a server takes for being held up, so that no frames are run for nobody. */
static void require_idle(bench_t *bench)
{
    for (int32_t leaps = 0; server_deadline(bench->server) != NEVER; leaps++) {
        if (leaps > LEAPS_MAX) {
            abort();
        }
        bench->now += SECONDS(2);
        server_advance(bench->server, bench->now);
        fake_store_answer(&bench->fake_store, bench->server, bench->now);
    }
}

/* Making a server costs more than most inputs do, and each leaves it idle. */
static bench_t *idle_bench(void)
{
    static bench_t bench;
    if (!bench.server) {
        bench.decoder = decoder_create(FROM_SERVER);
        error_text_t error;
        REQUIRE(quiz_read_csv(shipped_questions(), &bench.quiz, &error));
        bench.server = server_create(&(server_config_t){.limits.connections = CALLERS - 1,
                                                        .limits.rooms = 2,
                                                        .quiz = &bench.quiz,
                                                        .host_keys.lasting = HOST_KEY,
                                                        .keeps_tournaments = true,
                                                        .context = &bench,
                                                        .store = ask_fake_store,
                                                        .seed = draw_seed});
    }
    bench.seeds = bench.waits = bench.restarts = 0;
    return &bench;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bench_t *bench = idle_bench();
    step_t step;
    for (span_t script = {data, size}; script_next(&script, &step);) {
        take_step(bench, step);
    }
    hang_up_all(bench);
    if (server_tournaments(bench->server)->last_id > 0) {
        discard_tournaments(bench);
    }
    require_idle(bench);
    if (bench->fake_store.fault.text[0]) {
        abort();
    }
    bytes_free(&bench->fake_store.last_replay);
    bytes_free(&bench->fake_store.tournament);
    bench->fake_store = (fake_store_t){0};
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed)
{
    return script_mutate(data, size, size_max, seed);
}
