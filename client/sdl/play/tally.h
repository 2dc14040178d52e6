/* What the library's results add up to: wins, draws, losses and personal bests. */
#pragma once

#include "client/io/library.h"

/* Arcade and coop are only ever played. */
outcome_t tally_outcome(const library_entry_t *entry);

/* The user's own, or in coop the team's. */
int64_t tally_score(const library_entry_t *entry);

typedef struct {
    uint64_t kind;
    int64_t score;
} best_t;

/* Starts zeroed. */
typedef struct {
    int32_t outcomes[OUTCOMES];
    bytes_t bests; /* of best_t */
} tally_t;

void tally_add(tally_t *tally, const library_entry_t *entry);
void tally_free(tally_t *tally);

/* The highest score under this name in the standard game of this one's mode and maze, or 0 if this
 * one was not standard. It may read a replay, so do not call it for every frame. */
int64_t tally_best(const tally_t *tally, const library_entry_t *entry);
