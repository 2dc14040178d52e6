/* The lures that a duel's waiting player has sent. Each waits here for the next frame that runs.
 * The turn never waits for that player, so one who is idle, slow or away costs the mover nothing.
 */
#pragma once

#include "protocol/messages.h"

/* Starts zeroed. */
typedef struct {
    int32_t count;
    lure_order_t orders[LURES_AT_ONCE];
} lure_queue_t;

/* From the player in the turn's lure seat. One for another turn, or past the room, is ignored. */
void lure_queue_offer(lure_queue_t *queue, const turn_t *turn, const lure_message_t *message);

/* The next that the turn accepts, or an order of frame 0. Those before it are dropped. */
lure_order_t lure_queue_take(lure_queue_t *queue, const sim_map_t *map, const turn_t *turn);

/* Forgets the first few, which a copy of the queue has given out. */
void lure_queue_drop(lure_queue_t *queue, int32_t count);
