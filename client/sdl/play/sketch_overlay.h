/* Shows how the ghosts of a swarm or an arena find their way, one technique to a page. */
#pragma once

#include "client/sdl/play/lookout.h"

typedef enum { TOPIC_FIELD, TOPIC_CLUSTERS, TOPIC_MESH, TOPIC_AVOIDANCE, TOPICS } topic_t;

#define COLOUR_CLUSTER 0xFF7CF0C0U
#define COLOUR_POLYGON 0xFF5CE1FFU
#define COLOUR_COSTLY 0xFFFF7A3DU
#define COLOUR_VELOCITY 0xFF7CF07CU
#define COLOUR_WISH 0xFFEEF1FFU
#define COLOUR_ANYONE 0xFFF5A8DCU

static inline topic_t sketch_topic(const maze_t *maze, int32_t page)
{
    return (topic_t)((maze->terrain == TERRAIN_OPEN ? TOPIC_MESH : TOPIC_FIELD) + page);
}

/* From hot, by the heroes, to cold. */
colour_t sketch_band_colour(int32_t band);

/* These three need scene->has_sketch. They go under the dots, over the throng, and over all. */
void sketch_draw_ground(const shot_t *shot, const scene_t *scene, int32_t page);
void sketch_draw_ways(const shot_t *shot, const scene_t *scene, int32_t page);
void sketch_draw_words(const shot_t *shot, const scene_t *scene);

/* With the page's pen. */
void sketch_draw_legend(const pen_t *pen, box_t box, const scene_t *scene, int32_t page);
