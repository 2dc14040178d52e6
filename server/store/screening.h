/* What the public lists leave out: banned names, and the names of mazes that players brought. Both
 * follow the running server's own files, so they are kept in memory and not in the score file. */
#pragma once

#include "server/core/store.h"
#include "server/store/database.h"

/* Once, after the score file is opened. */
void screening_prepare(database_t *database);

/* Takes the place of the one before. */
void screening_set(database_t *database, const store_screen_t *screen);

/* Pieces of SQL. The first is a set of ids in `players`. */
#define BANNED_PLAYERS "(SELECT id FROM players WHERE " IS_BANNED ")"

/* For a row of `players`. */
#define IS_BANNED "(kind <> 2 AND key IN live.banned)"
#define SHOWN_NAME "iif(" IS_BANNED ", '" BANNED_NAME "', name)"

/* For a row of `seats` that is joined to its player: its rating after the match, and the change. */
#define SHOWN_RATINGS                                                                              \
    "iif(" IS_BANNED ", 0, rating_after), iif(" IS_BANNED ", 0, rating_after - rating_before)"

/* For a row of `matches`: NULL if the maze is a player's own, or may have been. */
#define SHOWN_MAZE                                                                                 \
    "iif(maze_source = 0 OR maze_source = 2 AND maze COLLATE NOCASE IN live.mazes, maze, NULL)"

/* Reads that column. */
void screening_copy_maze(char maze[MAZE_NAME_SIZE], sqlite3_stmt *row, int column);
