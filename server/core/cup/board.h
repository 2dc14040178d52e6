/* What anyone may read of a server's tournaments. */
#pragma once

#include "server/core/cup/cup.h"

/* The reader may be NULL. */
tournament_summary_t board_summary(const cup_t *cup, peer_t *reader, micros_t now);
void board_list(const cups_t *cups, int64_t first, peer_t *reader, micros_t now,
                tournament_list_t *list);

void board_send_list(const cups_t *cups, peer_t *peer, const ask_tournaments_t *ask, micros_t now);
void board_send_page(cups_t *cups, peer_t *peer, const tournament_query_t *query, micros_t now);
