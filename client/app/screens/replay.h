/* Watching a replay. The screen owns the player. Without a player, there is no screen. */
#pragma once

#include "client/app/screen.h"
#include "client/core/replay_player.h"

screen_t *replay_screen(replay_player_t *player);
