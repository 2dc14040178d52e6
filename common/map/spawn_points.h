/* Chooses the starts, homes, fruit and scatter targets that a draft lacks, or has where no hero can
 * walk. */
#pragma once

#include "map/maze_draft.h"
#include "map/maze_warnings.h"
#include "map/reach.h"

/* `region` is where the heroes can walk, and has `area` tiles. house_set_up() has been called. */
void spawn_points_choose(maze_draft_t *draft, const reach_t *region, int32_t area,
                         maze_warnings_t *warnings);

/* A spot as files and warnings give it, in tiles: "13.5,23". */
typedef struct {
    char text[32];
} spot_text_t;

spot_text_t spot_text(pixel_t spot);

/* Halfway across the maze, in that row. */
pixel_t spot_on_axis(const maze_t *maze, int32_t row);
