/* Plays a match with restless sticks and logs it as a server does, keeping what it showed. */
#pragma once

#include "protocol/replay/replay.h"
#include "view/minds.h"

typedef struct {
    settings_t settings; /* its maze is a shipped one's name, or "random" */
    uint64_t seed;
    bool rewinds, bonuses;
    int32_t forfeit_position; /* where seat 0 leaves and the match stops; 0 for never */
} recording_plan_t;

typedef struct {
    uint64_t view, minds; /* hashes */
    int32_t events;
} recorded_frame_t;

typedef struct {
    replay_source_t source;
    maze_t *chosen;
    int32_t positions;
    recorded_frame_t *frames;
    bytes_t file;
} recording_t;

recording_t recording_make(recording_plan_t plan);
void recording_free(recording_t *recording);

uint64_t view_digest(const view_t *view);
uint64_t minds_digest(const minds_t *minds);
