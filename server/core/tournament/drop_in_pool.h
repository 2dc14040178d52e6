/* A drop-in on the server: its clock, who is free, and who takes a break. A new pairing goes into
 * the record first. Once that is on disk, the scheduler calls it like any other fixture. */
#pragma once

#include "server/core/tournament/hosted.h"

/* Both players were connected when they were paired, so it takes them no longer to sit down. */
#define DROP_IN_ARRIVAL_TIME SECONDS(DROP_IN_READY_SECONDS)

/* Rounded up. 0 unless it is a drop-in that still pairs its players. */
int32_t drop_in_pool_seconds_left(const hosted_tournament_t *hosted, micros_t now);

/* Nobody is paired after this. The matches that are paired already are played, and count. */
void drop_in_pool_close(hosted_tournament_t *hosted);

/* Closes it if its time is up, and else pairs those who are free. `busy` is by entrant, and marks
 * those who have been called to a match. Without `may_pair` it only notes who waits. */
void drop_in_pool_sweep(hosted_tournament_t *hosted, const bool busy[ENTRANTS_MAX], bool may_pair,
                        micros_t now);

void drop_in_pool_set_paused(hosted_tournament_t *hosted, int32_t entrant, bool paused);

/* For a match whose result is on show. It pauses a person who left the match or never steered in
 * it, so that the next opponent does not get an empty chair. */
void drop_in_pool_pause_absentees(hosted_tournament_t *hosted, const active_fixture_t *active);
