#include "bot/goals.h"

#include "bot/forecast.h"
#include "sim/board/collision.h"
#include "sim/board/hero.h"

#include <string.h>

enum {
    CATCH_TILES_PER_SECOND = 2, /* of fright: a ghost further off is no sure catch */
    WHOLE_GHOST = 16,
    FRAMES_PER_TILE = 10,
    FRAMES_PER_PELLET = 600, /* to use one and reach the next */
    LEISURE_FRAMES = 300,
    RESTLESS_PERIOD_FRAMES = 2100,
    RESTLESS_FRAMES = 300,
    PREY_TILES = 44,
    DOT_GOAL_POINTS = 150, /* the nearest dot stands for those behind it */
    PULL_MIN = 2,
    DOOR_PULL_MIN = 7,  /* enough to turn him round, for a door or a switch just behind him */
    TILES_PER_PULL = 4, /* a far goal pulls harder, so that he does not give it up */
    PULL_TILES = 52,    /* a goal this far off pulls half as hard as one at hand */
};

static bool is_left_to_others(const goals_t *goals, const node_t *node, int32_t steps)
{
    for (int32_t i = 0; i < goals->other_count; i++) {
        if (tiles_apart(goals->others[i], node_tile(node)) < steps) {
            return true;
        }
    }
    return false;
}

/* He has a random liking for each patch of the maze, which lasts for a turn. So no two turns take
 * the same course. */
int32_t goals_dot_worth(const goals_t *goals, const node_t *node, int32_t steps)
{
    int32_t patch = (node->x >> 2) + 5 * (node->y >> 2);
    int32_t liking = (int32_t)(goals->observation->seed >> (patch & 31) * 2 & 3);
    int32_t worth = DOT_POINTS + liking * goals->skill->random_points / 3;
    return is_left_to_others(goals, node, steps) ? worth / 3 : worth;
}

int32_t goals_pellet_worth(const goals_t *goals, int32_t node)
{
    for (int32_t i = 0; i < goals->pellet_count; i++) {
        if (goals->pellets[i].node == node) {
            return goals->pellets[i].worth;
        }
    }
    return PELLET_POINTS;
}

static bool leads_to_goal(const goals_t *goals, int32_t from, int32_t to)
{
    int32_t toll = goals->goal_steps[to] == 0 ? 0 : goals->map->tolls[to];
    return goals->goal_steps[to] + 1 + toll == goals->goal_steps[from];
}

dir_t goals_wait_at(const goals_t *goals, int32_t node)
{
    const bot_map_t *map = goals->map;
    uint32_t barred =
        map->shut && goals->goal_steps ? map->plan[node].exits & ~map->nodes[node].exits : 0;
    for (; barred; barred &= barred - 1) {
        if (leads_to_goal(goals, node, map->plan[node].next[dirs_first(barred)])) {
            return dirs_first(barred);
        }
    }
    return DIR_NONE;
}

dir_t goals_plain_move(const goals_t *goals, int32_t here)
{
    const node_t *node = &goals->map->nodes[here];
    dir_t facing = observation_self(goals->observation)->dir;
    if (goals_wait_at(goals, here) == facing) {
        return facing;
    }
    if (!goals->goal_steps || !doors_switched_at(goals->map->maze, node_tile(node))) {
        return DIR_NONE;
    }
    for (uint32_t exits = node->exits; exits; exits &= exits - 1) {
        if (leads_to_goal(goals, here, node->next[dirs_first(exits)])) {
            return dirs_first(exits);
        }
    }
    return DIR_NONE;
}

/* The nearest plain dot, by choice one that no other hero is nearer to. NO_NODE if none is left. */
static int32_t find_dot(const goals_t *goals, int32_t here, int32_t *steps_away)
{
    const bot_map_t *map = goals->map;
    bool seen[WALK_CELLS_MAX];
    memset(seen, 0, (size_t)map->node_count);
    uint16_t queue[WALK_CELLS_MAX];
    queue[0] = (uint16_t)here;
    seen[here] = true;
    int32_t found = NO_NODE;
    for (int32_t done = 0, queued = 1, steps = 0, ring_end = 1; done < queued; done++) {
        if (done == ring_end) {
            steps++;
            ring_end = queued;
        }
        const node_t *node = &map->nodes[queue[done]];
        if (steps > 0 && (node->tile & TILE_KIND_MASK) == TILE_DOT && goals_food_at(goals, node)) {
            bool unclaimed = !is_left_to_others(goals, node, steps);
            if (unclaimed || found == NO_NODE) {
                found = queue[done];
                *steps_away = steps;
            }
            if (unclaimed) {
                break;
            }
        }
        for (uint32_t exits = node->exits; exits; exits &= exits - 1) {
            uint16_t next = node->next[dirs_first(exits)];
            if (!seen[next]) {
                seen[next] = true;
                queue[queued++] = next;
            }
        }
    }
    return found;
}

/* The same among doors, where the nearest must be so by the fields that will lead him there. */
static int32_t find_dot_past_doors(const goals_t *goals, const uint16_t *steps, int32_t *steps_away)
{
    int32_t found = NO_NODE, least = INT32_MAX;
    for (int32_t i = 0; i < goals->map->node_count; i++) {
        const node_t *node = &goals->map->nodes[i];
        if (steps[i] < least && steps[i] > 0 && steps[i] != WALK_UNREACHABLE &&
            (node->tile & TILE_KIND_MASK) == TILE_DOT && goals_food_at(goals, node)) {
            int32_t cost = steps[i] + is_left_to_others(goals, node, steps[i]) * WALK_UNREACHABLE;
            if (cost < least) {
                least = cost;
                found = i;
                *steps_away = steps[i];
            }
        }
    }
    return found;
}

/* The switch to tread next, to get at food of that kind behind shut doors. NO_NODE if none helps.
 */
static int32_t find_switch(const goals_t *goals, int32_t here, tile_kind_t food)
{
    const bot_map_t *map = goals->map;
    const door_zones_t *zones = map->zones;
    if (!zones || zones->switch_count == 0) {
        return NO_NODE;
    }
    int32_t from = door_zones_at(zones, node_tile(&map->nodes[here]));
    bool wanted[ZONES_MAX] = {false}, any = false;
    for (const node_t *node = map->nodes; node < map->nodes + map->node_count; node++) {
        if ((node->tile & TILE_KIND_MASK) == food && goals_food_at(goals, node) &&
            zones->of_tile[node->index] != NO_ZONE) {
            any = wanted[zones->of_tile[node->index]] = true;
        }
    }
    if (!any || from == NO_ZONE) {
        return NO_NODE;
    }
    int32_t flips =
        door_zones_flips(zones, goals->observation->shut_doors | goals->observation->closing_doors);
    int32_t next = door_zones_first_switch(zones, from, flips, wanted);
    return next == NO_SWITCH ? NO_NODE : bot_map_node(map, tile_centre(zones->switches[next]));
}

/* The points for a count of ghosts on one pellet, in parts of WHOLE_GHOST. */
static int32_t points_for_ghosts(int32_t parts)
{
    int32_t next = FIRST_GHOST_POINTS << parts / WHOLE_GHOST;
    return next - FIRST_GHOST_POINTS + next * (parts % WHOLE_GHOST) / WHOLE_GHOST;
}

static int32_t expected_catch(const goals_t *goals, const uint16_t *pellet_steps)
{
    const observation_t *observation = goals->observation;
    int32_t reach = level_row(observation->level)->fright_seconds * CATCH_TILES_PER_SECOND;
    int32_t parts = 0;
    for (int32_t index = 0; index < ACTORS_MAX; index++) {
        const actor_t *actor = &observation->actors[index];
        bool prey =
            index >= FIRST_GHOST || (MODES[observation->mode].rivals && index != observation->self);
        int32_t node =
            prey && actor->look == LOOK_NORMAL ? bot_map_node(goals->map, actor->at) : NO_NODE;
        if (node != NO_NODE && pellet_steps[node] < reach) {
            parts += WHOLE_GHOST * (reach - pellet_steps[node]) / reach;
        }
    }
    return points_for_ghosts(min_i32(parts, GHOSTS_MAX * WHOLE_GHOST));
}

static bool is_restless(const observation_t *observation)
{
    return observation->frame % RESTLESS_PERIOD_FRAMES >= RESTLESS_PERIOD_FRAMES - RESTLESS_FRAMES;
}

/* What a pellet that far off is worth beyond the ghosts that are near it now: less while a better
 * moment may come, and more as the clock threatens to waste it. */
static int32_t timing_worth(const goals_t *goals, int32_t steps, bool dots_left)
{
    const observation_t *observation = goals->observation;
    const skill_t *skill = goals->skill;
    /* In some mazes the ghosts never gather, and waiting must not last for ever. */
    int32_t early = is_restless(observation) || !dots_left ? max_i32(0, skill->early_pellet_points)
                                                           : skill->early_pellet_points;
    if (MODES[observation->mode].rivals) {
        return skill->late_pellet_points; /* one that he saves, a rival takes */
    }
    if (!observation->clock_end || level_row(observation->level)->fright_seconds == 0) {
        return early;
    }
    int32_t needed = steps * FRAMES_PER_TILE + goals->pellet_count * FRAMES_PER_PELLET;
    int32_t spare =
        clamp_i32(observation->clock_end - observation->frame - needed, 0, LEISURE_FRAMES);
    return (early * spare + skill->late_pellet_points * (LEISURE_FRAMES - spare)) / LEISURE_FRAMES;
}

typedef struct {
    int32_t node;
    int32_t pull;
    int32_t appeal;
} goal_choice_t;

static void consider(goal_choice_t *goal, int32_t node, int32_t worth, int32_t steps)
{
    int32_t appeal = 256 * worth / (steps + PULL_TILES);
    if (steps > 0 && steps != WALK_UNREACHABLE && worth > 0 && appeal >= goal->appeal) {
        *goal =
            (goal_choice_t){node, max_i32(PULL_MIN + steps / TILES_PER_PULL, appeal / 256), appeal};
    }
}

static void appraise_pellets(goals_t *goals, bot_map_t *map, int32_t here, bool dots_left,
                             goal_choice_t *goal)
{
    for (int32_t i = 0; i < map->pellet_count && goals->pellet_count < WANTED_PELLETS_MAX; i++) {
        if (goals_food_at(goals, &map->nodes[map->pellets[i]])) {
            goals->pellets[goals->pellet_count++].node = map->pellets[i];
        }
    }
    bool frightened = false;
    for (int32_t index = FIRST_GHOST; index < ACTORS_MAX; index++) {
        frightened |= bot_can_eat(goals->observation, index) && !goals->observation->flash;
    }
    const skill_t *skill = goals->skill;
    for (int32_t i = 0; i < goals->pellet_count; i++) {
        const uint16_t *steps = bot_map_field(map, goals->pellets[i].node);
        int32_t worth = PELLET_POINTS + timing_worth(goals, steps[here], dots_left) +
                        expected_catch(goals, steps) * skill->bait_percent / 100;
        /* Another pellet now would start the ghosts' points again from the lowest. */
        goals->pellets[i].worth = frightened ? min_i32(worth, -skill->prey_points / 2) : worth;
        consider(goal, goals->pellets[i].node, goals->pellets[i].worth, steps[here]);
    }
}

static void appraise_prey(const goals_t *goals, bot_map_t *map, int32_t here, goal_choice_t *goal)
{
    const observation_t *observation = goals->observation;
    for (int32_t index = 0; index < ACTORS_MAX && !observation->flash; index++) {
        int32_t node = bot_can_eat(observation, index)
                           ? bot_map_node(map, observation->actors[index].at)
                           : NO_NODE;
        int32_t steps = node == NO_NODE ? WALK_UNREACHABLE : bot_map_field(map, here)[node];
        if (steps <= min_i32(PREY_TILES, 2 * goals->skill->notice_tiles)) {
            consider(goal, node, goals->skill->prey_points, steps);
        }
    }
}

static bool consider_switch(const goals_t *goals, bot_map_t *map, int32_t here, tile_kind_t food,
                            goal_choice_t *goal)
{
    int32_t node = find_switch(goals, here, food);
    if (node != NO_NODE) {
        consider(goal, node, DOT_GOAL_POINTS, bot_map_field(map, node)[here]);
    }
    return node != NO_NODE;
}

static bool has_pellet_in_reach(const goals_t *goals, bot_map_t *map, int32_t here)
{
    for (int32_t i = 0; i < goals->pellet_count; i++) {
        if (bot_map_field(map, goals->pellets[i].node)[here] != WALK_UNREACHABLE) {
            return true;
        }
    }
    return false;
}

void bot_goals(goals_t *goals, bot_map_t *map, const observation_t *observation,
               const skill_t *skill, int32_t here)
{
    *goals = (goals_t){
        .map = map,
        .observation = observation,
        .skill = skill,
        .fruit_node = observation->fruit ? bot_map_node(map, map->maze->fruit) : NO_NODE,
        .fruit_worth = min_i32(level_row(observation->level)->fruit_points, skill->fear_points / 2),
    };
    for (int32_t index = 0; index < FIRST_GHOST; index++) {
        look_t look = observation->actors[index].look;
        if (index != observation->self && look != LOOK_HIDDEN && look != LOOK_DYING) {
            goals->others[goals->other_count++] = pixel_tile(observation->actors[index].at);
        }
    }
    goal_choice_t goal = {.node = NO_NODE};
    int32_t dot_steps = 0;
    int32_t dot = map->plan ? find_dot_past_doors(goals, bot_map_field(map, here), &dot_steps)
                            : find_dot(goals, here, &dot_steps);
    if (dot != NO_NODE) {
        /* With food straight ahead he needs no goal, which saves making a field. But
         * in an open room he can turn short of it every time, so that is not always trusted. */
        int32_t ahead = map->nodes[here].next[observation_self(observation)->dir];
        bool eating = !map->plan && !is_restless(observation) && ahead != here && dot_steps == 1 &&
                      goals_food_at(goals, &map->nodes[ahead]);
        consider(&goal, eating ? NO_NODE : dot, DOT_GOAL_POINTS, dot_steps);
    }
    bool dots_left = dot != NO_NODE || consider_switch(goals, map, here, TILE_DOT, &goal);
    appraise_pellets(goals, map, here, dots_left, &goal);
    if (!dots_left && !has_pellet_in_reach(goals, map, here)) {
        consider_switch(goals, map, here, TILE_PELLET, &goal);
    }
    appraise_prey(goals, map, here, &goal);
    if (goals->fruit_node != NO_NODE) {
        consider(&goal, goals->fruit_node, goals->fruit_worth,
                 bot_map_field(map, goals->fruit_node)[here]);
    }
    goals->goal_steps = goal.node == NO_NODE ? NULL : bot_map_field(map, goal.node);
    goals->goal_pull = map->plan ? max_i32(goal.pull, DOOR_PULL_MIN) : goal.pull;
}
