/* The grid's searches on the Moving AI maps, each against plain A* in the same run, and a flow
 * field against a bare breadth-first search. It fails if any length is wrong, never for a time.
 * Arguments name the maps to run; the default is all. */
#include "base/alloc.h"
#include "nav/field.h"
#include "nav/hpa.h"
#include "tests/support/scenario.h"
#include "tests/support/searches.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { EXIT_SKIPPED = 77, FIELD_SIDE = 512, FIELD_RUNS = 40, REPAIRS = 100 };

static double millis_since(clock_t start)
{
    return (double)(clock() - start) * 1e3 / CLOCKS_PER_SEC;
}

/* 0 where the C library cannot tell. */
static double mebibytes_held(void)
{
#ifdef __GLIBC__
    struct mallinfo2 info = mallinfo2();
    return (double)(info.uordblks + info.hblkhd) / (1 << 20);
#else
    return 0;
#endif
}

/* Every search gives the whole route, tile by tile. Returns how many lengths were wrong. */
static int32_t measure(const map_scenario_t *scenario, pathfinder_kind_t kind, double *astar_millis)
{
    double held = mebibytes_held();
    clock_t start = clock();
    pathfinder_t *pathfinder = pathfinder_create(kind, scenario->maze, true);
    double setup = millis_since(start), excess = 0;
    route_t route = {0};
    int32_t wrong = 0;
    start = clock();
    for (int32_t i = 0; i < scenario->count; i++) {
        const scenario_query_t *query = &scenario->queries[i];
        path_cost_t cost =
            pathfinder_find(pathfinder, &(trip_t){query->from, query->to, NULL, &route});
        if (!scenario_agrees(query, cost)) {
            excess += scenario_excess(query, cost);
            wrong += kind != PATHFINDER_HPA || scenario_excess(query, cost) < 0;
        }
    }
    double millis = millis_since(start) / scenario->count;
    *astar_millis = kind == PATHFINDER_ASTAR ? millis : *astar_millis;
    printf("  %-8s %8.4f ms a query, %6.1f times A*, %.2f%% excess, %d wrong; "
           "set up in %.0f ms and %.1f MiB\n",
           PATHFINDER_NAMES[kind], millis, *astar_millis / millis, 100 * excess / scenario->count,
           wrong, setup, mebibytes_held() - held);
    route_free(&route);
    pathfinder_destroy(pathfinder);
    return wrong;
}

static void measure_repair(const map_scenario_t *scenario)
{
    grid_t *grid = grid_create(scenario->maze, true);
    hpa_t *hpa = hpa_create(grid);
    clock_t start = clock();
    for (int32_t i = 0; i < REPAIRS; i++) {
        tile_t tile = scenario->queries[i / 2].from;
        grid_set_open(grid, tile, i % 2);
        hpa_repair(hpa, tile);
    }
    printf("  hpa repairs a changed tile in %.3f ms\n", millis_since(start) / REPAIRS);
    hpa_destroy(hpa);
    grid_destroy(grid);
}

/* `blank` has a border of walls, and holds 0 for a wall and -1 for floor. */
static void bare_search(const int32_t *blank, int32_t *steps, int32_t *queue, int32_t goal)
{
    enum { STRIDE = FIELD_SIDE + 2 };
    memcpy(steps, blank, sizeof *steps * STRIDE * STRIDE);
    steps[queue[0] = goal] = 0;
    for (int32_t head = 0, tail = 1; head < tail; head++) {
        const int32_t at = queue[head], near[] = {at - STRIDE, at - 1, at + STRIDE, at + 1};
#pragma GCC unroll 4
        for (int32_t i = 0; i < DIRS; i++) {
            if (steps[near[i]] < 0) {
                steps[queue[tail++] = near[i]] = steps[at] + 1;
            }
        }
    }
}

static int32_t bordered_index(tile_t tile)
{
    return (tile.y + 1) * (FIELD_SIDE + 2) + tile.x + 1;
}

static int32_t measure_field(const map_scenario_t *scenario)
{
    const size_t size = (size_t)(FIELD_SIDE + 2) * (FIELD_SIDE + 2);
    int32_t *blank = alloc_zeroed(3 * size, sizeof *blank), *steps = blank + size, wrong = 0;
    grid_t *grid = grid_create(scenario->maze, false);
    distance_field_t *field = field_create(grid);
    for (int32_t i = 0; i < grid_size(grid); i++) {
        blank[bordered_index(grid_tile(grid, i))] = -grid_is_open(grid, grid_tile(grid, i));
    }
    double bare = 0, whole = 0;
    for (const scenario_query_t *query = scenario->queries; query < scenario->queries + FIELD_RUNS;
         query++) {
        clock_t start = clock();
        bare_search(blank, steps, steps + size, bordered_index(query->to));
        bare += millis_since(start);
        start = clock();
        field_begin(field, &query->to, 1);
        field_advance(field, NULL);
        whole += millis_since(start);
        wrong += field_cost(field, query[1].from) !=
                 steps[bordered_index(query[1].from)] * COST_STRAIGHT;
    }
    printf("  a whole 4-way field takes %.2f ms, %.2f times a bare search's %.2f ms, %d wrong\n",
           whole / FIELD_RUNS, whole / bare, bare / FIELD_RUNS, wrong);
    field_destroy(field);
    grid_destroy(grid);
    free(blank);
    return wrong;
}

int main(int argc, char **argv)
{
    static map_scenario_t scenario;
    int32_t wrong = 0;
    for (int32_t i = 0; i < (argc > 1 ? argc - 1 : SCENARIOS); i++) {
        const char *name = argc > 1 ? argv[i + 1] : SCENARIO_NAMES[i];
        if (!scenario_load(&scenario, name)) {
            printf("%s is not in the shared folder\n", name);
            return EXIT_SKIPPED;
        }
        printf("%s, %d queries\n", name, scenario.count);
        double astar_millis = 0;
        for (pathfinder_kind_t kind = 0; kind < PATHFINDER_KINDS; kind++) {
            wrong += measure(&scenario, kind, &astar_millis);
        }
        measure_repair(&scenario);
        if (scenario.maze->width == FIELD_SIDE && scenario.maze->height == FIELD_SIDE) {
            wrong += measure_field(&scenario);
        }
        maze_destroy(scenario.maze);
        fflush(stdout);
    }
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
