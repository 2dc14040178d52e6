#include "server/http/response.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#define SAFE_HEADERS                                                                               \
    "Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "          \
    "style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "                      \
    "form-action 'none'; frame-ancestors 'none'\r\n"                                               \
    "X-Content-Type-Options: nosniff\r\n"                                                          \
    "Referrer-Policy: no-referrer\r\n"

static const char *reason_of(int32_t status)
{
    static const struct {
        int32_t status;
        const char *reason;
    } REASONS[] = {
        {200, "OK"},
        {204, "No Content"},
        {302, "Found"},
        {304, "Not Modified"},
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {408, "Request Timeout"},
        {410, "Gone"},
        {413, "Content Too Large"},
        {414, "URI Too Long"},
        {426, "Upgrade Required"},
        {429, "Too Many Requests"},
        {431, "Request Header Fields Too Large"},
        {503, "Service Unavailable"},
        {505, "HTTP Version Not Supported"},
    };
    for (size_t i = 0; i < COUNT_OF(REASONS); i++) {
        if (REASONS[i].status == status) {
            return REASONS[i].reason;
        }
    }
    return "";
}

void response_set_json(response_t *response, json_t *value)
{
    response->type = TYPE_JSON;
    response->body.size = 0;
    bytes_add_json_line(&response->body, value);
}

void response_fail(response_t *response, int32_t status, const char *format, ...)
{
    char text[2 * ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_text_t printable;
    error_set(&printable, "%s", text);
    response->status = status;
    response_set_json(
        response, json_pack("{so si}", "error", text_to_json(printable.text), "status", status));
}

/* The server never leaves the C locale, so the names are the English ones that HTTP wants. */
static void add_date(bytes_t *out, time_t date)
{
    struct tm parts;
    char line[64];
    if (date > 0 && gmtime_r(&date, &parts)) {
        bytes_add(out, line,
                  strftime(line, sizeof line, "Date: %a, %d %b %Y %H:%M:%S GMT\r\n", &parts));
    }
}

void response_add_head(bytes_t *out, const response_t *response, bool keep_alive, int64_t date)
{
    int32_t status = response->status ? response->status : 200;
    bytes_printf(out, "HTTP/1.1 %d %s\r\n" SAFE_HEADERS, status, reason_of(status));
    bytes_printf(out, "Cache-Control: %s\r\n",
                 response->is_immutable ? "max-age=31536000, immutable" : "no-cache");
    add_date(out, (time_t)date);
    if (status != 204 && status != 304) {
        bytes_printf(out, "Content-Type: %s\r\nContent-Length: %zu\r\n",
                     response->type ? response->type : TYPE_JSON,
                     response->body.size + response->lasting_body.size + response->owed);
    }
    bytes_add(out, response->headers.data, response->headers.size);
    bytes_add_text(out, status == 405 ? "Allow: GET, HEAD, OPTIONS\r\n" : "");
    bytes_add_text(out, status == 429 || status == 503 ? "Retry-After: 5\r\n" : "");
    bytes_add_text(out, keep_alive ? "\r\n" : "Connection: close\r\n\r\n");
}

void response_free(response_t *response)
{
    bytes_free(&response->headers);
    bytes_free(&response->body);
    *response = (response_t){0};
}
