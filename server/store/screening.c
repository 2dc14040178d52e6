#include "server/store/screening.h"

#include "base/text.h"
#include "server/store/schema.h"

#include <string.h>

_Static_assert(PLAYER_BOT == 2 && MAZE_OF_SERVER == 0 && MAZE_UNKNOWN == 2,
               "the pieces of SQL name these numbers");

void screening_prepare(database_t *database)
{
    database_run_script(
        database, "ATTACH ':memory:' AS live;"
                  "CREATE TABLE live.banned (key TEXT PRIMARY KEY) WITHOUT ROWID;"
                  "CREATE TABLE live.mazes (name TEXT COLLATE NOCASE PRIMARY KEY) WITHOUT ROWID");
}

static void insert_each(database_t *database, const char *sql, const bytes_t *texts)
{
    for (size_t at = 0; at < texts->size;) {
        const char *text = (const char *)texts->data + at;
        database_run(database, sql, WITH(SQL_TEXT(text)));
        at += strlen(text) + 1;
    }
}

/* It touches only memory, so it takes no lock on the file, and a full disk cannot stop it. */
void screening_set(database_t *database, const store_screen_t *screen)
{
    error_text_t error;
    database_begin_reading(database);
    database_run_script(database, "DELETE FROM live.banned; DELETE FROM live.mazes");
    insert_each(database, "REPLACE INTO live.banned VALUES (?)", &screen->banned_keys);
    insert_each(database, "REPLACE INTO live.mazes VALUES (?)", &screen->maze_names);
    database_end(database, &error);
}

void screening_copy_maze(char maze[MAZE_NAME_SIZE], sqlite3_stmt *row, int column)
{
    const char *name = (const char *)sqlite3_column_text(row, column);
    text_copy(maze, MAZE_NAME_SIZE, name ? name : OWN_MAZE);
}
