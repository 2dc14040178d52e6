/* Reads a quiz from a spreadsheet. Teachers name the columns and the right answer in several ways,
 * so this tries each known header, and takes an answer as a letter, a number or the text of a
 * choice. */
#include "base/alloc.h"
#include "base/csv.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"
#include "quiz/quiz.h"

#include <string.h>

enum {
    COLUMN_QUESTION,
    COLUMN_CHOICES,
    COLUMN_ANSWERS = COLUMN_CHOICES + QUESTION_CHOICES,
    COLUMN_EXPLANATION = COLUMN_ANSWERS + 4,
    COLUMNS,
    NONE = -1,
};

#define HEADER(prefix, a, b, c, d)                                                                 \
    {                                                                                              \
        "question", prefix a, prefix b, prefix c, prefix d, "answer", "correct", "correct answer", \
            "right answer", "explanation"                                                          \
    }
#define LETTERED(prefix) HEADER(prefix, "a", "b", "c", "d")
#define NUMBERED(prefix) HEADER(prefix, "1", "2", "3", "4")

static const char *const HEADERS[][COLUMNS] = {
    LETTERED(""),        NUMBERED(""),        LETTERED("choice "), NUMBERED("choice "),
    LETTERED("option "), NUMBERED("option "), LETTERED("answer "), NUMBERED("answer "),
};

/* The ways to name the right choice. */
enum { BY_LETTER, BY_NUMBER, BY_TEXT, WAYS };

/* An answer of 2 may mean the second choice, or the choice "2". The file's other rows decide. */
typedef struct {
    int32_t line;
    int32_t choices[WAYS]; /* or NONE */
} answer_cell_t;

typedef struct {
    csv_t *csv;
    size_t answer_column;
    answer_cell_t answers[QUIZ_QUESTIONS_MAX + 1];
    bool ways_used[WAYS]; /* by a row that can be read in no other way */
} quiz_reader_t;

static bool is_space(int32_t character)
{
    return character == ' ' || character == '\n' || character == '\t' || character == 0xA0 ||
           character == '\v' || character == 0x2028 || character == 0x2029;
}

/* Soft hyphens, zero-width spaces and marks of direction come along with pasted text. */
static bool is_invisible(int32_t character)
{
    return character == 0xAD || (character >= 0x200B && character <= 0x200F) || character == 0xFEFF;
}

/* Makes one line of a cell, in `to`, which has room for four bytes a character. */
static bool take_text(csv_t *csv, size_t column, const char *what, char *to, int32_t characters_max)
{
    bytes_t line = {0};
    bool gap = false;
    for (span_t rest = span_of_text(csv_text(csv, column)); rest.size > 0;) {
        const uint8_t *start = rest.data;
        int32_t character = text_take_character(&rest);
        if (is_space(character)) {
            gap = line.size > 0;
        } else if (!is_invisible(character)) {
            bytes_add_text(&line, gap ? " " : "");
            bytes_add(&line, start, (size_t)(rest.data - start));
            gap = false;
        }
    }
    int32_t length = text_printable_length(bytes_span(&line));
    bool done = false;
    if (length < 0) {
        csv_fail(csv, "%s has a character that cannot be shown", what);
    } else if (length > characters_max) {
        csv_fail(csv, "%s has %d characters, and the limit is %d", what, length, characters_max);
    } else if (length == 0 && column != COLUMN_EXPLANATION) {
        csv_fail(csv, "%s is empty", what);
    } else {
        memcpy(to, bytes_text(&line), line.size + 1);
        done = true;
    }
    bytes_free(&line);
    return done;
}

static bool take_choices(csv_t *csv, question_t *question)
{
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        char what[] = "choice A";
        what[sizeof what - 2] = (char)('A' + choice);
        char *text = question->choices[choice];
        if (!take_text(csv, (size_t)COLUMN_CHOICES + choice, what, text, CHOICE_CHARACTERS_MAX)) {
            return false;
        }
        for (int32_t other = 0; other < choice; other++) {
            if (strcmp(text, question->choices[other]) == 0) {
                csv_fail(csv, "choices %c and %c are the same", 'A' + other, 'A' + choice);
                return false;
            }
        }
    }
    return true;
}

/* As "B", "b)", "(B)", "Option B", or a spreadsheet's "2.0". */
static int32_t find_label(const char *answer, const char *labels)
{
    static const char *const endings[] = {"", ")", ".", ".0", ",0", ".00", ",00"};
    span_t rest = span_of_text(answer);
    (void)(span_take_prefix(&rest, "(") || span_take_prefix(&rest, "choice ") ||
           span_take_prefix(&rest, "option ") || span_take_prefix(&rest, "answer "));
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        if (span_take_prefix(&rest, (char[]){labels[choice], 0})) {
            bool ends = text_find((const char *)rest.data, endings, COUNT_OF(endings)) >= 0;
            return ends ? choice : NONE;
        }
    }
    return NONE;
}

/* Letter case is overlooked, unless it is what tells the choices apart. */
static int32_t find_text(const char *answer, const question_t *question)
{
    int32_t found = NONE, alike = 0;
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        if (strcmp(answer, question->choices[choice]) == 0) {
            return choice;
        }
        if (text_equal_any_case(answer, question->choices[choice])) {
            found = choice;
            alike++;
        }
    }
    return alike == 1 ? found : NONE;
}

static bool take_answer(quiz_reader_t *reader, const question_t *question, answer_cell_t *answer)
{
    char text[CHOICE_SIZE];
    if (!take_text(reader->csv, reader->answer_column, "the answer", text, CHOICE_CHARACTERS_MAX)) {
        return false;
    }
    *answer = (answer_cell_t){
        csv_line(reader->csv),
        {find_label(text, "abcd"), find_label(text, "1234"), find_text(text, question)},
    };
    int32_t ways = 0, last = 0;
    for (int32_t way = 0; way < WAYS; way++) {
        if (answer->choices[way] != NONE) {
            ways++;
            last = way;
        }
    }
    reader->ways_used[last] |= ways == 1;
    if (ways == 0) {
        csv_fail(reader->csv, "the answer must be A to D, 1 to 4 or a choice's text, not \"%s\"",
                 text);
    }
    return ways > 0;
}

/* A row that was pasted twice counts once, unless the two disagree. */
static bool is_repeat(const quiz_reader_t *reader, const quiz_t *quiz, const question_t *question)
{
    const answer_cell_t *answer = &reader->answers[quiz->count];
    for (int32_t i = 0; i < quiz->count; i++) {
        const question_t *other = &quiz->questions[i];
        if (strcmp(other->text, question->text) != 0 ||
            memcmp(other->choices, question->choices, sizeof other->choices) != 0) {
            continue;
        }
        if (memcmp(reader->answers[i].choices, answer->choices, sizeof answer->choices) != 0) {
            csv_fail(reader->csv, "this repeats line %d with another answer",
                     reader->answers[i].line);
        }
        return true;
    }
    return false;
}

static void take_row(quiz_reader_t *reader, quiz_t *quiz)
{
    csv_t *csv = reader->csv;
    question_t question = {0};
    if (!take_text(csv, COLUMN_QUESTION, "the question", question.text, QUESTION_CHARACTERS_MAX) ||
        !take_choices(csv, &question) ||
        !take_answer(reader, &question, &reader->answers[quiz->count]) ||
        !take_text(csv, COLUMN_EXPLANATION, "the explanation", question.explanation,
                   EXPLANATION_CHARACTERS_MAX) ||
        is_repeat(reader, quiz, &question)) {
        return;
    }
    if (quiz->count == QUIZ_QUESTIONS_MAX) {
        csv_fail(csv, "a quiz may have at most %d questions", QUIZ_QUESTIONS_MAX);
        return;
    }
    quiz->questions = alloc_resize(quiz->questions, (size_t)quiz->count + 1, sizeof question);
    quiz->questions[quiz->count++] = question;
}

static bool resolve_answer(const quiz_reader_t *reader, const answer_cell_t *answer, int32_t *right,
                           error_text_t *error)
{
    int32_t way = answer->choices[BY_LETTER] != NONE ? BY_LETTER : BY_NUMBER;
    int32_t by_label = answer->choices[way], by_text = answer->choices[BY_TEXT];
    if (by_label == NONE || by_text == NONE || by_label == by_text) {
        *right = max_i32(by_label, by_text);
        return true;
    }
    *right = reader->ways_used[way] ? by_label : by_text;
    return reader->ways_used[way] != reader->ways_used[BY_TEXT] ||
           FAIL(error,
                "line %d: the answer could mean choice %c by its place or choice %c by its text; "
                "write \"choice %c\" or \"choice %c\"",
                answer->line, 'A' + by_label, 'A' + by_text, 'A' + by_label, 'A' + by_text);
}

/* If no header fits, the error is the one for the first header. */
static bool open_table(quiz_reader_t *reader, span_t file, error_text_t *error)
{
    for (size_t i = 0; i < COUNT_OF(HEADERS) && !reader->csv; i++) {
        error_text_t ignored;
        reader->csv = csv_open(file, HEADERS[i], COLUMNS, COLUMN_ANSWERS, i ? &ignored : error);
    }
    if (!reader->csv) {
        return false;
    }
    for (size_t column = COLUMN_ANSWERS; column < COLUMN_EXPLANATION; column++) {
        if (csv_has_column(reader->csv, column)) {
            reader->answer_column = column;
            return true;
        }
    }
    csv_close(reader->csv, error);
    return FAIL(error, "the header lacks answer, the column that names the right choice");
}

bool quiz_read_csv(span_t file, quiz_t *quiz, error_text_t *error)
{
    *quiz = (quiz_t){0};
    if (file.size > QUIZ_FILE_MAX) {
        return FAIL(error, "the quiz is over the limit of %d MiB", QUIZ_FILE_MAX >> 20);
    }
    if (span_take_prefix(&(span_t){file.data, file.size}, "PK\3\4")) {
        return FAIL(error, "this is a workbook or an archive: save the sheet as CSV");
    }
    quiz_reader_t reader = {0};
    if (!open_table(&reader, file, error)) {
        return false;
    }
    while (csv_next(reader.csv)) {
        take_row(&reader, quiz);
    }
    bool done = csv_close(reader.csv, error) &&
                (quiz->count > 0 || FAIL(error, "there are no questions below the header"));
    for (int32_t i = 0; done && i < quiz->count; i++) {
        done = resolve_answer(&reader, &reader.answers[i], &quiz->questions[i].right, error);
    }
    if (!done) {
        quiz_free(quiz);
    }
    return done;
}
