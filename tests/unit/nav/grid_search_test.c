#include "base/csv.h"
#include "map/maze_write.h"
#include "tests/support/mazes.h"
#include "tests/support/searches.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FILE_NAME, FROM_X, FROM_Y, TO_X, TO_Y, COST };
static const char *const COLUMNS[] = {"file", "from_x", "from_y", "to_x", "to_y", "cost"};

static tile_t tile_of_row(csv_t *csv, size_t x_column)
{
    tile_t tile = {0};
    cr_assert(csv_integer(csv, x_column, 0, MAZE_SIDE_MAX, &tile.x) &&
              csv_integer(csv, x_column + 1, 0, MAZE_SIDE_MAX, &tile.y));
    return tile;
}

static void expect_answer(grid_search_t *search, search_kind_t kind, csv_t *csv)
{
    path_cost_t cost =
        grid_search_cost(search, kind, tile_of_row(csv, FROM_X), tile_of_row(csv, TO_X));
    double length = (double)cost / (double)COST_STRAIGHT, known = strtod(csv_text(csv, COST), NULL);
    cr_expect(fabs(length - known) <= 1e-5 * known + 1e-4, "%s, line %d: %f",
              csv_text(csv, FILE_NAME), csv_line(csv), length);
}

static int32_t check_answers(const char *folder)
{
    char path[128];
    snprintf(path, sizeof path, "mazes/%s/answers.csv", folder);
    bytes_t file = shared_file(path);
    error_text_t error;
    csv_t *csv = csv_open(bytes_span(&file), COLUMNS, 6, 6, &error);
    int32_t rows = 0;
    for (; csv_next(csv); rows++) {
        snprintf(path, sizeof path, "mazes/%s/%s", folder, csv_text(csv, FILE_NAME));
        bytes_t converted = {0};
        maze_t *mazes[2] = {shared_maze(path)};
        maze_write(mazes[0], &converted);
        mazes[1] = maze_of_text(bytes_text(&converted));
        for (int32_t i = 0; i < 2; i++) {
            grid_t *grid = grid_create(mazes[i], false);
            grid_search_t *search = grid_search_over(grid);
            expect_answer(search, SEARCH_ASTAR, csv);
            expect_answer(search, SEARCH_DIJKSTRA, csv);
            grid_search_destroy(search);
            grid_destroy(grid);
            maze_destroy(mazes[i]);
        }
        bytes_free(&converted);
    }
    cr_expect(csv_close(csv, &error));
    bytes_free(&file);
    return rows;
}

Test(grid_search, gives_the_shared_mazes_known_costs_before_and_after_conversion)
{
    cr_expect_eq(check_answers("berkeley"), 34);
    cr_expect_eq(check_answers("symbols"), 9);
}

static path_cost_t cost_in(const char *text, bool diagonals, tile_t from, tile_t to)
{
    maze_t *maze = maze_of_text(text);
    grid_t *grid = grid_create(maze, diagonals);
    grid_search_t *search = grid_search_over(grid);
    path_cost_t cost = grid_search_cost(search, SEARCH_ASTAR, from, to);
    cr_expect_eq(grid_search_cost(search, SEARCH_DIJKSTRA, from, to), cost);
    grid_search_destroy(search);
    grid_destroy(grid);
    maze_destroy(maze);
    return cost;
}

Test(grid_search, neither_wraps_nor_cuts_corners)
{
    const tile_t origin = {0, 0};
    cr_expect_eq(cost_in(".....", false, origin, (tile_t){4, 0}), 4 * COST_STRAIGHT);
    cr_expect_eq(cost_in("..#..", true, origin, (tile_t){4, 0}), COST_NO_PATH);
    cr_expect_eq(cost_in("..\n..", true, origin, (tile_t){1, 1}), COST_DIAGONAL);
    cr_expect_eq(cost_in(".#\n..", true, origin, (tile_t){1, 1}), 2 * COST_STRAIGHT);
    cr_expect_eq(cost_in(".#\n#.", true, origin, (tile_t){1, 1}), COST_NO_PATH);
    cr_expect_eq(cost_in(".#", false, origin, origin), 0);
    cr_expect_eq(cost_in("#.", false, origin, origin), COST_NO_PATH);
    cr_expect_eq(cost_in("..", false, origin, (tile_t){2, 0}), COST_NO_PATH);
}

Test(grid_search, a_detected_house_changes_no_cost)
{
    const char *text = "%%%%%%%%%\n%P......%\n%.%%%%%.%\n%.%G  %.%\n%.%%%%%.%\n%%%%%%%%%";
    maze_t *maze = maze_of_text(text);
    cr_expect(maze->has_house);
    maze_destroy(maze);
    cr_expect_eq(cost_in(text, false, (tile_t){3, 3}, (tile_t){5, 3}), 2 * COST_STRAIGHT);
    cr_expect_eq(cost_in(text, false, (tile_t){4, 1}, (tile_t){4, 3}), COST_NO_PATH);
    cr_expect_eq(cost_in(text, false, (tile_t){4, 1}, (tile_t){4, 2}), COST_NO_PATH);
}
