/* Builds replays from the recipes in the score file, on a thread of its own, so that no result and
 * no join waits for one.
 *
 * Most take milliseconds, so each recipe first gets one short try. One that needs longer goes on in
 * slices beside the others, and each address has at most one of those at a time. The next recipe is
 * always one of the address that has had the least time, and one that somebody waits for if it has
 * any. A stop drops the work, and the recipes stay in the file for the next start. */
#pragma once

#include "base/bytes.h"
#include "server/core/memory_account.h"

typedef struct replay_builder replay_builder_t;

/* Runs on the builder's thread, and takes the bytes. They are empty if the recipe is gone, or gives
 * no replay. */
typedef void replay_built_fn(void *context, const char *match, bytes_t replay);

/* NULL if there is no thread for it. */
replay_builder_t *replay_builder_open(const char *score_path, replay_built_fn *built,
                                      void *context);
void replay_builder_close(replay_builder_t *builder);

/* For a recipe that is in the file. `payer` may be NULL. */
void replay_builder_add(replay_builder_t *builder, const char *match, memory_share_t *payer);

/* Somebody waits for this one. */
void replay_builder_hurry(replay_builder_t *builder, const char *match);

/* Takes up the recipes that are in the file. This payer is for all that have none of their own. */
void replay_builder_resume(replay_builder_t *builder, memory_share_t *payer);
