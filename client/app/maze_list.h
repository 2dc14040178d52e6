/* The mazes to pick from: those shipped, the user's folder, a random one, the shipped arenas, and
 * files brought in. */
#pragma once

#include "base/bytes.h"
#include "map/legend.h"
#include "map/maze_warnings.h"
#include "protocol/room.h"

enum { MAZE_LIST_MAX = 128, MAZE_LIST_FOLDER_MAX = 96 };

typedef enum { ORIGIN_SHIPPED, ORIGIN_RANDOM, ORIGIN_FOLDER, ORIGIN_FILE } maze_origin_t;

typedef struct {
    maze_t *maze; /* for ORIGIN_RANDOM, an example */
    maze_origin_t origin;
    bool suits[TERRAINS]; /* whether the modes of that terrain offer it */
} listed_maze_t;

typedef struct {
    int32_t count;
    listed_maze_t items[MAZE_LIST_MAX];
    error_text_t complaint; /* about the last file in the folder that had a fault, or empty */
    struct {
        uint64_t key;
        maze_t *maze;
    } preview; /* the last that was asked for */
} maze_list_t;

/* The folder may be NULL. The first maze is the default. */
void maze_list_fill(maze_list_t *maze_list, const char *folder);
void maze_list_free(maze_list_t *maze_list);

/* The place of a maze by name, in any case, or -1. */
int32_t maze_list_find(const maze_list_t *maze_list, const char *name);

bool maze_list_suits(const maze_list_t *maze_list, int32_t place, int32_t mode);
int32_t maze_list_default(const maze_list_t *maze_list, const settings_t *settings);

/* The next maze that suits the mode. */
int32_t maze_list_step(const maze_list_t *maze_list, int32_t place, int32_t mode, int32_t step);

/* As a match would lay it out, or NULL if it cannot. It lasts until the next call. */
const maze_t *maze_list_preview(maze_list_t *maze_list, int32_t place, const settings_t *settings);

/* Adds a maze file that suits the mode, or one too large for a board that makes an arena. Gives its
 * place, or -1. It replaces an earlier file of its name. */
int32_t maze_list_add_file(maze_list_t *maze_list, const char *path, legend_t *legend, int32_t mode,
                           maze_warnings_t *warnings, error_text_t *error);

/* Appends what a server needs to be sent: nothing for a maze that it knows by name. */
void maze_list_write(const listed_maze_t *item, bytes_t *text);
