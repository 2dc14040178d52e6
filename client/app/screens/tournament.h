/* The chosen tournament's table: where the reader stands, the standings and the fixtures. */
#pragma once

#include "client/app/tournament_flow.h"

screen_t *tournament_screen(server_connection_t *connection, tournament_flow_t *tournament);
