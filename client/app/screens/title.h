/* The menu that the program opens on, and the two that it leads to. Each has at most six cards. */
#pragma once

#include "client/app/match_setup.h"
#include "client/app/screen.h"

/* `id` is SCREEN_TITLE, SCREEN_FRIENDS or SCREEN_MORE. */
screen_t *title_screen(destination_t id, match_setup_t *setup);
