#include "bot/hero.h"

#include "base/hash.h"
#include "bot/forecast.h"
#include "bot/goals.h"
#include "sim/board/hero.h"

#include <string.h>

/* What lies further ahead counts for less, because it is less certain. */
enum {
    FULL_WEIGHT = 4096,
    WEIGHT_KEPT = 220, /* of CERTAIN, with each step */
    DANGER_KEPT = 252,
    DANGER_WEIGHT_MIN = 128, /* below it he is as good as dead, and the route ends */
    PINCER_TILES = 20,       /* being caught this far ahead counts half as much */
};

enum {
    NEAR_MISS_ODDS = 40, /* how much of a hit it counts as */
    RECOVERY_ODDS = 48,  /* that he runs into a ghost that has stopped being blue */
    FEAR_FOR_A_LIFE = 4, /* times the fear of losing a few seconds */
};

/* Without these, two routes of nearly the same worth would make the stick jitter. */
enum { REVERSAL_POINTS = 30, SAME_STICK_POINTS = 10, TURN_POINTS = 4 };

enum {
    WAY_OUT_TILES = 12, /* how far a route may run over, to reach the end of a corridor */
    PRESS_AHEAD_TILES = 3,
    NEAR_TILES = 3,
    CHOICES_PER_SKIP = 16,
    ALONE_TILES = 6, /* with anyone nearer, he weighs his routes even at a door or switch */
    INSTANTS_PER_BEAT = INSTANTS_PER_FRAME / BEATS_PER_FRAME,
};

typedef struct {
    uint64_t dirs; /* two bits for each step, the first lowest */
    int32_t steps;
    int32_t node;
    dir_t heading;
    int32_t leaves;        /* the instant at which he leaves the node, going straight on */
    int32_t weight;        /* how much whatever comes next still counts */
    int32_t danger_weight; /* and the same for dangers, which fade more slowly */
    int32_t value;         /* in points, times FULL_WEIGHT */
    int32_t powered_until;
    uint8_t pellet_step; /* at which he first eats one, or 0 */
    uint8_t eaten;       /* a bit for each actor */
    bool turned;
    bool arrived; /* at the goal, or at a shut door on the way to it */
} hero_route_t;

typedef struct {
    const bot_map_t *map;
    const node_t *nodes;
    const observation_t *observation;
    const skill_t *skill;
    int32_t steps_max;
    int32_t tile_instants;
    int32_t fear_points;
    int32_t fright_instants;
    goals_t goals;
    forecast_t forecast;
    stop_t path[ROUTE_TILES_MAX + 1];    /* the route being tried */
    uint8_t path_places[WALK_CELLS_MAX]; /* by node: where to look for it in the path */
    hero_route_t best;
} hero_search_t;

static int32_t odds_of_harm(const stance_t *stance, int32_t instant)
{
    if (instant >= stance->harmful_from) {
        return CERTAIN;
    }
    return CERTAIN * max_i32(0, instant - stance->harmless_until) /
           (stance->harmful_from - stance->harmless_until);
}

/* Adds the gain or risk from everyone who may be on the route's last tile while he is. */
static void meet(const hero_search_t *search, hero_route_t *route, int32_t enters)
{
    const forecast_t *forecast = &search->forecast;
    int32_t margin = search->skill->margin_frames * INSTANTS_PER_FRAME;
    int32_t risk = 0;
    for (int32_t i = forecast->last_visits[route->node]; i; i = forecast->visits[i].earlier) {
        const ghost_visit_t *visit = &forecast->visits[i];
        if (visit->from > route->leaves + margin || visit->until < enters - margin ||
            route->eaten >> visit->actor & 1) {
            continue;
        }
        const stance_t *stance = &forecast->stances[visit->actor];
        int32_t harm = odds_of_harm(stance, enters);
        bool close = visit->from <= route->leaves && visit->until >= enters;
        if (stance->edible && close) {
            int32_t odds = visit->odds * (CERTAIN - harm) / CERTAIN;
            route->value += route->weight * odds / CERTAIN * search->skill->prey_points;
            route->eaten |= 1U << visit->actor;
        }
        if (stance->edible) {
            harm = visit->actor < FIRST_GHOST ? 0 : harm * RECOVERY_ODDS / CERTAIN;
        }
        risk = max_i32(risk, visit->odds * harm * (close ? CERTAIN : NEAR_MISS_ODDS) /
                                 (CERTAIN * CERTAIN));
    }
    if (enters >= route->powered_until) {
        int32_t lost = route->danger_weight * risk / CERTAIN;
        route->value -= lost * search->fear_points;
        route->danger_weight -= lost;
        route->weight -= route->weight * risk / CERTAIN;
    }
}

static bool is_retraced(const hero_search_t *search, const hero_route_t *route)
{
    int32_t place = search->path_places[route->node];
    return place < route->steps && search->path[place].node == route->node;
}

static void eat(const hero_search_t *search, hero_route_t *route)
{
    const goals_t *goals = &search->goals;
    const node_t *node = &search->nodes[route->node];
    if (route->node == goals->fruit_node) {
        route->value += route->weight * goals->fruit_worth;
    }
    if (!goals_food_at(goals, node)) {
        return;
    }
    if ((node->tile & TILE_KIND_MASK) == TILE_DOT) {
        route->value += route->weight * goals_dot_worth(goals, node, route->steps);
        route->leaves += DOT_PAUSE_BEATS * INSTANTS_PER_BEAT;
        return;
    }
    int32_t worth = goals_pellet_worth(goals, route->node);
    route->value += route->weight * (route->powered_until ? min_i32(worth, PELLET_POINTS) : worth);
    route->pellet_step = route->pellet_step ? route->pellet_step : (uint8_t)route->steps;
    route->powered_until = route->leaves + search->fright_instants;
    route->leaves += PELLET_PAUSE_BEATS * INSTANTS_PER_BEAT;
}

static inline void step(hero_search_t *search, hero_route_t *route, dir_t dir)
{
    const goals_t *goals = &search->goals;
    int32_t from = route->node;
    int32_t enters = route->leaves;
    if (dir != route->heading) {
        enters -= route->steps > 0 ? search->tile_instants / 2 : 0; /* he cuts the corner */
        if (!route->turned && dir == search->observation->stick) {
            route->value += FULL_WEIGHT * SAME_STICK_POINTS;
        }
        route->value -= route->weight * TURN_POINTS;
        route->turned = true;
    }
    search->path[route->steps].leaves = enters;
    route->dirs |= (uint64_t)dir << 2 * route->steps++;
    route->node = search->nodes[from].next[dir];
    route->heading = dir;
    route->leaves = enters + search->tile_instants;
    route->weight = route->weight * WEIGHT_KEPT / CERTAIN;
    route->danger_weight = route->danger_weight * DANGER_KEPT / CERTAIN;
    if (search->forecast.last_visits[route->node]) {
        meet(search, route, enters);
    }
    if (!route->arrived) {
        int32_t gained = goals->goal_steps[from] - goals->goal_steps[route->node];
        route->value += route->weight * gained * goals->goal_pull;
        route->arrived = goals->goal_steps[route->node] == 0 ||
                         (search->map->shut && goals_wait_at(goals, route->node) != DIR_NONE);
    }
    if (!is_retraced(search, route)) {
        search->path_places[route->node] = (uint8_t)route->steps;
        eat(search, route);
    }
    search->path[route->steps] = (stop_t){route->node, dir, route->leaves};
}

/* The exit that looks best one step on. */
static dir_t likeliest_exit(hero_search_t *search, const hero_route_t *route, uint32_t dirs)
{
    dir_t best = dirs_first(dirs);
    int32_t best_value = INT32_MIN;
    for (; dirs; dirs &= dirs - 1) {
        hero_route_t trial = *route;
        step(search, &trial, dirs_first(dirs));
        int32_t value = trial.value + (trial.heading == route->heading);
        if (value > best_value) {
            best_value = value;
            best = trial.heading;
        }
    }
    return best;
}

/* Pursuit is costly and can only lower a route's value, so only a contender is put through it. */
static void judge(hero_search_t *search, hero_route_t route)
{
    if (route.value > search->best.value && search->skill->sees_pincers) {
        int32_t stops =
            route.pellet_step && search->fright_instants ? route.pellet_step : route.steps + 1;
        int32_t caught = bot_pursue(search->map, search->observation, search->path, stops);
        if (caught < stops) {
            int32_t danger_weight = FULL_WEIGHT * PINCER_TILES / (PINCER_TILES + caught);
            route.value -= danger_weight * search->fear_points;
        }
    }
    if (route.value > search->best.value) {
        search->best = route;
    }
}

/* Takes a route on in that direction, and from there in up to so many ways. The share is split at
 * each fork, which bounds the work in an open hall as in a maze of corridors. */
static void explore(hero_search_t *search, hero_route_t route, dir_t dir, int32_t share)
{
    step(search, &route, dir);
    while (route.danger_weight >= DANGER_WEIGHT_MIN && route.steps < search->steps_max) {
        uint32_t dirs = node_onward(&search->nodes[route.node], route.heading);
        if (dirs_fork(dirs) && route.steps >= search->skill->route_tiles) {
            break; /* not sooner: a corridor is only safe if he gets out at its far end */
        }
        if (dirs_fork(dirs) && share > 1) {
            share /= dirs_fork(dirs & (dirs - 1)) ? 3 : 2;
            for (; dirs_fork(dirs); dirs &= dirs - 1) {
                explore(search, route, dirs_first(dirs), share);
            }
        }
        step(search, &route,
             dirs_fork(dirs) ? likeliest_exit(search, &route, dirs) : dirs_first(dirs));
    }
    judge(search, route);
}

static void set_out(hero_search_t *search, int32_t here, dir_t dir)
{
    const actor_t *hero = observation_self(search->observation);
    hero_route_t route = {
        .node = here,
        .heading = hero->dir,
        .leaves = search->tile_instants * pixels_to_next_tile(hero->at, dir) / TILE_PIXELS,
        .weight = FULL_WEIGHT,
        .danger_weight = FULL_WEIGHT,
        .value = dir == dir_opposite(hero->dir) ? -FULL_WEIGHT * REVERSAL_POINTS : 0,
        .arrived = !search->goals.goal_steps,
    };
    /* A fruit between two tiles is not yet eaten on entering the first of them. */
    if (here == search->goals.fruit_node && dir == DIR_RIGHT) {
        route.value += FULL_WEIGHT * search->goals.fruit_worth;
    }
    search->path[0] = (stop_t){here, dir, route.leaves};
    search->path_places[here] = 0;
    meet(search, &route, 0);
    explore(search, route, dir, search->skill->routes);
}

/* The stick does nothing while it points at a wall, so the next turn is pressed as soon as no
 * other opening would take it. That corners at the first pixel, and forgives a slow link. */
static dir_t stick_for(const hero_search_t *search, int32_t here)
{
    const observation_t *observation = search->observation;
    const hero_route_t *route = &search->best;
    dir_t first = route->dirs & 3;
    if (first != (dir_t)observation_self(observation)->dir) {
        return first;
    }
    uint32_t openings = 0;
    for (int32_t i = 0; i < min_i32(route->steps, PRESS_AHEAD_TILES + 1); i++) {
        dir_t dir = route->dirs >> 2 * i & 3;
        if (dir != first && !(openings & dir_bit(dir))) {
            return dir;
        }
        openings |= search->nodes[here].exits;
        if (dir != first) {
            break;
        }
        here = search->nodes[here].next[dir];
    }
    return openings & dir_bit(observation->stick) ? first : observation->stick;
}

static bool is_alone(const observation_t *observation, int32_t tiles)
{
    const actor_t *hero = observation_self(observation);
    for (const actor_t *other = observation->actors; other < observation->actors + ACTORS_MAX;
         other++) {
        if (other != hero && other->look != LOOK_HIDDEN &&
            tile_distance_squared(pixel_tile(other->at), pixel_tile(hero->at)) <= tiles * tiles) {
            return false;
        }
    }
    return true;
}

/* Down a straight corridor with nobody near and no switch underfoot, every second choice can be
 * skipped. */
static bool may_coast(const bot_map_t *map, const observation_t *observation, int32_t here)
{
    const actor_t *hero = observation_self(observation);
    const node_t *node = &map->nodes[here];
    uint32_t straight = dir_bit(hero->dir) | dir_bit(dir_opposite(hero->dir));
    if (observation->frame / FRAMES_PER_TICK % 2 == 0 || node->exits != straight ||
        map->nodes[node->next[hero->dir]].exits != straight || (map->tolls && map->tolls[here])) {
        return false;
    }
    return is_alone(observation, NEAR_TILES);
}

/* He can cross a switch between two choices, and a bot that never has a lapse might do so in the
 * same way for ever. So now and then a choice is skipped. */
static bool skips_choice(const observation_t *observation)
{
    uint64_t chance = hash_of(observation->seed, observation->self, observation->frame);
    return hash_below(chance, CHOICES_PER_SKIP) == 0 && is_alone(observation, ALONE_TILES);
}

dir_t bot_steer_hero(bot_map_t *map, const observation_t *observation, const skill_t *skill,
                     int32_t here)
{
    if (may_coast(map, observation, here) || (map->plan && skips_choice(observation))) {
        return observation->stick;
    }
    const level_t *level = level_row(observation->level);
    bool powered = false;
    for (int32_t index = FIRST_GHOST; index < ACTORS_MAX; index++) {
        powered |= bot_can_eat(observation, index);
    }
    hero_search_t search; /* its large arrays are cleared only as far as this maze needs */
    search.map = map;
    search.nodes = map->nodes;
    search.observation = observation;
    search.skill = skill;
    search.tile_instants =
        instants_per_tile(powered ? level->fright_hero_speed : level->hero_speed);
    search.fright_instants = level->fright_seconds * FRAMES_PER_SECOND * INSTANTS_PER_FRAME;
    search.steps_max = min_i32(skill->route_tiles + WAY_OUT_TILES, ROUTE_TILES_MAX);
    search.fear_points =
        skill->fear_points * (mode_has_lives(observation->mode) ? FEAR_FOR_A_LIFE : 1);
    search.best = (hero_route_t){.value = INT32_MIN};
    memset(search.path_places, 0, (size_t)map->node_count);
    bot_goals(&search.goals, map, observation, skill, here);
    dir_t plain_choice = map->plan ? goals_plain_move(&search.goals, here) : DIR_NONE;
    if (plain_choice != DIR_NONE && is_alone(observation, ALONE_TILES)) {
        return plain_choice;
    }
    bot_forecast(&search.forecast, map, observation, skill,
                 search.steps_max * search.tile_instants);
    /* Straight on is most often the best, and an early good route spares the others a pursuit. */
    for (int32_t i = 0; i < DIRS; i++) {
        dir_t dir = (observation_self(observation)->dir + i) % DIRS;
        if (map->nodes[here].exits & dir_bit(dir)) {
            set_out(&search, here, dir);
        }
    }
    return stick_for(&search, here);
}
