/* The phases of a turn, and how its actors look. The values are part of the protocol. */
#pragma once

#include "sim/events.h"

enum { SEATS_MAX = 4, NO_SEAT = -1, DEATH_FRAMES = 90 };

typedef enum {
    PHASE_COUNTDOWN,
    PHASE_PLAY,
    PHASE_DYING,     /* all stand still while the only hero dies */
    PHASE_READY,     /* back at the starts after that */
    PHASE_TIME_UP,   /* this and those below end the turn */
    PHASE_CLEARED,   /* nothing is left to eat, or the level's goal is reached */
    PHASE_GAME_OVER, /* no lives are left */
    PHASES,
} phase_t;

typedef enum {
    LOOK_HIDDEN,
    LOOK_NORMAL,
    LOOK_DYING,   /* a hero, for DEATH_FRAMES */
    LOOK_POWERED, /* a hero who can eat rivals */
    LOOK_FADED,   /* out of harm's way: a hero just back, or a ghost that has yet to emerge */
    LOOK_BLUE,
    LOOK_EYES,
    LOOKS,
} look_t;

typedef struct {
    pixel_t at;
    int32_t dir;
    int32_t look;
    int32_t died_frame; /* when LOOK_DYING began */
    int32_t seat;       /* who steers it, or NO_SEAT */
} actor_t;

static inline bool phase_ends_turn(int32_t phase)
{
    return phase >= PHASE_TIME_UP;
}
