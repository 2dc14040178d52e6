#include "server/core/room/lure_queue.h"

#include <string.h>

void lure_queue_offer(lure_queue_t *queue, const turn_t *turn, const lure_message_t *message)
{
    if (message->turn == turn->number && queue->count < (int32_t)COUNT_OF(queue->orders)) {
        queue->orders[queue->count++] = message->order;
    }
}

lure_order_t lure_queue_take(lure_queue_t *queue, const sim_map_t *map, const turn_t *turn)
{
    while (queue->count > 0 && turn->frame > 0) {
        lure_order_t order = queue->orders[0];
        memmove(queue->orders, queue->orders + 1, (size_t)--queue->count * sizeof order);
        order.frame = order.frame ? order.frame : turn->frame;
        if (turn_accepts_lure(map, turn, order)) {
            return order;
        }
    }
    return (lure_order_t){0};
}
