/* Blockers are discs that go to and fro on straight lanes. A lane has clear floor all around it and
 * keeps away from the others, so there is always room for whoever is shoved aside. */
#pragma once

#include "sim/arena/layout.h"
#include "sim/arena/state.h"

enum { LANES_MAX = 12, BLOCKER_RADIUS = 9 * FIXED_PIXEL };

typedef struct {
    int32_t count;
    tile_box_t items[LANES_MAX]; /* each is one tile wide */
} lanes_t;

lanes_t lanes_lay_out(const maze_t *maze, tile_box_t within);

/* It depends on nothing but the time. */
blocker_t lane_blocker(const lanes_t *lanes, int32_t lane, int32_t frame);
