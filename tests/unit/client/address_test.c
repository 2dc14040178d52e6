#include "client/core/address.h"

#include <criterion/criterion.h>
#include <string.h>

Test(address, every_form_is_read_and_written)
{
    const char *cases[][2] = {
        {"games.example", "games.example:1980"},
        {" 127.0.0.1:2000\r\n", "127.0.0.1:2000"},
        {"[::1]:7", "[::1]:7"},
        {"[::1]", "[::1]:1980"},
        {"fe80::1%eth0", "[fe80::1%eth0]:1980"},
        {"PacBattle://host:9/club7/", "pacbattle://host:9/CLUB7"},
        {"pacbattle://[::1]/abc", "pacbattle://[::1]:1980/ABC"},
        {"pacbattle://host", "host:1980"},
        {"host/play", "pacbattle://host:1980/PLAY"},
        {"host:9/Play/club", "pacbattle://host:9/CLUB"},
        {"http://host:9", "host:9"},
        {"http://host:9/play", "host:9"},
        {"http://host:9/#/scores/bots", "host:9"},
        {"HTTP://[::1]:9/PLAY/club/\n", "pacbattle://[::1]:9/CLUB"},
        {"http://host:9/#/room/CLUB", "pacbattle://host:9/CLUB"},
        {"https://host/games/room/CLUB?from=chat", "pacbattle://host:1980/CLUB"},
        {"https://host/games/#/play/CLUB?game=other:7", "pacbattle://other:7/CLUB"},
        {"https://host:8443/play?from=chat&game=[::1]&x", "[::1]:1980"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        address_t address;
        error_text_t error;
        char text[ADDRESS_TEXT_SIZE];
        cr_assert(address_parse(cases[i][0], &address, &error), "%s", error.text);
        address_format(&address, text);
        cr_expect_str_eq(text, cases[i][1]);
    }
}

Test(address, a_wrong_one_is_told_why)
{
    char long_one[500] = "";
    memset(long_one, 'a', sizeof long_one - 1);
    const char *cases[][2] = {
        {"", "not an address"},
        {"a b", "not an address"},
        {"[::1", "not an address"},
        {":80", "not an address"},
        {"host:", "a port is"},
        {"host:0", "a port is"},
        {"host:65536", "a port is"},
        {"ftp://host", "starts with http://"},
        {"host/ab", "a room's name"},
        {"host/seventeenletters7", "a room's name"},
        {"http://", "not an address"},
        {"http://a@host/", "not an address"},
        {"http://host/play/ab", "a room's name"},
        {"http://host/?game=h:0", "a port is"},
        {long_one, "too long"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        address_t address;
        error_text_t error;
        cr_assert_not(address_parse(cases[i][0], &address, &error), "%s", cases[i][0]);
        cr_expect(strstr(error.text, cases[i][1]), "%s: %s", cases[i][0], error.text);
    }
}

Test(address, an_invitation_names_the_game_only_if_its_page_does_not)
{
    const char *cases[][4] = {
        {"http://host:9/", "host:9", "CLUB", "http://host:9/play/CLUB"},
        {"https://Host/games", "host:1980", "", "https://Host/games/play"},
        {"https://[::1]/", "[::1]", "CLUB", "https://[::1]/play/CLUB"},
        {"https://host:8443/", "host", "CLUB", "https://host:8443/play/CLUB?game=host"},
        {"https://host/", "other:1980", "", "https://host/play?game=other:1980"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char link[INVITATION_SIZE];
        invitation_write(cases[i][0], cases[i][1], cases[i][2], link);
        cr_expect_str_eq(link, cases[i][3]);
    }
}
