/* Loads a maze that a user names, from a file, from those that come with the game, or from the
 * user's maze folder. */
#pragma once

#include "map/maze_read.h"

/* The file at that path ("-" is standard input), else the shipped maze of that name, else the one
 * in the user's own maze folder. A maze with no name gets its file's. NULL on failure. */
maze_t *maze_load(const char *name_or_path, maze_warnings_t *warnings, error_text_t *error);

/* Whether maze_load() would read a file or standard input for this. */
bool maze_is_local_file(const char *name_or_path);

/* Loads a folder's playable mazes, and those large enough to be arenas, in name order, each named
 * after its file, and returns how many. Every file that is skipped gets a complaint, unless
 * `complain` is NULL. A missing folder is empty. */
int32_t maze_folder_load(const char *folder, maze_t **mazes, int32_t capacity,
                         void (*complain)(void *context, const char *text), void *context);
