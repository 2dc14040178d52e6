/* Writes the module's answers to the page. The protocol's tables of fields drive most of it, so a
 * field that is appended there reaches the page by itself. A key is NULL inside a list. */
#pragma once

#include "protocol/codec.h"

/* Empties the one answer that there is at a time, and opens an object in it. */
bytes_t *json_begin(void);

/* Closes that object. The text lasts until the next json_begin(). */
const char *json_end(bytes_t *out);

/* The bracket is one of {, [, } and ]. */
void json_open(bytes_t *out, const char *key, char bracket);
void json_close(bytes_t *out, char bracket);

void json_null(bytes_t *out, const char *key);
void json_bool(bytes_t *out, const char *key, bool value);
void json_number(bytes_t *out, const char *key, int64_t value);
void json_real(bytes_t *out, const char *key, double value);
void json_text(bytes_t *out, const char *key, const char *text);

/* An object with the record's fields, or null for NULL. Spans are left out. */
void json_record(bytes_t *out, const char *key, const record_t *record, const void *value);

typedef struct {
    char text[32];
} json_key_t;

/* A field's name in camel case, as JavaScript has it. */
json_key_t json_key_of(const field_t *field);

/* The record must have a field with that key. */
const field_t *json_field(const record_t *record, const char *key);
