/* The form with which a host makes a tournament. Anyone may enter it, and the host starts it. */
#pragma once

#include "client/app/tournament_host.h"

screen_t *new_tournament_screen(const server_connection_t *connection, tournament_host_t *host);
