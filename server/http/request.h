/* Reads the head of one HTTP request after another. No route takes a body. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum {
    REQUEST_TARGET_MAX = 1024,
    REQUEST_HEAD_MAX = 16 << 10, /* other sites on the same host may have set large cookies */
    REQUEST_KEPT_MAX = 2 << 10,  /* the values of the headers below, together */
};

/* The headers that matter here. */
typedef enum {
    HEADER_HOST,
    HEADER_ACCEPT_ENCODING,
    HEADER_IF_NONE_MATCH,
    HEADER_AUTHORIZATION,
    HEADER_UPGRADE,
    HEADER_WEBSOCKET_KEY,
    HEADER_WEBSOCKET_VERSION,
    HEADER_ORIGIN,
    HEADER_FETCH_SITE,
    HEADER_X_FORWARDED_FOR, /* this one and those after it are the signs of a proxy */
    HEADER_X_FORWARDED_PROTO,
    HEADER_X_FORWARDED_HOST,
    HEADER_X_REAL_IP,
    HEADER_FORWARDED,
    HEADER_VIA,
    HEADERS,
} header_t;

typedef enum { METHOD_GET, METHOD_HEAD, METHOD_OPTIONS, METHOD_OTHER } method_t;

typedef struct {
    method_t method;
    bool keep_alive;
    bool upgrades;
    const char *path;             /* decoded */
    int32_t depth;                /* the slashes after the first, as it was sent */
    const char *query;            /* as sent, without the question mark */
    const char *headers[HEADERS]; /* NULL if absent; repeated ones are joined with commas */
    int32_t refusal;              /* a status if the request cannot be served, or else 0 */
    error_text_t error;
} request_t;

typedef struct request_reader request_reader_t;

request_reader_t *request_reader_create(void);
void request_reader_destroy(request_reader_t *reader);

/* Takes bytes off the front of `input`, up to the end of a request. NULL until one is whole or
 * refused. It is valid until the next call, and there must be none after a refusal or upgrade. */
const request_t *request_read(request_reader_t *reader, span_t *input);

/* Whether part of a request has come. */
bool request_is_begun(const request_reader_t *reader);

/* Decodes a parameter of the query; an absent one is empty. */
bool request_parameter(const request_t *request, const char *name, char *value, size_t size,
                       error_text_t *error);

/* Takes the next item off a header's list, without the spaces around it. False after the last. */
bool header_take_item(const char **list, span_t *item);

/* Whether a header lists this word, in any case, other than with a weight of zero. */
bool header_offers(const char *list, const char *word);
