#include "server/http/request.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/text.h"

#include <llhttp.h>
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FIELD_KEPT_MAX = 32 }; /* longer than any of these */

static const char *const HEADER_NAMES[HEADERS] = {
    [HEADER_HOST] = "host",
    [HEADER_ACCEPT_ENCODING] = "accept-encoding",
    [HEADER_IF_NONE_MATCH] = "if-none-match",
    [HEADER_AUTHORIZATION] = "authorization",
    [HEADER_UPGRADE] = "upgrade",
    [HEADER_WEBSOCKET_KEY] = "sec-websocket-key",
    [HEADER_WEBSOCKET_VERSION] = "sec-websocket-version",
    [HEADER_ORIGIN] = "origin",
    [HEADER_FETCH_SITE] = "sec-fetch-site",
    [HEADER_X_FORWARDED_FOR] = "x-forwarded-for",
    [HEADER_X_FORWARDED_PROTO] = "x-forwarded-proto",
    [HEADER_X_FORWARDED_HOST] = "x-forwarded-host",
    [HEADER_X_REAL_IP] = "x-real-ip",
    [HEADER_FORWARDED] = "forwarded",
    [HEADER_VIA] = "via",
};

struct request_reader {
    llhttp_t parser;
    size_t head_size, kept_size;
    bytes_t target, field;
    int32_t header; /* whose value is being read, or -1 */
    int32_t counts[HEADERS];
    bytes_t values[HEADERS];
    request_t request;
};

static int refuse(request_reader_t *reader, int32_t status, const char *why)
{
    reader->request.refusal = status;
    error_set(&reader->request.error, "%s", why);
    return -1;
}

/* `to` may be `from`. False for a broken escape, a NUL or a lack of room. */
static bool decode(const char *from, size_t length, char plus, char *to, size_t size)
{
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        int byte = (uint8_t)(from[i] == '+' ? plus : from[i]);
        if (byte == '%') {
            int high = i + 2 < length ? OPENSSL_hexchar2int((uint8_t)from[i + 1]) : -1;
            int low = high >= 0 ? OPENSSL_hexchar2int((uint8_t)from[i + 2]) : -1;
            if (low < 0) {
                return false;
            }
            byte = high * 16 + low;
            i += 2;
        }
        if (byte == 0 || used + 1 == size) {
            return false;
        }
        to[used++] = (char)byte;
    }
    to[used] = '\0';
    return true;
}

static int take_target(request_reader_t *reader)
{
    char *path = (char *)bytes_text(&reader->target);
    request_t *request = &reader->request;
    if (strncasecmp(path, "http://", 7) == 0 || strncasecmp(path, "https://", 8) == 0) {
        path = strchr(path, ':') + 3;
        path += strcspn(path, "/?");
    } else if (path[0] != '/' && request->method != METHOD_OPTIONS &&
               request->method != METHOD_OTHER) {
        return refuse(reader, 400, "a path must start with a slash");
    }
    size_t length = strcspn(path, "?");
    request->query = path + length + (path[length] == '?');
    request->depth = 0;
    for (size_t i = 1; i < length; i++) {
        request->depth += path[i] == '/';
    }
    request->path = length > 0 ? path : "/";
    if (!decode(path, length, '+', path, length + 1) ||
        text_printable_length(span_of_text(path)) < 0) {
        return refuse(reader, 400, "the path has a broken escape or an unprintable character");
    }
    return 0;
}

static method_t method_of(const llhttp_t *parser)
{
    return parser->method == HTTP_GET       ? METHOD_GET
           : parser->method == HTTP_HEAD    ? METHOD_HEAD
           : parser->method == HTTP_OPTIONS ? METHOD_OPTIONS
                                            : METHOD_OTHER;
}

static int on_url(llhttp_t *parser, const char *data, size_t size)
{
    request_reader_t *reader = parser->data;
    reader->request.method = method_of(parser);
    bytes_add(&reader->target, data, size);
    return reader->target.size > REQUEST_TARGET_MAX
               ? refuse(reader, 414, "the path and query are longer than 1024 bytes")
               : 0;
}

static int on_field(llhttp_t *parser, const char *data, size_t size)
{
    request_reader_t *reader = parser->data;
    size_t room = FIELD_KEPT_MAX - reader->field.size;
    bytes_add(&reader->field, data, size < room ? size : room);
    return 0;
}

static int on_field_complete(llhttp_t *parser)
{
    request_reader_t *reader = parser->data;
    reader->header = text_find(bytes_text(&reader->field), HEADER_NAMES, HEADERS);
    reader->field.size = 0;
    if (reader->header >= 0 && reader->counts[reader->header]++ > 0) {
        bytes_add_byte(&reader->values[reader->header], ',');
    }
    return 0;
}

static int on_value(llhttp_t *parser, const char *data, size_t size)
{
    request_reader_t *reader = parser->data;
    if (reader->header < 0) {
        return 0;
    }
    reader->kept_size += size;
    if (reader->kept_size > REQUEST_KEPT_MAX) {
        return refuse(reader, 431, "the headers that this server reads are longer than 2 KiB");
    }
    bytes_add(&reader->values[reader->header], data, size);
    return 0;
}

static const char *trimmed(bytes_t *value)
{
    while (value->size > 0 && strchr(" \t", value->data[value->size - 1])) {
        value->size--;
    }
    return bytes_text(value);
}

static int on_headers_complete(llhttp_t *parser)
{
    request_reader_t *reader = parser->data;
    request_t *request = &reader->request;
    for (int32_t i = 0; i < HEADERS; i++) {
        request->headers[i] = reader->counts[i] > 0 ? trimmed(&reader->values[i]) : NULL;
    }
    request->upgrades = parser->upgrade && parser->http_minor > 0;
    request->keep_alive = parser->http_minor > 0 && llhttp_should_keep_alive(parser);
    if (parser->http_major != 1) {
        return refuse(reader, 505, "this server speaks HTTP/1.0 and HTTP/1.1");
    }
    if (reader->counts[HEADER_HOST] > 1 || reader->counts[HEADER_HOST] < parser->http_minor) {
        return refuse(reader, 400, "a request needs one Host header");
    }
    if (request->method == METHOD_OTHER) {
        return refuse(reader, 405, "everything here is read-only: use GET or HEAD");
    }
    if (parser->content_length > 0 || (parser->flags & (F_CHUNKED | F_TRANSFER_ENCODING))) {
        return refuse(reader, 413, "a request here cannot have a body");
    }
    return take_target(reader);
}

static int on_message_complete(llhttp_t *parser)
{
    (void)parser;
    return HPE_PAUSED;
}

static void restart(request_reader_t *reader)
{
    static const llhttp_settings_t SETTINGS = {
        .on_url = on_url,
        .on_header_field = on_field,
        .on_header_field_complete = on_field_complete,
        .on_header_value = on_value,
        .on_headers_complete = on_headers_complete,
        .on_message_complete = on_message_complete,
    };
    bytes_free(&reader->target);
    bytes_free(&reader->field);
    for (int32_t i = 0; i < HEADERS; i++) {
        bytes_free(&reader->values[i]);
    }
    *reader = (request_reader_t){.header = -1};
    llhttp_init(&reader->parser, HTTP_REQUEST, &SETTINGS);
    reader->parser.data = reader;
}

request_reader_t *request_reader_create(void)
{
    request_reader_t *reader = alloc_zeroed(1, sizeof *reader);
    restart(reader);
    return reader;
}

void request_reader_destroy(request_reader_t *reader)
{
    if (reader) {
        restart(reader);
        free(reader);
    }
}

const request_t *request_read(request_reader_t *reader, span_t *input)
{
    if (llhttp_get_errno(&reader->parser) != HPE_OK) {
        restart(reader);
    }
    if (input->size == 0) {
        return NULL;
    }
    /* llhttp has no limits of its own. */
    size_t room = REQUEST_HEAD_MAX - reader->head_size;
    size_t size = input->size < room ? input->size : room;
    const char *data = (const char *)input->data;
    llhttp_errno_t status = llhttp_execute(&reader->parser, data, size);
    if (status == HPE_PAUSED) {
        size = (size_t)(llhttp_get_error_pos(&reader->parser) - data);
    }
    *input = span_skip(*input, size);
    reader->head_size += size;
    request_t *request = &reader->request;
    if (status == HPE_OK && reader->head_size < REQUEST_HEAD_MAX) {
        return NULL;
    }
    if (status == HPE_OK) {
        refuse(reader, 431, "the request's headers are longer than 16 KiB");
    } else if (status != HPE_PAUSED && !request->refusal) {
        request->refusal = 400;
        error_set(&request->error, "this is not an HTTP/1.1 request: %s",
                  llhttp_get_error_reason(&reader->parser));
    }
    return request;
}

bool request_is_begun(const request_reader_t *reader)
{
    return reader->head_size > 0 && llhttp_get_errno(&reader->parser) == HPE_OK;
}

bool request_parameter(const request_t *request, const char *name, char *value, size_t size,
                       error_text_t *error)
{
    size_t name_length = strlen(name);
    value[0] = '\0';
    for (const char *pair = request->query; *pair;) {
        size_t length = strcspn(pair, "&");
        if (strncmp(pair, name, name_length) == 0 && pair[name_length] == '=') {
            return (decode(pair + name_length + 1, length - name_length - 1, ' ', value, size) &&
                    text_printable_length(span_of_text(value)) >= 0) ||
                   FAIL(error, "\"%s\" must be at most %zu bytes of printable UTF-8", name,
                        size - 1);
        }
        pair += length + (pair[length] == '&');
    }
    return true;
}

bool header_take_item(const char **list, span_t *item)
{
    const char *start = *list ? *list + strspn(*list, " \t,") : "";
    size_t length = strcspn(start, ",");
    *list = start + length;
    while (length > 0 && strchr(" \t", start[length - 1])) {
        length--;
    }
    *item = (span_t){(const uint8_t *)start, length};
    return length > 0;
}

bool header_offers(const char *list, const char *word)
{
    for (span_t item; header_take_item(&list, &item);) {
        const char *text = (const char *)item.data;
        size_t length = strcspn(text, " \t;,");
        if (length == strlen(word) && strncasecmp(text, word, length) == 0) {
            const char *weight = memchr(text, '=', item.size);
            return !weight || weight + 1 + strspn(weight + 1, "0.") < text + item.size;
        }
    }
    return false;
}
