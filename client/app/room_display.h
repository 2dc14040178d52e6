/* What the window adds to a match_display: it steers the link, and takes the keys for emotes. */
#pragma once

#include "client/app/server_connection.h"
#include "client/render/match/match_display.h"

/* Call it for each new link. */
void room_display_forget_link(match_display_t *display);

/* It also prints each result on standard output and counts it in the series, once. */
void room_display_update(match_display_t *display, server_connection_t *connection, double seconds);

/* Returns whether the list of emotes took the input. */
bool room_display_emote(match_display_t *display, server_connection_t *connection, ui_input_t input,
                        double seconds);
