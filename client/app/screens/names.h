/* The names that this computer holds, and taking them to another. */
#pragma once

#include "client/app/screen.h"

screen_t *names_screen(void);
