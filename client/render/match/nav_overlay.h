/* Shows how the ghosts of a swarm or an arena find their way, one technique to a page. */
#pragma once

#include "client/render/match/world_camera.h"

typedef enum { TOPIC_FIELD, TOPIC_CLUSTERS, TOPIC_MESH, TOPIC_AVOIDANCE, TOPICS } topic_t;

#define COLOUR_CLUSTER 0xFF7CF0C0U
#define COLOUR_POLYGON 0xFF5CE1FFU
#define COLOUR_COSTLY 0xFFFF7A3DU
#define COLOUR_VELOCITY 0xFF7CF07CU
#define COLOUR_WISH 0xFFEEF1FFU
#define COLOUR_ANYONE 0xFFF5A8DCU

static inline topic_t nav_debug_topic(const maze_t *maze, int32_t page)
{
    return (topic_t)((maze->terrain == TERRAIN_OPEN ? TOPIC_MESH : TOPIC_FIELD) + page);
}

/* From hot, by the heroes, to cold. */
colour_t nav_debug_band_colour(int32_t band);

/* These three need scene->has_nav_debug. They go under the dots, over the throng, and over all. */
void nav_overlay_draw_ground(const camera_target_t *shot, const scene_t *scene, int32_t page);
void nav_overlay_draw_ways(const camera_target_t *shot, const scene_t *scene, int32_t page);
void nav_overlay_draw_words(const camera_target_t *shot, const scene_t *scene);

/* With the page's pen. */
void nav_overlay_draw_legend(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t page);
