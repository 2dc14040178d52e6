/* What every submission plays, and the folder that keeps the outcomes.
 *
 * A submission's results are written when its last replay is there, with a digest of its files.
 * They count for as long as the digest and the terms stay the same. So a late or changed
 * submission, and a run that was killed, cost only the submissions that have no such results. */
#pragma once

#include "client/tool/local_match.h"
#include "client/tool/submissions.h"

enum { GRADING_VERSION = 1, OPPONENTS_MAX = BOT_LEVELS, GRADE_MATCHES_MAX = 1000 };

typedef struct {
    local_setup_t local_setup;
    int32_t opponent_count;              /* at least 1 */
    bot_spec_t opponents[OPPONENTS_MAX]; /* a single one without a text where a bot plays alone */
    int32_t matches_each;
} grading_terms_t;

/* One of the matches that every submission plays. */
typedef struct {
    int32_t opponent;
    const char *against; /* the level, or "solo" */
    int32_t number;      /* against that opponent, from 1 */
    int64_t seed;
    int32_t seat; /* the student's */
} graded_match_t;

int32_t grading_match_count(const grading_terms_t *terms);
graded_match_t grading_match(const grading_terms_t *terms, int32_t index);

/* Where nobody wins, a match that was played to its end is a draw. */
typedef enum { MATCH_WIN, MATCH_DRAW, MATCH_LOSS, MATCH_FORFEIT, MATCH_OUTCOMES } match_outcome_t;
extern const char *const MATCH_NAMES[MATCH_OUTCOMES];

typedef struct {
    match_outcome_t outcome;
    int32_t score, level; /* 0 after a forfeit */
    bool has_replay;
    char *reason; /* of a forfeit, as program_fault() gives it. Else NULL. */
} match_report_t;

typedef struct {
    const grading_terms_t *terms;
    const char *folder;
    json_t *description; /* of the terms */
    int lock;
} gradebook_t;

/* A folder that was graded under other terms is refused unchanged, unless `replaces`. Close the
 * gradebook after a failure too. */
bool gradebook_open(gradebook_t *gradebook, const char *folder, const grading_terms_t *terms,
                    bool replaces, error_text_t *error);
void gradebook_close(gradebook_t *gradebook);

/* `reports` has an item for each match. False if the submission has no results that still count. */
bool gradebook_load(const gradebook_t *gradebook, const submission_t *submission,
                    match_report_t *reports);
bool gradebook_store(const gradebook_t *gradebook, const submission_t *submission,
                     const match_report_t *reports, error_text_t *error);

/* Deletes the submission's results and replays. */
void gradebook_forget(const gradebook_t *gradebook, const submission_t *submission);

/* Appends a replay's path below the folder. */
void gradebook_add_replay_path(bytes_t *path, const submission_t *submission, graded_match_t match);

/* Replaces the file at that path below the folder. Any thread may call it. */
bool gradebook_write(const gradebook_t *gradebook, const char *name, span_t content,
                     error_text_t *error);
