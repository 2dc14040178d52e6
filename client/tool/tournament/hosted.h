/* Tournaments that a server holds. */
#pragma once

#include "client/tool/tournament/tournament_args.h"

/* Makes the tournament, plays the order's bots in it, and exports it once it is over. */
bool hold_on_server(tournament_args_t *order, error_text_t *error);

/* Enters the order's one bot, and goes on likewise. */
bool enter_on_server(const tournament_args_t *order, int32_t id, error_text_t *error);
