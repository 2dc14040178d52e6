/* Tournaments: for each a record that only the core can read, and its rulings. */
#pragma once

#include "server/store/requests.h"

void request_tournament(database_t *database, const store_tournament_t *wanted,
                        store_reply_t *reply);

/* Needs a transaction. */
void tournaments_add_ruling(database_t *database, int32_t id, const ruling_t *ruling);

/* Oldest first. */
bool tournaments_load(database_t *database, stored_tournament_fn *take, void *context,
                      error_text_t *error);
