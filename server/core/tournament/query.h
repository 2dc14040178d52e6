/* What anyone may read of a server's tournaments. */
#pragma once

#include "server/core/room/room.h"
#include "server/core/tournament/hosted.h"

/* The reader may be NULL. */
tournament_summary_t tournament_query_summary(const hosted_tournament_t *hosted, peer_t *reader,
                                              micros_t now);
void tournament_query_list(const hosted_tournaments_t *tournaments, int64_t first, peer_t *reader,
                           micros_t now, tournament_list_t *list);

void tournament_query_send_list(const hosted_tournaments_t *tournaments, peer_t *peer,
                                const ask_tournaments_t *ask, micros_t now);
void tournament_query_send_page(hosted_tournaments_t *tournaments, peer_t *peer,
                                const tournament_query_t *query, micros_t now);
