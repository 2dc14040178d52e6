/* Stores each match's replay, and hands it out in chunks. When the replays pass their size limit,
 * the oldest are deleted. */
#include "base/numbers.h"
#include "base/text.h"
#include "protocol/replay/build.h"
#include "server/store/requests.h"

/* After the cap is lowered, each save frees this much more than it takes, so none waits long. */
enum { CATCH_UP_BYTES = 4 << 20 };

static int64_t kept_bytes(database_t *database)
{
    return database_number(database, "SELECT bytes FROM replay_total", NULL);
}

/* False if there is none left that may go. */
static bool delete_oldest(database_t *database, bool also_of_tournaments)
{
    database_run(database,
                 "DELETE FROM replays WHERE id = coalesce((SELECT min(id) FROM ordinary_replays), "
                 "iif(?, (SELECT min(id) FROM replays), NULL))",
                 WITH(SQL_INT(also_of_tournaments)));
    return !database->fault && sqlite3_changes(database->connection) > 0;
}

void replays_add(database_t *database, int64_t match, span_t replay, bool is_of_tournament)
{
    int64_t cap = database->replay_cap ? database->replay_cap : INT64_MAX;
    if ((int64_t)replay.size > cap) {
        return;
    }
    int64_t goal = max_i64(cap, kept_bytes(database) - CATCH_UP_BYTES) - (int64_t)replay.size;
    while (kept_bytes(database) > goal) {
        if (!delete_oldest(database, is_of_tournament)) {
            return;
        }
    }
    database_run(database, "INSERT INTO replays (id, data) VALUES (?, ?)",
                 WITH(SQL_INT(match), SQL_BLOB(replay.data, replay.size)));
    if (!is_of_tournament) {
        database_run(database, "INSERT INTO ordinary_replays VALUES (?)", WITH(SQL_INT(match)));
    }
    if (replay_is_recipe(replay)) {
        database_run(database, "INSERT INTO recipes VALUES (?)", WITH(SQL_INT(match)));
    }
}

/* The match's id in the file, or 0 if it has no replay that is still to be built. */
static int64_t find_recipe(database_t *database, const char *code)
{
    return database_number(database,
                           "SELECT id FROM matches JOIN recipes USING (id) WHERE code = ?",
                           WITH(SQL_TEXT(code)));
}

void replays_replace_recipe(database_t *database, const char *code, span_t replay)
{
    int64_t id = find_recipe(database, code);
    if (!id) {
        return;
    }
    bool is_ordinary =
        database_number(database, "SELECT 1 FROM ordinary_replays WHERE id = ?", WITH(SQL_INT(id)));
    database_run(database, "DELETE FROM replays WHERE id = ?", WITH(SQL_INT(id)));
    if (replay.size > 0) {
        replays_add(database, id, replay, !is_ordinary);
    }
}

static bool read_chunk(database_t *database, store_chunk_t *chunk, bool *is_unbuilt,
                       error_text_t *error)
{
    sqlite3_stmt *row = database_run(database, "SELECT id, void FROM matches WHERE code = ?",
                                     WITH(SQL_TEXT(chunk->match)));
    if (!row) {
        return FAIL(error, "there is no match \"%s\" here", chunk->match);
    }
    if (sqlite3_column_int(row, 1)) {
        return FAIL(error, "the host has voided match %s", chunk->match);
    }
    int64_t id = sqlite3_column_int64(row, 0);
    if (!database_number(database, "SELECT 1 FROM replays WHERE id = ?", WITH(SQL_INT(id)))) {
        return FAIL(error, "no replay of match %s is kept", chunk->match);
    }
    *is_unbuilt = find_recipe(database, chunk->match);
    if (*is_unbuilt) {
        return FAIL(error, "the replay of match %s is being built; ask again in a moment",
                    chunk->match);
    }
    sqlite3_blob *blob = NULL;
    database_check(
        database, sqlite3_blob_open(database->connection, "main", "replays", "data", id, 0, &blob));
    chunk->total = sqlite3_blob_bytes(blob);
    bool inside = chunk->offset >= 0 && chunk->offset <= chunk->total;
    if (blob && inside) {
        chunk->size = min_i32(chunk->total - chunk->offset, STORE_CHUNK_MAX);
        database_check(database, sqlite3_blob_read(blob, chunk->data, chunk->size, chunk->offset));
    }
    sqlite3_blob_close(blob);
    return inside || FAIL(error, "the replay has %d bytes, so there are none from %d on",
                          chunk->total, chunk->offset);
}

void request_replay(database_t *database, const store_replay_t *wanted, store_reply_t *reply)
{
    store_chunk_t *chunk = &reply->as.chunk;
    text_copy(chunk->match, sizeof chunk->match, wanted->match);
    chunk->offset = wanted->offset;
    database_begin_reading(database);
    bool is_unbuilt = false;
    request_end(database, read_chunk(database, chunk, &is_unbuilt, &reply->error), reply);
    if (is_unbuilt && reply->status == STORE_REFUSED) {
        reply->status = STORE_DEFERRED;
    }
    if (reply->status != STORE_DONE) {
        chunk->size = 0;
    }
}
