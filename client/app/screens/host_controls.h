/* What a tournament's host can do with it, beside the QR code with which people join. Anyone can
 * come here for that code and the big screen. An order asks for the host's key if it must. */
#pragma once

#include "client/app/tournament_flow.h"

screen_t *host_controls_screen(const server_connection_t *connection,
                               tournament_flow_t *tournament);
