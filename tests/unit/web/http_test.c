#include "server/http/request.h"
#include "tests/unit/web/requests.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#define HEALTH "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"

TestSuite(http, .init = open_as_usual, .fini = http_rig_close);

Test(http, each_kind_of_request_gets_its_status)
{
    static const struct {
        const char *request;
        int32_t status;
        bool stays_open;
    } CASES[] = {
        {HEALTH, 200, true},
        {"GET /healthz HTTP/1.0\r\n\r\n", 200, false},
        {"GET /healthz HTTP/1.1\r\nhOsT: h\r\nConnection: Close\r\n\r\n", 200, false},
        {"GET /h%65althz?x=%zz HTTP/1.1\r\nHost: h\r\nContent-Length: 0\r\n\r\n", 200, true},
        {"GET http://h:1/healthz HTTP/1.1\r\nHost: h\r\n\r\n", 200, true},
        {"GET http://h HTTP/1.1\r\nHost: h\r\n\r\n", 200, true},
        {"GET / HTTP/1.1\r\nHost: h\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n", 200, true},
        {"OPTIONS /api/v1/rooms HTTP/1.1\r\nHost: h\r\n\r\n", 204, true},
        {"GET /../index.html HTTP/1.1\r\nHost: h\r\n\r\n", 404, true},
        {"GET /%2e%2e%2findex.html HTTP/1.1\r\nHost: h\r\n\r\n", 404, true},
        {"GET //index.html HTTP/1.1\r\nHost: h\r\n\r\n", 404, true},
        {"GET /api/v1/matches//replay HTTP/1.1\r\nHost: h\r\n\r\n", 404, true},
        {"GET /api/v1/scores HTTP/1.1\r\nHost: h\r\n\r\n", 404, true}, /* there is no store */
        {"GET /index.html%00 HTTP/1.1\r\nHost: h\r\n\r\n", 400, false},
        {"GET /a%0d%0aX:%20y HTTP/1.1\r\nHost: h\r\n\r\n", 400, false},
        {"GET /%ff HTTP/1.1\r\nHost: h\r\n\r\n", 400, false},
        {"GET /%4 HTTP/1.1\r\nHost: h\r\n\r\n", 400, false},
        {"GET * HTTP/1.1\r\nHost: h\r\n\r\n", 400, false},
        {"GET / HTTP/1.1\r\n\r\n", 400, false},
        {"GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", 400, false},
        {"GET / HTTP/1.1\r\nHost : h\r\n\r\n", 400, false},
        {"GET / HTTP/1.1\r\nHost: h\r\nContent-Length: -1\r\n\r\n", 400, false},
        {"SSH-2.0-OpenSSH\r\n", 400, false},
        {"POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 99999999999\r\n\r\n", 405, false},
        {"CONNECT h:80 HTTP/1.1\r\nHost: h\r\n\r\n", 405, false},
        {"GET / HTTP/1.1\r\nHost: h\r\nContent-Length: 35\r\n\r\n" HEALTH, 413, false},
        {"GET / HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 413, false},
        {"GET / HTTP/2.0\r\nHost: h\r\n\r\n", 505, false},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        caller_t *caller = http_rig_call(STRANGER, false);
        const char *response = say(caller, CASES[i].request);
        cr_expect_eq(status_of(response), CASES[i].status, "%s%s", CASES[i].request, response);
        cr_expect_eq(count_of(response, "Content-Security-Policy: default-src 'none'"), 1);
        cr_expect_eq(caller->http_connection != NULL, CASES[i].stays_open, "%s", CASES[i].request);
        cr_expect_eq(count_of(response, "Connection: close"), !CASES[i].stays_open);
        cr_expect_eq(count_of(response, "{\"error\":\""), CASES[i].status >= 400);
        http_rig_hang_up(caller);
    }
}

Test(http, sizes_are_refused_just_past_their_limits)
{
    static char text[REQUEST_HEAD_MAX];
    snprintf(text, sizeof text, "/%0*d", REQUEST_TARGET_MAX - 1, 0);
    cr_expect_eq(status_of(get(text)), 404);
    snprintf(text, sizeof text, "/%0*d", REQUEST_TARGET_MAX, 0);
    cr_expect_eq(status_of(get(text)), 414);
    int room = REQUEST_HEAD_MAX - (int)strlen(HEALTH "Cookie: \r\n");
    snprintf(text, sizeof text, "Cookie: %0*d\r\n", room, 0);
    cr_expect_eq(status_of(get_from(STRANGER, "/healthz", text)), 200);
    snprintf(text, sizeof text, "Cookie: %0*d\r\n", room + 1, 0);
    cr_expect_eq(status_of(get_from(STRANGER, "/healthz", text)), 431);
    snprintf(text, sizeof text, "Via: %0*d\r\n", REQUEST_KEPT_MAX, 0);
    cr_expect_eq(status_of(get_from(STRANGER, "/healthz", text)), 431);
}

Test(http, pipelined_requests_are_answered_in_order_however_they_are_cut)
{
    span_t all = span_of_text(HEALTH "HEAD /nothing HTTP/1.1\r\nHost: h\r\n\r\n"
                                     "GET /api/v1/rooms HTTP/1.1\r\nHost: h\r\n\r\n");
    caller_t *whole = http_rig_call(IP_LOOPBACK, false);
    http_rig_send(whole, all);
    const char *expected = bytes_text(&whole->heard);
    EXPECT_HAS(expected, "\r\n\r\nok\nHTTP/1.1 404");
    EXPECT_HAS(expected, "\r\n\r\nHTTP/1.1 200");
    EXPECT_HAS(expected, "\"rooms\":[]");
    for (size_t step = 1; step < all.size; step++) {
        caller_t *caller = http_rig_call(IP_LOOPBACK, false);
        for (size_t at = 0; at < all.size; at += step) {
            http_rig_send(caller,
                          (span_t){all.data + at, step < all.size - at ? step : all.size - at});
        }
        cr_expect_str_eq(bytes_text(&caller->heard), expected);
        http_rig_hang_up(caller);
    }
}

Test(http, a_flood_of_requests_ends_with_a_refusal)
{
    caller_t *caller = http_rig_call(IP_LOOPBACK, false);
    int32_t served = 0;
    while (served < 1000 && status_of(say(caller, HEALTH)) == 200) {
        served++;
    }
    cr_expect_eq(served, 400);
    cr_expect_eq(status_of(bytes_text(&caller->heard)), 429);
    cr_expect_null(caller->http_connection);
}

Test(http, a_request_that_trickles_in_gains_no_time)
{
    caller_t *caller = http_rig_call(STRANGER, false);
    for (int32_t round = 0; round < 2; round++) {
        say(caller, "GET /healthz HTTP/1.1\r\nHost: ");
        for (int32_t second = 0; second < 7; second++) {
            http_rig_wait(SECONDS(1));
            cr_assert_str_empty(say(caller, "h"));
        }
        if (round == 0) {
            cr_assert_eq(status_of(say(caller, "\r\n\r\n")), 200);
            http_rig_wait(SECONDS(14));
        }
    }
    http_rig_wait(SECONDS(1));
    cr_expect_eq(status_of(bytes_text(&caller->heard)), 408);
    cr_expect_null(caller->http_connection);
}

Test(http, an_idle_connection_is_closed_without_a_word)
{
    caller_t *caller = http_rig_call(STRANGER, false);
    say(caller, HEALTH);
    caller->heard.size = 0;
    http_rig_wait(SECONDS(14));
    cr_expect(caller->http_connection);
    http_rig_wait(SECONDS(1));
    cr_expect(!caller->http_connection && !caller->was_cut && caller->heard.size == 0);
}

Test(http, a_file_is_the_same_compressed_and_is_not_sent_twice)
{
    char plain[8192];
    char header[128];
    const char *response = get_from(STRANGER, "/", "Accept-Encoding: br, gzip;q=0.0\r\n");
    EXPECT_HAS(response, "Content-Type: text/html");
    snprintf(plain, sizeof plain, "%s", body_of(response));
    EXPECT_HAS(plain, "</html>");
    const char *tag = strstr(response, "ETag: ");
    cr_assert(tag);
    snprintf(header, sizeof header, "If-None-Match: \"x\", %.*s\r\n", (int)strcspn(tag + 6, "\r"),
             tag + 6);

    caller_t *caller = http_rig_call(STRANGER, false);
    response = get_on(caller, "/index.html", "Accept-Encoding: br, GZIP; q=0.5\r\n");
    char unpacked[sizeof plain] = "";
    z_stream stream = {.next_in = (Bytef *)body_of(response),
                       .avail_in = (uInt)(response + caller->heard.size - body_of(response)),
                       .next_out = (Bytef *)unpacked,
                       .avail_out = sizeof unpacked - 1};
    inflateInit2(&stream, 16 + MAX_WBITS);
    cr_expect_eq(inflate(&stream, Z_FINISH), Z_STREAM_END);
    inflateEnd(&stream);
    cr_expect_str_eq(unpacked, plain);

    response = get_on(caller, "/", header);
    cr_expect_eq(status_of(response), 304);
    cr_expect_str_empty(body_of(response));
    cr_expect_eq(status_of(get_on(caller, "/", "If-None-Match: W/\"0123456789ab\"\r\n")), 200);
}

Test(http, the_files_of_this_edition_are_kept_for_good_and_those_of_another_are_gone)
{
    const char *response = get_from(STRANGER, "/", "");
    EXPECT_HAS(response, "Cache-Control: no-cache\r\n");
    char edition[32];
    char path[128];
    const char *link = strstr(response, "\"assets/");
    cr_assert(link && sscanf(link, "\"assets/%31[^/]", edition) == 1);

    snprintf(path, sizeof path, "/assets/%s/icon.svg", edition);
    response = get_from(STRANGER, path, "");
    EXPECT_HAS(response, "Content-Type: image/svg+xml\r\n");
    EXPECT_HAS(response, "Cache-Control: max-age=31536000, immutable\r\n");

    static const struct {
        const char *after_edition;
        int32_t status;
    } UNKEPT[] = {{"/site.js", 200}, {"/absent.js", 404}, {"0/icon.svg", 410}, {"/", 404}};
    for (size_t i = 0; i < COUNT_OF(UNKEPT); i++) {
        snprintf(path, sizeof path, "/assets/%s%s", edition, UNKEPT[i].after_edition);
        response = get_from(STRANGER, path, "");
        cr_expect_eq(status_of(response), UNKEPT[i].status, "%s", path);
        EXPECT_HAS(response, "Cache-Control: no-cache\r\n");
    }
    cr_expect_eq(status_of(get_from(STRANGER, "/assets/0123456789ab/icon.svg", "")), 410);
    cr_expect_eq(status_of(get_from(STRANGER, "/icon.svg", "")), 404);
}
