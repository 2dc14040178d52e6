#include "client/web/module/json.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

static void add_string(bytes_t *out, const char *text)
{
    bytes_add_byte(out, '"');
    for (; *text; text++) {
        if ((uint8_t)*text < ' ' || *text == '"' || *text == '\\') {
            bytes_printf(out, "\\u%04x", *text);
        } else {
            bytes_add_byte(out, (uint8_t)*text);
        }
    }
    bytes_add_byte(out, '"');
}

static void begin_value(bytes_t *out, const char *key)
{
    if (!strchr("{[", out->data[out->size - 1])) {
        bytes_add_byte(out, ',');
    }
    if (key) {
        add_string(out, key);
        bytes_add_byte(out, ':');
    }
}

bytes_t *json_begin(void)
{
    static bytes_t answer;
    answer.size = 0;
    bytes_add_byte(&answer, '{');
    return &answer;
}

const char *json_end(bytes_t *out)
{
    json_close(out, '}');
    return bytes_text(out);
}

void json_open(bytes_t *out, const char *key, char bracket)
{
    begin_value(out, key);
    bytes_add_byte(out, (uint8_t)bracket);
}

void json_close(bytes_t *out, char bracket)
{
    bytes_add_byte(out, (uint8_t)bracket);
}

void json_null(bytes_t *out, const char *key)
{
    begin_value(out, key);
    bytes_add_text(out, "null");
}

void json_bool(bytes_t *out, const char *key, bool value)
{
    begin_value(out, key);
    bytes_add_text(out, value ? "true" : "false");
}

void json_number(bytes_t *out, const char *key, int64_t value)
{
    begin_value(out, key);
    bytes_printf(out, "%" PRId64, value);
}

void json_real(bytes_t *out, const char *key, double value)
{
    begin_value(out, key);
    bytes_printf(out, "%.2f", value);
}

void json_text(bytes_t *out, const char *key, const char *text)
{
    begin_value(out, key);
    add_string(out, text ? text : "");
}

json_key_t json_key_of(const field_t *field)
{
    json_key_t key = {""};
    assert(strlen(field->name) < sizeof key.text);
    char *next = key.text;
    for (const char *letter = field->name; *letter; letter++) {
        *next++ = (char)(*letter == '_' ? *++letter - 'a' + 'A' : *letter);
    }
    return key;
}

/* Of a member's two fields of choices, the later one stands for both. */
static bool is_superseded(const field_t *field)
{
    return field->kind == FIELD_SOME_CHOICES && field->low == 0;
}

const field_t *json_field(const record_t *record, const char *key)
{
    const field_t *field = record->fields;
    while (strcmp(json_key_of(field).text, key) != 0 || is_superseded(field)) {
        field++;
        assert(field < record->fields + record->count);
    }
    return field;
}

static void add_element(bytes_t *out, const char *key, const field_t *field, const void *value)
{
    switch (field->kind) {
    case FIELD_INT32:
    case FIELD_SOME_CHOICES:
        json_number(out, key, *(const int32_t *)value);
        break;
    case FIELD_INT64:
        json_number(out, key, *(const int64_t *)value);
        break;
    case FIELD_TEXT:
        json_text(out, key, value);
        break;
    case FIELD_RECORD:
        json_record(out, key, field->record, value);
        break;
    case FIELD_SPAN:
        break;
    }
}

static void add_field(bytes_t *out, const field_t *field, const uint8_t *owner)
{
    json_key_t key = json_key_of(field);
    if (field->capacity == 0) {
        add_element(out, key.text, field, owner + field->offset);
        return;
    }
    int32_t count = (int32_t)field->capacity;
    if (field->count_offset != ALWAYS_FULL) {
        memcpy(&count, owner + field->count_offset, sizeof count);
    }
    json_open(out, key.text, '[');
    for (size_t i = 0; i < (size_t)count; i++) {
        add_element(out, NULL, field, owner + field->offset + i * field->size);
    }
    json_close(out, ']');
}

void json_record(bytes_t *out, const char *key, const record_t *record, const void *value)
{
    if (!value) {
        json_null(out, key);
        return;
    }
    json_open(out, key, '{');
    for (size_t i = 0; i < record->count; i++) {
        if (!is_superseded(&record->fields[i])) {
            add_field(out, &record->fields[i], value);
        }
    }
    json_close(out, '}');
}
