/* The list of a server's tournaments. Those that are not over come first. */
#pragma once

#include "client/app/tournament_flow.h"

screen_t *tournaments_screen(const tournament_scene_t *news, tournament_flow_t *tournament);
