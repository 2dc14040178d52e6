/* Describes the server's tournaments for whoever asks: the list of them, and the pages of each
 * one's standings and fixtures. */
#pragma once

#include "server/core/tournament/hosted.h"

/* The reader may be NULL. */
tournament_summary_t tournament_query_summary(const hosted_tournament_t *hosted,
                                              room_member_t *reader, micros_t now);
void tournament_query_list(const hosted_tournaments_t *tournaments, int64_t first,
                           room_member_t *reader, micros_t now, tournament_list_t *list);

/* For a fixture that is paired, of a tournament that hosted_list_open() has given. */
tournament_fixture_t tournament_query_fixture(const hosted_tournament_t *hosted, int32_t number);

void tournament_query_send_list(const hosted_tournaments_t *tournaments, room_member_t *member,
                                const ask_tournaments_t *ask, micros_t now);
void tournament_query_send_page(hosted_tournaments_t *tournaments, room_member_t *member,
                                const tournament_query_t *query, micros_t now);
