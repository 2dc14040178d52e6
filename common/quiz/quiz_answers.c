#include "quiz/quiz_answers.h"

#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

/* What is known of the way in which one column names the choices. */
typedef struct {
    const char *heading;
    int shown; /* how many bytes of the heading go into a message */
    bool uses_letters, uses_numbers, uses_texts;
    int32_t counts_from[2]; /* the first line that shows it to count from 0, and from 1 */
    int32_t first_number;   /* UNNAMED until it is settled */
    bool has_asked;
} answer_column_t;

/* Letter case is overlooked, unless it is what tells the choices apart. */
static int32_t find_text(const char *answer, const question_t *question)
{
    int32_t found = UNNAMED, alike = 0;
    for (int32_t choice = 0; choice < QUESTION_CHOICE_COUNT(question); choice++) {
        if (strcmp(answer, question->choices[choice]) == 0) {
            return choice;
        }
        if (text_equal_any_case(answer, question->choices[choice])) {
            found = choice;
            alike++;
        }
    }
    return alike == 1 ? found : UNNAMED;
}

/* The place among the labels of "B", "b)", "(B)", "Option B", "option_b" or a spreadsheet's "2.0".
 */
static int32_t find_label(const char *answer, const char *labels)
{
    static const char *const endings[] = {"",    ")",    ".",      ".0",      ",0",     ".00",
                                          ",00", "E+00", ".0E+00", ".00E+00", ",00E+00"};
    span_t rest = span_of_text(answer);
    if (span_take_prefix(&rest, "choice") || span_take_prefix(&rest, "option") ||
        span_take_prefix(&rest, "answer")) {
        (void)(span_take_prefix(&rest, " ") || span_take_prefix(&rest, "_"));
    }
    (void)(span_take_prefix(&rest, "(") || span_take_prefix(&rest, "'"));
    for (int32_t place = 0; labels[place]; place++) {
        if (span_take_prefix(&rest, (char[]){labels[place], 0})) {
            return text_find((const char *)rest.data, endings, COUNT_OF(endings)) >= 0 ? place
                                                                                       : UNNAMED;
        }
    }
    return UNNAMED;
}

/* As "B) Mars", where both parts must agree, or as T and F for true and false. */
static int32_t find_short_text(const char *answer, const question_t *question)
{
    if (text_equal_any_case(answer, "t") || text_equal_any_case(answer, "f")) {
        return find_text((answer[0] | 0x20) == 't' ? "true" : "false", question);
    }
    if (strlen(answer) < 4 || !strchr(").:", answer[1]) || answer[2] != ' ') {
        return UNNAMED;
    }
    int32_t choice = find_text(answer + 3, question);
    return choice == (answer[0] | 0x20) - 'a' ? choice : UNNAMED;
}

static bool is_list(const char *text)
{
    return strpbrk(text, ",;&") && !text[strspn(text, "ABCDEabcde012345,;& ")];
}

bool quiz_answer_read(const char *text, const question_t *question, answer_cell_t *cell,
                      error_text_t *error)
{
    int32_t count = QUESTION_CHOICE_COUNT(question);
    *cell = (answer_cell_t){find_label(text, "abcd"), find_text(text, question),
                            find_label(text, "01234")};
    cell->by_letter = cell->by_letter < count ? cell->by_letter : UNNAMED;
    cell->number = cell->number <= count ? cell->number : UNNAMED;
    cell->by_text = cell->by_text != UNNAMED ? cell->by_text : find_short_text(text, question);
    if (cell->by_letter != UNNAMED || cell->by_text != UNNAMED || cell->number != UNNAMED) {
        return true;
    }
    if (is_list(text)) {
        return FAIL(error,
                    "the answer \"%s\" names several choices, and a question has one right choice; "
                    "name one and make the others wrong, or delete the row",
                    text);
    }
    return FAIL(error, "the answer must be A to %c, 1 to %d or a choice's text, not \"%s\"",
                'A' + count - 1, count, text);
}

/* The choice that a cell names if it can be read in only one way, and not as a number. */
static int32_t plain_choice(const answer_cell_t *cell)
{
    bool agree =
        cell->by_letter == UNNAMED || cell->by_text == UNNAMED || cell->by_letter == cell->by_text;
    return cell->number == UNNAMED && agree ? max_i32(cell->by_letter, cell->by_text) : UNNAMED;
}

static bool heading_has(const answer_column_t *column, const char *word)
{
    for (span_t rest = span_of_text(column->heading); rest.size > 0; rest = span_skip(rest, 1)) {
        if (span_take_prefix(&rest, word)) {
            return true;
        }
    }
    return false;
}

static bool is_index(const answer_column_t *column)
{
    return heading_has(column, "index") || heading_has(column, "idx");
}

static answer_column_t study_heading(const char *heading)
{
    answer_column_t column = {.heading = heading, .first_number = UNNAMED};
    column.shown = min_i32((int32_t)strcspn(heading, "\n"), 40);
    column.uses_letters = heading_has(&column, "letter");
    column.uses_texts = heading_has(&column, "text");
    /* The templates of Kahoot and Blooket have "Correct answer(s)", and take only numbers. */
    column.uses_numbers = is_index(&column) || heading_has(&column, "number") ||
                          heading_has(&column, "#") || heading_has(&column, "(s)");
    if (heading_has(&column, "(from 0") || heading_has(&column, "(0-")) {
        column.first_number = 0;
    } else if (heading_has(&column, "(from 1") || heading_has(&column, "(1-")) {
        column.first_number = 1;
    }
    column.uses_numbers |= column.first_number != UNNAMED;
    return column;
}

static void study_cell(answer_column_t *column, const answer_cell_t *cell, const answer_row_t *row,
                       int32_t columns, int32_t choices)
{
    column->uses_letters |= cell->by_letter != UNNAMED && cell->by_text == UNNAMED;
    column->uses_texts |=
        cell->by_text != UNNAMED && cell->by_letter == UNNAMED && cell->number == UNNAMED;
    if (cell->number == UNNAMED || cell->by_text != UNNAMED) {
        return;
    }
    column->uses_numbers = true;
    int32_t first = cell->number == 0 ? 0 : cell->number == choices ? 1 : UNNAMED;
    for (int32_t other = 0; other < columns && first == UNNAMED; other++) {
        int32_t choice = plain_choice(&row->cells[other]);
        first = choice != UNNAMED ? cell->number - choice : UNNAMED;
    }
    if ((first == 0 || first == 1) && !column->counts_from[first]) {
        column->counts_from[first] = row->line;
    }
}

static void settle_counting(answer_column_t *column, const quiz_header_t *header,
                            quiz_report_t *report)
{
    if (column->first_number != UNNAMED) {
        return;
    }
    if (column->counts_from[1]) {
        column->first_number = 1;
    } else if (column->counts_from[0] && header->first_number == 1 && !is_index(column)) {
        /* A 0 may as well stand for "no answer", and would then shift all the others. */
        faults_add(&report->faults, column->counts_from[0],
                   "this row counts from 0, but the choices are headed from 1; correct it, or add "
                   "\"(from 0)\" to the heading \"%.*s\"",
                   column->shown, column->heading);
        column->first_number = 0;
    } else if (column->counts_from[0]) {
        column->first_number = 0;
        if (header->first_number != 0) {
            faults_add(&report->warnings, column->counts_from[0],
                       "this row shows that \"%.*s\" counts from 0, so in every row 1 is the "
                       "second choice",
                       column->shown, column->heading);
        }
    } else if (header->first_number == 0 || (header->first_number == 1 && !is_index(column))) {
        column->first_number = header->first_number;
    }
}

/* Nothing in the sheet says how it counts. Under the headings that our own manual gives, a number
 * counts from 1, as the manual says. For any other heading the owner has to say. */
static void ask_for_counting(answer_column_t *column, quiz_report_t *report)
{
    static const char *const ours[] = {"answer", "correct", "correctanswer", "rightanswer"};
    char key[CSV_KEY_SIZE];
    csv_key(column->heading, key);
    bool is_ours = text_find(key, ours, COUNT_OF(ours)) >= 0;
    if (!column->has_asked) {
        faults_add(is_ours ? &report->warnings : &report->faults, 0,
                   "the numbers in \"%.*s\" could count from 0 or from 1%s; add \"(from 0)\" or "
                   "\"(from 1)\" to that heading, or give the answers as letters",
                   column->shown, column->heading,
                   is_ours ? ", and 1 is taken as the first choice" : "");
    }
    column->has_asked = true;
    column->first_number = is_ours ? 1 : UNNAMED;
}

static int32_t choice_of(answer_column_t *column, const answer_cell_t *cell, int32_t line,
                         int32_t choices, quiz_report_t *report)
{
    bool is_number = cell->number != UNNAMED;
    bool uses_labels = is_number ? column->uses_numbers : column->uses_letters;
    if (cell->by_text != UNNAMED &&
        ((!is_number && cell->by_letter == UNNAMED) || (column->uses_texts && !uses_labels))) {
        return cell->by_text;
    }
    if (is_number && column->first_number == UNNAMED && uses_labels) {
        ask_for_counting(column, report);
        if (column->first_number == UNNAMED) {
            return UNNAMED;
        }
    }
    int32_t first = column->first_number != 0;
    int32_t by_label = is_number ? cell->number - first : cell->by_letter;
    if (by_label < 0 || by_label >= choices) {
        if (cell->by_text == UNNAMED || (uses_labels && !column->uses_texts)) {
            faults_add(&report->faults, line,
                       "the answer is %d, but this sheet counts the choices from %d to %d",
                       cell->number, first, choices - 1 + first);
            return UNNAMED;
        }
        return cell->by_text;
    }
    if (cell->by_text != UNNAMED && cell->by_text != by_label &&
        uses_labels == column->uses_texts) {
        faults_add(&report->faults, line,
                   "the answer could mean choice %c by its place or choice %c by its text; write "
                   "\"choice %c\" or \"choice %c\"",
                   'A' + by_label, 'A' + cell->by_text, 'A' + by_label, 'A' + cell->by_text);
        return UNNAMED;
    }
    if (is_number && cell->by_text == UNNAMED && column->uses_texts) {
        faults_add(&report->warnings, line,
                   "other answers are a choice's text, but no choice here is \"%d\", so it is "
                   "taken as choice %c",
                   cell->number, 'A' + by_label);
    }
    return by_label;
}

static void settle_row(answer_column_t *columns, int32_t count, const answer_row_t *row,
                       question_t *question, quiz_report_t *report)
{
    const answer_column_t *named_by = NULL;
    for (int32_t i = 0; i < count; i++) {
        const answer_cell_t *cell = &row->cells[i];
        if (cell->by_letter == UNNAMED && cell->by_text == UNNAMED && cell->number == UNNAMED) {
            continue;
        }
        int32_t choice =
            choice_of(&columns[i], cell, row->line, QUESTION_CHOICE_COUNT(question), report);
        if (choice == UNNAMED) {
            return;
        }
        if (named_by && choice != question->right) {
            faults_add(
                &report->faults, row->line,
                "the columns disagree: \"%.*s\" names choice %c, and \"%.*s\" names choice %c",
                named_by->shown, named_by->heading, 'A' + question->right, columns[i].shown,
                columns[i].heading, 'A' + choice);
            return;
        }
        named_by = &columns[i];
        question->right = choice;
    }
}

void quiz_answers_settle(const quiz_header_t *header, const answer_row_t *rows, quiz_t *quiz,
                         quiz_report_t *report)
{
    answer_column_t columns[SAME_COLUMNS_MAX];
    int32_t count = header->answers.count;
    for (int32_t i = 0; i < count; i++) {
        columns[i] = study_heading(header->headings[header->answers.places[i]]);
        columns[i].uses_numbers |= header->is_of_quizizz;
        for (int32_t row = 0; row < quiz->count; row++) {
            study_cell(&columns[i], &rows[row].cells[i], &rows[row], count,
                       QUESTION_CHOICE_COUNT(&quiz->questions[row]));
        }
        settle_counting(&columns[i], header, report);
    }
    for (int32_t row = 0; row < quiz->count; row++) {
        settle_row(columns, count, &rows[row], &quiz->questions[row], report);
    }
}
