#include "base/text.h"
#include "server/web/client.h"
#include "server/web/inquiries.h"
#include "tests/unit/web/asking.h"

#define PROXY IPV4(10, 0, 0, 1)

TestSuite(access, .fini = porch_close);

Test(access, only_a_trusted_proxy_can_say_who_is_asking, .init = open_as_usual)
{
    const origin_t nobody = {0};
    const origin_t six = {{0x20, 0x01, 0x0d, 0xb8, [15] = 1}};
    const struct {
        origin_t socket;
        const char *list, *scheme;
        origin_t client;
        bool has_tls, is_private;
    } CASES[] = {
        {ORIGIN_LOOPBACK, NULL, NULL, ORIGIN_LOOPBACK, false, true},
        {STRANGER, "127.0.0.1", "https", STRANGER, false, false},
        {STRANGER, "127.0.0.1", NULL, STRANGER, true, true},
        {ORIGIN_LOOPBACK, "127.0.0.1", "http", nobody, false, false},
        {ORIGIN_LOOPBACK, "192.0.2.7", "https", nobody, false, true},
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
        client_t client = client_of(&request, CASES[i].socket, CASES[i].has_tls,
                                    &server_config(porch.server)->http.trusted_proxies);
        cr_expect_arr_eq(&client.origin, &CASES[i].client, sizeof(origin_t), "case %zu", i);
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
    const networks_t no_proxies = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        request_t request = {
            .headers = {[HEADER_ORIGIN] = CASES[i].page, [HEADER_FETCH_SITE] = CASES[i].site}};
        client_t client = client_of(&request, ORIGIN_LOOPBACK, false, &no_proxies);
        cr_expect_eq(origin_is_loopback(client.origin), CASES[i].is_local, "case %zu", i);
        cr_expect_eq(client.is_private, CASES[i].is_local, "case %zu", i);
        cr_expect(client_of(&request, ORIGIN_LOOPBACK, true, &no_proxies).is_private);
    }
    const char *foreign = "Origin: https://site.example\r\n";
    cr_expect_eq(status_of(get_from(ORIGIN_LOOPBACK, "/metrics", foreign)), 403);
    for (int32_t i = 0; i < ADDRESS_REQUEST_BURST; i++) {
        cr_assert_eq(status_of(get_from(ORIGIN_LOOPBACK, "/api/v1/rooms", foreign)), 200);
    }
    cr_expect_eq(status_of(get_from(ORIGIN_LOOPBACK, "/api/v1/rooms", foreign)), 429);
    cr_expect_eq(status_of(get("/api/v1/rooms")), 200);
}

Test(access, such_a_page_cannot_try_passwords_on_a_plain_websocket)
{
    server_config_t config = usual_config();
    config.house = (house_rules_t){.password = "sesame"};
    porch_open(config);
    join_t join = {.room = "MAIN", .name_count = 1, .names = {"Cy"}, .password = "sesame"};
    send_join(open_socket(ORIGIN_LOOPBACK, false, "Origin: https://site.example\r\n"), &join);
    EXPECT_HAS(get("/api/v1/rooms"), "\"total\":0");
    send_join(open_socket(ORIGIN_LOOPBACK, false, "Origin: http://localhost:1980\r\n"), &join);
    EXPECT_HAS(get("/api/v1/rooms"), "\"total\":1");
}

Test(access, metrics_are_for_this_computer_and_keep_the_name_as_text)
{
    server_config_t config = usual_config();
    text_copy(config.house.name, sizeof config.house.name, "<b>\"x\\</b>");
    porch_open(config);
    EXPECT_HAS(get("/metrics"), "name=\"<b>\\\"x\\\\</b>\"} 1\n");
    EXPECT_HAS(get("/api/v1/server"), "{\"name\":\"<b>\\\"x\\\\</b>\",");
    EXPECT_HAS(get("/metrics"), "http_responses_total{class=\"2xx\"} 2\n");
    cr_expect_eq(count_of(get("/metrics"), "Access-Control"), 0);
    cr_expect_eq(status_of(get_from(STRANGER, "/metrics", "")), 403);
    const char *const SIGNS[] = {"X-Forwarded-For: 127.0.0.1\r\n", "X-Real-IP: ::1\r\n",
                                 "Forwarded: for=_x\r\n", "Via: 1.1 p\r\n", "X-Forwarded-For:\r\n"};
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        cr_expect_eq(status_of(get_from(ORIGIN_LOOPBACK, "/metrics", SIGNS[i])), 403);
        cr_expect_eq(status_of(get_from(PROXY, "/metrics", SIGNS[i])), 403);
    }
}

Test(access, each_address_behind_a_proxy_has_its_own_allowance, .init = open_as_usual)
{
    const char *first = "X-Forwarded-For: 192.0.2.7\r\n";
    for (int32_t i = 0; i < ADDRESS_REQUEST_BURST; i++) {
        cr_assert_eq(status_of(get_from(PROXY, "/api/v1/rooms", first)), 200);
    }
    caller_t *proxy = porch_call(PROXY, false);
    cr_expect_eq(status_of(get_on(proxy, "/api/v1/rooms", first)), 429);
    cr_expect_eq(status_of(get_on(proxy, "/api/v1/rooms", "X-Forwarded-For: 192.0.2.8\r\n")), 200);
    cr_expect_eq(status_of(get_from(STRANGER, "/api/v1/rooms", "")), 429);
    cr_expect_eq(status_of(get_from(STRANGER, "/", "")), 200);
    porch_wait(SECONDS(1));
    cr_expect_eq(status_of(get_on(proxy, "/api/v1/rooms", first)), 200);
}

Test(access, a_full_server_says_so_but_can_still_be_monitored)
{
    server_config_t config = usual_config();
    config.limits.connections = 1;
    porch_open(config);
    porch_call(STRANGER, false);
    EXPECT_HAS(get("/"), "limit of 1 connections; try again later\",\"status\":503}");
    cr_expect_eq(status_of(get("/healthz")), 200);
    EXPECT_HAS(get("/metrics"), "refusals_total{reason=\"connections\"} 3\n");
}

Test(access, a_password_for_watchers_shuts_the_api)
{
    server_config_t config = usual_config();
    config.house = (house_rules_t){.password = "sesame", .password_to_watch = true};
    porch_open(config);
    cr_expect_eq(status_of(get("/api/v1/rooms")), 403);
    cr_expect_eq(status_of(get("/api/v1/matches/a/replay")), 403);
    cr_expect_eq(status_of(get("/")), 200);
}

Test(access, with_the_web_off_only_monitoring_is_left)
{
    server_config_t config = usual_config();
    config.http.enabled = false;
    porch_open(config);
    cr_expect_eq(status_of(get("/")), 404);
    cr_expect_eq(status_of(get("/api/v1/rooms")), 404);
    cr_expect_eq(status_of(say(porch_call(STRANGER, false), PORCH_UPGRADE "\r\n")), 404);
    cr_expect_eq(status_of(get("/healthz")), 200);
}
