#include "client/render/match/solo_quiz.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <string.h>

void solo_quiz_begin(solo_quiz_t *solo)
{
    solo->length = min_i32(SOLO_QUESTIONS_MAX, solo->quiz.count);
    solo->answered = solo->score = 0;
    if (solo->quiz.count - solo->deck.dealt < solo->length) {
        solo->deck = (quiz_deck_t){.seed = hash_add(solo->deck.seed, solo->deck.dealt)};
    }
    solo_quiz_go_on(solo);
}

void solo_quiz_answer(solo_quiz_t *solo, int32_t choice)
{
    quiz_scene_t *shown = &solo->shown;
    if (!shown->has_question || shown->has_verdict) {
        return;
    }
    shown->chosen = choice;
    shown->has_verdict = true;
    shown->verdict = (verdict_t){.right = solo->question.right, .chosen = choice};
    memcpy(shown->verdict.explanation, solo->question.explanation, EXPLANATION_SIZE);
    solo->right[solo->answered] = choice == solo->question.right;
    solo->score += solo->right[solo->answered++];
}

void solo_quiz_go_on(solo_quiz_t *solo)
{
    quiz_scene_t *shown = &solo->shown;
    *shown = (quiz_scene_t){.chosen = NO_CHOICE};
    shown->has_question =
        solo->answered < solo->length && quiz_deal(&solo->deck, &solo->quiz, &solo->question);
    memcpy(shown->question.text, solo->question.text, sizeof shown->question.text);
    memcpy(shown->choices, solo->question.choices, sizeof shown->choices);
}
