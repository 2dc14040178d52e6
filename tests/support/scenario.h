/* The Moving AI maps in the shared folder, with their queries and known 8-way lengths. */
#pragma once

#include "nav/grid.h"

enum { SCENARIOS = 6, SCENARIO_QUERIES_MAX = 300 };

extern const char *const SCENARIO_NAMES[SCENARIOS];

typedef struct {
    tile_t from, to;
    double length;
} scenario_query_t;

typedef struct {
    maze_t *maze; /* release with maze_destroy() */
    int32_t count;
    scenario_query_t queries[SCENARIO_QUERIES_MAX];
} map_scenario_t;

/* False if its files are absent. Aborts if they cannot be read. */
bool scenario_load(map_scenario_t *scenario, const char *name);

/* Within the six digits that the files give. */
bool scenario_agrees(const scenario_query_t *query, path_cost_t cost);

/* How much longer than the known length, as a share of it. */
double scenario_excess(const scenario_query_t *query, path_cost_t cost);
