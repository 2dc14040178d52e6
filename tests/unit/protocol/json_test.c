#include "protocol/json/documents.h"

#include <criterion/criterion.h>

static void expect_json(json_t *value, const char *expected)
{
    bytes_t out = {0};
    bytes_add_json(&out, value);
    cr_expect_str_eq(bytes_text(&out), expected);
    bytes_free(&out);
}

Test(json, a_result_names_the_winner_and_keeps_names_as_text)
{
    expect_json(
        result_to_json(
            &(result_t){.match = "a1",
                        .winner = 1,
                        .level = 1,
                        .seats = 2,
                        .standings = {{"Zoë", 120, .deaths = 3}, {"\"B\\", .score = 4500}}}),
        "{\"match\":\"a1\",\"mode\":\"battle\",\"players\":[\"Zoë\",\"\\\"B\\\\\"],"
        "\"scores\":[120,4500],\"deaths\":[3,0],\"winner\":\"\\\"B\\\\\",\"ending\":\"points\","
        "\"level\":1}");
}

Test(json, a_result_has_null_when_nobody_wins)
{
    expect_json(result_to_json(&(result_t){.match = "b2",
                                           .mode = MODE_ARCADE,
                                           .ending = ENDED_TOGETHER,
                                           .winner = NO_SEAT,
                                           .level = 3,
                                           .seats = 1,
                                           .standings = {{"A", 10, .deaths = 3}}}),
                "{\"match\":\"b2\",\"mode\":\"arcade\",\"players\":[\"A\"],\"scores\":[10],"
                "\"deaths\":[3],\"winner\":null,\"ending\":\"together\",\"level\":3}");
}

Test(json, malformed_text_is_replaced_and_stays_on_one_line)
{
    expect_json(text_to_json("\"a\\\n\xFF é"), "\"\\\"a\\\\\\n\uFFFD é\"");
    expect_json(text_to_json(""), "\"\"");
    expect_json(text_or_null(""), "null");
}

Test(json, a_rounded_number_has_no_more_than_its_decimals)
{
    expect_json(rounded_to_json(1.0 / 3, 2), "0.33");
    expect_json(rounded_to_json(123456.1, 1), "123456.1");
    expect_json(rounded_to_json(3, 2), "3.0");
    expect_json(rounded_to_json(3, 0), "3");
}
