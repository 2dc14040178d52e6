/* Shows what a swarm or an arena is played for: how near the level's goal is, the fruit that ends
 * it, and each hero's chain. */
#pragma once

#include "client/core/scene.h"
#include "client/render/match/world_camera.h"

enum { GOAL_BAR_HEIGHT = 20 };

/* The latest link of a hero's chain. It stays on show for a moment after the chain has ended. */
typedef struct {
    scene_event_t event;
    int32_t links;
    int64_t points; /* of all the links that this client saw */
} shown_chain_t;

/* Starts zeroed for each match. */
typedef struct {
    shown_chain_t chains[HEROES_MAX];
    int32_t turn;
    int32_t fruit_frame; /* when the fruit was first seen in this turn, or 0 */
} goal_display_t;

/* Call it with every scene. */
void goal_display_update(goal_display_t *display, const scene_t *scene);

/* These two take a canvas whose unit is a maze pixel. The beacon goes under the fruit. */
void goal_display_draw_beacon(const canvas_t *canvas, const scene_t *scene);
void goal_display_draw_links(const goal_display_t *display, const canvas_t *canvas,
                             const scene_t *scene);

/* These take the page's canvas. The tally is that of the hero whom the pane follows. */
void goal_display_draw_bar(const canvas_t *canvas, box_t box, const scene_t *scene);
void goal_display_draw_tally(const goal_display_t *display, const canvas_t *canvas,
                             const viewport_t *viewport, const scene_t *scene, int32_t hero);
void goal_display_draw_call(const goal_display_t *display, const canvas_t *canvas, box_t board,
                            const scene_t *scene);

/* Warmer as a link is worth more. */
colour_t goal_display_link_colour(int32_t points);

static inline vec2f_t goal_display_fruit_place(const maze_t *maze)
{
    return (vec2f_t){maze->fruit.x + 1, maze->fruit.y};
}
