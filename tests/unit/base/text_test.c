#include "base/error.h"
#include "base/text.h"

#include <criterion/criterion.h>

Test(text, counts_characters_of_any_script)
{
    cr_expect_eq(text_printable_length(span_of_text("Zoë 李🙂")), 6);
}

Test(text, refuses_malformed_and_invisible_characters)
{
    const char *bad[] = {"\x80",         "\xC0\xAF", "\xE4\xB8",     "\xED\xA0\x80",
                         "\xF5\x80\x80", "a\x1b[2J", "\xE2\x80\x8B", "\xC2\x9B"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_expect_eq(text_printable_length(span_of_text(bad[i])), -1, "case %zu", i);
    }
}

Test(text, a_copy_never_splits_a_character)
{
    char copy[5];
    text_copy(copy, sizeof copy, "ab李");
    cr_expect_str_eq(copy, "ab");
}

Test(text, problems_cannot_drive_a_terminal)
{
    error_text_t error;
    error_set(&error, "bad name %s", "\x1b[2J\n");
    cr_expect_str_eq(error.text, "bad name ?[2J?");
}

Test(text, json_strings_are_escaped)
{
    bytes_t out = {0};
    text_add_json(&out, "\"a\\\n\xFF é");
    cr_expect_str_eq(bytes_text(&out), "\"\\\"a\\\\\\u000a\\ufffd é\"");
    bytes_free(&out);
}

Test(text, integers_are_whole_and_in_range)
{
    int64_t value = 0;
    cr_expect(text_to_integer("-12", -20, 20, &value));
    cr_expect_eq(value, -12);
    cr_expect_not(text_to_integer("", 0, 9, &value));
    cr_expect_not(text_to_integer("1x", 0, 9, &value));
    cr_expect_not(text_to_integer("10", 0, 9, &value));
    cr_expect_not(text_to_integer("99999999999999999999", 0, INT64_MAX, &value));
}
