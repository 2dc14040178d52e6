#include "server/core/room/lure_queue.h"

#include <string.h>

void lure_queue_offer(lure_queue_t *queue, const turn_t *turn, const lure_message_t *message)
{
    if (message->turn == turn->number && queue->count < (int32_t)COUNT_OF(queue->orders)) {
        queue->orders[queue->count++] = message->order;
    }
}

void lure_queue_drop(lure_queue_t *queue, int32_t count)
{
    queue->count -= count;
    memmove(queue->orders, queue->orders + count, (size_t)queue->count * sizeof *queue->orders);
}

lure_order_t lure_queue_take(lure_queue_t *queue, const sim_map_t *map, const turn_t *turn)
{
    while (queue->count > 0 && turn->frame > 0) {
        lure_order_t order = queue->orders[0];
        lure_queue_drop(queue, 1);
        order.frame = order.frame ? order.frame : turn->frame;
        if (turn_accepts_lure(map, turn, order)) {
            return order;
        }
    }
    return (lure_order_t){0};
}
