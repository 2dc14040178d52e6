/* One frame of a match as a screen shows it. Drawing a view takes no rules of the game. */
#pragma once

#include "map/dots.h"
#include "match/phase.h"
#include "sim/goal.h"
#include "sim/lures.h"

/* The values are part of the protocol. */
typedef enum {
    FRUIT_NONE,
    FRUIT_CHERRIES,
    FRUIT_STRAWBERRY,
    FRUIT_PEACH,
    FRUIT_APPLE,
    FRUIT_GRAPES,
    FRUIT_FLAGSHIP,
    FRUIT_BELL,
    FRUIT_KEY,
} view_fruit_t;

/* Times are frame numbers of the turn, so nothing but `frame` has to change as time passes. */
typedef struct {
    int32_t turn;  /* from 1; a level of arcade or coop is one turn, as is a round of versus */
    int32_t frame; /* from 0 in each turn, the countdown included */
    int32_t round; /* from 1 */
    int32_t level;
    int32_t phase;
    int32_t phase_start;
    int32_t phase_end;   /* 0 while that is unknown */
    int32_t clock_end;   /* when the turn's time is up; 0 if it has no clock */
    int32_t spare_lives; /* in modes that have lives */
    int32_t fruit;       /* on show at the maze's fruit spot */
    int32_t flash;       /* blue ghosts are white just now */
    int32_t heroes;      /* how many take part; these two hold for a whole turn */
    int32_t ghosts;
    int32_t pellet_seats[2]; /* who owns pellets without and with MARK_SECOND_SIDE, or NO_SEAT */
    int32_t scores[SEATS_MAX];
    int32_t deaths[SEATS_MAX];
    int32_t shut_doors;    /* these two are sets of the maze's doors */
    int32_t closing_doors; /* about to shut */
    actor_t actors[ACTORS_MAX];
    lures_t lures;
    goal_t goal;
    dots_t dots;
} view_t;

static inline bool view_has_actor(const view_t *view, int32_t actor)
{
    return actor < FIRST_GHOST ? actor < view->heroes : actor - FIRST_GHOST < view->ghosts;
}

/* The seat that places this turn's lures, or NO_SEAT outside a duel. */
static inline int32_t view_lure_seat(const view_t *view)
{
    int32_t mover = view->actors[0].seat;
    return view->lures.allowance > 0 && (mover == 0 || mover == 1) ? 1 - mover : NO_SEAT;
}

/* What the turn's clock shows. It stands during the countdown and once the turn is over. */
static inline int32_t view_clock_frames(const view_t *view)
{
    int32_t now = view->phase == PHASE_COUNTDOWN ? view->phase_end
                  : phase_ends_turn(view->phase) ? view->phase_start
                                                 : view->frame;
    return view->clock_end > now ? view->clock_end - now : 0;
}
