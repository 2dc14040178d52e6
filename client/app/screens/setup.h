/* The form that comes before a connection, a new room or a change of settings. The names that are
 * typed into it are kept in the preferences. */
#pragma once

#include "client/app/match_setup.h"
#include "client/app/preferences.h"
#include "client/app/screen.h"

screen_t *setup_screen(match_setup_t *setup, maze_list_t *maze_list, preferences_t *preferences,
                       const scene_t *scene);
