/* Copies a server's tournament to this computer, as it stands. */
#pragma once

#include "client/tool/tournament/stay.h"

/* Makes the folder, if there is one, and refuses one whose tables must not be overwritten. */
bool export_prepare(const char *folder, bool may_have_tables, problem_t *problem);

/* Prints the JSON, and writes the tables and replays to the order's folder. */
bool export_tournament(stay_t *stay, int32_t id);
