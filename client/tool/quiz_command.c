/* `quiz check`: reads a file of questions, and prints them as the server would understand them. */
#include "client/tool/commands.h"

#include "platform/files.h"
#include "protocol/json/writer.h"
#include "quiz/quiz.h"

#include <stdio.h>

static json_t *question_to_json(const question_t *question)
{
    json_t *choices = json_array();
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        json_array_append_new(choices, text_to_json(question->choices[choice]));
    }
    return json_pack("{so so so so}", "question", text_to_json(question->text), "choices", choices,
                     "answer", text_to_json(question->choices[question->right]), "explanation",
                     text_to_json(question->explanation));
}

bool command_quiz_check(args_t *args, error_text_t *error)
{
    const char *path = command_only_operand(args, "a CSV file of questions");
    bytes_t file = {0};
    quiz_t quiz;
    bool done = !args->failed && file_read(path, QUIZ_FILE_MAX, &file, error) &&
                quiz_read_csv(bytes_span(&file), &quiz, error);
    bytes_free(&file);
    if (!done) {
        return false;
    }
    for (int32_t i = 0; i < quiz.count; i++) {
        print_json_line(stdout, question_to_json(&quiz.questions[i]));
    }
    print_json_line(stdout, json_pack("{si}", "questions", quiz.count));
    quiz_free(&quiz);
    return true;
}
