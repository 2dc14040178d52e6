/* Reads the public lists: the leaderboard, high scores, and finished matches.
 *
 * Each list is a statement that gives the two sort keys and the id of every row after a cursor. The
 * cursor holds the keys of the last row shown, so a deep page costs what the first does. */
#include "base/numbers.h"
#include "base/text.h"
#include "server/store/daily.h"
#include "server/store/players.h"
#include "server/store/requests.h"
#include "server/store/schema.h"
#include "server/store/screening.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

_Static_assert(PLAYER_BOT == 2, "the leaderboard's index names this number");
#define ON_LEADERBOARD "matches > 0 AND kind <> 2 AND id NOT IN " BANNED_PLAYERS
#define HAS_REPLAY "EXISTS (SELECT 1 FROM replays WHERE id = ?1)"

/* The people's places on the leaderboard end here, and the programs' follow. */
enum { LAST_PERSON_PLACE = 0 };

typedef struct {
    int64_t rows_before;
    int64_t place;
    int64_t tie;
} list_cursor_t;

typedef struct {
    database_t *database;
    const store_query_t *query;
    int64_t now;
    list_cursor_t cursor;
    int64_t player; /* the one that the query names */
    scores_page_t *page;
    bool *has_replay; /* for each of its rows */
    error_text_t *error;
} list_reader_t;

static bool read_cursor(const char *text, list_cursor_t *cursor, error_text_t *error)
{
    *cursor = (list_cursor_t){0, INT64_MIN, INT64_MIN};
    if (!text[0]) {
        return true;
    }
    char parts[3][24];
    char more = 0;
    if (sscanf(text, "%23[^.].%23[^.].%23[^.]%c", parts[0], parts[1], parts[2], &more) != 3 ||
        !text_to_integer(parts[0], 0, INT32_MAX - SCORES_ROWS_MAX, &cursor->rows_before) ||
        !text_to_integer(parts[1], -INT64_MAX, INT64_MAX, &cursor->place) ||
        !text_to_integer(parts[2], -INT64_MAX, INT64_MAX, &cursor->tie)) {
        return FAIL(error, "\"%s\" is not the cursor of a page", text);
    }
    return true;
}

typedef void fill_row_fn(list_reader_t *reader, int64_t id, scores_row_t *row);

static void fill_page(list_reader_t *reader, sqlite3_stmt *found, fill_row_fn *fill_row)
{
    scores_page_t *page = reader->page;
    list_cursor_t *cursor = &reader->cursor;
    for (; found && page->row_count < SCORES_ROWS_MAX;
         found = database_next(reader->database, found)) {
        int64_t place = sqlite3_column_int64(found, 0);
        bool starts_ladder = reader->query->scores.kind == SCORES_LEADERBOARD &&
                             cursor->place <= LAST_PERSON_PLACE && place > LAST_PERSON_PLACE;
        *cursor = (list_cursor_t){starts_ladder ? 1 : cursor->rows_before + 1, place,
                                  sqlite3_column_int64(found, 1)};
        fill_row(reader, sqlite3_column_int64(found, 2), &page->rows[page->row_count++]);
    }
    if (found) {
        snprintf(page->next, sizeof page->next, "%" PRId64 ".%" PRId64 ".%" PRId64,
                 cursor->rows_before, cursor->place, cursor->tie);
    }
}

static scores_player_t player_line(database_t *database, int64_t id, int64_t now)
{
    player_record_t record = player_read(database, id);
    return record_line(&record, now);
}

/* The id of whoever has claimed the name, or else of the guest who used it, or 0. */
static int64_t query_named_player(database_t *database, const char *name)
{
    int64_t id = player_find(database, name, PLAYER_CLAIMED);
    id = id ? id : player_find(database, name, PLAYER_GUEST);
    return database_number(database, "SELECT id FROM players WHERE id = ? AND NOT " IS_BANNED,
                           WITH(SQL_INT(id)));
}

/* For a player who has finished a match. 0 if the rank is worse than SCORES_OWN_RANK_MAX. */
static int32_t query_rank(database_t *database, int64_t player)
{
    int64_t rank = database_number(
        database,
        "SELECT count(*) FROM (SELECT 1 FROM players WHERE " ON_LEADERBOARD
        " AND place > (SELECT iif(is_program, ?3, ?4) FROM players WHERE id = ?1)"
        " AND (place, last_seat) <= (SELECT place, last_seat FROM players WHERE id = ?1) "
        "LIMIT ?2)",
        WITH(SQL_INT(player), SQL_INT(SCORES_OWN_RANK_MAX + 1), SQL_INT(LAST_PERSON_PLACE),
             SQL_INT(INT64_MIN)));
    return rank <= SCORES_OWN_RANK_MAX ? (int32_t)rank : 0;
}

static bool fill_summary(list_reader_t *reader)
{
    const char *name = reader->query->scores.name;
    reader->player = query_named_player(reader->database, name);
    if (!reader->player) {
        return FAIL(reader->error, "nobody called \"%s\" has played here", name);
    }
    reader->page->summary = player_line(reader->database, reader->player, reader->now);
    return true;
}

static void fill_match_row(list_reader_t *reader, int64_t seat, scores_row_t *row)
{
    database_t *database = reader->database;
    scores_match_t *match = &row->match;
    int64_t id = seat / SEAT_IDS_PER_MATCH;
    sqlite3_stmt *found =
        database_run(database,
                     "SELECT code, " SHOWN_MAZE ", ended_at, mode, custom, rated, " HAS_REPLAY
                     " FROM matches WHERE id = ?1",
                     WITH(SQL_INT(id)));
    if (!found) {
        return;
    }
    column_copy_text(match->id, sizeof match->id, found, 0);
    screening_copy_maze(match->maze, found, 1);
    match->ended_at = sqlite3_column_int64(found, 2);
    match->mode = sqlite3_column_int(found, 3);
    match->custom = sqlite3_column_int(found, 4) == GAME_CUSTOM;
    match->older_rules = sqlite3_column_int(found, 4) == GAME_FORMER_STANDARD;
    match->rated = sqlite3_column_int(found, 5);
    reader->has_replay[row - reader->page->rows] = sqlite3_column_int(found, 6);
    found = database_run(
        database,
        "SELECT seats.id, " SHOWN_NAME ", kind, score, outcome, " SHOWN_RATINGS ", is_program "
        "FROM seats JOIN players ON players.id = player WHERE seats.id >= ? AND seats.id < ? "
        "ORDER BY seats.id",
        WITH(SQL_INT(id * SEAT_IDS_PER_MATCH), SQL_INT((id + 1) * SEAT_IDS_PER_MATCH)));
    for (; found; found = database_next(database, found)) {
        if (sqlite3_column_int64(found, 0) == seat) {
            column_copy_text(row->player.name, sizeof row->player.name, found, 1);
            row->player.kind = sqlite3_column_int(found, 2);
            match->score = sqlite3_column_int(found, 3);
            match->outcome = sqlite3_column_int(found, 4);
            match->rating = sqlite3_column_int(found, 5);
            match->rating_change = sqlite3_column_int(found, 6);
            row->player.is_program = sqlite3_column_int(found, 7);
        } else if (match->opponent_count < SEATS_MAX - 1) {
            scores_opponent_t *opponent = &match->opponents[match->opponent_count++];
            column_copy_text(opponent->name, sizeof opponent->name, found, 1);
            opponent->score = sqlite3_column_int(found, 3);
        }
    }
}

static void fill_leader_row(list_reader_t *reader, int64_t id, scores_row_t *row)
{
    row->player = player_line(reader->database, id, reader->now);
    row->player.rank = (int32_t)reader->cursor.rows_before;
}

static void fill_high_row(list_reader_t *reader, int64_t seat, scores_row_t *row)
{
    fill_match_row(reader, seat, row);
    row->player.rank = (int32_t)reader->cursor.rows_before;
}

static void fill_rival_row(list_reader_t *reader, int64_t opponent, scores_row_t *row)
{
    scores_player_t *line = &row->player;
    *line = player_line(reader->database, opponent, reader->now);
    sqlite3_stmt *found =
        database_run(reader->database,
                     "SELECT wins, draws, losses FROM rivals WHERE player = ? AND opponent = ?",
                     WITH(SQL_INT(reader->player), SQL_INT(opponent)));
    line->wins = found ? sqlite3_column_int(found, 0) : 0;
    line->draws = found ? sqlite3_column_int(found, 1) : 0;
    line->losses = found ? sqlite3_column_int(found, 2) : 0;
    line->matches = line->wins + line->draws + line->losses;
}

static bool read_leaderboard(list_reader_t *reader)
{
    database_t *database = reader->database;
    int64_t asker = query_named_player(database, reader->query->scores.name);
    scores_player_t *summary = &reader->page->summary;
    if (asker) {
        *summary = player_line(database, asker, reader->now);
    }
    if (summary->matches > 0) {
        summary->rank = query_rank(database, asker);
    }
    ladder_t ladder = reader->query->scores.ladder;
    if (ladder == LADDER_PROGRAMS && reader->cursor.place <= LAST_PERSON_PLACE) {
        reader->cursor = (list_cursor_t){0, LAST_PERSON_PLACE, INT64_MAX};
    }
    sqlite3_stmt *found =
        database_run(database,
                     "SELECT place, last_seat, id FROM players WHERE " ON_LEADERBOARD
                     " AND (place, last_seat) > (?, ?) AND place <= ? ORDER BY place, last_seat",
                     WITH(SQL_INT(reader->cursor.place), SQL_INT(reader->cursor.tie),
                          SQL_INT(ladder == LADDER_PEOPLE ? LAST_PERSON_PLACE : INT64_MAX)));
    fill_page(reader, found, fill_leader_row);
    return true;
}

#define HIGH_SCORES_OF(maze)                                                                       \
    "SELECT place, seat, seat FROM bests WHERE mode = ?1 AND maze = " maze                         \
    " AND (place, seat) > (?3, ?4) AND player NOT IN " BANNED_PLAYERS

/* A battle's default maze used to be the classic one. So its default list goes on with those scores
 * of that maze that are not standard, whose places are above 0. */
static bool read_high_scores(list_reader_t *reader)
{
    const scores_query_t *query = &reader->query->scores;
    bool has_former_default = !query->maze[0] && MODES[query->mode].has_rule_sets;
    sqlite3_stmt *found =
        database_run(reader->database,
                     HIGH_SCORES_OF("?2") " UNION ALL " HIGH_SCORES_OF(
                         "'" DEFAULT_MAZE "'") " AND ?5 AND place > 0 ORDER BY 1, 2",
                     WITH(SQL_INT(query->mode),
                          SQL_TEXT(query->maze[0] ? query->maze : mode_default_maze(query->mode)),
                          SQL_INT(reader->cursor.place), SQL_INT(reader->cursor.tie),
                          SQL_INT(has_former_default)));
    fill_page(reader, found, fill_high_row);
    return true;
}

/* A match's id leads to its replay, which has the maze and the seed. */
static void fill_daily_row(list_reader_t *reader, int64_t seat, scores_row_t *row)
{
    fill_high_row(reader, seat, row);
    if (!reader->page->daily.shows_replays) {
        memset(row->match.id, 0, sizeof row->match.id);
        reader->has_replay[row - reader->page->rows] = false;
    }
}

static bool read_daily(list_reader_t *reader)
{
    database_t *database = reader->database;
    daily_summary_t *daily = &reader->page->daily;
    int64_t player = query_named_player(database, reader->query->scores.name);
    if (!daily_summarise(database, player, reader->query, reader->now, daily, reader->error)) {
        return false;
    }
    fill_page(reader, daily_list(database, daily->day, reader->cursor.place, reader->cursor.tie),
              fill_daily_row);
    return true;
}

static bool read_history(list_reader_t *reader)
{
    if (!fill_summary(reader)) {
        return false;
    }
    int64_t before = reader->query->scores.cursor[0] ? reader->cursor.place : INT64_MAX;
    sqlite3_stmt *found = database_run(
        reader->database,
        "SELECT id, 0, id FROM seats WHERE player = ?1 AND listing = ?2 AND id < ?4 UNION ALL "
        "SELECT id, 0, id FROM seats WHERE player = ?1 AND listing = ?3 AND id < ?4 AND ?5 "
        "ORDER BY 1 DESC",
        WITH(SQL_INT(reader->player), SQL_INT(LISTED_FOR_ALL), SQL_INT(LISTED_FOR_OWNER),
             SQL_INT(before), SQL_INT(reader->query->own)));
    fill_page(reader, found, fill_match_row);
    return true;
}

static bool read_head_to_head(list_reader_t *reader)
{
    database_t *database = reader->database;
    const char *other = reader->query->scores.other;
    if (!fill_summary(reader)) {
        return false;
    }
    if (other[0]) {
        int64_t opponent = query_named_player(database, other);
        opponent = opponent ? opponent : player_find(database, other, PLAYER_BOT);
        if (!opponent) {
            return FAIL(reader->error, "nobody called \"%s\" has played here", other);
        }
        fill_rival_row(reader, opponent, &reader->page->rows[reader->page->row_count++]);
        return true;
    }
    sqlite3_stmt *found = database_run(
        database,
        "SELECT place, opponent, opponent FROM rivals WHERE player = ? "
        "AND (place, opponent) > (?, ?) AND opponent NOT IN " BANNED_PLAYERS
        " ORDER BY place, opponent",
        WITH(SQL_INT(reader->player), SQL_INT(reader->cursor.place), SQL_INT(reader->cursor.tie)));
    fill_page(reader, found, fill_rival_row);
    return true;
}

static bool read_page(list_reader_t *reader)
{
    if (!read_cursor(reader->query->scores.cursor, &reader->cursor, reader->error)) {
        return false;
    }
    switch (reader->query->scores.kind) {
    case SCORES_LEADERBOARD:
        return read_leaderboard(reader);
    case SCORES_HIGH:
        return read_high_scores(reader);
    case SCORES_DAILY:
        return read_daily(reader);
    case SCORES_HISTORY:
        return read_history(reader);
    case SCORES_HEAD_TO_HEAD:
        return read_head_to_head(reader);
    default:
        return FAIL(reader->error, "there is no such list of scores");
    }
}

void request_query(database_t *database, const store_query_t *query, int64_t now,
                   store_reply_t *reply)
{
    scores_page_t *page = &reply->as.page;
    list_reader_t reader = {database,
                            query,
                            now,
                            .page = page,
                            .has_replay = reply->has_replay,
                            .error = &reply->error};
    players_demote_idle(database, now);
    database_begin_reading(database);
    request_end(database, read_page(&reader), reply);
    if (reply->status != STORE_DONE) {
        memset(page, 0, sizeof *page);
        text_copy(page->error, sizeof page->error, reply->error.text);
    }
    page->query = query->scores;
}

/* The history of matches, for the API. */

static void read_standings(database_t *database, int64_t id, archived_match_t *match)
{
    result_t *result = &match->result;
    sqlite3_stmt *row = database_run(
        database,
        "SELECT " SHOWN_NAME ", score, deaths, forfeited, " SHOWN_RATINGS
        ", kind, outcome FROM seats JOIN players ON players.id = player WHERE seats.id >= ? AND "
        "seats.id < ? "
        "ORDER BY seats.id",
        WITH(SQL_INT(id * SEAT_IDS_PER_MATCH), SQL_INT(id * SEAT_IDS_PER_MATCH + SEATS_MAX)));
    for (; row; row = database_next(database, row)) {
        match->kinds[result->seats] =
            (player_kind_t)clamp_i32(sqlite3_column_int(row, 6), 0, PLAYER_KINDS - 1);
        match->outcomes[result->seats] =
            (outcome_t)clamp_i32(sqlite3_column_int(row, 7), 0, OUTCOMES - 1);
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
        "rated, " HAS_REPLAY " FROM matches "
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
    read_standings(database, id, match);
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
static void fill_matches(database_t *database, sqlite3_stmt *row, archive_page_t *page)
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
                     "THEN (SELECT ended_at FROM matches WHERE matches.id = seats.id / ?3) END, "
                     "rating_after - rating_before "
                     "FROM seats WHERE player = ?1 AND listing = ?2 ORDER BY id DESC LIMIT ?4",
                     WITH(SQL_INT(player), SQL_INT(LISTED_FOR_ALL), SQL_INT(SEAT_IDS_PER_MATCH),
                          SQL_INT(ARCHIVE_RATINGS_DEPTH)));
    for (; row && page->rating_count < ARCHIVE_RATINGS_MAX; row = database_next(database, row)) {
        if (sqlite3_column_type(row, 1) != SQLITE_NULL) {
            page->ratings[page->rating_count++] =
                (past_rating_t){sqlite3_column_int64(row, 1), sqlite3_column_int(row, 0),
                                sqlite3_column_int(row, 2)};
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
    fill_matches(database, rows, page);
    return true;
}

/* The names that start alike are neighbours in the index of keys. A guest whose name someone has
 * claimed is left out, because the name now leads to its owner. The outer query keeps the inner
 * order: to sort again would read all the names before it gives the first. */
static void search_players(database_t *database, const char *start, int64_t now,
                           archive_page_t *page)
{
    sqlite3_stmt *row = database_run(
        database,
        "SELECT id FROM (SELECT id, key, kind, matches FROM players WHERE ?1 <> '' AND key >= ?1 "
        "AND key < ?1 || char(0x10FFFF) ORDER BY key LIMIT ?2) AS near "
        "WHERE matches > 0 AND kind <> ?3 AND NOT " IS_BANNED " AND (kind = ?4 OR NOT EXISTS "
        "(SELECT 1 FROM players WHERE key = near.key AND kind = ?4))",
        WITH(SQL_NAME_KEY(start), SQL_INT(ARCHIVE_SEARCH_DEPTH), SQL_INT(PLAYER_BOT),
             SQL_INT(PLAYER_CLAIMED)));
    for (; row && page->found_count < SCORES_ROWS_MAX; row = database_next(database, row)) {
        page->found[page->found_count++] = player_line(database, sqlite3_column_int64(row, 0), now);
    }
    page->found_more = row != NULL;
}

static bool read_matches(database_t *database, const archive_query_t *query, int64_t now,
                         store_reply_t *reply)
{
    archive_page_t *page = &reply->as.archive;
    if (query->kind == ARCHIVE_PLAYER) {
        return read_player(database, query, now, reply);
    }
    if (query->kind == ARCHIVE_SEARCH) {
        search_players(database, query->name, now, page);
        return true;
    }
    if (query->kind == ARCHIVE_RECENT) {
        sqlite3_stmt *rows = database_run(
            database,
            "SELECT id FROM matches WHERE NOT private AND NOT void AND id < ? ORDER BY id DESC",
            WITH(SQL_INT(first_id_not_shown(query))));
        fill_matches(database, rows, page);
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
    request_end(database, read_matches(database, query, now, reply), reply);
}
