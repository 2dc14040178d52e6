/* The mazes that a server offers by name, and the checking of those that players bring. */
#pragma once

#include "protocol/room.h"

typedef struct {
    int32_t count;
    maze_t *mazes[HOST_MAZES_MAX - 1]; /* the last name is the generator's */
    bool is_arena[HOST_MAZES_MAX - 1];
} catalogue_t;

/* The shipped mazes, then copies of the host's. One of the host's replaces its namesake. */
void catalogue_init(catalogue_t *catalogue, maze_t **host_mazes, int32_t count);
void catalogue_free(catalogue_t *catalogue);

/* These return how many names there are. A host's maze that is too large for a board is an arena.
 */
int32_t catalogue_arena_names(const catalogue_t *catalogue,
                              char names[HOST_MAZES_MAX][MAZE_NAME_SIZE]);
int32_t catalogue_names(const catalogue_t *catalogue, char names[HOST_MAZES_MAX][MAZE_NAME_SIZE]);

/* Reads the text if there is any, and otherwise copies the maze of that name. For RANDOM_MAZE it
 * succeeds with NULL. */
bool catalogue_choose(const catalogue_t *catalogue, const char *name, span_t text, maze_t **maze,
                      problem_t *problem);
