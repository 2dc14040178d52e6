/* The mazes that a server offers by name, and the checking of those that players bring. */
#pragma once

#include "protocol/room.h"

typedef struct {
    int32_t count;
    maze_t *mazes[HOST_MAZES_MAX - 1]; /* the last name is the generator's */
    bool is_arena[HOST_MAZES_MAX - 1];
} maze_catalog_t;

/* The shipped mazes, then copies of the host's, which replace any with the same name. */
void maze_catalog_init(maze_catalog_t *catalog, maze_t **host_mazes, int32_t count);
void maze_catalog_free(maze_catalog_t *catalog);

/* Lists the arenas or else the boards, and returns how many names there are. A host's maze that is
 * too large for a board is an arena. */
int32_t maze_catalog_names(const maze_catalog_t *catalog, bool arenas,
                           char names[HOST_MAZES_MAX][MAZE_NAME_SIZE]);

/* A maze that a player has brought. It needs no catalog, so it may run on any thread. */
maze_t *maze_catalog_read(span_t text, error_text_t *error);

/* Reads the text if there is any, and otherwise copies the maze of that name. For RANDOM_MAZE it
 * succeeds with NULL. */
bool maze_catalog_choose(const maze_catalog_t *catalog, const char *name, span_t text,
                         maze_t **maze, error_text_t *error);
