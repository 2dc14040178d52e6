/* Makes a labyrinth of any maze. Only its walls, its name and its timed doors are kept. */
#pragma once

#include "sim/rules.h"

maze_t *labyrinth_make(const maze_t *chosen, const maze_request_t *request, error_text_t *error);
