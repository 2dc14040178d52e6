/* A server's lobby: the ways into a game, its open rooms and its live matches. */
#pragma once

#include "client/app/tournament_flow.h"

screen_t *lobby_screen(const server_connection_t *connection, tournament_flow_t *tournament);
