/* Shows how the ghosts of a swarm or an arena find their way, one technique to a page. */
#pragma once

#include "client/render/match/world_camera.h"

/* These three need scene->has_nav_debug. They go under the dots, over the throng, and over all. */
void nav_overlay_draw_ground(const viewport_t *viewport, const scene_t *scene, int32_t page);
void nav_overlay_draw_ways(const viewport_t *viewport, const scene_t *scene, int32_t page);
void nav_overlay_draw_words(const viewport_t *viewport, const scene_t *scene);

/* With the page's canvas. */
void nav_overlay_draw_legend(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t page);
