/* The state that every simulation has: the setup, the heroes, the dots, the doors and the fright.
 * A board keeps its ghosts here too. A frame is two beats, and nobody takes more than one step in a
 * beat.
 *
 * It is plain data. Every member is a 32-bit integer, so assignment copies it, and one table
 * (match/turn_state.c) can hash, send and check it. */
#pragma once

#include "base/numbers.h"
#include "map/doors.h"
#include "map/dots.h"
#include "sim/board/hunter_state.h"
#include "sim/board/levels.h"
#include "sim/events.h"
#include "sim/goal.h"
#include "sim/lures.h"
#include "sim/tiles.h"

enum {
    BEATS_PER_FRAME = 2,
    BEATS_PER_SECOND = BEATS_PER_FRAME * FRAMES_PER_SECOND,
    FREEZE_BEATS = BEATS_PER_SECOND,
    FRUIT_FRAMES = 570,
    EMERGE_FRAMES = 60,  /* a ghost's warning, in a maze without a house */
    SHIELD_FRAMES = 120, /* for a hero who returns while play goes on */
    ANY_SIDE = -1,
};

typedef enum { BRAIN_ARCADE, BRAIN_RANDOM, BRAIN_HUNTER, BRAINS } brain_t;

/* Fixed for a turn. */
typedef struct {
    int32_t seed;
    int32_t level;
    int32_t brain;
    int32_t overflow_bug;
    int32_t fright_seconds;
    int32_t has_fruit;
    int32_t freezes; /* eating a ghost stops play for a second */
    int32_t heroes;
    int32_t first_start; /* of the maze's team starts, the one that hero 0 takes */
    int32_t pellet_side; /* whose pellets can be eaten: 0, 1 or ANY_SIDE */
    int32_t rivals;      /* a pellet powers only its eater, who can then eat the others */
    int32_t steered;     /* a bit for each ghost that a player steers */
    int32_t lures;       /* that the waiting player starts with; 0 outside a duel */
    pixel_t start;       /* in a duel, the hero's spot in place of the maze's own */
} sim_setup_t;

typedef enum { HERO_PACE_NORMAL, HERO_PACE_FRIGHT, HERO_PACES } hero_pace_t;

typedef struct {
    pixel_t at;
    int32_t dir;
    int32_t dead;
    int32_t pause_beats;
    int32_t cursors[HERO_PACES];
    int32_t prey_eaten; /* on this pellet */
    int32_t power_beats;
    int32_t shield_frames;
} hero_t;

typedef enum {
    GHOST_WAITING,
    GHOST_LEAVING,
    GHOST_OUTSIDE,
    GHOST_EATEN, /* during the freeze */
    GHOST_EYES,
    GHOST_ENTERING,
    GHOST_STATES,
} ghost_state_t;

typedef enum {
    GHOST_PACE_NORMAL,
    GHOST_PACE_FRIGHT,
    GHOST_PACE_TUNNEL,
    GHOST_PACE_ELROY1,
    GHOST_PACE_ELROY2,
    GHOST_PACES,
} ghost_pace_t;

typedef enum { ASKED_NOTHING, ASKED_CALMLY, ASKED_WHILE_BLUE, ASKINGS } asking_t;

typedef struct {
    pixel_t at;
    int32_t dir;
    int32_t state;
    tile_t ahead;  /* the look-ahead tile, whose centre it reaches next */
    int32_t plan;  /* its exit from there */
    int32_t asked; /* for that plan, which comes at the end of the frame */
    int32_t must_reverse;
    int32_t blue;
    int32_t on_doorstep; /* outside, but yet to take a step */
    int32_t emerge_frames;
    int32_t house_dots;
    int32_t cursors[GHOST_PACES];
} ghost_t;

typedef struct {
    sim_setup_t setup;
    int32_t frame; /* since all last took their starts */
    int32_t unfrozen_frames;
    int32_t freeze_beats;

    int32_t mode_phase; /* even is scatter */
    int32_t mode_frames;
    int32_t elroy;
    int32_t fright_beats;
    int32_t flash;

    int32_t idle_frames;
    int32_t idle_held;
    int32_t shared_count_on; /* after a death, in place of the ghosts' own counts */
    int32_t shared_count;

    int32_t fruit_frames;
    int32_t fruits_shown;

    int32_t dots_left;   /* pellets included */
    int32_t edible_left; /* less the other side's pellets; 0 once a goal's fruit is eaten */

    doors_t doors;
    hero_t heroes[HEROES_MAX];
    ghost_t ghosts[GHOSTS_MAX];
    dots_t dots;
    hunter_t hunters[GHOSTS_MAX]; /* all zero under another brain */
    lures_t lures;
    goal_t goal;
} sim_t;

typedef struct {
    dir_t sticks[ACTORS_MAX];
    bool skip_hits; /* for a guess at real-time play, which must not show a death that never was */
} sim_input_t;

static inline const level_t *sim_level(const sim_t *sim)
{
    return level_row(sim->setup.level);
}

/* Who goes first takes a contested dot or ghost, so the order passes round with the frames. It
 * goes by start, not by seat, since the starts rotate. */
static inline int32_t sim_hero_in_order(const sim_t *sim, int32_t place)
{
    int32_t heroes = sim->setup.heroes;
    int32_t count = place + sim->frame + (heroes - 1) * sim->setup.first_start;
    return heroes == 3 ? count % 3 : count & (heroes - 1); /* a true division is slow */
}

static inline void sim_count_down_shields(sim_t *sim)
{
    for (int32_t hero = 0; hero < sim->setup.heroes; hero++) {
        sim->heroes[hero].shield_frames -= sim->heroes[hero].shield_frames > 0;
    }
}

static inline bool sim_is_steered(const sim_t *sim, int32_t ghost)
{
    return sim->setup.steered >> ghost & 1;
}

static inline bool sim_is_chasing(const sim_t *sim)
{
    return sim->mode_phase % 2 == 1;
}

static inline bool ghost_is_eaten(const ghost_t *ghost)
{
    return ghost->state >= GHOST_EATEN;
}

/* Reads the next bit of a speed. */
static inline bool speed_steps(speed_mask_t mask, int32_t *cursor)
{
    bool steps = mask << *cursor >> 31;
    *cursor = (*cursor + 1) & 31;
    return steps;
}
