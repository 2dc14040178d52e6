/* Notices when a hero gets away from a ghost that was all but touching him. The rules know nothing
 * of this: it is only for show, so it is worked out from the views. */
#pragma once

#include "base/numbers.h"
#include "view/view.h"

enum {
    CLOSE_CALL_PIXELS = 12, /* less than the distance to the next corridor, across a wall */
    CLOSE_CALL_CLEAR_PIXELS = 22,
    CLOSE_CALL_GAP_FRAMES = 3 * FRAMES_PER_SECOND,
};

/* Starts zeroed. */
typedef struct {
    int32_t turn, frame;
    bool in_danger[HEROES_MAX];
    int32_t quiet_until[HEROES_MAX];
} close_calls_t;

/* Call it with each view. Returns the set of heroes who have just got away. */
uint32_t close_calls_follow(close_calls_t *calls, const view_t *view);
