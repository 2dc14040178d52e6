#include "base/hash.h"
#include "protocol/framing.h"
#include "server/http/websocket.h"
#include "tests/unit/web/requests.h"

enum { MORE = 0x00, LAST = 0x80, FIRST = 0x02, BINARY = 0x82 };
enum { CLOSE = 0x88, PING = 0x89, PONG = 0x8A };

#define SPAN_OF(text) ((span_t){(const uint8_t *)(text), sizeof(text) - 1})

static const join_t BOTS_MATCH = {
    .room = "ROOM", .name_count = 1, .names = {"Ada"}, .settings = {.bots = 1, .rounds = 99}};

typedef struct {
    int32_t pings, pongs, close_code;
    int32_t messages[MSG_UNKNOWN + 1];
} tally_t;

/* Of all that the caller has heard, which must be well formed. */
static tally_t tally(const caller_t *caller)
{
    tally_t tally = {0};
    frame_reader_t reader = {0};
    for (const uint8_t *at = caller->heard.data; at < caller->heard.data + caller->heard.size;) {
        cr_assert(tally.close_code == 0 && at[1] < 127);
        span_t payload =
            at[1] < 126 ? (span_t){at + 2, at[1]} : (span_t){at + 4, (size_t)(at[2] << 8 | at[3])};
        tally.pings += at[0] == PING;
        tally.pongs += at[0] == PONG;
        if (at[0] == CLOSE) {
            tally.close_code = payload.data[0] << 8 | payload.data[1];
        } else if (at[0] == BINARY) {
            frame_reader_feed(&reader, payload);
        }
        at = payload.data + payload.size;
    }
    span_t frame;
    error_text_t error;
    decoder_t *decoder = decoder_create(FROM_SERVER);
    for (read_t read; (read = frame_reader_next(&reader, &frame, &error)) != READ_MORE;) {
        cr_assert(read == READ_PREAMBLE || read == READ_FRAME);
        if (read == READ_FRAME) {
            tally.messages[decoder_read(decoder, frame, &error)->type]++;
        }
    }
    decoder_destroy(decoder);
    frame_reader_free(&reader);
    return tally;
}

static void pass_seconds_with_pongs(int32_t seconds, caller_t *first, caller_t *second)
{
    while (seconds-- > 0) {
        http_rig_wait(SECONDS(1));
        send_frame(first, PONG, (span_t){0});
        send_frame(second, PONG, (span_t){0});
    }
}

TestSuite(websocket, .init = open_as_usual, .fini = http_rig_close);

Test(websocket, the_handshake_is_checked_and_proved)
{
    EXPECT_HAS(say(http_rig_call(STRANGER, false), HTTP_RIG_UPGRADE "\r\n"),
               "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n");
    cr_expect_eq(status_of(get("/ws")), 426);
#define ASKS "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: "
    EXPECT_HAS(get_from(STRANGER, "/ws", ASKS "8\r\n"), "Sec-WebSocket-Version: 13\r\n");
    cr_expect_eq(status_of(get_from(STRANGER, "/ws", ASKS "13\r\n")), 400);
    cr_expect_eq(status_of(get_from(STRANGER, "/ws", ASKS "13\r\nSec-WebSocket-Key: a=\r\n")), 400);
}

Test(websocket, the_stream_comes_through_however_it_is_cut)
{
    rng_t rng = {.seed = 8};
    for (int32_t round = 0; round < 100; round++) {
        bytes_t sent = {0};
        bytes_t wire = {0};
        for (int32_t part = 0; part < 4; part++) {
            size_t start = sent.size;
            for (int32_t left = rng_below(&rng, round % 10 ? 140 : 9000); left > 0; left--) {
                bytes_add_byte(&sent, (uint8_t)rng_below(&rng, 256));
            }
            uint8_t first = part == 0 ? FIRST : part == 1 ? MORE : part == 2 ? LAST : BINARY;
            http_rig_add_frame(
                &wire, first,
                (span_t){(const uint8_t *)bytes_text(&sent) + start, sent.size - start});
            http_rig_add_frame(&wire, PING, span_of_text(part == 3 ? "last" : "other"));
        }
        websocket_t socket = {0};
        bytes_t plain = {0};
        bytes_t out = {0};
        for (size_t at = 0, size = 0; at < wire.size; at += size) {
            size = (size_t)min_i32(1 + rng_below(&rng, 1 + round * round), (int)(wire.size - at));
            websocket_receive(&socket, (span_t){wire.data + at, size}, &plain, &out, 0);
        }
        cr_assert_eq(plain.size, sent.size);
        cr_assert_arr_eq(plain.data, sent.data, sent.size);
        cr_assert_null(socket.parser, "it holds a parser between frames");
        websocket_send(&socket, (span_t){0}, &out);
        cr_assert_str_eq(bytes_text(&out), "\x8A\x04last");
        websocket_free(&socket);
        bytes_free(&sent);
        bytes_free(&wire);
        bytes_free(&plain);
        bytes_free(&out);
    }
}

Test(websocket, each_length_is_written_in_its_shortest_form)
{
    static const uint8_t ZEROS[65536];
    const struct {
        size_t size;
        span_t head;
    } CASES[] = {{125, SPAN_OF("\x82\x7D")},
                 {126, SPAN_OF("\x82\x7E\0\x7E")},
                 {65535, SPAN_OF("\x82\x7E\xFF\xFF")},
                 {65536, SPAN_OF("\x82\x7F\0\0\0\0\0\1\0\0")}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        bytes_t out = {0};
        websocket_send(&(websocket_t){0}, (span_t){ZEROS, CASES[i].size}, &out);
        cr_expect_eq(out.size, CASES[i].head.size + CASES[i].size);
        cr_expect_arr_eq(out.data, CASES[i].head.data, CASES[i].head.size);
        bytes_free(&out);
    }
}

Test(websocket, a_bad_frame_closes_with_its_code)
{
    const struct {
        span_t frames;
        int32_t code;
    } CASES[] = {
        {SPAN_OF("\x82\x01x"), 1002},                       /* unmasked */
        {SPAN_OF("\xC2\x80mask"), 1002},                    /* a reserved bit */
        {SPAN_OF("\x83\x80mask"), 1002},                    /* a reserved opcode */
        {SPAN_OF("\x80\x80mask"), 1002},                    /* continues nothing */
        {SPAN_OF("\x02\x80mask\x82\x80mask"), 1002},        /* interrupts a message */
        {SPAN_OF("\x09\x80mask"), 1002},                    /* a ping in fragments */
        {SPAN_OF("\x89\xFE\0\x7Emaskx"), 1002},             /* a long ping */
        {SPAN_OF("\x82\xFE\0\1maskx"), 1002},               /* a padded length */
        {SPAN_OF("\x88\x81maskx"), 1002},                   /* half a code */
        {SPAN_OF("\x81\x81maskx"), 1003},                   /* text */
        {SPAN_OF("\x82\xFF\0\0\0\0\0\1\0\1maskx"), 1009},   /* a byte too long */
        {SPAN_OF("\x82\xFF\x7F\0\0\0\0\0\0\0maskx"), 1009}, /* far too long */
        {SPAN_OF("\x02\x81\0\0\0\0\x89\x80\xFF\0\0\0\0\0\1\0\0maskx"), 1009}, /* in all */
        {SPAN_OF("\x88\x80mask"), 1000},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        caller_t *caller = open_socket(STRANGER, false, "");
        http_rig_send(caller, CASES[i].frames);
        cr_expect_eq(tally(caller).close_code, CASES[i].code, "case %zu", i);
        cr_assert_null(caller->http_connection, "case %zu", i);
    }
}

Test(websocket, a_flood_of_pings_queues_one_pong_and_is_closed)
{
    caller_t *caller = open_socket(STRANGER, false, "");
    caller->stalled = true;
    for (int32_t i = 0; i <= WEBSOCKET_FRAME_BURST; i++) {
        send_frame(caller, PING, span_of_text("hello"));
    }
    caller->stalled = false;
    http_rig_settle();
    cr_expect_eq(tally(caller).pongs, 1);
    cr_expect_eq(tally(caller).close_code, 1008);
}

Test(websocket, pongs_alone_keep_a_throttled_page_connected)
{
    caller_t *caller = open_socket(STRANGER, false, "");
    send_join(caller, &(join_t){.purpose = JOIN_TV});
    for (int32_t pings = 1; pings <= 20; pings++) {
        http_rig_wait(MILLISECONDS(1500));
        cr_assert_eq(tally(caller).pings, pings);
        send_frame(caller, PONG, (span_t){0});
    }
    cr_assert(caller->http_connection);
    http_rig_wait(SECONDS(5));
    cr_expect_null(caller->http_connection);
}

Test(websocket, pongs_do_not_excuse_one_that_never_joins)
{
    caller_t *caller = open_socket(STRANGER, false, "");
    pass_seconds_with_pongs(9, caller, caller);
    cr_expect_eq(tally(caller).messages[MSG_REFUSAL], 1);
    cr_expect_null(caller->http_connection);
}

Test(websocket, a_slow_watcher_skips_to_a_keyframe_and_a_stalled_one_is_dropped)
{
    caller_t *player = open_socket(STRANGER, false, "");
    caller_t *watcher = open_socket(STRANGER, false, "");
    send_join(player, &BOTS_MATCH);
    send_join(watcher, &(join_t){.room = "ROOM"});
    watcher->stalled = true;
    pass_seconds_with_pongs(20, player, watcher);
    watcher->stalled = false;
    http_rig_settle();
    int32_t keyframes = tally(watcher).messages[MSG_KEYFRAME];
    pass_seconds_with_pongs(1, player, watcher);
    cr_expect_eq(tally(watcher).messages[MSG_KEYFRAME], keyframes + 1);
    cr_expect_lt(tally(watcher).messages[MSG_DELTA], tally(player).messages[MSG_DELTA] - 20);

    watcher->stalled = true;
    pass_seconds_with_pongs(40, player, watcher);
    cr_expect(watcher->was_cut && player->http_connection);
}
