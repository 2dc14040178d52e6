/* A tournament's room before its match, for its two players and for watchers. */
#pragma once

#include "client/app/tournament_flow.h"

screen_t *fixture_screen(server_connection_t *connection, tournament_flow_t *tournament);
