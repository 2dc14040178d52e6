/* What a team plays for in a swarm or an arena: the level's goal, and chains of ghosts.
 *
 * A level asks for only a part of its dots, so the last ones never have to be found. Then a fruit
 * appears at the start and every ghost turns blue, and eating the fruit ends the level.
 *
 * A chain is the ghosts that one hero eats in one fright. Each is worth more than the one before,
 * and keeps the fright going a little. The rules are in team.c; a view carries this struct too. */
#pragma once

#include "map/maze.h"

enum {
    CHAIN_LINK_POINTS = 20,
    CHAIN_GROWTH_LINKS = 50, /* later links are worth no more, and do not prolong the fright */
    CHAIN_MAX = 9999,
};

/* All zero on a board, and in a view from release 1, whose levels asked for every dot. */
typedef struct {
    int32_t dots;       /* to eat, pellets included */
    int32_t spare_dots; /* those that are left when the fruit appears */
    int32_t chains[HEROES_MAX];
} goal_t;

/* What a chain's n-th ghost is worth, from 1. */
static inline int32_t chain_link_points(int32_t link)
{
    return CHAIN_LINK_POINTS * (link < CHAIN_GROWTH_LINKS ? link : CHAIN_GROWTH_LINKS);
}
