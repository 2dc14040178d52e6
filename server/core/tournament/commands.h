/* Takes entries from anyone, and orders from the host. Each gets one answer. */
#pragma once

#include "server/core/lobby/room_table.h"

void tournament_commands_take_entry(lobby_t *lobby, peer_t *peer, const tournament_entry_t *entry,
                                    micros_t now);
void tournament_commands_take_order(lobby_t *lobby, peer_t *peer, const tournament_order_t *order,
                                    micros_t now);
