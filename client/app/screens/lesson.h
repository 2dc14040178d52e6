/* The playable lesson. It closes when it is over or skipped, and either way is not offered again.
 */
#pragma once

#include "client/app/screen.h"

screen_t *lesson_screen(void);
