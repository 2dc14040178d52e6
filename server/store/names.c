/* What a host does to a name: freeing, renaming and erasing it. */
#include "protocol/names.h"
#include "server/store/players.h"
#include "server/store/requests.h"
#include "server/store/schema.h"

/* The row stays, so that the opponents' matches stay whole. No name has a key with a tab in it. */
static void erase_player(database_t *database, int64_t id, store_amended_t *amended)
{
    database_run(database,
                 "DELETE FROM replays WHERE id IN (SELECT id / ? FROM seats WHERE player = ?)",
                 WITH(SQL_INT(SEAT_IDS_PER_MATCH), SQL_INT(id)));
    amended->replays += sqlite3_changes(database->connection);
    database_run(
        database,
        "UPDATE seats SET listing = ?, rating_before = 0, rating_after = 0 WHERE player = ?",
        WITH(SQL_INT(LISTED_FOR_NOBODY), SQL_INT(id)));
    database_run(database, "DELETE FROM bests WHERE player = ?", WITH(SQL_INT(id)));
    database_run(database, "DELETE FROM rivals WHERE player = ?1 OR opponent = ?1",
                 WITH(SQL_INT(id)));
    glicko_t start = GLICKO_START;
    database_run(database,
                 "REPLACE INTO players (id, key, kind, name, rating, deviation, volatility) "
                 "VALUES (?1, char(9) || ?1, ?2, '" ERASED_NAME "', ?3, ?4, ?5)",
                 WITH(SQL_INT(id), SQL_INT(PLAYER_GUEST), SQL_REAL(start.rating),
                      SQL_REAL(start.deviation), SQL_REAL(start.volatility)));
}

/* The record waits for whoever claims the name next, who must not learn of its private matches.
 * A guest's record of the same name has to make way. */
static void free_name(database_t *database, int64_t id, int64_t guest)
{
    database_run(database, "UPDATE players SET key = char(9) || id WHERE id = ?",
                 WITH(SQL_INT(guest)));
    database_run(database,
                 "UPDATE players SET kind = ?, salt = NULL, secret_hash = NULL WHERE id = ?",
                 WITH(SQL_INT(PLAYER_GUEST), SQL_INT(id)));
    database_run(database, "UPDATE seats SET listing = ? WHERE player = ? AND listing = ?",
                 WITH(SQL_INT(LISTED_FOR_NOBODY), SQL_INT(id), SQL_INT(LISTED_FOR_OWNER)));
}

static bool rename_player(database_t *database, int64_t claimed, int64_t guest, const char *typed,
                          problem_t *problem)
{
    char name[NAME_SIZE];
    char key[NAME_KEY_SIZE];
    if (!name_normalise(typed, name, problem)) {
        return false;
    }
    int64_t holder = player_find(database, name, PLAYER_CLAIMED);
    holder = holder ? holder : player_find(database, name, PLAYER_GUEST);
    if (holder && holder != claimed && holder != guest) {
        return FAIL(problem, "there is a player called \"%s\" already", name);
    }
    name_key(name, key);
    database_run(database, "UPDATE players SET key = ?, name = ? WHERE id IN (?, ?)",
                 WITH(SQL_TEXT(key), SQL_TEXT(name), SQL_INT(claimed), SQL_INT(guest)));
    /* A client has a secret for each name, so the old one would lock the owner out of the new. */
    if (claimed && holder != claimed) {
        free_name(database, claimed, guest);
    }
    return true;
}

static bool amend(database_t *database, const store_amend_t *wanted, store_reply_t *reply)
{
    int64_t claimed = player_find(database, wanted->name, PLAYER_CLAIMED);
    int64_t guest = player_find(database, wanted->name, PLAYER_GUEST);
    if (!claimed && !guest && !wanted->is_entrant) {
        return FAIL(&reply->problem, "there is no player called \"%s\"", wanted->name);
    }
    if (wanted->action == AMEND_RENAME) {
        return rename_player(database, claimed, guest, wanted->new_name, &reply->problem);
    }
    if (wanted->action == AMEND_FREE) {
        if (claimed) {
            free_name(database, claimed, guest);
        }
        return claimed || FAIL(&reply->problem, "nobody has claimed \"%s\"", wanted->name);
    }
    if (claimed) {
        erase_player(database, claimed, &reply->as.amended);
    }
    if (guest) {
        erase_player(database, guest, &reply->as.amended);
    }
    return true;
}

void request_scrub(database_t *database)
{
    /* The log still has the old pages. If a backup is reading them, they go with a later
     * checkpoint: results must not wait for it. */
    sqlite3_busy_timeout(database->connection, 0);
    sqlite3_wal_checkpoint_v2(database->connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(database->connection, DATABASE_LOCK_WAIT_MS);
}

void request_amend(database_t *database, const store_amend_t *wanted, store_reply_t *reply)
{
    database_begin_writing(database);
    request_end(database, amend(database, wanted, reply), reply);
    if (wanted->action == AMEND_ERASE && reply->status == STORE_DONE) {
        request_scrub(database);
    }
}
