/* Tournaments that a server holds. The tool creates or enters one, plays its own bots in it, and
 * follows it to the end. */
#pragma once

#include "client/tool/tournament/tournament_args.h"

/* Makes the tournament, plays our bots in it, and exports it once it is over. */
bool tournament_run_on_server(tournament_args_t *tournament_args, error_text_t *error);

/* Enters one bot in an existing tournament, plays it, and exports the tournament at the end. */
bool tournament_enter_on_server(const tournament_args_t *tournament_args, int32_t id,
                                error_text_t *error);
