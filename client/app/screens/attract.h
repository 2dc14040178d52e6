/* A match between bots, which plays while nobody touches the menu. */
#pragma once

#include "client/app/maze_list.h"
#include "client/app/screen.h"

screen_t *attract_screen(const maze_list_t *maze_list, error_text_t *error);
