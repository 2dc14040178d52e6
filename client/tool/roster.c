#include "client/tool/roster.h"

#include "base/alloc.h"
#include "base/csv.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"
#include "protocol/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ABSENT = -1, HEADINGS_MAX = 20, SECRET_ID_MIN = 4 };

typedef enum { FULL_NAME, FIRST_NAME, LAST_NAME, ID, EMAIL, BOT, FIELDS } field_t;

/* As csv_key() gives them, the best first. An export has several of each, and leaves some empty. */
static const char *const HEADINGS[FIELDS][HEADINGS_MAX] = {
    [FULL_NAME] = {"name", "fullname", "studentname", "student", "displayname", "sortablename",
                   "firstnamelastname", "firstnamesurname", "playername", "player"},
    [FIRST_NAME] = {"firstname", "givenname", "givennames", "forename", "first", "vorname",
                    "prénom", "nombre"},
    [LAST_NAME] = {"lastname", "surname", "familyname", "last", "nachname", "nom", "nomdefamille",
                   "apellido", "apellidos"},
    [ID] = {"idnumber", "sisuserid", "sisid", "studentid", "studentnumber", "studentno", "student#",
            "idnummer", "matrikelnummer", "numérodidentification", "númerodeid", "orgdefinedid",
            "sid", "id", "userid", "sisloginid", "loginid", "username", "identifier"},
    [EMAIL] = {"emailaddress", "email", "mail", "emailadresse", "adressedecourriel",
               "direccióndecorreo"},
    [BOT] = {"bot"},
};

typedef struct {
    int32_t places[FIELDS][HEADINGS_MAX]; /* or ABSENT */
    bool has[FIELDS];
    bool is_of_canvas;
    const char *twice; /* a heading of two columns */
} columns_t;

static columns_t find_columns(const char *const *cells, int32_t count)
{
    columns_t columns = {0};
    memset(columns.places, ABSENT, sizeof columns.places);
    for (int32_t place = 0; place < count; place++) {
        char key[CSV_KEY_SIZE];
        csv_key(cells[place], key);
        columns.is_of_canvas |= strcmp(key, "sisloginid") == 0 || strcmp(key, "sisuserid") == 0;
        for (int32_t field = 0; field < FIELDS && key[0]; field++) {
            int32_t rank = text_find(key, HEADINGS[field], HEADINGS_MAX);
            if (rank >= 0 && columns.places[field][rank] == ABSENT) {
                columns.places[field][rank] = place;
                columns.has[field] = true;
            } else if (rank >= 0 &&
                       text_equal_any_case(cells[place], cells[columns.places[field][rank]])) {
                columns.twice = cells[place];
            }
        }
    }
    return columns;
}

static bool has_names(const columns_t *columns)
{
    return columns->has[FULL_NAME] || columns->has[FIRST_NAME] || columns->has[LAST_NAME];
}

static int32_t rate_header(const char *const *cells, int32_t count, const void *needs_bots)
{
    columns_t columns = find_columns(cells, count);
    int32_t fields = 0;
    for (int32_t field = 0; field < FIELDS; field++) {
        fields += columns.has[field];
    }
    bool is_whole = has_names(&columns) && (columns.has[BOT] || !*(const bool *)needs_bots);
    return is_whole ? CSV_WHOLE_HEADER : fields;
}

static bool check_header(csv_t *csv, const columns_t *columns, bool needs_bots)
{
    bool lacks_bots = needs_bots && !columns->has[BOT];
    bytes_t header = {0};
    csv_quote_header(csv, &header);
    if (!has_names(columns)) {
        csv_fail(csv, "the header lacks name (or first name and last name)%s; it has %s",
                 lacks_bots ? " and bot" : "", bytes_text(&header));
    } else if (lacks_bots) {
        csv_fail(csv,
                 "the header lacks bot: add that column, with each student's level or command; it "
                 "has %s",
                 bytes_text(&header));
    } else if (columns->twice) {
        csv_fail(csv, "two columns are named \"%.40s\"", columns->twice);
    }
    bytes_free(&header);
    return has_names(columns) && !lacks_bots && !columns->twice;
}

/* The first of the field's columns that has something in this row, or HEADINGS_MAX. */
static int32_t first_filled(const csv_t *csv, const columns_t *columns, field_t field)
{
    int32_t rank = 0;
    while (rank < HEADINGS_MAX && (columns->places[field][rank] == ABSENT ||
                                   !csv_text(csv, (size_t)columns->places[field][rank])[0])) {
        rank++;
    }
    return rank;
}

static const char *cell_of(const csv_t *csv, const columns_t *columns, field_t field, int32_t rank)
{
    return rank < HEADINGS_MAX ? csv_text(csv, (size_t)columns->places[field][rank]) : "";
}

static const char *field_of(const csv_t *csv, const columns_t *columns, field_t field)
{
    return cell_of(csv, columns, field, first_filled(csv, columns, field));
}

/* Canvas writes "Lovelace, Ada". Under the heading `name`, what is a player's name already stays as
 * it was typed. */
static char *read_full_name(const csv_t *csv, const columns_t *columns)
{
    const char *whole = field_of(csv, columns, FULL_NAME), *comma = strchr(whole, ',');
    char name[NAME_SIZE];
    bytes_t joined = {0};
    const char *first = field_of(csv, columns, FIRST_NAME),
               *last = field_of(csv, columns, LAST_NAME);
    /* Beside just one of the two, `name` heads the other, unless its cell has that part already. */
    bool is_half = first_filled(csv, columns, FULL_NAME) == 0 &&
                   columns->has[FIRST_NAME] != columns->has[LAST_NAME] &&
                   !strstr(whole, columns->has[FIRST_NAME] ? first : last);
    if (!whole[0] || is_half) {
        bytes_printf(&joined, "%s %s", first[0] ? first : whole, last[0] ? last : whole);
    } else if (!comma || (first_filled(csv, columns, FULL_NAME) == 0 &&
                          name_normalise(whole, name, &(error_text_t){0}))) {
        bytes_add_text(&joined, whole);
    } else {
        bytes_printf(&joined, "%s %.*s", comma + 1, (int)(comma - whole), whole);
    }
    for (size_t i = 0; i < joined.size; i++) {
        joined.data[i] = joined.data[i] == '\n' || joined.data[i] == '\t' ? ' ' : joined.data[i];
    }
    span_t trimmed = span_trim(bytes_span(&joined));
    char *full_name = alloc_zeroed(trimmed.size + 1, 1);
    if (trimmed.size > 0) {
        memcpy(full_name, trimmed.data, trimmed.size);
    }
    bytes_free(&joined);
    return full_name;
}

/* Canvas puts rows about the assignments below its header, and its own test student at the end.
 * They get a bot too when a teacher fills that column down. A teacher may add a row of sums, and
 * text that was copied from a chat ends with a fence. */
static bool is_student(const student_t *student, const columns_t *columns)
{
    static const char *const of_canvas[] = {"Points Possible", "Test Student"};
    static const char *const others[] = {"Total",   "Totals",          "Sum",
                                         "Average", "Overall average", "```"};
    bool is_blank = !student->full_name[0] && !student->has_account;
    if (is_blank || text_find(student->full_name, of_canvas, COUNT_OF(of_canvas)) >= 0) {
        return student->bot[0] && !columns->is_of_canvas;
    }
    return student->bot[0] || text_find(student->full_name, others, COUNT_OF(others)) < 0;
}

static void student_free(student_t *student)
{
    free(student->full_name);
    free(student->id);
    free(student->email);
    free(student->bot);
}

/* Numbers of different kinds cannot be compared, so all ids come from one column: the best that is
 * not empty. Returns its rank. */
static int32_t choose_id_column(span_t file, bool needs_bots, const columns_t *columns)
{
    faults_t ignored = {0};
    csv_t *csv = csv_open_rated(file, rate_header, &needs_bots, &ignored);
    int32_t best = HEADINGS_MAX;
    for (int32_t row = 0; row < ROSTER_STUDENTS_MAX && csv_next(csv); row++) {
        best = min_i32(best, first_filled(csv, columns, ID));
    }
    csv_close(csv, &(error_text_t){0});
    faults_free(&ignored);
    return best;
}

static void read_students(csv_t *csv, const columns_t *columns, int32_t id_rank, roster_t *roster)
{
    while (csv_next(csv)) {
        const char *email = field_of(csv, columns, EMAIL);
        const char *id = cell_of(csv, columns, ID, id_rank);
        id = id[0] ? id : email;
        student_t student = {
            .line = csv_line(csv),
            .full_name = read_full_name(csv, columns),
            .id = strdup(id + (id[0] == '\'')), /* a spreadsheet's mark for a number kept as text */
            .email = strdup(email),
            .has_account = email[0] || field_of(csv, columns, ID)[0],
            .bot = strdup(field_of(csv, columns, BOT)),
        };
        if (!is_student(&student, columns)) {
            student_free(&student);
        } else if (roster->count == ROSTER_STUDENTS_MAX) {
            csv_fail(csv, "a roster may have at most %d students", ROSTER_STUDENTS_MAX);
            student_free(&student);
            return;
        } else {
            roster->students =
                alloc_resize(roster->students, (size_t)roster->count + 1, sizeof student);
            roster->students[roster->count++] = student;
        }
    }
}

/* Some lists have the address or the id in the name's cell too. An id such as 1 or ada is left
 * there, since it may well be part of the name. */
static bool is_private(const char *word, const student_t *student)
{
    const char *at = strchr(word + 1, '@');
    bool id_is_secret = strlen(student->id) >= SECRET_ID_MIN && strpbrk(student->id, "0123456789");
    for (const char *rest = word; id_is_secret && *rest; rest++) {
        if (span_take_prefix(&(span_t){(const uint8_t *)rest, strnlen(rest, STUDENT_ID_SIZE)},
                             student->id)) {
            return true;
        }
    }
    return at && (strchr(at, '.') || text_equal_any_case(word, student->email));
}

static span_t first_characters(const char *text, int32_t count)
{
    span_t whole = span_of_text(text), rest = whole;
    for (; count > 0 && rest.size > 0; count--) {
        text_take_character(&rest);
    }
    return (span_t){whole.data, whole.size - rest.size};
}

/* Makes a name of as much of the text as fits before the ending. */
static bool fit_name(const char *text, const char *ending, char name[NAME_SIZE],
                     error_text_t *error)
{
    span_t start =
        first_characters(text, NAME_CHARACTERS_MAX - span_characters(span_of_text(ending)));
    char typed[2 * NAME_SIZE];
    snprintf(typed, sizeof typed, "%.*s%s", (int)start.size, (const char *)start.data, ending);
    return name_normalise(typed, name, error);
}

/* The whole name if it fits, or else the first name and an initial, as in "Alexandra E." */
static bool derive_name(student_t *student, error_text_t *error)
{
    bytes_t public = {0};
    char *words = strdup(student->full_name), *rest = NULL;
    const char *first = NULL, *last = NULL;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        if (!is_private(word, student)) {
            bytes_printf(&public, "%s%s", first ? " " : "", word);
            last = first && word[0] != '(' ? word : last;
            first = first ? first : word;
        }
    }
    span_t initial = first_characters(last ? last : "", 1);
    char ending[16] = "";
    if (last) {
        snprintf(ending, sizeof ending, " %.*s.", (int)initial.size, (const char *)initial.data);
    }
    bool done = name_normalise(first ? bytes_text(&public) : "Student", student->name, error) ||
                (first && fit_name(first, ending, student->name, error));
    free(words);
    bytes_free(&public);
    return done;
}

/* A spreadsheet shows a long number as 1.23457E+11, and saves it so. */
static bool is_rounded(const char *id)
{
    size_t digits = strspn(id, "0123456789.,");
    return digits > 0 && strncmp(id + digits, "E+", 2) == 0;
}

static void check_student(student_t *student, bool others_have_ids, faults_t *faults)
{
    error_text_t error;
    if (strlen(student->id) >= STUDENT_ID_SIZE ||
        text_printable_length(span_of_text(student->id)) < 0) {
        faults_add(faults, student->line, "an id is printable text of at most %d bytes",
                   STUDENT_ID_SIZE - 1);
    } else if (is_rounded(student->id)) {
        faults_add(faults, student->line,
                   "a spreadsheet has rounded the id to %s; format that column as text",
                   student->id);
    } else if (!student->full_name[0]) {
        faults_add(faults, student->line, "the name is empty");
    } else if (others_have_ids && !student->has_account && !student->bot[0]) {
        faults_add(faults, student->line,
                   "\"%.64s\" has no id and no bot; give the student an id, or delete the row if "
                   "it is a note",
                   student->full_name);
    } else if (!derive_name(student, &error)) {
        faults_add(faults, student->line, "player \"%.64s\": %s", student->full_name, error.text);
    }
}

static void check_repeats(const roster_t *roster, const uint64_t *hashes, faults_t *faults)
{
    for (int32_t i = 0; i < roster->count; i++) {
        const student_t *student = &roster->students[i];
        for (int32_t j = 0; j < i && student->name[0]; j++) {
            const student_t *other = &roster->students[j];
            if (student->id[0] && text_equal_any_case(student->id, other->id)) {
                faults_add(faults, student->line, "the id \"%.64s\" is in line %d too", student->id,
                           other->line);
                break;
            }
            if (!student->id[0] && !other->id[0] && hashes[i] == hashes[j] &&
                text_equal_any_case(student->full_name, other->full_name)) {
                faults_add(faults, student->line,
                           "two players are called \"%.64s\", here and in line %d; tell them apart "
                           "in a column named id",
                           student->full_name, other->line);
                break;
            }
        }
    }
}

static bool is_among(uint64_t hash, const uint64_t *hashes, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (hashes[i] == hash) {
            return true;
        }
    }
    return false;
}

/* The second Sam Sample becomes "Sam Sample 2". */
static void number_namesakes(roster_t *roster, uint64_t *hashes)
{
    int32_t *numbers = alloc_zeroed((size_t)roster->count + 1, sizeof *numbers);
    for (int32_t i = 0; i < roster->count; i++) {
        char *name = roster->students[i].name, plain[NAME_SIZE];
        int32_t first = 0;
        while (hashes[first] != hashes[i]) {
            first++;
        }
        if (first == i || !name[0]) {
            continue;
        }
        memcpy(plain, name, NAME_SIZE);
        do {
            char ending[16];
            snprintf(ending, sizeof ending, " %d", 2 + numbers[first]++);
            fit_name(plain, ending, name, &(error_text_t){0});
        } while (is_among(name_hash(name), hashes, roster->count));
        hashes[i] = name_hash(name);
    }
    free(numbers);
}

static void name_students(roster_t *roster, faults_t *faults)
{
    uint64_t *hashes = alloc_zeroed((size_t)roster->count + 1, sizeof *hashes);
    bool has_ids = false;
    for (int32_t i = 0; i < roster->count; i++) {
        has_ids |= roster->students[i].id[0] != 0;
    }
    for (int32_t i = 0; i < roster->count; i++) {
        check_student(&roster->students[i], has_ids, faults);
        hashes[i] = name_hash(roster->students[i].name);
    }
    check_repeats(roster, hashes, faults);
    number_namesakes(roster, hashes);
    free(hashes);
}

bool roster_read(span_t file, bool needs_bots, roster_t *roster, faults_t *faults)
{
    *roster = (roster_t){0};
    csv_t *csv = csv_open_rated(file, rate_header, &needs_bots, faults);
    if (!csv) {
        return false;
    }
    int32_t count = 0;
    const char *const *headings = csv_headings(csv, &count);
    columns_t columns = find_columns(headings, count);
    if (check_header(csv, &columns, needs_bots)) {
        read_students(csv, &columns, choose_id_column(file, needs_bots, &columns), roster);
        name_students(roster, faults);
    }
    if (roster->count == 0 && faults->count == 0) {
        faults_add(faults, 0, "there are no students below the header");
    }
    return csv_close(csv, &(error_text_t){0});
}

void roster_free(roster_t *roster)
{
    for (int32_t i = 0; i < roster->count; i++) {
        student_free(&roster->students[i]);
    }
    free(roster->students);
    *roster = (roster_t){0};
}
