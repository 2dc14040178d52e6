#include "server/core/catalogue.h"

#include "base/numbers.h"
#include "base/text.h"
#include "data/arenas/arenas.h"
#include "data/mazes.h"
#include "protocol/maze_message.h"

static int32_t find(const catalogue_t *catalogue, const char *name)
{
    int32_t index = 0;
    while (index < catalogue->count && !text_equal_any_case(catalogue->mazes[index]->name, name)) {
        index++;
    }
    return index;
}

static void add(catalogue_t *catalogue, maze_t *maze, bool is_arena)
{
    int32_t index = find(catalogue, maze->name);
    if (index == (int32_t)COUNT_OF(catalogue->mazes)) {
        maze_destroy(maze);
        return;
    }
    maze_destroy(catalogue->mazes[index]);
    maze_freeze(maze);
    catalogue->mazes[index] = maze;
    catalogue->is_arena[index] = is_arena;
    catalogue->count = max_i32(catalogue->count, index + 1);
}

void catalogue_init(catalogue_t *catalogue, maze_t **host_mazes, int32_t count)
{
    *catalogue = (catalogue_t){0};
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        add(catalogue, shipped_maze(shipped_maze_name(i)), false);
    }
    for (int32_t i = 0; i < shipped_arena_count(); i++) {
        add(catalogue, shipped_arena(shipped_arena_name(i)), true);
    }
    for (int32_t i = 0; i < count; i++) {
        add(catalogue, maze_clone(host_mazes[i]), maze_is_larger_than_a_board(host_mazes[i]));
    }
}

void catalogue_free(catalogue_t *catalogue)
{
    while (catalogue->count > 0) {
        maze_destroy(catalogue->mazes[--catalogue->count]);
    }
}

static int32_t list_names(const catalogue_t *catalogue, bool arenas,
                          char names[HOST_MAZES_MAX][MAZE_NAME_SIZE])
{
    int32_t count = 0;
    for (int32_t i = 0; i < catalogue->count; i++) {
        if (catalogue->is_arena[i] == arenas) {
            text_copy(names[count++], MAZE_NAME_SIZE, catalogue->mazes[i]->name);
        }
    }
    text_copy(names[count], MAZE_NAME_SIZE, RANDOM_MAZE);
    return count + 1;
}

int32_t catalogue_names(const catalogue_t *catalogue, char names[HOST_MAZES_MAX][MAZE_NAME_SIZE])
{
    return list_names(catalogue, false, names);
}

int32_t catalogue_arena_names(const catalogue_t *catalogue,
                              char names[HOST_MAZES_MAX][MAZE_NAME_SIZE])
{
    return list_names(catalogue, true, names);
}

static bool refuse_name(const catalogue_t *catalogue, const char *name, problem_t *problem)
{
    problem_set(problem, "this server has no maze \"%s\"; it has " RANDOM_MAZE, name);
    for (int32_t i = 0; i < catalogue->count; i++) {
        problem_set(problem, "%s, %s", problem->text, catalogue->mazes[i]->name);
    }
    return false;
}

bool catalogue_choose(const catalogue_t *catalogue, const char *name, span_t text, maze_t **maze,
                      problem_t *problem)
{
    *maze = NULL;
    if (text.size > 0) {
        *maze = maze_upload_read(text, problem);
        if (*maze && !(*maze)->name[0]) {
            text_copy((*maze)->name, MAZE_NAME_SIZE, "custom");
        }
        return *maze;
    }
    if (text_equal_any_case(name, RANDOM_MAZE)) {
        return true;
    }
    int32_t index = find(catalogue, name);
    if (index == catalogue->count) {
        return refuse_name(catalogue, name, problem);
    }
    *maze = maze_share(catalogue->mazes[index]);
    return true;
}
