/* "Play online": the choice of a server. */
#pragma once

#include "client/app/match_setup.h"
#include "client/app/screen.h"

screen_t *servers_screen(match_setup_t *setup);
