#include "tests/support/any_angle.h"

#include "base/csv.h"
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>

/* The rows are in the order of the scenario's. */
static bool read_lengths(map_scenario_t *scenario, span_t file, error_text_t *error)
{
    static const char *const columns[] = {"length"};
    csv_t *csv = csv_open(file, columns, 1, 1, error);
    for (int32_t i = 0; csv && i < scenario->count && csv_next(csv); i++) {
        scenario->queries[i].length = strtod(csv_text(csv, 0), NULL);
    }
    return csv && csv_close(csv, error);
}

bool any_angle_load(map_scenario_t *scenario, const char *name)
{
    if (!scenario_load(scenario, name)) {
        return false;
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, SOURCE_ROOT "/../shared/nav/movingai/%s.anyangle.csv", name);
    error_text_t error;
    bytes_t file = {0};
    if (!file_read(path, CSV_FILE_MAX, &file, &error) ||
        !read_lengths(scenario, bytes_span(&file), &error)) {
        fprintf(stderr, "%s: %s\n", name, error.text);
        abort();
    }
    bytes_free(&file);
    return true;
}
