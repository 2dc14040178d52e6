#include "server/store/players.h"

int64_t player_find(database_t *database, const char *name, player_kind_t kind)
{
    return database_number(database, "SELECT id FROM players WHERE key = ? AND kind = ?",
                           WITH(SQL_NAME_KEY(name), SQL_INT(kind)));
}

int64_t player_find_or_add(database_t *database, const char *name, player_kind_t kind)
{
    int64_t id = player_find(database, name, kind);
    if (id) {
        return id;
    }
    glicko_t start = GLICKO_START;
    database_run(database,
                 "INSERT INTO players (key, kind, name, rating, deviation, volatility) "
                 "VALUES (?, ?, ?, ?, ?, ?)",
                 WITH(SQL_NAME_KEY(name), SQL_INT(kind), SQL_TEXT(name), SQL_REAL(start.rating),
                      SQL_REAL(start.deviation), SQL_REAL(start.volatility)));
    return sqlite3_last_insert_rowid(database->connection);
}

/* An erased player's key is a tab and the id. No real name's key has a tab. */
bool player_is_erased(database_t *database, int64_t id)
{
    return database_number(database,
                           "SELECT key = char(9) || id AND name = '" ERASED_NAME
                           "' FROM players WHERE id = ?",
                           WITH(SQL_INT(id)));
}

#define RECORD_COLUMNS                                                                             \
    "rating, deviation, volatility, rated_at, rated_matches, unbeaten, settled_until, "            \
    "is_program, "                                                                                 \
    "has_ladder, matches, wins, draws, losses, best_score, last_seat"

player_record_t player_read(database_t *database, int64_t id)
{
    sqlite3_stmt *row =
        database_run(database, "SELECT " RECORD_COLUMNS ", kind, name FROM players WHERE id = ?",
                     WITH(SQL_INT(id)));
    if (!row) {
        return (player_record_t){.rating = RATING_START};
    }
    player_record_t record = {
        .rating = {{sqlite3_column_double(row, 0), sqlite3_column_double(row, 1),
                    sqlite3_column_double(row, 2)},
                   .rated_at = sqlite3_column_int64(row, 3),
                   .matches = sqlite3_column_int(row, 4),
                   .unbeaten = sqlite3_column_int(row, 5)},
        .settled_until = sqlite3_column_int64(row, 6),
        .is_program = sqlite3_column_int(row, 7),
        .has_ladder = sqlite3_column_int(row, 8),
        .matches = sqlite3_column_int(row, 9),
        .wins = sqlite3_column_int(row, 10),
        .draws = sqlite3_column_int(row, 11),
        .losses = sqlite3_column_int(row, 12),
        .best_score = sqlite3_column_int(row, 13),
        .last_seat = sqlite3_column_int64(row, 14),
        .kind = sqlite3_column_int(row, 15),
    };
    column_copy_text(record.name, sizeof record.name, row, 16);
    return record;
}

void player_write(database_t *database, int64_t id, const player_record_t *record)
{
    const rating_t *rating = &record->rating;
    database_run(database,
                 "UPDATE players SET (" RECORD_COLUMNS
                 ") = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
                 WITH(SQL_REAL(rating->glicko.rating), SQL_REAL(rating->glicko.deviation),
                      SQL_REAL(rating->glicko.volatility), SQL_INT(rating->rated_at),
                      SQL_INT(rating->matches), SQL_INT(rating->unbeaten),
                      SQL_INT(record->settled_until), SQL_INT(record->is_program),
                      SQL_INT(record->has_ladder), SQL_INT(record->matches), SQL_INT(record->wins),
                      SQL_INT(record->draws), SQL_INT(record->losses), SQL_INT(record->best_score),
                      SQL_INT(record->last_seat), SQL_INT(id)));
}

void player_offer_high_score(database_t *database, int64_t id, const played_seat_t *seat)
{
    if (seat_is_high_score(seat)) {
        database_run(database,
                     "INSERT INTO bests (player, mode, maze, custom, place, seat) "
                     "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (player, mode, maze, custom) "
                     "DO UPDATE SET place = ?5, seat = ?6 WHERE ?5 < place",
                     WITH(SQL_INT(id), SQL_INT(seat->mode), SQL_TEXT(seat->maze),
                          SQL_INT(seat->game), SQL_INT(seat_high_score_place(seat)),
                          SQL_INT(seat->id)));
    }
}

#define HAS_IDLED "settled_until > 0 AND settled_until < ?"

/* If the file cannot be written, the list is still given, in the order that it had. */
void players_demote_idle(database_t *database, int64_t now)
{
    error_text_t error;
    if (database_number(database, "SELECT 1 FROM players WHERE " HAS_IDLED, WITH(SQL_INT(now)))) {
        database_begin_writing(database);
        database_run(database, "UPDATE players SET settled_until = 0 WHERE " HAS_IDLED,
                     WITH(SQL_INT(now)));
    }
    database_end(database, &error);
}

bool players_repeat(const int64_t *players, int32_t seat)
{
    for (int32_t earlier = 0; earlier < seat; earlier++) {
        if (players[earlier] == players[seat]) {
            return true;
        }
    }
    return false;
}

void players_count_rivalries(database_t *database, const result_t *result, const int64_t *players,
                             int32_t seat, int32_t sign)
{
    for (int32_t other = 0; other < result->seats && result->ending != ENDED_TOGETHER; other++) {
        if (other == seat || players_repeat(players, other)) {
            continue;
        }
        outcome_t outcome = outcome_against(result, seat, other);
        database_run(database,
                     "INSERT INTO rivals (player, opponent, place, wins, draws, losses) "
                     "VALUES (?1, ?2, -?3, ?3 * ?4, ?3 * ?5, ?3 * ?6) "
                     "ON CONFLICT (player, opponent) DO UPDATE SET place = place - ?3, "
                     "wins = wins + ?3 * ?4, draws = draws + ?3 * ?5, losses = losses + ?3 * ?6",
                     WITH(SQL_INT(players[seat]), SQL_INT(players[other]), SQL_INT(sign),
                          SQL_INT(outcome == OUTCOME_WIN), SQL_INT(outcome == OUTCOME_DRAW),
                          SQL_INT(outcome == OUTCOME_LOSS)));
        if (sign < 0) {
            database_run(database,
                         "DELETE FROM rivals WHERE player = ? AND opponent = ? AND place >= 0",
                         WITH(SQL_INT(players[seat]), SQL_INT(players[other])));
        }
    }
}
