/* One answer to a request, and the headers that every answer has. */
#pragma once

#include "protocol/json/writer.h"

#define TYPE_JSON "application/json"
#define TYPE_SCRIPT "text/javascript; charset=utf-8"
#define TYPE_TEXT "text/plain; charset=utf-8"

/* Starts zeroed, which is an empty 200. */
typedef struct {
    int32_t status;
    const char *type;
    bool is_immutable; /* a browser may keep it, and need never ask again */
    bytes_t headers;   /* whole lines, beyond the usual ones */
    bytes_t body;
    span_t lasting_body; /* in place of `body`: one that outlasts the response */
    size_t owed;         /* bytes of the body that have yet to come from the store */
} response_t;

/* Replaces the body, and releases the value. */
void response_set_json(response_t *response, json_t *value);

/* Replaces the body with a JSON error. The text may quote the request. */
void response_fail(response_t *response, int32_t status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* `date` is in seconds since 1970, or 0 if unknown. */
void response_add_head(bytes_t *out, const response_t *response, bool keep_alive, int64_t date);
void response_free(response_t *response);
