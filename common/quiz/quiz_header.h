/* Works out from a sheet's header what each column holds. Every platform and every teacher names
 * the columns in another way, so a heading is matched by its parts, such as "option" and "3". */
#pragma once

#include "base/csv.h"
#include "quiz/quiz.h"

enum { NO_COLUMN = -1, CHOICE_COLUMNS_MAX = 10, SAME_COLUMNS_MAX = 4 };

/* Columns that should all say the same. The rows show whether they do. */
typedef struct {
    int32_t count;
    int32_t places[SAME_COLUMNS_MAX];
} column_set_t;

typedef struct {
    const char *const *headings;
    column_set_t questions, answers;
    int32_t explanation, kind, picture; /* or NO_COLUMN */
    bool is_of_quizizz;                 /* whose answers are always numbers from 1 */
    int32_t choice_count;
    int32_t choices[CHOICE_COLUMNS_MAX];
    bool lists_wrong_choices; /* so the answer is the text of one more choice */
    int32_t first_number; /* in the choices' headings: 0 or 1, or NO_COLUMN if they have letters */
} quiz_header_t;

csv_rate_fn quiz_header_rate;

/* Adds to the report what it took each column for, or why the header will not do. A header without
 * choices passes, since all of the questions may be true or false. */
bool quiz_header_read(csv_t *csv, quiz_header_t *header, quiz_report_t *report);

/* For a header that has turned out to need columns of choices. */
void quiz_header_lacks_choices(const csv_t *csv, int32_t line, faults_t *faults);
