/* The daily challenge of the server that one is on, which offline is this computer's own: the
 * streak, the way in, and each day's table with its replays. MOVE_TO_DAILY leads here. */
#pragma once

#include "client/app/server_connection.h"

screen_t *daily_screen(server_connection_t *connection);
