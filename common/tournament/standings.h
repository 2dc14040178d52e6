/* The order of the entrants. docs/reference/tournaments.md states the tie-breaks. */
#pragma once

#include "tournament/tournament.h"

enum { WIN_POINTS = 2, DRAW_POINTS = 1 };

/* In a drop-in, a match counts double for a player who has won this many in a row before it. */
enum { STREAK_WINS = 2 };

typedef struct {
    int32_t entrant;
    int32_t seed;    /* from 0 */
    int32_t reached; /* as in tournament_t */
    int32_t points;
    int32_t wins, draws, losses, byes;
    int32_t forfeits, absences; /* these are among the losses, except a drop-in's absences */
    int32_t played;             /* matches that were begun, and that this entrant did not forfeit */
    bool is_contender;          /* false only at the end, for one who has played none */
    int32_t opponents_points;   /* in a Swiss tournament; else 0 */
    int32_t head_to_head;       /* points taken from those who are level on all of the above */
    int64_t scored, conceded;   /* in the matches that both played to the end */
    int32_t streak, best_streak; /* wins in a row, in a drop-in; else 0 */
} placing_t;

/* Fills in one for each entrant, best first. No two are level. */
void tournament_standings(const tournament_t *tournament, placing_t placings[ENTRANTS_MAX]);

/* The order in which a Swiss round is paired. It differs from the standings only in that it counts
 * the opponents who were really paired, and none for a bye. */
void tournament_pairing_order(const tournament_t *tournament, placing_t placings[ENTRANTS_MAX]);

/* The first in the standings. NOBODY until it is over, if a knockout's last two both lost, and if
 * the first has played no match. */
int32_t tournament_winner(const tournament_t *tournament);
