/* The question that comes before leaving, whenever that would cost somebody something. With `quit`,
 * it is about closing the program. */
#pragma once

#include "client/app/tournament_flow.h"

/* The screen of the question, or the way out if there is nothing to ask. */
destination_t confirm_leave_route(const server_connection_t *connection,
                                  const tournament_flow_t *tournament, bool quit);

/* The question, and what leaving would cost. */
banner_t confirm_leave_words(const server_connection_t *connection,
                             const tournament_flow_t *tournament, bool quit);

/* It pauses a match that nobody else plays. */
screen_t *confirm_leave_screen(server_connection_t *connection, const tournament_flow_t *tournament,
                               bool quit);
