#include "tests/unit/web/porch.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

porch_t porch;

static int64_t draw_seed(void *context)
{
    (void)context;
    return (int64_t)(hash_add(0, porch.seeds++) >> 1);
}

static bool take_errand(void *context, const store_request_t *request)
{
    (void)context;
    if (porch.pending_count == PORCH_REQUESTS_MAX) {
        return false;
    }
    porch.pending_requests[porch.pending_count++] = *request;
    return true;
}

static usage_t read_usage(void)
{
    return (usage_t){porch.now, 1 << 20};
}

void porch_open(server_config_t config)
{
    config.seed = draw_seed;
    config.store = porch.store ? take_errand : NULL;
    porch.now = SECONDS(1000);
    porch.seeds = 0;
    porch.server = server_create(&config);
    porch.web = web_create(porch.server, read_usage);
}

void porch_close(void)
{
    for (int32_t i = 0; i < PORCH_CALLERS; i++) {
        porch_hang_up(&porch.callers[i]);
        bytes_free(&porch.callers[i].heard);
    }
    porch.store_is_slow = false;
    porch_settle();
    web_destroy(porch.web);
    server_destroy(porch.server);
}

caller_t *porch_call(ip_address_t ip, bool has_tls)
{
    for (caller_t *caller = porch.callers; caller < porch.callers + PORCH_CALLERS; caller++) {
        if (!caller->http_connection) {
            bytes_free(&caller->heard);
            *caller = (caller_t){.admission = server_admit(porch.server, ip, porch.now)};
            caller->http_connection =
                http_connection_open(porch.web, caller, &caller->admission, has_tls, porch.now);
            return caller;
        }
    }
    abort();
}

void porch_hang_up(caller_t *caller)
{
    if (caller->http_connection) {
        http_connection_close(caller->http_connection, porch.now);
        server_release(porch.server, &caller->admission, porch.now);
        caller->http_connection = NULL;
    }
}

static void flush(caller_t *caller)
{
    while (!caller->stalled &&
           http_connection_write(caller->http_connection, &caller->heard, porch.now)) {
    }
    http_connection_notice_peer(caller->http_connection, porch.now);
    if (!caller->stalled && http_connection_is_over(caller->http_connection)) {
        porch_hang_up(caller);
    }
}

static void answer_errand(void)
{
    static store_reply_t reply;
    store_request_t request = porch.pending_requests[0];
    memmove(porch.pending_requests, porch.pending_requests + 1,
            (size_t)--porch.pending_count * sizeof request);
    memset(&reply, 0, sizeof reply);
    reply.kind = request.kind;
    reply.ticket = request.ticket;
    porch.store(&request, &reply);
    if (request.kind == STORE_SAVE) {
        request.as.save.replay.release(request.as.save.replay.source);
    }
    server_take_store_reply(porch.server, &reply, porch.now);
}

static void run_ready(void)
{
    for (;;) {
        peer_t *peer = server_take_ready(porch.server);
        caller_t *caller = peer ? peer_handle(peer) : http_take_ready(porch.web);
        if (caller) {
            flush(caller);
        } else if (porch.pending_count > 0 && !porch.store_is_slow) {
            answer_errand();
        } else {
            return;
        }
    }
}

void porch_settle(void)
{
    for (int32_t i = 0; i < PORCH_CALLERS; i++) {
        if (porch.callers[i].http_connection) {
            flush(&porch.callers[i]);
        }
    }
    run_ready();
}

void porch_send(caller_t *caller, span_t bytes)
{
    if (caller->http_connection) {
        http_connection_receive(caller->http_connection, bytes, porch.now);
        run_ready();
    }
}

void porch_wait(micros_t span)
{
    for (micros_t end = porch.now + span; porch.now < end;) {
        porch.now = min_i64(end, porch.now + TICK_MICROS);
        server_advance(porch.server, porch.now);
        for (caller_t *caller = porch.callers; caller < porch.callers + PORCH_CALLERS; caller++) {
            if (caller->http_connection &&
                !http_connection_advance(caller->http_connection, porch.now)) {
                caller->was_cut = true;
                porch_hang_up(caller);
            }
        }
        run_ready();
    }
}

void porch_add_frame(bytes_t *out, uint8_t first, span_t payload)
{
    static const uint8_t MASK[4] = {0x12, 0x00, 0xFE, 0x81};
    int32_t extended = payload.size < 126 ? 0 : payload.size < 65536 ? 2 : 8;
    bytes_add_byte(out, first);
    bytes_add_byte(out, (uint8_t)(0x80 | (extended == 0 ? payload.size : 126 + (extended == 8))));
    while (extended-- > 0) {
        bytes_add_byte(out, (uint8_t)((uint64_t)payload.size >> (8 * extended)));
    }
    bytes_add(out, MASK, sizeof MASK);
    for (size_t i = 0; i < payload.size; i++) {
        bytes_add_byte(out, payload.data[i] ^ MASK[i % 4]);
    }
}
