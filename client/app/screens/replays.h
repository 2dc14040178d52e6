/* The user's own results, from the history on this computer: a list to watch or delete them from.
 */
#pragma once

#include "client/app/screen.h"

screen_t *replays_screen(void);
