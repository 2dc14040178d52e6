#include "client/render/sound/pieces.h"

#include <stdlib.h>
#include <string.h>

/* Reading the notes */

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

/* The pieces */

const piece_t EFFECT_PIECES[SOUND_EFFECTS] = {
    [SOUND_MOVE] = {40, {{INSTRUMENT_DROP, 20, "E5"}}},
    [SOUND_SELECT] = {55, {{INSTRUMENT_PLUCK, 18, "G4 D5:2"}}},
    [SOUND_BACK] = {55, {{INSTRUMENT_PLUCK, 16, "D5 G4:2"}}},
    [SOUND_ERROR] = {70, {{INSTRUMENT_REED, 16, "E3 - E3:2"}, {INSTRUMENT_REED, 12, "F3 - F3:2"}}},
    [SOUND_SUMMONS] = {110,
                       {{INSTRUMENT_REED, 18, "G4 G4 C5:2 - G4 C5 E5:2 D5 G5:5"},
                        {INSTRUMENT_BASS, 14, "C3:5 E3:5 G3:5"}}},
    [SOUND_QUIZ_RIGHT] = {80,
                          {{INSTRUMENT_BELL, 18, "G5 A5 E6:4"},
                           {INSTRUMENT_PLUCK, 12, "-:2 C5:4"}}},
    [SOUND_QUIZ_WRONG] = {130, {{INSTRUMENT_FLUTE, 20, "F4 D4>B3:3"}}},
    [SOUND_EMOTE] = {55, {{INSTRUMENT_DROP, 26, "C5>G5 E5>C6"}}},

    /* It plays seven times a second, so it is soft, low and over before the next. */
    [SOUND_DOT] = {55, {{INSTRUMENT_DROP, 16, "G4"}}},
    [SOUND_PELLET] = {45,
                      {{INSTRUMENT_PLUCK, 17, "A3 E4 A4 B4 E5 A5:4"},
                       {INSTRUMENT_BASS, 18, "A2:8"}}},
    [SOUND_GHOST_EATEN] = {50,
                           {{INSTRUMENT_DROP, 30, "E5>E4:2"},
                            {INSTRUMENT_BELL, 19, "-:2 A5 D6 E6:3"}}},
    [SOUND_DEATH] = {105,
                     {{INSTRUMENT_REED, 22, "E5 F5 D5 - B4 C5 A4 - E4>A3:4"},
                      {INSTRUMENT_BASS, 16, "D3:4 E3:4 A2:4"}}},
    [SOUND_FRUIT] = {55, {{INSTRUMENT_BELL, 17, "E5 C6 G5 D6:3"}}},
    [SOUND_EXTRA_LIFE] = {85,
                          {{INSTRUMENT_BELL, 15, "C5 G5 D5 A5 E5 B5 C6:5"},
                           {INSTRUMENT_FLUTE, 11, "E4:2 F4:2 G4:2 E5:5"}}},
    [SOUND_RIVAL_EATEN] = {60,
                           {{INSTRUMENT_DROP, 32, "A4>A2:2"},
                            {INSTRUMENT_REED, 20, "-:2 D5 E5 - A5:4"},
                            {INSTRUMENT_BRUSH, 10, "C4:2"}}},
    [SOUND_CATCH] = {70,
                     {{INSTRUMENT_REED, 19, "A3 C4 E4>A4:3"}, {INSTRUMENT_DROP, 26, "A3>A2:2"}}},
    /* These come by the dozen, so it is as brief as a dot. */
    [SOUND_SMALL_GHOST_EATEN] = {40, {{INSTRUMENT_DROP, 22, "D4>A4 D5"}}},
    [SOUND_TEN_LINKS] = {45,
                         {{INSTRUMENT_BELL, 14, "D5 A5 D6 A6:3"}, {INSTRUMENT_BASS, 16, "D3:4"}}},
    [SOUND_RECORD] = {80,
                      {{INSTRUMENT_BELL, 15, "G4 C5 E5 G5:2 F5 A5 C6:5"},
                       {INSTRUMENT_BASS, 15, "C3:3 F2:4 C3:5"}}},
    [SOUND_FRUIT_READY] = {80,
                           {{INSTRUMENT_FLUTE, 18, "A4 D5 E5 A5:2 G5 A5:4"},
                            {INSTRUMENT_BASS, 15, "D3:3 E3:3 A2:4"}}},
    [SOUND_WAVE] = {150,
                    {{INSTRUMENT_REED, 16, "D3>A3:2 - D3>C4:3"},
                     {INSTRUMENT_BASS, 15, "D2:3 D2:3"}}},
    [SOUND_SWITCH] = {45, {{INSTRUMENT_PLUCK, 18, "C4 - G4:2"}, {INSTRUMENT_DROP, 20, "C3 - C3"}}},
    [SOUND_CHAIN_OF_TWO] = {48,
                            {{INSTRUMENT_DROP, 28, "G5>G4:2"},
                             {INSTRUMENT_BELL, 17, "-:2 A5 C6 E6 G6:3"}}},
    [SOUND_CHAIN_OF_THREE] = {46,
                              {{INSTRUMENT_DROP, 26, "A5>A4:2"},
                               {INSTRUMENT_BELL, 15, "-:2 A5 C6 D6 E6 G6:4"},
                               {INSTRUMENT_BASS, 14, "C3:6"}}},
    [SOUND_CHAIN_OF_FOUR] = {55,
                             {{INSTRUMENT_DROP, 24, "C6>C5:2"},
                              {INSTRUMENT_REED, 17, "-:2 C5 E5 G5 C6 - G5 C6:6"},
                              {INSTRUMENT_BASS, 15, "C3:4 G3:4 C3:6"}}},
    [SOUND_CLOSE_CALL] = {70, {{INSTRUMENT_FLUTE, 19, "A4>A5:2 E5"}}},
    /* These two keep low, under the call to one's turn. */
    [SOUND_VERSUS] = {110,
                      {{INSTRUMENT_BASS, 17, "A2:2 A2 C3:2 C3 E3:4"},
                       {INSTRUMENT_DROP, 24, "A3>A2:3 A3>A2:3 A3>A2:3"}}},
    [SOUND_LAST_ROUND] = {130,
                          {{INSTRUMENT_REED, 14, "E3 E3 E3 F3:3 E3:4"},
                           {INSTRUMENT_BASS, 16, "A2 A2 A2 D3:3 E2:4"}}},
    [SOUND_LURE_PLACED] = {60,
                           {{INSTRUMENT_DROP, 26, "A5>A4"}, {INSTRUMENT_BELL, 15, "- E6 B5:3"}}},
    [SOUND_LURE_TAKEN] = {70,
                          {{INSTRUMENT_REED, 16, "E3>E4:2 F4 E4:2"},
                           {INSTRUMENT_BASS, 14, "E2:4"}}},
    /* It comes with the sound of a death, so it keeps above that. */
    [SOUND_LURE_CATCH] = {75,
                          {{INSTRUMENT_BELL, 17, "E5 A5 C6 - B5 C6 E6:5"},
                           {INSTRUMENT_DROP, 22, "A3>A2 -:3 E3 E3 A3>A2:2"}}},
    [SOUND_COUNT] = {130, {{INSTRUMENT_FLUTE, 22, "E5"}}},
    [SOUND_GO] = {330, {{INSTRUMENT_FLUTE, 19, "A5"}, {INSTRUMENT_PLUCK, 14, "A4"}}},
    [SOUND_YOUR_TURN] = {120,
                         {{INSTRUMENT_BELL, 21, "E5 A5 G5 C6:4"},
                          {INSTRUMENT_FLUTE, 10, "C4:3 E4:4"}}},
    [SOUND_TICK] = {35, {{INSTRUMENT_DROP, 24, "B5"}, {INSTRUMENT_BRUSH, 6, "C4"}}},
    [SOUND_TIME_UP] = {120,
                       {{INSTRUMENT_BELL, 19, "A5 E5 A4:5"}, {INSTRUMENT_BASS, 17, "-:2 A2:5"}}},
    [SOUND_CLEARED] = {90,
                       {{INSTRUMENT_REED, 18, "E5 C5 F5 D5 G5 E5 A5 B5 C6:5"},
                        {INSTRUMENT_BASS, 15, "C3:2 D3:2 E3:2 G3:2 C3:5"}}},
    [SOUND_GAME_OVER] = {190,
                         {{INSTRUMENT_FLUTE, 19, "C5:2 A4 B4:2 G#4 A4:4"},
                          {INSTRUMENT_BASS, 15, "F3:3 E3:3 A2:4"}}},
    [SOUND_WIN] = {115,
                   {{INSTRUMENT_REED, 18, "E5 G5 - E5 A5:2 F5 A5 B5:2 G5 D6 C6:8"},
                    {INSTRUMENT_FLUTE, 10, "C5 E5 - C5 F5:2 C5 F5 G5:2 D5 F5 E5:8"},
                    {INSTRUMENT_BASS, 15, "C3:4 F3:4 G3:2 G2:2 C3:8"},
                    {INSTRUMENT_BELL, 7, "-:13 G5 C6 E6 G6:4"}}},
    [SOUND_LOSE] = {170,
                    {{INSTRUMENT_FLUTE, 19, "E5:2 C5 D5:2 A4 B4 C5 B4 A4:5"},
                     {INSTRUMENT_PLUCK, 11, "A3 E4 A4 A3 D4 F4 B3 E4 G#4 C4:5"},
                     {INSTRUMENT_BASS, 14, "A2:3 D3:3 E3:3 A2:5"}}},
    /* It ends on the dominant: nothing is settled. */
    [SOUND_DRAW] = {150,
                    {{INSTRUMENT_FLUTE, 18, "C5 E5 D5:2 C5 F5 E5:2 D5:5"},
                     {INSTRUMENT_PLUCK, 11, "G4:4 A4:4 B4:5"},
                     {INSTRUMENT_BASS, 14, "C3:4 F3:4 G3:5"}}},
};

const piece_t LOOP_PIECES[LOOPS] = {
    /* Ghosts on tiptoe, and then in a hurry. */
    [LOOP_FRIGHT] = {119,
                     {{INSTRUMENT_PLUCK, 10, "A3 E4 C4 E4 B3 E4 C4 E4 A3 F4 D4 F4 B3 E4 D4 E4"}}},
    [LOOP_FRIGHT_ENDING] = {79, {{INSTRUMENT_PLUCK, 10, "E4 B4 A4 B4 F4 C5 B4 C5"}}},
    [LOOP_EYES] = {79, {{INSTRUMENT_DROP, 11, "A5 E6 - D6 A5 - G5 D6 - C6 G5 -"}}},
};

/* A step is a quaver. Harmony and bass are written once for each chord, and a chart lays them out.
 */

// clang-format off

/* The menus: a stroll in C major. Verse, verse, bridge, verse; 74 seconds. */

#define STROLL_OPENING \
    "| E5:3 G5 E5:2 D5 C5 | B4:3 E5 G5:4 | A5:3 G5 F5:2 E5 C5 | D5:6 -:2 " \
    "| E5:3 A5 E5:2 D5 C5 | A4:3 C5 F5:4 "
#define STROLL_QUESTION "| F5:2 E5 D5:2 A4 C5:2 | B4:2 C5 D5:3 -:2 "
#define STROLL_ANSWER "| F5:2 A5 G5:2 D5 B4:2 | C5:6 -:2 "
#define STROLL_BRIDGE \
    "| - A4 C5 F5 A5:3 G5 | G5:2 D5:2 B4:2 D5:2 | - G4 B4 E5 G5:3 F5 | E5:2 C5:2 A4:4 " \
    "| - F4 A4 D5 F5:3 E5 | E5:2 B4:2 G#4:2 B4:2 | C5:3 B4 A4:2 C5:2 | D5:4 -:2 C5 D5 "
#define STROLL_MELODY \
    STROLL_OPENING STROLL_QUESTION STROLL_OPENING STROLL_ANSWER \
    STROLL_BRIDGE STROLL_OPENING STROLL_ANSWER

/* Bells answer the melody where it rests, from the second verse on. */
#define EIGHT_BARS_REST "| -:8 | -:8 | -:8 | -:8 | -:8 | -:8 | -:8 | -:8 "
#define STROLL_ECHO \
    "| -:8 | -:5 B5 G5 E5 | -:8 | -:4 G5 A5 B5 D6 | -:8 | -:5 C6 A5 F5 | -:8 | -:3 G5 E6 D6 C6:2 "
#define STROLL_BELLS EIGHT_BARS_REST STROLL_ECHO EIGHT_BARS_REST STROLL_ECHO

#define STROLL_VERSE(P, NEXT_TO_LAST, LAST) P##C P##EM P##F P##G P##AM P##F P##NEXT_TO_LAST P##LAST
#define STROLL_CHART(P) \
    STROLL_VERSE(P, DM, G) STROLL_VERSE(P, DM_G, C) \
    P##F P##G P##EM P##AM P##DM P##E P##F P##G STROLL_VERSE(P, DM_G, C)

#define HARP_C    "| G3 C4 E4 G4 E4 C4 E4 C4 "
#define HARP_DM   "| A3 D4 F4 A4 F4 D4 F4 D4 "
#define HARP_DM_G "| A3 D4 F4 D4 B3 D4 F4 D4 "
#define HARP_E    "| G#3 B3 E4 G#4 E4 B3 D4 B3 "
#define HARP_EM   "| G3 B3 E4 G4 E4 B3 E4 B3 "
#define HARP_F    "| A3 C4 F4 A4 F4 C4 F4 C4 "
#define HARP_G    "| G3 B3 D4 G4 D4 B3 D4 B3 "
#define HARP_AM   "| A3 C4 E4 A4 E4 C4 E4 C4 "

#define WALK_C    "| C3:3 C3 G2:2 C3:2 "
#define WALK_DM   "| D3:3 D3 A2:2 D3:2 "
#define WALK_DM_G "| D3:3 D3 G2:2 B2:2 "
#define WALK_E    "| E2:3 E2 B2:2 G#2:2 "
#define WALK_EM   "| E2:3 E2 B2:2 G2:2 "
#define WALK_F    "| F2:3 F2 C3:2 A2:2 "
#define WALK_G    "| G2:3 G2 D3:2 B2:2 "
#define WALK_AM   "| A2:3 A2 E3:2 A2:2 "

/* A match: a chase in A minor. Two verses, a chorus, a breather and a verse; 76 seconds. */

#define CHASE_OPENING \
    "| A4 - C5 E5:2 D5 C5 D5 | E5:3 A4:3 -:2 | A4 - C5 F5:2 E5 C5 E5 | D5:3 B4:3 G4:2 "
#define CHASE_QUESTION \
    "| A4 - C5 E5:2 D5 C5 D5 | E5:3 A5:3 G5:2 | F5:3 E5 D5:2 F5:2 | E5:3 B4:3 -:2 "
#define CHASE_ANSWER "| D5 - F5 A5:2 G5 F5 D5 | E5:3 G#4:3 B4:2 | C5:2 B4 A4:5 | -:8 "
#define CHASE_CHORUS \
    "| G5:3 E5:3 C5:2 | D5:3 G5:3 B4:2 | F5:3 D5:3 A4:2 | C5:2 D5 E5:5 " \
    "| A5:3 F5:3 C5:2 | E5:3 G5:3 E5:2 | D5:2 E5 F5:2 E5 D5:2 | B4:3 E5:3 -:2 "
#define CHASE_BREATHER \
    "| E4:8 | -:4 A4:2 B4:2 | C5:8 | B4:4 -:4 | E4:8 | -:4 C5:2 B4:2 | A4:8 | G#4:4 -:4 "
#define CHASE_MELODY \
    CHASE_OPENING CHASE_QUESTION CHASE_OPENING CHASE_ANSWER \
    CHASE_CHORUS CHASE_BREATHER CHASE_OPENING CHASE_ANSWER

#define CHASE_ASKING(P) P##AM P##AM P##F P##G P##AM P##AM P##DM P##E
#define CHASE_ANSWERING(P) P##AM P##AM P##F P##G P##DM P##E P##AM P##AM
#define CHASE_CHART(P) \
    CHASE_ASKING(P) CHASE_ANSWERING(P) P##C P##G P##DM P##AM P##F P##C P##DM P##E \
    CHASE_ASKING(P) CHASE_ANSWERING(P)

#define SKIP_C  "| - E4 - C4 - E4 G3 C4 "
#define SKIP_DM "| - F4 - D4 - F4 A3 D4 "
#define SKIP_E  "| - E4 - B3 - D4 G#3 B3 "
#define SKIP_F  "| - F4 - C4 - F4 A3 C4 "
#define SKIP_G  "| - D4 - B3 - D4 G3 B3 "
#define SKIP_AM "| - E4 - C4 - E4 A3 C4 "

#define RUN_C  "| C3:2 - C3 G2:2 C3 E3 "
#define RUN_DM "| D3:2 - D3 A2:2 D3 F3 "
#define RUN_E  "| E2:2 - E2 B2:2 E3 G#2 "
#define RUN_F  "| F2:2 - F2 C3:2 F2 A2 "
#define RUN_G  "| G2:2 - G2 D3:2 G2 B2 "
#define RUN_AM "| A2:2 - A2 E2:2 A2 C3 "

#define DRUM "| A2>A1 -:3 A2>A1 -:3 "
#define BRUSH "| -:2 C4 -:3 D4 - "

const piece_t TUNE_PIECES[TUNES] = {
    [TUNE_MENU] = {288, {{INSTRUMENT_FLUTE, 15, STROLL_MELODY},
                         {INSTRUMENT_BELL, 6, STROLL_BELLS},
                         {INSTRUMENT_PLUCK, 7, STROLL_CHART(HARP_)},
                         {INSTRUMENT_BASS, 12, STROLL_CHART(WALK_)}}},
    [TUNE_MATCH] = {238, {{INSTRUMENT_REED, 12, CHASE_MELODY},
                          {INSTRUMENT_PLUCK, 7, CHASE_CHART(SKIP_)},
                          {INSTRUMENT_BASS, 12, CHASE_CHART(RUN_)},
                          {INSTRUMENT_DROP, 14, DRUM DRUM DRUM "| A2>A1 -:2 A2>A1 A2>A1 -:2 E3>E2 "},
                          {INSTRUMENT_BRUSH, 6, BRUSH BRUSH BRUSH "| -:2 C4 -:2 E4 D4 F4 "}}},
};

// clang-format on
