#include "server/store/daily.h"

#include "server/store/schema.h"
#include "server/store/screening.h"

/* Only an attempt that was saved and is not void has a place, which is minus its score. */
#define LISTED "FROM attempts WHERE day = ?1 AND place NOT NULL AND player NOT IN " BANNED_PLAYERS

/* The days in a row up to today. It lasts until a whole day has gone by without an attempt. */
static int32_t streak_of(database_t *database, int64_t player, int32_t today)
{
    int32_t streak = 0;
    int32_t later = today;
    sqlite3_stmt *row = database_run(
        database,
        "SELECT day FROM attempts WHERE player = ? AND day <= ? AND NOT void ORDER BY day DESC",
        WITH(SQL_INT(player), SQL_INT(today)));
    for (; row && sqlite3_column_int(row, 0) >= later - 1; row = database_next(database, row)) {
        later = sqlite3_column_int(row, 0);
        streak++;
    }
    return streak;
}

static int32_t best_first_attempt(database_t *database, int64_t player)
{
    return (int32_t)database_number(database, "SELECT -min(place) FROM attempts WHERE player = ?",
                                    WITH(SQL_INT(player)));
}

void daily_begin_attempt(database_t *database, int64_t player, const store_briefing_t *wanted,
                         store_briefed_t *briefed)
{
    int32_t day = wanted->settings.daily;
    solo_t *solo = &briefed->solo;
    database_run(database, "INSERT OR IGNORE INTO challenges VALUES (?, ?)",
                 WITH(SQL_INT(day), SQL_INT(wanted->fresh_seed)));
    briefed->seed =
        database_number(database, "SELECT seed FROM challenges WHERE day = ?", WITH(SQL_INT(day)));
    solo->top_score = (int32_t)database_number(
        database, "SELECT -place " LISTED " ORDER BY place LIMIT 1", WITH(SQL_INT(day)));
    if (!player) {
        return;
    }
    database_run(database, "INSERT OR IGNORE INTO attempts (player, day) VALUES (?, ?)",
                 WITH(SQL_INT(player), SQL_INT(day)));
    solo->is_first_attempt = sqlite3_changes(database->connection) > 0;
    solo->streak = streak_of(database, player, day);
    solo->own_best = solo->is_first_attempt
                         ? best_first_attempt(database, player)
                         : (int32_t)database_number(
                               database, "SELECT best FROM attempts WHERE player = ? AND day = ?",
                               WITH(SQL_INT(player), SQL_INT(day)));
}

void daily_save_attempt(database_t *database, int64_t player, int64_t seat,
                        const store_save_t *save)
{
    database_run(database,
                 "UPDATE attempts SET best = max(best, ?3), place = iif(?4, -?3, place), "
                 "seat = iif(?4, ?5, seat) WHERE player = ?1 AND day = ?2",
                 WITH(SQL_INT(player), SQL_INT(save->settings.daily),
                      SQL_INT(save->result.standings[0].score), SQL_INT(save->is_first_attempt),
                      SQL_INT(seat)));
}

void daily_give_attempt_back(database_t *database, int64_t player, int32_t day)
{
    database_run(database, "DELETE FROM attempts WHERE player = ? AND day = ? AND seat IS NULL",
                 WITH(SQL_INT(player), SQL_INT(day)));
}

void daily_void_attempt(database_t *database, int64_t player, int64_t seat)
{
    database_run(database,
                 "UPDATE attempts SET void = 1, place = NULL, best = 0 "
                 "WHERE player = ? AND seat = ?",
                 WITH(SQL_INT(player), SQL_INT(seat)));
}

void daily_erase_player(database_t *database, int64_t player)
{
    database_run(database, "DELETE FROM attempts WHERE player = ?", WITH(SQL_INT(player)));
}

static void summarise_player(database_t *database, int64_t player, daily_summary_t *summary)
{
    summary->streak = streak_of(database, player, summary->today);
    summary->best = best_first_attempt(database, player);
    sqlite3_stmt *row =
        database_run(database,
                     "SELECT -place, (SELECT count(*) " LISTED " AND (place, seat) <= "
                     "(own.place, own.seat)) FROM attempts own WHERE day = ?1 AND player = ?2",
                     WITH(SQL_INT(summary->day), SQL_INT(player)));
    if (row) {
        summary->has_played = true;
        summary->score = sqlite3_column_int(row, 0);
        summary->rank = sqlite3_column_int(row, 1);
    }
}

/* Until the day is over, only those who have played are told the id of such a match. */
static bool is_attempt_of_day(database_t *database, const char *match, int32_t day)
{
    return database_number(database,
                           "SELECT 1 FROM matches JOIN seats ON seats.id = matches.id * ? "
                           "JOIN attempts ON attempts.player = seats.player AND seat = seats.id "
                           "WHERE code = ? AND day = ?",
                           WITH(SQL_INT(SEAT_IDS_PER_MATCH), SQL_TEXT(match), SQL_INT(day)));
}

bool daily_summarise(database_t *database, int64_t player, const store_query_t *query, int64_t now,
                     daily_summary_t *summary, error_text_t *error)
{
    int32_t today = day_of(now);
    int32_t day = query->scores.day ? query->scores.day : today;
    if (day > today) {
        return FAIL(error, "that day has not begun; days change at midnight UTC");
    }
    *summary = (daily_summary_t){.day = day, .today = today, .seconds_left = day_seconds_left(now)};
    summary->entrants =
        (int32_t)database_number(database, "SELECT count(*) " LISTED, WITH(SQL_INT(day)));
    summary->earlier_day = (int32_t)database_number(
        database, "SELECT max(day) FROM attempts WHERE day < ? AND place NOT NULL",
        WITH(SQL_INT(day)));
    summary->later_day =
        (int32_t)database_number(database,
                                 "SELECT coalesce(min(day), ?2) FROM attempts WHERE day > ?1 AND "
                                 "day < ?2 AND place NOT NULL",
                                 WITH(SQL_INT(day), SQL_INT(day < today ? today : 0)));
    summarise_player(database, player, summary);
    summary->shows_replays = day < today || (query->own && summary->has_played) ||
                             is_attempt_of_day(database, query->played, day);
    return true;
}

sqlite3_stmt *daily_list(database_t *database, int32_t day, int64_t place, int64_t seat)
{
    return database_run(database,
                        "SELECT place, seat, seat " LISTED
                        " AND (place, seat) > (?2, ?3) ORDER BY place, seat",
                        WITH(SQL_INT(day), SQL_INT(place), SQL_INT(seat)));
}
