/* What a user names as a bot: one of the game's levels, or a command. */
#pragma once

#include "base/bytes.h"
#include "match/settings.h"

enum { COMMAND_SIZE_MAX = 4096 };

typedef struct {
    bot_level_t level; /* BOT_NONE for a command */
    char *text; /* the level's name or the command, for free(). Empty if nothing was handed in. */
} bot_spec_t;

/* One bare word that is neither a level nor an installed program is refused as a typing mistake.
 */
bool bot_spec_read(span_t text, bot_spec_t *bot_spec, error_text_t *error);
