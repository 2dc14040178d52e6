#include "bot/forecast.h"

#include <string.h>

/* Odds at a fork add up to more than certainty: a threat's because it will react to what the hero
 * does, and a prey's because he will. */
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

typedef struct {
    forecast_t *forecast;
    const bot_map_t *map;
    int32_t horizon;
    int32_t actor;
    int32_t fork_odds;
    int32_t limit; /* of the visits' count */
    int32_t tile_instants, slow_tile_instants;
} tracker_t;

bool bot_can_eat(const observation_t *observation, int32_t actor)
{
    bool powered = observation->actors[observation->self].look == LOOK_POWERED;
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

static int32_t stay(const tracker_t *tracker, int32_t node)
{
    bool slow = tracker->map->nodes[node].tile & MARK_SLOW;
    return slow ? tracker->slow_tile_instants : tracker->tile_instants;
}

static inline void add_step(const tracker_t *tracker, const ghost_visit_t *visit, dir_t dir,
                            int32_t odds)
{
    int32_t next = tracker->map->nodes[visit->node].next[dir];
    add_visit(tracker, next, dir, visit->until, visit->until + stay(tracker, next),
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
    int32_t until = stay(tracker, node) * pixels_to_next_tile(actor->at, actor->dir) / TILE_PIXELS;
    add_visit(tracker, node, actor->dir, 0, until, CERTAIN);
    const ghost_visit_t *visit = &tracker->forecast->visits[first];
    bool committed = !rival && pixels_past_centre(actor->at, actor->dir) > 0 &&
                     here->exits & dir_bit(actor->dir);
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
        add_visit(tracker, node, DIR_UP, from, until + tracker->tile_instants, CERTAIN);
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
        return look == LOOK_POWERED && observation->actors[observation->self].look != LOOK_POWERED;
    }
    return look == LOOK_NORMAL || look == LOOK_FADED;
}

void bot_forecast(forecast_t *forecast, const bot_map_t *map, const observation_t *observation,
                  const skill_t *skill, int32_t horizon)
{
    const level_t *level = level_row(observation->level);
    forecast->count = 1;
    memset(forecast->last_visits, 0, (size_t)map->node_count * sizeof forecast->last_visits[0]);
    tile_t hero = pixel_tile(observation->actors[observation->self].at);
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
        tracker.tile_instants = TILE_PIXELS * instants_per_pixel(speed);
        tracker.slow_tile_instants =
            TILE_PIXELS * instants_per_pixel(rival ? speed : level->tunnel_speed);
        track(&tracker, actor);
    }
}
