/* Navmesh routes on the Moving AI maps: their length against the shortest at any angle, and their
 * speed against A* with 8 moves. */
#include "base/hash.h"
#include "nav/mesh/navmesh.h"
#include "nav/mesh/polygons.h"
#include "tests/bench/cpu_time.h"
#include "tests/support/any_angle.h"
#include "tests/support/searches.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CHANGES = 100, ROUNDS = 3, EXIT_SKIPPED = 77 };

static double time_astar(const maze_t *maze, const scenario_query_t *queries, int32_t count)
{
    grid_t *grid = grid_create(maze, true);
    grid_search_t *search = grid_search_over(grid);
    clock_t start = clock();
    for (int32_t i = 0; i < count; i++) {
        grid_search_cost(search, SEARCH_ASTAR, queries[i].from, queries[i].to);
    }
    double micros = micros_since(start) / count;
    grid_search_destroy(search);
    grid_destroy(grid);
    return micros;
}

static mesh_query_t mesh_query_of(const scenario_query_t *query)
{
    return (mesh_query_t){.from = ground_centre(query->from),
                          .to = ground_centre(query->to),
                          .work_limit = NAVMESH_NO_LIMIT};
}

static double time_mesh(navmesh_t *mesh, const scenario_query_t *queries, int32_t count)
{
    clock_t start = clock();
    for (int32_t i = 0; i < count; i++) {
        mesh_query_t query = mesh_query_of(&queries[i]);
        mesh_route_length(query.from, navmesh_route(mesh, query));
    }
    return micros_since(start) / count;
}

static double time_change(navmesh_t *mesh)
{
    const ground_t *ground = navmesh_ground(mesh);
    rng_t rng = {0};
    clock_t start = clock();
    for (int32_t i = 0; i < CHANGES; i++) {
        tile_t tile = {rng_below(&rng, ground->width), 0};
        tile.y = rng_below(&rng, ground->height);
        navmesh_set_cost(mesh, tile, ground_cost(ground, tile) ? GROUND_WALL : GROUND_PLAIN);
        navmesh_refresh(mesh);
    }
    return micros_since(start) / CHANGES;
}

/* Whether the lengths are as promised. */
static bool measure(const char *name, const maze_t *maze, const scenario_query_t *queries,
                    int32_t count)
{
    clock_t start = clock();
    navmesh_t *mesh = navmesh_create(maze, 0);
    double build = micros_since(start), sum = 0, worst = 0;
    int32_t too_short = 0, work = 0;
    for (int32_t i = 0; i < count; i++) {
        mesh_query_t query = mesh_query_of(&queries[i]);
        mesh_route_t route = navmesh_route(mesh, query);
        double length = (double)mesh_route_length(query.from, route) / FIXED_ONE;
        double excess = queries[i].length > 0 ? 100 * (length / queries[i].length - 1) : 0;
        too_short += length < queries[i].length - 1e-5;
        sum += excess;
        worst = excess > worst ? excess : worst;
        work += route.work;
    }
    /* The best of several for each, since other work on the machine can only add time. */
    double micros = INFINITY, astar = INFINITY;
    for (int32_t round = 0; round < ROUNDS; round++) {
        micros = fmin(micros, time_mesh(mesh, queries, count));
        astar = fmin(astar, time_astar(maze, queries, count));
    }
    printf("%-15s %8d %8d %8.1f %8.1f %6.1f %6.2f %6.1f %5d", name, mesh->polygon_count,
           work / count, micros, astar, astar / micros, sum / count, worst, too_short);
    printf(" %8.1f %9.0f\n", build / 1000, time_change(mesh));
    navmesh_destroy(mesh);
    return too_short == 0 && sum / count <= 3;
}

int main(void)
{
    bool kept = true;
    puts("map             polygons expanded query us    A* us  times  mean% worst% short build ms "
         "change us");
    for (int32_t i = 0; i < SCENARIOS; i++) {
        map_scenario_t scenario;
        if (!any_angle_load(&scenario, SCENARIO_NAMES[i])) {
            printf("skipped: the shared folder has no %s\n", SCENARIO_NAMES[i]);
            return EXIT_SKIPPED;
        }
        kept &= measure(SCENARIO_NAMES[i], scenario.maze, scenario.queries, scenario.count);
        maze_destroy(scenario.maze);
    }
    return kept ? EXIT_SUCCESS : EXIT_FAILURE;
}
