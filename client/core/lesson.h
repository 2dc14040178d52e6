/* A newcomer's first minute: steer, eat a pellet, eat a ghost, and lure a ghost onto a bot. It runs
 * the real rules in a small maze, with no server and no clock, and fills a scene as a session does.
 * Each stage lasts until the player has done what it asks. */
#pragma once

#include "client/core/scene.h"

typedef enum {
    LESSON_STEER,
    LESSON_PELLET,
    LESSON_GHOST, /* leads back to the pellet if the ghost gets away */
    LESSON_LURE,
    LESSON_WATCH, /* what the lure does */
    LESSON_PASSED,
    LESSON_OVER,
} lesson_stage_t;

enum { LESSON_DOTS = 20 };

typedef struct {
    lesson_stage_t stage;
    int32_t dots; /* eaten while learning to steer, up to LESSON_DOTS */
    bool has_eaten_ghost, has_lured_catch;
} lesson_status_t;

typedef struct lesson lesson_t;

lesson_t *lesson_create(void);
void lesson_destroy(lesson_t *lesson);

/* The keys steer, and later they aim the lure. */
void lesson_key(lesson_t *lesson, dir_t dir, bool down, micros_t now);
void lesson_aim_lure(lesson_t *lesson, tile_t tile);

/* These two do nothing before the lure's stage, or with no corridor near the tile. */
void lesson_place_lure(lesson_t *lesson, tile_t tile);
void lesson_place_aimed_lure(lesson_t *lesson);

/* Plays on to the present. Time in which it is not called, as in a hidden tab, does not count. */
void lesson_scene(lesson_t *lesson, micros_t now, scene_t *scene);
lesson_status_t lesson_status(const lesson_t *lesson);
