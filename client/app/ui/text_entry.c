#include "client/app/ui/text_entry.h"

#include "base/text.h"

#include <string.h>

#define BLANKS " \t\r\n"

caret_t entry_focus(text_entry_t entry)
{
    return (caret_t){strlen(entry.text), entry.text[0] != 0};
}

static size_t after(const char *text, size_t at)
{
    span_t rest = span_of_text(text + at);
    if (rest.size > 0) {
        text_take_character(&rest);
    }
    return strlen(text) - rest.size;
}

static size_t before(const char *text, size_t at)
{
    size_t start = 0;
    while (after(text, start) < at) {
        start = after(text, start);
    }
    return start;
}

static void cut(char *text, caret_t *caret, size_t from, size_t to)
{
    memmove(text + from, text + to, strlen(text + to) + 1);
    caret->at = from;
}

static span_t trimmed(const char *text)
{
    span_t span = span_of_text(text + strspn(text, BLANKS));
    while (span.size > 0 && strchr(BLANKS, span.data[span.size - 1])) {
        span.size--;
    }
    return span;
}

static void insert(text_entry_t entry, caret_t *caret, span_t typed)
{
    while (typed.size > 0) {
        span_t character = typed;
        text_take_character(&typed);
        character.size -= typed.size;
        size_t length = strlen(entry.text);
        if (length + character.size >= entry.size ||
            text_printable_length(span_of_text(entry.text)) >= entry.characters_max) {
            return;
        }
        if (text_printable_length(character) == 1) {
            char *gap = entry.text + caret->at;
            memmove(gap + character.size, gap, length - caret->at + 1);
            memcpy(gap, character.data, character.size);
            caret->at += character.size;
        }
    }
}

bool entry_edit(text_entry_t entry, caret_t *caret, ui_input_t input)
{
    char *text = entry.text;
    size_t end = strlen(text);
    switch (input.command) {
    case COMMAND_TYPE:
    case COMMAND_PASTE:
        if (caret->selected) {
            cut(text, caret, 0, end);
        }
        insert(entry, caret,
               input.command == COMMAND_PASTE ? trimmed(input.text) : span_of_text(input.text));
        break;
    case COMMAND_ERASE:
        cut(text, caret, caret->selected ? 0 : before(text, caret->at), caret->at);
        break;
    case COMMAND_DELETE:
        cut(text, caret, caret->selected ? 0 : caret->at, after(text, caret->at));
        break;
    case COMMAND_LEFT:
        caret->at = caret->selected ? 0 : before(text, caret->at);
        break;
    case COMMAND_RIGHT:
        caret->at = after(text, caret->at);
        break;
    case COMMAND_HOME:
        caret->at = 0;
        break;
    case COMMAND_END:
    case COMMAND_SELECT_ALL:
        caret->at = end;
        break;
    default:
        return false;
    }
    caret->selected = input.command == COMMAND_SELECT_ALL;
    return true;
}

void entry_trim(char *text)
{
    span_t kept = trimmed(text);
    memmove(text, kept.data, kept.size);
    text[kept.size] = 0;
}
