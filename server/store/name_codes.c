#include "server/store/name_codes.h"

#include "base/text.h"
#include "platform/name_proof.h"
#include "platform/system.h"
#include "protocol/names.h"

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
    char key[NAME_KEY_SIZE];
    uint8_t hash[NAME_HASH_SIZE];
    name_key(name, key);
    hash_code(code, hash);
    database_run(database, "INSERT INTO codes (key, hash, lapses_at) VALUES (?, ?, ?)",
                 WITH(SQL_TEXT(key), SQL_BLOB(hash, sizeof hash), SQL_INT(lapses_at)));
}

bool name_codes_exist(database_t *database, const char *name, int64_t now)
{
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    return database_number(database, "SELECT 1 FROM codes WHERE key = ? AND lapses_at > ?",
                           WITH(SQL_TEXT(key), SQL_INT(now)));
}

bool name_codes_accept(database_t *database, const char *name, const char *typed, int64_t now)
{
    char key[NAME_KEY_SIZE];
    uint8_t hash[NAME_HASH_SIZE];
    name_key(name, key);
    hash_code(typed, hash);
    return database_number(database,
                           "SELECT 1 FROM codes WHERE key = ? AND hash = ? AND lapses_at > ?",
                           WITH(SQL_TEXT(key), SQL_BLOB(hash, sizeof hash), SQL_INT(now)));
}

void name_codes_move(database_t *database, const char *name, const char *new_name)
{
    char key[NAME_KEY_SIZE];
    char new_key[NAME_KEY_SIZE];
    name_key(name, key);
    name_key(new_name, new_key);
    database_run(database, "UPDATE codes SET key = ? WHERE key = ?",
                 WITH(SQL_TEXT(new_key), SQL_TEXT(key)));
}

void name_codes_revoke(database_t *database, const char *name)
{
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    database_run(database, "DELETE FROM codes WHERE key = ?", WITH(SQL_TEXT(key)));
}

void name_codes_forget_lapsed(database_t *database, int64_t now)
{
    database_run(database, "DELETE FROM codes WHERE lapses_at <= ?", WITH(SQL_INT(now)));
}
