#include "quiz/quiz.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

void quiz_free(quiz_t *quiz)
{
    free(quiz->questions);
    *quiz = (quiz_t){0};
}

/* Marks and returns the unused question that has `skipped` unused ones before it. */
static int32_t take_unused(uint8_t *used, int32_t skipped)
{
    int32_t index = 0;
    while ((used[index / 8] >> (index % 8) & 1) || skipped-- > 0) {
        index++;
    }
    used[index / 8] |= (uint8_t)(1U << (index % 8));
    return index;
}

bool quiz_deal(quiz_deck_t *deck, const quiz_t *quiz, question_t *question)
{
    if (deck->dealt >= quiz->count) {
        return false;
    }
    rng_t rng = {.seed = hash_add(deck->seed, deck->dealt)};
    const question_t *drawn =
        &quiz->questions[take_unused(deck->used, rng_below(&rng, quiz->count - deck->dealt))];
    deck->dealt++;
    *question = *drawn;
    uint8_t placed = 0;
    int32_t count = QUESTION_CHOICE_COUNT(drawn);
    for (int32_t place = 0; place < count && !drawn->keeps_order; place++) {
        int32_t choice = take_unused(&placed, rng_below(&rng, count - place));
        memcpy(question->choices[place], drawn->choices[choice], CHOICE_SIZE);
        question->right = choice == drawn->right ? place : question->right;
    }
    return true;
}
