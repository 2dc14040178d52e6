/* Whatever bytes come, however they are cut, the web side answers in HTTP, and every connection
 * ends by itself. The first byte of the input is the size of the pieces and the second has flags.
 */
#include "tests/fuzz/fuzz_target.h"

#include "tests/unit/web/http_rig.h"

#include <stdlib.h>
#include <string.h>

enum { HAS_TLS = 1, THROUGH_PROXY = 2, STALLS = 4, SLOW_STORE = 8, IS_SLOW = 16, ENDS_INPUT = 32 };
enum { REPLAY_SIZE = STORE_CHUNK_MAX + 9, LEAPS_MAX = 20 };

static void answer(const store_request_t *request, store_reply_t *reply)
{
    if (request->kind == STORE_REPLAY) {
        store_chunk_t *chunk = &reply->as.chunk;
        memcpy(chunk->match, request->as.replay.match, sizeof chunk->match);
        chunk->offset = request->as.replay.offset;
        chunk->total = REPLAY_SIZE;
        chunk->size = min_i32(REPLAY_SIZE - chunk->offset, STORE_CHUNK_MAX);
    } else if (request->kind == STORE_ARCHIVE) {
        reply->as.archive.match_count = 1;
    } else {
        reply->status = STORE_REFUSED;
    }
}

static void send_in_pieces(caller_t *caller, span_t bytes, size_t piece, uint8_t flags)
{
    for (size_t at = 0; at < bytes.size && caller->http_connection; at += piece) {
        size_t size = piece < bytes.size - at ? piece : bytes.size - at;
        http_rig_send(caller, (span_t){bytes.data + at, size});
        http_rig_wait(flags & IS_SLOW ? TICK_MICROS : 0);
    }
    if (caller->http_connection && (flags & ENDS_INPUT)) {
        http_connection_end_input(caller->http_connection, http_rig.now);
    }
}

/* Making a server costs more than most inputs do. */
static void open_once(ip_address_t proxy)
{
    if (!http_rig.server) {
        networks_t only_proxy = {1, {network_of(proxy, IP_BITS)}};
        http_rig.store = answer;
        http_rig_open((server_config_t){.limits.rooms = 2,
                                        .http = {.enabled = true,
                                                 .idle_seconds = 15,
                                                 .metrics_from = {1, {network_of(proxy, 0)}},
                                                 .trusted_proxies = only_proxy}});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const ip_address_t proxy = {{0xfd, [15] = 1}};
    if (size < 2) {
        return 0;
    }
    open_once(proxy);
    uint8_t flags = data[1];
    caller_t *caller = http_rig_call(flags & THROUGH_PROXY ? proxy : IP_LOOPBACK, flags & HAS_TLS);
    caller->stalled = flags & STALLS;
    http_rig.store_is_slow = flags & SLOW_STORE;
    send_in_pieces(caller, (span_t){data + 2, size - 2}, data[0] ? data[0] : size, flags);
    caller->stalled = http_rig.store_is_slow = false;
    http_rig_settle();
    for (int32_t leaps = 0; caller->http_connection; leaps++) {
        if (leaps == LEAPS_MAX) {
            abort();
        }
        http_rig_wait(SECONDS(1));
    }
    if (caller->heard.size > 0 && strncmp(bytes_text(&caller->heard), "HTTP/1.1 ", 9) != 0) {
        abort();
    }
    return 0;
}
