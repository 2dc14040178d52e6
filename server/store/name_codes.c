#include "server/store/name_codes.h"

#include "base/text.h"
#include "platform/name_proof.h"
#include "platform/system.h"

#include <string.h>

/* No two of these look alike. Twelve of them carry 60 bits. */
static const char ALPHABET[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

enum { CODE_LETTERS = 12, GROUP_LETTERS = 4 };

static void hash_code(const char *typed, uint8_t hash[NAME_HASH_SIZE])
{
    static const uint8_t no_salt[NAME_SALT_SIZE]; /* a code is random, so no table can hold it */
    char letters[NAME_CODE_SIZE] = "";
    for (size_t count = 0; *typed; typed++) {
        if (*typed != '-' && *typed != ' ') {
            letters[count++] = *typed;
        }
    }
    text_to_upper(letters);
    name_secret_hash(no_salt, letters, hash);
}

void name_codes_issue(database_t *database, const char *name, int64_t lapses_at,
                      char code[NAME_CODE_SIZE])
{
    uint8_t random[CODE_LETTERS];
    system_random(random, sizeof random);
    memset(code, 0, NAME_CODE_SIZE);
    for (size_t i = 0, length = 0; i < CODE_LETTERS; i++) {
        if (i > 0 && i % GROUP_LETTERS == 0) {
            code[length++] = '-';
        }
        code[length++] = ALPHABET[random[i] % strlen(ALPHABET)];
    }
    uint8_t hash[NAME_HASH_SIZE];
    hash_code(code, hash);
    database_run(database, "INSERT INTO codes (key, hash, lapses_at) VALUES (?, ?, ?)",
                 WITH(SQL_NAME_KEY(name), SQL_BLOB(hash, sizeof hash), SQL_INT(lapses_at)));
}

bool name_codes_exist(database_t *database, const char *name, int64_t now)
{
    return database_number(database, "SELECT 1 FROM codes WHERE key = ? AND lapses_at > ?",
                           WITH(SQL_NAME_KEY(name), SQL_INT(now)));
}

bool name_codes_accept(database_t *database, const char *name, const char *typed, int64_t now)
{
    uint8_t hash[NAME_HASH_SIZE];
    hash_code(typed, hash);
    return database_number(database,
                           "SELECT 1 FROM codes WHERE key = ? AND hash = ? AND lapses_at > ?",
                           WITH(SQL_NAME_KEY(name), SQL_BLOB(hash, sizeof hash), SQL_INT(now)));
}

void name_codes_move(database_t *database, const char *name, const char *new_name)
{
    database_run(database, "UPDATE codes SET key = ? WHERE key = ?",
                 WITH(SQL_NAME_KEY(new_name), SQL_NAME_KEY(name)));
}

void name_codes_revoke(database_t *database, const char *name)
{
    database_run(database, "DELETE FROM codes WHERE key = ?", WITH(SQL_NAME_KEY(name)));
}

void name_codes_forget_lapsed(database_t *database, int64_t now)
{
    database_run(database, "DELETE FROM codes WHERE lapses_at <= ?", WITH(SQL_INT(now)));
}
