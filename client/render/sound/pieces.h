/* The game's own music and effects, written out as text. All keep to C major and A minor, so that
 * any may sound together.
 *
 * A part is a row of notes with spaces between them. "C5" lasts one step and "F#4:3" three;
 * "C4>G4:2" slides; "-" is a rest. '|' marks a bar, for the reader and the tests. */
#pragma once

#include "client/render/sound/effect.h"

#include <stdbool.h>
#include <stdint.h>

enum { PARTS_MAX = 5 };

typedef enum {
    INSTRUMENT_FLUTE,
    INSTRUMENT_REED,
    INSTRUMENT_PLUCK,
    INSTRUMENT_BELL,
    INSTRUMENT_BASS,
    INSTRUMENT_DROP,  /* short and round; low down it is a drum */
    INSTRUMENT_BRUSH, /* noise, whatever the note */
    INSTRUMENTS,
} instrument_t;

typedef struct {
    instrument_t instrument;
    int32_t level; /* in percent of full scale */
    const char *notes;
} part_t;

/* When it is looped, each part starts again at its own end. */
typedef struct {
    int32_t step_ms;
    part_t parts[PARTS_MAX];
} piece_t;

typedef struct {
    int32_t from, to; /* MIDI pitches; 0 in a rest */
    int32_t steps;
} note_t;

/* Takes a note off the front. False at the end, and where the text is no note. */
bool piece_take_note(const char **notes, note_t *note);

extern const piece_t EFFECT_PIECES[SOUND_EFFECTS];
extern const piece_t LOOP_PIECES[LOOPS];
extern const piece_t TUNE_PIECES[TUNES];
