/* Rows are only ever added, so no secret is lost; of several that fit, the last one counts. */
#include "client/native/identity.h"

#include "base/alloc.h"
#include "base/text.h"
#include "client/native/record_file.h"
#include "platform/ip.h"
#include "platform/locked_file.h"
#include "platform/name_keys.h"
#include "platform/system.h"
#include "protocol/names.h"

#include <string.h>

enum { SERVER, FINGERPRINT, SECRET, NAME, COLUMNS };

typedef struct {
    char server[ADDRESS_TEXT_SIZE];
    const char *fingerprint;
    bool is_public;
    char name[NAME_SIZE];
    char secret[SECRET_SIZE]; /* out */
} secret_request_t;

static bool is_valid(const record_row_t *row)
{
    error_text_t error;
    char name[NAME_SIZE];
    bool local = strcmp(row->cells[SERVER], IDENTITY_THIS_COMPUTER) == 0;
    return (local ? strcmp(row->cells[FINGERPRINT], RECORD_FILE_BLANK) == 0
                  : record_file_is_address(row->cells[SERVER]) &&
                        hex_is_exactly(row->cells[FINGERPRINT], FINGERPRINT_SIZE - 1)) &&
           hex_is_exactly(row->cells[SECRET], SECRET_SIZE - 1) &&
           name_normalise(row->cells[NAME], name, &error);
}

static const record_format_t FORMAT = {"names", 1, COLUMNS, IDENTITIES_MAX, is_valid, true};

static bool has(const record_row_t *row, int32_t column, const char *text)
{
    return strcmp(row->cells[column], text) == 0;
}

static const record_row_t *find_last(const record_file_t *table, int32_t column, const char *text,
                                     const char *name)
{
    for (int32_t i = table->count - 1; i >= 0; i--) {
        if (has(&table->rows[i], column, text) && names_equal(table->rows[i].cells[NAME], name)) {
            return &table->rows[i];
        }
    }
    return NULL;
}

/* Returns whether the table needs no new row for the request. */
static bool look_up(const record_file_t *table, secret_request_t *request)
{
    const record_row_t *row = find_last(table, FINGERPRINT, request->fingerprint, request->name);
    const record_row_t *here =
        request->is_public ? find_last(table, SERVER, request->server, request->name) : row;
    const record_row_t *best = row ? row : here;
    text_copy(request->secret, SECRET_SIZE, best ? best->cells[SECRET] : "");
    /* A public server needs a row with its address, which still fits after its certificate is
     * renewed. */
    return row && here && has(here, SECRET, request->secret);
}

static void find_or_make_secret(record_file_t *table, void *context)
{
    secret_request_t *request = context;
    if (look_up(table, request)) {
        return;
    }
    if (!request->secret[0]) {
        uint8_t random[SECRET_SIZE / 2];
        system_random(random, sizeof random);
        hex_format(random, sizeof random, request->secret);
    }
    record_file_add(table, (const char *[]){request->server, request->fingerprint, request->secret,
                                            request->name});
}

bool identity_secret(const address_t *address, const security_t *security, const char *name,
                     char secret[SECRET_SIZE], error_text_t *error)
{
    secret[0] = 0;
    if (security->kind == SECURITY_NONE_YET || security->kind == SECURITY_PLAIN ||
        !security->fingerprint[0]) {
        return true;
    }
    secret_request_t request = {.fingerprint = security->fingerprint,
                                .is_public = security->kind == SECURITY_PUBLIC};
    record_file_address(address, request.server);
    record_file_t table = {0};
    if (!name_normalise(name, request.name, error) || !record_file_load(&FORMAT, &table, error)) {
        return false;
    }
    bool complete = look_up(&table, &request);
    record_file_free(&table);
    text_copy(secret, SECRET_SIZE, request.secret);
    if (!complete && record_file_change(&FORMAT, find_or_make_secret, &request, error)) {
        text_copy(secret, SECRET_SIZE, request.secret);
    }
    return secret[0];
}

static bool is_of_release_1(const record_row_t *row)
{
    return has(row, FINGERPRINT, RECORD_FILE_BLANK);
}

/* How likely a row's secret is to own a name on a server. Its other names there are for a player
 * whom the host has renamed. */
typedef enum { THAT_NAME_HERE, THAT_NAME, OTHER_NAME_HERE, OTHER_NAME, LIKELIHOODS } likelihood_t;

typedef struct {
    const record_row_t *rows[NAME_PROOFS_MAX];
    int32_t count;
} candidates_t;

static void add_candidate(candidates_t *candidates, const record_row_t *row)
{
    for (int32_t i = 0; i < candidates->count; i++) {
        if (has(candidates->rows[i], SECRET, row->cells[SECRET])) {
            return;
        }
    }
    candidates->rows[candidates->count++] = row;
}

static void find_candidates(const record_file_t *table, const char *server, const char *fingerprint,
                            const taken_name_t *taken, candidates_t *candidates)
{
    for (likelihood_t wanted = 0; wanted < LIKELIHOODS; wanted++) {
        for (int32_t i = table->count - 1; i >= 0 && candidates->count < NAME_PROOFS_MAX; i--) {
            const record_row_t *row = &table->rows[i];
            bool here = has(row, FINGERPRINT, fingerprint) || has(row, SERVER, server) ||
                        is_of_release_1(row);
            likelihood_t likelihood =
                (names_equal(row->cells[NAME], taken->name) ? THAT_NAME_HERE : OTHER_NAME_HERE) +
                !here;
            if (likelihood == wanted && !has(row, SECRET, taken->secret)) {
                add_candidate(candidates, row);
            }
        }
    }
}

void identity_prove(const address_t *address, const security_t *security, const taken_name_t *taken,
                    int32_t count, bytes_t *proofs)
{
    record_file_t table = record_file_load_quietly(&FORMAT); /* identity_secret() reports errors */
    char server[ADDRESS_TEXT_SIZE];
    record_file_address(address, server);
    candidates_t candidates[LOCAL_PLAYERS_MAX] = {0};
    for (int32_t i = 0; i < count; i++) {
        find_candidates(&table, server, security->fingerprint, &taken[i], &candidates[i]);
    }
    /* The names take turns, so that a list that is cut short serves both. */
    for (int32_t at = 0, made = 0; at < count * NAME_PROOFS_MAX && made < NAME_PROOFS_MAX; at++) {
        int32_t i = at % count;
        if (at / count < candidates[i].count) {
            key_seed_t seed =
                key_seed_of_secret(taken[i].salt, candidates[i].rows[at / count]->cells[SECRET]);
            signature_t proof = name_proof_make(&seed, security->fingerprint, taken[i].secret);
            bytes_add(proofs, &proof, sizeof proof);
            made++;
        }
    }
    record_file_free(&table);
}

bool identity_has_several(void)
{
    record_file_t table = record_file_load_quietly(&FORMAT);
    bool several = table.count > 1;
    record_file_free(&table);
    return several;
}

static bool is_loopback(const address_t *address)
{
    struct sockaddr_storage number = {0};
    return text_equal_any_case(address->host, "localhost") ||
           text_equal_any_case(address->host, IDENTITY_THIS_COMPUTER) ||
           ((uv_ip4_addr(address->host, 0, (struct sockaddr_in *)&number) == 0 ||
             uv_ip6_addr(address->host, 0, (struct sockaddr_in6 *)&number) == 0) &&
            ip_is_loopback((struct sockaddr *)&number));
}

static address_t address_of(const record_row_t *row)
{
    address_t address = {0};
    error_text_t unused; /* the row is valid */
    address_parse(row->cells[SERVER], &address, &unused);
    return address;
}

static bool is_local(const record_row_t *row)
{
    address_t address = address_of(row);
    return is_loopback(&address);
}

/* Whether a later row replaces this one, in a list that people read. */
static bool is_outdated(const record_file_t *table, int32_t index)
{
    const record_row_t *row = &table->rows[index];
    for (int32_t i = index + 1; i < table->count; i++) {
        const record_row_t *later = &table->rows[i];
        if (has(later, SERVER, row->cells[SERVER]) &&
            (has(later, SECRET, row->cells[SECRET]) ||
             has(later, FINGERPRINT, row->cells[FINGERPRINT])) &&
            names_equal(later->cells[NAME], row->cells[NAME])) {
            return true;
        }
    }
    return false;
}

/* Whether this is a secret of release 1 that a newer local one replaces. It is left out of the
 * list, but still used for proofs. */
static bool is_superseded(const record_file_t *table, const record_row_t *row)
{
    for (const record_row_t *other = table->rows;
         is_of_release_1(row) && other < table->rows + table->count; other++) {
        if (!is_of_release_1(other) && names_equal(other->cells[NAME], row->cells[NAME]) &&
            is_local(other)) {
            return true;
        }
    }
    return false;
}

bool identity_list(identity_t **list, int32_t *count, error_text_t *error)
{
    record_file_t table = {0};
    *list = NULL;
    *count = 0;
    if (!record_file_load(&FORMAT, &table, error)) {
        return false;
    }
    *list = alloc_zeroed((size_t)table.count + 1, sizeof **list);
    for (int32_t i = 0; i < table.count; i++) {
        const record_row_t *row = &table.rows[i];
        if (!is_outdated(&table, i) && !is_superseded(&table, row)) {
            identity_t *identity = &(*list)[(*count)++];
            text_copy(identity->server, sizeof identity->server,
                      is_local(row) ? IDENTITY_THIS_COMPUTER : row->cells[SERVER]);
            text_copy(identity->address, sizeof identity->address, row->cells[SERVER]);
            text_copy(identity->name, sizeof identity->name, row->cells[NAME]);
            text_copy(identity->fingerprint, sizeof identity->fingerprint,
                      is_of_release_1(row) ? "" : row->cells[FINGERPRINT]);
        }
    }
    record_file_free(&table);
    return true;
}

static void add_copy(record_file_t *table, const record_row_t *row, const char *fingerprint)
{
    record_file_add(table, (const char *[]){row->cells[SERVER], fingerprint, row->cells[SECRET],
                                            row->cells[NAME]});
}

/* `wanted` is the server's address as the table spells it. */
static bool is_made_at(const record_row_t *row, const address_t *server, const char *wanted)
{
    return has(row, SERVER, wanted) ||
           (is_loopback(server) && is_local(row) && address_of(row).port == server->port);
}

static bool is_for_server(const record_file_t *table, const record_row_t *row,
                          identity_filter_t filter)
{
    if (filter.fingerprint && has(row, FINGERPRINT, filter.fingerprint)) {
        return true;
    }
    if (is_of_release_1(row)) {
        return is_loopback(filter.server);
    }
    if (text_equal_any_case(filter.server->host, IDENTITY_THIS_COMPUTER)) {
        return !filter.fingerprint && is_local(row);
    }
    char wanted[ADDRESS_TEXT_SIZE];
    record_file_address(filter.server, wanted);
    for (const record_row_t *other = table->rows; other < table->rows + table->count; other++) {
        if (has(other, FINGERPRINT, row->cells[FINGERPRINT]) &&
            is_made_at(other, filter.server, wanted)) {
            return true;
        }
    }
    return false;
}

bool identity_export(identity_filter_t filter, bytes_t *text, error_text_t *error)
{
    record_file_t table = {0};
    record_file_t chosen = {0};
    if (!record_file_load(&FORMAT, &table, error)) {
        return false;
    }
    for (int32_t i = 0; i < table.count; i++) {
        const record_row_t *row = &table.rows[i];
        if ((!filter.name || names_equal(row->cells[NAME], filter.name)) &&
            (!filter.server || is_for_server(&table, row, filter)) && !is_outdated(&table, i)) {
            add_copy(&chosen, row, row->cells[FINGERPRINT]);
        }
    }
    bool any = chosen.count > 0;
    if (any) {
        record_file_format(&FORMAT, &chosen, text);
    }
    record_file_free(&table);
    record_file_free(&chosen);
    return any ||
           FAIL(error, "there is no %sname to export", filter.name || filter.server ? "such " : "");
}

bool identity_export_file(identity_filter_t filter, const char *path, error_text_t *error)
{
    bytes_t text = {0};
    bool done = (locked_file_is_missing(path) || FAIL(error, "%s is there already", path)) &&
                identity_export(filter, &text, error) &&
                file_replace(path, bytes_span(&text), error);
    bytes_free(&text);
    return done;
}

static bool add_unless_current(record_file_t *table, const record_row_t *row,
                               const char *fingerprint)
{
    const record_row_t *current = find_last(table, FINGERPRINT, fingerprint, row->cells[NAME]);
    const record_row_t *here = find_last(table, SERVER, row->cells[SERVER], row->cells[NAME]);
    if (current && here && has(current, SECRET, row->cells[SECRET])) {
        return false;
    }
    add_copy(table, row, fingerprint);
    return true;
}

typedef struct {
    record_file_t rows;
    int32_t added;
} import_t;

static void merge(record_file_t *table, void *context)
{
    import_t *import = context;
    for (int32_t i = 0; i < import->rows.count; i++) {
        const record_row_t *row = &import->rows.rows[i];
        if (!is_outdated(&import->rows, i)) {
            import->added += add_unless_current(table, row, row->cells[FINGERPRINT]);
        }
    }
}

bool identity_import(span_t text, const char *source, int32_t *added, error_text_t *error)
{
    import_t import = {0};
    bool done = record_file_parse(&FORMAT, text, source, &import.rows, error) &&
                record_file_change(&FORMAT, merge, &import, error);
    record_file_free(&import.rows);
    *added = done ? import.added : 0;
    return done;
}

void identity_other_certificate(const address_t *address, const char *fingerprint,
                                char other[FINGERPRINT_SIZE])
{
    record_file_t table = record_file_load_quietly(&FORMAT);
    char server[ADDRESS_TEXT_SIZE];
    record_file_address(address, server);
    other[0] = 0;
    for (int32_t i = 0; i < table.count; i++) {
        const record_row_t *row = &table.rows[i];
        if (has(row, SERVER, server) && !has(row, FINGERPRINT, fingerprint)) {
            text_copy(other, FINGERPRINT_SIZE, row->cells[FINGERPRINT]);
        }
    }
    record_file_free(&table);
}

typedef struct {
    char server[ADDRESS_TEXT_SIZE];
    const char *from, *to;
} renewal_t;

static void carry_over(record_file_t *table, void *context)
{
    const renewal_t *renewal = context;
    for (int32_t i = 0, count = table->count; i < count; i++) {
        const record_row_t *row = &table->rows[i];
        if (has(row, SERVER, renewal->server) &&
            row == find_last(table, FINGERPRINT, renewal->from, row->cells[NAME])) {
            add_unless_current(table, row, renewal->to);
        }
    }
}

bool identity_carry_over(const address_t *address, const char *from, const char *to,
                         error_text_t *error)
{
    renewal_t renewal = {.from = from, .to = to};
    record_file_address(address, renewal.server);
    return record_file_change(&FORMAT, carry_over, &renewal, error);
}
