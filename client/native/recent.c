#include "client/native/recent.h"

#include "client/native/record_file.h"

static bool is_valid(const record_row_t *row)
{
    return record_file_is_address(row->cells[0]);
}

/* The latest is last. */
static const record_format_t FORMAT = {"recent-servers", 1, 1, RECENT_MAX, is_valid, false};

bool recent_load(recent_t *recent, error_text_t *error)
{
    record_file_t table = {0};
    bool loaded = record_file_load(&FORMAT, &table, error);
    recent->count = table.count;
    for (int32_t i = 0; i < table.count; i++) {
        address_parse(table.rows[table.count - 1 - i].cells[0], &recent->servers[i], error);
    }
    record_file_free(&table);
    return loaded;
}

static void put_last(record_file_t *table, void *address)
{
    record_file_put(&FORMAT, table, (const char *[RECORD_FILE_COLUMNS_MAX]){address});
}

bool recent_add(const address_t *address, error_text_t *error)
{
    char text[ADDRESS_TEXT_SIZE];
    record_file_address(address, text);
    return record_file_change(&FORMAT, put_last, text, error);
}

bool recent_remove(const address_t *address, error_text_t *error)
{
    char text[ADDRESS_TEXT_SIZE];
    record_file_address(address, text);
    return record_file_change(&FORMAT, record_file_forget, text, error);
}
