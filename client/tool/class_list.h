/* Joins the submissions with a roster, to tell which student each is from.
 *
 * A grade under the wrong id is worse than one under none. So a submission gets a student only if
 * exactly one fits it best, and no other submission fits that student as well. */
#pragma once

#include "client/tool/roster.h"
#include "client/tool/submissions.h"

typedef struct {
    const submission_t *submission; /* NULL if the student handed in nothing */
    const student_t *student;       /* NULL if the roster does not tell */
} class_row_t;

typedef struct {
    int32_t count;
    class_row_t
        *rows; /* the submissions in their order, and then the other students. For free(). */
} class_list_t;

/* The roster may be empty. If it is not, submissions without a student are named on standard error.
 */
class_list_t class_list_join(const submissions_t *submissions, const roster_t *roster);

/* A roster that needs no column of bots. Free it in either case. */
bool class_list_read_roster(const char *path, roster_t *roster, error_text_t *error);
