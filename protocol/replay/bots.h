/* Fresh matches between bots, as replays: for an attract mode. */
#pragma once

#include "protocol/replay/replay.h"

enum { BOT_REPLAY_LEVELS = 2 }; /* of arcade and coop, unless the settings have a number */

/* Plays the whole match at once, with a bot of the settings' level in every seat, and appends its
 * file. The settings need not be complete. `chosen` is NULL for generated mazes. */
bool replay_of_bots(const settings_t *settings, const maze_t *chosen, uint64_t seed, bytes_t *out,
                    error_text_t *error);
