/* A round of questions for one player, marked here rather than by a server. */
#pragma once

#include "client/core/scene.h"

enum { SOLO_QUESTIONS_MAX = 10 };

/* Starts with only `quiz` and `deck.seed` filled in. */
typedef struct {
    quiz_t quiz;
    quiz_deck_t deck;
    question_t question;
    quiz_scene_t shown; /* has no question once the round is over */
    int32_t length, answered, score;
    bool right[SOLO_QUESTIONS_MAX];
} solo_quiz_t;

/* A further round has fresh questions, as long as the set has enough of them left. */
void solo_quiz_begin(solo_quiz_t *solo);
void solo_quiz_answer(solo_quiz_t *solo, int32_t choice);

/* After an answer: on to the next question, or to the end. */
void solo_quiz_go_on(solo_quiz_t *solo);
