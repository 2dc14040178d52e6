/* Puts each result in the history on this computer, and fetches its replay to go with it. */
#pragma once

#include "client/native/local_history.h"
#include "client/native/session_thread.h"

/* Starts zeroed. Trouble is told through the session's notices. */
typedef struct {
    local_history_entry_t entry; /* of the latest match. Only a player's has an id, and is kept */
    bool fetching;
    bytes_t replay; /* that match's, once it is here */
} history_saver_t;

/* Call it with every scene. `server` is NULL for one on this computer. */
void history_saver_update(history_saver_t *saver, session_thread_t *link, const scene_t *scene,
                          const address_t *server);

/* Asks for the latest match's replay, which a watcher does not get otherwise. */
void history_saver_fetch(history_saver_t *saver, session_thread_t *link);

/* Before the link closes. Waits a moment at most for a replay that is on its way. */
void history_saver_finish(history_saver_t *saver, session_thread_t *link, scene_t *scene,
                          const address_t *server);
