/* The daily challenge in the score file: each day's seed, and each owned name's first attempt.
 *
 * The seed is drawn when the day's first player starts, so nothing earlier can tell what it will
 * be. An attempt gets its row before its match begins, so leaving does not buy another. The row
 * gets its score when the match is saved. Each function needs a transaction. */
#pragma once

#include "server/core/store.h"
#include "server/store/database.h"

/* `player` is 0 for a guest, who can only practise. */
void daily_begin_attempt(database_t *database, int64_t player, const store_briefing_t *wanted,
                         store_briefed_t *briefed);
void daily_save_attempt(database_t *database, int64_t player, int64_t seat,
                        const store_save_t *save);

/* For one that was never saved, through no fault of the player's. */
void daily_give_attempt_back(database_t *database, int64_t player, int32_t day);

/* The attempt leaves the table and the streak, but stays used up. */
void daily_void_attempt(database_t *database, int64_t player, int64_t seat);
void daily_erase_player(database_t *database, int64_t player);

/* `player` may be 0. False if the query's day has not begun. */
bool daily_summarise(database_t *database, int64_t player, const store_query_t *query, int64_t now,
                     daily_summary_t *summary, error_text_t *error);

/* The day's table after that place and seat, best first. Columns: the place, and the seat twice. */
sqlite3_stmt *daily_list(database_t *database, int32_t day, int64_t place, int64_t seat);
