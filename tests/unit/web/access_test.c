#include "base/text.h"
#include "server/http/proxy_trust.h"
#include "server/http/routes.h"
#include "tests/unit/web/requests.h"

#include <stdio.h>

#define PROXY IPV4(10, 0, 0, 1)

TestSuite(access, .fini = http_rig_close);

Test(access, only_a_trusted_proxy_can_say_who_is_asking, .init = open_as_usual)
{
    const ip_address_t nobody = {0};
    const ip_address_t six = {{0x20, 0x01, 0x0d, 0xb8, [15] = 1}};
    const struct {
        ip_address_t socket;
        const char *list, *scheme;
        ip_address_t client;
        bool has_tls, is_private;
    } CASES[] = {
        {IP_LOOPBACK, NULL, NULL, IP_LOOPBACK, false, true},
        {STRANGER, "127.0.0.1", "https", STRANGER, false, false},
        {STRANGER, "127.0.0.1", NULL, STRANGER, true, true},
        {IP_LOOPBACK, "127.0.0.1", "http", nobody, false, false},
        {IP_LOOPBACK, "192.0.2.7", "https", nobody, false, true},
        {PROXY, "127.0.0.1, 192.0.2.7 ,10.0.0.2", "https", STRANGER, true, true},
        {PROXY, "192.0.2.7:4711", "https", STRANGER, false, false},
        {PROXY, "192.0.2.7", "http", STRANGER, true, false},
        {PROXY, "2001:db8::1", NULL, six, false, false},
        {PROXY, "[2001:db8::1]:80", NULL, six, false, false},
        {PROXY, "127.0.0.1, unknown", NULL, nobody, false, false},
        {PROXY, NULL, "http", nobody, false, false},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        request_t request = {.headers = {[HEADER_X_FORWARDED_FOR] = CASES[i].list,
                                         [HEADER_X_FORWARDED_PROTO] = CASES[i].scheme}};
        http_client_t client =
            client_of(&request, CASES[i].socket, CASES[i].has_tls, server_config(http_rig.server));
        cr_expect_arr_eq(&client.ip, &CASES[i].client, sizeof(ip_address_t), "case %zu", i);
        cr_expect_eq(client.is_private, CASES[i].is_private, "case %zu", i);
    }
}

Test(access, another_sites_page_in_the_hosts_browser_is_a_stranger, .init = open_as_usual)
{
    const struct {
        const char *page, *site;
        bool is_local;
    } CASES[] = {
        {"http://localhost:1980", NULL, true},
        {"https://localhost", NULL, true},
        {"http://127.0.0.1:8000", "cross-site", true},
        {"http://[::1]:1980", NULL, true},
        {NULL, "same-origin", true},
        {NULL, "cross-site", false},
        {"https://site.example", NULL, false},
        {"http://localhost.example:1980", "same-origin", false},
        {"http://127.0.0.1.example", NULL, false},
        {"null", NULL, false},
        {"", NULL, false},
    };
    const server_config_t no_proxies = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        request_t request = {
            .headers = {[HEADER_ORIGIN] = CASES[i].page, [HEADER_FETCH_SITE] = CASES[i].site}};
        http_client_t client = client_of(&request, IP_LOOPBACK, false, &no_proxies);
        cr_expect_eq(ip_address_is_loopback(client.ip), CASES[i].is_local, "case %zu", i);
        cr_expect_eq(client.is_private, CASES[i].is_local, "case %zu", i);
        cr_expect(client_of(&request, IP_LOOPBACK, true, &no_proxies).is_private);
    }
    const char *foreign = "Origin: https://site.example\r\n";
    cr_expect_eq(status_of(get_from(IP_LOOPBACK, "/metrics", foreign)), 403);
    for (int32_t i = 0; i < ADDRESS_REQUEST_BURST; i++) {
        cr_assert_eq(status_of(get_from(IP_LOOPBACK, "/api/v1/rooms", foreign)), 200);
    }
    cr_expect_eq(status_of(get_from(IP_LOOPBACK, "/api/v1/rooms", foreign)), 429);
    cr_expect_eq(status_of(get("/api/v1/rooms")), 200);
}

static const char *ask_for(ip_address_t ip, const char *host, const char *headers)
{
    bytes_t request = {0};
    bytes_printf(&request, "GET /metrics HTTP/1.1\r\nHost: %s\r\n%s\r\n", host, headers);
    caller_t *caller = http_rig_call(ip, false);
    const char *response = say(caller, bytes_text(&request));
    http_rig_hang_up(caller);
    bytes_free(&request);
    return response;
}

Test(access, loopback_under_another_name_is_a_stranger, .init = open_as_usual)
{
    const char *const OURS[] = {"localhost",  "LocalHost:1980", "127.0.0.1:1980", "127.9.9.9",
                                "[::1]:1980", "[::1]",          "0.0.0.0:1980",   "[::]:1980"};
    const char *const OTHERS[] = {
        "site.example:1980", "localhost.example", "127.0.0.1.example", "localhostess",
        "192.0.2.7",         "[2001:db8::1]",     "printer",           ""};
    for (size_t i = 0; i < COUNT_OF(OURS); i++) {
        cr_expect_eq(status_of(ask_for(IP_LOOPBACK, OURS[i], "")), 200, "%s", OURS[i]);
    }
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        EXPECT_HAS(ask_for(IPV4(127, 0, 0, 1), OTHERS[i], ""), "ask for localhost");
        request_t request = {.headers = {[HEADER_HOST] = OTHERS[i]}};
        http_client_t client =
            client_of(&request, IP_LOOPBACK, false, server_config(http_rig.server));
        cr_expect_not(client.is_private || ip_address_is_loopback(client.ip), "%s", OTHERS[i]);
    }
    cr_expect_eq(status_of(say(http_rig_call(IP_LOOPBACK, false), "GET /metrics HTTP/1.0\r\n\r\n")),
                 200);
}

Test(access, metrics_that_were_opened_answer_under_any_name)
{
    server_config_t config = usual_config();
    config.http.metrics_from = (networks_t){1, {network_of(STRANGER, IP_BITS)}};
    http_rig_open(config);
    cr_expect_eq(status_of(ask_for(STRANGER, "games.example", "")), 200);
    cr_expect_eq(status_of(ask_for(PROXY, "games.example", "X-Forwarded-For: 192.0.2.7\r\n")), 200);
    cr_expect_eq(status_of(ask_for(IP_LOOPBACK, "games.example", "")), 403);
    http_rig_close();
    config.http.metrics_from.items[0] = network_of(STRANGER, IP_V4_PREFIX);
    http_rig_open(config);
    cr_expect_eq(status_of(ask_for(IPV4(127, 0, 0, 1), "games.example", "")), 200);
}

Test(access, a_page_cannot_pass_for_a_proxy_on_loopback)
{
    server_config_t config = usual_config();
    config.identity = (server_identity_t){.public_address = "games.example:1980"};
    config.http.trusted_proxies = config.http.metrics_from;
    config.http.metrics_from = (networks_t){1, {network_of(STRANGER, IP_BITS)}};
    http_rig_open(config);
    const char *claim = "X-Forwarded-For: 192.0.2.7\r\n";
    const char *const BELIEVED[] = {"127.0.0.1:1980", "upstream", "Games.Example", "192.0.2.1:443"};
    for (size_t i = 0; i < COUNT_OF(BELIEVED); i++) {
        cr_expect_eq(status_of(ask_for(IP_LOOPBACK, BELIEVED[i], claim)), 200, "case %zu", i);
    }
    cr_expect_eq(status_of(ask_for(IP_LOOPBACK, "site.example:1980", claim)), 403);
    cr_expect_eq(status_of(ask_for(IP_LOOPBACK, "games.example.site.example", claim)), 403);
    const char *leave = say(http_rig_call(IP_LOOPBACK, false),
                            "OPTIONS /api/v1/rooms HTTP/1.1\r\nHost: localhost\r\n\r\n");
    EXPECT_HAS(leave, "Allow-Headers: Authorization, Cache-Control, Content-Type\r\n");

    request_t request = {.headers = {[HEADER_X_FORWARDED_FOR] = "127.0.0.1"}};
    http_client_t beside = client_of(&request, IP_LOOPBACK, false, &config);
    cr_expect(beside.is_private && !ip_address_is_loopback(beside.ip));
}

Test(access, such_a_page_cannot_try_passwords_on_a_plain_websocket)
{
    server_config_t config = usual_config();
    config.identity = (server_identity_t){.password = "sesame"};
    http_rig_open(config);
    join_t join = {.room = "MAIN", .name_count = 1, .names = {"Cy"}, .password = "sesame"};
    send_join(open_socket(IP_LOOPBACK, false, "Origin: https://site.example\r\n"), &join);
    EXPECT_HAS(get("/api/v1/rooms"), "\"total\":0");
    send_join(open_socket(IP_LOOPBACK, false, "Origin: http://localhost:1980\r\n"), &join);
    EXPECT_HAS(get("/api/v1/rooms"), "\"total\":1");
}

Test(access, metrics_are_for_this_computer_and_keep_the_name_as_text)
{
    server_config_t config = usual_config();
    text_copy(config.identity.name, sizeof config.identity.name, "<b>\"x\\</b>");
    http_rig_open(config);
    EXPECT_HAS(get("/metrics"), "name=\"<b>\\\"x\\\\</b>\"} 1\n");
    EXPECT_HAS(get("/api/v1/server"), "{\"name\":\"<b>\\\"x\\\\</b>\",");
    EXPECT_HAS(get("/metrics"), "http_responses_total{class=\"2xx\"} 2\n");
    cr_expect_eq(count_of(get("/metrics"), "Access-Control"), 0);
    cr_expect_eq(status_of(get_from(STRANGER, "/metrics", "")), 403);
    const char *const SIGNS[] = {"X-Forwarded-For: 127.0.0.1\r\n", "X-Real-IP: ::1\r\n",
                                 "Forwarded: for=_x\r\n", "Via: 1.1 p\r\n", "X-Forwarded-For:\r\n"};
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        cr_expect_eq(status_of(get_from(IP_LOOPBACK, "/metrics", SIGNS[i])), 403);
        cr_expect_eq(status_of(get_from(PROXY, "/metrics", SIGNS[i])), 403);
    }
}

Test(access, each_address_behind_a_proxy_has_its_own_allowance, .init = open_as_usual)
{
    const char *first = "X-Forwarded-For: 192.0.2.7\r\n";
    for (int32_t i = 0; i < ADDRESS_REQUEST_BURST; i++) {
        cr_assert_eq(status_of(get_from(PROXY, "/api/v1/rooms", first)), 200);
    }
    caller_t *proxy = http_rig_call(PROXY, false);
    cr_expect_eq(status_of(get_on(proxy, "/api/v1/rooms", first)), 429);
    cr_expect_eq(status_of(get_on(proxy, "/api/v1/rooms", "X-Forwarded-For: 192.0.2.8\r\n")), 200);
    cr_expect_eq(status_of(get_from(STRANGER, "/api/v1/rooms", "")), 429);
    cr_expect_eq(status_of(get_from(STRANGER, "/", "")), 200);
    http_rig_wait(SECONDS(1));
    cr_expect_eq(status_of(get_on(proxy, "/api/v1/rooms", first)), 200);
}

Test(access, a_full_server_says_so_but_can_still_be_monitored)
{
    server_config_t config = usual_config();
    config.limits.connections = 1;
    http_rig_open(config);
    http_rig_call(STRANGER, false);
    EXPECT_HAS(get("/"), "limit of 1 connections; try again later\",\"status\":503}");
    cr_expect_eq(status_of(get("/healthz")), 200);
    EXPECT_HAS(get("/metrics"), "refusals_total{reason=\"connections\"} 3\n");
}

#define RIGHT "Authorization: Bearer open s\xC3\xA9same\r\n"

static void open_closed_house(void)
{
    server_config_t config = usual_config();
    config.identity =
        (server_identity_t){.password = "open s\xC3\xA9same", .password_to_watch = true};
    config.limits.password_tries_per_hour = 3;
    http_rig_open(config);
}

Test(access, a_password_for_watchers_is_the_apis_too, .init = open_closed_house)
{
    EXPECT_HAS(get("/api/v1/rooms"), "WWW-Authenticate: Bearer\r\n");
    cr_expect_eq(status_of(get("/api/v1/matches/a/replay")), 401);
    cr_expect_eq(status_of(get("/")), 200);
    cr_expect_eq(status_of(get_from(IP_LOOPBACK, "/api/v1/rooms", RIGHT)), 200);
    cr_expect_eq(status_of(get_from(STRANGER, "/api/v1/rooms", RIGHT)), 403);
    cr_expect_eq(
        status_of(get_from(IP_LOOPBACK, "/api/v1/rooms", RIGHT "Origin: https://site.example\r\n")),
        403);
    caller_t *secure = http_rig_call(STRANGER, true);
    cr_expect_eq(status_of(get_on(secure, "/api/v1/rooms", RIGHT)), 200);
    cr_expect_eq(status_of(get_on(secure, "/api/v1/rooms", "")), 401);
}

Test(access, the_api_and_the_game_share_the_tries, .init = open_closed_house)
{
    char too_long[2 * PASSWORD_SIZE + 32];
    snprintf(too_long, sizeof too_long, "Authorization: Bearer %0*d\r\n", 2 * PASSWORD_SIZE, 0);
    caller_t *secure = http_rig_call(STRANGER, true);
    cr_expect_eq(status_of(get_on(secure, "/api/v1/rooms", "authorization: bearer open\r\n")), 401);
    cr_expect_eq(status_of(get_on(secure, "/api/v1/rooms", too_long)), 401);
    cr_expect_eq(status_of(get_on(secure, "/api/v1/rooms", RIGHT)), 200);
    send_join(open_socket(STRANGER, true, ""), &(join_t){.room = "MAIN", .password = "guess"});
    http_rig_hang_up(secure);
    secure = http_rig_call(STRANGER, true);
    EXPECT_HAS(get_on(secure, "/api/v1/rooms", RIGHT), "an hour; try again later\",\"status\":429");
    EXPECT_HAS(get("/metrics"), "refusals_total{reason=\"password\"} 3\n");
    http_rig_hang_up(secure);
    http_rig_wait(SECONDS(3600) / 3);
    cr_expect_eq(status_of(get_on(http_rig_call(STRANGER, true), "/api/v1/rooms", RIGHT)), 200);
}

Test(access, with_the_web_off_only_monitoring_is_left)
{
    server_config_t config = usual_config();
    config.http.enabled = false;
    http_rig_open(config);
    cr_expect_eq(status_of(get("/")), 404);
    cr_expect_eq(status_of(get("/api/v1/rooms")), 404);
    cr_expect_eq(status_of(say(http_rig_call(STRANGER, false), HTTP_RIG_UPGRADE "\r\n")), 404);
    cr_expect_eq(status_of(get("/healthz")), 200);
}
