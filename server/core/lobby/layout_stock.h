/* Mazes that workers have made for the host's rooms. A tournament asks for one at each sweep until
 * it is there, so it need not remember what it has asked for. */
#pragma once

#include "server/core/net/peer.h"
#include "server/core/room/layout.h"

typedef struct {
    net_t *net;
    list_t made; /* oldest first */
    int32_t ordered;
} layout_stock_t;

void layout_stock_init(layout_stock_t *stock, net_t *net);

/* Does what layout_make() does, if that is quick or has been done. Otherwise it has a worker do it,
 * leaves `wanted` fit only to be freed, and returns false. */
bool layout_stock_take(layout_stock_t *stock, layout_t *wanted);

/* Frees what nobody has come back for. With NEVER, that is everything. */
void layout_stock_sweep(layout_stock_t *stock, micros_t now);
