/* A turn for a bot to play ahead from. It is the state that a predicting client gets, less what a
 * player cannot know, and less what would differ from one link to another. */
#pragma once

#include "base/bytes.h"
#include "match/turn.h"

/* Appends one message. `seed`, which is not negative, stands in for the turn's own. */
void snapshot_write(bytes_t *out, const sim_map_t *map, const turn_t *turn, int32_t seat,
                    int32_t seed);

/* These two trust nothing. The first reads what message_write_maze() wrote, or returns NULL. */
maze_t *snapshot_read_maze(span_t bytes, error_text_t *error);

/* As state_read(). */
bool snapshot_read(span_t bytes, const sim_map_t *map, turn_t *turn, error_text_t *error);
