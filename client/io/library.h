/* This user's own results and replays, kept in the data folder for use without a server. Each is a
 * file that is written once and never replaced. */
#pragma once

#include "match/standard.h"
#include "os/files.h"
#include "protocol/room.h"

enum {
    LIBRARY_RESULTS_MAX = 10000, /* a full library refuses more, and drops none */
    LIBRARY_PAGE_MAX = 20,
    LIBRARY_ID_SIZE = 30,
    LIBRARY_SERVER_SIZE = 272,
};

typedef struct {
    int64_t date; /* in seconds since 1970 */
    settings_t settings;
    result_t result;
    int32_t seat;                     /* the user's own, or NO_SEAT */
    char server[LIBRARY_SERVER_SIZE]; /* as it is to be shown */
    int32_t custom_reason;            /* what standard_check() said by that server's standard */
    bool is_judged; /* false in the results of release 1, which have no such reason */

    char id[LIBRARY_ID_SIZE]; /* the library fills in these two */
    bool has_replay;
} library_entry_t;

/* Safe to repeat: the same server, match and seat are kept once. */
bool library_save_result(library_entry_t *entry, problem_t *problem);

/* For a saved or listed entry. Refuses a file that is not a whole replay of that match. */
bool library_save_replay(library_entry_t *entry, span_t file, problem_t *problem);

/* Appends the file, for replay_player_open(). */
bool library_load_replay(const library_entry_t *entry, bytes_t *file, problem_t *problem);

/* Whether it was the standard game. For a result that is not judged this may read its replay. */
bool library_is_standard(const library_entry_t *entry);

/* Deletes the result and its replay. */
bool library_remove(const library_entry_t *entry, problem_t *problem);

typedef struct {
    int32_t total; /* in the library, damaged ones too */
    int32_t count;
    library_entry_t entries[LIBRARY_PAGE_MAX];
    int32_t damaged;  /* of this page's places, which are left out */
    problem_t damage; /* names the first such file, and the cause */
} library_page_t;

/* The places from `first` on, newest first, and at most `size` of them. Reads only their files. */
bool library_list(int32_t first, int32_t size, library_page_t *page, problem_t *problem);

/* Shows it every result that can be read, newest first. library_list() tells what cannot be. */
void library_visit(void (*visit)(void *context, const library_entry_t *entry), void *context);
