#include "client/native/known_hosts.h"

#include "base/product.h"
#include "base/text.h"
#include "client/native/identity.h"
#include "client/native/record_file.h"

#include <string.h>

#define PINNED "pinned"
#define PUBLIC "public"

enum { ADDRESS, KIND, FINGERPRINT, PREVIOUS, COLUMNS };

/* An error text has room for two whole fingerprints only if the address is short. Otherwise they
 * are shortened. */
enum { SHORT_ADDRESS_MAX = 24, SHORT_FINGERPRINT = 24 };

typedef struct {
    char address[ADDRESS_TEXT_SIZE];
    const char *kind, *fingerprint;
    char previous[FINGERPRINT_SIZE]; /* out: the last other certificate at the address */
} known_host_t;

static bool is_valid(const record_row_t *row)
{
    return record_file_is_address(row->cells[ADDRESS]) &&
           (strcmp(row->cells[KIND], PINNED) == 0 || strcmp(row->cells[KIND], PUBLIC) == 0) &&
           hex_is_exactly(row->cells[FINGERPRINT], FINGERPRINT_SIZE - 1) &&
           (strcmp(row->cells[PREVIOUS], RECORD_FILE_BLANK) == 0 ||
            hex_is_exactly(row->cells[PREVIOUS], FINGERPRINT_SIZE - 1));
}

static const record_format_t FORMAT = {"certificates",  1,        COLUMNS,
                                       KNOWN_HOSTS_MAX, is_valid, false};

static void replace(record_file_t *table, void *context)
{
    known_host_t *entry = context;
    const record_row_t *row = record_file_find(table, entry->address);
    bool same = row && strcmp(row->cells[FINGERPRINT], entry->fingerprint) == 0;
    text_copy(entry->previous, sizeof entry->previous,
              row ? row->cells[same ? PREVIOUS : FINGERPRINT] : RECORD_FILE_BLANK);
    record_file_put(
        &FORMAT, table,
        (const char *[]){entry->address, entry->kind, entry->fingerprint, entry->previous});
}

/* Another program may have pinned the address since this one looked. */
static void add_if_unknown(record_file_t *table, void *context)
{
    if (!record_file_find(table, ((known_host_t *)context)->address)) {
        replace(table, context);
    }
}

static bool recall(const char *address, const security_t *earlier, security_t *security,
                   error_text_t *error)
{
    record_file_t table = {0};
    if (!record_file_load(&FORMAT, &table, error)) {
        return false;
    }
    const record_row_t *row = record_file_find(&table, address);
    text_copy(security->remembered, FINGERPRINT_SIZE,
              row ? row->cells[FINGERPRINT] : earlier->fingerprint);
    security->was_public =
        row ? strcmp(row->cells[KIND], PUBLIC) == 0 : earlier->kind == SECURITY_PUBLIC;
    record_file_free(&table);
    return true;
}

static bool refuse_change(const char *address, security_t *security, error_text_t *error)
{
    security->certificate_changed = true;
    bool roomy = !security->was_public && strlen(address) <= SHORT_ADDRESS_MAX;
    int digits = roomy ? FINGERPRINT_SIZE - 1 : SHORT_FINGERPRINT;
    const char *more = roomy ? "" : "...";
    return FAIL(error,
                "warning: the server's certificate %schanged from %.*s%s to %.*s%s; "
                "if you expect that, run: " PRODUCT_SLUG "-tool trust %s",
                security->was_public ? "is no longer publicly valid, and has " : "", digits,
                security->remembered, more, digits, security->fingerprint, more, address);
}

bool known_hosts_check(const address_t *address, bool is_public, const security_t *earlier,
                       security_t *security, error_text_t *error)
{
    known_host_t entry = {.kind = is_public ? PUBLIC : PINNED,
                          .fingerprint = security->fingerprint};
    record_file_address(address, entry.address);
    if (!recall(entry.address, earlier, security, error)) {
        return false;
    }
    /* A public certificate that has merely run out still proves that the server is the same. */
    bool same = strcmp(security->remembered, security->fingerprint) == 0;
    if (security->remembered[0] && !same && !is_public) {
        return refuse_change(entry.address, security, error);
    }
    security->kind = is_public ? SECURITY_PUBLIC : SECURITY_PINNED;
    error_text_t unsaved;
    if ((!same || (is_public && !security->was_public)) &&
        !record_file_change(&FORMAT, is_public ? replace : add_if_unknown, &entry, &unsaved)) {
        error_set(&security->warning, "the server's certificate will not be remembered: %s",
                  unsaved.text);
    }
    return true;
}

bool known_hosts_renew(const address_t *address, security_t *security, error_text_t *error)
{
    security->certificate_changed = false;
    if (!identity_carry_over(address, security->remembered, security->fingerprint, error) ||
        !known_hosts_accept(address, security->fingerprint, false, error)) {
        return false;
    }
    security->kind = SECURITY_PINNED;
    return true;
}

/* The address may be one on loopback, where no certificate was remembered. The names that were
 * made there then tell which one it had. */
static void replace_everywhere(record_file_t *table, void *context)
{
    known_host_t *entry = context;
    char by_names[FINGERPRINT_SIZE];
    text_copy(by_names, sizeof by_names, entry->previous);
    const record_row_t *known = record_file_find(table, entry->address);
    if (known && strcmp(known->cells[KIND], PUBLIC) == 0 &&
        strcmp(known->cells[FINGERPRINT], entry->fingerprint) == 0) {
        entry->kind = PUBLIC;
    }
    replace(table, entry);
    if (strcmp(entry->previous, RECORD_FILE_BLANK) == 0) {
        text_copy(entry->previous, sizeof entry->previous, by_names);
    }
    for (record_row_t *row = table->rows; row < table->rows + table->count; row++) {
        if (strcmp(row->cells[FINGERPRINT], entry->previous) == 0) {
            text_copy(row->cells[KIND], RECORD_FILE_CELL_SIZE, PINNED);
            text_copy(row->cells[FINGERPRINT], RECORD_FILE_CELL_SIZE, entry->fingerprint);
            text_copy(row->cells[PREVIOUS], RECORD_FILE_CELL_SIZE, entry->previous);
        }
    }
}

bool known_hosts_accept(const address_t *address, const char *fingerprint, bool same_server,
                        error_text_t *error)
{
    known_host_t entry = {.kind = PINNED, .fingerprint = fingerprint};
    record_file_address(address, entry.address);
    if (!same_server) {
        return record_file_change(&FORMAT, replace, &entry, error);
    }
    identity_other_certificate(address, fingerprint, entry.previous);
    return record_file_change(&FORMAT, replace_everywhere, &entry, error) &&
           (!entry.previous[0] || identity_carry_over(address, entry.previous, fingerprint, error));
}

bool known_hosts_recall(const address_t *address, char fingerprint[FINGERPRINT_SIZE])
{
    char text[ADDRESS_TEXT_SIZE];
    security_t security = {0};
    error_text_t unused;
    record_file_address(address, text);
    recall(text, &(security_t){0}, &security, &unused);
    memcpy(fingerprint, security.remembered, FINGERPRINT_SIZE);
    return fingerprint[0];
}

bool known_hosts_forget(const address_t *address, error_text_t *error)
{
    char text[ADDRESS_TEXT_SIZE];
    record_file_address(address, text);
    return record_file_change(&FORMAT, record_file_forget, text, error);
}

/* Public names */

enum { CERTIFICATE, NAME, NAME_COLUMNS };

static bool is_valid_name(const record_row_t *row)
{
    return hex_is_exactly(row->cells[CERTIFICATE], FINGERPRINT_SIZE - 1) &&
           strlen(row->cells[NAME]) < HOST_SIZE && row->cells[NAME][0] != '.';
}

static const record_format_t NAMES_FORMAT = {
    "certificate-names", 1, NAME_COLUMNS, PUBLIC_NAMES_MAX, is_valid_name, false};

bool public_name_recall(const char *fingerprint, char name[HOST_SIZE])
{
    record_file_t table = record_file_load_quietly(&NAMES_FORMAT);
    const record_row_t *row = record_file_find(&table, fingerprint);
    text_copy(name, HOST_SIZE, row ? row->cells[NAME] : "");
    record_file_free(&table);
    return name[0];
}

static void add_name_if_unknown(record_file_t *table, void *context)
{
    const char *const *cells = context;
    if (!record_file_find(table, cells[CERTIFICATE])) {
        record_file_put(&NAMES_FORMAT, table, cells);
    }
}

void public_name_remember(const char *fingerprint, const char *name)
{
    const char *cells[RECORD_FILE_COLUMNS_MAX] = {fingerprint, name};
    error_text_t unused;
    record_file_change(&NAMES_FORMAT, add_name_if_unknown, (void *)cells, &unused);
}
