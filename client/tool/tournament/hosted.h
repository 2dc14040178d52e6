/* Tournaments that a server holds. */
#pragma once

#include "client/tool/tournament/order.h"

/* Makes the tournament, plays the order's bots in it, and exports it once it is over. */
bool hold_on_server(order_t *order, problem_t *problem);

/* Enters the order's one bot, and goes on likewise. */
bool enter_on_server(const order_t *order, int32_t id, problem_t *problem);
