/* Whatever a few connections send, the server sends only what a client can read, every replay
 * that it saves verifies, and it is idle once they have gone. */
#include "tests/fuzz/fuzz_target.h"

#include "base/hash.h"
#include "protocol/messages.h"
#include "tests/fuzz/script.h"
#include "tests/netsim/clerk.h"

#include <stdlib.h>

enum { CALLERS = 4, TICKS_PER_WAIT = 10, WAITS_MAX = 16, LEAPS_MAX = 400 };

/* A step's byte is deed * CALLERS + caller. */
typedef enum { SEND_FRAME, SEND_BYTES, HANG_UP, WAIT, DEEDS } deed_t;

typedef struct {
    peer_t *peer;
    frame_reader_t reader;
} caller_t;

typedef struct {
    server_t *server;
    micros_t now;
    int32_t seeds, waits;
    clerk_t clerk;
    decoder_t *decoder;
    caller_t callers[CALLERS];
} bench_t;

static int64_t draw_seed(void *context)
{
    return (int64_t)(hash_add(0, ((bench_t *)context)->seeds++) >> 1);
}

static bool ask_clerk(void *context, const store_request_t *request)
{
    return clerk_take(&((bench_t *)context)->clerk, request);
}

static void hang_up(bench_t *bench, caller_t *caller)
{
    if (caller->peer) {
        server_disconnect(bench->server, caller->peer, bench->now);
        frame_reader_free(&caller->reader);
        caller->peer = NULL;
    }
}

static void require_readable(bench_t *bench, frame_reader_t *reader)
{
    span_t frame;
    problem_t problem;
    for (read_t read; (read = frame_reader_next(reader, &frame, &problem)) != READ_MORE;) {
        if (read != READ_PREAMBLE &&
            (read != READ_FRAME || !decoder_read(bench->decoder, frame, &problem))) {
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
        caller->peer = server_accept(bench->server, caller, bench->now);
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
        clerk_answer(&bench->clerk, bench->server, bench->now);
        bench->now += TICK_MICROS;
        server_advance(bench->server, bench->now);
        flush(bench);
    }
}

static void take_step(bench_t *bench, step_t step)
{
    caller_t *caller = &bench->callers[step.deed % CALLERS];
    deed_t deed = (deed_t)(step.deed / CALLERS % DEEDS);
    if (deed == HANG_UP) {
        hang_up(bench, caller);
    } else if (deed != WAIT) {
        send_from(bench, caller, step.bytes, deed == SEND_FRAME);
    } else if (bench->waits++ < WAITS_MAX) {
        wait_a_second(bench);
    }
    flush(bench);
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
        clerk_answer(&bench->clerk, bench->server, bench->now);
    }
}

/* Making a server costs more than most inputs do, and each leaves it idle. */
static bench_t *idle_bench(void)
{
    static bench_t bench;
    if (!bench.server) {
        bench.decoder = decoder_create(FROM_SERVER);
        bench.server = server_create(&(server_config_t){.limits.connections = CALLERS - 1,
                                                        .limits.rooms = 2,
                                                        .context = &bench,
                                                        .store = ask_clerk,
                                                        .seed = draw_seed});
    }
    bench.seeds = bench.waits = 0;
    return &bench;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bench_t *bench = idle_bench();
    step_t step;
    for (span_t script = {data, size}; script_next(&script, &step);) {
        take_step(bench, step);
    }
    for (int32_t i = 0; i < CALLERS; i++) {
        hang_up(bench, &bench->callers[i]);
    }
    require_idle(bench);
    if (bench->clerk.fault.text[0]) {
        abort();
    }
    bytes_free(&bench->clerk.last_replay);
    bench->clerk = (clerk_t){0};
    return 0;
}
