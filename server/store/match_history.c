#include "server/store/match_history.h"

#include "base/numbers.h"
#include "server/store/players.h"
#include "server/store/queries.h"
#include "server/store/schema.h"
#include "server/store/screening.h"

static void read_standings(database_t *database, int64_t id, result_t *result)
{
    sqlite3_stmt *row = database_run(
        database,
        "SELECT " SHOWN_NAME ", score, deaths, forfeited, " SHOWN_RATINGS
        " FROM seats JOIN players ON players.id = player WHERE seats.id >= ? AND seats.id < ? "
        "ORDER BY seats.id",
        WITH(SQL_INT(id * SEAT_IDS_PER_MATCH), SQL_INT(id * SEAT_IDS_PER_MATCH + SEATS_MAX)));
    for (; row; row = database_next(database, row)) {
        standing_t *standing = &result->standings[result->seats++];
        column_copy_text(standing->name, sizeof standing->name, row, 0);
        standing->score = sqlite3_column_int(row, 1);
        standing->deaths = sqlite3_column_int(row, 2);
        standing->forfeited = sqlite3_column_int(row, 3);
        standing->rating = sqlite3_column_int(row, 4);
        standing->rating_change = sqlite3_column_int(row, 5);
    }
}

/* One of a mode or an ending that only a later release knows is left out. */
static bool read_match(database_t *database, int64_t id, archived_match_t *match)
{
    sqlite3_stmt *row = database_run(
        database,
        "SELECT code, " SHOWN_MAZE ", ended_at, mode, ending, winner, first_seat, last_level, "
        "rated, EXISTS (SELECT 1 FROM replays WHERE id = ?1) FROM matches "
        "WHERE id = ?1 AND mode BETWEEN 0 AND ?2 - 1 AND ending BETWEEN 0 AND ?3 - 1",
        WITH(SQL_INT(id), SQL_INT(MODE_COUNT), SQL_INT(ENDINGS)));
    if (!row) {
        return false;
    }
    *match = (archived_match_t){0};
    result_t *result = &match->result;
    column_copy_text(result->match, sizeof result->match, row, 0);
    screening_copy_maze(match->maze, row, 1);
    match->ended_at = sqlite3_column_int64(row, 2);
    result->mode = sqlite3_column_int(row, 3);
    result->ending = sqlite3_column_int(row, 4);
    result->winner = sqlite3_column_int(row, 5);
    result->first = sqlite3_column_int(row, 6);
    result->level = sqlite3_column_int(row, 7);
    result->rated = sqlite3_column_int(row, 8);
    result->kept = true;
    match->has_replay = sqlite3_column_int(row, 9);
    read_standings(database, id, result);
    return true;
}

int64_t archive_find_match(database_t *database, const char *code, archived_match_t *match,
                           error_text_t *error)
{
    sqlite3_stmt *row =
        database_run(database, "SELECT id, void FROM matches WHERE code = ?", WITH(SQL_TEXT(code)));
    if (row && sqlite3_column_int(row, 1)) {
        return FAIL(error, "the host has voided match %s", code);
    }
    int64_t id = row ? sqlite3_column_int64(row, 0) : 0;
    return read_match(database, id, match)
               ? id
               : FAIL(error, "there is no finished match \"%s\" here", code);
}

/* Each row has the id of a match. */
static void fill_page(database_t *database, sqlite3_stmt *row, archive_page_t *page)
{
    int64_t id = 0;
    for (int32_t rows = 0; row && rows < SCORES_ROWS_MAX; rows++) {
        id = sqlite3_column_int64(row, 0);
        page->match_count += read_match(database, id, &page->matches[page->match_count]);
        row = database_next(database, row);
    }
    page->next = row ? id : 0;
}

static void read_ratings(database_t *database, int64_t player, archive_page_t *page)
{
    sqlite3_stmt *row =
        database_run(database,
                     "SELECT rating_after, CASE WHEN rating_after <> 0 "
                     "THEN (SELECT ended_at FROM matches WHERE matches.id = seats.id / ?3) END "
                     "FROM seats WHERE player = ?1 AND listing = ?2 ORDER BY id DESC LIMIT ?4",
                     WITH(SQL_INT(player), SQL_INT(LISTED_FOR_ALL), SQL_INT(SEAT_IDS_PER_MATCH),
                          SQL_INT(ARCHIVE_RATINGS_DEPTH)));
    for (; row && page->rating_count < ARCHIVE_RATINGS_MAX; row = database_next(database, row)) {
        if (sqlite3_column_type(row, 1) != SQLITE_NULL) {
            page->ratings[page->rating_count++] =
                (past_rating_t){sqlite3_column_int64(row, 1), sqlite3_column_int(row, 0)};
        }
    }
}

static int64_t first_id_not_shown(const archive_query_t *query)
{
    const int64_t highest = INT64_MAX / SEAT_IDS_PER_MATCH;
    return query->before > 0 ? min_i64(query->before, highest) : highest;
}

static bool read_player(database_t *database, const archive_query_t *query, int64_t now,
                        store_reply_t *reply)
{
    archive_page_t *page = &reply->as.archive;
    int64_t player = query_named_player(database, query->name);
    if (!player) {
        return FAIL(&reply->error, "nobody called \"%s\" has played here", query->name);
    }
    page->player = player_line(database, player, now);
    page->player.rank = page->player.matches > 0 ? query_rank(database, player) : 0;
    if (query->before == 0) {
        read_ratings(database, player, page);
    }
    sqlite3_stmt *rows = database_run(
        database,
        "SELECT id / ?1 FROM seats WHERE player = ?2 AND listing = ?3 AND id < ?4 ORDER BY id DESC",
        WITH(SQL_INT(SEAT_IDS_PER_MATCH), SQL_INT(player), SQL_INT(LISTED_FOR_ALL),
             SQL_INT(first_id_not_shown(query) * SEAT_IDS_PER_MATCH)));
    fill_page(database, rows, page);
    return true;
}

static bool read_page(database_t *database, const archive_query_t *query, int64_t now,
                      store_reply_t *reply)
{
    archive_page_t *page = &reply->as.archive;
    if (query->kind == ARCHIVE_PLAYER) {
        return read_player(database, query, now, reply);
    }
    if (query->kind == ARCHIVE_RECENT) {
        sqlite3_stmt *rows = database_run(
            database,
            "SELECT id FROM matches WHERE NOT private AND NOT void AND id < ? ORDER BY id DESC",
            WITH(SQL_INT(first_id_not_shown(query))));
        fill_page(database, rows, page);
        return true;
    }
    page->match_count =
        archive_find_match(database, query->match, page->matches, &reply->error) != 0;
    return page->match_count > 0;
}

void request_archive(database_t *database, const archive_query_t *query, int64_t now,
                     store_reply_t *reply)
{
    players_demote_idle(database, now);
    database_begin_reading(database);
    request_end(database, read_page(database, query, now, reply), reply);
}
