/* What a user names as a bot: one of the game's levels, or a command. */
#pragma once

#include "base/bytes.h"
#include "client/tool/string_list.h"
#include "match/settings.h"

enum { COMMAND_SIZE_MAX = 4096 };

typedef struct {
    bot_level_t level; /* BOT_NONE for a command */
    char *text;        /* the level's name or the command */
    char *fault;       /* why there is nothing to run, or NULL */
    char *digest;      /* of a submission's files, or NULL */
    bool is_foreign;   /* someone else's code, which belongs in a sandbox */
    /* What it gets there, in pairs: the path, and the name in its own folder. That is "." for the
     * folder itself. An absolute name is shown in its place, read-only. */
    string_list_t files;
} bot_spec_t;

#define NOTHING_HANDED_IN "nothing was handed in"

/* One bare word that is neither a level nor an installed program is refused as a typing mistake.
 */
bool bot_spec_read(span_t text, bot_spec_t *bot_spec, error_text_t *error);

/* The level, or the file that a command runs, such as "mybot.py". For a file that is only called
 * "bot" or "bot.py" it is the folder. The span lies in the spec, and is empty if there is none. */
span_t bot_spec_short_name(const bot_spec_t *bot_spec);

void bot_spec_free(bot_spec_t *bot_spec);
