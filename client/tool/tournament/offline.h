/* Holds a tournament of bots on this computer, at full speed. */
#pragma once

#include "client/tool/tournament/ledger.h"

/* Plays all that is left. Progress and forfeits go to standard error. */
bool tournament_play_offline(const order_t *order, ledger_t *ledger, problem_t *problem);
