/* A name belongs to the first secret that it came with. Secrets are long and random, so a fast hash
 * is enough: there is no dictionary to try. */
#include "base/text.h"
#include "os/system.h"
#include "protocol/names.h"
#include "server/store/players.h"
#include "server/store/requests.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <string.h>

enum { SALT_SIZE = 16, HASH_SIZE = 32 };

static bool check_secret(const char secret[SECRET_SIZE], problem_t *problem)
{
    size_t length = 0;
    while (length < SECRET_MAX && secret[length] >= ' ' && secret[length] <= '~') {
        length++;
    }
    if (secret[length] || (length > 0 && length < SECRET_MIN)) {
        return FAIL(problem, "a name's secret is %d to %d printable ASCII characters", SECRET_MIN,
                    SECRET_MAX);
    }
    return true;
}

static bool check_claim(const store_claim_t *claim, store_claimed_t *claimed, problem_t *problem)
{
    if (claim->count < 0 || claim->count > LOCAL_PLAYERS_MAX) {
        return FAIL(problem, "at most %d names can be claimed at once", LOCAL_PLAYERS_MAX);
    }
    claimed->count = claim->count;
    char keys[LOCAL_PLAYERS_MAX][NAME_KEY_SIZE];
    for (int32_t i = 0; i < claim->count; i++) {
        char *name = claimed->names[i].name;
        if (!name_normalise(claim->names[i].name, name, problem) ||
            !check_secret(claim->names[i].secret, problem)) {
            return false;
        }
        name_key(name, keys[i]);
        for (int32_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(keys[earlier], keys[i]) == 0) {
                return FAIL(problem, "two players cannot both be called \"%s\"", name);
            }
        }
    }
    return true;
}

static void hash_secret(database_t *database, const uint8_t *salt, const char *secret,
                        uint8_t hash[HASH_SIZE])
{
    EVP_MD_CTX *digest = EVP_MD_CTX_new();
    if (!digest || !EVP_DigestInit_ex(digest, EVP_sha256(), NULL) ||
        !EVP_DigestUpdate(digest, salt, SALT_SIZE) ||
        !EVP_DigestUpdate(digest, secret, strlen(secret)) ||
        !EVP_DigestFinal_ex(digest, hash, NULL)) {
        database_fail(database, SQLITE_ERROR, "OpenSSL cannot compute SHA-256");
    }
    EVP_MD_CTX_free(digest);
}

static bool secret_fits(database_t *database, int64_t id, const char *secret)
{
    sqlite3_stmt *row = database_run(database, "SELECT salt, secret_hash FROM players WHERE id = ?",
                                     WITH(SQL_INT(id)));
    if (!row || sqlite3_column_bytes(row, 0) != SALT_SIZE ||
        sqlite3_column_bytes(row, 1) != HASH_SIZE) {
        return false;
    }
    uint8_t hash[HASH_SIZE] = {0};
    hash_secret(database, sqlite3_column_blob(row, 0), secret, hash);
    return CRYPTO_memcmp(hash, sqlite3_column_blob(row, 1), HASH_SIZE) == 0;
}

/* True if there are new names to claim, and nothing stands in their way. */
static bool look_up(database_t *database, const store_claim_t *claim, int64_t now,
                    store_claimed_t *claimed)
{
    bool any_new = false;
    bool any_taken = false;
    for (int32_t i = 0; i < claim->count; i++) {
        claimed_name_t *answer = &claimed->names[i];
        const char *secret = claim->names[i].secret;
        int64_t id = player_find(database, answer->name, PLAYER_CLAIMED);
        answer->state = CLAIM_FREE;
        answer->rating = (int32_t)GLICKO_START.rating;
        answer->provisional = true;
        if (id) {
            scores_player_t line = player_line(database, id, now);
            answer->state = secret_fits(database, id, secret) ? CLAIM_OURS : CLAIM_TAKEN;
            text_copy(answer->name, sizeof answer->name, line.name);
            answer->rating = line.rating;
            answer->provisional = line.provisional;
        }
        any_new |= !id && secret[0];
        any_taken |= answer->state == CLAIM_TAKEN;
    }
    return any_new && !any_taken;
}

/* The name keeps the record that it gathered as a guest's, or before the host freed it. */
static void take_name(database_t *database, const char *secret, int64_t now, claimed_name_t *answer)
{
    uint8_t salt[SALT_SIZE];
    uint8_t hash[HASH_SIZE] = {0};
    system_random(salt, sizeof salt);
    hash_secret(database, salt, secret, hash);
    int64_t id = player_find_or_add(database, answer->name, PLAYER_GUEST);
    database_run(database,
                 "UPDATE players SET kind = ?, name = ?, salt = ?, secret_hash = ? WHERE id = ?",
                 WITH(SQL_INT(PLAYER_CLAIMED), SQL_TEXT(answer->name), SQL_BLOB(salt, sizeof salt),
                      SQL_BLOB(hash, sizeof hash), SQL_INT(id)));
    answer->state = CLAIM_OURS;
    answer->is_new = true;
    scores_player_t line = player_line(database, id, now);
    answer->rating = line.rating;
    answer->provisional = line.provisional;
}

void request_claim(database_t *database, const store_claim_t *claim, int64_t now,
                   store_reply_t *reply)
{
    store_claimed_t *claimed = &reply->as.claimed;
    if (!check_claim(claim, claimed, &reply->problem)) {
        reply->status = STORE_REFUSED;
        return;
    }
    /* Those who come back need no write, so neither a lock nor a full disk keeps them out. */
    database_begin_reading(database);
    bool must_write = look_up(database, claim, now, claimed);
    request_end(database, true, reply);
    claimed->withheld = must_write && claim->only_known;
    if (must_write && !claim->only_known && reply->status == STORE_DONE) {
        database_begin_writing(database);
        bool still_free = look_up(database, claim, now, claimed);
        for (int32_t i = 0; still_free && i < claim->count; i++) {
            if (claimed->names[i].state == CLAIM_FREE && claim->names[i].secret[0]) {
                take_name(database, claim->names[i].secret, now, &claimed->names[i]);
            }
        }
        request_end(database, true, reply);
    }
    for (int32_t i = 0; reply->status != STORE_DONE && i < claim->count; i++) {
        claimed->names[i].state = CLAIM_FAILED;
        claimed->names[i].is_new = false;
    }
}
