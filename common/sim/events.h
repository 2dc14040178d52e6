/* What happened in a frame. The rules only report; clients decide how it looks and sounds. */
#pragma once

#include "map/maze.h"

/* Actors are numbered with the heroes first, and the ghosts from FIRST_GHOST on. */
enum { FIRST_GHOST = HEROES_MAX, ACTORS_MAX = HEROES_MAX + GHOSTS_MAX, EVENTS_MAX = 32 };

/* The values are part of the protocol: only ever append. */
typedef enum {
    EVENT_DOT,
    EVENT_PELLET,
    EVENT_GHOST_EATEN,
    EVENT_DEATH,
    EVENT_FRUIT,
    EVENT_EXTRA_LIFE,
    EVENT_RIVAL_EATEN,
    EVENT_CATCH, /* by a ghost that a player steers */
    EVENT_SMALL_GHOST_EATEN,
    EVENT_WAVE,        /* more small ghosts are coming; the actor is the first ghost */
    EVENT_SWITCH,      /* of a door */
    EVENT_LURE_PLACED, /* in place of an actor, FIRST_GHOST + its place among the turn's lures */
    EVENT_LURE_TAKEN,  /* this ghost has begun to follow one */
    EVENT_LURE_CATCH,  /* with a death near this lured ghost; the points are the waiting player's */
    EVENT_KINDS,
} event_kind_t;

typedef struct {
    int32_t kind;
    int32_t actor;  /* who did it, or who died */
    int32_t points; /* for that actor's seat */
} event_t;

typedef struct {
    int32_t count;
    event_t items[EVENTS_MAX];
} events_t;

static inline bool event_is_of_lure(int32_t kind)
{
    return kind >= EVENT_LURE_PLACED && kind <= EVENT_LURE_CATCH;
}

/* The rules cannot fill the list; a peer that does loses the excess. */
static inline void events_add(events_t *events, event_kind_t kind, int32_t actor, int32_t points)
{
    if (events->count < EVENTS_MAX) {
        events->items[events->count++] = (event_t){kind, actor, points};
    }
}
