/* The screens that only wait for the server. */
#pragma once

#include "client/app/server_connection.h"

/* For its first answer. */
screen_t *connecting_screen(server_connection_t *connection);

/* For it to come back, since the player is in one of its tournaments. */
screen_t *server_down_screen(server_connection_t *connection);

/* For a live match to show. `off_air` is why the server is out of reach, or empty. */
screen_t *tv_screen(server_connection_t *connection, const error_text_t *off_air);
