#include "server/store/players.h"

#include "protocol/names.h"
#include "server/store/outcomes.h"

#include <math.h>

int64_t player_find(database_t *database, const char *name, player_kind_t kind)
{
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    return database_number(database, "SELECT id FROM players WHERE key = ? AND kind = ?",
                           WITH(SQL_TEXT(key), SQL_INT(kind)));
}

int64_t player_find_or_add(database_t *database, const char *name, player_kind_t kind)
{
    int64_t id = player_find(database, name, kind);
    if (id) {
        return id;
    }
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    glicko_t start = GLICKO_START;
    database_run(database,
                 "INSERT INTO players (key, kind, name, rating, deviation, volatility) "
                 "VALUES (?, ?, ?, ?, ?, ?)",
                 WITH(SQL_TEXT(key), SQL_INT(kind), SQL_TEXT(name), SQL_REAL(start.rating),
                      SQL_REAL(start.deviation), SQL_REAL(start.volatility)));
    return sqlite3_last_insert_rowid(database->connection);
}

/* No name has a key with a tab in it. */
bool player_is_erased(database_t *database, int64_t id)
{
    return database_number(database,
                           "SELECT key = char(9) || id AND name = '" ERASED_NAME
                           "' FROM players WHERE id = ?",
                           WITH(SQL_INT(id)));
}

static sqlite3_stmt *read_row(database_t *database, int64_t id)
{
    return database_run(database,
                        "SELECT rating, deviation, volatility, rated_at, name, kind, "
                        "rated_matches, matches, wins, draws, losses, best_score, unbeaten, "
                        "is_program, has_ladder FROM players WHERE id = ?",
                        WITH(SQL_INT(id)));
}

static rating_t rating_in(sqlite3_stmt *row)
{
    return (rating_t){
        .glicko = {sqlite3_column_double(row, 0), sqlite3_column_double(row, 1),
                   sqlite3_column_double(row, 2)},
        .rated_at = sqlite3_column_int64(row, 3),
        .matches = sqlite3_column_int(row, 6),
        .unbeaten = sqlite3_column_int(row, 12),
    };
}

rating_t player_rating(database_t *database, int64_t id)
{
    sqlite3_stmt *row = read_row(database, id);
    return row ? rating_in(row) : RATING_START;
}

void player_set_rating(database_t *database, int64_t id, const rating_t *rating)
{
    database_run(database,
                 "UPDATE players SET rating = ?, deviation = ?, volatility = ?, rated_at = ?, "
                 "rated_matches = ?, unbeaten = ?, settled_until = ? WHERE id = ?",
                 WITH(SQL_REAL(rating->glicko.rating), SQL_REAL(rating->glicko.deviation),
                      SQL_REAL(rating->glicko.volatility), SQL_INT(rating->rated_at),
                      SQL_INT(rating->matches), SQL_INT(rating->unbeaten),
                      SQL_INT(rating_settled_until(rating)), SQL_INT(id)));
}

ladder_t player_ladder(database_t *database, int64_t id)
{
    sqlite3_stmt *row = read_row(database, id);
    return row && sqlite3_column_int(row, 14) ? ladder_of(sqlite3_column_int(row, 13)) : LADDER_ANY;
}

scores_player_t player_line(database_t *database, int64_t id, int64_t now)
{
    sqlite3_stmt *row = read_row(database, id);
    if (!row) {
        return (scores_player_t){0};
    }
    rating_t stored = rating_in(row);
    glicko_t rating = rating_at(&stored, now);
    scores_player_t line = {
        .rating = (int32_t)lround(rating.rating),
        .deviation = (int32_t)lround(rating.deviation),
        .provisional = glicko_is_provisional(rating),
        .kind = sqlite3_column_int(row, 5),
        .rated_matches = sqlite3_column_int(row, 6),
        .matches = sqlite3_column_int(row, 7),
        .wins = sqlite3_column_int(row, 8),
        .draws = sqlite3_column_int(row, 9),
        .losses = sqlite3_column_int(row, 10),
        .best_score = sqlite3_column_int(row, 11),
        .is_program = sqlite3_column_int(row, 13),
    };
    column_copy_text(line.name, sizeof line.name, row, 4);
    return line;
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
