/* The menu that the program opens on. */
#pragma once

#include "client/app/match_setup.h"
#include "client/app/screen.h"

screen_t *title_screen(match_setup_t *setup);
