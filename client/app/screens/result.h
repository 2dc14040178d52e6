/* How the match ended, beside the series so far and the way to the next match. */
#pragma once

#include "client/app/room_display.h"
#include "client/app/tournament_flow.h"

screen_t *result_screen(server_connection_t *connection, match_display_t *display,
                        tournament_flow_t *tournament);
