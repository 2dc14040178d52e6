/* Each player's best moment, for the result screen, from as much of the match as this client saw.
 * Rare feats count for more than many points, so that the loser has something to be proud of too.
 */
#pragma once

#include "client/core/close_calls.h"

/* From the plainest to the finest. */
typedef enum {
    MOMENT_NONE,
    MOMENT_TURN, /* `count` is its points */
    MOMENT_CLOSE_CALL,
    MOMENT_SHORT_CHAIN, /* of two ghosts */
    MOMENT_FEAST,       /* a chain in a swarm or an arena; `count` is its length */
    MOMENT_CATCH,       /* as a ghost */
    MOMENT_RIVAL_EATEN,
    MOMENT_CHAIN, /* of three */
    MOMENT_LURE_CATCH,
    MOMENT_FULL_CHAIN,
    MOMENT_KINDS,
} moment_kind_t;

typedef struct {
    moment_kind_t kind;
    int32_t count; /* how often it happened in that turn. Of two alike, the higher is better. */
    int32_t round;
} moment_t;

/* Plain data, zeroed for each match. */
typedef struct {
    moment_t best[SEATS_MAX];

    int32_t turn, frame;
    int32_t scores[SEATS_MAX]; /* when that turn was first seen */
    int32_t counts[SEATS_MAX][MOMENT_KINDS];
    close_calls_t close_calls;
} highlights_t;

/* A frame that it has had already is ignored. */
void highlights_add(highlights_t *highlights, int32_t mode, const view_t *view,
                    const events_t *events);

/* Which ghost of one pellet's chain was eaten for so many points, from 1 to GHOSTS_MAX. A swarm and
 * an arena count their chains in the view instead, so there it is 1. */
int32_t chain_length(int32_t mode, int32_t points);
