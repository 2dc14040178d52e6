/* What lingers on the screen after an event: floating points, sparks, sliding doors, and the fruit
 * eaten so far. */
#pragma once

#include "client/core/scene.h"
#include "client/render/draw/canvas.h"
#include "client/render/match/goal_display.h"

enum { POPUPS_MAX = 16, FRUITS_SHOWN_MAX = 6 };

/* Starts zeroed. */
typedef struct {
    char match[MATCH_ID_SIZE];
    scene_event_t popups[POPUPS_MAX]; /* a ring */
    int32_t next_popup;
    int32_t last_fruit;
    int32_t fruits_eaten[FRUITS_SHOWN_MAX]; /* the latest first */
    int32_t turn, shut_doors;               /* in the last scene */
    bool saw_opening;                       /* of that turn, and its scores then */
    int32_t opening_scores[SEATS_MAX];
    close_calls_t close_calls;
    scene_event_t escapes[HEROES_MAX]; /* each hero's latest close call */
    int32_t doors_moved[DOORS_MAX];    /* the frame in which each last did, or 0 */
    scene_event_t wave;                /* the latest */
    goal_display_t goal;
    int32_t records_broken;
    scene_event_t record; /* when the latest was */
} effects_t;

/* Call it with every scene. */
void effects_update(effects_t *effects, const scene_t *scene);

/* The scores with which the scene's turn began, or NULL if that was not seen. */
const int32_t *effects_opening_scores(const effects_t *effects, const scene_t *scene);

/* With the board's canvas. */
void effects_draw(const effects_t *effects, const canvas_t *canvas, const scene_t *scene);

/* With the page's canvas, near the top of the box. */
void effects_draw_wave(const effects_t *effects, const canvas_t *canvas, box_t box,
                       const scene_t *scene);

/* Likewise, for a while after a solo player has broken one. */
void effects_draw_record(const effects_t *effects, const canvas_t *canvas, box_t box,
                         const scene_t *scene);

/* Frames since it opened or shut. Infinite if it has not been seen to. */
double effects_door_age(const effects_t *effects, const scene_t *scene, int32_t door);
