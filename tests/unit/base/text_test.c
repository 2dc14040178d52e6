#include "base/hash.h"
#include "base/lines.h"
#include "base/numbers.h"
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

Test(text, errors_cannot_drive_a_terminal)
{
    error_text_t error;
    error_set(&error, "bad name %s", "\x1b[2J\n");
    cr_expect_str_eq(error.text, "bad name ?[2J?");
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

#define SPAN_OF(literal) ((span_t){(const uint8_t *)(literal), sizeof(literal) - 1})
#define NOT_UTF8                                                                                   \
    "this is not UTF-8 text; save the file again with the encoding UTF-8 (in a spreadsheet, "      \
    "\"CSV UTF-8\")"

Test(lines, a_file_may_have_a_byte_order_mark_and_any_line_ends)
{
    bytes_t text = {0};
    error_text_t error;
    cr_expect(text_from_file(span_of_text("\uFEFFa\u00A0ł\r\nb\r\rc\n\r李"), &text, &error));
    cr_expect_str_eq(bytes_text(&text), "a ł\nb\n\nc\n\n李");
    bytes_free(&text);
}

Test(lines, another_encoding_is_refused_with_its_place)
{
    const struct {
        span_t file;
        const char *error;
    } cases[] = {
        {SPAN_OF("é\r\n\r\nłó caf\xE9\n"), "line 3, column 7: " NOT_UTF8}, /* Windows-1252 */
        {SPAN_OF("\xFF\xFEx\0\n\0"), "line 1, column 1: " NOT_UTF8},       /* UTF-16 */
        {SPAN_OF("x\0\n\0"),
         "line 1, column 2: there is a NUL byte, so " NOT_UTF8}, /* without its mark */
        {SPAN_OF("\0x\0\n"), "line 1, column 1: there is a NUL byte, so " NOT_UTF8},
        {SPAN_OF("\nx\xE6\x9D"), "line 2, column 2: " NOT_UTF8}, /* cut short */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bytes_t text = {0};
        error_text_t error;
        cr_assert_not(text_from_file(cases[i].file, &text, &error));
        cr_expect_str_eq(error.text, cases[i].error);
        bytes_free(&text);
    }
}

Test(lines, the_reader_trims_and_skips_blank_lines_and_comments)
{
    error_text_t error;
    line_reader_t reader = {.rest = span_of_text("\uFEFF# a\r\n\r\n\tb c \r # d\ne"),
                            .error = &error};
    cr_assert(line_reader_next(&reader));
    cr_expect_str_eq(reader.line, "b c");
    cr_expect_str_eq(bytes_text(&reader.untrimmed), "\tb c ");
    cr_expect_eq(reader.number, 3);
    cr_assert(line_reader_next_any(&reader));
    cr_expect_str_eq(reader.line, "# d");
    cr_assert(line_reader_next(&reader));
    cr_expect_str_eq(reader.line, "e");
    cr_expect_not(line_reader_next(&reader));
    cr_expect(line_reader_close(&reader));
}

Test(lines, the_reader_stops_at_a_line_that_is_not_utf8)
{
    error_text_t error;
    line_reader_t reader = {.rest = span_of_text("a\n# caf\xE9\nb\n"), .error = &error};
    cr_expect(line_reader_next(&reader));
    cr_expect_not(line_reader_next(&reader) || line_reader_next(&reader));
    cr_expect_not(line_reader_close(&reader));
    cr_expect_eq(reader.number, 2);
    cr_expect_str_eq(error.text, NOT_UTF8);
}

Test(hash, bytes_are_folded_in_order_and_without_sign)
{
    cr_expect_eq(hash_bytes(7, "a\xE9", 2), hash_of(7, 'a', 0xE9));
}
