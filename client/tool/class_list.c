#include "client/tool/class_list.h"

#include "base/alloc.h"
#include "base/text.h"
#include "client/tool/commands.h"
#include "platform/files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

typedef enum { FIT_NONE, FIT_NAME, FIT_NAME_AND_NUMBER, FIT_ID } fit_t;

/* Adds the letters and digits of a name, in lower case and without accents. Canvas puts the last
 * name first, so `turns` adds it once from each of its words on. */
static void add_spellings(string_list_t *spellings, const char *name, bool turns)
{
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK);
    size_t length = folded ? strlen((const char *)folded) : 0;
    for (size_t start = 0; start < length; start++) {
        if (start > 0 && !(turns && folded[start - 1] == ' ')) {
            continue;
        }
        bytes_t letters = {0};
        for (size_t i = 0; i < length; i++) {
            uint8_t letter = folded[(start + i) % length];
            if (letter >= 0x80 || isalnum(letter)) {
                bytes_add_byte(&letters, letter);
            }
        }
        if (letters.size > 0) {
            STRING_LIST_ADD(spellings, bytes_text(&letters));
        }
        bytes_free(&letters);
    }
    free(folded);
}

static bool is_known_as(const student_t *student, const char *name)
{
    char account[STUDENT_ID_SIZE];
    snprintf(account, sizeof account, "%.*s", (int)strcspn(student->email, "@"), student->email);
    return text_equal_any_case(name, student->id) || text_equal_any_case(name, student->email) ||
           text_equal_any_case(name, account);
}

/* A download's number is not the kind of id that most rosters have, and could be another student's
 * by chance. So it only tells namesakes apart. Moodle's worksheet writes "Participant 4711". */
static fit_t fit_of(const submission_t *submission, const string_list_t *spelling,
                    const student_t *student, const string_list_t *spellings)
{
    if (!submission->number[0] && is_known_as(student, submission->student)) {
        return FIT_ID;
    }
    if (spelling->count == 0 || !string_list_has(spellings, spelling->items[0])) {
        return FIT_NONE;
    }
    const char *space = strrchr(student->id, ' ');
    return submission->number[0] && strcmp(space ? space + 1 : student->id, submission->number) == 0
               ? FIT_NAME_AND_NUMBER
               : FIT_NAME;
}

static const student_t *find_student(const submission_t *submission, const roster_t *roster,
                                     const string_list_t *spellings, fit_t *best)
{
    string_list_t spelling = {0};
    add_spellings(&spelling, submission->student, false);
    const student_t *found = NULL;
    for (int32_t i = 0; i < roster->count; i++) {
        fit_t fit = fit_of(submission, &spelling, &roster->students[i], &spellings[i]);
        if (fit >= *best) {
            found = fit > *best ? &roster->students[i] : NULL;
            *best = fit;
        }
    }
    string_list_free(&spelling);
    return found;
}

static void drop_contested(class_list_t *list, const fit_t *fits)
{
    bool *contested = alloc_zeroed((size_t)list->count + 1, sizeof *contested);
    for (int32_t i = 0; i < list->count; i++) {
        for (int32_t j = 0; j < list->count; j++) {
            contested[i] |=
                i != j && list->rows[i].student == list->rows[j].student && fits[j] >= fits[i];
        }
    }
    for (int32_t i = 0; i < list->count; i++) {
        list->rows[i].student = contested[i] ? NULL : list->rows[i].student;
    }
    free(contested);
}

static void add_absent(class_list_t *list, const roster_t *roster)
{
    bool *is_listed = alloc_zeroed((size_t)roster->count + 1, sizeof *is_listed);
    for (const class_row_t *row = list->rows; row < list->rows + list->count; row++) {
        if (row->student) {
            is_listed[row->student - roster->students] = true;
        } else if (roster->count > 0) {
            char shown[ERROR_TEXT_SIZE];
            text_copy_printable(shown, sizeof shown, span_of_text(row->submission->name));
            fprintf(stderr, "the roster does not tell whose %s is: name its folder after the id\n",
                    shown);
        }
    }
    for (int32_t i = 0; i < roster->count; i++) {
        if (!is_listed[i]) {
            list->rows[list->count++] = (class_row_t){.student = &roster->students[i]};
        }
    }
    free(is_listed);
}

class_list_t class_list_join(const submissions_t *submissions, const roster_t *roster)
{
    size_t most = (size_t)submissions->count + (size_t)roster->count + 1;
    class_list_t list = {submissions->count, alloc_zeroed(most, sizeof *list.rows)};
    fit_t *fits = alloc_zeroed(most, sizeof *fits);
    string_list_t *spellings = alloc_zeroed(most, sizeof *spellings);
    for (int32_t i = 0; i < roster->count; i++) {
        add_spellings(&spellings[i], roster->students[i].full_name, true);
    }
    for (int32_t i = 0; i < submissions->count; i++) {
        const submission_t *submission = &submissions->items[i];
        list.rows[i] =
            (class_row_t){submission, find_student(submission, roster, spellings, &fits[i])};
    }
    drop_contested(&list, fits);
    add_absent(&list, roster);
    for (int32_t i = 0; i < roster->count; i++) {
        string_list_free(&spellings[i]);
    }
    free(spellings);
    free(fits);
    return list;
}

bool class_list_read_roster(const char *path, roster_t *roster, error_text_t *error)
{
    bytes_t file = {0};
    faults_t faults = {0};
    bool found = file_read(path, ROSTER_FILE_MAX, &file, error);
    if (found) {
        roster_read(bytes_span(&file), false, roster, &faults);
    }
    bytes_free(&file);
    return found && command_report_faults(path, &faults, error);
}
