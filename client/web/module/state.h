/* A scene as the page sees it. client/web/page/state.js describes both objects. */
#pragma once

#include "client/render/match/match_display.h"

/* All that HTML shows around the canvas. Nothing in it changes with every frame. */
const char *state_to_json(const scene_t *scene, const match_display_t *display);

/* Where the actors are, and the figures of the connection. */
const char *state_snapshot_to_json(const scene_t *scene);
