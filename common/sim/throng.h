/* What a screen shows of a world's small ghosts and blockers. The values are part of the protocol.
 */
#pragma once

#include <stdint.h>

enum { THRONG_MAX = 1024, THRONG_RADIUS_MAX = 127 };

typedef enum {
    FIGURE_HIDDEN,
    FIGURE_GHOST,
    FIGURE_EMERGING, /* harmless as yet */
    FIGURE_BLUE,
    FIGURE_EYES,
    FIGURE_BLOCKER,
    FIGURE_KINDS = 8, /* the rest are for later releases, and are not drawn */
} figure_kind_t;

typedef struct {
    int16_t x, y; /* its centre, in the maze's pixels */
    uint8_t kind;
    uint8_t radius; /* of a blocker, in pixels; else 0 */
} figure_t;

/* A figure keeps its place in the list from frame to frame. One that moves as far in each tick as
 * in the last costs one bit on the wire, a change of up to 7 pixels a tick costs 10, a new kind
 * 14, and a jump 47. */
typedef struct {
    int32_t wave; /* from 1 in each turn */
    int32_t count;
    figure_t figures[THRONG_MAX];
} throng_t;
