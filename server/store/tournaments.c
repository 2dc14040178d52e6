#include "server/store/tournaments.h"

#include "base/alloc.h"

#include <stdlib.h>

void tournaments_add_ruling(database_t *database, int32_t id, const ruling_t *ruling)
{
    database_run(database,
                 "REPLACE INTO rulings (tournament, fixture, winner, conduct_1, conduct_2, "
                 "score_1, score_2, code) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                 WITH(SQL_INT(id), SQL_INT(ruling->fixture), SQL_INT(ruling->winner),
                      SQL_INT(ruling->conduct[0]), SQL_INT(ruling->conduct[1]),
                      SQL_INT(ruling->scores[0]), SQL_INT(ruling->scores[1]),
                      SQL_TEXT(ruling->match)));
}

void request_tournament(database_t *database, const store_tournament_t *wanted,
                        store_reply_t *reply)
{
    database_begin_writing(database);
    if (wanted->record.size > 0) {
        database_run(database, "REPLACE INTO tournaments (id, record) VALUES (?, ?)",
                     WITH(SQL_INT(wanted->id), SQL_BLOB(wanted->record.data, wanted->record.size)));
    }
    for (size_t i = 0; i < wanted->ruling_count; i++) {
        tournaments_add_ruling(database, wanted->id, &wanted->rulings[i]);
    }
    request_end(database, true, reply);
    if (wanted->erases && reply->status == STORE_DONE) {
        request_scrub(database);
    }
}

static void load_rulings(database_t *database, store_tournament_t *stored)
{
    sqlite3_stmt *row = database_run(database,
                                     "SELECT fixture, conduct_1, conduct_2, winner, score_1, "
                                     "score_2, code FROM rulings WHERE tournament = ?",
                                     WITH(SQL_INT(stored->id)));
    for (; row; row = database_next(database, row)) {
        ruling_t ruling = {
            .fixture = sqlite3_column_int(row, 0),
            .conduct = {sqlite3_column_int(row, 1), sqlite3_column_int(row, 2)},
            .winner = sqlite3_column_int(row, 3),
            .scores = {sqlite3_column_int(row, 4), sqlite3_column_int(row, 5)},
        };
        column_copy_text(ruling.match, sizeof ruling.match, row, 6);
        stored->rulings = alloc_resize(stored->rulings, stored->ruling_count + 1, sizeof ruling);
        stored->rulings[stored->ruling_count++] = ruling;
    }
}

bool tournaments_load(database_t *database, stored_tournament_fn *take, void *context,
                      error_text_t *error)
{
    database_begin_reading(database);
    sqlite3_stmt *row =
        database_run(database, "SELECT id, record FROM tournaments ORDER BY abs(id)", NULL);
    for (; row; row = database_next(database, row)) {
        store_tournament_t stored = {.id = sqlite3_column_int(row, 0)};
        load_rulings(database, &stored);
        stored.record.data = sqlite3_column_blob(row, 1);
        stored.record.size = (size_t)sqlite3_column_bytes(row, 1);
        take(context, &stored);
        free(stored.rulings);
    }
    return database_end(database, error) == SQLITE_OK;
}
