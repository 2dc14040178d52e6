/* Taking a match out of the scores. It stays in the file, marked as void, and all that it counted
 * for is worked out again as if it had never been played. */
#include "base/alloc.h"
#include "server/store/match_history.h"
#include "server/store/outcomes.h"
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

/* A rating depends on every opponent's earlier matches, so this goes through all rated matches in
 * their order. Returns how many players were affected. */
static int32_t recount_ratings(database_t *database, int64_t voided)
{
    int64_t count = database_number(database, "SELECT max(id) FROM players", NULL) + 1;
    recounted_t *players = alloc_zeroed((size_t)count, sizeof *players);
    for (int64_t id = 0; id < count; id++) {
        players[id].rating = RATING_START;
    }
    sqlite3_stmt *row = database_run(
        database,
        "SELECT matches.id, ended_at, scoring, a.outcome, a.player, b.player, ending FROM matches "
        "CROSS JOIN seats a ON a.id = matches.id * ?1 CROSS JOIN seats b ON b.id = a.id + 1 "
        "WHERE rated AND (NOT void OR matches.id = ?2) AND a.outcome BETWEEN ?4 AND ?5 "
        "AND min(a.player, b.player) > 0 AND max(a.player, b.player) < ?3 ORDER BY matches.id",
        WITH(SQL_INT(SEAT_IDS_PER_MATCH), SQL_INT(voided), SQL_INT(count), SQL_INT(OUTCOME_WIN),
             SQL_INT(OUTCOME_LOSS)));
    for (; row; row = database_next(database, row)) {
        recounted_t *pair[2] = {&players[sqlite3_column_int64(row, 4)],
                                &players[sqlite3_column_int64(row, 5)]};
        if (sqlite3_column_int64(row, 0) == voided) {
            pair[0]->is_affected = pair[1]->is_affected = true;
        } else {
            recount_match(database, row, pair);
        }
    }
    int32_t affected = 0;
    for (int64_t id = 0; id < count; id++) {
        if (players[id].is_affected && !player_is_erased(database, id)) {
            player_set_rating(database, id, &players[id].rating);
            /* A rating from before there were two ladders is listed with the people's. */
            database_run(database,
                         "UPDATE players SET has_ladder = ?1, "
                         "is_program = is_program AND (?1 OR rated_matches = 0) WHERE id = ?2",
                         WITH(SQL_INT(players[id].has_ladder), SQL_INT(id)));
            affected++;
        }
    }
    free(players);
    return affected;
}

/* The seats of player ?1 that still count. One who had two seats in a match counts in the first. */
#define COUNTED_SEATS                                                                              \
    "seats CROSS JOIN matches ON matches.id = seats.id / ?2 WHERE player = ?1 AND NOT void "       \
    "AND NOT EXISTS (SELECT 1 FROM seats earlier WHERE +earlier.player = ?1 "                      \
    "AND earlier.id >= matches.id * ?2 AND earlier.id < seats.id)"

static void take_from_totals(database_t *database, int64_t player, outcome_t outcome)
{
    database_run(database,
                 "UPDATE players SET matches = matches - 1, wins = wins - ?3, draws = draws - ?4, "
                 "losses = losses - ?5, "
                 "best_score = (SELECT coalesce(max(score), 0) FROM " COUNTED_SEATS
                 " AND NOT assisted AND (scoring = ?6 OR NOT custom)), "
                 "last_seat = (SELECT coalesce(max(seats.id), 0) FROM " COUNTED_SEATS ") "
                 "WHERE id = ?1 AND matches > 0",
                 WITH(SQL_INT(player), SQL_INT(SEAT_IDS_PER_MATCH), SQL_INT(outcome == OUTCOME_WIN),
                      SQL_INT(outcome == OUTCOME_DRAW), SQL_INT(outcome == OUTCOME_LOSS),
                      SQL_INT(SCORING_FIRST)));
}

/* The player's next best takes the place of a high score from the void match. */
static void take_from_high_scores(database_t *database, int64_t player, int64_t seat)
{
    database_run(database, "DELETE FROM bests WHERE player = ? AND seat = ?",
                 WITH(SQL_INT(player), SQL_INT(seat)));
    if (sqlite3_changes(database->connection) > 0) {
        database_run(database,
                     "INSERT OR IGNORE INTO bests (player, mode, maze, custom, place, seat) "
                     "SELECT player, mode, maze, custom, custom * ?3 - score, seats.id "
                     "FROM " COUNTED_SEATS
                     " AND NOT assisted AND NOT private AND maze_source <> ?4 "
                     "ORDER BY score DESC, seats.id",
                     WITH(SQL_INT(player), SQL_INT(SEAT_IDS_PER_MATCH), SQL_INT(CUSTOM_PLACE),
                          SQL_INT(MAZE_OF_PLAYER)));
    }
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
        if (!players_repeat(players, seat)) {
            take_from_totals(database, players[seat], outcome_of(result, seat));
            take_from_high_scores(database, players[seat], first_seat + seat);
            players_count_rivalries(database, result, players, seat, -1);
        }
    }
}

static bool void_match(database_t *database, const char *code, store_reply_t *reply)
{
    archived_match_t match;
    int64_t id = archive_find_match(database, code, &match, &reply->error);
    if (id) {
        take_back(database, id, &match.result);
        reply->as.voided.ratings = match.result.rated ? recount_ratings(database, id) : 0;
    }
    return id != 0;
}

void request_void(database_t *database, const store_void_t *wanted, store_reply_t *reply)
{
    database_begin_writing(database);
    request_end(database, void_match(database, wanted->match, reply), reply);
}
