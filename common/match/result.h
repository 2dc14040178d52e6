/* How a match ended. */
#pragma once

#include "base/bytes.h"
#include "match/phase.h"

enum { NAME_CHARACTERS_MAX = 16, NAME_SIZE = 4 * NAME_CHARACTERS_MAX + 1, MATCH_ID_SIZE = 17 };

/* The values are part of the protocol. */
typedef enum {
    ENDED_ON_POINTS,
    ENDED_ON_DEATHS, /* level on points */
    ENDED_IN_DRAW,
    ENDED_BY_FORFEIT, /* with no winner if everyone forfeited */
    ENDED_TOGETHER,   /* arcade and coop, where nobody wins */
    ENDINGS,
} ending_t;

typedef struct {
    char name[NAME_SIZE];
    int32_t score;
    int32_t deaths;
    int32_t forfeited;
    int32_t rating; /* after a rated match */
    int32_t rating_change;
} standing_t;

typedef struct {
    char match[MATCH_ID_SIZE];
    int32_t mode;
    int32_t ending;
    int32_t winner; /* a seat, or NO_SEAT */
    int32_t first;  /* the seat that moved first */
    int32_t level;  /* the last one played */
    int32_t seats;
    standing_t standings[SEATS_MAX];
    int32_t rated;
    int32_t kept;      /* it is in the server's store, where its replay can be asked for */
    int32_t abandoned; /* in its first seconds of play, so it is not rated, listed or counted */
} result_t;
