/* Questions that take one line of text: a name, a code, or a server's password. A name is put in
 * the set-up and in the preferences. The failure says why a server has refused a player. */
#pragma once

#include "client/app/preferences.h"
#include "client/app/server_connection.h"

screen_t *prompt_screen(destination_t id, server_connection_t *connection, match_setup_t *setup,
                        preferences_t *preferences, connection_failure_t *failure);
