/* A quick match that still lacks a player. It offers a bot, the open rooms that would fit, and the
 * other modes, so that nobody has only waiting to do. */
#pragma once

#include "client/app/server_connection.h"

screen_t *searching_screen(server_connection_t *connection);
