/* Makes a replay. It runs the match again from its input log, and records the view at each frame
 * in the same messages that a watcher gets. That can take seconds, so a server first stores a
 * recipe, which has only what is needed to do it, and builds the replay later, a frame at a time.
 */
#pragma once

#include "protocol/messages.h"
#include "protocol/replay/replay.h"

/* Appends nothing if the log is lost. A world's maze must be laid out already. */
void replay_write_recipe(const replay_source_t *source, bytes_t *out);
bool replay_is_recipe(span_t bytes);

typedef struct replay_build replay_build_t;

/* NULL if the recipe is damaged, or its rules have changed. It borrows the decoder, which is one
 * for a server's messages. */
replay_build_t *replay_build_open(span_t recipe, decoder_t *decoder);

/* Runs one frame. False at the end. */
bool replay_build_step(replay_build_t *builder);

/* Once, at the end. False as for replay_build(). */
bool replay_build_write(replay_build_t *builder, bytes_t *out);

void replay_build_close(replay_build_t *builder);
