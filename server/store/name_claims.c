/* A name belongs to the first secret that it came with, unless the host has reserved it for whoever
 * brings a code. Its owner can add a secret by proving that they hold one that it has. Secrets are
 * long and random, so a fast hash is enough: there is no dictionary to try. */
#include "base/text.h"
#include "platform/name_proof.h"
#include "platform/system.h"
#include "protocol/names.h"
#include "server/store/name_codes.h"
#include "server/store/players.h"
#include "server/store/requests.h"
#include "server/store/schema.h"

#include <openssl/crypto.h>
#include <string.h>

enum { SECRETS_PER_NAME_MAX = 16 }; /* past which the oldest but the first is forgotten */

/* What must be written before a name is the asker's. */
typedef enum { STEP_NONE, STEP_TAKE_FREE, STEP_TAKE_RESERVED, STEP_ADD_SECRET } claim_step_t;

typedef enum { FIT_NONE, FIT_BY_PROOF, FIT_BY_SECRET } secret_fit_t;

static bool check_secret(const char secret[SECRET_SIZE], error_text_t *error)
{
    size_t length = 0;
    while (length < SECRET_MAX && secret[length] >= ' ' && secret[length] <= '~') {
        length++;
    }
    if (secret[length] || (length > 0 && length < SECRET_MIN)) {
        return FAIL(error, "a name's secret is %d to %d printable ASCII characters", SECRET_MIN,
                    SECRET_MAX);
    }
    return true;
}

static bool check_claim(const store_claim_t *claim, store_claimed_t *claimed, error_text_t *error)
{
    if (claim->count < 0 || claim->count > LOCAL_PLAYERS_MAX) {
        return FAIL(error, "at most %d names can be claimed at once", LOCAL_PLAYERS_MAX);
    }
    claimed->count = claim->count;
    char keys[LOCAL_PLAYERS_MAX][NAME_KEY_SIZE];
    for (int32_t i = 0; i < claim->count; i++) {
        char *name = claimed->names[i].name;
        if (!name_normalise(claim->names[i].name, name, error) ||
            !check_secret(claim->names[i].secret, error)) {
            return false;
        }
        name_key(name, keys[i]);
        for (int32_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(keys[earlier], keys[i]) == 0) {
                return FAIL(error, "two players cannot both be called \"%s\"", name);
            }
        }
    }
    return true;
}

/* False if the name has no secret, and so no salt. */
static bool read_salt(database_t *database, int64_t id, uint8_t salt[NAME_SALT_SIZE])
{
    sqlite3_stmt *row =
        database_run(database, "SELECT salt FROM players WHERE id = ? AND length(salt) = ?",
                     WITH(SQL_INT(id), SQL_INT(NAME_SALT_SIZE)));
    if (row) {
        memcpy(salt, sqlite3_column_blob(row, 0), NAME_SALT_SIZE);
    }
    return row;
}

static void make_verifier(const uint8_t *salt, const char *secret, uint8_t verifier[NAME_HASH_SIZE])
{
    uint8_t hash[NAME_HASH_SIZE];
    name_secret_hash(salt, secret, hash);
    name_verifier(hash, verifier);
}

static secret_fit_t try_secret(database_t *database, const store_claim_t *claim, int64_t id,
                               const char *secret)
{
    uint8_t salt[NAME_SALT_SIZE];
    uint8_t tried[NAME_HASH_SIZE];
    if (!secret[0] || !read_salt(database, id, salt)) {
        return FIT_NONE;
    }
    make_verifier(salt, secret, tried);
    secret_fit_t fit = FIT_NONE;
    sqlite3_stmt *row = database_run(
        database, "SELECT verifier FROM secrets WHERE player = ? AND length(verifier) = ?",
        WITH(SQL_INT(id), SQL_INT(NAME_HASH_SIZE)));
    for (; row; row = database_next(database, row)) {
        const uint8_t *verifier = sqlite3_column_blob(row, 0);
        if (CRYPTO_memcmp(verifier, tried, sizeof tried) == 0) {
            return FIT_BY_SECRET;
        }
        if (claim->proofs.size > 0 &&
            name_proofs_fit(claim->proofs, verifier, claim->fingerprint, secret)) {
            fit = FIT_BY_PROOF;
        }
    }
    return fit;
}

/* The player who had this name and this secret until the host renamed them, or 0. */
static int64_t find_renamed(database_t *database, const char *name, const char *secret)
{
    static const store_claim_t without_proofs;
    sqlite3_stmt *row = database_run(database, "SELECT id FROM players WHERE " HAD_KEY("?"),
                                     WITH(SQL_NAME_KEY(name)));
    for (; row; row = database_next(database, row)) {
        if (try_secret(database, &without_proofs, sqlite3_column_int64(row, 0), secret) ==
            FIT_BY_SECRET) {
            return sqlite3_column_int64(row, 0);
        }
    }
    return 0;
}

static void grant(database_t *database, int64_t id, int64_t now, claimed_name_t *answer)
{
    player_record_t record = player_read(database, id);
    scores_player_t line = record_line(&record, now);
    *answer = (claimed_name_t){.state = CLAIM_OURS,
                               .is_new = answer->is_new,
                               .rating = line.rating,
                               .provisional = line.provisional,
                               .ladder = record_ladder(&record)};
    text_copy(answer->name, sizeof answer->name, line.name);
}

/* Fills in the answer as things stand, and returns what would make the name the asker's. */
static claim_step_t look_up_name(database_t *database, const store_claim_t *claim,
                                 const name_claim_t *asked, int64_t now, claimed_name_t *answer)
{
    int64_t id = player_find(database, answer->name, PLAYER_CLAIMED);
    secret_fit_t fit = try_secret(database, claim, id, asked->secret);
    int64_t owned = fit != FIT_NONE ? id : find_renamed(database, answer->name, asked->secret);
    if (owned) {
        grant(database, owned, now, answer);
        return fit == FIT_BY_PROOF ? STEP_ADD_SECRET : STEP_NONE;
    }
    bool is_placeholder =
        names_equal(answer->name, ERASED_NAME) || names_equal(answer->name, BANNED_NAME);
    if (read_salt(database, id, answer->salt) || (!id && is_placeholder)) {
        answer->state = CLAIM_TAKEN;
        return STEP_NONE;
    }
    if (!id && !name_codes_exist(database, answer->name, now)) {
        answer->state = CLAIM_FREE;
        return asked->secret[0] ? STEP_TAKE_FREE : STEP_NONE;
    }
    bool has_code = asked->secret[0] && name_codes_accept(database, answer->name, asked->code, now);
    answer->state = has_code ? CLAIM_FREE : CLAIM_RESERVED;
    return has_code ? STEP_TAKE_RESERVED : STEP_NONE;
}

/* True if there is something to write, and no name stands in the way. */
static bool look_up(database_t *database, const store_claim_t *claim, int64_t now,
                    store_claimed_t *claimed, claim_step_t steps[LOCAL_PLAYERS_MAX])
{
    bool any_step = false;
    bool any_refused = false;
    claimed->withheld = false;
    for (int32_t i = 0; i < claim->count; i++) {
        claimed_name_t *answer = &claimed->names[i];
        steps[i] = look_up_name(database, claim, &claim->names[i], now, answer);
        if (steps[i] == STEP_TAKE_FREE && claim->only_known) {
            steps[i] = STEP_NONE;
            claimed->withheld = true;
        }
        any_step |= steps[i] != STEP_NONE;
        any_refused |= answer->state == CLAIM_TAKEN || answer->state == CLAIM_RESERVED;
    }
    return any_step && !any_refused;
}

static void add_secret(database_t *database, int64_t id, const char *secret)
{
    uint8_t salt[NAME_SALT_SIZE];
    uint8_t verifier[NAME_HASH_SIZE];
    if (!read_salt(database, id, salt)) {
        system_random(salt, sizeof salt);
        database_run(database, "UPDATE players SET salt = ? WHERE id = ?",
                     WITH(SQL_BLOB(salt, sizeof salt), SQL_INT(id)));
    }
    make_verifier(salt, secret, verifier);
    database_run(database, "INSERT INTO secrets (player, verifier) VALUES (?, ?)",
                 WITH(SQL_INT(id), SQL_BLOB(verifier, sizeof verifier)));
    database_run(database,
                 "DELETE FROM secrets WHERE id IN (SELECT id FROM secrets WHERE player = ?1 "
                 "AND id > (SELECT min(id) FROM secrets WHERE player = ?1) "
                 "ORDER BY id DESC LIMIT -1 OFFSET ?2)",
                 WITH(SQL_INT(id), SQL_INT(SECRETS_PER_NAME_MAX - 1)));
}

/* What guests did under a new name stays the guests'. A name that the host freed has its record. */
static void take_step(database_t *database, claim_step_t step, const char *secret, int64_t now,
                      claimed_name_t *answer)
{
    int64_t id = player_find_or_add(database, answer->name, PLAYER_CLAIMED);
    add_secret(database, id, secret);
    name_codes_revoke(database, answer->name);
    answer->is_new = step == STEP_TAKE_FREE;
    grant(database, id, now, answer);
}

static bool owns_all(const store_claimed_t *claimed)
{
    bool all = true;
    for (int32_t i = 0; i < claimed->count; i++) {
        all &= claimed->names[i].state == CLAIM_OURS;
    }
    return all;
}

void request_claim(database_t *database, const store_claim_t *claim, int64_t now,
                   store_reply_t *reply)
{
    store_claimed_t *claimed = &reply->as.claimed;
    if (!check_claim(claim, claimed, &reply->error)) {
        reply->status = STORE_REFUSED;
        return;
    }
    /* Those who come back need no write, so neither a lock nor a full disk keeps them out. */
    claim_step_t steps[LOCAL_PLAYERS_MAX] = {STEP_NONE};
    database_begin_reading(database);
    bool must_write = look_up(database, claim, now, claimed, steps);
    request_end(database, true, reply);
    if (must_write && reply->status == STORE_DONE) {
        store_claimed_t known = *claimed;
        database_begin_writing(database);
        bool still_can = look_up(database, claim, now, claimed, steps);
        for (int32_t i = 0; still_can && i < claim->count; i++) {
            if (steps[i] != STEP_NONE) {
                take_step(database, steps[i], claim->names[i].secret, now, &claimed->names[i]);
            }
        }
        request_end(database, true, reply);
        /* A proof holds even if its new secret cannot be kept just now. */
        if (reply->status != STORE_DONE && owns_all(&known)) {
            *claimed = known;
            reply->status = STORE_DONE;
        }
    }
    for (int32_t i = 0; reply->status != STORE_DONE && i < claim->count; i++) {
        claimed->names[i].state = CLAIM_FAILED;
        claimed->names[i].is_new = false;
    }
}

void request_invite(database_t *database, const store_invite_t *wanted, int64_t now,
                    store_reply_t *reply)
{
    uint8_t salt[NAME_SALT_SIZE];
    database_begin_writing(database);
    name_codes_forget_lapsed(database, now);
    for (int32_t i = 0; i < wanted->count; i++) {
        if (!read_salt(database, player_find(database, wanted->names[i], PLAYER_CLAIMED), salt)) {
            name_codes_issue(database, wanted->names[i], now + INVITATION_SECONDS,
                             reply->as.invited.codes[i]);
        }
    }
    request_end(database, true, reply);
}
