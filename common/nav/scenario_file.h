/* Reads the trips of a Moving AI benchmark. After the line `version 1`, each line has a bucket, the
 * map's name, its width and height, the start's x and y, the goal's x and y, and the best length.
 */
#pragma once

#include "base/bytes.h"
#include "map/maze.h"

bool is_scenario_file(span_t file);

/* Appends a trip_t for each line. The error names the line. */
bool scenario_file_read(span_t file, const maze_t *maze, bytes_t *trips, error_text_t *error);
