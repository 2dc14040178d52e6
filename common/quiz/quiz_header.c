#include "quiz/quiz_header.h"

#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Hundreds of rows may be rated, and each may be very wide. */
enum { RATED_CELLS_MAX = 200 };

/* A vague heading, such as "text" or "key", counts only if the header has no clear one. */
typedef enum {
    OTHER,
    QUESTION,
    VAGUE_QUESTION,
    ANSWER,
    VAGUE_ANSWER,
    EXPLANATION,
    SETTING, /* of another game. It is not read, and cannot be a misspelt choice. */
    KIND,    /* of question, such as a poll */
    PICTURE,
    CHOICE,
    WRONG_CHOICE,
    ROLES,
} role_t;

/* A heading is one of the stems and then one of the endings, as csv_key() gives them. An ending of
 * "@" is a choice's letter or number. */
static const struct {
    role_t role;
    const char *stems, *endings;
} PATTERNS[] = {
    {QUESTION, "question questions", " text title stem prompt statement content body"},
    {VAGUE_QUESTION, "prompt stem statement text title q ques", ""},
    {ANSWER,
     "answer correct correctanswer correctanswers rightanswer correctoption rightoption "
     "correctchoice rightchoice correctans correctopt correctresponse",
     " letter label index idx number num no # id key text"},
    {VAGUE_ANSWER, "ans key solution right answers", ""},
    {EXPLANATION, "explanation answerexplanation explanations rationale feedback", " text"},
    {SETTING, "time timelimit timeinseconds seconds points", ""},
    {KIND, "type questiontype", ""},
    {PICTURE, "image questionimage picture", " link url"},
    {CHOICE,
     " choice choices option options answer answers opt ans alternative response answeroption "
     "answerchoice",
     "@ @text"},
    {WRONG_CHOICE,
     "wrong wronganswer wronganswers wrongoption wrongchoice incorrect incorrectanswer "
     "incorrectanswers incorrectoption incorrectchoice distractor distractors falseanswer",
     " @"},
};

typedef struct {
    role_t role;
    char label; /* of a choice, or 0 */
    char key[CSV_KEY_SIZE];
} heading_t;

/* Takes the next word off a list with single spaces. A word may be empty. */
static bool next_word(const char **list, span_t *word)
{
    if (!*list) {
        return false;
    }
    *word = (span_t){(const uint8_t *)*list, strcspn(*list, " ")};
    *list = (*list)[word->size] ? *list + word->size + 1 : NULL;
    return true;
}

static bool has_ending(const char *rest, const char *endings, char *label)
{
    for (span_t ending; next_word(&endings, &ending);) {
        size_t labels = span_take_prefix(&ending, "@");
        if ((!labels || (rest[0] && strchr("abcdefgh0123456789", rest[0]))) &&
            strlen(rest + labels) == ending.size &&
            memcmp(rest + labels, ending.data, ending.size) == 0) {
            *label = (char)(labels ? rest[0] : 0);
            return true;
        }
    }
    return false;
}

static heading_t read_heading(const char *text)
{
    /* Templates add advice, as in "Question - max 120 characters". */
    static const char *const advice[] = {"max", "choose", "optional", "required"};
    heading_t heading = {0};
    csv_key(text, heading.key);
    for (size_t i = 0; i < COUNT_OF(advice) && heading.key[0]; i++) {
        char *start = strstr(heading.key + 1, advice[i]);
        if (start) {
            *start = 0;
        }
    }
    for (size_t i = 0; i < COUNT_OF(PATTERNS) && heading.key[0]; i++) {
        const char *stems = PATTERNS[i].stems;
        for (span_t stem; next_word(&stems, &stem);) {
            if (strncmp(heading.key, (const char *)stem.data, stem.size) == 0 &&
                has_ending(heading.key + stem.size, PATTERNS[i].endings, &heading.label)) {
                heading.role = PATTERNS[i].role;
                return heading;
            }
        }
    }
    return heading;
}

static void count_roles(const char *const *cells, int32_t count, int32_t counts[ROLES])
{
    for (int32_t place = 0; place < count; place++) {
        counts[read_heading(cells[place]).role]++;
    }
}

int32_t quiz_header_rate(const char *const *cells, int32_t count, const void *context)
{
    (void)context;
    int32_t counts[ROLES] = {0};
    count_roles(cells, min_i32(count, RATED_CELLS_MAX), counts);
    bool has_question = counts[QUESTION] + counts[VAGUE_QUESTION] > 0;
    bool has_answer = counts[ANSWER] + counts[VAGUE_ANSWER] > 0;
    bool has_choices = counts[CHOICE] >= 2 || counts[WRONG_CHOICE] > 0;
    if (has_question && has_answer && has_choices) {
        return CSV_WHOLE_HEADER;
    }
    /* A row of data may have cells such as 1 and B too, so those alone make no header. */
    int32_t named = has_question + has_answer;
    return named > 0 ? 2 * named + has_choices : 0;
}

/* The first line of a heading, short enough for a message. */
typedef struct {
    char text[48];
} shown_t;

static shown_t show(const char *heading)
{
    shown_t shown;
    text_copy_printable(shown.text, sizeof shown.text,
                        span_trim((span_t){(const uint8_t *)heading, strcspn(heading, "\n")}));
    return shown;
}

static void report_lack(const csv_t *csv, int32_t line, const char *what, faults_t *faults)
{
    bytes_t quoted = {0};
    csv_quote_header(csv, &quoted);
    faults_add(faults, line, "the header lacks %s; it has %s", what, bytes_text(&quoted));
    bytes_free(&quoted);
}

void quiz_header_lacks_choices(const csv_t *csv, int32_t line, faults_t *faults)
{
    report_lack(csv, line,
                "the choices: give each a column of its own, headed a, b, c and d, or wrong 1, "
                "wrong 2 and wrong 3",
                faults);
}

static void add_to_set(csv_t *csv, column_set_t *set, int32_t place, const char *what)
{
    if (set->count == SAME_COLUMNS_MAX) {
        csv_fail(csv, "more than %d columns are headed as %s", SAME_COLUMNS_MAX, what);
    } else {
        set->places[set->count++] = place;
    }
}

static void add_choice(csv_t *csv, quiz_header_t *header, int32_t place, char label)
{
    int32_t choice = header->lists_wrong_choices ? header->choice_count
                     : label >= 'a'              ? label - 'a'
                                                 : label - '0' - header->first_number;
    if (choice == CHOICE_COLUMNS_MAX) {
        csv_fail(csv, "more than %d columns are headed as choices", CHOICE_COLUMNS_MAX);
    } else if (header->choices[choice] != NO_COLUMN) {
        csv_fail(csv, "the columns \"%s\" and \"%s\" are both headed as choice %c; rename one",
                 show(header->headings[header->choices[choice]]).text,
                 show(header->headings[place]).text, 'A' + choice);
    } else {
        header->choices[choice] = place;
        header->choice_count = max_i32(header->choice_count, choice + 1);
    }
}

static int32_t find_first_number(const char *const *headings, int32_t count)
{
    int32_t first = NO_COLUMN;
    for (int32_t place = 0; place < count && first != 0; place++) {
        heading_t heading = read_heading(headings[place]);
        if (heading.role == CHOICE && heading.label <= '9') {
            first = heading.label != '0';
        }
    }
    return first;
}

static void place_columns(csv_t *csv, quiz_header_t *header, int32_t count,
                          const int32_t counts[ROLES])
{
    for (int32_t place = 0; place < count; place++) {
        heading_t heading = read_heading(header->headings[place]);
        if (heading.role == (counts[QUESTION] ? QUESTION : VAGUE_QUESTION)) {
            add_to_set(csv, &header->questions, place, "the question");
        } else if (heading.role == (counts[ANSWER] ? ANSWER : VAGUE_ANSWER)) {
            add_to_set(csv, &header->answers, place, "the answer");
        } else if (heading.role == EXPLANATION &&
                   (header->explanation == NO_COLUMN || strcmp(heading.key, "explanation") == 0)) {
            header->explanation = place;
        } else if (heading.role == KIND) {
            header->kind = place;
        } else if (heading.role == PICTURE) {
            header->picture = place;
        } else if (heading.role == SETTING) {
            header->is_of_quizizz |= counts[KIND] > 0 && strcmp(heading.key, "timeinseconds") == 0;
        } else if (heading.role == CHOICE && header->lists_wrong_choices) {
            csv_fail(csv, "the header has both wrong answers and the choice \"%s\"; use one kind",
                     show(header->headings[place]).text);
        } else if (heading.role == CHOICE || heading.role == WRONG_CHOICE) {
            add_choice(csv, header, place, heading.label);
            if (counts[WRONG_CHOICE] == 1 && heading.key[strlen(heading.key) - 1] == 's') {
                csv_fail(csv,
                         "\"%s\" seems to hold several choices in one cell; give each a column of "
                         "its own, headed wrong 1, wrong 2 and wrong 3",
                         show(header->headings[place]).text);
            }
        }
    }
}

/* The heading of another choice, made from one that is there: "Option 4" from "Option 3". */
static shown_t relabel(const char *model, int32_t step)
{
    shown_t shown = show(model);
    shown.text[strcspn(shown.text, "(")] = 0;
    char label = read_heading(model).label, *found = NULL;
    for (char *at = shown.text; *at && label && !(found && label <= '9'); at++) {
        found = (*at | 0x20) == label ? at : found;
    }
    if (found) {
        found[0] = (char)(found[0] + step);
        found[1] = 0;
    }
    return shown;
}

/* As "Optoin 4" is like "Option 4": about as long, and with the same label at its end. */
static bool is_misspelt(const char *text, const char *wanted)
{
    heading_t heading = read_heading(text), model = read_heading(wanted);
    int32_t size = (int32_t)strlen(heading.key), wanted_size = (int32_t)strlen(model.key);
    if (heading.role != OTHER || size < 3 || wanted_size < 4 || abs(size - wanted_size) > 2 ||
        heading.key[size - 1] != model.label) {
        return false;
    }
    const char *end = text + strlen(text);
    bool ends_a_word = end[-1] >= 'a' && end[-2] >= 'a';
    return model.label <= '9' || !ends_a_word;
}

/* A column of choices that is not recognised would be dropped, and a row might still make sense. */
static void check_choices(const csv_t *csv, const quiz_header_t *header, int32_t count,
                          quiz_report_t *report)
{
    int32_t last = header->choice_count - 1, after = header->choices[last] + 1;
    for (int32_t choice = 0; choice <= last + 1; choice++) {
        if (choice <= last && header->choices[choice] != NO_COLUMN) {
            continue;
        }
        shown_t wanted = relabel(header->headings[header->choices[last]], choice - last);
        int32_t place = 0;
        while (place < count && !is_misspelt(header->headings[place], wanted.text)) {
            place++;
        }
        if (place < count) {
            faults_add(&report->faults, csv_line(csv),
                       "the header lacks \"%s\"; is \"%s\" a misspelling of it? If not, give that "
                       "column another name",
                       wanted.text, show(header->headings[place]).text);
        } else if (choice == 0 && header->answers.count > 0) {
            error_text_t what;
            error_set(&what,
                      "%s (if the others are the wrong choices, head them wrong 1 to wrong 3)",
                      wanted.text);
            report_lack(csv, csv_line(csv), what.text, &report->faults);
        } else if (choice <= last || (last == 0 && !header->lists_wrong_choices)) {
            report_lack(csv, csv_line(csv), wanted.text, &report->faults);
        } else if (choice + header->lists_wrong_choices < QUESTION_CHOICES && after < count &&
                   read_heading(header->headings[after]).role == OTHER) {
            faults_add(&report->warnings, csv_line(csv),
                       "column %d, \"%s\", is not read; if it holds a choice, head it \"%s\"",
                       after + 1, show(header->headings[after]).text, wanted.text);
        }
    }
}

static void describe(const quiz_header_t *header, const char *what, const int32_t *places,
                     int32_t count, bytes_t *out)
{
    for (int32_t i = 0; i < count; i++) {
        bytes_printf(out, "%s%s\"%s\"%s", i ? ", " : what, i ? "" : ": ",
                     show(header->headings[places[i]]).text, i == count - 1 ? "\n" : "");
    }
}

static bool is_among(int32_t place, const int32_t *places, int32_t count)
{
    while (count > 0 && places[count - 1] != place) {
        count--;
    }
    return count > 0;
}

static void describe_columns(const quiz_header_t *header, int32_t count, bytes_t *out)
{
    enum { UNREAD_MAX = 20 };
    int32_t unread[UNREAD_MAX], unread_count = 0;
    for (int32_t place = 0; place < count && unread_count < UNREAD_MAX; place++) {
        if (header->headings[place][0] && place != header->explanation &&
            !is_among(place, header->questions.places, header->questions.count) &&
            !is_among(place, header->answers.places, header->answers.count) &&
            !is_among(place, header->choices, header->choice_count)) {
            unread[unread_count++] = place;
        }
    }
    describe(header, "question", header->questions.places, header->questions.count, out);
    describe(header, header->lists_wrong_choices ? "wrong choices" : "choices", header->choices,
             header->choice_count, out);
    describe(header, "answer", header->answers.places, header->answers.count, out);
    describe(header, "explanation", &header->explanation, header->explanation != NO_COLUMN, out);
    describe(header, "not read", unread, unread_count, out);
}

bool quiz_header_read(csv_t *csv, quiz_header_t *header, quiz_report_t *report)
{
    int32_t count = 0, counts[ROLES] = {0};
    const char *const *headings = csv_headings(csv, &count);
    if (quiz_header_rate(headings, count, NULL) == 0) {
        bytes_t quoted = {0};
        csv_quote_header(csv, &quoted);
        faults_add(&report->faults, 0,
                   "found no header; the sheet needs a row that names its columns, such as "
                   "question, a, b, c, d, answer. Line %d has %s",
                   csv_line(csv), quoted.size ? bytes_text(&quoted) : "nothing");
        bytes_free(&quoted);
        return false;
    }
    count_roles(headings, count, counts);
    *header = (quiz_header_t){.headings = headings,
                              .explanation = NO_COLUMN,
                              .kind = NO_COLUMN,
                              .picture = NO_COLUMN,
                              .lists_wrong_choices = counts[WRONG_CHOICE] > 0,
                              .first_number = find_first_number(headings, count)};
    memset(header->choices, NO_COLUMN, sizeof header->choices);
    place_columns(csv, header, count, counts);
    if (header->choice_count > 0 && report->faults.count == 0) {
        check_choices(csv, header, count, report);
    }
    if (header->questions.count == 0) {
        report_lack(csv, csv_line(csv), "question, the column with the question's text",
                    &report->faults);
    }
    if (header->answers.count == 0) {
        report_lack(csv, csv_line(csv), "answer, the column that names the right choice",
                    &report->faults);
    }
    if (report->faults.count > 0 && header->choice_count == 0) {
        quiz_header_lacks_choices(csv, csv_line(csv), &report->faults);
    }
    if (report->faults.count == 0) {
        describe_columns(header, count, &report->columns);
    }
    return report->faults.count == 0;
}
