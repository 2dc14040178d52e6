/* What writing, reading and verifying a replay share. */
#pragma once

#include "protocol/messages.h"
#include "protocol/replay/file.h"
#include "protocol/replay/replay.h"

struct replay_data {
    replay_file_t file;
    maze_t *chosen;
    int64_t tiles; /* of all the mazes */
    decoder_t *decoder;
    delta_t delta; /* the one last read, with its steps put back */
    uint8_t steps[DELTA_STEP_BYTES_MAX];
    size_t delta_start, delta_end; /* where it lies in the view */
};

/* Decodes the frame at the front of the bytes, and steps over it. NULL if it is malformed. */
const message_t *replay_take_message(decoder_t *decoder, span_t *rest);

/* Fills in the room, the result and the chosen maze from the file's facts. */
bool replay_read_facts(replay_t *replay);
