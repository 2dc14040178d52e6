#include "map/code_tokens.h"

#include "base/lines.h"
#include "map/formats.h"

#include <string.h>

bool token_is_one_of(int32_t kind, const char *bytes)
{
    return kind > 0 && strchr(bytes, kind);
}

static uint8_t byte_at(span_t text, size_t index)
{
    return index < text.size ? text.data[index] : 0;
}

static bool is_digit(uint8_t byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_word_byte(uint8_t byte)
{
    return is_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' ||
           byte == '$';
}

/* Takes all up to the end mark, and the mark. Returns what came before it. */
static span_t take_until(span_t *text, const char *end)
{
    span_t taken = {text->data, 0};
    for (; text->size > 0 && !span_take_prefix(text, end); taken.size++) {
        *text = span_skip(*text, 1);
    }
    return taken;
}

/* A row such as "#..#", that has lost its first quote looks like a comment of Python's. */
static bool is_half_a_row(span_t line)
{
    line = span_trim(line);
    line.size -= line.size > 0 && line.data[line.size - 1] == ',';
    uint8_t last = byte_at(line, line.size - 1);
    return (last == '"' || last == '\'') && !memchr(line.data, last, line.size - 1);
}

/* False if it stops after a line that is half a row. */
static bool skip_space(code_tokens_t *code)
{
    span_t *text = &code->rest;
    while (text->size > 0) {
        code->at = text->data;
        uint8_t byte = text->data[0];
        if (byte <= ' ' || (byte == '\\' && byte_at(*text, 1) == '\n')) {
            code->starts_line |= byte == '\n';
            *text = span_skip(*text, 1);
        } else if (span_take_prefix(text, "/*")) {
            span_t comment = take_until(text, "*/");
            code->starts_line |= memchr(comment.data, '\n', comment.size) != NULL;
        } else if (span_take_prefix(text, "//") ||
                   (byte == '#' && !(code->has_hash_members && is_word_byte(byte_at(*text, 1))))) {
            span_t comment = take_until(text, "\n");
            code->starts_line = true;
            if (byte == '#' && is_half_a_row(comment)) {
                return false;
            }
        } else {
            break;
        }
    }
    code->at = text->data;
    return true;
}

/* Takes all up to the closing mark, and returns whether there was one. A quote that is never closed
 * (an apostrophe in a web page, say) ends at the end of its line. */
static bool take_quoted(code_tokens_t *code, uint8_t mark)
{
    span_t text = span_skip(code->rest, 1);
    size_t size = 0;
    while (size < text.size && text.data[size] != mark &&
           (mark == '`' || text.data[size] != '\n')) {
        size += text.data[size] == '\\' ? 2 : 1;
    }
    code->content = (span_t){text.data, size};
    code->rest = span_skip(text, size + 1);
    return size < text.size && text.data[size] == mark;
}

static void take_string(code_tokens_t *code, bool is_of_cpp)
{
    const char *end = span_take_prefix(&code->rest, "\"\"\"")             ? "\"\"\""
                      : span_take_prefix(&code->rest, "'''")              ? "'''"
                      : is_of_cpp && span_take_prefix(&code->rest, "\"(") ? ")\""
                                                                          : NULL;
    if (end) {
        code->content = take_until(&code->rest, end);
    }
    code->kind = end || take_quoted(code, code->rest.data[0]) ? TOKEN_STRING : TOKEN_STRAY_QUOTE;
}

/* How many bytes of `.`, `::` or `[3]` there are, if they belong to the word before them. */
static size_t joint_size(span_t text)
{
    if (byte_at(text, 0) == '[' && is_digit(byte_at(text, 1)) && byte_at(text, 2) == ']') {
        return 3;
    }
    size_t size = byte_at(text, 0) == '.'                                   ? 1
                  : span_take_prefix(&(span_t){text.data, text.size}, "::") ? 2
                                                                            : 0;
    return is_word_byte(byte_at(text, size)) ? size : 0;
}

static void take_word(code_tokens_t *code)
{
    size_t size = 1;
    for (size_t more = 1; more > 0; size += more) {
        span_t rest = span_skip(code->rest, size);
        more = is_word_byte(byte_at(rest, 0)) ? 1 : joint_size(rest);
    }
    code->kind = TOKEN_WORD;
    code->content = (span_t){code->rest.data, size};
    code->rest = span_skip(code->rest, size);
    uint8_t first = code->content.data[0];
    if (size == 1 && strchr("rRbuL", first) && token_is_one_of(byte_at(code->rest, 0), "'\"")) {
        code->is_raw = first == 'r' || first == 'R';
        take_string(code, first == 'R');
    }
}

void code_tokens_next(code_tokens_t *code)
{
    code->previous = code->kind;
    code->starts_line = code->is_raw = false;
    if (!skip_space(code)) {
        code->kind = TOKEN_STRAY_QUOTE;
        return;
    }
    uint8_t byte = byte_at(code->rest, 0);
    code->kind = byte;
    if (code->rest.size == 0) {
        code->kind = TOKEN_END;
    } else if (token_is_one_of(byte, "'\"`")) {
        take_string(code, false);
    } else if (is_word_byte(byte) || (byte == '-' && is_digit(byte_at(code->rest, 1)))) {
        take_word(code);
    } else if (byte == '/' && token_is_one_of(code->previous, "(=:")) {
        take_quoted(code, '/'); /* a regular expression, which may hold quotes */
    } else {
        code->rest = span_skip(code->rest, 1);
    }
}

code_tokens_t code_tokens_start(span_t text)
{
    code_tokens_t code = {.rest = text, .has_hash_members = span_holds(text, "this.#")};
    code_tokens_next(&code);
    return code;
}
