/* Seeded players for tests of the rules. They are not the bots, so that the bots can improve
 * without changing the golden hashes. */
#pragma once

#include "base/hash.h"
#include "match/match.h"

typedef enum {
    SCRIPT_KEEN,  /* goes for dots and blue ghosts, and keeps out of harm's way */
    SCRIPT_MOODY, /* keen at times, and otherwise aimless, jittery or bound for a tunnel */
    SCRIPT_WILD,  /* never keen */
} script_style_t;

typedef struct {
    int32_t mood, mood_frames;
    tile_t tile;
} script_seat_t;

/* Start with a seed for the random numbers, and a style. */
typedef struct {
    rng_t rng;
    script_style_t style;
    script_seat_t seats[SEATS_MAX];
} script_t;

turn_input_t script_input(script_t *script, const match_t *match);

/* Runs the next frame, in the next turn if need be. False once the match is over. */
bool script_step(script_t *script, match_t *match, events_t *events);

/* Every mode and rule set with each brain, and each other option in some of them. */
enum { SCRIPT_SETUPS = 22 };

/* Aborts if the settings are refused. NULL if they leave the maze unplayable. */
match_t *script_match(settings_t settings, const maze_t *maze, uint64_t seed);
settings_t script_setup(int32_t index);
