#include "base/numbers.h"
#include "protocol/names.h"

#include <criterion/criterion.h>
#include <string.h>
#include <utf8proc.h>

Test(names, are_tidied_and_composed)
{
    static const char *const cases[][2] = {
        {"  Ann   Lee ", "Ann Lee"},
        {"Zoe\u0308", "Zoë"},
        {"山田\u3000花子\u00A0", "山田 花子"},
        {"=1+2", "=1+2"},
        {"<b>x</b>", "<b>x</b>"},
        {"\u2764\uFE0F", "\u2764"},
        {"\u1112\u1161\u11AB", "한"},
        {"लक्ष्मी", "लक्ष्मी"},
        {"مريم", "مريم"},
        {" sixteen letters! ", "sixteen letters!"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char name[NAME_SIZE];
        error_text_t error = {0};
        cr_assert(name_normalise(cases[i][0], name, &error), "%s", error.text);
        cr_expect_str_eq(name, cases[i][1]);
    }
}

Test(names, refuse_what_cannot_be_seen_and_say_why)
{
    static const char *const cases[][2] = {
        {"", "1 to 16"},
        {" \u3000", "1 to 16"},
        {"seventeen letters", "1 to 16"},
        {"a\nb", "U+000A"},
        {"a\u200B", "U+200B"},
        {"\u3164", "U+3164"},
        {"\u115F\u1160", "U+115F"},
        {"\uFFA0", "U+FFA0"},
        {"\u2800", "U+2800"},
        {"a\u034F", "U+034F"},
        {"a\uFE0F", "U+FE0F"},
        {"a\u2028", "U+2028"},
        {"\uE000", "U+E000"},
        {"\U00050000", "U+50000"},
        {"a\U000E0100", "U+E0100"},
        {"a\xFF", "UTF-8"},
        {"\xED\xA0\x80", "UTF-8"},
        {"\u0301a", "without its letter"},
        {"x\u0301\u0301\u0301\u0301\u0301", "at most 4 accents"},
    };
    char name[NAME_SIZE];
    error_text_t error = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_not(name_normalise(cases[i][0], name, &error), "%zu", i);
        cr_expect(strstr(error.text, cases[i][1]), "%zu: %s", i, error.text);
    }
    char endless[2000] = {0};
    memset(endless, 'a', sizeof endless - 1);
    cr_expect_not(name_normalise(endless, name, &error));
}

static bool same_key(const char *a, const char *b)
{
    char keys[2][NAME_KEY_SIZE];
    name_key(a, keys[0]);
    name_key(b, keys[1]);
    return keys[0][0] && strcmp(keys[0], keys[1]) == 0;
}

Test(names, share_a_key_across_case_and_form)
{
    cr_expect(same_key("Straße", "STRASSE"));
    cr_expect(same_key("ΟΔΥΣΣΕΥΣ", "οδυσσευς"));
    cr_expect(same_key("Ａｎｎ", "ann "));
    cr_expect(same_key("\U0001D400nn", "ANN"));
    cr_expect(same_key("ﬁn", "FIN"));
    cr_expect(same_key("ZOE\u0308", "zoë"));
    cr_expect_not(same_key("Zoe", "Zoë"));
    cr_expect_not(same_key("Ann Lee", "AnnLee"));
}

Test(names, every_allowed_character_is_stable_printable_and_fits_a_key)
{
    int32_t allowed = 0;
    for (int32_t character = 1; character <= 0x10FFFF; character++) {
        if (utf8proc_category(character) == UTF8PROC_CATEGORY_CN ||
            utf8proc_category(character) == UTF8PROC_CATEGORY_CO) {
            continue;
        }
        char typed[8] = "x";
        utf8proc_encode_char(character, (uint8_t *)typed + 1);
        char name[NAME_SIZE];
        char again[NAME_SIZE];
        char key[NAME_KEY_SIZE];
        error_text_t error;
        if (!name_normalise(typed, name, &error)) {
            continue;
        }
        allowed++;
        name_key(name, key);
        if (!name_normalise(name, again, &error) || strcmp(name, again) != 0 || !key[0] ||
            (character != '?' && strchr(name, '?')) ||
            (strlen(key) - 1) * NAME_CHARACTERS_MAX >= NAME_KEY_SIZE) {
            cr_assert_fail("U+%04X", (unsigned)character);
        }
    }
    cr_expect_gt(allowed, 140000);
}
