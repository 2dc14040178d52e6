/* Freeing, renaming or erasing a name, everywhere that a running server has it. */
#pragma once

#include "server/core/room/room.h"

/* False if it is refused at once. Otherwise the answer comes when all of it is on disk, or has
 * failed. The names are normalised ones. */
bool name_admin_start(server_t *server, const store_amend_t *wanted, store_answer_fn *answer,
                      void *asker, micros_t now, error_text_t *error);

/* A match that started there now would save a name that is being changed. */
bool name_admin_holds_back(const room_t *room);
