/* One round of a Swiss tournament while it is being paired. */
#pragma once

#include "tournament/matching.h"

/* Players are known here by rank. With an odd number the bye is one more player, who comes last,
 * and whom nobody meets twice either. */
typedef struct {
    matching_t pairs;
    int32_t entrants[ENTRANTS_MAX]; /* NOBODY for the bye */
    int32_t points[ENTRANTS_MAX];
} swiss_field_t;

/* Pairs everyone, as tournaments of version 1 do. It must never change. */
void swiss_pair_version_1(swiss_field_t *field);
