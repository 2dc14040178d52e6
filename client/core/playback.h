/* Plays the view smoothly from frames that arrive in bursts. It stays far enough behind the server
 * to hide the worst recent delay. To change that distance it runs a little fast or slow, and never
 * stops. */
#pragma once

#include "base/numbers.h"
#include "client/core/scene_fill.h"
#include "protocol/messages.h"

enum { PLAYBACK_FRAMES = 256, PLAYBACK_MINDS = 32 };

typedef struct {
    view_t view;
    events_t events;
} buffered_frame_t;

enum { BUFFERED_THRONGS = PLAYBACK_FRAMES / FRAMES_PER_TICK + 2, BUFFERED_NAV_DEBUGS = 8 };

/* The throngs and navigation marks that wait for their frames. Starts zeroed. */
typedef struct {
    int32_t throng_count, nav_debug_count;
    throng_sample_t throngs[BUFFERED_THRONGS];
    nav_debug_t nav_debugs[BUFFERED_NAV_DEBUGS];
} throng_buffer_t;

/* False if the message is malformed, or there is no buffer. */
bool throng_buffer_add_throng(throng_buffer_t *buffer, const throng_message_t *message);
bool throng_buffer_add_nav_debug(throng_buffer_t *buffer, const nav_debug_message_t *message);

/* NULL before the first, or if there is no buffer. */
const throng_t *throng_buffer_newest(const throng_buffer_t *buffer);

/* Starts zeroed. */
typedef struct {
    bool has_view;
    int32_t oldest, newest;
    int32_t announced; /* the last frame whose events have been shown */
    double position;   /* in frames; before `oldest` while the buffer first fills */
    micros_t advanced;

    /* Lateness is a frame's time of arrival less its time in the turn. */
    bool paced;
    micros_t least_lateness[2]; /* in this window and the one before */
    micros_t window_start;
    micros_t cushion; /* for lateness above the least */
    bool hurried;     /* the viewer steers by this picture, so delay costs more than a stutter */

    bool starved;
    int32_t stutters;

    int32_t mind_count;
    minds_t minds[PLAYBACK_MINDS];
    buffered_frame_t frames[PLAYBACK_FRAMES];
    throng_buffer_t *throngs; /* NULL on a board */
} playback_t;

void playback_set_hurried(playback_t *playback, bool hurried);
void playback_restart(playback_t *playback, const view_t *keyframe);

/* Call when a delta arrives, before adding its frames. */
void playback_note_arrival(playback_t *playback, micros_t now);
void playback_add(playback_t *playback, const view_t *view, const events_t *events);
void playback_add_minds(playback_t *playback, const minds_t *minds);

/* `flowing` says that more frames are to be expected, so that running dry is a stutter. */
void playback_advance(playback_t *playback, micros_t now, bool flowing, shown_events_t *shown);

/* Shows the buffered events that led up to a keyframe of the same turn, as when a pause ends before
 * the buffer has run out. A restart would lose them. */
void playback_flush(playback_t *playback, const view_t *keyframe, shown_events_t *shown);

/* Moves to the newest frame without showing the events on the way. */
void playback_skip(playback_t *playback);

static inline const view_t *playback_newest(const playback_t *playback)
{
    return &playback->frames[playback->newest % PLAYBACK_FRAMES].view;
}

static inline bool playback_is_drained(const playback_t *playback)
{
    return !playback->has_view || playback->position >= playback->newest;
}

void playback_show(const playback_t *playback, bool with_minds, scene_t *scene);
