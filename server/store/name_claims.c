/* A name belongs to the first key that it came with, unless the host has reserved it for whoever
 * brings a code. A join shows a key by its signature, or by the secret that the key is made from.
 * An owner can add a key with a proof, or with a code. Secrets are long and random, so a fast hash
 * is enough: there is no dictionary to try. */
#include "base/text.h"
#include "platform/name_keys.h"
#include "platform/system.h"
#include "protocol/names.h"
#include "server/store/name_codes.h"
#include "server/store/players.h"
#include "server/store/requests.h"
#include "server/store/schema.h"

#include <string.h>

enum { KEYS_PER_NAME_MAX = 16 }; /* past which the oldest but the first is forgotten */

/* What must be written before a name is the asker's. */
typedef enum { STEP_NONE, STEP_TAKE_FREE, STEP_TAKE_RESERVED, STEP_ADD_KEY } claim_step_t;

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

static bool is_signed(const store_claim_t *claim)
{
    return public_key_is_set(&claim->signatures.own.key);
}

static bool check_signatures(const store_claim_t *claim, error_text_t *error)
{
    bool are_valid =
        !is_signed(claim) || signature_is_valid(&claim->signatures.own, claim->statement);
    for (int32_t i = 0; i < claim->count && are_valid; i++) {
        const signature_t *code = &claim->signatures.codes[i];
        are_valid = !public_key_is_set(&code->key) || signature_is_valid(code, claim->statement);
    }
    return are_valid || FAIL(error, "the signature is not one of this join on this connection");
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

/* False if the name has no key, and so no salt. */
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

static bool has_credential(const store_claim_t *claim, int32_t player)
{
    return is_signed(claim) || claim->names[player].secret[0];
}

/* The key that the asker shows, for a name with this salt. */
static public_key_t key_shown(const store_claim_t *claim, int32_t player, const uint8_t *salt)
{
    if (is_signed(claim)) {
        return claim->signatures.own.key;
    }
    key_seed_t seed = key_seed_of_secret(salt, claim->names[player].secret);
    return key_of_seed(&seed);
}

static bool has_key(database_t *database, int64_t id, const public_key_t *key)
{
    return database_number(database,
                           "SELECT 1 FROM public_keys WHERE player = ? AND public_key = ?",
                           WITH(SQL_INT(id), SQL_BLOB(key->bytes, sizeof key->bytes)));
}

static bool shows_key_of(database_t *database, const store_claim_t *claim, int32_t player,
                         int64_t id)
{
    uint8_t salt[NAME_SALT_SIZE];
    if (!has_credential(claim, player) || !read_salt(database, id, salt)) {
        return false;
    }
    public_key_t key = key_shown(claim, player, salt);
    return has_key(database, id, &key);
}

/* Only the first proof by one of the name's keys is checked, so a long list costs little. A proof
 * vouches for a secret, and not for the key of a signed join. */
static bool proves_key_of(database_t *database, const store_claim_t *claim, int32_t player,
                          int64_t id)
{
    const char *secret = claim->names[player].secret;
    signature_t proof;
    for (size_t at = 0; secret[0] && !is_signed(claim) && at + sizeof proof <= claim->proofs.size;
         at += sizeof proof) {
        memcpy(&proof, claim->proofs.data + at, sizeof proof);
        if (has_key(database, id, &proof.key)) {
            return name_proof_is_valid(&proof, claim->fingerprint, secret);
        }
    }
    return false;
}

static bool shows_code_of(database_t *database, const store_claim_t *claim, int32_t player,
                          const char *name, int64_t now)
{
    public_key_t key = claim->signatures.codes[player].key;
    if (claim->names[player].code[0]) {
        key_seed_t seed = name_code_seed(claim->names[player].code);
        key = key_of_seed(&seed);
    }
    return has_credential(claim, player) && public_key_is_set(&key) &&
           name_codes_accept(database, name, &key, now);
}

/* The player who had this name and this key until the host renamed them, or 0. */
static int64_t find_renamed(database_t *database, const store_claim_t *claim, int32_t player,
                            const char *name)
{
    sqlite3_stmt *row = database_run(database, "SELECT id FROM players WHERE " HAD_KEY("?"),
                                     WITH(SQL_NAME_KEY(name)));
    for (; row; row = database_next(database, row)) {
        if (shows_key_of(database, claim, player, sqlite3_column_int64(row, 0))) {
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
static claim_step_t look_up_name(database_t *database, const store_claim_t *claim, int32_t player,
                                 int64_t now, claimed_name_t *answer)
{
    int64_t id = player_find(database, answer->name, PLAYER_CLAIMED);
    if (shows_key_of(database, claim, player, id)) {
        grant(database, id, now, answer);
        return STEP_NONE;
    }
    uint8_t salt[NAME_SALT_SIZE];
    bool has_code = shows_code_of(database, claim, player, answer->name, now);
    if (read_salt(database, id, salt) && (has_code || proves_key_of(database, claim, player, id))) {
        grant(database, id, now, answer);
        return STEP_ADD_KEY;
    }
    int64_t renamed = find_renamed(database, claim, player, answer->name);
    if (renamed) {
        grant(database, renamed, now, answer);
        return STEP_NONE;
    }
    bool is_placeholder =
        names_equal(answer->name, ERASED_NAME) || names_equal(answer->name, BANNED_NAME);
    if (read_salt(database, id, answer->salt) || (!id && is_placeholder)) {
        answer->state = CLAIM_TAKEN;
        return STEP_NONE;
    }
    if (!id && !name_codes_exist(database, answer->name, now)) {
        answer->state = CLAIM_FREE;
        return has_credential(claim, player) ? STEP_TAKE_FREE : STEP_NONE;
    }
    answer->state = has_code ? CLAIM_FREE : CLAIM_RESERVED;
    return has_code ? STEP_TAKE_RESERVED : STEP_NONE;
}

static bool makes_offer(const store_claim_t *claim, const store_claimed_t *claimed)
{
    return public_key_is_set(&claim->offer) && claimed->names[0].state == CLAIM_OURS;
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
        steps[i] = look_up_name(database, claim, i, now, answer);
        if (steps[i] == STEP_TAKE_FREE && claim->only_known) {
            steps[i] = STEP_NONE;
            claimed->withheld = true;
        }
        any_step |= steps[i] != STEP_NONE;
        any_refused |= answer->state == CLAIM_TAKEN || answer->state == CLAIM_RESERVED;
    }
    return (any_step || makes_offer(claim, claimed)) && !any_refused;
}

static void add_key(database_t *database, const store_claim_t *claim, int32_t player, int64_t id)
{
    uint8_t salt[NAME_SALT_SIZE];
    if (!read_salt(database, id, salt)) {
        system_random(salt, sizeof salt);
        database_run(database, "UPDATE players SET salt = ? WHERE id = ?",
                     WITH(SQL_BLOB(salt, sizeof salt), SQL_INT(id)));
    }
    public_key_t key = key_shown(claim, player, salt);
    database_run(database, "INSERT INTO public_keys (player, public_key) VALUES (?, ?)",
                 WITH(SQL_INT(id), SQL_BLOB(key.bytes, sizeof key.bytes)));
    database_run(
        database,
        "DELETE FROM public_keys WHERE id IN (SELECT id FROM public_keys WHERE player = ?1 "
        "AND id > (SELECT min(id) FROM public_keys WHERE player = ?1) "
        "ORDER BY id DESC LIMIT -1 OFFSET ?2)",
        WITH(SQL_INT(id), SQL_INT(KEYS_PER_NAME_MAX - 1)));
}

/* What guests did under a new name stays the guests'. A name that the host freed has its record. */
static void take_step(database_t *database, claim_step_t step, const store_claim_t *claim,
                      int32_t player, int64_t now, claimed_name_t *answer)
{
    int64_t id = player_find_or_add(database, answer->name, PLAYER_CLAIMED);
    add_key(database, claim, player, id);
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

static bool rests_on_proofs(const store_claim_t *claim)
{
    return claim->proofs.size > 0 && !is_signed(claim) && !public_key_is_set(&claim->offer) &&
           !claim->names[0].code[0] && !claim->names[1].code[0];
}

void request_claim(database_t *database, const store_claim_t *claim, int64_t now,
                   store_reply_t *reply)
{
    store_claimed_t *claimed = &reply->as.claimed;
    if (!check_claim(claim, claimed, &reply->error) || !check_signatures(claim, &reply->error)) {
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
                take_step(database, steps[i], claim, i, now, &claimed->names[i]);
            }
        }
        if (still_can && makes_offer(claim, claimed)) {
            name_codes_offer(database, claimed->names[0].name, &claim->offer, now);
        }
        request_end(database, true, reply);
        /* A proof holds even if its new key cannot be kept just now. A code must be used up. */
        if (reply->status != STORE_DONE && owns_all(&known) && rests_on_proofs(claim)) {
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
