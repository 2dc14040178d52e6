/* A drop-in has no rounds. Its entrants and fixtures are added while it runs, and whoever is free
 * is paired with someone near in points. The longer they wait, the less choosy they are. */
#pragma once

#include "tournament/standings.h"

/* After this wait any opponent will do, even the last one. */
enum { DROP_IN_PATIENCE_MS = 8000 };

typedef struct {
    int32_t entrant;
    int32_t waited_ms;
} free_player_t;

/* The new entrant has the next number, and the lowest seed. */
void drop_in_add_entrant(tournament_t *tournament);

/* Adds an open fixture for each pair that should play now, and returns how many. None of the
 * players may have an open fixture. Unless `more_may_come`, nobody waits for a better opponent. */
int32_t drop_in_pair_free(tournament_t *tournament, const free_player_t *players, int32_t count,
                          bool more_may_come);

/* Nobody is paired after this. */
void drop_in_close(tournament_t *tournament);
