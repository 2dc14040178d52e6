#include "map/js_tokens.h"

#include "base/lines.h"

#include <string.h>

static void skip_past(span_t *text, const char *end)
{
    while (text->size > 0 && !span_take_prefix(text, end)) {
        *text = span_skip(*text, 1);
    }
}

static void skip_space(span_t *text)
{
    while (text->size > 0) {
        if (text->data[0] <= ' ') {
            *text = span_skip(*text, 1);
        } else if (span_take_prefix(text, "//")) {
            skip_past(text, "\n");
        } else if (span_take_prefix(text, "/*")) {
            skip_past(text, "*/");
        } else {
            return;
        }
    }
}

/* Takes all up to the closing mark, and returns whether there was one. A quote that is never closed
 * (an apostrophe in a web page, say) costs only the rest of its line. */
static bool take_quoted(js_tokens_t *script, uint8_t mark)
{
    span_t text = script->rest;
    size_t size = 0;
    while (size < text.size && text.data[size] != mark &&
           (mark == '`' || text.data[size] != '\n')) {
        size += text.data[size] == '\\' ? 2 : 1;
    }
    script->content = (span_t){text.data, size};
    script->rest = span_skip(text, size + 1);
    return size < text.size && text.data[size] == mark;
}

void js_tokens_next(js_tokens_t *script)
{
    int32_t previous = script->kind;
    skip_space(&script->rest);
    script->at = script->rest.data;
    if (script->rest.size == 0) {
        script->kind = TOKEN_END;
        return;
    }
    uint8_t byte = script->rest.data[0];
    script->rest = span_skip(script->rest, 1);
    script->kind = byte;
    if (byte == '\'' || byte == '"' || byte == '`') {
        script->kind = take_quoted(script, byte) ? TOKEN_STRING : byte;
    } else if (byte == '/' && previous > 0 && strchr("(=:", previous)) {
        take_quoted(script, '/'); /* a regular expression, which may hold quotes */
    }
}
