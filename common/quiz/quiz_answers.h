/* Works out which choice each answer names. An answer of 2 may mean the second choice, the third if
 * the sheet counts from 0, or the choice "2". So every way to read a cell is kept until all rows
 * are in. Then the headings, the other rows and the other columns decide, or the owner is asked. */
#pragma once

#include "quiz/quiz_header.h"

enum { UNNAMED = -1 };

/* Each is UNNAMED if the cell cannot be read in that way. */
typedef struct {
    int32_t by_letter, by_text; /* a choice */
    int32_t number;             /* as it is written */
} answer_cell_t;

typedef struct {
    int32_t line;
    answer_cell_t cells[SAME_COLUMNS_MAX];
} answer_row_t;

/* False if the text names no choice of this question. */
bool quiz_answer_read(const char *text, const question_t *question, answer_cell_t *cell,
                      error_text_t *error);

/* Sets each question's right choice. There is a row for each question. */
void quiz_answers_settle(const quiz_header_t *header, const answer_row_t *rows, quiz_t *quiz,
                         quiz_report_t *report);
