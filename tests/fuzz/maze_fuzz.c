#include "tests/fuzz/fuzz_target.h"

#include "map/maze_read.h"
#include "tests/support/maze_promises.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    error_text_t error = {""};
    maze_warnings_t notes = {0};
    maze_t *maze = maze_read((span_t){data, size}, &notes, &error);
    bool has_place = strncmp(error.text, "line ", 5) == 0 && strstr(error.text, ", column ");
    if (maze ? !maze_keeps_promises_sealed_too(maze, &error) : !has_place) {
        fprintf(stderr, "%s\n", error.text);
        abort();
    }
    maze_destroy(maze);
    return 0;
}
