/* The leaderboard as CSV, with the same columns as its JSON has keys. */
#pragma once

#include "protocol/scores.h"

/* Appends a header and a line for each player. A name that a spreadsheet would read as a formula
 * gets an apostrophe in front, and so does one that starts with an apostrophe. */
void scores_add_csv(bytes_t *out, const scores_player_t *players, size_t count);
