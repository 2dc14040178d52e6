#include "base/text.h"

#include "base/numbers.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

int32_t text_take_character(span_t *text)
{
    assert(text->size > 0);
    int32_t character = 0;
    utf8proc_ssize_t read = utf8proc_iterate(text->data, (utf8proc_ssize_t)text->size, &character);
    size_t size = read < 0 ? 1 : (size_t)read;
    text->data += size;
    text->size -= size;
    return read < 0 ? -1 : character;
}

static bool is_printable(int32_t character)
{
    /* Controls, then the characters that hide, break or reorder the text around them. */
    static const int32_t hidden[][2] = {
        {-1, 0x1F},       {0x7F, 0x9F},     {0xAD, 0xAD},     {0x61C, 0x61C},   {0x200B, 0x200F},
        {0x2028, 0x202E}, {0x2060, 0x206F}, {0xFEFF, 0xFEFF}, {0xFFF9, 0xFFFB}, {0xE0000, 0xE007F},
    };
    for (size_t i = 0; i < COUNT_OF(hidden); i++) {
        if (character >= hidden[i][0] && character <= hidden[i][1]) {
            return false;
        }
    }
    return true;
}

int32_t text_printable_length(span_t text)
{
    int32_t length = 0;
    for (; text.size > 0; length++) {
        if (!is_printable(text_take_character(&text))) {
            return -1;
        }
    }
    return length;
}

void text_copy_printable(char *to, size_t size, span_t from)
{
    size_t used = 0;
    while (from.size > 0) {
        const uint8_t *start = from.data;
        bool printable = is_printable(text_take_character(&from));
        span_t piece = printable ? (span_t){start, (size_t)(from.data - start)} : span_of_text("?");
        if (used + piece.size >= size) {
            break;
        }
        memmove(to + used, piece.data, piece.size);
        used += piece.size;
    }
    to[used] = 0;
}

void text_copy(char *to, size_t size, const char *from)
{
    text_copy_printable(to, size, span_of_text(from));
}

static char upper(char letter)
{
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

bool text_equal_any_case(const char *a, const char *b)
{
    while (*a && upper(*a) == upper(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

void text_to_upper(char *text)
{
    for (; *text; text++) {
        *text = upper(*text);
    }
}

int32_t text_find(const char *word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (words[i] && text_equal_any_case(word, words[i])) {
            return (int32_t)i;
        }
    }
    return -1;
}

bool text_to_integer(const char *text, int64_t low, int64_t high, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    long long parsed = strtoll(text, &end, 10);
    if (end == text || *end || errno || parsed < low || parsed > high) {
        return false;
    }
    *value = parsed;
    return true;
}

/* The signs that start a formula, also in their small and full-width forms. */
static bool starts_formula(int32_t character)
{
    return character == '=' || character == '+' || character == '-' || character == '@' ||
           character == '\'' || character <= ' ' || (character >= 0xFE62 && character <= 0xFE6B) ||
           character == 0xFF0B || character == 0xFF0D || character == 0xFF1D || character == 0xFF20;
}

/* A spreadsheet that splits at semicolons does so even inside our quotes. So a formula after a
 * semicolon gets an apostrophe too. */
void text_add_csv(bytes_t *out, const char *text)
{
    bytes_add_byte(out, '"');
    bool starts_cell = true;
    for (span_t rest = span_of_text(text); rest.size > 0;) {
        const uint8_t *start = rest.data;
        int32_t character = text_take_character(&rest);
        bytes_add_text(out, starts_cell && starts_formula(character) ? "'" : "");
        bytes_add_text(out, character == '"' ? "\"" : "");
        bytes_add(out, start, (size_t)(rest.data - start));
        starts_cell = character == ';' || (starts_cell && character == '"');
    }
    bytes_add_byte(out, '"');
}
