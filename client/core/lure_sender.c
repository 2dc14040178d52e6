#include "client/core/lure_sender.h"

#include <string.h>

enum { SNAP_TILES = 2 };

/* One that the view has already is too soon after itself. One that is too late is lost. */
static bool is_on_its_way(lure_order_t order, const lures_t *lures, const view_t *view)
{
    return view->frame <= order.frame + LURE_LATE_FRAMES && !phase_ends_turn(view->phase) &&
           lures_may_place(lures, order.frame, view->clock_end);
}

lures_t lure_sender_expect(const lure_sender_t *sender, const view_t *view)
{
    lures_t lures = view->lures;
    for (int32_t i = 0; i < sender->count && sender->turn == view->turn; i++) {
        if (is_on_its_way(sender->orders[i], &lures, view)) {
            lures_add(&lures, sender->orders[i]);
        }
    }
    return lures;
}

bool lure_sender_is_ready(const lure_sender_t *sender, const view_t *newest,
                          const local_players_t *local_players)
{
    lures_t lures = lure_sender_expect(sender, newest);
    return local_players_have(local_players, view_lure_seat(newest)) &&
           !phase_ends_turn(newest->phase) &&
           lures_may_place(&lures, newest->frame, newest->clock_end);
}

void lure_sender_rewind(lure_sender_t *sender, const view_t *view, pause_t pause, bytes_t *out)
{
    if (pause == PAUSE_NONE || sender->turn != view->turn) {
        sender->count = 0;
    }
    while (sender->count > 0 && sender->orders[sender->count - 1].frame > view->frame) {
        sender->count--;
    }
    for (int32_t i = 0; i < sender->count && pause == PAUSE_RESUMING; i++) {
        if (is_on_its_way(sender->orders[i], &view->lures, view)) {
            message_write(out, MSG_LURE, &(lure_message_t){view->turn, sender->orders[i]});
        }
    }
}

bool lure_snap_to_corridor(const maze_t *maze, tile_t *tile)
{
    if (!maze_contains(maze, *tile)) {
        return false;
    }
    const tile_t aim = *tile;
    int32_t least = INT32_MAX;
    tile_box_t box = tile_box_around(aim, SNAP_TILES);
    for (tile_t near = box.first; tile_box_has(box, near); near = tile_box_next(box, near)) {
        if (maze_is_open(maze, near) && tile_distance_squared(near, aim) < least) {
            least = tile_distance_squared(near, aim);
            *tile = near;
        }
    }
    return least != INT32_MAX;
}

void lure_sender_send(lure_sender_t *sender, const view_t *newest, lure_order_t order, bytes_t *out,
                      shown_events_t *shown)
{
    if (sender->turn != newest->turn) {
        *sender = (lure_sender_t){.turn = newest->turn};
    }
    view_t expected = *newest;
    expected.lures = lure_sender_expect(sender, newest);
    event_t event = {EVENT_LURE_PLACED, FIRST_GHOST + lures_add(&expected.lures, order), 0};
    show_event(shown, event, &expected);
    if (sender->count == (int32_t)COUNT_OF(sender->orders)) {
        memmove(sender->orders, sender->orders + 1, (size_t)--sender->count * sizeof order);
    }
    sender->orders[sender->count++] = order;
    message_write(out, MSG_LURE, &(lure_message_t){newest->turn, order});
}
