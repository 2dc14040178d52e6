/* A replay's envelope: a header of numbers, compressed parts and a checksum. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { REPLAY_PART_SIZE_MAX = 16 << 20 };

typedef enum {
    PART_FACTS,       /* messages: the room, the result, and the chosen maze if there was one */
    PART_INPUTS,      /* the match's log */
    PART_VIEW,        /* messages: mazes, throngs, keyframes, and deltas without their steps */
    PART_STEPS,       /* a byte for each position, actor after actor: runs, which compress well */
    PART_ANNOTATIONS, /* version 2 adds this, and a file without any is written as version 1 */
    REPLAY_PARTS,
} replay_part_t;

typedef struct {
    int32_t rules_id;
    int32_t stop_turn, stop_frame;
    uint64_t seed;
    int64_t date;
    uint64_t trail;
    bytes_t parts[REPLAY_PARTS];
} replay_file_t;

/* Little-endian, of at most 8 bytes. The span must be long enough. */
void replay_add_number(bytes_t *out, uint64_t number, size_t size);
uint64_t replay_take_number(span_t *rest, size_t size);

/* False, with nothing appended, if it passes a limit. */
bool replay_file_write(const replay_file_t *file, bytes_t *out);

/* `file` starts zeroed, and is to be freed whatever happens. */
bool replay_file_read(span_t bytes, replay_file_t *file, error_text_t *error);
void replay_file_free(replay_file_t *file);
