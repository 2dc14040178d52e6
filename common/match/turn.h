/* A turn: a countdown, play, and a moment to see how it ended. It is all that a predicting client
 * needs to run the rules, and it tells nothing of later turns. */
#pragma once

#include "match/phase.h"
#include "sim/world.h"

enum {
    COUNTDOWN_FRAMES = 3 * FRAMES_PER_SECOND,
    DEATH_COST_FRAMES = 2 * FRAMES_PER_SECOND,
    ENDING_FRAMES = 90,
    TURN_FRAMES_MAX = 3600 * FRAMES_PER_SECOND, /* ends even a level in which one can hide */
    EXTRA_LIFE_POINTS = 10000,
    SCORE_MAX = 500000000,
    TURNS_MAX = 1000000,
};

typedef struct {
    int32_t number; /* from 1 */
    int32_t round;
    int32_t frame; /* how many have been run */
    int32_t phase;
    int32_t phase_start;
    int32_t phase_end; /* 0 during play */
    int32_t clock_end; /* 0 in a turn that has lives in place of a clock */
    int32_t spare_lives;
    int32_t extra_life_given;
    int32_t actor_seats[ACTORS_MAX];
    int32_t pellet_seats[2];
    int32_t sticks[SEATS_MAX]; /* as in the last frame */
    int32_t scores[SEATS_MAX];
    int32_t deaths[SEATS_MAX];
    int32_t died_frames[HEROES_MAX];
    sim_t sim;
    world_t *world; /* borrowed. Assignment copies a turn on a board; turn_copy() copies any. */
} turn_t;

typedef struct {
    dir_t sticks[SEATS_MAX];
    bool skip_hits;
    lure_order_t lure; /* of the waiting player; ignored unless turn_accepts_lure() */
    bool earns_lure;   /* for a right answer; it counts once in a turn */
} turn_input_t;

/* Every stick stays as it was. */
turn_input_t turn_held_input(const turn_t *turn);

/* Runs frame turn->frame + 1, and replaces `events` with its own. */
void turn_step(const sim_map_t *map, turn_t *turn, const turn_input_t *input, events_t *events);

static inline bool turn_is_over(const turn_t *turn)
{
    return phase_ends_turn(turn->phase) && turn->frame >= turn->phase_end;
}

/* The seat that may place lures in this turn, or NO_SEAT. */
static inline int32_t turn_lure_seat(const turn_t *turn)
{
    return turn->sim.setup.lures ? 1 - turn->actor_seats[0] : NO_SEAT;
}

static inline bool turn_has_earned_lure(const turn_t *turn)
{
    return turn->sim.lures.allowance > turn->sim.setup.lures;
}

/* Whether the next frame would place this lure. */
bool turn_accepts_lure(const sim_map_t *map, const turn_t *turn, lure_order_t order);

/* The actor that a seat steers in this turn, or -1. */
int32_t turn_seat_actor(const turn_t *turn, int32_t seat);

/* All the actors as they appear. Those who take no part are hidden. */
void turn_actors(const sim_map_t *map, const turn_t *turn, actor_t actors[ACTORS_MAX]);

/* Whether the turn is in a swarm or an arena, and so has small ghosts and a navigation overlay. */
static inline bool turn_has_throng(const turn_t *turn)
{
    return turn->world != NULL;
}

/* An empty one on a board. */
void turn_throng(const turn_t *turn, throng_t *throng);

/* Each keeps its own world. */
void turn_copy(turn_t *to, const turn_t *from);
