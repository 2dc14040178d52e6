#include "client/native/public_name.h"

#include "base/text.h"
#include "client/native/record_file.h"

#include <string.h>

enum { FINGERPRINT, NAME, COLUMNS };

static bool is_valid(const record_row_t *row)
{
    return hex_is_exactly(row->cells[FINGERPRINT], FINGERPRINT_SIZE - 1) &&
           strlen(row->cells[NAME]) < HOST_SIZE && row->cells[NAME][0] != '.';
}

static const record_format_t FORMAT = {"certificate-names", 1, COLUMNS, PUBLIC_NAMES_MAX, is_valid};

bool public_name_recall(const char *fingerprint, char name[HOST_SIZE])
{
    record_file_t table = record_file_load_quietly(&FORMAT);
    const record_row_t *row = record_file_find(&table, fingerprint);
    text_copy(name, HOST_SIZE, row ? row->cells[NAME] : "");
    record_file_free(&table);
    return name[0];
}

static void add_if_unknown(record_file_t *table, void *context)
{
    const char *const *cells = context;
    if (!record_file_find(table, cells[FINGERPRINT])) {
        record_file_put(&FORMAT, table, cells);
    }
}

void public_name_remember(const char *fingerprint, const char *name)
{
    const char *cells[RECORD_FILE_COLUMNS_MAX] = {fingerprint, name};
    error_text_t unused;
    record_file_change(&FORMAT, add_if_unknown, (void *)cells, &unused);
}
