/* Pairs up players so that no two meet again: a perfect matching in a general graph. */
#pragma once

#include "tournament/tournament.h"

typedef struct {
    int32_t count;
    bool met[ENTRANTS_MAX][ENTRANTS_MAX];
    int32_t partners[ENTRANTS_MAX]; /* or NOBODY */
    bool is_fixed[ENTRANTS_MAX];    /* this player's partner no longer changes */
} matching_t;

/* Gives everyone some partner. False if there is no way to. */
bool matching_complete(matching_t *matching);

/* Fixes these two as a pair in a complete matching, and keeps it complete by changing pairs that
 * are not fixed. If there is no way to, it returns false and changes nothing. */
bool matching_fix_pair(matching_t *matching, int32_t one, int32_t other);
