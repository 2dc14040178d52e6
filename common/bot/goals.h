/* A hero bot's goals: the worth of everything on the board, and one goal that attracts him when the
 * best of it is further away than his routes reach. Worth is in points. */
#pragma once

#include "bot/graph.h"
#include "bot/observation.h"
#include "bot/skill.h"

enum { WANTED_PELLETS_MAX = 6 };

typedef struct {
    const bot_map_t *map;
    const observation_t *observation;
    const skill_t *skill;
    struct {
        int32_t node;
        int32_t worth; /* negative while it is being saved */
    } pellets[WANTED_PELLETS_MAX];
    int32_t pellet_count;
    int32_t fruit_node; /* or NO_NODE */
    int32_t fruit_worth;
    tile_t others[HEROES_MAX]; /* the other heroes, to whom the dots near them are left */
    int32_t other_count;
    const uint16_t *goal_steps; /* by node, or NULL without a goal */
    int32_t goal_pull;          /* the worth of a step toward it */
} goals_t;

/* For the observation of a hero who stands on that node. */
void bot_goals(goals_t *goals, bot_map_t *map, const observation_t *observation,
               const skill_t *skill, int32_t here);

/* Whether a dot or pellet lies there that this hero may eat. */
static inline bool goals_food_at(const goals_t *goals, const node_t *node)
{
    const observation_t *observation = goals->observation;
    if (node->index < 0 || !dots_has(observation->dots, node->index)) {
        return false;
    }
    if ((node->tile & TILE_KIND_MASK) == TILE_DOT) {
        return true;
    }
    int32_t owner = observation->pellet_seats[(node->tile & MARK_SECOND_SIDE) != 0];
    return owner == NO_SEAT || owner == observation_self(observation)->seat;
}

/* The exit, if any, at which a shut door holds up the way to his goal. */
dir_t goals_wait_at(const goals_t *goals, int32_t node);

/* Two moves that a search of routes would miss, or else DIR_NONE: to stand at such a door, and to
 * leave a switch straight for the goal, since coming back over it would undo it. */
dir_t goals_plain_move(const goals_t *goals, int32_t here);

/* For a dot that he reaches in that many steps. */
int32_t goals_dot_worth(const goals_t *goals, const node_t *node, int32_t steps);
int32_t goals_pellet_worth(const goals_t *goals, int32_t node);
