/* The running tally of a room's matches between the same players. */
#pragma once

#include "protocol/room.h"

/* Starts zeroed. */
typedef struct {
    int32_t seats; /* 0 while there is nothing to show */
    char names[SEATS_MAX][NAME_SIZE];
    int32_t wins[SEATS_MAX];
    int32_t draws;
} series_t;

/* Call it once for each result. Other players start a new series. An abandoned match does not
 * count, and nor does a team's, which nobody wins. */
void series_count(series_t *series, const result_t *result);
