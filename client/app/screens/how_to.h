/* How to play, in a few pages with pictures. */
#pragma once

#include "client/app/screen.h"

screen_t *how_to_screen(void);
