/* What a host does to a name: freeing, renaming and erasing it. */
#include "protocol/names.h"
#include "server/store/daily.h"
#include "server/store/name_codes.h"
#include "server/store/players.h"
#include "server/store/requests.h"
#include "server/store/schema.h"
#include "server/store/screening.h"

#define OWN_MAZE_MATCHES                                                                           \
    "(SELECT matches.id FROM seats CROSS JOIN matches ON matches.id = seats.id / ?2 "              \
    "WHERE player = ?1 AND " SHOWN_MAZE " ISNULL)"

/* Version 3 of the file kept the names of the mazes that players brought. */
static void forget_maze_names(database_t *database, int64_t id)
{
    database_run(database, "DELETE FROM bests WHERE seat / ?2 IN " OWN_MAZE_MATCHES,
                 WITH(SQL_INT(id), SQL_INT(SEAT_IDS_PER_MATCH)));
    database_run(database,
                 "UPDATE matches SET maze = '', maze_source = ?3 WHERE id IN " OWN_MAZE_MATCHES,
                 WITH(SQL_INT(id), SQL_INT(SEAT_IDS_PER_MATCH), SQL_INT(MAZE_OF_PLAYER)));
}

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
    forget_maze_names(database, id);
    daily_erase_player(database, id);
    database_run(database, "DELETE FROM public_keys WHERE player = ?", WITH(SQL_INT(id)));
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

/* Guests' records that an earlier release set aside have such a key too, but still their name. */
static void erase_name(database_t *database, const char *name, store_amended_t *amended)
{
    for (int64_t id;
         (id = database_number(database,
                               "SELECT id FROM players WHERE key = ? AND kind <> ? "
                               "UNION ALL SELECT id FROM players WHERE key < ' ' "
                               "AND name = ?3 COLLATE NOCASE AND name <> '" ERASED_NAME "'",
                               WITH(SQL_NAME_KEY(name), SQL_INT(PLAYER_BOT), SQL_TEXT(name))));) {
        erase_player(database, id, amended);
    }
    database_run(database,
                 "UPDATE players SET former_key = nullif(trim(replace(" FORMER_KEYS ", "
                 "char(9) || ?1 || char(9), char(9)), char(9)), '') WHERE " HAD_KEY("?1"),
                 WITH(SQL_NAME_KEY(name)));
    name_codes_revoke(database, name);
    database_run(database, "REPLACE INTO pending_scrub VALUES (1)", NULL);
}

/* The record waits for whoever brings the code. That may be another person than before, who must
 * not learn of its private matches. */
static void free_name(database_t *database, int64_t id, const char *name, int64_t now,
                      store_amended_t *amended)
{
    database_run(database, "DELETE FROM public_keys WHERE player = ?", WITH(SQL_INT(id)));
    database_run(database, "UPDATE players SET salt = NULL, former_key = NULL WHERE id = ?",
                 WITH(SQL_INT(id)));
    database_run(database, "UPDATE seats SET listing = ? WHERE player = ? AND listing = ?",
                 WITH(SQL_INT(LISTED_FOR_NOBODY), SQL_INT(id), SQL_INT(LISTED_FOR_OWNER)));
    name_codes_revoke(database, name);
    name_codes_issue(database, name, id ? CODE_NEVER_LAPSES : now + INVITATION_SECONDS,
                     amended->code);
}

/* The keys stay with the record, and each former name leads their holder to it. */
static bool rename_player(database_t *database, const store_amend_t *wanted, int64_t now,
                          error_text_t *error)
{
    char name[NAME_SIZE];
    if (!name_normalise(wanted->new_name, name, error)) {
        return false;
    }
    bool is_in_use = player_find(database, name, PLAYER_CLAIMED) ||
                     player_find(database, name, PLAYER_GUEST) ||
                     name_codes_exist(database, name, now) || names_equal(name, ERASED_NAME) ||
                     names_equal(name, BANNED_NAME);
    if (is_in_use && !names_equal(name, wanted->name)) {
        return FAIL(error, "there is a player called \"%s\" already", name);
    }
    database_run(
        database,
        "UPDATE players SET key = ?1, name = ?2, former_key = iif(key = ?1 OR salt ISNULL "
        "OR " HAD_KEY("key") ", former_key, coalesce(former_key || char(9), '') || key) "
                             "WHERE key = ?3 AND kind <> ?4",
        WITH(SQL_NAME_KEY(name), SQL_TEXT(name), SQL_NAME_KEY(wanted->name), SQL_INT(PLAYER_BOT)));
    name_codes_move(database, wanted->name, name);
    return true;
}

static bool amend(database_t *database, const store_amend_t *wanted, int64_t now,
                  store_reply_t *reply)
{
    int64_t claimed = player_find(database, wanted->name, PLAYER_CLAIMED);
    bool is_held = claimed || name_codes_exist(database, wanted->name, now);
    if (!is_held && !player_find(database, wanted->name, PLAYER_GUEST) && !wanted->is_entrant) {
        return FAIL(&reply->error, "there is no player called \"%s\"", wanted->name);
    }
    if (wanted->action == AMEND_RENAME) {
        return rename_player(database, wanted, now, &reply->error);
    }
    if (wanted->action == AMEND_ERASE) {
        erase_name(database, wanted->name, &reply->as.amended);
        return true;
    }
    if (!is_held && !wanted->is_entrant) {
        return FAIL(&reply->error, "nobody has claimed \"%s\"", wanted->name);
    }
    free_name(database, claimed, wanted->name, now, &reply->as.amended);
    return true;
}

void request_scrub(database_t *database)
{
    /* The log still has the old pages. If a backup is reading them, they go with a later
     * checkpoint: results must not wait for it. */
    int32_t lock_wait_ms = database->lock_wait_ms;
    database->lock_wait_ms = 0;
    sqlite3_wal_checkpoint_v2(database->connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    database->lock_wait_ms = lock_wait_ms;
}

/* Deleted rows are overwritten, but a page that was once split can still have a copy in its free
 * space. Only writing the whole file anew removes those. */
bool request_finish_erasures(database_t *database, error_text_t *error)
{
    bool is_pending = database_number(database, "SELECT 1 FROM pending_scrub", NULL);
    if (is_pending) {
        database_run_script(database, "VACUUM; DELETE FROM pending_scrub");
    }
    bool done = database_end(database, error) == SQLITE_OK;
    if (is_pending) {
        request_scrub(database);
    }
    return done;
}

void request_amend(database_t *database, const store_amend_t *wanted, int64_t now,
                   store_reply_t *reply)
{
    database_begin_writing(database);
    request_end(database, amend(database, wanted, now, reply), reply);
    if (wanted->action == AMEND_ERASE && reply->status == STORE_DONE) {
        reply->as.amended.may_have_traces = !request_finish_erasures(database, &reply->error);
    }
}
