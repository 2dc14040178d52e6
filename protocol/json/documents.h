/* Results, scores and tournaments as JSON. The API, the tool and the window all print these same
 * objects, and other programs read them. So a key may be added, but never changed or removed.
 *
 * Each function gives a new reference, to which the caller may add keys of its own. */
#pragma once

#include "protocol/json/writer.h"
#include "protocol/scores.h"
#include "protocol/tournaments.h"

enum { TOURNAMENT_JSON_VERSION = 1 };

json_t *result_to_json(const result_t *result);

/* A player without a rated match has null for a rating and a deviation. */
json_t *scores_player_to_json(const scores_player_t *player);

json_t *scores_to_json(const scores_player_t *players, size_t count);

json_t *tournament_summary_to_json(const tournament_summary_t *summary);
json_t *tournament_standings_to_json(const tournament_t *tournament);
json_t *tournament_fixture_to_json(const tournament_t *tournament, int32_t number);

/* The standings and every match so far. `reasons` says, by fixture and side, why that side
 * forfeited. It may be NULL, and so may each reason. */
json_t *tournament_to_json(const tournament_t *tournament, char *(*reasons)[2]);

/* The same two lists as CSV, with a column for each key. A name that a spreadsheet would read as a
 * formula gets an apostrophe in front, and so does one that starts with an apostrophe. */
void scores_add_csv(bytes_t *out, const scores_player_t *players, size_t count);
void tournament_add_standings_csv(bytes_t *out, const tournament_t *tournament);
