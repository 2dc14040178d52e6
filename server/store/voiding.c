/* Taking a match out of the scores. It stays in the file, marked as void, and all that it counted
 * for is worked out again as if it had never been played. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "server/store/daily.h"
#include "server/store/players.h"
#include "server/store/requests.h"
#include "server/store/schema.h"

#include <stdlib.h>

/* A player during a recount. */
typedef struct {
    rating_t rating;
    bool has_ladder;
    bool is_affected; /* by the void match: they were in it, or have since met someone affected */
} recounted_t;

static void rewrite_seat(database_t *database, int64_t seat, const rating_t *before,
                         const rating_t *after)
{
    /* An erased player's seats have no ratings, and must not get them back. */
    database_run(
        database,
        "UPDATE seats SET rating_before = ?, rating_after = ? "
        "WHERE id = ? AND (rating_before <> 0 OR rating_after <> 0)",
        WITH(SQL_INT(rating_rounded(before)), SQL_INT(rating_rounded(after)), SQL_INT(seat)));
}

static void recount_match(database_t *database, sqlite3_stmt *row, recounted_t *const pair[2])
{
    int64_t first_seat = sqlite3_column_int64(row, 0) * SEAT_IDS_PER_MATCH;
    scoring_t scoring = sqlite3_column_int(row, 2);
    rating_t ratings[2] = {pair[0]->rating, pair[1]->rating};
    rating_count_match(ratings,
                       (rated_match_t){sqlite3_column_int(row, 3), sqlite3_column_int(row, 6),
                                       sqlite3_column_int64(row, 1), scoring});
    bool is_affected = pair[0]->is_affected || pair[1]->is_affected;
    for (int32_t seat = 0; seat < 2; seat++) {
        if (is_affected) {
            rewrite_seat(database, first_seat + seat, &pair[seat]->rating, &ratings[seat]);
        }
        pair[seat]->rating = ratings[seat];
        pair[seat]->has_ladder |= scoring != SCORING_FIRST;
        pair[seat]->is_affected = is_affected;
    }
}

/* A rating depends on every opponent's earlier matches, so a recount goes through all rated matches
 * in their order. */
typedef struct {
    int64_t voided;
    int64_t next; /* the first match that is still to be counted */
    recounted_t *players;
    int64_t count;
} recount_t;

static void recount_until(database_t *database, recount_t *recount, int64_t end)
{
    int64_t voided = recount->voided;
    int64_t count =
        max_i64(recount->count, database_number(database, "SELECT max(id) FROM players", NULL) + 1);
    recounted_t *players = recount->players =
        alloc_resize(recount->players, (size_t)count, sizeof *players);
    for (; recount->count < count; recount->count++) {
        players[recount->count] = (recounted_t){.rating = RATING_START};
    }
    sqlite3_stmt *row = database_run(
        database,
        "SELECT matches.id, ended_at, scoring, a.outcome, a.player, b.player, ending FROM matches "
        "CROSS JOIN seats a ON a.id = matches.id * ?1 CROSS JOIN seats b ON b.id = a.id + 1 "
        "WHERE rated AND (NOT void OR matches.id = ?2) AND a.outcome BETWEEN ?4 AND ?5 "
        "AND min(a.player, b.player) > 0 AND max(a.player, b.player) < ?3 "
        "AND matches.id >= ?6 AND matches.id < ?7 ORDER BY matches.id",
        WITH(SQL_INT(SEAT_IDS_PER_MATCH), SQL_INT(voided), SQL_INT(count), SQL_INT(OUTCOME_WIN),
             SQL_INT(OUTCOME_LOSS), SQL_INT(recount->next), SQL_INT(end)));
    for (; row; row = database_next(database, row)) {
        recounted_t *pair[2] = {&players[sqlite3_column_int64(row, 4)],
                                &players[sqlite3_column_int64(row, 5)]};
        if (sqlite3_column_int64(row, 0) == voided) {
            pair[0]->is_affected = pair[1]->is_affected = true;
        } else {
            recount_match(database, row, pair);
        }
    }
    recount->next = end;
}

/* The matches before the void one are only read, so other requests can be served meanwhile. If
 * another program has written by the end, it may have voided one of them: see request_void(). */
static void recount_earlier(database_t *database, recount_t *recount, const store_break_t *pause)
{
    bool goes_on = true;
    while (goes_on && recount->next + pause->after_matches < recount->voided) {
        database_begin_reading(database);
        recount_until(database, recount, recount->next + pause->after_matches);
        error_text_t error;
        int fault = database_end(database, &error);
        goes_on = !fault && pause->take(pause->context);
        if (!goes_on) {
            database_fail(database, fault ? fault : SQLITE_INTERRUPT,
                          fault ? error.text : "the server is shutting down");
        }
    }
}

/* Returns how many players were affected. */
static int32_t finish_recount(database_t *database, recount_t *recount)
{
    recount_until(database, recount, INT64_MAX);
    const recounted_t *players = recount->players;
    int32_t affected = 0;
    for (int64_t id = 0; id < recount->count; id++) {
        if (players[id].is_affected && !player_is_erased(database, id)) {
            player_record_t record = player_read(database, id);
            record_set_rating(&record, players[id].rating, players[id].has_ladder,
                              record.is_program);
            player_write(database, id, &record);
            affected++;
        }
    }
    return affected;
}

/* A best score cannot be subtracted, so this goes through the player's remaining seats again. */
static void take_from_record(database_t *database, int64_t player, int64_t seat, outcome_t outcome)
{
    player_record_t record = player_read(database, player);
    if (record.matches == 0) { /* a bot, or an erased player */
        return;
    }
    record_count_outcome(&record, outcome, -1);
    record.best_score = 0;
    record.last_seat = 0;
    database_run(database, "DELETE FROM bests WHERE player = ? AND seat = ?",
                 WITH(SQL_INT(player), SQL_INT(seat)));
    bool lost_high_score = sqlite3_changes(database->connection) > 0;
    sqlite3_stmt *row = database_run(
        database,
        "SELECT seats.id, mode, maze, score, scoring, assisted, custom, private, maze_source "
        "FROM seats CROSS JOIN matches ON matches.id = seats.id / ? WHERE player = ? AND NOT void "
        "ORDER BY seats.id",
        WITH(SQL_INT(SEAT_IDS_PER_MATCH), SQL_INT(player)));
    for (; row; row = database_next(database, row)) {
        char maze[MAZE_NAME_SIZE];
        column_copy_text(maze, sizeof maze, row, 2);
        played_seat_t played = {
            .id = sqlite3_column_int64(row, 0),
            .mode = sqlite3_column_int(row, 1),
            .maze = maze,
            .score = sqlite3_column_int(row, 3),
            .scoring = sqlite3_column_int(row, 4),
            .was_assisted = sqlite3_column_int(row, 5),
            .game = clamp_i32(sqlite3_column_int(row, 6), GAME_STANDARD, GAME_FORMER_STANDARD),
            .is_private = sqlite3_column_int(row, 7),
            .is_own_maze = sqlite3_column_int(row, 8) == MAZE_OF_PLAYER,
        };
        /* A player who had two seats in a match counts only in the first. */
        if (played.id / SEAT_IDS_PER_MATCH != record.last_seat / SEAT_IDS_PER_MATCH) {
            record_count_seat(&record, &played);
            if (lost_high_score) {
                player_offer_high_score(database, player, &played);
            }
        }
    }
    player_write(database, player, &record);
}

static void take_back(database_t *database, int64_t match, const result_t *result)
{
    int64_t first_seat = match * SEAT_IDS_PER_MATCH;
    int64_t players[SEATS_MAX] = {0};
    for (int32_t seat = 0; seat < result->seats; seat++) {
        players[seat] = database_number(database, "SELECT player FROM seats WHERE id = ?",
                                        WITH(SQL_INT(first_seat + seat)));
    }
    database_run(database, "UPDATE matches SET void = 1 WHERE id = ?", WITH(SQL_INT(match)));
    for (int32_t seat = 0; seat < result->seats; seat++) {
        database_run(database, "UPDATE seats SET listing = ? WHERE id = ?",
                     WITH(SQL_INT(LISTED_FOR_NOBODY), SQL_INT(first_seat + seat)));
        daily_void_attempt(database, players[seat], first_seat + seat);
        if (!players_repeat(players, seat)) {
            take_from_record(database, players[seat], first_seat + seat, outcome_of(result, seat));
            players_count_rivalries(database, result, players, seat, -1);
        }
    }
}

void request_void(database_t *database, const store_void_t *wanted, const store_break_t *pause,
                  store_reply_t *reply)
{
    int64_t version = database_number(database, "PRAGMA data_version", NULL);
    recount_t recount = {
        .voided = database_number(database,
                                  "SELECT id FROM matches WHERE code = ? AND rated AND NOT void",
                                  WITH(SQL_TEXT(wanted->match)))};
    recount_earlier(database, &recount, pause);
    database_begin_writing(database);
    if (database_number(database, "PRAGMA data_version", NULL) != version) {
        recount.next = recount.count = 0;
    }
    archived_match_t match;
    int64_t id = recount.voided =
        archive_find_match(database, wanted->match, &match, &reply->error);
    if (id) {
        take_back(database, id, &match.result);
        reply->as.voided.ratings = match.result.rated ? finish_recount(database, &recount) : 0;
    }
    request_end(database, id != 0, reply);
    free(recount.players);
}
