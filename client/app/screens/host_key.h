/* Asks for the host's key, and then sends the order that needed it. */
#pragma once

#include "client/app/tournament_host.h"

screen_t *host_key_screen(const server_connection_t *connection, tournament_host_t *host);
