#include "server/store/name_codes.h"

#include "platform/name_keys.h"
#include "platform/system.h"

static void add_code(database_t *database, const char *name, const public_key_t *code,
                     int64_t lapses_at)
{
    database_run(
        database, "INSERT INTO codes (key, public_key, lapses_at) VALUES (?, ?, ?)",
        WITH(SQL_NAME_KEY(name), SQL_BLOB(code->bytes, sizeof code->bytes), SQL_INT(lapses_at)));
}

void name_codes_issue(database_t *database, const char *name, int64_t lapses_at,
                      char code[NAME_CODE_SIZE])
{
    uint8_t random[NAME_CODE_LETTERS];
    system_random(random, sizeof random);
    name_code_make(random, code);
    key_seed_t seed = name_code_seed(code);
    public_key_t key = key_of_seed(&seed);
    add_code(database, name, &key, lapses_at);
}

void name_codes_offer(database_t *database, const char *name, const public_key_t *code, int64_t now)
{
    name_codes_revoke(database, name);
    add_code(database, name, code, now + (int64_t)OFFERED_CODE_MINUTES * 60);
}

bool name_codes_exist(database_t *database, const char *name, int64_t now)
{
    return database_number(database, "SELECT 1 FROM codes WHERE key = ? AND lapses_at > ?",
                           WITH(SQL_NAME_KEY(name), SQL_INT(now)));
}

bool name_codes_accept(database_t *database, const char *name, const public_key_t *code,
                       int64_t now)
{
    return database_number(
        database, "SELECT 1 FROM codes WHERE key = ? AND public_key = ? AND lapses_at > ?",
        WITH(SQL_NAME_KEY(name), SQL_BLOB(code->bytes, sizeof code->bytes), SQL_INT(now)));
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
