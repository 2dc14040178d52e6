#include "protocol/names.h"

#include "base/alloc.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Room for any name that is typed decomposed, and for spaces around it. */
enum { TYPED_BYTES_MAX = 512 };

static bool is_mark(int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

static bool is_visible(int32_t character)
{
    /* Unicode calls these letters or symbols, but they draw nothing, or stand for lost text. */
    static const int32_t blanks[] = {0x115F, 0x1160, 0x2800,  0x3164, 0xFFA0,
                                     0xFFFC, 0xFFFD, 0x16FE4, 0x1D159};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        if (character == blanks[i]) {
            return false;
        }
    }
    const utf8proc_property_t *property = utf8proc_get_property(character);
    return property->category >= UTF8PROC_CATEGORY_LU &&
           property->category <= UTF8PROC_CATEGORY_SO && !property->ignorable;
}

/* Emoji pickers add it after a symbol such as the heart, and the typist cannot see it. */
static bool is_emoji_style(int32_t previous, int32_t character)
{
    return character == 0xFE0F && utf8proc_category(previous) == UTF8PROC_CATEGORY_SO;
}

/* Copies the visible characters, with one plain space for each inner run of spaces. */
static bool tidy(span_t typed, uint8_t tidied[TYPED_BYTES_MAX + 1], error_text_t *error)
{
    size_t size = 0;
    int32_t previous = ' ';
    while (typed.size > 0) {
        int32_t character = text_take_character(&typed);
        if (character < 0) {
            return FAIL(error, "a player's name must be printable UTF-8 text");
        }
        if (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS) {
            character = ' ';
        } else if (is_emoji_style(previous, character)) {
            continue;
        } else if (!is_visible(character)) {
            return FAIL(error, "a player's name cannot hold U+%04X, which is not printable",
                        (unsigned)character);
        } else if (previous == ' ' && is_mark(character)) {
            return FAIL(error, "a player's name cannot hold an accent without its letter");
        }
        if (character != ' ' || previous != ' ') {
            size += (size_t)utf8proc_encode_char(character, tidied + size);
        }
        previous = character;
    }
    tidied[size > 0 && previous == ' ' ? size - 1 : size] = 0;
    return true;
}

static bool check_length(const char *name, error_text_t *error)
{
    int32_t length = 0;
    int32_t marks = 0;
    for (span_t rest = span_of_text(name); rest.size > 0; length++) {
        marks = is_mark(text_take_character(&rest)) ? marks + 1 : 0;
        if (marks > NAME_MARKS_MAX) {
            return FAIL(error, "a player's name can have at most %d accents on one letter",
                        NAME_MARKS_MAX);
        }
    }
    if (length < 1 || length > NAME_CHARACTERS_MAX) {
        return FAIL(error, "a player's name is 1 to %d printable characters, not \"%s\"",
                    NAME_CHARACTERS_MAX, name);
    }
    return true;
}

/* The text is valid by now, so the library can fail only for want of memory. */
static char *converted(utf8proc_uint8_t *text)
{
    if (!text) {
        abort();
    }
    return (char *)text;
}

bool name_normalise(const char *typed, char name[NAME_SIZE], error_text_t *error)
{
    span_t text = span_of_text(typed);
    if (text.size > TYPED_BYTES_MAX) {
        return FAIL(error, "a player's name is 1 to %d printable characters, not %zu bytes",
                    NAME_CHARACTERS_MAX, text.size);
    }
    uint8_t tidied[TYPED_BYTES_MAX + 1];
    if (!tidy(text, tidied, error)) {
        return false;
    }
    char *composed = converted(utf8proc_NFC(tidied));
    bool fits = check_length(composed, error);
    if (fits) {
        text_copy(name, NAME_SIZE, composed);
    }
    alloc_free(composed);
    return fits;
}

void name_key(const char *name, char key[NAME_KEY_SIZE])
{
    char normal[NAME_SIZE];
    error_text_t error;
    key[0] = 0;
    if (name_normalise(name, normal, &error)) {
        char *folded = converted(utf8proc_NFKC_Casefold((const uint8_t *)normal));
        text_copy(key, NAME_KEY_SIZE, folded);
        alloc_free(folded);
    }
}

bool names_equal(const char *one, const char *other)
{
    char keys[2][NAME_KEY_SIZE];
    name_key(one, keys[0]);
    name_key(other, keys[1]);
    return strcmp(keys[0], keys[1]) == 0;
}

uint64_t name_hash(const char *name)
{
    char key[NAME_KEY_SIZE] = "";
    name_key(name, key);
    return hash_bytes(0, key, strlen(key)) | 1;
}
