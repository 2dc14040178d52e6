/* The score store on a thread of its own, so that the game loop never waits for the disk. */
#pragma once

#include "server/core/store.h"

#include <uv.h>

/* Requests that await their replies. Each queue is counted apart, so that those who read the scores
 * cannot crowd out a result or a join. */
enum { STORE_SAVES_MAX = 8192, STORE_CLAIMS_MAX = 8192, STORE_OTHERS_MAX = 1024 };
enum { STORE_DOWNLOADS_MAX = 4096 }; /* requests that may wait for their replays to be built */

typedef struct store store_t;

/* Runs on the loop's thread, and may submit. The reply is valid during the call. */
typedef void store_reply_fn(void *context, const store_reply_t *reply);

/* Runs on the loop's thread. `news` has lines for the host, or is empty. */
typedef void store_health_fn(void *context, store_health_t health, const char *news);

/* Opens or makes FOLDER/scores.sqlite. NULL on failure. The store keeps the loop running only while
 * a reply is due. */
store_t *store_open(uv_loop_t *loop, const char *folder, store_reply_fn *on_reply, void *context,
                    error_text_t *error);

/* Copies the request. Saves go first, then claims, then the rest. False if the queue is full or the
 * store is closing: no reply will come, and a replay's source is still the caller's. */
bool store_submit(store_t *store, const store_request_t *request);

/* Blocks, so it is for the start, before anything is submitted. */
bool store_load_tournaments(store_t *store, stored_tournament_fn *take, void *context,
                            error_text_t *error);

/* The context is that of the replies. */
void store_report_health(store_t *store, store_health_fn *on_health);

/* Builds the replays that an earlier run left unbuilt, within that share, which may be NULL. */
void store_resume_replays(store_t *store, memory_share_t *payer);

/* The most that the replays may take together. There is no cap until this is called. */
void store_cap_replays(store_t *store, int64_t bytes);

/* Takes the screen, which holds for every list that is asked for from now on. */
void store_screen_lists(store_t *store, store_screen_t screen);

/* Saves what it can within half a second and puts the other results aside, refuses what else is
 * waiting, and gives every reply before it returns. Replays that are not built stay as recipes. Not
 * to be called from a reply. The loop must run once more to free the store. */
void store_close(store_t *store);
