/* The server's scores. They open on the leaderboard. `name` is the reader's, if the server has none
 * for them. */
#pragma once

#include "client/app/server_connection.h"

screen_t *scores_screen(server_connection_t *connection, const char *name);
