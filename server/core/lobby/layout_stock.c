#include "server/core/lobby/layout_stock.h"

#include "base/alloc.h"
#include "server/core/net/work.h"

#include <stdlib.h>

#define SHELF_LIFE SECONDS(2)

enum { ORDERS_MAX = 10 };

typedef struct {
    job_t job;
    layout_stock_t *stock;
    list_t node;
    micros_t made_at;
    layout_t layout;
} order_t;

void layout_stock_init(layout_stock_t *stock, net_t *net)
{
    *stock = (layout_stock_t){.net = net};
    list_init(&stock->made);
}

static void discard(order_t *order)
{
    list_remove(&order->node);
    layout_free(&order->layout);
    free(order);
}

static void run(job_t *job)
{
    layout_make(&((order_t *)job)->layout);
}

static void on_done(job_t *job, micros_t now)
{
    order_t *order = (order_t *)job;
    order->stock->ordered--;
    order->made_at = now;
    list_append(&order->stock->made, &order->node);
    if (!job->has_run) {
        discard(order);
    }
}

bool layout_stock_take(layout_stock_t *stock, layout_t *wanted)
{
    if (layout_is_quick(wanted)) {
        layout_make(wanted);
        return true;
    }
    LIST_EACH (node, &stock->made) {
        order_t *order = LIST_ITEM(node, order_t, node);
        if (layout_reuse(wanted, &order->layout)) {
            discard(order);
            return true;
        }
    }
    if (stock->ordered < ORDERS_MAX) {
        order_t *order = alloc_zeroed(1, sizeof *order);
        *order = (order_t){.job = {.run = run, .done = on_done, .is_long = true},
                           .stock = stock,
                           .layout = *wanted};
        *wanted = (layout_t){0};
        stock->ordered++;
        work_submit(stock->net, WORK_FOR_HOST(stock->net), &order->job);
    }
    return false;
}

void layout_stock_sweep(layout_stock_t *stock, micros_t now)
{
    LIST_EACH (node, &stock->made) {
        order_t *order = LIST_ITEM(node, order_t, node);
        if (now - order->made_at > SHELF_LIFE) {
            discard(order);
        }
    }
}
