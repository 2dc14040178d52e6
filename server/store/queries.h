/* What the lists of scores share with the archive. */
#pragma once

#include "server/store/database.h"

/* The id of whoever has claimed the name, or else of the guest who used it, or 0. */
int64_t query_named_player(database_t *database, const char *name);

/* For one who has finished a match. 0 below SCORES_OWN_RANK_MAX. */
int32_t query_rank(database_t *database, int64_t player);
