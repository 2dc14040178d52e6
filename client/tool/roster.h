/* A class list, as a teacher types it or as Moodle and Canvas export it.
 *
 * Each student gets a player's name, which is public. Everything else is private: it may go into
 * the teacher's own files, but never to a server or into a replay. */
#pragma once

#include "base/bytes.h"
#include "base/faults.h"
#include "match/result.h"

enum { ROSTER_FILE_MAX = 2 << 20, ROSTER_STUDENTS_MAX = 2000, STUDENT_ID_SIZE = 255 };

/* No text is NULL. One that the roster does not give is empty. */
typedef struct {
    int32_t line;
    char name[NAME_SIZE]; /* valid, unlike any other in the roster, and without the id or address */
    char *full_name;      /* with the first name first */
    char *id;             /* the address, if the row has no id. Shorter than STUDENT_ID_SIZE. */
    char *email;
    bool has_account; /* the row has an address or an id of some kind, so it is no note */
    char *bot;        /* empty if nothing was handed in */
} student_t;

typedef struct {
    int32_t count;
    student_t *students;
} roster_t;

/* Adds every fault to `faults`, and returns whether there was none. The rows that could be read are
 * in the roster even then, so that the caller can add its own faults, but a name may be empty. Free
 * it in either case. */
bool roster_read(span_t file, bool needs_bots, roster_t *roster, faults_t *faults);
void roster_free(roster_t *roster);
