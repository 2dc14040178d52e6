#include "client/core/close_calls.h"

#include <stdlib.h>

/* A longer step is a jump in a replay, over which anything may have happened. */
enum { STEP_FRAMES_MAX = FRAMES_PER_SECOND };

static bool has_ghost_within(const view_t *view, const actor_t *hero, int64_t pixels)
{
    for (int32_t ghost = 0; ghost < view->ghosts; ghost++) {
        const actor_t *actor = &view->actors[FIRST_GHOST + ghost];
        int64_t dx = actor->at.x - hero->at.x;
        int64_t dy = actor->at.y - hero->at.y;
        if (actor->look == LOOK_NORMAL && dx * dx + dy * dy <= pixels * pixels) {
            return true;
        }
    }
    return false;
}

uint32_t close_calls_follow(close_calls_t *calls, const view_t *view)
{
    if (view->turn != calls->turn || abs(view->frame - calls->frame) > STEP_FRAMES_MAX) {
        *calls = (close_calls_t){.turn = view->turn};
    }
    calls->frame = view->frame;
    uint32_t escaped = 0;
    for (int32_t index = 0; index < view->heroes; index++) {
        const actor_t *hero = &view->actors[index];
        if (view->phase != PHASE_PLAY || hero->look != LOOK_NORMAL) {
            calls->in_danger[index] = false;
        } else if (has_ghost_within(view, hero, CLOSE_CALL_PIXELS)) {
            calls->in_danger[index] = view->frame >= calls->quiet_until[index];
        } else if (calls->in_danger[index] &&
                   !has_ghost_within(view, hero, CLOSE_CALL_CLEAR_PIXELS)) {
            calls->in_danger[index] = false;
            calls->quiet_until[index] = view->frame + CLOSE_CALL_GAP_FRAMES;
            escaped |= 1U << index;
        }
    }
    return escaped;
}
