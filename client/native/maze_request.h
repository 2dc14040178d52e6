/* Turns the user's --maze into a request to a server: either a name, or a maze to upload. */
#pragma once

#include "base/bytes.h"
#include "match/settings.h"

/* A maze on this computer is checked for the settings' mode and put in `text`, to be uploaded.
 * Any other word is put in the settings, since the server may know it. `legend` may be NULL. */
bool maze_request(const char *name_or_path, const char *legend, settings_t *settings, bytes_t *text,
                  error_text_t *error);

/* The first half of that, for a maze that has been read already. */
bool maze_request_own(const maze_t *maze, const settings_t *settings, bytes_t *text,
                      error_text_t *error);
