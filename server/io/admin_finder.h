/* Finds the admin socket of the server that a command line means.
 *
 * The settings file says where that is, but it may have been changed, broken or deleted since the
 * server read it. So a running server leaves a link to its socket in its user's state folder, under
 * a name that follows from the command line alone. */
#pragma once

#include "server/io/options.h"

/* A server that cannot make the link runs without. */
void admin_link_make(const server_options_t *options, const char *socket);
void admin_link_remove(const server_options_t *options);

/* Empty if the settings are too broken to say, and no server claims to run with them. */
void admin_find_socket(const server_options_t *options, char socket[PATH_SIZE]);

/* Asks a running server for one of the paths that `admin files` prints, such as "config". */
bool admin_ask_path(const char *socket, const char *kind, char path[PATH_SIZE]);
