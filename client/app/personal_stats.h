/* What the results in this computer's history add up to: wins, draws, losses and personal bests. */
#pragma once

#include "client/native/local_history.h"

/* Arcade and coop are only ever played. */
outcome_t personal_stats_outcome(const local_history_entry_t *entry);

/* The user's own, or in coop the team's. */
int64_t personal_stats_score(const local_history_entry_t *entry);

/* Whether release 1 played it, in a game whose rules have changed since. Such results have bests
 * of their own. */
bool personal_stats_has_older_rules(const local_history_entry_t *entry);

typedef struct {
    uint64_t kind;
    int64_t score;
} best_t;

/* Starts zeroed. */
typedef struct {
    int32_t outcomes[OUTCOMES];
    bytes_t bests; /* of best_t */
} personal_stats_t;

void personal_stats_add(personal_stats_t *personal_stats, const local_history_entry_t *entry);
void personal_stats_free(personal_stats_t *personal_stats);

/* The highest score under this name in the standard game of this one's mode and maze, or 0 if this
 * one was not standard. It may read a replay, so do not call it for every frame. */
int64_t personal_stats_best(const personal_stats_t *personal_stats,
                            const local_history_entry_t *entry);
