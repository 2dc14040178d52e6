/* A match that the page shows: a live session, a replay or the lesson, with its latest scene and
 * all that is remembered between scenes in order to draw and sound it. */
#pragma once

#include "client/core/lesson.h"
#include "client/core/replay_player.h"
#include "client/core/session.h"
#include "client/render/match/match_display.h"

typedef struct {
    session_t *session; /* all but one of these three are NULL */
    replay_player_t *player;
    lesson_t *lesson;
    scene_t scene;
    match_display_t display;
    double seconds;        /* of that scene */
    double result_seconds; /* when its result came */
    bytes_t state;         /* as the page was last told it */
} source_t;

/* It takes over the one that is not NULL. */
source_t *source_create(session_t *session, replay_player_t *player);
