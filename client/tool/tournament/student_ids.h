/* Adds the roster's ids to a tournament's tables. Only the tool knows them, and it adds them to the
 * finished tables, so no code that a server shares can give one away. */
#pragma once

#include "client/tool/tournament/tournament_args.h"

#include <jansson.h>

/* The ids in the order of the players, or NULL if none has one. */
json_t *student_ids_to_json(const tournament_args_t *tournament_args);

/* Changes nothing if no player has an id. The CSV tables have a line for each row of the JSON. */
void student_ids_add(const tournament_args_t *tournament_args, json_t *tables, bytes_t *standings,
                     bytes_t *matches);
