#include "client/core/highlights.h"

#include "match/settings.h"
#include "sim/board/collision.h"

#include <string.h>

enum { FEAST_MIN = 5 };

int32_t chain_length(int32_t mode, int32_t points)
{
    int32_t length = 1;
    while (!mode_is_world(mode) && length < GHOSTS_MAX && points >= FIRST_GHOST_POINTS << length) {
        length++;
    }
    return length;
}

static moment_kind_t moment_of(int32_t mode, event_t event)
{
    static const moment_kind_t chains[GHOSTS_MAX] = {MOMENT_NONE, MOMENT_SHORT_CHAIN, MOMENT_CHAIN,
                                                     MOMENT_FULL_CHAIN};
    switch (event.kind) {
    case EVENT_GHOST_EATEN:
        return chains[chain_length(mode, event.points) - 1];
    case EVENT_CATCH:
        return MOMENT_CATCH;
    case EVENT_RIVAL_EATEN:
        return MOMENT_RIVAL_EATEN;
    case EVENT_LURE_CATCH:
        return MOMENT_LURE_CATCH;
    default:
        return MOMENT_NONE;
    }
}

static void offer(moment_t *best, moment_t moment)
{
    if (moment.kind > best->kind || (moment.kind == best->kind && moment.count > best->count)) {
        *best = moment;
    }
}

static void count(highlights_t *highlights, const view_t *view, int32_t seat, moment_kind_t kind)
{
    if (seat < 0 || seat >= SEATS_MAX || kind == MOMENT_NONE) {
        return;
    }
    int32_t times = ++highlights->counts[seat][kind];
    offer(&highlights->best[seat], (moment_t){kind, times, view->round});
}

void highlights_add(highlights_t *highlights, int32_t mode, const view_t *view,
                    const events_t *events)
{
    if (view->turn != highlights->turn) {
        highlights->turn = view->turn;
        memcpy(highlights->scores, view->scores, sizeof view->scores);
        memset(highlights->counts, 0, sizeof highlights->counts);
    } else if (view->frame <= highlights->frame) {
        return;
    }
    highlights->frame = view->frame;
    for (const event_t *event = events->items; event < events->items + events->count; event++) {
        count(highlights, view,
              event_is_of_lure(event->kind) ? view_lure_seat(view)
                                            : view->actors[event->actor].seat,
              moment_of(mode, *event));
    }
    uint32_t escaped = close_calls_follow(&highlights->close_calls, view);
    for (int32_t hero = 0; hero < view->heroes; hero++) {
        int32_t seat = view->actors[hero].seat;
        if (view->goal.chains[hero] >= FEAST_MIN && seat >= 0 && seat < SEATS_MAX) {
            offer(&highlights->best[seat],
                  (moment_t){MOMENT_FEAST, view->goal.chains[hero], view->round});
        }
        if (escaped >> hero & 1) {
            count(highlights, view, seat, MOMENT_CLOSE_CALL);
        }
    }
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (view->scores[seat] > highlights->scores[seat]) {
            offer(&highlights->best[seat],
                  (moment_t){MOMENT_TURN, view->scores[seat] - highlights->scores[seat],
                             view->round});
        }
    }
}
