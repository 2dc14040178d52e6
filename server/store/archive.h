/* Finished matches as anyone may see them. */
#pragma once

#include "server/store/requests.h"

void request_archive(database_t *database, const archive_query_t *query, int64_t now,
                     store_reply_t *reply);
