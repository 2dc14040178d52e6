/* Freeing, renaming or erasing a name, everywhere that a running server has it. */
#pragma once

#include "server/core/admin/admin.h"
#include "server/core/room/room.h"

/* A match that started there now would save a name that is being changed. */
bool name_admin_holds_back(const room_t *room);
