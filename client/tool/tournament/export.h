/* Copies a server's tournament to this computer, as it stands. */
#pragma once

#include "client/tool/tournament/admin_connection.h"

/* Makes the folder, if there is one, and refuses one whose tables must not be overwritten. */
bool export_prepare(const char *folder, bool may_have_tables, error_text_t *error);

/* Prints the JSON, and writes the tables and replays to the --out folder. */
bool export_tournament(admin_connection_t *admin, int32_t id);
