#include "tests/unit/web/http_rig.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

http_rig_t http_rig;

static int64_t draw_seed(void *context)
{
    (void)context;
    return (int64_t)(hash_add(0, http_rig.seeds++) >> 1);
}

static bool take_store_request(void *context, const store_request_t *request)
{
    (void)context;
    if (http_rig.pending_count == HTTP_RIG_REQUESTS_MAX) {
        return false;
    }
    http_rig.pending_requests[http_rig.pending_count++] = *request;
    return true;
}

static usage_t read_usage(void)
{
    return (usage_t){http_rig.now, 1 << 20};
}

void http_rig_open(server_config_t config)
{
    config.seed = draw_seed;
    config.store = http_rig.store ? take_store_request : NULL;
    http_rig.now = SECONDS(1000);
    http_rig.seeds = 0;
    http_rig.server = server_create(&config);
    http_rig.web = web_create(http_rig.server, read_usage);
}

void http_rig_close(void)
{
    for (int32_t i = 0; i < HTTP_RIG_CALLERS; i++) {
        http_rig_hang_up(&http_rig.callers[i]);
        bytes_free(&http_rig.callers[i].heard);
    }
    http_rig.store_is_slow = false;
    http_rig_settle();
    web_destroy(http_rig.web);
    server_destroy(http_rig.server);
}

caller_t *http_rig_call(ip_address_t ip, bool has_tls)
{
    for (caller_t *caller = http_rig.callers; caller < http_rig.callers + HTTP_RIG_CALLERS;
         caller++) {
        if (!caller->http_connection) {
            bytes_free(&caller->heard);
            *caller = (caller_t){.admission = server_admit(http_rig.server, ip, http_rig.now)};
            caller->http_connection = http_connection_open(http_rig.web, caller, &caller->admission,
                                                           has_tls, http_rig.now);
            return caller;
        }
    }
    abort();
}

void http_rig_hang_up(caller_t *caller)
{
    if (caller->http_connection) {
        http_connection_close(caller->http_connection, http_rig.now);
        server_release(http_rig.server, &caller->admission, http_rig.now);
        caller->http_connection = NULL;
    }
}

static void flush(caller_t *caller)
{
    while (!caller->stalled &&
           http_connection_write(caller->http_connection, &caller->heard, http_rig.now)) {
    }
    http_connection_notice_peer(caller->http_connection, http_rig.now);
    if (!caller->stalled && http_connection_is_over(caller->http_connection)) {
        http_rig_hang_up(caller);
    }
}

static void answer_store_request(void)
{
    static store_reply_t reply;
    store_request_t request = http_rig.pending_requests[0];
    memmove(http_rig.pending_requests, http_rig.pending_requests + 1,
            (size_t)--http_rig.pending_count * sizeof request);
    memset(&reply, 0, sizeof reply);
    reply.kind = request.kind;
    reply.ticket = request.ticket;
    http_rig.store(&request, &reply);
    if (request.kind == STORE_SAVE) {
        request.as.save.replay.release(request.as.save.replay.source);
    }
    server_take_store_reply(http_rig.server, &reply, http_rig.now);
}

static void run_ready(void)
{
    for (;;) {
        peer_t *peer = server_take_ready(http_rig.server);
        caller_t *caller = peer ? peer_handle(peer) : http_take_ready(http_rig.web);
        if (caller) {
            flush(caller);
        } else if (http_rig.pending_count > 0 && !http_rig.store_is_slow) {
            answer_store_request();
        } else {
            return;
        }
    }
}

void http_rig_settle(void)
{
    for (int32_t i = 0; i < HTTP_RIG_CALLERS; i++) {
        if (http_rig.callers[i].http_connection) {
            flush(&http_rig.callers[i]);
        }
    }
    run_ready();
}

void http_rig_send(caller_t *caller, span_t bytes)
{
    if (caller->http_connection) {
        http_connection_receive(caller->http_connection, bytes, http_rig.now);
        run_ready();
    }
}

void http_rig_wait(micros_t span)
{
    for (micros_t end = http_rig.now + span; http_rig.now < end;) {
        http_rig.now = min_i64(end, http_rig.now + TICK_MICROS);
        server_advance(http_rig.server, http_rig.now);
        for (caller_t *caller = http_rig.callers; caller < http_rig.callers + HTTP_RIG_CALLERS;
             caller++) {
            if (caller->http_connection &&
                !http_connection_advance(caller->http_connection, http_rig.now)) {
                caller->was_cut = true;
                http_rig_hang_up(caller);
            }
        }
        run_ready();
    }
}

void http_rig_add_frame(bytes_t *out, uint8_t first, span_t payload)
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
