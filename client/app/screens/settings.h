/* The volumes, the colours and the display, and the way to the keys and the names. */
#pragma once

#include "client/app/preferences.h"
#include "client/app/screen.h"

screen_t *settings_screen(preferences_t *preferences);
