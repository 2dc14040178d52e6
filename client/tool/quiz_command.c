/* `quiz check`: reads a file of questions, and prints them as the server would understand them.
 * What it has to say about the sheet goes to standard error. */
#include "client/tool/commands.h"

#include "platform/files.h"
#include "protocol/json/writer.h"
#include "quiz/quiz.h"

#include <stdio.h>

static json_t *question_to_json(const question_t *question)
{
    json_t *choices = json_array();
    for (int32_t choice = 0; choice < QUESTION_CHOICE_COUNT(question); choice++) {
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
    quiz_t quiz = {0};
    quiz_report_t report = {0};
    bool found = !args->failed && file_read(path, QUIZ_FILE_MAX, &file, error);
    if (found && quiz_read_sheet(bytes_span(&file), &quiz, &report)) {
        for (int32_t i = 0; i < quiz.count; i++) {
            print_json_line(stdout, question_to_json(&quiz.questions[i]));
        }
        print_json_line(stdout, json_pack("{si}", "questions", quiz.count));
        fflush(stdout); /* so that a terminal ends with the remarks */
    }
    fputs(bytes_text(&report.columns), stderr);
    for (int32_t i = 0; i < report.warnings.count; i++) {
        fprintf(stderr, "warning: %s\n", report.warnings.items[i].error.text);
    }
    bool done = found && command_report_faults(path, &report.faults, error);
    quiz_report_free(&report);
    quiz_free(&quiz);
    bytes_free(&file);
    return done;
}
