/* Everything that can be heard. */
#pragma once

#include <stdbool.h>

enum { SOUND_VOLUME_MAX = 10, SOUND_EFFECTS_DEFAULT = 7, SOUND_MUSIC_DEFAULT = 5 };

typedef enum {
    /* For the interface, through sound_play() */
    SOUND_MOVE,
    SOUND_SELECT,
    SOUND_BACK,
    SOUND_ERROR,
    SOUND_SUMMONS,

    /* These follow from the scene, where there is one. */
    SOUND_QUIZ_RIGHT,
    SOUND_QUIZ_WRONG,
    SOUND_EMOTE,
    SOUND_DOT,
    SOUND_PELLET,
    SOUND_GHOST_EATEN,
    SOUND_DEATH,
    SOUND_FRUIT,
    SOUND_EXTRA_LIFE,
    SOUND_RIVAL_EATEN,
    SOUND_CATCH,
    SOUND_SMALL_GHOST_EATEN,
    SOUND_TEN_LINKS, /* of a chain of them */
    SOUND_FRUIT_READY,
    SOUND_WAVE,
    SOUND_SWITCH,
    SOUND_CHAIN_OF_TWO, /* these three take the place of SOUND_GHOST_EATEN */
    SOUND_CHAIN_OF_THREE,
    SOUND_CHAIN_OF_FOUR,
    SOUND_CLOSE_CALL,
    SOUND_RECORD,
    SOUND_VERSUS,
    SOUND_LAST_ROUND,
    SOUND_LURE_PLACED,
    SOUND_LURE_TAKEN,
    SOUND_LURE_CATCH,
    SOUND_COUNT,
    SOUND_GO,
    SOUND_YOUR_TURN,
    SOUND_TICK,
    SOUND_TIME_UP,
    SOUND_CLEARED,
    SOUND_GAME_OVER,
    SOUND_WIN,
    SOUND_LOSE,
    SOUND_DRAW,
    SOUND_EFFECTS,
} sound_effect_t;

typedef enum { TUNE_NONE, TUNE_MENU, TUNE_MATCH, TUNES } tune_t;
typedef enum { LOOP_NONE, LOOP_FRIGHT, LOOP_FRIGHT_ENDING, LOOP_EYES, LOOPS } loop_t;

/* What goes on for as long as it is asked for. */
typedef struct {
    tune_t tune;
    bool hushed; /* the tune makes way for something else */
    loop_t loop;
} backdrop_t;
