/* A question of the quiz as it travels: without its answer, which follows in the verdict. */
#pragma once

#include "quiz/quiz.h"

enum { NO_CHOICE = -1, SHORT_CHOICE_SIZE = 161 };

typedef struct {
    int32_t turn;
    int32_t seat;
    int32_t points;
    char text[QUESTION_SIZE];
    char choices[QUESTION_CHOICES][SHORT_CHOICE_SIZE]; /* cut to what every client takes */
    int32_t lures;                                     /* that a right answer earns */
    char long_choices[QUESTION_CHOICES][CHOICE_SIZE];  /* the whole text of those that were cut */
} posed_question_t;

typedef struct {
    int32_t turn;
    int32_t choice;
} answer_t;

typedef struct {
    int32_t turn;
    int32_t right;
    int32_t chosen; /* or NO_CHOICE, if the turn ended first */
    int32_t points; /* that join the score when the turn ends */
    char explanation[EXPLANATION_SIZE];
    int32_t lures; /* earned for this turn */
} verdict_t;
