/* This user's own results and replays, kept in the data folder for use without a server. Each is a
 * file that is written once and never replaced. */
#pragma once

#include "match/standard.h"
#include "platform/files.h"
#include "protocol/room.h"

enum {
    LOCAL_HISTORY_RESULTS_MAX = 10000, /* a full history refuses more, and drops none */
    LOCAL_HISTORY_PAGE_MAX = 20,
    LOCAL_HISTORY_ID_SIZE = 30,
    LOCAL_HISTORY_SERVER_SIZE = 272,
};

typedef struct {
    int64_t date; /* in seconds since 1970 */
    settings_t settings;
    result_t result;
    int32_t seat;                           /* the user's own, or NO_SEAT */
    char server[LOCAL_HISTORY_SERVER_SIZE]; /* as it is to be shown */
    int32_t custom_reason; /* what standard_check() said by that server's standard */
    bool is_judged;        /* false in the results of release 1, which have no such reason */

    char id[LOCAL_HISTORY_ID_SIZE]; /* this module fills in these two */
    bool has_replay;
} local_history_entry_t;

/* Safe to repeat: the same server, match and seat are kept once. */
bool local_history_save_result(local_history_entry_t *entry, error_text_t *error);

/* For a saved or listed entry. Refuses a file that is not a whole replay of that match. */
bool local_history_save_replay(local_history_entry_t *entry, span_t file, error_text_t *error);

/* Appends the file, for replay_player_open(). */
bool local_history_load_replay(const local_history_entry_t *entry, bytes_t *file,
                               error_text_t *error);

/* Whether it was the standard game. For a result that is not judged this may read its replay. */
bool local_history_is_standard(const local_history_entry_t *entry);

/* Deletes the result and its replay. */
bool local_history_remove(const local_history_entry_t *entry, error_text_t *error);

typedef struct {
    int32_t total; /* in the history, damaged ones too */
    int32_t count;
    local_history_entry_t entries[LOCAL_HISTORY_PAGE_MAX];
    int32_t damaged;     /* of this page's places, which are left out */
    error_text_t damage; /* names the first such file, and the cause */
} local_history_page_t;

/* The places from `first` on, newest first, and at most `size` of them. Reads only their files. */
bool local_history_list(int32_t first, int32_t size, local_history_page_t *page,
                        error_text_t *error);

/* Calls `visit` for every result, newest first. Damaged ones are skipped. */
void local_history_visit(void (*visit)(void *context, const local_history_entry_t *entry),
                         void *context);
