/* The maze that a player brings to a room: its file's text, that text packed, or a packed bitmap of
 * its floor. docs/reference/mazes.md has the forms. */
#pragma once

#include "base/bytes.h"
#include "map/maze.h"

enum {
    MAZE_UNPACKED_MAX = 320 << 10,
    /* Changes between wall and floor along a bitmap's rows. A pattern packs into next to nothing,
     * and these are what a navmesh costs. */
    MAZE_EDGES_MAX = 160000,
};

/* Replaces `out`. False if the maze is too large to bring, or has no room to play. */
bool maze_upload_write(const maze_t *maze, bytes_t *out, error_text_t *error);

/* Any maze that reads and has room to play, whatever mode it suits. NULL on failure. */
maze_t *maze_upload_read(span_t upload, error_text_t *error);
