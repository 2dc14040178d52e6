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
    char long_one[400] = "";
    memset(long_one, 'a', sizeof long_one - 1);
    const char *cases[][2] = {
        {"", "not an address"},       {"a b", "not an address"},
        {"[::1", "not an address"},   {":80", "not an address"},
        {"host:", "a port is"},       {"host:0", "a port is"},
        {"host:65536", "a port is"},  {"http://host", "starts with pacbattle://"},
        {"host/ab", "a room's name"}, {"host/seventeenletters7", "a room's name"},
        {long_one, "too long"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        address_t address;
        error_text_t error;
        cr_assert_not(address_parse(cases[i][0], &address, &error), "%s", cases[i][0]);
        cr_expect(strstr(error.text, cases[i][1]), "%s: %s", cases[i][0], error.text);
    }
}
