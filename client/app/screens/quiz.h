/* The quiz, played alone. */
#pragma once

#include "client/render/match/solo_quiz.h"

typedef struct app app_t;

/* Starts zeroed, and is open while it has questions. */
typedef struct {
    solo_quiz_t solo;
    int32_t focus;
} quiz_screen_t;

/* With the shipped questions. */
void quiz_screen_open(app_t *app);

/* With those of a CSV file. */
bool quiz_screen_try(app_t *app, span_t file, error_text_t *error);
void quiz_screen_close(quiz_screen_t *screen);
