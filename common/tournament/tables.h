/* A tournament as text, finished or not. Each appends whole lines. */
#pragma once

#include "tournament/tournament.h"

enum { TOURNAMENT_JSON_VERSION = 1 };

/* Why that side forfeited that fixture, or NULL. */
typedef const char *forfeit_reason_t(const void *context, int32_t fixture, int32_t side);

/* One line, with the standings and the matches. `reason` may be NULL. */
void tournament_add_json(bytes_t *out, const tournament_t *tournament, forfeit_reason_t *reason,
                         const void *context);

/* Parts of that: the items of `standings`, and one of `matches` without its closing brace. */
void tournament_add_json_standings(bytes_t *out, const tournament_t *tournament);
void tournament_open_json_fixture(bytes_t *out, const tournament_t *tournament, int32_t number);

/* A spreadsheet takes no name in these for a formula. */
void tournament_add_standings_csv(bytes_t *out, const tournament_t *tournament);
void tournament_add_matches_csv(bytes_t *out, const tournament_t *tournament);
