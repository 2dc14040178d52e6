/* `path`: runs a pathfinder on a map, and prints what it finds. */
#include "client/tool/commands.h"

#include "base/csv.h"
#include "base/numbers.h"
#include "nav/mesh/navmesh.h"
#include "nav/pathfinder.h"
#include "nav/scenario_file.h"
#include "platform/files.h"
#include "platform/maze_files.h"

#include <inttypes.h>
#include <stdio.h>

enum { FROM_X, FROM_Y, TO_X, TO_Y };

/* The searches of a grid come first, in the order of pathfinder_kind_t. */
enum { NAVMESH = PATHFINDER_KINDS };
static const char *const ALGORITHMS[] = {"astar", "dijkstra", "fast", "hpa", "field", "navmesh"};

static path_cost_t length_on_mesh(navmesh_t *mesh, tile_t from, tile_t to)
{
    mesh_query_t query = {
        .from = ground_centre(from), .to = ground_centre(to), .work_limit = NAVMESH_NO_LIMIT};
    mesh_route_t route = navmesh_route(mesh, query);
    return route.kind == ROUTE_FOUND
               ? mesh_route_length(query.from, route) * (COST_STRAIGHT / FIXED_ONE)
               : COST_NO_PATH;
}

static bool read_tile(csv_t *csv, size_t x_column, const maze_t *maze, tile_t *tile)
{
    return csv_integer(csv, x_column, 0, maze->width - 1, &tile->x) &&
           csv_integer(csv, x_column + 1, 0, maze->height - 1, &tile->y);
}

static bool read_table(span_t file, const maze_t *maze, bytes_t *queries, error_text_t *error)
{
    static const char *const names[] = {"from_x", "from_y", "to_x", "to_y"};
    csv_t *csv = csv_open(file, names, COUNT_OF(names), COUNT_OF(names), error);
    trip_t query = {0};
    while (csv && csv_next(csv) && read_tile(csv, FROM_X, maze, &query.from) &&
           read_tile(csv, TO_X, maze, &query.to)) {
        bytes_add(queries, &query, sizeof query);
    }
    return csv && csv_close(csv, error);
}

/* All of them before any search, so that a bad row is refused at once and with no partial output.
 */
static bool read_queries(const char *path, const maze_t *maze, bytes_t *queries, bool *is_scenario,
                         error_text_t *error)
{
    bytes_t file = {0};
    bool done = file_read(path, CSV_FILE_MAX, &file, error);
    *is_scenario = done && is_scenario_file(bytes_span(&file));
    done = done && (*is_scenario ? scenario_file_read : read_table)(bytes_span(&file), maze,
                                                                    queries, error);
    bytes_free(&file);
    return done;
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

/* A point on a mesh moves at any angle, so it has no use for `diagonals`. */
static void answer(const maze_t *maze, span_t queries, int32_t algorithm, bool diagonals)
{
    navmesh_t *mesh = algorithm == NAVMESH ? navmesh_create(maze, 0) : NULL;
    pathfinder_t *pathfinder = mesh ? NULL : pathfinder_create(algorithm, maze, diagonals);
    for (size_t i = 0; i < queries.size / sizeof(trip_t) && !ferror(stdout); i++) {
        const trip_t *trip = (const trip_t *)queries.data + i;
        print_cost(mesh ? length_on_mesh(mesh, trip->from, trip->to)
                        : pathfinder_find(pathfinder, trip));
    }
    if (mesh) {
        navmesh_destroy(mesh);
    } else {
        pathfinder_destroy(pathfinder);
    }
}

bool command_path(args_t *args, error_text_t *error)
{
    static const char *const moves[] = {"4", "8"};
    const char *source = NULL, *table = NULL, *legend = NULL;
    int32_t chosen = PATHFINDER_ASTAR, diagonals = -1;
    while (args_next(args)) {
        if (!args_choice(args, "--algo", ALGORITHMS, COUNT_OF(ALGORITHMS), &chosen) &&
            !args_choice(args, "--moves", moves, COUNT_OF(moves), &diagonals) &&
            !args_text(args, "--legend", &legend) && !args_operand(args, &source) &&
            !args_operand(args, &table)) {
            args_reject(args);
        }
    }
    if (!args->failed && (!source || (source[0] == '-' && !source[1]))) {
        ARGS_FAIL(args, "name a maze file; standard input is for the queries");
    }
    bytes_t queries = {0};
    maze_t *maze = args->failed ? NULL : maze_load_with_legend(source, legend, NULL, error);
    bool is_scenario = false;
    bool done = maze && read_queries(table ? table : "-", maze, &queries, &is_scenario, error);
    if (done) {
        /* A scenario's own lengths are for 8 moves. */
        answer(maze, bytes_span(&queries), chosen, diagonals < 0 ? is_scenario : diagonals);
    }
    bytes_free(&queries);
    maze_destroy(maze);
    return done;
}
