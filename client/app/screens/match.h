/* A running match. Steering does not come through here: it goes straight to the session. */
#pragma once

#include "client/app/room_display.h"

screen_t *match_screen(server_connection_t *connection, match_display_t *display);
