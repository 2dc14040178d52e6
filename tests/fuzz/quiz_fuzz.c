/* Whatever is read keeps the limits that the side panel and the protocol rely on. */
#include "tests/fuzz/fuzz_target.h"

#include "base/text.h"
#include "quiz/quiz.h"

#include <stdlib.h>

static void require_line(const char *text, int32_t least, int32_t most)
{
    int32_t length = text_printable_length(span_of_text(text));
    if (length < least || length > most) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    quiz_t quiz;
    error_text_t error;
    if (!quiz_read_csv((span_t){data, size}, &quiz, &error)) {
        require_line(error.text, 1, ERROR_TEXT_SIZE);
        return 0;
    }
    quiz_deck_t deck = {.seed = size};
    for (question_t question; quiz_deal(&deck, &quiz, &question);) {
        require_line(question.text, 1, QUESTION_CHARACTERS_MAX);
        require_line(question.explanation, 0, EXPLANATION_CHARACTERS_MAX);
        for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
            bool is_used = choice < QUESTION_CHOICE_COUNT(&question);
            require_line(question.choices[choice], is_used, is_used ? CHOICE_CHARACTERS_MAX : 0);
        }
        if (question.right < 0 || question.right >= QUESTION_CHOICE_COUNT(&question)) {
            abort();
        }
    }
    quiz_free(&quiz);
    return 0;
}
