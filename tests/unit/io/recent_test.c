#include "client/native/recent.h"
#include "tests/unit/io/home.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

TestSuite(recent, .init = home_create, .fini = home_remove);

static error_text_t error;
static recent_t recent;

Test(recent, is_bounded_with_the_latest_first_and_each_once)
{
    for (int32_t port = 1; port <= 20; port++) {
        char text[32];
        snprintf(text, sizeof text, "[fd00::1]:%d", port);
        cr_assert(recent_add(at(text), &error));
    }
    cr_assert(recent_add(at("pacbattle://[FD00::1]:15/ROOM"), &error));
    cr_assert(recent_remove(at("[fd00::1]:20"), &error));
    cr_assert(recent_load(&recent, &error));
    cr_assert_eq(recent.count, RECENT_MAX - 1);
    cr_expect(recent.servers[0].port == 15 && recent.servers[1].port == 19);
    cr_expect_eq(recent.servers[RECENT_MAX - 2].port, 9);
    cr_expect_str_empty(recent.servers[0].room);
}

Test(recent, reads_as_an_editor_saves_it)
{
    home_write("recent-servers",
               "\xef\xbb\xbf# mine\r\nPacbattle recent-servers, version 1\r\n\r\n  club:7\t\r\n");
    cr_assert(recent_load(&recent, &error));
    cr_expect(recent.count == 1 && recent.servers[0].port == 7);
}

Test(recent, a_damaged_file_is_left_alone)
{
    const char *damaged = "pacbattle recent-servers, version 1\nclub:7\nno address\n";
    home_write("recent-servers", damaged);
    cr_expect(!recent_load(&recent, &error) && recent.count == 0);
    cr_expect(!recent_add(at("club"), &error));
    cr_expect_str_eq(home_read("recent-servers"), damaged);
}

Test(recent, a_file_in_another_encoding_is_refused_with_its_line)
{
    home_write("recent-servers", "# caf\xE9\npacbattle recent-servers, version 1\n");
    cr_expect(!recent_load(&recent, &error) && strstr(error.text, "line 1 of "), "%s", error.text);
    home_write("recent-servers", "pacbattle recent-servers, version 1\nclub:7\ncaf\xE9:7\n");
    cr_expect(!recent_load(&recent, &error) && recent.count == 0);
    cr_expect(strstr(error.text, "line 3 of ") && strstr(error.text, "not UTF-8"), "%s",
              error.text);
}
