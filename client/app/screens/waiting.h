/* A room before its match: who is there, the maze, and how a friend gets in. */
#pragma once

#include "client/app/server_connection.h"

screen_t *waiting_screen(server_connection_t *connection);
