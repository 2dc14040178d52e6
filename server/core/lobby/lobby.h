/* The public face of a server's rooms: their list, and the TVs that follow the best of them. */
#pragma once

#include "server/core/lobby/room_table.h"

void lobby_send_list(lobby_t *lobby, peer_t *peer, micros_t now);

/* Gives the public rooms from the `first` on, live ones best first and then the rest oldest first.
 * Returns how many there are in all. */
int32_t lobby_page(lobby_t *lobby, int64_t first, const room_info_t **page, int32_t capacity);

void lobby_add_television(lobby_t *lobby, peer_t *peer, micros_t now);

/* Moves each TV whose match is over, or that has none, to the best live one. */
void lobby_tune_televisions(lobby_t *lobby, micros_t now);
