/* Rows are only ever added, so no secret is lost; of several that fit, the last one counts. */
#include "client/io/identity.h"

#include "base/alloc.h"
#include "base/text.h"
#include "client/io/table_file.h"
#include "os/kept_file.h"
#include "os/system.h"
#include "protocol/names.h"

#include <string.h>

enum { SERVER, FINGERPRINT, SECRET, NAME, COLUMNS };

typedef struct {
    char server[ADDRESS_TEXT_SIZE];
    const char *fingerprint;
    bool is_public;
    char name[NAME_SIZE];
    char secret[SECRET_SIZE]; /* out */
} claim_t;

static bool is_sound(const table_row_t *row)
{
    problem_t problem;
    char name[NAME_SIZE];
    bool local = strcmp(row->cells[SERVER], IDENTITY_THIS_COMPUTER) == 0;
    return (local ? strcmp(row->cells[FINGERPRINT], TABLE_BLANK) == 0
                  : table_is_address(row->cells[SERVER]) &&
                        hex_is_exactly(row->cells[FINGERPRINT], FINGERPRINT_SIZE - 1)) &&
           hex_is_exactly(row->cells[SECRET], SECRET_SIZE - 1) &&
           name_normalise(row->cells[NAME], name, &problem);
}

static const table_format_t FORMAT = {"names", 1, COLUMNS, IDENTITIES_MAX, is_sound};

static bool has(const table_row_t *row, int32_t column, const char *text)
{
    return strcmp(row->cells[column], text) == 0;
}

static const table_row_t *find_last(const table_t *table, int32_t column, const char *text,
                                    const char *name)
{
    for (int32_t i = table->count - 1; i >= 0; i--) {
        if (has(&table->rows[i], column, text) && names_equal(table->rows[i].cells[NAME], name)) {
            return &table->rows[i];
        }
    }
    return NULL;
}

/* Returns whether the table needs no new row for the claim. */
static bool look_up(const table_t *table, claim_t *claim)
{
    const table_row_t *row = find_last(table, FINGERPRINT, claim->fingerprint, claim->name);
    const table_row_t *here =
        claim->is_public ? find_last(table, SERVER, claim->server, claim->name) : row;
    const table_row_t *best = row ? row : here;
    text_copy(claim->secret, SECRET_SIZE, best ? best->cells[SECRET] : "");
    /* A public server's row must name it, so as to outlast the certificate's renewal. */
    return row && here && has(here, SECRET, claim->secret);
}

static void make_claim(table_t *table, void *context)
{
    claim_t *claim = context;
    if (look_up(table, claim)) {
        return;
    }
    if (!claim->secret[0]) {
        uint8_t random[SECRET_SIZE / 2];
        system_random(random, sizeof random);
        hex_format(random, sizeof random, claim->secret);
    }
    table_add(table,
              (const char *[]){claim->server, claim->fingerprint, claim->secret, claim->name});
}

bool identity_secret(const address_t *address, const security_t *security, const char *name,
                     char secret[SECRET_SIZE], problem_t *problem)
{
    secret[0] = 0;
    if (security->kind == SECURITY_NONE_YET || security->kind == SECURITY_PLAIN) {
        return true;
    }
    claim_t claim = {.server = IDENTITY_THIS_COMPUTER, .fingerprint = TABLE_BLANK};
    if (!security->on_this_computer) {
        table_address(address, claim.server);
        claim.fingerprint = security->fingerprint;
        claim.is_public = security->kind == SECURITY_PUBLIC;
    }
    table_t table = {0};
    if (!name_normalise(name, claim.name, problem) || !table_load(&FORMAT, &table, problem)) {
        return false;
    }
    bool complete = look_up(&table, &claim);
    table_free(&table);
    text_copy(secret, SECRET_SIZE, claim.secret);
    if (!complete && table_change(&FORMAT, make_claim, &claim, problem)) {
        text_copy(secret, SECRET_SIZE, claim.secret);
    }
    return secret[0];
}

/* Whether a later row stands in for this one, in a list that people read. */
static bool is_outdated(const table_t *table, int32_t index)
{
    const table_row_t *row = &table->rows[index];
    for (int32_t i = index + 1; i < table->count; i++) {
        const table_row_t *later = &table->rows[i];
        if (has(later, SERVER, row->cells[SERVER]) &&
            (has(later, SECRET, row->cells[SECRET]) ||
             has(later, FINGERPRINT, row->cells[FINGERPRINT])) &&
            names_equal(later->cells[NAME], row->cells[NAME])) {
            return true;
        }
    }
    return false;
}

bool identity_list(identity_t **list, int32_t *count, problem_t *problem)
{
    table_t table = {0};
    *list = NULL;
    *count = 0;
    if (!table_load(&FORMAT, &table, problem)) {
        return false;
    }
    *list = alloc_zeroed((size_t)table.count + 1, sizeof **list);
    for (int32_t i = 0; i < table.count; i++) {
        const table_row_t *row = &table.rows[i];
        if (!is_outdated(&table, i)) {
            identity_t *identity = &(*list)[(*count)++];
            text_copy(identity->server, sizeof identity->server, row->cells[SERVER]);
            text_copy(identity->name, sizeof identity->name, row->cells[NAME]);
            text_copy(identity->fingerprint, sizeof identity->fingerprint,
                      has(row, FINGERPRINT, TABLE_BLANK) ? "" : row->cells[FINGERPRINT]);
        }
    }
    table_free(&table);
    return true;
}

static void add_copy(table_t *table, const table_row_t *row, const char *fingerprint)
{
    table_add(table, (const char *[]){row->cells[SERVER], fingerprint, row->cells[SECRET],
                                      row->cells[NAME]});
}

bool identity_export(const char *name, const address_t *server, bytes_t *text, problem_t *problem)
{
    char wanted[ADDRESS_TEXT_SIZE] = IDENTITY_THIS_COMPUTER;
    if (server && !text_equal_any_case(server->host, IDENTITY_THIS_COMPUTER)) {
        table_address(server, wanted);
    }
    table_t table = {0};
    table_t chosen = {0};
    if (!table_load(&FORMAT, &table, problem)) {
        return false;
    }
    for (int32_t i = 0; i < table.count; i++) {
        const table_row_t *row = &table.rows[i];
        if ((!server || has(row, SERVER, wanted)) &&
            (!name || names_equal(row->cells[NAME], name)) && !is_outdated(&table, i)) {
            add_copy(&chosen, row, row->cells[FINGERPRINT]);
        }
    }
    bool any = chosen.count > 0;
    if (any) {
        table_format(&FORMAT, &chosen, text);
    }
    table_free(&table);
    table_free(&chosen);
    return any || FAIL(problem, "there is no %sname to export", name || server ? "such " : "");
}

bool identity_export_file(const char *name, const address_t *server, const char *path,
                          problem_t *problem)
{
    bytes_t text = {0};
    bool done = (kept_file_is_missing(path) || FAIL(problem, "%s is there already", path)) &&
                identity_export(name, server, &text, problem) &&
                kept_file_write(path, bytes_span(&text), problem);
    bytes_free(&text);
    return done;
}

static bool add_unless_current(table_t *table, const table_row_t *row, const char *fingerprint)
{
    const table_row_t *current = find_last(table, FINGERPRINT, fingerprint, row->cells[NAME]);
    const table_row_t *here = find_last(table, SERVER, row->cells[SERVER], row->cells[NAME]);
    if (current && here && has(current, SECRET, row->cells[SECRET])) {
        return false;
    }
    add_copy(table, row, fingerprint);
    return true;
}

typedef struct {
    table_t rows;
    int32_t added;
} import_t;

static void merge(table_t *table, void *context)
{
    import_t *import = context;
    for (int32_t i = 0; i < import->rows.count; i++) {
        const table_row_t *row = &import->rows.rows[i];
        if (!is_outdated(&import->rows, i)) {
            import->added += add_unless_current(table, row, row->cells[FINGERPRINT]);
        }
    }
}

bool identity_import(span_t text, const char *source, int32_t *added, problem_t *problem)
{
    import_t import = {0};
    bool done = table_parse(&FORMAT, text, source, &import.rows, problem) &&
                table_change(&FORMAT, merge, &import, problem);
    table_free(&import.rows);
    *added = done ? import.added : 0;
    return done;
}

typedef struct {
    char server[ADDRESS_TEXT_SIZE];
    const char *from, *to;
} renewal_t;

static void carry_over(table_t *table, void *context)
{
    const renewal_t *renewal = context;
    for (int32_t i = 0, count = table->count; i < count; i++) {
        const table_row_t *row = &table->rows[i];
        if (has(row, SERVER, renewal->server) &&
            row == find_last(table, FINGERPRINT, renewal->from, row->cells[NAME])) {
            add_unless_current(table, row, renewal->to);
        }
    }
}

bool identity_carry_over(const address_t *address, const char *from, const char *to,
                         problem_t *problem)
{
    renewal_t renewal = {.from = from, .to = to};
    table_address(address, renewal.server);
    return table_change(&FORMAT, carry_over, &renewal, problem);
}
