/* The quiz that a player answers while waiting for a turn. A deck deals its questions in an order
 * that a seed decides, each at most once. */
#pragma once

#include "base/bytes.h"
#include "base/faults.h"

enum {
    QUESTION_CHOICES_MIN = 2,
    QUESTION_CHOICES = 4,          /* at most */
    QUESTION_CHARACTERS_MAX = 140, /* these three fit a side panel together */
    CHOICE_CHARACTERS_MAX = 75,
    EXPLANATION_CHARACTERS_MAX = 160,
    QUESTION_SIZE = 4 * QUESTION_CHARACTERS_MAX + 1,
    CHOICE_SIZE = 4 * CHOICE_CHARACTERS_MAX + 1,
    EXPLANATION_SIZE = 4 * EXPLANATION_CHARACTERS_MAX + 1,
    QUIZ_QUESTIONS_MAX = 1000,
    QUIZ_FILE_MAX = 2 << 20,
};

/* Each text is one line of printable UTF-8. The explanation and the last two choices may be empty.
 */
typedef struct {
    char text[QUESTION_SIZE];
    char choices[QUESTION_CHOICES][CHOICE_SIZE];
    int32_t right; /* its place among the choices */
    char explanation[EXPLANATION_SIZE];
    bool keeps_order; /* since its choices refer to each other, or are True and False */
} question_t;

/* Of a question_t, or of anything else that has its `choices`. */
#define QUESTION_CHOICE_COUNT(question)                                                            \
    (QUESTION_CHOICES_MIN + ((question)->choices[2][0] != 0) + ((question)->choices[3][0] != 0))

typedef struct {
    int32_t count;
    question_t *questions;
} quiz_t;

/* What a sheet's owner should know. Starts zeroed. */
typedef struct {
    faults_t faults, warnings;
    bytes_t columns; /* lines of text that say which column was taken for what */
} quiz_report_t;

/* Reads a table as docs/reference/quiz.md describes it. On failure the quiz is left empty. */
bool quiz_read_sheet(span_t file, quiz_t *quiz, quiz_report_t *report);
void quiz_report_free(quiz_report_t *report);

/* The same, for a caller that has room for one fault only. */
bool quiz_read_csv(span_t file, quiz_t *quiz, error_text_t *error);
void quiz_free(quiz_t *quiz);

/* Start with {.seed = seed}, and deal from one quiz only. The seed gives away the answers. */
typedef struct {
    uint64_t seed;
    int32_t dealt;
    uint8_t used[(QUIZ_QUESTIONS_MAX + 7) / 8];
} quiz_deck_t;

/* A question that this deck has not dealt before, with its choices shuffled unless it keeps their
 * order. False if none is left. */
bool quiz_deal(quiz_deck_t *deck, const quiz_t *quiz, question_t *question);
