/* Reads and writes a player's rows: the record, the high scores and the head-to-head totals.
 * A claimed name, a guest and a server's bot are different players even if their names are equal.
 */
#pragma once

#include "server/store/database.h"
#include "server/store/scoring.h"

/* The id, or 0. */
int64_t player_find(database_t *database, const char *name, player_kind_t kind);
int64_t player_find_or_add(database_t *database, const char *name, player_kind_t kind);

bool player_is_erased(database_t *database, int64_t id);

/* An unknown id gives an empty record. */
player_record_t player_read(database_t *database, int64_t id);

/* Writes all but the name and the kind. */
void player_write(database_t *database, int64_t id, const player_record_t *record);

/* Keeps the seat if it is the player's best in its list. Of two equal scores, the earlier stays. */
void player_offer_high_score(database_t *database, int64_t id, const played_seat_t *seat);

/* Ratings that have idled for too long move down among the provisional ones. Call it outside a
 * transaction, before reading ranks. */
void players_demote_idle(database_t *database, int64_t now);

/* In these, `players` has the id for each seat. Guests or bots with one name are one player, whose
 * match counts only for the first of their seats. */
bool players_repeat(const int64_t *players, int32_t seat);

/* Adds a match to a seat's head-to-head records, or with a sign of -1 takes it out. */
void players_count_rivalries(database_t *database, const result_t *result, const int64_t *players,
                             int32_t seat, int32_t sign);
