/* The games of one pairing of an offline tournament, and the ruling that they add up to.
 *
 * Several games take the luck out. Each seed is played twice, with the seats swapped, and every
 * pairing of a round robin gets the same seeds. So two copies of one bot draw, and do equally well
 * against everyone else. */
#pragma once

#include "client/tool/tournament/tournament_args.h"

typedef struct {
    int32_t count;
    local_match_t *games; /* in every second one, side 0 has seat 1 */
    ruling_t ruling;
    const char *reasons[2]; /* by side, or NULL */
} series_t;

/* Reads only the plan and that open fixture, so other threads may decide others meanwhile. A
 * forfeit ends the series. False only if this computer could not start a program. Free the series
 * in either case. */
bool series_play(const tournament_args_t *tournament_args, const tournament_t *tournament,
                 int32_t number, series_t *series, error_text_t *error);
void series_free(series_t *series);

/* A list of its games, each with its players by seat. */
json_t *series_to_json(const series_t *series);

/* games.csv, from a tournament's `matches` that have such lists. */
void series_add_csv(bytes_t *csv, const json_t *matches);
