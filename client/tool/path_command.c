/* `path`: runs a pathfinder on a map, and prints what it finds. */
#include "client/tool/commands.h"

#include "base/csv.h"
#include "base/numbers.h"
#include "nav/mesh/navmesh.h"
#include "nav/pathfinder.h"
#include "platform/files.h"
#include "platform/maze_files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FROM_X, FROM_Y, TO_X, TO_Y };

typedef struct {
    tile_t from, to;
} query_t;

typedef struct {
    const char *name;
    void *(*create)(const maze_t *maze, bool diagonals);
    path_cost_t (*length)(void *finder, tile_t from, tile_t to); /* or COST_NO_PATH */
    void (*destroy)(void *finder);
} algorithm_t;

static void *create_astar(const maze_t *maze, bool diagonals)
{
    return pathfinder_create(PATHFINDER_ASTAR, maze, diagonals);
}

static void *create_dijkstra(const maze_t *maze, bool diagonals)
{
    return pathfinder_create(PATHFINDER_DIJKSTRA, maze, diagonals);
}

static void *create_fast(const maze_t *maze, bool diagonals)
{
    return pathfinder_create(PATHFINDER_FAST, maze, diagonals);
}

static void *create_hpa(const maze_t *maze, bool diagonals)
{
    return pathfinder_create(PATHFINDER_HPA, maze, diagonals);
}

static void *create_field(const maze_t *maze, bool diagonals)
{
    return pathfinder_create(PATHFINDER_FIELD, maze, diagonals);
}

static path_cost_t length_on_grid(void *finder, tile_t from, tile_t to)
{
    return pathfinder_find(finder, &(trip_t){.from = from, .to = to});
}

static void destroy_on_grid(void *finder)
{
    pathfinder_destroy(finder);
}

/* A point that moves at any angle has no use for --moves. */
static void *create_navmesh(const maze_t *maze, bool diagonals)
{
    (void)diagonals;
    return navmesh_create(maze, 0);
}

static path_cost_t length_on_mesh(void *mesh, tile_t from, tile_t to)
{
    mesh_query_t query = {
        .from = ground_centre(from), .to = ground_centre(to), .work_limit = NAVMESH_NO_LIMIT};
    mesh_route_t route = navmesh_route(mesh, query);
    return route.kind == ROUTE_FOUND
               ? mesh_route_length(query.from, route) * (COST_STRAIGHT / FIXED_ONE)
               : COST_NO_PATH;
}

static void destroy_navmesh(void *mesh)
{
    navmesh_destroy(mesh);
}

/* The first is the default. */
static const algorithm_t ALGORITHMS[] = {
    {"astar", create_astar, length_on_grid, destroy_on_grid},
    {"dijkstra", create_dijkstra, length_on_grid, destroy_on_grid},
    {"fast", create_fast, length_on_grid, destroy_on_grid},
    {"hpa", create_hpa, length_on_grid, destroy_on_grid},
    {"field", create_field, length_on_grid, destroy_on_grid},
    {"navmesh", create_navmesh, length_on_mesh, destroy_navmesh},
};

static bool read_tile(csv_t *csv, size_t x_column, const maze_t *maze, tile_t *tile)
{
    return csv_integer(csv, x_column, 0, maze->width - 1, &tile->x) &&
           csv_integer(csv, x_column + 1, 0, maze->height - 1, &tile->y);
}

/* All of them before any search, so that a bad row is refused at once and with no partial output.
 */
static bool read_queries(const maze_t *maze, bytes_t *queries, error_text_t *error)
{
    static const char *const names[] = {"from_x", "from_y", "to_x", "to_y"};
    bytes_t input = {0};
    csv_t *csv = file_read("-", CSV_FILE_MAX, &input, error)
                     ? csv_open(bytes_span(&input), names, COUNT_OF(names), COUNT_OF(names), error)
                     : NULL;
    bytes_free(&input);
    query_t query;
    while (csv && csv_next(csv) && read_tile(csv, FROM_X, maze, &query.from) &&
           read_tile(csv, TO_X, maze, &query.to)) {
        bytes_add(queries, &query, sizeof query);
    }
    return csv && csv_close(csv, error);
}

static void print_cost(path_cost_t cost)
{
    if (cost == COST_NO_PATH) {
        puts("none");
    } else if (cost % COST_STRAIGHT == 0) {
        printf("%" PRId64 "\n", cost / COST_STRAIGHT);
    } else {
        printf("%.6f\n", (double)cost / (double)COST_STRAIGHT);
    }
}

static void answer(const maze_t *maze, span_t queries, const algorithm_t *algorithm, bool diagonals)
{
    void *finder = algorithm->create(maze, diagonals);
    for (size_t i = 0; i < queries.size / sizeof(query_t) && !ferror(stdout); i++) {
        const query_t *query = (const query_t *)queries.data + i;
        print_cost(algorithm->length(finder, query->from, query->to));
    }
    algorithm->destroy(finder);
}

int command_path(args_t *args)
{
    const char *names[COUNT_OF(ALGORITHMS)];
    for (size_t i = 0; i < COUNT_OF(ALGORITHMS); i++) {
        names[i] = ALGORITHMS[i].name;
    }
    static const char *const moves[] = {"4", "8"};
    const char *source = NULL;
    int32_t chosen = 0, diagonals = 0;
    while (args_next(args)) {
        if (!args_choice(args, "--algo", names, COUNT_OF(names), &chosen) &&
            !args_choice(args, "--moves", moves, COUNT_OF(moves), &diagonals) &&
            !args_operand(args, &source)) {
            args_reject(args);
        }
    }
    if (!args->failed && (!source || (source[0] == '-' && !source[1]))) {
        ARGS_FAIL(args, "name a maze file; standard input is for the queries");
    }
    if (args->failed) {
        return EXIT_USAGE;
    }
    error_text_t error;
    bytes_t queries = {0};
    maze_t *maze = maze_load(source, NULL, &error);
    bool done = maze && read_queries(maze, &queries, &error);
    if (done) {
        answer(maze, bytes_span(&queries), &ALGORITHMS[chosen], diagonals);
    }
    bytes_free(&queries);
    maze_destroy(maze);
    return done ? EXIT_SUCCESS : command_fail(&error);
}
