#include "client/render/draw/bidi.h"

#include "base/numbers.h"
#include "base/text.h"

#include <utf8proc.h>

enum { FIRST_RIGHT_TO_LEFT = 0x590, HAMZA = 0x621, TATWEEL = 0x640, HAMZA_ALONE = 0xFE80 };

/* A letter's forms are in this order: alone, last, first, middle. One with two joins only the
 * letter before it. */
typedef struct {
    int32_t letter, first, count;
} forms_t;

/* How many forms each letter has from HAMZA on. They follow each other from HAMZA_ALONE. */
static const char FORM_COUNTS[] = "122224242444442222444444440000004444444224";

static const forms_t PERSIAN[] = {{0x67E, 0xFB56, 4}, {0x686, 0xFB7A, 4}, {0x698, 0xFB8A, 2},
                                  {0x6A9, 0xFB8E, 4}, {0x6AF, 0xFB92, 4}, {0x6CC, 0xFBFC, 4}};

bool bidi_is_cursive(int32_t character)
{
    return (character >= 0x600 && character <= 0x6FF) ||
           (character >= 0x900 && character <= 0xA7F) ||
           (character >= 0xFB50 && character <= 0xFDFF) ||
           (character >= HAMZA_ALONE && character <= 0xFEFC);
}

static forms_t forms_of(int32_t letter)
{
    forms_t forms = {letter, HAMZA_ALONE, 0};
    for (int32_t i = 0; FORM_COUNTS[i] && HAMZA + i <= letter; i++) {
        if (HAMZA + i == letter) {
            forms.count = FORM_COUNTS[i] - '0';
        } else {
            forms.first += FORM_COUNTS[i] - '0';
        }
    }
    for (size_t i = 0; i < COUNT_OF(PERSIAN); i++) {
        forms = PERSIAN[i].letter == letter ? PERSIAN[i] : forms;
    }
    return forms;
}

static int32_t class_of(int32_t character)
{
    return utf8proc_get_property(character)->bidi_class;
}

static bool is_mark(int32_t character)
{
    return class_of(character) == UTF8PROC_BIDI_CLASS_NSM;
}

static bool is_digit(int32_t character)
{
    return class_of(character) == UTF8PROC_BIDI_CLASS_EN ||
           class_of(character) == UTF8PROC_BIDI_CLASS_AN;
}

static bool is_right_to_left(int32_t character)
{
    return character >= FIRST_RIGHT_TO_LEFT && (class_of(character) == UTF8PROC_BIDI_CLASS_R ||
                                                class_of(character) == UTF8PROC_BIDI_CLASS_AL);
}

static void join_letters(int32_t *run, int32_t count)
{
    bool reached = false; /* by the letter before */
    for (int32_t i = 0; i < count; i++) {
        if (is_mark(run[i])) {
            continue;
        }
        int32_t next = i + 1;
        while (next < count && is_mark(run[next])) {
            next++;
        }
        forms_t forms = forms_of(run[i]);
        bool reaches = (forms.count == 4 || run[i] == TATWEEL) && next < count &&
                       (forms_of(run[next]).count > 1 || run[next] == TATWEEL);
        if (forms.count > 1) {
            run[i] = forms.first + reached + 2 * reaches;
        }
        reached = reaches;
    }
}

static void reverse(int32_t *run, int32_t count)
{
    for (int32_t i = 0; i < count / 2; i++) {
        int32_t kept = run[i];
        run[i] = run[count - 1 - i];
        run[count - 1 - i] = kept;
    }
}

/* Numbers still read from the left, marks still follow their letter, and brackets face inward. */
static void turn_round(int32_t *run, int32_t count)
{
    for (int32_t i = 0, end = 1; i < count; i = end++) {
        while (end < count && (is_mark(run[end]) || (is_digit(run[i]) && is_digit(run[end])))) {
            end++;
        }
        run[i] = run[i] == '(' ? ')' : run[i] == ')' ? '(' : run[i];
        reverse(run + i, end - i);
    }
    reverse(run, count);
}

/* A run reaches to its last letter before any left-to-right one. */
static int32_t run_end(const int32_t *glyphs, int32_t start, int32_t count)
{
    int32_t end = start + 1;
    for (int32_t i = end; i < count && class_of(glyphs[i]) != UTF8PROC_BIDI_CLASS_L; i++) {
        bool attached = i == end && (is_mark(glyphs[i]) || is_digit(glyphs[i]));
        end = is_right_to_left(glyphs[i]) || attached ? i + 1 : end;
    }
    return end;
}

int32_t bidi_arrange(span_t text, int32_t glyphs[BIDI_LINE_MAX])
{
    int32_t count = 0;
    while (text.size > 0 && count < BIDI_LINE_MAX) {
        glyphs[count++] = text_take_character(&text);
    }
    for (int32_t i = 0, end = 1; i < count; i = end++) {
        if (is_right_to_left(glyphs[i])) {
            end = run_end(glyphs, i, count);
            join_letters(glyphs + i, end - i);
            turn_round(glyphs + i, end - i);
        }
    }
    return count;
}
