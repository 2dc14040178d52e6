/* What must hold of every frame, whatever the links do. The first fault is kept. */
#pragma once

#include "base/numbers.h"
#include "client/core/scene.h"

enum { REFEREE_SLOTS = 1 << 16 };

/* Starts zeroed. */
typedef struct {
    error_text_t fault;
    int32_t frames;      /* that the server has run */
    view_t latest;       /* of the server */
    micros_t turn_began; /* when the server first showed that turn */
    uint64_t seen[REFEREE_SLOTS];
} referee_t;

/* What one client has been through. Starts zeroed. */
typedef struct {
    int32_t frames;
    int32_t turn, frame;
    int32_t event_turn;
    dots_t eaten; /* by the events that it has shown in that turn */
    int32_t deaths_shown;
} viewer_t;

/* For a server with one match, before each frame is seen. */
void referee_check_sequence(referee_t *referee, const view_t *view, micros_t now);
void referee_see_server_frame(referee_t *referee, const view_t *view);
void referee_see_client_frame(referee_t *referee, viewer_t *viewer, const view_t *view);
void referee_see_scene(referee_t *referee, viewer_t *viewer, const scene_t *scene);

static inline bool referee_is_content(const referee_t *referee)
{
    return !referee->fault.text[0];
}
