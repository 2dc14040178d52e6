/* Reads a quiz from a spreadsheet, row by row. quiz_header says what the columns hold, and
 * quiz_answers which choice each answer names. A row that cannot be asked as it stands is a fault:
 * nothing is dropped or cut short. */
#include "base/alloc.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"
#include "quiz/choice_order.h"
#include "quiz/quiz_answers.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    csv_t *csv;
    quiz_header_t header;
    quiz_report_t *report;
    answer_row_t *answers; /* one for each question */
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

static const char *cell_at(const quiz_reader_t *reader, int32_t place)
{
    return place == NO_COLUMN ? "" : csv_text(reader->csv, (size_t)place);
}

/* Makes one line of a cell, in `to`, which has room for four bytes a character. */
static bool take_text(const quiz_reader_t *reader, int32_t place, const char *what, char *to,
                      int32_t characters_max)
{
    csv_t *csv = reader->csv;
    bytes_t line = {0};
    bool gap = false;
    for (span_t rest = span_of_text(cell_at(reader, place)); rest.size > 0;) {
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
    } else {
        memcpy(to, bytes_text(&line), line.size + 1);
        done = true;
    }
    bytes_free(&line);
    return done;
}

/* As 7, 7. or Q7, or empty. */
static bool is_question_number(const char *cell)
{
    cell += cell[0] == 'Q' && cell[1];
    return !cell[strspn(cell, "0123456789.")];
}

/* A sheet may have a question's number under "Question", and its text under "Question Text". */
static bool take_question(const quiz_reader_t *reader, question_t *question)
{
    const column_set_t *columns = &reader->header.questions;
    int32_t taken = NO_COLUMN;
    for (int32_t i = 0; i < columns->count; i++) {
        const char *cell = cell_at(reader, columns->places[i]);
        if (columns->count > 1 && is_question_number(cell)) {
            continue;
        }
        if (taken != NO_COLUMN && strcmp(cell, cell_at(reader, taken)) != 0) {
            csv_fail(reader->csv,
                     "\"%.40s\" and \"%.40s\" hold different questions; rename the column that is "
                     "not to be asked",
                     reader->header.headings[taken], reader->header.headings[columns->places[i]]);
            return false;
        }
        taken = columns->places[i];
    }
    if (take_text(reader, taken, "the question", question->text, QUESTION_CHARACTERS_MAX) &&
        !question->text[0]) {
        csv_fail(reader->csv, "the question is empty");
    }
    return question->text[0];
}

static bool is_true_or_false(const char *answer)
{
    static const char *const words[] = {"true", "false", "t", "f"};
    return text_find(answer, words, COUNT_OF(words)) >= 0;
}

static const char *first_answer(const quiz_reader_t *reader)
{
    return cell_at(reader, reader->header.answers.places[0]);
}

/* Finds the columns of this row's choices. Returns how many there are, or 0 after a fault. */
static int32_t find_choices(const quiz_reader_t *reader, int32_t places[CHOICE_COLUMNS_MAX + 1])
{
    const quiz_header_t *header = &reader->header;
    int32_t count = 0;
    if (header->lists_wrong_choices) {
        places[count++] = header->answers.places[0];
    }
    for (int32_t i = 0; i < header->choice_count; i++) {
        if (!cell_at(reader, header->choices[i])[0]) {
            continue;
        }
        if (!header->lists_wrong_choices && count < i) {
            csv_fail(reader->csv,
                     "choice %c is empty, but choice %c is not; fill it, or move the later choices "
                     "left and correct the answer",
                     'A' + count, 'A' + i);
            return 0;
        }
        places[count++] = header->choices[i];
    }
    if (count > QUESTION_CHOICES) {
        csv_fail(reader->csv,
                 "the question has %d choices, and the limit is %d; remove a wrong one, so that "
                 "\"%.40s\" is empty, and correct the answer if it moves",
                 count, QUESTION_CHOICES, header->headings[places[count - 1]]);
    } else if (count < QUESTION_CHOICES_MIN) {
        csv_fail(reader->csv,
                 "the question has %d choice%s, and needs 2 to 4; add some, or delete the row",
                 COUNTED(count));
    }
    return count >= QUESTION_CHOICES_MIN && count <= QUESTION_CHOICES ? count : 0;
}

static bool has_choices(const quiz_reader_t *reader)
{
    bool found = false;
    for (int32_t i = 0; i < reader->header.choice_count; i++) {
        found |= cell_at(reader, reader->header.choices[i])[0] != 0;
    }
    return found;
}

/* As "Venus|Earth|Pluto" or "['Venus', 'Earth']", under the only heading for wrong choices. */
static bool holds_several_choices(const quiz_reader_t *reader)
{
    const quiz_header_t *header = &reader->header;
    if (!header->lists_wrong_choices || header->choice_count != 1) {
        return false;
    }
    const char *wrong = cell_at(reader, header->choices[0]), *right = first_answer(reader);
    return (strpbrk(wrong, "|;") && !strpbrk(right, "|;")) || (wrong[0] == '[' && right[0] != '[');
}

static bool take_choices(const quiz_reader_t *reader, question_t *question)
{
    if (!has_choices(reader) && is_true_or_false(first_answer(reader))) {
        text_copy(question->choices[0], CHOICE_SIZE, "True");
        text_copy(question->choices[1], CHOICE_SIZE, "False");
        return true;
    }
    if (holds_several_choices(reader)) {
        csv_fail(reader->csv,
                 "\"%.40s\" seems to hold several choices in one cell; give each a column of its "
                 "own, headed wrong 1, wrong 2 and wrong 3",
                 reader->header.headings[reader->header.choices[0]]);
        return false;
    }
    int32_t places[CHOICE_COLUMNS_MAX + 1], count = find_choices(reader, places);
    for (int32_t choice = 0; choice < count; choice++) {
        error_text_t what;
        if (reader->header.lists_wrong_choices) {
            error_set(&what, "\"%.40s\"", reader->header.headings[places[choice]]);
        } else {
            error_set(&what, "choice %c", 'A' + choice);
        }
        char *text = question->choices[choice];
        if (!take_text(reader, places[choice], what.text, text, CHOICE_CHARACTERS_MAX)) {
            return false;
        }
        if (!text[0]) {
            csv_fail(reader->csv, "%s is empty", what.text);
            return false;
        }
        for (int32_t other = 0; other < choice; other++) {
            if (strcmp(text, question->choices[other]) == 0) {
                csv_fail(reader->csv, "choices %c and %c are the same, \"%s\"", 'A' + other,
                         'A' + choice, text);
                return false;
            }
        }
    }
    return count > 0;
}

static int compare_choices(const void *one, const void *other)
{
    int order = choice_refers_to_others(one) - choice_refers_to_others(other);
    return order ? order : strcmp(one, other);
}

static void choose_order(const quiz_reader_t *reader, question_t *question)
{
    int32_t count = QUESTION_CHOICE_COUNT(question), labelled = 0;
    for (int32_t choice = 0; choice < count; choice++) {
        const char *text = question->choices[choice];
        question->keeps_order |= choice_refers_to_others(text);
        labelled += (text[0] | 0x20) == 'a' + choice && (text[1] == ')' || text[1] == '.');
    }
    question->keeps_order |= labelled == count;
    question->keeps_order |= !reader->header.lists_wrong_choices &&
                             text_equal_any_case(question->choices[0], "true") &&
                             text_equal_any_case(question->choices[1], "false");
    /* Such a sheet always has the right choice first, so its order would give the answer away. */
    if (question->keeps_order && reader->header.lists_wrong_choices) {
        qsort(question->choices, (size_t)count, CHOICE_SIZE, compare_choices);
    }
}

static bool take_answers(const quiz_reader_t *reader, const question_t *question, answer_row_t *row)
{
    const column_set_t *columns = &reader->header.answers;
    *row = (answer_row_t){.line = csv_line(reader->csv)};
    bool has_answer = false;
    for (int32_t i = 0; i < columns->count; i++) {
        char text[CHOICE_SIZE];
        error_text_t error;
        answer_cell_t *cell = &row->cells[i];
        *cell = (answer_cell_t){UNNAMED, UNNAMED, UNNAMED};
        if (!take_text(reader, columns->places[i], "the answer", text, CHOICE_CHARACTERS_MAX)) {
            return false;
        }
        if (text[0] && !quiz_answer_read(text, question, cell, &error)) {
            csv_fail(reader->csv, "%s", error.text);
            return false;
        }
        if (reader->header.lists_wrong_choices) {
            cell->by_letter = cell->number = UNNAMED;
        }
        has_answer |=
            cell->by_letter != UNNAMED || cell->by_text != UNNAMED || cell->number != UNNAMED;
    }
    if (!has_answer) {
        csv_fail(reader->csv, "the answer is empty; name the right choice, or delete the row");
    }
    return has_answer;
}

/* Sheets that come from the web often have &quot; for a quote. It may be meant, so it stays. */
static bool warn_of_entity(const quiz_reader_t *reader, const char *text)
{
    for (const char *at = strchr(text, '&'); at; at = strchr(at + 1, '&')) {
        int size =
            1 +
            (int)strspn(at + 1, "#0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (size > 2 && at[size] == ';') {
            faults_add(&reader->report->warnings, csv_line(reader->csv),
                       "%.*s looks like an HTML entity, and is shown as it is written; type the "
                       "character itself",
                       size + 1, at);
            return true;
        }
    }
    return false;
}

/* Moodle's and Canvas's questions are pieces of a web page. One tag alone may be what is asked
 * about, so only a closing one counts. */
static bool warn_of_markup(const quiz_reader_t *reader, const char *text)
{
    static const char *const errors[] = {"#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#DIV/0!"};
    const char *tag = strstr(text, "</"), *end = tag ? strchr(tag, '>') : NULL;
    if (end) {
        faults_add(&reader->report->warnings, csv_line(reader->csv),
                   "%.*s looks like HTML, and is shown as it is written",
                   min_i32((int32_t)strspn(tag + 2, "abcdefghijklmnopqrstuvwxyz123456>"), 12) + 2,
                   tag);
    } else if (text_find(text, errors, COUNT_OF(errors)) >= 0) {
        faults_add(&reader->report->warnings, csv_line(reader->csv),
                   "%s is what a spreadsheet makes of a cell that starts with =, + or -; format "
                   "the cell as text, and type it again",
                   text);
        return true;
    }
    return end || warn_of_entity(reader, text);
}

static void warn_of_unread_cells(const quiz_reader_t *reader)
{
    const quiz_header_t *header = &reader->header;
    if (strchr(cell_at(reader, header->picture), '.')) {
        faults_add(&reader->report->warnings, csv_line(reader->csv),
                   "the game shows no picture; delete the row if the question needs it");
    }
    int32_t columns = 0;
    csv_headings(reader->csv, &columns);
    int32_t after = header->choice_count ? header->choices[header->choice_count - 1] + 1 : columns;
    if (after < columns && !header->headings[after][0] && cell_at(reader, after)[0]) {
        faults_add(&reader->report->warnings, csv_line(reader->csv),
                   "column %d has no heading, so \"%.40s\" is not one of the choices", after + 1,
                   cell_at(reader, after));
    }
}

/* A comma that is typed without quotes moves the later cells right. The last choice may then pass
 * for an answer, and the answer's letter for the explanation. */
static bool is_shifted(const quiz_reader_t *reader, const question_t *question)
{
    const char *letter = question->explanation, *answer = first_answer(reader);
    int32_t choice = (letter[0] | 0x20) - 'a';
    bool shifted = choice >= 0 && choice < QUESTION_CHOICES && !letter[1] &&
                   !reader->header.lists_wrong_choices &&
                   reader->header.explanation == reader->header.answers.places[0] + 1 &&
                   !text_equal_any_case(answer, letter) &&
                   strcmp(answer, question->choices[choice]) != 0;
    if (shifted) {
        csv_fail(reader->csv,
                 "the explanation is just \"%s\", so the cells seem to have moved; put a cell "
                 "that has a comma in double quotes",
                 letter);
    }
    return shifted;
}

/* The choices of a fill-in question are all right, and those of a poll are neither. */
static bool is_of_another_kind(const quiz_reader_t *reader)
{
    static const char *const kinds[] = {
        "poll",        "openended", "draw",      "fillintheblank", "fillintheblanks",
        "shortanswer", "essay",     "wordcloud", "typeanswer",     "reorder"};
    char key[CSV_KEY_SIZE];
    const char *kind = cell_at(reader, reader->header.kind);
    csv_key(kind, key);
    if (text_find(key, kinds, COUNT_OF(kinds)) < 0) {
        return false;
    }
    csv_fail(
        reader->csv,
        "the game asks only multiple choice, and this is of the type \"%.40s\"; delete the row, "
        "or change its type and give it one right choice",
        kind);
    return true;
}

/* A row that was pasted twice counts once, unless the two disagree. */
static bool is_repeat(const quiz_reader_t *reader, const quiz_t *quiz, const question_t *question,
                      const answer_row_t *answer)
{
    for (int32_t i = 0; i < quiz->count; i++) {
        const question_t *other = &quiz->questions[i];
        if (strcmp(other->text, question->text) != 0 ||
            memcmp(other->choices, question->choices, sizeof other->choices) != 0) {
            continue;
        }
        if (memcmp(reader->answers[i].cells, answer->cells, sizeof answer->cells) != 0) {
            csv_fail(reader->csv, "this repeats line %d with another answer",
                     reader->answers[i].line);
        }
        return true;
    }
    return false;
}

/* Templates come with numbered rows that are still empty, and Quizizz's has a row of advice. */
static bool is_part_of_template(const quiz_reader_t *reader)
{
    const quiz_header_t *header = &reader->header;
    bool is_empty = !has_choices(reader) && !first_answer(reader)[0];
    for (int32_t i = 0; i < header->questions.count; i++) {
        is_empty &= is_question_number(cell_at(reader, header->questions.places[i]));
    }
    span_t question = span_of_text(cell_at(reader, header->questions.places[0]));
    span_t choice = span_of_text(cell_at(reader, header->choices[0]));
    return is_empty || (span_take_prefix(&question, "Text of the question") &&
                        span_take_prefix(&choice, "Text for option"));
}

/* Returns whether there is room for more. */
static bool take_row(quiz_reader_t *reader, quiz_t *quiz)
{
    question_t question = {0};
    answer_row_t answer;
    if (is_of_another_kind(reader) || !take_question(reader, &question) ||
        !take_choices(reader, &question)) {
        return true;
    }
    choose_order(reader, &question);
    if (!take_answers(reader, &question, &answer) ||
        !take_text(reader, reader->header.explanation, "the explanation", question.explanation,
                   EXPLANATION_CHARACTERS_MAX) ||
        is_shifted(reader, &question) || is_repeat(reader, quiz, &question, &answer)) {
        return true;
    }
    if (quiz->count == QUIZ_QUESTIONS_MAX) {
        csv_fail(reader->csv, "a quiz may have at most %d questions", QUIZ_QUESTIONS_MAX);
        return false;
    }
    bool warned =
        warn_of_markup(reader, question.text) || warn_of_markup(reader, question.explanation);
    for (int32_t choice = 0; choice < QUESTION_CHOICES && !warned; choice++) {
        warned = warn_of_markup(reader, question.choices[choice]);
    }
    warn_of_unread_cells(reader);
    size_t count = (size_t)quiz->count + 1;
    quiz->questions = alloc_resize(quiz->questions, count, sizeof question);
    reader->answers = alloc_resize(reader->answers, count, sizeof answer);
    reader->answers[quiz->count] = answer;
    quiz->questions[quiz->count++] = question;
    return true;
}

static void take_rows(quiz_reader_t *reader, quiz_t *quiz)
{
    int32_t header_line = csv_line(reader->csv);
    while (csv_next(reader->csv)) {
        if (is_part_of_template(reader)) {
            continue;
        }
        if (reader->header.choice_count == 0 && !is_true_or_false(first_answer(reader))) {
            quiz_header_lacks_choices(reader->csv, header_line, &reader->report->faults);
            return;
        }
        if (!take_row(reader, quiz)) {
            return;
        }
    }
}

bool quiz_read_sheet(span_t file, quiz_t *quiz, quiz_report_t *report)
{
    *quiz = (quiz_t){0};
    if (file.size > QUIZ_FILE_MAX) {
        faults_add(&report->faults, 0, "the quiz is over the limit of %d MiB", QUIZ_FILE_MAX >> 20);
        return false;
    }
    quiz_reader_t reader = {.csv = csv_open_rated(file, quiz_header_rate, NULL, &report->faults),
                            .report = report};
    if (!reader.csv) {
        return false;
    }
    if (quiz_header_read(reader.csv, &reader.header, report)) {
        take_rows(&reader, quiz);
        quiz_answers_settle(&reader.header, reader.answers, quiz, report);
    }
    if (quiz->count == 0 && report->faults.count == 0) {
        faults_add(&report->faults, 0, "there are no questions below the header");
    }
    free(reader.answers);
    bool done = csv_close(reader.csv, &(error_text_t){0});
    if (!done) {
        quiz_free(quiz);
    }
    return done;
}

void quiz_report_free(quiz_report_t *report)
{
    faults_free(&report->faults);
    faults_free(&report->warnings);
    bytes_free(&report->columns);
}

bool quiz_read_csv(span_t file, quiz_t *quiz, error_text_t *error)
{
    quiz_report_t report = {0};
    bool done = quiz_read_sheet(file, quiz, &report);
    if (!done) {
        faults_summarise(&report.faults, error);
    }
    quiz_report_free(&report);
    return done;
}
