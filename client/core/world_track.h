/* The throngs and sketches that have arrived and wait for their frames, beside the playback. */
#pragma once

#include "client/core/playback.h"
#include "protocol/messages.h"

enum { TRACK_THRONGS = PLAYBACK_FRAMES / FRAMES_PER_TICK + 2, TRACK_SKETCHES = 8 };

/* Starts zeroed. */
typedef struct {
    int32_t throng_count, sketch_count;
    throng_sample_t throngs[TRACK_THRONGS];
    sketch_t sketches[TRACK_SKETCHES];
} world_track_t;

/* False if the message is malformed. */
bool world_track_add_throng(world_track_t *track, const throng_message_t *message);
bool world_track_add_sketch(world_track_t *track, const sketch_message_t *message);

/* NULL before the first. */
const throng_t *world_track_newest(const world_track_t *track);

/* For the view that the scene has. */
void world_track_show(const world_track_t *track, bool with_sketch, scene_t *scene);
