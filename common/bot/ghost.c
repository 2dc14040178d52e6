#include "bot/ghost.h"

#include "sim/board/brain.h"

#include <string.h>

enum {
    FORK_AHEAD_TILES = 4,
    AMBUSH_TILES = 12,
    POUNCE_TILES = 4,
    PELLET_NEAR_TILES = 5,
    PELLET_WARY_TILES = 12,
};

typedef struct {
    int32_t node;
    dir_t heading;
} place_t;

static place_t advance(const bot_map_t *map, place_t place, dir_t dir)
{
    return (place_t){map->nodes[place.node].next[dir], dir};
}

static uint32_t onward(const bot_map_t *map, place_t place)
{
    return node_onward(&map->nodes[place.node], place.heading);
}

/* The next fork whose centre the ghost has yet to leave, or else a place some way on. */
static place_t next_fork(const bot_map_t *map, const actor_t *ghost, int32_t here)
{
    place_t place = {here, ghost->dir};
    if (node_is_passed(&map->nodes[here], ghost->at, ghost->dir)) {
        place = advance(map, place, ghost->dir);
    }
    for (int32_t i = 0; i < FORK_AHEAD_TILES && !dirs_fork(onward(map, place)); i++) {
        place = advance(map, place, dirs_first(onward(map, place)));
    }
    return place;
}

static bool is_about_to_power_up(bot_map_t *map, const observation_t *observation, int32_t hero,
                                 int32_t fork)
{
    const uint16_t *steps = bot_map_field(map, hero);
    for (int32_t i = 0; i < map->pellet_count && steps[fork] <= PELLET_WARY_TILES; i++) {
        int32_t pellet = map->pellets[i];
        if (steps[pellet] <= PELLET_NEAR_TILES &&
            dots_has(observation->dots, map->nodes[pellet].index) &&
            steps[pellet] < bot_map_field(map, fork)[pellet]) {
            return true;
        }
    }
    return false;
}

/* The first place on the hero's likely way that the ghost reaches before him. He is taken to keep
 * clear of the other ghost that is nearest to him. */
static int32_t ambush(bot_map_t *map, const observation_t *observation, int32_t hero, int32_t fork)
{
    const uint16_t *from_hero = bot_map_field(map, hero);
    int32_t chaser = NO_NODE;
    for (int32_t index = FIRST_GHOST; index < ACTORS_MAX; index++) {
        int32_t node = bot_map_node(map, observation->actors[index].at);
        if (index != observation->self && observation->actors[index].look == LOOK_NORMAL &&
            node != NO_NODE && from_hero[node] < from_hero[chaser == NO_NODE ? fork : chaser]) {
            chaser = node;
        }
    }
    if (chaser == NO_NODE || from_hero[fork] <= POUNCE_TILES) {
        return hero;
    }
    const uint16_t *from_chaser = bot_map_field(map, chaser);
    const uint16_t *from_fork = bot_map_field(map, fork);
    place_t place = {hero, observation->actors[0].dir};
    for (int32_t steps = 0; steps < AMBUSH_TILES && from_fork[place.node] > steps; steps++) {
        uint32_t dirs = onward(map, place);
        place_t best = advance(map, place, dirs_first(dirs));
        for (; dirs; dirs &= dirs - 1) {
            place_t next = advance(map, place, dirs_first(dirs));
            best = from_chaser[next.node] > from_chaser[best.node] ? next : best;
        }
        place = best;
    }
    return place.node == fork ? hero : place.node;
}

enum { TOWARD = 1, AWAY = -1 };

/* The exit that leads most directly toward a node, or away from it. With shut doors in the way,
 * "toward" is to the door that is most likely to let the ghost through. */
static dir_t exit_by_field(bot_map_t *map, place_t fork, int32_t node, int32_t sense, dir_t stick)
{
    const uint16_t *steps = bot_map_field(map, node);
    const node_t *here = &map->nodes[fork.node];
    uint32_t dirs = onward(map, fork);
    if (sense == TOWARD && steps[fork.node] == WALK_UNREACHABLE) {
        return brain_nearest_exit(dirs, node_tile(here), node_tile(&map->nodes[node]));
    }
    dir_t best = dirs & dir_bit(stick) ? stick : dirs_first(dirs);
    for (; dirs; dirs &= dirs - 1) {
        dir_t dir = dirs_first(dirs);
        best = sense * steps[here->next[dir]] < sense * steps[here->next[best]] ? dir : best;
    }
    return best;
}

/* The exit that starts the shortest way to the target without turning back. Of equal ones it keeps
 * to the stick. */
static dir_t exit_by_path(bot_map_t *map, place_t fork, int32_t target, dir_t stick)
{
    struct {
        uint16_t node;
        uint8_t heading, exit;
    } queue[DIRS * WALK_CELLS_MAX + 1];
    uint8_t taken[WALK_CELLS_MAX]; /* by node: the exits that have been tried */
    memset(taken, 0, (size_t)map->node_count);
    queue[0].node = (uint16_t)fork.node;
    queue[0].heading = (uint8_t)fork.heading;
    for (int32_t done = 0, queued = 1; done < queued; done++) {
        const node_t *node = &map->nodes[queue[done].node];
        uint32_t dirs = node_onward(node, queue[done].heading) & ~taken[queue[done].node];
        taken[queue[done].node] |= dirs;
        while (dirs) {
            dir_t dir = dirs & dir_bit(stick) ? stick : dirs_first(dirs);
            dirs &= ~dir_bit(dir);
            queue[queued].node = node->next[dir];
            queue[queued].heading = (uint8_t)dir;
            queue[queued].exit = done ? queue[done].exit : (uint8_t)dir;
            if (node->next[dir] == target) {
                return queue[queued].exit;
            }
            queued++;
        }
    }
    return map->shut ? exit_by_field(map, fork, target, TOWARD, stick) : stick;
}

dir_t bot_steer_ghost(bot_map_t *map, const observation_t *observation, const skill_t *skill,
                      int32_t here)
{
    const actor_t *ghost = observation_self(observation);
    place_t fork = next_fork(map, ghost, here);
    int32_t hero = bot_map_node(map, observation->actors[0].at);
    if (!dirs_fork(onward(map, fork)) || hero == NO_NODE) {
        return observation->stick;
    }
    bool cunning = skill->chase == CHASE_AHEAD;
    if (ghost->look == LOOK_BLUE ||
        (cunning && is_about_to_power_up(map, observation, hero, fork.node))) {
        return exit_by_field(map, fork, hero, AWAY, observation->stick);
    }
    if (skill->chase == CHASE_BY_EYE) {
        return brain_nearest_exit(onward(map, fork), node_tile(&map->nodes[fork.node]),
                                  node_tile(&map->nodes[hero]));
    }
    int32_t target = cunning ? ambush(map, observation, hero, fork.node) : hero;
    return exit_by_path(map, fork, target, observation->stick);
}
