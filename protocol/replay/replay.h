/* A whole match in a file, as docs/reference/replays.md describes it. Its view plays back without
 * the rules, and its inputs let the same rules prove its result. */
#pragma once

#include "base/numbers.h"
#include "match/resimulate.h"
#include "protocol/replay/annotations.h"
#include "protocol/room.h"
#include "protocol/throng_stream.h"
#include "view/view.h"

#define REPLAY_EXTENSION ".replay"

enum {
    REPLAY_VERSION = 2,
    REPLAY_SIZE_MAX = 8 << 20,
    REPLAY_FRAMES_MAX = 3 * 3600 * FRAMES_PER_SECOND,
    REPLAY_TURNS_MAX = 2048,
    REPLAY_TILES_MAX = 32 << 20, /* of all its mazes */
};

typedef struct {
    settings_t settings; /* these three as match_create() had them */
    uint64_t seed;
    const maze_t *chosen;
    result_t result;               /* with the match's id, the names and the forfeits */
    int32_t stop_turn, stop_frame; /* turn.number and turn.frame when match_result() was called */
    int64_t date;                  /* in seconds since 1970 */
    input_log_t log;
} replay_source_t;

/* Runs the match again and appends its file. Any thread may call it. False, with nothing appended,
 * if the log is lost, the match passes a limit above, or the log does not lead to the result. */
bool replay_build(const replay_source_t *source, bytes_t *out);

/* Adds the logs of seats that have none in it yet. False, with the replay as it was, if it is
 * damaged or would pass its limit. */
bool replay_annotate(bytes_t *replay, span_t log);

typedef struct {
    int32_t start; /* the position of its frame 0 */
    int32_t number, round, level;
    int32_t seat; /* of the only hero, or NO_SEAT if there are several */
    int32_t maze; /* its place in `mazes` */
} replay_turn_t;

typedef struct replay_data replay_data_t;

/* A position counts the frames of the whole match from 0, with each turn's frame 0 among them. */
typedef struct {
    int32_t rules_id;
    int64_t date;
    room_info_t room; /* the settings and the seats. It has no name, which may be a private code */
    result_t result;
    int32_t positions;
    int32_t turn_count;
    replay_turn_t *turns;
    int32_t maze_count;
    maze_t **mazes;
    annotation_index_t annotations;
    replay_data_t *data;
} replay_t;

/* Whether a file starts as a replay does. */
bool replay_has_signature(span_t head);

/* Trusts nothing, and checks every frame. NULL on failure. The file need not outlive the replay. */
replay_t *replay_open(span_t file, error_text_t *error);
void replay_close(replay_t *replay);

/* Starts zeroed, before position 0. Plain data, so a copy is a checkpoint. */
typedef struct {
    int32_t taken;      /* the position, plus one */
    int32_t turns;      /* begun so far */
    int32_t mazes;      /* passed so far */
    size_t message;     /* where the next frame is written */
    int32_t delta_used; /* frames of that message that have been taken */
    view_t view;
    events_t events;
    throng_sample_t throng; /* at the end of the tick that the view is in */
} replay_cursor_t;

/* False at the end, where the cursor stays as it was. */
bool replay_next(replay_t *replay, replay_cursor_t *cursor);

/* Is shown the rules' state at each position in turn. */
typedef void replay_witness_t(void *context, int32_t position, const resimulation_t *run);

/* Runs the match again from its inputs, and requires the recorded mazes, view and result. */
bool replay_verify(replay_t *replay, error_text_t *error);
bool replay_verify_witnessed(replay_t *replay, replay_witness_t *witness, void *context,
                             error_text_t *error);
