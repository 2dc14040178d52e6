#include "client/app/lobby_text.h"

#include "base/numbers.h"
#include "base/text.h"
#include "match/standard.h"

#include <criterion/criterion.h>

Test(online_words, the_next_name_counts_up_and_stays_a_name)
{
    static const char *const cases[][2] = {
        {"Ada", "Ada 2"},
        {"Ada 9", "Ada 10"},
        {"Ada Lovelace", "Ada Lovelace 2"},
        {"Αλεξανδρόπουλοςα", "Αλεξανδρόπουλο 2"},
        {"abcdefghijklmn 9", "abcdefghijklm 10"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char name[NAME_SIZE];
        text_copy(name, sizeof name, cases[i][0]);
        describe_next_name(name);
        cr_expect_str_eq(name, cases[i][1]);
    }
}

Test(online_words, a_room_says_why_it_is_unrated)
{
    room_info_t room = {
        .seat_count = 2,
        .seats = {{"Ada", SEAT_PRESENT, .kind = PLAYER_CLAIMED, .rating = 1612, .provisional = 1}}};
    cr_expect_str_eq(match_text_stakes(&room).text, "rated");
    room.unrated_reason = UNRATED_OWN_MAZE;
    cr_expect_str_eq(match_text_stakes(&room).text, "unrated: a player's own maze");
    room.seats[1] = (seat_info_t){"Bo", SEAT_PRESENT, .kind = PLAYER_GUEST};
    room.unrated_reason = UNRATED_GUEST;
    cr_expect_str_eq(match_text_stakes(&room).text, "unrated: a guest is playing");
    cr_expect_str_eq(describe_players(&room).text, "Ada (new player) v Bo (guest)");
    room.seats[0].provisional = 0;
    cr_expect_str_eq(describe_players(&room).text, "Ada (rating 1612) v Bo (guest)");
    room.unrated_reason = UNRATED_REASONS;
    cr_expect_str_eq(match_text_stakes(&room).text, "unrated");
}

Test(online_words, a_fingerprint_is_shown_whole)
{
    const char *digits = "0123456789abcdef0123456789abcdeffedcba9876543210fedcba9876543210";
    cr_expect_str_eq(describe_fingerprint(digits, 0).text,
                     "0123 4567 89ab cdef 0123 4567 89ab cdef");
    cr_expect_str_eq(describe_fingerprint(digits, 1).text,
                     "fedc ba98 7654 3210 fedc ba98 7654 3210");
    cr_expect_str_eq(describe_fingerprint("", 1).text, "");
}

Test(online_words, an_age_takes_its_largest_unit_and_forgives_a_wrong_clock)
{
    cr_expect_str_eq(describe_age(500, 100).text, "just now");
    cr_expect_str_eq(describe_age(0, 3599).text, "59 min ago");
    cr_expect_str_eq(describe_age(0, 3600).text, "1 hour ago");
    cr_expect_str_eq(describe_age(0, 200000).text, "2 days ago");
}
