/* Takes entries and withdrawals from anyone, and orders from the host. Each gets one answer, which
 * comes only once its change is on disk. */
#pragma once

#include "server/core/tournament/hosted.h"

void tournament_commands_take_entry(hosted_tournaments_t *tournaments, room_member_t *member,
                                    const tournament_entry_t *entry);
void tournament_commands_take_order(hosted_tournaments_t *tournaments, room_member_t *member,
                                    const tournament_order_t *order);
