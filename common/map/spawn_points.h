/* Chooses the starts, homes, fruit and scatter targets that a draft lacks or has out of reach. */
#pragma once

#include "map/maze_complete.h"
#include "map/reach.h"

/* `region` is where the heroes can walk, and has `area` tiles. The house is already furnished. */
void places_choose(maze_draft_t *draft, const reach_t *region, int32_t area,
                   maze_warnings_t *notes);

/* A spot as files and warnings give it, in tiles: "13.5,23". */
typedef struct {
    char text[32];
} spot_text_t;

spot_text_t spot_text(pixel_t spot);
