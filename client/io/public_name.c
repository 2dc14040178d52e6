#include "client/io/public_name.h"

#include "base/text.h"
#include "client/io/table_file.h"

#include <string.h>

enum { FINGERPRINT, NAME, COLUMNS };

static bool is_sound(const table_row_t *row)
{
    return hex_is_exactly(row->cells[FINGERPRINT], FINGERPRINT_SIZE - 1) &&
           strlen(row->cells[NAME]) < HOST_SIZE && row->cells[NAME][0] != '.';
}

static const table_format_t FORMAT = {"certificate-names", 1, COLUMNS, PUBLIC_NAMES_MAX, is_sound};

static const table_row_t *find(const table_t *table, const char *fingerprint)
{
    for (int32_t i = 0; i < table->count; i++) {
        if (strcmp(table->rows[i].cells[FINGERPRINT], fingerprint) == 0) {
            return &table->rows[i];
        }
    }
    return NULL;
}

bool public_name_recall(const char *fingerprint, char name[HOST_SIZE])
{
    table_t table = {0};
    problem_t unused;
    const table_row_t *row =
        table_load(&FORMAT, &table, &unused) ? find(&table, fingerprint) : NULL;
    text_copy(name, HOST_SIZE, row ? row->cells[NAME] : "");
    table_free(&table);
    return name[0];
}

static void add_if_unknown(table_t *table, void *context)
{
    const char *const *cells = context;
    if (find(table, cells[FINGERPRINT])) {
        return;
    }
    if (table->count == PUBLIC_NAMES_MAX) {
        table_remove(table, 0);
    }
    table_add(table, cells);
}

void public_name_remember(const char *fingerprint, const char *name)
{
    const char *cells[TABLE_COLUMNS_MAX] = {fingerprint, name};
    problem_t unused;
    table_change(&FORMAT, add_if_unknown, (void *)cells, &unused);
}
