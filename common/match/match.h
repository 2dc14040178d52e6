/* A match is a series of turns. This decides each one's players and board, and who has won. */
#pragma once

#include "match/result.h"
#include "match/rules_id.h"
#include "match/turn.h"

typedef struct {
    settings_t settings;
    uint64_t seed;
    int32_t first;  /* the seat that moves first */
    bool generates; /* a new maze for each round */
    maze_t *maze;
    int32_t maze_serial; /* grows whenever the maze, and so the map, is replaced */
    int32_t maze_round;  /* the round that the maze was made for */
    sim_map_t map;
    turn_t turn;
    bool forfeited[SEATS_MAX];
} match_t;

/* The maze that a round is played in: a copy of `chosen`, or a generated one if that is NULL, with
 * its tunnels closed if the settings say so. NULL if that leaves it unplayable. */
maze_t *match_maze(const settings_t *settings, const maze_t *chosen, uint64_t seed,
                   error_text_t *error);

/* Begins with the first turn's countdown. The settings are complete, and match_maze() has accepted
 * the maze. */
match_t *match_create(const settings_t *settings, const maze_t *chosen, uint64_t seed);

/* The same, but it begins with the countdown of a later turn, in that turn's maze. The scores and
 * the dots are not what play would have left, so load the turn's state next. */
match_t *match_create_at(const settings_t *settings, const maze_t *chosen, uint64_t seed,
                         int32_t turn_number);
void match_destroy(match_t *match);

/* Makes it what match_create() gives for this seed, without working the maze out again. Not for a
 * match that generates its mazes. */
void match_restart(match_t *match, uint64_t seed);

/* Call when the turn is over. False if the match is too. */
bool match_next_turn(match_t *match);

/* Whether that would generate a maze, which takes far longer than all the rest. */
bool match_next_turn_makes_maze(const match_t *match);

/* Whether this seat would win or draw if the match ended now. Nobody leads a team's game. */
bool match_is_led_by(const match_t *match, int32_t seat);

/* All but the names and the match's id. */
void match_result(const match_t *match, result_t *result);
