/* Finished matches as anyone may see them. */
#pragma once

#include "server/store/requests.h"

void request_archive(database_t *database, const archive_query_t *query, int64_t now,
                     store_reply_t *reply);

/* Returns its id in the file, or 0 if there is no such match or it is void. Needs a transaction. */
int64_t archive_find_match(database_t *database, const char *code, archived_match_t *match,
                           error_text_t *error);
