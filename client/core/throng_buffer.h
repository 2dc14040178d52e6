/* The throngs and navigation marks that have arrived and wait for their frames, beside the
 * playback. */
#pragma once

#include "client/core/playback.h"
#include "protocol/messages.h"

enum { BUFFERED_THRONGS = PLAYBACK_FRAMES / FRAMES_PER_TICK + 2, BUFFERED_NAV_DEBUGS = 8 };

/* Starts zeroed. */
typedef struct {
    int32_t throng_count, nav_debug_count;
    throng_sample_t throngs[BUFFERED_THRONGS];
    nav_debug_t nav_debugs[BUFFERED_NAV_DEBUGS];
} throng_buffer_t;

/* False if the message is malformed. */
bool throng_buffer_add_throng(throng_buffer_t *buffer, const throng_message_t *message);
bool throng_buffer_add_nav_debug(throng_buffer_t *buffer, const nav_debug_message_t *message);

/* NULL before the first. */
const throng_t *throng_buffer_newest(const throng_buffer_t *buffer);

/* For the view that the scene has. */
void throng_buffer_show(const throng_buffer_t *buffer, bool with_nav_debug, scene_t *scene);
