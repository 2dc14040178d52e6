#include "tests/fuzz/fuzz_target.h"

#include "map/maze_read.h"
#include "nav/scenario_file.h"
#include "tests/support/maze_promises.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    error_text_t error = {""};
    maze_warnings_t notes = {0};
    legend_t legend = {0};
    maze_t *maze = maze_read_with_legend((span_t){data, size}, &legend, &notes, &error);
    bool has_place = strncmp(error.text, "line ", 5) == 0 && strstr(error.text, ", column ");
    if (maze ? !maze_keeps_promises_sealed_too(maze, &error) : !has_place) {
        fprintf(stderr, "%s\n", error.text);
        abort();
    }
    maze_destroy(maze);

    /* As a dialog does: the suggested meanings are given back as a legend. */
    if (legend_leaves_doubt(&legend)) {
        bytes_t given = {0};
        legend_write(&legend, &given);
        legend = (legend_t){.given = bytes_text(&given)};
        maze = maze_read_with_legend((span_t){data, size}, &legend, &notes, &error);
        if (maze && !maze_keeps_promises_sealed_too(maze, &error)) {
            fprintf(stderr, "%s\n", error.text);
            abort();
        }
        maze_destroy(maze);
        bytes_free(&given);
    }

    bytes_t trips = {0};
    if (is_scenario_file((span_t){data, size})) {
        scenario_file_read((span_t){data, size}, &(maze_t){.width = 9, .height = 9}, &trips,
                           &error);
    }
    bytes_free(&trips);
    return 0;
}
