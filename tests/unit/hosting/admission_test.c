#include "base/text.h"
#include "server/core/admin/admin.h"
#include "server/core/net/admission.h"
#include "server/core/net/ip_usage.h"
#include "server/io/ip_text.h"
#include "tests/netsim/habits.h"

#include <stdlib.h>
#include <string.h>

static ip_address_t at(const char *text)
{
    ip_address_t ip;
    cr_assert(ip_parse(text, &ip));
    return ip;
}

static void release_all(rig_t *rig, admission_t *admissions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        server_release(rig->server, &admissions[i], rig->now);
    }
    cr_expect_eq(server_stats(rig->server).connections, 0);
}

Test(admission, an_address_is_one_ipv4_or_an_ipv6_64_and_loopback_has_no_limit)
{
    static const struct {
        const char *address;
        bool admitted;
    } callers[] = {
        {"192.0.2.1", true},   {"::ffff:192.0.2.1", false}, {"192.0.2.2", true},
        {"2001:db8::1", true}, {"2001:db8::f:2", false},    {"2001:db8:0:1::1", true},
        {"127.0.0.1", true},   {"127.0.0.1", true},         {"192.0.2.3", false},
    };
    rig_t *rig = rig_create(
        1, &(server_config_t){.limits = {.connections = 6, .connections_per_address = 1}});
    admission_t admissions[COUNT_OF(callers)];
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        admissions[i] = server_admit(rig->server, at(callers[i].address), rig->now);
        cr_expect_eq(admissions[i].verdict,
                     callers[i].admitted ? ADMISSION_GRANTED : ADMISSION_REFUSED, "%zu", i);
    }
    error_text_t why;
    server_explain(rig->server, &admissions[1], &why);
    cr_expect(strstr(why.text, "your address has reached its limit of 1 connections"));
    server_explain(rig->server, &admissions[8], &why);
    cr_expect(strstr(why.text, "the server has reached its limit of 6 connections"));
    release_all(rig, admissions, COUNT_OF(admissions));
    admissions[0] = server_admit(rig->server, at("192.0.2.1"), rig->now);
    cr_expect_eq(admissions[0].verdict, ADMISSION_GRANTED);
    release_all(rig, admissions, 1);
    rig_destroy(rig);
}

Test(admission, limits_and_bans_go_by_the_address_that_a_proxy_forwards)
{
    bans_t bans = {0};
    error_text_t error;
    server_config_t config = {.limits.connections_per_address = 1, .bans = &bans};
    cr_assert(networks_parse("10.0.0.1", &config.http.trusted_proxies, &error));
    cr_assert(bans_add(&bans, &(ban_t){.network = network_of(at("198.51.100.0"), 120)}, &error));
    rig_t *rig = rig_create(1, &config);
    const char *clients[] = {"192.0.2.1", "192.0.2.1", "198.51.100.9"};
    admission_verdict_t verdicts[] = {ADMISSION_GRANTED, ADMISSION_REFUSED, ADMISSION_BANNED};
    admission_t admissions[3];
    for (size_t i = 0; i < 3; i++) {
        admissions[i] = server_admit(rig->server, at("10.0.0.1"), rig->now);
    }
    for (size_t i = 0; i < 3; i++) {
        cr_expect_eq(admissions[i].verdict, ADMISSION_GRANTED);
        server_forward(rig->server, &admissions[i], at(clients[i]), rig->now);
        cr_expect_eq(admissions[i].verdict, verdicts[i]);
    }
    release_all(rig, admissions, 3);
    rig_destroy(rig);
    bans_free(&bans);
}

Test(admission, those_who_are_being_refused_cannot_use_up_the_descriptors)
{
    rig_t *rig = rig_create(
        1, &(server_config_t){
               .limits = {.sockets = 4, .connections = 2, .connections_per_address = 1}});
    const admission_verdict_t verdicts[] = {ADMISSION_GRANTED, ADMISSION_REFUSED, ADMISSION_REFUSED,
                                            ADMISSION_NONE, ADMISSION_GRANTED};
    admission_t admissions[5];
    for (size_t i = 0; i < 5; i++) {
        admissions[i] = server_admit(rig->server, at(i < 4 ? "192.0.2.1" : "192.0.2.2"), rig->now);
        cr_expect_eq(admissions[i].verdict, verdicts[i], "%zu", i);
    }
    release_all(rig, admissions, 5);
    rig_destroy(rig);
}

Test(admission, spent_limits_outlast_a_connection_in_a_table_of_bounded_size)
{
    static ip_table_t ip_table;
    ip_table_init(&ip_table, 1);
    for (int32_t i = 0; i <= IP_TABLE_ABSENT_MAX; i++) {
        ip_usage_t *ip_usage =
            ip_table_hold(&ip_table, ip_of_v4((uint8_t[]){10, 0, (uint8_t)(i >> 8), (uint8_t)i}));
        ip_usage->tries_refilled_at = 100;
        ip_table_let_go(&ip_table, ip_usage, 0);
    }
    cr_expect_eq(ip_table.absent_count, IP_TABLE_ABSENT_MAX);
    ip_usage_t *oldest = ip_table_hold(&ip_table, at("10.0.0.0"));
    ip_usage_t *next = ip_table_hold(&ip_table, at("10.0.0.1"));
    cr_expect(oldest->tries_refilled_at == 0 && next->tries_refilled_at == 100);
    ip_table_let_go(&ip_table, oldest, 100);
    ip_table_let_go(&ip_table, next, 100);
    cr_expect_eq(ip_table.absent_count, IP_TABLE_ABSENT_MAX - 1);
    ip_table_free(&ip_table);
}

static client_t *knock(rig_t *rig, int32_t players, const char *password)
{
    session_options_t options = bot_with(short_battle(1));
    options.players = players;
    text_copy(options.password, sizeof options.password, password);
    client_t *client = rig_add(rig, options, PERFECT);
    rig_run_ms(rig, 500);
    return client;
}

Test(admission, a_password_guards_play_and_if_wanted_watching)
{
    server_config_t config = {
        .identity = {.name = "Club", .motd = "Be kind", .password = "sesame"}};
    rig_t *rig = rig_create(1, &config);
    expect_failure(knock(rig, 1, ""), "needs a password");
    expect_failure(knock(rig, 1, "sesam"), "not this server's password");
    client_t *player = knock(rig, 1, "sesame");
    cr_expect_str_eq(player->scene.server_name, "Club");
    cr_expect_str_eq(player->scene.motd, "Be kind");
    knock(rig, 0, "");
    cr_expect_eq(server_stats(rig->server).watchers, 1);
    config.identity.password_to_watch = true;
    admin_reconfigure(server_admin(rig->server), &config);
    expect_failure(knock(rig, 0, ""), "needs a password");
    rig->overheard = true;
    expect_failure(knock(rig, 1, "sesame"), "only over TLS");
    rig_destroy(rig);
}

Test(admission, wrong_passwords_run_out_on_loopback_too_but_cost_nobody_their_match)
{
    rig_t *rig = rig_create(
        1, &(server_config_t){.identity.password = "sesame", .limits.password_tries_per_hour = 2});
    client_t *first = knock(rig, 1, "sesame");
    knock(rig, 1, "sesame");
    expect_failure(knock(rig, 1, "a"), "not this server's");
    expect_failure(knock(rig, 1, "b"), "not this server's");
    expect_failure(knock(rig, 1, "sesame"), "limit of 2 wrong passwords an hour");
    client_cut(first, CUT_RESET, 500);
    cr_expect_not(finish(rig)->standings[0].forfeited);
    cr_expect(first->has_result);
    rig_destroy(rig);
}

static bool key_works(rig_t *rig, const char *key, error_text_t *error)
{
    admission_t admission;
    peer_t *peer = loopback_accept(rig->server, NULL, &admission, rig->now);
    peer_set_private(peer);
    bool works = admission_check_host(peer, key, error);
    loopback_disconnect(rig->server, peer, &admission, rig->now);
    return works;
}

Test(admission, wrong_keys_run_out_on_loopback_but_do_not_lock_out_the_servers_own_user)
{
    error_text_t error;
    rig_t *rig = rig_create(1, &(server_config_t){.host_keys = {"lasting", "local"},
                                                  .limits.password_tries_per_hour = 2});
    cr_expect(key_works(rig, "lasting", &error));
    cr_expect_not(key_works(rig, "a", &error) || key_works(rig, "b", &error));
    cr_expect_not(key_works(rig, "lasting", &error));
    cr_expect(strstr(error.text, "limit of 2 wrong keys"), "%s", error.text);
    cr_expect(key_works(rig, "local", &error));
    rig_destroy(rig);
}

static client_t *bring_code(rig_t *rig, const char *code)
{
    session_options_t options = named("Ann", person_with(short_battle(1)));
    text_copy(options.codes[0], NAME_CODE_SIZE, code);
    return rig_seat(rig, options, PERFECT);
}

Test(admission, wrong_codes_for_a_name_run_out_too)
{
    rig_t *rig = rig_create(1, &(server_config_t){.limits.password_tries_per_hour = 2});
    rig->fake_store.reserved[rig->fake_store.reserved_count++] =
        (name_claim_t){"Ann", .code = "RIGHT"};
    client_t *without = bring_code(rig, "");
    expect_failure(without, "is reserved");
    cr_expect_eq(without->scene.refusal, REFUSED_NAME_RESERVED);
    expect_failure(bring_code(rig, "A"), "not the code");
    expect_failure(bring_code(rig, "B"), "not the code");
    expect_failure(bring_code(rig, "RIGHT"), "limit of 2 wrong codes");
    rig_run_ms(rig, 31 * MINUTE_MS);
    cr_expect_eq(bring_code(rig, "RIGHT")->scene.people[0].kind, PLAYER_CLAIMED);
    rig_destroy(rig);
}
