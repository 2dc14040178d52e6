/* The leaderboard for other programs. Each function appends a whole document that ends a line. */
#pragma once

#include "protocol/scores.h"

/* An array of objects. A player without a rated match has null for a rating and a deviation. */
void scores_add_json(bytes_t *out, const scores_player_t *players, size_t count);

/* One such object, without a line end. */
void scores_add_json_player(bytes_t *out, const scores_player_t *player);

/* The same fields under a header. A name that a spreadsheet would take for a formula gets an
 * apostrophe in front, and so does one that starts with an apostrophe. */
void scores_add_csv(bytes_t *out, const scores_player_t *players, size_t count);
