/* What students have handed in: a folder of folders, or a download from Moodle or Canvas as it was
 * unpacked. One that cannot be run is still listed, and its bot says why. */
#pragma once

#include "client/tool/bot_spec.h"
#include "client/tool/sandbox/sandbox.h"
#include "match/result.h"

enum { SUBMISSIONS_MAX = 2000 };

typedef struct {
    char *name;    /* its folder's, or what the names of its files start with */
    char *student; /* the part of that which names the student */
    char *number;  /* the part which is their number in Moodle or Canvas, or empty */
    bot_spec_t bot;
} submission_t;

typedef struct {
    int32_t count;
    submission_t *items; /* in the order of their names */
} submissions_t;

/* The sandbox must be open. It says on standard error what it leaves out. Free them in any case. */
bool submissions_read(const char *folder, const sandbox_t *sandbox, submissions_t *submissions,
                      error_text_t *error);
void submissions_free(submissions_t *submissions);

/* Whether it seems to be named after an id or an address, which no player's name may give away. */
bool submission_is_named_by_id(const submission_t *submission);

/* A valid player's name for the student. `known_as` is their name in a roster, or NULL. A number
 * above 1 goes at its end, to tell namesakes apart. */
void submission_player_name(const submission_t *submission, const char *known_as, int32_t number,
                            char name[NAME_SIZE]);

/* Fails if the results' folder, which need not exist yet, would be taken for a submission or be
 * shown to one. */
bool submissions_check_apart(const char *folder, const char *results, error_text_t *error);
