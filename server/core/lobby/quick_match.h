/* Pairs players by rating. Each waits in a room of their own, and the gap that they will take grows
 * as they wait. */
#pragma once

#include "server/core/lobby/room_table.h"

enum { QUICK_GAP_FIRST = 200, QUICK_GAP_PER_SECOND = 100 };

/* The waiting room that suits a newcomer best, or NULL. */
room_t *quick_match_find(room_table_t *table, const room_member_t *member, const settings_t *wanted,
                         micros_t now);

/* Brings together those who have waited long enough for each other. */
void quick_match_sweep(room_table_t *table, micros_t now);
