/* What playback and prediction share in filling a scene. */
#pragma once

#include "client/core/scene.h"
#include "protocol/throng_stream.h"

/* Events that have been shown, and wait for the next scene. When it is full the newest are lost. */
typedef struct {
    int32_t count;
    scene_event_t items[SCENE_EVENTS_MAX];
    dots_t eaten; /* a dot is shown to go once, however often its frame is run */
    int32_t dot_block_bits;
    int32_t lure_turn, lure_due; /* the latest whose placing was shown, which is also shown once */
    void (*on_event)(void *context, const scene_event_t *event); /* or NULL; it misses none */
    void *context;
} shown_events_t;

/* The view is that of the event's frame. */
scene_event_t scene_event_of(event_t event, const view_t *view);

/* Likewise. */
void show_event(shown_events_t *shown, event_t event, const view_t *view);

/* All of one frame's. */
void show_frame_events(shown_events_t *shown, const view_t *view, const events_t *events);

/* Moves them into the scene. */
void show_waiting_events(scene_t *scene, shown_events_t *shown);

/* Shows a view, with its actors a fraction of the way to where they are next. */
void show_view(scene_t *scene, const view_t *view, const actor_t next[ACTORS_MAX], float fraction);

/* Shows a throng at the scene's frame, which is within a tick of the sample's. */
void show_throng(scene_t *scene, const throng_sample_t *sample);

/* Shows a throng a fraction of the way from one exact frame to the next, at the sample's pace. */
void show_throng_exactly(scene_t *scene, const throng_t *now, const throng_t *next, float fraction,
                         const throng_sample_t *sample);

/* The ghosts' minds, or in a swarm or an arena the navigation marks around that hero. */
void show_minds(scene_t *scene, const sim_map_t *map, const turn_t *turn, int32_t hero);
