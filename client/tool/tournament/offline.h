/* Holds a tournament of bots on this computer, at full speed. */
#pragma once

#include "client/tool/tournament/journal.h"

/* Plays all that is left. Progress and forfeits go to standard error. */
bool tournament_play_offline(const tournament_args_t *tournament_args, journal_t *journal,
                             error_text_t *error);
