#include "match/bot_wants.h"

#include "match/bot_forecast.h"
#include "sim/hero.h"
#include "sim/hits.h"

#include <stdlib.h>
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
    DOOR_PULL_MIN = 7, /* enough to turn him round, for a door or a switch just behind him */
    TREK_TILES = 4,    /* each of these adds to the least pull, so that a long way is kept to */
    PULL_TILES = 52,   /* a goal this far off pulls half as hard as one at hand */
};

static bool is_left_to_others(const wants_t *wants, const node_t *node, int32_t steps)
{
    for (int32_t i = 0; i < wants->other_count; i++) {
        if (abs(wants->others[i].x - node->x) + abs(wants->others[i].y - node->y) < steps) {
            return true;
        }
    }
    return false;
}

/* Tastes go by patches of the maze and last for a turn, so no two turns take the same course. */
int32_t wants_dot_worth(const wants_t *wants, const node_t *node, int32_t steps)
{
    int32_t patch = (node->x >> 2) + 5 * (node->y >> 2);
    int32_t taste = (int32_t)(wants->sight->whim >> (patch & 31) * 2 & 3);
    int32_t worth = DOT_POINTS + taste * wants->skill->whim_points / 3;
    return is_left_to_others(wants, node, steps) ? worth / 3 : worth;
}

int32_t wants_pellet_worth(const wants_t *wants, int32_t node)
{
    for (int32_t i = 0; i < wants->pellet_count; i++) {
        if (wants->pellets[i].node == node) {
            return wants->pellets[i].worth;
        }
    }
    return PELLET_POINTS;
}

static bool leads_to_goal(const wants_t *wants, int32_t from, int32_t to)
{
    int32_t toll = wants->goal_steps[to] == 0 ? 0 : wants->map->tolls[to];
    return wants->goal_steps[to] + 1 + toll == wants->goal_steps[from];
}

dir_t wants_wait_at(const wants_t *wants, int32_t node)
{
    const bot_map_t *map = wants->map;
    uint32_t barred =
        map->shut && wants->goal_steps ? map->plan[node].exits & ~map->nodes[node].exits : 0;
    for (; barred; barred &= barred - 1) {
        if (leads_to_goal(wants, node, map->plan[node].next[dirs_first(barred)])) {
            return dirs_first(barred);
        }
    }
    return DIR_NONE;
}

dir_t wants_plain_move(const wants_t *wants, int32_t here)
{
    const node_t *node = &wants->map->nodes[here];
    dir_t facing = wants->sight->actors[wants->sight->self].dir;
    if (wants_wait_at(wants, here) == facing) {
        return facing;
    }
    if (!wants->goal_steps || !doors_switched_at(wants->map->maze, node_tile(node))) {
        return DIR_NONE;
    }
    for (uint32_t exits = node->exits; exits; exits &= exits - 1) {
        if (leads_to_goal(wants, here, node->next[dirs_first(exits)])) {
            return dirs_first(exits);
        }
    }
    return DIR_NONE;
}

/* The nearest plain dot, by choice one that no other hero is nearer to. NO_NODE if none is left. */
static int32_t find_dot(const wants_t *wants, int32_t here, int32_t *steps_away)
{
    const bot_map_t *map = wants->map;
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
        if (steps > 0 && (node->tile & TILE_KIND_MASK) == TILE_DOT && wants_food_at(wants, node)) {
            bool unclaimed = !is_left_to_others(wants, node, steps);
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
static int32_t find_dot_past_doors(const wants_t *wants, const uint16_t *steps, int32_t *steps_away)
{
    int32_t found = NO_NODE, least = INT32_MAX;
    for (int32_t i = 0; i < wants->map->node_count; i++) {
        const node_t *node = &wants->map->nodes[i];
        if (steps[i] < least && steps[i] > 0 && steps[i] != WALK_UNREACHABLE &&
            (node->tile & TILE_KIND_MASK) == TILE_DOT && wants_food_at(wants, node)) {
            int32_t cost = steps[i] + is_left_to_others(wants, node, steps[i]) * WALK_UNREACHABLE;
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
static int32_t find_switch(const wants_t *wants, int32_t here, tile_kind_t food)
{
    const bot_map_t *map = wants->map;
    const door_zones_t *zones = map->zones;
    if (!zones || zones->switch_count == 0) {
        return NO_NODE;
    }
    int32_t from = door_zones_at(zones, node_tile(&map->nodes[here]));
    bool wanted[ZONES_MAX] = {false}, any = false;
    for (const node_t *node = map->nodes; node < map->nodes + map->node_count; node++) {
        if ((node->tile & TILE_KIND_MASK) == food && wants_food_at(wants, node) &&
            zones->of_tile[node->index] != NO_ZONE) {
            any = wanted[zones->of_tile[node->index]] = true;
        }
    }
    if (!any || from == NO_ZONE) {
        return NO_NODE;
    }
    int32_t flips = door_zones_flips(zones, wants->sight->shut_doors | wants->sight->closing_doors);
    int32_t next = door_zones_first_switch(zones, from, flips, wanted);
    return next == NO_SWITCH ? NO_NODE : bot_map_node(map, tile_centre(zones->switches[next]));
}

/* The points for a count of ghosts on one pellet, in parts of WHOLE_GHOST. */
static int32_t points_for_ghosts(int32_t parts)
{
    int32_t next = FIRST_GHOST_POINTS << parts / WHOLE_GHOST;
    return next - FIRST_GHOST_POINTS + next * (parts % WHOLE_GHOST) / WHOLE_GHOST;
}

static int32_t expected_catch(const wants_t *wants, const uint16_t *pellet_steps)
{
    const sight_t *sight = wants->sight;
    int32_t reach = level_row(sight->level)->fright_seconds * CATCH_TILES_PER_SECOND;
    int32_t parts = 0;
    for (int32_t index = 0; index < ACTORS_MAX; index++) {
        const actor_t *actor = &sight->actors[index];
        bool prey = index >= FIRST_GHOST || (sight->mode == MODE_VERSUS && index != sight->self);
        int32_t node =
            prey && actor->look == LOOK_NORMAL ? bot_map_node(wants->map, actor->at) : NO_NODE;
        if (node != NO_NODE && pellet_steps[node] < reach) {
            parts += WHOLE_GHOST * (reach - pellet_steps[node]) / reach;
        }
    }
    return points_for_ghosts(min_i32(parts, GHOSTS_MAX * WHOLE_GHOST));
}

static bool is_restless(const sight_t *sight)
{
    return sight->frame % RESTLESS_PERIOD_FRAMES >= RESTLESS_PERIOD_FRAMES - RESTLESS_FRAMES;
}

/* What a pellet that far off is worth beyond the ghosts that are near it now: less while a better
 * moment may come, and more as the clock threatens to waste it. */
static int32_t timing_worth(const wants_t *wants, int32_t steps, bool dots_left)
{
    const sight_t *sight = wants->sight;
    const skill_t *skill = wants->skill;
    /* In some mazes the ghosts never gather, and waiting must not last for ever. */
    int32_t early = is_restless(sight) || !dots_left ? max_i32(0, skill->early_pellet_points)
                                                     : skill->early_pellet_points;
    if (sight->mode == MODE_VERSUS) {
        return skill->late_pellet_points; /* one that he saves, a rival takes */
    }
    if (!sight->clock_end || level_row(sight->level)->fright_seconds == 0) {
        return early;
    }
    int32_t needed = steps * FRAMES_PER_TILE + wants->pellet_count * FRAMES_PER_PELLET;
    int32_t spare = clamp_i32(sight->clock_end - sight->frame - needed, 0, LEISURE_FRAMES);
    return (early * spare + skill->late_pellet_points * (LEISURE_FRAMES - spare)) / LEISURE_FRAMES;
}

typedef struct {
    int32_t node;
    int32_t pull;
    int32_t appeal;
} goal_t;

static void consider(goal_t *goal, int32_t node, int32_t worth, int32_t steps)
{
    int32_t appeal = 256 * worth / (steps + PULL_TILES);
    if (steps > 0 && steps != WALK_UNREACHABLE && worth > 0 && appeal >= goal->appeal) {
        *goal = (goal_t){node, max_i32(PULL_MIN + steps / TREK_TILES, appeal / 256), appeal};
    }
}

static void appraise_pellets(wants_t *wants, bot_map_t *map, int32_t here, bool dots_left,
                             goal_t *goal)
{
    for (int32_t i = 0; i < map->pellet_count && wants->pellet_count < WANTED_PELLETS_MAX; i++) {
        if (wants_food_at(wants, &map->nodes[map->pellets[i]])) {
            wants->pellets[wants->pellet_count++].node = map->pellets[i];
        }
    }
    bool frightened = false;
    for (int32_t index = FIRST_GHOST; index < ACTORS_MAX; index++) {
        frightened |= bot_can_eat(wants->sight, index) && !wants->sight->flash;
    }
    const skill_t *skill = wants->skill;
    for (int32_t i = 0; i < wants->pellet_count; i++) {
        const uint16_t *steps = bot_map_field(map, wants->pellets[i].node);
        int32_t worth = PELLET_POINTS + timing_worth(wants, steps[here], dots_left) +
                        expected_catch(wants, steps) * skill->bait_percent / 100;
        /* Another pellet now would start the ghosts' points again from the lowest. */
        wants->pellets[i].worth = frightened ? min_i32(worth, -skill->prey_points / 2) : worth;
        consider(goal, wants->pellets[i].node, wants->pellets[i].worth, steps[here]);
    }
}

static void appraise_prey(const wants_t *wants, bot_map_t *map, int32_t here, goal_t *goal)
{
    const sight_t *sight = wants->sight;
    for (int32_t index = 0; index < ACTORS_MAX && !sight->flash; index++) {
        int32_t node =
            bot_can_eat(sight, index) ? bot_map_node(map, sight->actors[index].at) : NO_NODE;
        int32_t steps = node == NO_NODE ? WALK_UNREACHABLE : bot_map_field(map, here)[node];
        if (steps <= min_i32(PREY_TILES, 2 * wants->skill->notice_tiles)) {
            consider(goal, node, wants->skill->prey_points, steps);
        }
    }
}

static bool consider_errand(const wants_t *wants, bot_map_t *map, int32_t here, tile_kind_t food,
                            goal_t *goal)
{
    int32_t node = find_switch(wants, here, food);
    if (node != NO_NODE) {
        consider(goal, node, DOT_GOAL_POINTS, bot_map_field(map, node)[here]);
    }
    return node != NO_NODE;
}

static bool has_pellet_in_reach(const wants_t *wants, bot_map_t *map, int32_t here)
{
    for (int32_t i = 0; i < wants->pellet_count; i++) {
        if (bot_map_field(map, wants->pellets[i].node)[here] != WALK_UNREACHABLE) {
            return true;
        }
    }
    return false;
}

void bot_wants(wants_t *wants, bot_map_t *map, const sight_t *sight, const skill_t *skill,
               int32_t here)
{
    *wants = (wants_t){
        .map = map,
        .sight = sight,
        .skill = skill,
        .fruit_node = sight->fruit ? bot_map_node(map, map->maze->fruit) : NO_NODE,
        .fruit_worth = min_i32(level_row(sight->level)->fruit_points, skill->fear_points / 2),
    };
    for (int32_t index = 0; index < FIRST_GHOST; index++) {
        look_t look = sight->actors[index].look;
        if (index != sight->self && look != LOOK_HIDDEN && look != LOOK_DYING) {
            wants->others[wants->other_count++] = pixel_tile(sight->actors[index].at);
        }
    }
    goal_t goal = {.node = NO_NODE};
    int32_t dot_steps = 0;
    int32_t dot = map->plan ? find_dot_past_doors(wants, bot_map_field(map, here), &dot_steps)
                            : find_dot(wants, here, &dot_steps);
    if (dot != NO_NODE) {
        /* With food straight ahead he needs no drawing on, which saves making a field. But
         * in an open room he can turn short of it every time, so that is not always trusted. */
        int32_t ahead = map->nodes[here].next[sight->actors[sight->self].dir];
        bool eating = !map->plan && !is_restless(sight) && ahead != here && dot_steps == 1 &&
                      wants_food_at(wants, &map->nodes[ahead]);
        consider(&goal, eating ? NO_NODE : dot, DOT_GOAL_POINTS, dot_steps);
    }
    bool dots_left = dot != NO_NODE || consider_errand(wants, map, here, TILE_DOT, &goal);
    appraise_pellets(wants, map, here, dots_left, &goal);
    if (!dots_left && !has_pellet_in_reach(wants, map, here)) {
        consider_errand(wants, map, here, TILE_PELLET, &goal);
    }
    appraise_prey(wants, map, here, &goal);
    if (wants->fruit_node != NO_NODE) {
        consider(&goal, wants->fruit_node, wants->fruit_worth,
                 bot_map_field(map, wants->fruit_node)[here]);
    }
    wants->goal_steps = goal.node == NO_NODE ? NULL : bot_map_field(map, goal.node);
    wants->goal_pull = map->plan ? max_i32(goal.pull, DOOR_PULL_MIN) : goal.pull;
}
