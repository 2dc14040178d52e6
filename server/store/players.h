/* The rows of the players table. Claimed names, guests and the server's bots are kept apart. */
#pragma once

#include "protocol/scores.h"
#include "server/store/database.h"
#include "server/store/rating.h"

/* The id, or 0. */
int64_t player_find(database_t *database, const char *name, player_kind_t kind);
int64_t player_find_or_add(database_t *database, const char *name, player_kind_t kind);

bool player_is_erased(database_t *database, int64_t id);

rating_t player_rating(database_t *database, int64_t id);
void player_set_rating(database_t *database, int64_t id, const rating_t *rating);

/* LADDER_ANY until the name's first rated match. */
ladder_t player_ladder(database_t *database, int64_t id);

/* All but the rank, as it stands at `now`, in seconds since 1970. */
scores_player_t player_line(database_t *database, int64_t id, int64_t now);

/* Ratings that have idled for too long move down among the provisional ones. Call it outside a
 * transaction, before reading ranks. */
void players_demote_idle(database_t *database, int64_t now);

/* In these, `players` has the id for each seat. Guests or bots with one name are one player, whose
 * match counts only for the first of their seats. */
bool players_repeat(const int64_t *players, int32_t seat);

/* Adds a match to a seat's head-to-head records, or with a sign of -1 takes it out. */
void players_count_rivalries(database_t *database, const result_t *result, const int64_t *players,
                             int32_t seat, int32_t sign);
