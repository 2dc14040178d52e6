#include "client/native/seat_file.h"
#include "tests/unit/io/home.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

TestSuite(seat_file, .init = home_create, .fini = home_remove);

static session_options_t visit(const char *server, transport_t transport, bool keep)
{
    error_text_t error;
    address_t address;
    cr_assert(address_parse(server, &address, &error));
    address.transport = transport;
    session_options_t options = {.room = DEFAULT_ROOM, .players = 1, .names = {"Ada"}};
    seat_file_t seat;
    seat_file_open(&seat, &address, &options);
    seat_file_close(&seat, keep);
    return options;
}

Test(seat_file, a_kept_key_is_used_again_but_not_elsewhere_nor_in_plain)
{
    const char *home = getenv("XDG_DATA_HOME");
    cr_assert(home && setenv("XDG_STATE_HOME", home, 1) == 0);
    session_options_t first = visit("club.example", TRANSPORT_AUTOMATIC, true);
    session_options_t elsewhere = visit("other.example", TRANSPORT_AUTOMATIC, false);
    session_options_t plain = visit("club.example", TRANSPORT_PLAIN, false);
    session_options_t again = visit("club.example", TRANSPORT_TLS, false);
    session_options_t afterwards = visit("club.example", TRANSPORT_TLS, false);
    cr_expect_str_neq(elsewhere.seat_key, first.seat_key);
    cr_expect_str_neq(plain.seat_key, first.seat_key);
    cr_expect_str_eq(again.seat_key, first.seat_key);
    cr_expect_str_neq(afterwards.seat_key, first.seat_key);

    char folder[PATH_SIZE];
    cr_expect(user_path(FOLDER_STATE, "seats", folder) && rmdir(folder) == 0, "no key is left");
}
