/* A tournament's matches as CSV, and the words that every table of them uses. The tournament does
 * not have to be finished. Its standings and its JSON are in protocol/json. */
#pragma once

#include "tournament/tournament.h"

/* "open", "bye", "no-show", "forfeit", "draw" or "won". */
const char *fixture_status_name(const fixture_t *fixture);

/* An entrant, or NOBODY. */
int32_t fixture_winner(const fixture_t *fixture);

/* Empty for NOBODY. */
const char *tournament_entrant_name(const tournament_t *tournament, int32_t entrant);

/* Names are quoted so that a spreadsheet does not read one as a formula. */
void tournament_add_matches_csv(bytes_t *out, const tournament_t *tournament);
