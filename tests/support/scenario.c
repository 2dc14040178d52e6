#include "tests/support/scenario.h"

#include "base/csv.h"
#include "platform/files.h"
#include "platform/maze_files.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

const char *const SCENARIO_NAMES[SCENARIOS] = {"arena",      "brc202d",     "Aurora",
                                               "16room_000", "maze512-1-0", "random512-20-0"};

static bool read_queries(map_scenario_t *scenario, bytes_t *file, error_text_t *error)
{
    static const char *const columns[] = {"from_x", "from_y", "to_x", "to_y", "length"};
    bytes_t table = {0};
    bytes_add_text(&table, "bucket\tfile\tw\th\tfrom_x\tfrom_y\tto_x\tto_y\tlength");
    bytes_add_text(&table, bytes_text(file) + sizeof "version 1" - 1);
    csv_t *csv = csv_open(bytes_span(&table), columns, 5, 5, error);
    bytes_free(&table);
    for (scenario->count = 0; csv && scenario->count < SCENARIO_QUERIES_MAX && csv_next(csv);) {
        scenario_query_t *query = &scenario->queries[scenario->count++];
        int32_t *places[] = {&query->from.x, &query->from.y, &query->to.x, &query->to.y};
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            csv_integer(csv, i, 0, MAZE_SIDE_MAX, places[i]);
        }
        query->length = strtod(csv_text(csv, COUNT_OF(places)), NULL);
    }
    return csv && csv_close(csv, error);
}

bool scenario_load(map_scenario_t *scenario, const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, SOURCE_ROOT "/../shared/nav/movingai/%s.map", name);
    if (access(path, R_OK) != 0) {
        return false;
    }
    error_text_t error;
    bytes_t file = {0};
    scenario->maze = maze_load(path, NULL, &error);
    snprintf(path, sizeof path, SOURCE_ROOT "/../shared/nav/movingai/%s.map.scen", name);
    if (!scenario->maze || !file_read(path, CSV_FILE_MAX, &file, &error) ||
        !read_queries(scenario, &file, &error)) {
        fprintf(stderr, "%s: %s\n", name, error.text);
        abort();
    }
    bytes_free(&file);
    return true;
}

bool scenario_agrees(const scenario_query_t *query, path_cost_t cost)
{
    return fabs((double)cost / (double)COST_STRAIGHT - query->length) <=
           1e-5 * query->length + 1e-4;
}

double scenario_excess(const scenario_query_t *query, path_cost_t cost)
{
    return query->length > 0 ? (double)cost / (double)COST_STRAIGHT / query->length - 1 : 0;
}
