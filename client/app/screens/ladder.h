/* The ladder of bots: whom the player has beaten, who is next, and who lies in wait. A newcomer is
 * led through the lesson first. */
#pragma once

#include "client/app/screen.h"

screen_t *ladder_screen(void);
