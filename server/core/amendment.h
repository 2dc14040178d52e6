/* Freeing, renaming or erasing a name, everywhere that a running server has it. */
#pragma once

#include "server/core/room.h"

/* False if it is refused at once. Otherwise the answer comes when all of it is on disk, or has
 * failed. The names are normalised ones. */
bool amendment_start(server_t *server, const store_amend_t *wanted, store_answer_fn *answer,
                     void *asker, micros_t now, problem_t *problem);

/* A match that started there now would save a name that is being changed. */
bool amendment_holds_back(const room_t *room);
