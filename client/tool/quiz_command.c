#include "client/tool/commands.h"

#include "base/text.h"
#include "quiz/quiz.h"

#include <stdio.h>
#include <stdlib.h>

static void add_question(bytes_t *out, const question_t *question)
{
    bytes_add_text(out, "{\"question\":");
    text_add_json(out, question->text);
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        bytes_add_text(out, choice ? "," : ",\"choices\":[");
        text_add_json(out, question->choices[choice]);
    }
    bytes_add_text(out, "],\"answer\":");
    text_add_json(out, question->choices[question->right]);
    bytes_add_text(out, ",\"explanation\":");
    text_add_json(out, question->explanation);
    bytes_add_text(out, "}\n");
}

int command_quiz_check(args_t *args)
{
    bytes_t file = {0};
    if (!command_read_operand(args, "a CSV file of questions", QUIZ_FILE_MAX, &file)) {
        return EXIT_FAILURE;
    }
    error_text_t error;
    quiz_t quiz;
    bool done = quiz_read_csv(bytes_span(&file), &quiz, &error);
    bytes_free(&file);
    if (!done) {
        return command_fail(&error);
    }
    bytes_t out = {0};
    for (int32_t i = 0; i < quiz.count; i++) {
        add_question(&out, &quiz.questions[i]);
    }
    bytes_printf(&out, "{\"questions\":%d}", quiz.count);
    puts(bytes_text(&out));
    bytes_free(&out);
    quiz_free(&quiz);
    return EXIT_SUCCESS;
}
