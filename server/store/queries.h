/* Reads the public lists: the leaderboard, high scores, and finished matches. */
#pragma once

#include "server/store/requests.h"

/* Returns its id in the file, or 0 if there is no such match or it is void. Needs a transaction. */
int64_t archive_find_match(database_t *database, const char *code, archived_match_t *match,
                           error_text_t *error);
