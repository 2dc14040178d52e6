#include "client/render/sound/notation.h"

#include <stdlib.h>
#include <string.h>

static bool take_character(const char **text, char wanted)
{
    bool there = **text == wanted;
    *text += there;
    return there;
}

static bool take_pitch(const char **text, int32_t *pitch)
{
    static const int32_t ABOVE_C[] = {9, 11, 0, 2, 4, 5, 7};
    const char *at = *text;
    if (*at < 'A' || *at > 'G') {
        return false;
    }
    int32_t semitones = ABOVE_C[*at++ - 'A'];
    semitones += take_character(&at, '#');
    if (*at < '0' || *at > '7') {
        return false;
    }
    *pitch = 12 * (*at - '0' + 1) + semitones;
    *text = at + 1;
    return true;
}

bool piece_take_note(const char **notes, note_t *note)
{
    *note = (note_t){.steps = 1};
    *notes += strspn(*notes, " |");
    const char *at = *notes;
    if (!take_character(&at, '-') && !take_pitch(&at, &note->from)) {
        return false;
    }
    note->to = note->from;
    if (take_character(&at, '>') && !take_pitch(&at, &note->to)) {
        return false;
    }
    if (take_character(&at, ':')) {
        char *end = NULL;
        note->steps = (int32_t)strtol(at, &end, 10);
        at = end;
    }
    if (note->steps < 1) {
        return false;
    }
    *notes = at;
    return true;
}
