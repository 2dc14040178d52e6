#include "bot/forecast.h"

#include "sim/board/brain.h"

#include <string.h>

/* The odds of the ways at a fork can add up to more than CERTAIN. That is because a threat reacts
 * to what the hero does, and he reacts to what his prey does. */
enum {
    ODDS_OF_THREAT = 90,
    ODDS_OF_PREY = 184,
    ODDS_OF_GHOST_REVERSING = 12,
    ODDS_OF_RIVAL_REVERSING = 128,
    ODDS_MIN = 20,
};

enum {
    HOUSE_FRAMES_PER_PIXEL = 2,
    FRIGHT_DOUBT_FRAMES = 180,
};

/* The instants that an actor spends on a tile. */
typedef struct {
    int32_t plain, slow;
} tile_time_t;

static int32_t stay(tile_time_t pace, const node_t *node)
{
    return node->tile & MARK_SLOW ? pace.slow : pace.plain;
}

typedef struct {
    forecast_t *forecast;
    const bot_map_t *map;
    int32_t horizon;
    int32_t actor;
    int32_t fork_odds;
    int32_t limit; /* of the visits' count */
    tile_time_t pace;
} tracker_t;

bool bot_can_eat(const observation_t *observation, int32_t actor)
{
    bool powered = observation_self(observation)->look == LOOK_POWERED;
    if (actor < FIRST_GHOST) {
        return powered && observation->actors[actor].look == LOOK_NORMAL;
    }
    return observation->actors[actor].look == LOOK_BLUE &&
           (powered || !MODES[observation->mode].rivals);
}

static inline void add_visit(const tracker_t *tracker, int32_t node, dir_t heading, int32_t from,
                             int32_t until, int32_t odds)
{
    forecast_t *forecast = tracker->forecast;
    if (forecast->count < tracker->limit && odds >= ODDS_MIN && from < tracker->horizon) {
        forecast->visits[forecast->count] = (ghost_visit_t){
            .from = from,
            .until = until,
            .odds = (int16_t)odds,
            .earlier = forecast->last_visits[node],
            .node = (uint16_t)node,
            .heading = (uint8_t)heading,
            .actor = (uint8_t)tracker->actor,
        };
        forecast->last_visits[node] = (uint16_t)forecast->count++;
    }
}

static inline void add_step(const tracker_t *tracker, const ghost_visit_t *visit, dir_t dir,
                            int32_t odds)
{
    int32_t next = tracker->map->nodes[visit->node].next[dir];
    add_visit(tracker, next, dir, visit->until,
              visit->until + stay(tracker->pace, &tracker->map->nodes[next]),
              visit->odds * odds / CERTAIN);
}

static inline void add_steps(const tracker_t *tracker, const ghost_visit_t *visit, uint32_t dirs)
{
    int32_t odds = dirs_fork(dirs) ? tracker->fork_odds : CERTAIN;
    for (; dirs; dirs &= dirs - 1) {
        add_step(tracker, visit, dirs_first(dirs), odds);
    }
}

static void follow(const tracker_t *tracker, int32_t first)
{
    const forecast_t *forecast = tracker->forecast;
    for (int32_t i = first; i < forecast->count; i++) {
        const ghost_visit_t *visit = &forecast->visits[i];
        add_steps(tracker, visit, node_onward(&tracker->map->nodes[visit->node], visit->heading));
    }
}

static void track_in_maze(const tracker_t *tracker, const actor_t *actor, int32_t node)
{
    const node_t *here = &tracker->map->nodes[node];
    bool rival = tracker->actor < FIRST_GHOST;
    int32_t first = tracker->forecast->count;
    int32_t until =
        stay(tracker->pace, here) * pixels_to_next_tile(actor->at, actor->dir) / TILE_PIXELS;
    add_visit(tracker, node, actor->dir, 0, until, CERTAIN);
    const ghost_visit_t *visit = &tracker->forecast->visits[first];
    bool committed = !rival && node_is_passed(here, actor->at, actor->dir);
    add_steps(tracker, visit, committed ? dir_bit(actor->dir) : node_onward(here, actor->dir));
    dir_t back = dir_opposite(actor->dir);
    if (here->exits & dir_bit(back) && actor->look != LOOK_BLUE) {
        add_step(tracker, visit, back, rival ? ODDS_OF_RIVAL_REVERSING : ODDS_OF_GHOST_REVERSING);
    }
    follow(tracker, first + 1);
}

/* A ghost that is about to come into the maze, at some time between two instants. */
static void track_arrival(const tracker_t *tracker, pixel_t spot, int32_t from, int32_t until)
{
    int32_t node = bot_map_node(tracker->map, spot);
    int32_t first = tracker->forecast->count;
    if (node != NO_NODE) {
        add_visit(tracker, node, DIR_UP, from, until + tracker->pace.plain, CERTAIN);
        follow(tracker, first);
    }
}

static void track(const tracker_t *tracker, const actor_t *actor)
{
    const maze_t *maze = tracker->map->maze;
    int32_t node = bot_map_node(tracker->map, actor->at);
    if (actor->look == LOOK_FADED) {
        track_arrival(tracker, actor->at, 0, EMERGE_FRAMES / 2 * INSTANTS_PER_FRAME);
    } else if (node != NO_NODE) {
        track_in_maze(tracker, actor, node);
    } else if (maze->has_house && actor->at.y < maze->homes[BLINKY].y - maze->house_bob_pixels) {
        int32_t pixels = actor->at.y - maze->house_exit.y;
        int32_t instant = pixels * HOUSE_FRAMES_PER_PIXEL * INSTANTS_PER_FRAME;
        track_arrival(tracker, maze->house_exit, instant, instant);
    }
}

/* False for one who can neither harm the hero nor be eaten. */
static bool take_stance(const observation_t *observation, int32_t index, stance_t *stance)
{
    look_t look = observation->actors[index].look;
    *stance = (stance_t){.edible = bot_can_eat(observation, index)};
    if (look == LOOK_BLUE || stance->edible) {
        int32_t sure_frames = observation->flash ? 0 : LAST_FLASHES_FRAMES;
        int32_t doubt_frames = observation->flash ? LAST_FLASHES_FRAMES : FRIGHT_DOUBT_FRAMES;
        stance->harmless_until = 1 + sure_frames * INSTANTS_PER_FRAME;
        stance->harmful_from = (sure_frames + doubt_frames) * INSTANTS_PER_FRAME;
        return true;
    }
    if (index < FIRST_GHOST) {
        return look == LOOK_POWERED && observation_self(observation)->look != LOOK_POWERED;
    }
    return look == LOOK_NORMAL || look == LOOK_FADED;
}

void bot_forecast(forecast_t *forecast, const bot_map_t *map, const observation_t *observation,
                  const skill_t *skill, int32_t horizon)
{
    const level_t *level = level_row(observation->level);
    forecast->count = 1;
    memset(forecast->last_visits, 0, (size_t)map->node_count * sizeof forecast->last_visits[0]);
    tile_t hero = pixel_tile(observation_self(observation)->at);
    tracker_t tracker = {
        .forecast = forecast,
        .map = map,
        .horizon = horizon,
    };
    for (int32_t index = 0; index < ACTORS_MAX; index++) {
        const actor_t *actor = &observation->actors[index];
        if (index == observation->self ||
            !take_stance(observation, index, &forecast->stances[index]) ||
            tile_distance_squared(pixel_tile(actor->at), hero) >
                skill->notice_tiles * skill->notice_tiles) {
            continue;
        }
        bool rival = index < FIRST_GHOST;
        speed_mask_t speed = rival                      ? level->fright_hero_speed
                             : actor->look == LOOK_BLUE ? level->fright_ghost_speed
                                                        : level->ghost_speed;
        tracker.actor = index;
        tracker.fork_odds = forecast->stances[index].harmless_until ? ODDS_OF_PREY : ODDS_OF_THREAT;
        tracker.limit = forecast->count + VISITS_PER_ACTOR;
        tracker.pace = (tile_time_t){instants_per_tile(speed),
                                     instants_per_tile(rival ? speed : level->tunnel_speed)};
        track(&tracker, actor);
    }
}

typedef struct {
    const bot_map_t *map;
    const stop_t *stops;
    tile_time_t pace;
    tile_t blinky[ROUTE_TILES_MAX + 1]; /* by stop, for Inky's target */
} pursuit_t;

static dir_t hunting_exit(const pursuit_t *pursuit, int32_t habit, const node_t *node,
                          dir_t heading, int32_t stop)
{
    uint32_t dirs = node_onward(node, heading);
    if (node->tile & MARK_NO_UP && dirs_fork(dirs)) {
        dirs &= ~dir_bit(DIR_UP);
    }
    if (!dirs_fork(dirs)) {
        return dirs_first(dirs);
    }
    stop = max_i32(0, stop - 1); /* a ghost makes up its mind a tile ahead */
    ghost_context_t context = {
        .ghost = habit,
        .chasing = true,
        .overflow_bug = true,
        .from = node_tile(node),
        .prey = node_tile(&pursuit->map->nodes[pursuit->stops[stop].node]),
        .prey_facing = pursuit->stops[stop].heading,
        .blinky = pursuit->blinky[stop],
    };
    return brain_nearest_exit(dirs, context.from, brain_target(pursuit->map->maze, &context));
}

static int32_t run_ghost(pursuit_t *pursuit, const actor_t *ghost, int32_t index, int32_t at,
                         int32_t count)
{
    const node_t *nodes = pursuit->map->nodes;
    int32_t habit = ghost->seat == NO_SEAT ? index : BLINKY; /* a player comes straight for him */
    dir_t heading = ghost->dir;
    bool committed = node_is_passed(&nodes[at], ghost->at, heading);
    int32_t leaves =
        stay(pursuit->pace, &nodes[at]) * pixels_to_next_tile(ghost->at, heading) / TILE_PIXELS;
    for (int32_t stop = 0; stop < count;) {
        if (pursuit->stops[stop].node == at) {
            return stop;
        }
        if (index == BLINKY) {
            pursuit->blinky[stop] = node_tile(&nodes[at]);
        }
        if (pursuit->stops[stop].leaves < leaves) {
            stop++;
        } else {
            heading = committed ? heading : hunting_exit(pursuit, habit, &nodes[at], heading, stop);
            committed = false;
            at = nodes[at].next[heading];
            leaves += stay(pursuit->pace, &nodes[at]);
        }
    }
    return count;
}

int32_t bot_pursue(const bot_map_t *map, const observation_t *observation, const stop_t *stops,
                   int32_t count)
{
    const level_t *level = level_row(observation->level);
    pursuit_t pursuit = {
        .map = map,
        .stops = stops,
        .pace = {instants_per_tile(level->ghost_speed), instants_per_tile(level->tunnel_speed)},
    };
    for (int32_t stop = 0; stop < count; stop++) {
        pursuit.blinky[stop] = pixel_tile(observation->actors[FIRST_GHOST + BLINKY].at);
    }
    for (int32_t index = 0; index < GHOSTS_MAX; index++) {
        const actor_t *ghost = &observation->actors[FIRST_GHOST + index];
        int32_t node = ghost->look == LOOK_NORMAL ? bot_map_node(map, ghost->at) : NO_NODE;
        if (node != NO_NODE) {
            count = run_ghost(&pursuit, ghost, index, node, count);
        }
    }
    return count;
}
