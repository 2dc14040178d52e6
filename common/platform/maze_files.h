/* Loads a maze that a user names, from a file, from those that come with the game, or from the
 * user's maze folder. */
#pragma once

#include "map/maze_read.h"

/* The file at that path ("-" is standard input), else the shipped maze of that name, else the one
 * in the user's own maze folder. A maze with no name gets its file's. NULL on failure. */
maze_t *maze_load(const char *name_or_path, maze_warnings_t *warnings, error_text_t *error);

/* The same, and fills in the legend's table. */
maze_t *maze_load_symbols(const char *name_or_path, legend_t *legend, maze_warnings_t *warnings,
                          error_text_t *error);

/* For a command line: `legend` is what --legend gave, or NULL. Standard error gets the table of
 * symbols if some have no meaning. Without `warnings`, it also gets those about the reading. */
maze_t *maze_load_with_legend(const char *name_or_path, const char *legend,
                              maze_warnings_t *warnings, error_text_t *error);

/* Whether maze_load() would read a file or standard input for this. */
bool maze_is_local_file(const char *name_or_path);

typedef void maze_complaint_fn(void *context, const char *text, bool is_left_out);

/* Loads a folder's playable mazes, and those large enough to be arenas, in name order, each named
 * after its file, and returns how many. Every file that is skipped gets a complaint, unless
 * `complain` is NULL, and so does one with symbols that are only guessed to be walls. A missing
 * folder is empty. */
int32_t maze_folder_load(const char *folder, maze_t **mazes, int32_t capacity,
                         maze_complaint_fn *complain, void *context);
