/* The mazes to pick from: those shipped, the user's folder, a random one, the shipped arenas, and
 * files brought in. */
#pragma once

#include "base/bytes.h"
#include "map/maze_notes.h"
#include "protocol/room.h"

enum { SHELF_MAX = 128, SHELF_FOLDER_MAX = 96 };

typedef enum { ORIGIN_SHIPPED, ORIGIN_RANDOM, ORIGIN_FOLDER, ORIGIN_FILE } origin_t;

typedef struct {
    maze_t *maze; /* for ORIGIN_RANDOM, an example */
    origin_t origin;
    bool suits[TERRAINS]; /* whether the modes of that terrain offer it */
} shelved_t;

typedef struct {
    int32_t count;
    shelved_t items[SHELF_MAX];
    problem_t complaint; /* about the last file in the folder that was skipped, or empty */
    struct {
        uint64_t key;
        maze_t *maze;
    } preview; /* the last that was asked for */
} shelf_t;

/* The folder may be NULL. The first maze is the default. */
void shelf_fill(shelf_t *shelf, const char *folder);
void shelf_free(shelf_t *shelf);

/* The place of a maze by name, in any case, or -1. */
int32_t shelf_find(const shelf_t *shelf, const char *name);

bool shelf_suits(const shelf_t *shelf, int32_t place, int32_t mode);
int32_t shelf_default(const shelf_t *shelf, int32_t mode);

/* The next maze that suits the mode. */
int32_t shelf_step(const shelf_t *shelf, int32_t place, int32_t mode, int32_t step);

/* As a match would lay it out, or NULL if it cannot. It lasts until the next call. */
const maze_t *shelf_preview(shelf_t *shelf, int32_t place, const settings_t *settings);

/* Adds a maze file that suits the mode, or one too large for a board that makes an arena. Gives its
 * place, or -1. It replaces an earlier file of its name. */
int32_t shelf_add_file(shelf_t *shelf, const char *path, int32_t mode, maze_notes_t *notes,
                       problem_t *problem);

/* Appends what a server needs to be sent: nothing for a maze that it knows by name. */
void shelf_write(const shelved_t *item, bytes_t *text);
