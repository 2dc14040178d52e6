#include "base/numbers.h"
#include "client/native/identity.h"
#include "client/native/known_hosts.h"
#include "platform/name_keys.h"
#include "tests/unit/io/home.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TestSuite(identity, .init = home_create, .fini = home_remove);
TestSuite(known_hosts, .init = home_create, .fini = home_remove);

typedef struct {
    char text[SECRET_SIZE];
} secret_t;

static error_text_t error;

/* The fingerprint is that digit, over and over. */
static security_t showing(security_kind_t kind, char digit)
{
    security_t security = {.kind = kind};
    memset(security.fingerprint, digit, FINGERPRINT_SIZE - 1);
    return security;
}

static secret_t secret_for(const char *name, const char *server, security_kind_t kind, char digit)
{
    secret_t secret;
    security_t security = showing(kind, digit);
    cr_assert(identity_secret(at(server), &security, name, secret.text, &error), "%s", error.text);
    cr_assert(kind == SECURITY_PLAIN || hex_is_exactly(secret.text, 64));
    return secret;
}

static bool same(secret_t a, secret_t b)
{
    return strcmp(a.text, b.text) == 0;
}

Test(identity, a_name_has_one_secret_however_it_is_typed)
{
    secret_t zoe = secret_for("Zo\u00eb B", "localhost:1", SECURITY_LOOPBACK, 'a');
    cr_expect(same(zoe, secret_for(" ZOE\u0308  b ", "[::1]:2", SECURITY_LOOPBACK, 'a')));
    cr_expect(!same(zoe, secret_for("# =1+2", "localhost:1", SECURITY_LOOPBACK, 'a')));
    cr_expect(same(zoe, secret_for("Zo\u00eb B", "localhost:1", SECURITY_LOOPBACK, 'a')));
}

Test(identity, each_server_on_this_computer_has_its_own_secret)
{
    secret_t ada = secret_for("Ada", "localhost", SECURITY_LOOPBACK, 'a');
    cr_expect(!same(ada, secret_for("Ada", "localhost", SECURITY_LOOPBACK, 'b')));
    cr_expect(same(ada, secret_for("Ada", "10.0.0.5", SECURITY_PINNED, 'a')));
    security_t unknown = {.kind = SECURITY_LOOPBACK};
    cr_assert(identity_secret(at("localhost"), &unknown, "Ada", ada.text, &error));
    cr_expect_str_empty(ada.text);
}

#define OLD_SECRET "94ccb7e3ff618f746ac9f2ce8ec5d901eb41f7e2b87d3ffb0fd5a65264b0fa68"
#define OLD_NAMES "pacbattle names, version 1\nthis-computer - " OLD_SECRET " Ada\n"

static const uint8_t SALT[NAME_SALT_SIZE] = {1, 2, 3};

/* Where the proof of `owning` is among those for the taken name Ada on the server 'a', or -1. */
static int32_t place_of_proof(const char *owning, int32_t expected_count)
{
    security_t security = showing(SECURITY_PINNED, 'a');
    secret_t sent = secret_for("Ada", "club", SECURITY_PINNED, 'a');
    key_seed_t seed = key_seed_of_secret(SALT, owning);
    signature_t wanted = name_proof_make(&seed, security.fingerprint, sent.text);
    bytes_t proofs = {0};
    identity_prove(at("club"), &security, &(taken_name_t){"ADA", sent.text, SALT}, 1, &proofs);
    cr_expect_eq(proofs.size, (size_t)expected_count * NAME_PROOF_SIZE);
    int32_t place = -1;
    for (size_t from = 0; from < proofs.size; from += NAME_PROOF_SIZE) {
        if (memcmp(proofs.data + from, &wanted, sizeof wanted) == 0) {
            place = (int32_t)(from / NAME_PROOF_SIZE);
        }
    }
    bytes_free(&proofs);
    return place;
}

Test(identity, the_shared_secret_of_release_1_serves_only_for_proofs)
{
    home_write("names", OLD_NAMES);
    cr_expect_str_neq(secret_for("Ada", "localhost", SECURITY_LOOPBACK, 'a').text, OLD_SECRET);
    cr_expect_eq(place_of_proof(OLD_SECRET, 1), 0);
}

Test(identity, the_likeliest_proofs_come_first)
{
    secret_t elsewhere = secret_for("Ada", "other", SECURITY_PINNED, 'c');
    secret_t earlier = secret_for("Ada", "club", SECURITY_PINNED, 'b');
    secret_t renamed = secret_for("Bo", "10.0.0.5", SECURITY_PINNED, 'a');
    secret_t unlikely = secret_for("Cy", "other", SECURITY_PINNED, 'c');
    cr_expect_eq(place_of_proof(earlier.text, 4), 0);
    cr_expect_eq(place_of_proof(elsewhere.text, 4), 1);
    cr_expect_eq(place_of_proof(renamed.text, 4), 2);
    cr_expect_eq(place_of_proof(unlikely.text, 4), 3);
}

Test(identity, many_short_lived_servers_do_not_crowd_out_the_old_secret)
{
    bytes_t text = {0};
    bytes_add_text(&text, OLD_NAMES);
    for (int32_t i = 1; i <= 2 * NAME_PROOFS_MAX; i++) {
        bytes_printf(&text, "127.0.0.1:%d %064d %064d Ada\n", i, i, i);
    }
    home_write("names", bytes_text(&text));
    bytes_free(&text);
    cr_expect_eq(place_of_proof(OLD_SECRET, NAME_PROOFS_MAX), 0);
}

static bool exports(const char *server, const char *fingerprint, const char *secret)
{
    bytes_t text = {0};
    bool found =
        identity_export((identity_filter_t){NULL, at(server), fingerprint}, &text, &error) &&
        strstr(bytes_text(&text), secret);
    bytes_free(&text);
    return found;
}

Test(identity, a_server_is_exported_by_any_of_its_addresses)
{
    home_write("names", OLD_NAMES);
    secret_t ada = secret_for("Ada", "127.0.0.1:7", SECURITY_LOOPBACK, 'a');
    secret_t bo = secret_for("Bo", "club", SECURITY_PINNED, 'a');
    secret_t other = secret_for("Ada", "localhost:8", SECURITY_LOOPBACK, 'b');
    security_t known = showing(SECURITY_PINNED, 'a');
    cr_expect(exports("club", NULL, ada.text) && exports("localhost:7", NULL, bo.text));
    cr_expect(exports("10.0.0.5", known.fingerprint, ada.text));
    cr_expect(!exports("club", NULL, other.text) && !exports("localhost:7", NULL, other.text));
    cr_expect(!exports("club", NULL, OLD_SECRET) && exports("localhost:7", NULL, OLD_SECRET));
    cr_expect(exports(IDENTITY_THIS_COMPUTER, NULL, other.text));
    cr_expect(!exports(IDENTITY_THIS_COMPUTER, known.fingerprint, other.text));

    identity_t *list = NULL;
    int32_t count = 0;
    cr_assert(identity_list(&list, &count, &error) && count == 3);
    cr_expect_str_eq(list[0].server, IDENTITY_THIS_COMPUTER);
    cr_expect_str_eq(list[0].fingerprint, known.fingerprint);
    free(list);
}

Test(identity, a_plain_remote_link_gets_none)
{
    secret_for("Ada", "club", SECURITY_PINNED, 'a');
    secret_for("Ada", "localhost", SECURITY_LOOPBACK, 'b');
    cr_expect_str_empty(secret_for("Ada", "club", SECURITY_PLAIN, 0).text);
}

Test(identity, a_secret_follows_the_certificate_and_not_the_address)
{
    secret_t ada = secret_for("Ada", "10.0.0.5", SECURITY_PINNED, 'a');
    cr_expect(same(ada, secret_for("Ada", "10.0.0.9:7", SECURITY_PINNED, 'a')));
    cr_expect(!same(ada, secret_for("Ada", "10.0.0.5", SECURITY_PINNED, 'b')));
    cr_expect(same(ada, secret_for("Ada", "10.0.0.5", SECURITY_PINNED, 'a')));
}

Test(identity, a_public_certificate_vouches_for_its_own_address_only)
{
    secret_t ada = secret_for("Ada", "club.example", SECURITY_PINNED, 'a');
    cr_expect(same(ada, secret_for("Ada", "Club.example", SECURITY_PUBLIC, 'b')));
    cr_expect(same(ada, secret_for("Ada", "club.example", SECURITY_PUBLIC, 'c')));
    cr_expect(!same(ada, secret_for("Ada", "club.example:7", SECURITY_PUBLIC, 'd')));
}

Test(identity, a_relay_that_later_shows_its_own_certificate_gets_nothing)
{
    secret_t ada = secret_for("Ada", "club.example", SECURITY_PINNED, 'a');
    cr_expect(same(ada, secret_for("Ada", "relay.example", SECURITY_PINNED, 'a')));
    cr_expect(!same(ada, secret_for("Ada", "relay.example", SECURITY_PUBLIC, 'b')));
}

Test(identity, names_move_to_a_new_certificate_only_on_the_players_word)
{
    cr_assert(known_hosts_accept(at("club"), showing(0, 'a').fingerprint, false, &error));
    secret_t ada = secret_for("Ada", "club", SECURITY_PINNED, 'a');
    cr_assert(known_hosts_accept(at("club"), showing(0, 'b').fingerprint, false, &error));
    cr_expect(!same(ada, secret_for("Ada", "club", SECURITY_PINNED, 'b')));
    cr_assert(known_hosts_accept(at("club"), showing(0, 'b').fingerprint, true, &error));
    cr_expect(same(ada, secret_for("Ada", "club", SECURITY_PINNED, 'b')));
}

Test(identity, an_import_wins_over_a_later_attempt_and_loses_nothing)
{
    secret_t ada = secret_for("Ada", "club", SECURITY_PINNED, 'a');
    secret_t bo = secret_for("Bo", "club", SECURITY_PINNED, 'a');
    bytes_t text = {0};
    cr_assert(
        identity_export((identity_filter_t){.name = "ADA", .server = at("club")}, &text, &error));
    cr_expect(!strstr(bytes_text(&text), bo.text));
    home_write("names", "pacbattle names, version 1\n");
    secret_t attempt = secret_for("Ada", "club", SECURITY_PINNED, 'a');
    for (int32_t expected = 1, added = 0; expected >= 0; expected--) {
        cr_assert(identity_import(bytes_span(&text), "text", &added, &error));
        cr_expect_eq(added, expected);
    }
    cr_expect(same(ada, secret_for("Ada", "club", SECURITY_PINNED, 'a')));
    cr_expect(strstr(home_read("names"), attempt.text));
    identity_t *list = NULL;
    int32_t count = 0;
    cr_assert(identity_list(&list, &count, &error));
    cr_expect_eq(count, 1);
    free(list);
    bytes_free(&text);
}

Test(identity, a_damaged_or_newer_file_gives_no_secret_and_is_left_alone)
{
    const char *const cases[][2] = {
        {"", "does not start with"},
        {"pacbattle names, version 2\n", "newer version"},
        {"pacbattle names, version 1\n\nthis-computer - 12ab Ada\n", "line 3 of"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        home_write("names", cases[i][0]);
        secret_t secret;
        security_t security = showing(SECURITY_LOOPBACK, 'b');
        cr_expect(!identity_secret(at("localhost"), &security, "Ada", secret.text, &error));
        cr_expect_str_empty(secret.text);
        cr_expect(strstr(error.text, cases[i][1]), "%s", error.text);
        cr_expect_str_eq(home_read("names"), cases[i][0]);
    }
}

static bool passes(const char *server, bool is_public, char digit)
{
    security_t security = showing(SECURITY_NONE_YET, digit);
    bool passed = known_hosts_check(at(server), is_public, &(security_t){0}, &security, &error);
    cr_expect_eq(security.certificate_changed, !passed);
    return passed;
}

Test(known_hosts, only_a_public_certificate_may_replace_another_unasked)
{
    cr_expect(passes("club.example", false, 'a'));
    cr_expect(!passes("CLUB.example:1980/ROOM", false, 'b'));
    cr_expect(passes("club.example", false, 'a'));
    cr_expect(passes("club.example", true, 'c'));
    cr_expect(passes("club.example", false, 'c')); /* it has run out */
    cr_expect(!passes("club.example", false, 'a'));
    cr_expect(strstr(error.text, "no longer publicly valid"));
    cr_assert(known_hosts_forget(at("club.example"), &error));
    cr_expect(passes("club.example", false, 'd'));
}

Test(known_hosts, an_address_that_was_pasted_in_twice_is_forgotten_at_once)
{
    bytes_t text = {0};
    bytes_printf(
        &text, "pacbattle certificates, version 1\nclub:7 pinned %s -\nCLUB:7 pinned %s -\n",
        showing(SECURITY_PINNED, 'a').fingerprint, showing(SECURITY_PINNED, 'b').fingerprint);
    home_write("certificates", bytes_text(&text));
    bytes_free(&text);
    cr_expect(!passes("club:7", false, 'c'));
    cr_assert(known_hosts_forget(at("club:7"), &error), "%s", error.text);
    cr_expect(passes("club:7", false, 'c'));
}

Test(known_hosts, the_same_server_is_accepted_at_every_address_but_gets_only_its_own_secrets)
{
    cr_assert(passes("club", false, 'a') && passes("10.0.0.5", false, 'a'));
    cr_assert(passes("other", false, 'c'));
    secret_t ada = secret_for("Ada", "club", SECURITY_PINNED, 'a');
    cr_assert(known_hosts_accept(at("10.0.0.5"), showing(0, 'b').fingerprint, false, &error));
    cr_expect(!passes("club", false, 'b'));
    cr_assert(known_hosts_accept(at("10.0.0.5"), showing(0, 'b').fingerprint, true, &error));
    cr_expect(passes("club", false, 'b') && !passes("other", false, 'b'));
    cr_expect(!same(ada, secret_for("Ada", "10.0.0.5", SECURITY_PINNED, 'b')));
}

Test(known_hosts, the_same_server_can_be_vouched_for_at_a_loopback_address_that_was_never_pinned)
{
    secret_for("Ada", "localhost", SECURITY_LOOPBACK, 'a');
    cr_assert(passes("10.0.0.5", false, 'a'));
    cr_assert(known_hosts_accept(at("localhost"), showing(0, 'b').fingerprint, true, &error));
    cr_expect(passes("10.0.0.5", false, 'b'));
}

Test(known_hosts, the_warning_ends_with_the_whole_command_for_any_usual_address)
{
    for (size_t length = 1; length <= 60; length++) {
        char server[80] = "";
        memset(server, 'x', length);
        memcpy(server + length, ":1980", 6);
        cr_assert(passes(server, length % 2, 'a') && !passes(server, false, 'b'));
        cr_expect(strstr(error.text, server), "%s", error.text);
    }
}

Test(known_hosts, a_session_remembers_what_the_disk_cannot)
{
    unsetenv("HOME");
    unsetenv("XDG_DATA_HOME");
    security_t first = showing(SECURITY_NONE_YET, 'a');
    security_t second = showing(SECURITY_NONE_YET, 'b');
    cr_expect(known_hosts_check(at("club"), false, &(security_t){0}, &first, &error));
    cr_expect(strstr(first.warning.text, "will not be remembered"));
    cr_expect(!known_hosts_check(at("club"), false, &first, &second, &error));
}

static bool gets_secret(const char *name)
{
    secret_t secret;
    security_t security = showing(SECURITY_PINNED, 'a');
    return identity_secret(at("club"), &security, name, secret.text, &error);
}

Test(identity, a_file_that_is_cut_anywhere_is_refused_and_left_alone)
{
    home_write("names", OLD_NAMES);
    cr_assert(gets_secret("Bo"));
    char whole[1024];
    snprintf(whole, sizeof whole, "%s", home_read("names"));
    for (size_t size = 0; size + 1 < strlen(whole); size++) {
        char part[sizeof whole];
        snprintf(part, sizeof part, "%.*s", (int)size, whole);
        home_write("names", part);
        cr_assert_not(gets_secret("Cy"), "cut to %zu bytes", size);
        cr_assert_str_eq(home_read("names"), part);
    }
    home_write("names", whole);
    cr_expect(gets_secret("Cy"));

    home_write("names", "pacbattle names, version 1\nthis-computer - " OLD_SECRET " Ad");
    cr_expect_not(gets_secret("Cy"), "an older release's, cut within a name");
}
