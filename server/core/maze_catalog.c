#include "server/core/maze_catalog.h"

#include "base/numbers.h"
#include "base/text.h"
#include "data/mazes.h"
#include "protocol/maze_message.h"

static int32_t find(const maze_catalog_t *catalog, const char *name)
{
    int32_t index = 0;
    while (index < catalog->count && !text_equal_any_case(catalog->mazes[index]->name, name)) {
        index++;
    }
    return index;
}

static void add(maze_catalog_t *catalog, maze_t *maze, bool is_arena)
{
    int32_t index = find(catalog, maze->name);
    if (index == (int32_t)COUNT_OF(catalog->mazes)) {
        maze_destroy(maze);
        return;
    }
    maze_destroy(catalog->mazes[index]);
    maze_freeze(maze);
    catalog->mazes[index] = maze;
    catalog->is_arena[index] = is_arena;
    catalog->count = max_i32(catalog->count, index + 1);
}

void maze_catalog_init(maze_catalog_t *catalog, maze_t **host_mazes, int32_t count)
{
    *catalog = (maze_catalog_t){0};
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        add(catalog, shipped_maze(shipped_maze_name(i)), false);
    }
    for (int32_t i = 0; i < shipped_arena_count(); i++) {
        add(catalog, shipped_arena(shipped_arena_name(i)), true);
    }
    for (int32_t i = 0; i < count; i++) {
        add(catalog, maze_clone(host_mazes[i]), maze_is_larger_than_a_board(host_mazes[i]));
    }
}

void maze_catalog_free(maze_catalog_t *catalog)
{
    while (catalog->count > 0) {
        maze_destroy(catalog->mazes[--catalog->count]);
    }
}

int32_t maze_catalog_names(const maze_catalog_t *catalog, bool arenas,
                           char names[HOST_MAZES_MAX][MAZE_NAME_SIZE])
{
    int32_t count = 0;
    for (int32_t i = 0; i < catalog->count; i++) {
        if (catalog->is_arena[i] == arenas) {
            text_copy(names[count++], MAZE_NAME_SIZE, catalog->mazes[i]->name);
        }
    }
    text_copy(names[count], MAZE_NAME_SIZE, RANDOM_MAZE);
    return count + 1;
}

maze_t *maze_catalog_read(span_t text, error_text_t *error)
{
    maze_t *maze = maze_upload_read(text, error);
    if (maze && !maze->name[0]) {
        text_copy(maze->name, MAZE_NAME_SIZE, "custom");
    }
    return maze;
}

bool maze_catalog_choose(const maze_catalog_t *catalog, const char *name, span_t text,
                         maze_t **maze, error_text_t *error)
{
    *maze = NULL;
    if (text.size > 0) {
        *maze = maze_catalog_read(text, error);
        return *maze;
    }
    if (text_equal_any_case(name, RANDOM_MAZE)) {
        return true;
    }
    int32_t index = find(catalog, name);
    if (index < catalog->count) {
        *maze = maze_share(catalog->mazes[index]);
        return true;
    }
    error_set(error, "this server has no maze \"%s\"; it has " RANDOM_MAZE, name);
    for (int32_t i = 0; i < catalog->count; i++) {
        error_set(error, "%s, %s", error->text, catalog->mazes[i]->name);
    }
    return false;
}
