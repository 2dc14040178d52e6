#include "bot/bot.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "bot/ghost.h"
#include "bot/hero.h"
#include "bot/lurer.h"
#include "bot/world/world_bot.h"

enum { LAPSE_FRAMES = 3 * FRAMES_PER_TICK, WHOLE_BOARD = 2 * WALK_SIDE_MAX };

/* A weaker level is weak as a person is: it misses turns, sees ghosts late and plans less far.
 * `tests/bench/balance --only ladder` checks that the steps of the ladder are even. */
static const skill_t SKILLS[BOT_LEVELS] = {
    [BOT_EASY] =
        {
            .lapse_percent = 55,
            .notice_tiles = 4,
            .route_tiles = 6,
            .routes = 2,
            .fear_points = 150,
            .prey_points = 80,
            .random_points = 9,
            .chase = CHASE_BY_EYE,
        },
    [BOT_NORMAL] =
        {
            .lapse_percent = 25,
            .notice_tiles = 8,
            .route_tiles = 10,
            .routes = 4,
            .margin_frames = 3,
            .fear_points = 350,
            .prey_points = 300,
            .bait_percent = 100,
            .early_pellet_points = -50,
            .late_pellet_points = 50,
            .random_points = 6,
            .chase = CHASE_BY_PATH,
        },
    [BOT_HARD] =
        {
            .notice_tiles = WHOLE_BOARD,
            .route_tiles = 13,
            .routes = 8,
            .margin_frames = 4,
            .fear_points = 400,
            .sees_pincers = true,
            .prey_points = 880,
            .bait_percent = 400,
            .early_pellet_points = -150,
            .late_pellet_points = 450,
            .random_points = 3,
            .chase = CHASE_AHEAD,
        },
    [BOT_RUSHER] =
        {
            .notice_tiles = WHOLE_BOARD,
            .route_tiles = 10,
            .routes = 4,
            .margin_frames = 6,
            .fear_points = 1000,
            .prey_points = 400,
            .early_pellet_points = 1000,
            .late_pellet_points = 1000,
            .random_points = 3,
            .chase = CHASE_BY_PATH,
        },
    [BOT_SLEEPY] =
        {
            .lapse_percent = 71,
            .notice_tiles = 2,
            .route_tiles = 4,
            .routes = 2,
            .fear_points = 80,
            .prey_points = 20,
            .random_points = 12,
            .chase = CHASE_BY_EYE,
        },
    [BOT_CLUMSY] =
        {
            .lapse_percent = 65,
            .notice_tiles = 3,
            .route_tiles = 5,
            .routes = 2,
            .fear_points = 100,
            .prey_points = 40,
            .random_points = 11,
            .chase = CHASE_BY_EYE,
        },
    [BOT_TIMID] =
        {
            .lapse_percent = 62,
            .notice_tiles = 3,
            .route_tiles = 5,
            .routes = 2,
            .fear_points = 120,
            .prey_points = 60,
            .random_points = 10,
            .chase = CHASE_BY_EYE,
        },
    [BOT_GREEDY] =
        {
            .lapse_percent = 49,
            .notice_tiles = 5,
            .route_tiles = 7,
            .routes = 2,
            .margin_frames = 1,
            .fear_points = 180,
            .prey_points = 160,
            .bait_percent = 20,
            .random_points = 8,
            .chase = CHASE_BY_EYE,
        },
    [BOT_WARY] =
        {
            .lapse_percent = 41,
            .notice_tiles = 6,
            .route_tiles = 8,
            .routes = 3,
            .margin_frames = 2,
            .fear_points = 240,
            .prey_points = 180,
            .bait_percent = 40,
            .early_pellet_points = -20,
            .late_pellet_points = 20,
            .random_points = 8,
            .chase = CHASE_BY_PATH,
        },
    [BOT_KEEN] =
        {
            .lapse_percent = 32,
            .notice_tiles = 7,
            .route_tiles = 9,
            .routes = 3,
            .margin_frames = 2,
            .fear_points = 300,
            .prey_points = 240,
            .bait_percent = 80,
            .early_pellet_points = -40,
            .late_pellet_points = 40,
            .random_points = 7,
            .chase = CHASE_BY_PATH,
        },
    [BOT_SLY] =
        {
            .lapse_percent = 16,
            .notice_tiles = 10,
            .route_tiles = 11,
            .routes = 5,
            .margin_frames = 3,
            .fear_points = 360,
            .prey_points = 450,
            .bait_percent = 180,
            .early_pellet_points = -80,
            .late_pellet_points = 160,
            .random_points = 5,
            .chase = CHASE_BY_PATH,
        },
};

/* A level steers with the skills of `steering`, which is itself unless it is passive. */
typedef struct {
    bot_level_t steering;
    lure_skill_t luring;
} level_parts_t;

static const level_parts_t LEVEL_PARTS[BOT_LEVELS] = {
    [BOT_EASY] = {BOT_EASY, {.lead_tiles = 6, .stray_tiles = 12, .wait_frames = 420}},
    [BOT_NORMAL] = {BOT_NORMAL, {.lead_tiles = 22, .stray_tiles = 6, .wait_frames = 240}},
    [BOT_HARD] = {BOT_HARD, {.lead_tiles = 22, .waits_for_pincer = true}},
    [BOT_RUSHER] = {.steering = BOT_RUSHER},
    [BOT_EASY_PASSIVE] = {.steering = BOT_EASY},
    [BOT_NORMAL_PASSIVE] = {.steering = BOT_NORMAL},
    [BOT_HARD_PASSIVE] = {.steering = BOT_HARD},
    [BOT_SLEEPY] = {.steering = BOT_SLEEPY},
    [BOT_CLUMSY] = {.steering = BOT_CLUMSY},
    [BOT_TIMID] = {BOT_TIMID, {.lead_tiles = 5, .stray_tiles = 13, .wait_frames = 600}},
    [BOT_GREEDY] = {BOT_GREEDY, {.lead_tiles = 9, .stray_tiles = 11, .wait_frames = 400}},
    [BOT_WARY] = {BOT_WARY, {.lead_tiles = 13, .stray_tiles = 10, .wait_frames = 350}},
    [BOT_KEEN] = {BOT_KEEN, {.lead_tiles = 18, .stray_tiles = 8, .wait_frames = 290}},
    [BOT_SLY] = {BOT_SLY, {.lead_tiles = 22, .stray_tiles = 4, .wait_frames = 160}},
};

struct bot {
    bot_map_t map;
    world_bot_t *world_bot; /* replaces the map in a swarm or an arena */
};

bot_t *bot_create(const maze_t *maze)
{
    bot_t *bot = alloc_zeroed(1, sizeof *bot);
    if (maze->terrain == TERRAIN_BOARD) {
        bot->map = bot_map_of_maze(maze);
    } else {
        bot->world_bot = world_bot_create(maze);
    }
    return bot;
}

void bot_destroy(bot_t *bot)
{
    if (bot) {
        bot_map_free(&bot->map);
        world_bot_destroy(bot->world_bot);
        alloc_free(bot);
    }
}

/* Once a tick is often enough: in that time nobody gets past a whole tile. */
bool bot_thinks(int32_t frame, bot_level_t level)
{
    return level != BOT_NONE && frame % FRAMES_PER_TICK == 0;
}

static bool is_about_to_move(const observation_t *observation)
{
    look_t look = observation_self(observation)->look;
    if (look == LOOK_HIDDEN || look == LOOK_DYING || look == LOOK_EYES) {
        return false;
    }
    return observation->phase == PHASE_COUNTDOWN
               ? observation->frame >= COUNTDOWN_FRAMES - LAPSE_FRAMES
               : observation->phase == PHASE_PLAY || observation->phase == PHASE_READY;
}

static bool has_lapse(const observation_t *observation, const skill_t *skill)
{
    return hash_below(hash_add(observation->seed, observation->frame / LAPSE_FRAMES), 100) <
           skill->lapse_percent;
}

dir_t bot_choose(bot_t *bot, const observation_t *observation, bot_level_t level)
{
    level = LEVEL_PARTS[level].steering;
    const skill_t *skill = &SKILLS[level];
    if (!bot_thinks(observation->frame, level) || observation->self < 0 ||
        !is_about_to_move(observation) || (!bot->world_bot && has_lapse(observation, skill))) {
        return observation->stick;
    }
    if (bot->world_bot) {
        return world_bot_choose(bot->world_bot, observation, level);
    }
    bot_map_set_doors(&bot->map, observation->shut_doors);
    int32_t here = bot_map_node(&bot->map, observation_self(observation)->at);
    if (here == NO_NODE) {
        return observation->stick;
    }
    return observation->self < FIRST_GHOST ? bot_steer_hero(&bot->map, observation, skill, here)
                                           : bot_steer_ghost(&bot->map, observation, skill, here);
}

/* It waits until its last lure must have reached the server. So over any link it goes by the same
 * lures, and places the same ones. */
bool bot_may_lure(const lures_t *lures, int32_t frame, int32_t clock_end, bot_level_t level)
{
    const lure_skill_t *skill = &LEVEL_PARTS[level].luring;
    return skill->lead_tiles > 0 && bot_thinks(frame, level) &&
           lures_may_place(lures, frame, clock_end) &&
           frame > lures_last_frame(lures) + LURE_LATE_FRAMES + skill->wait_frames;
}

bool bot_choose_lure(bot_t *bot, const observation_t *observation, bot_level_t level, tile_t *tile)
{
    if (bot->world_bot || observation->phase != PHASE_PLAY ||
        !bot_may_lure(&observation->lures, observation->frame, observation->clock_end, level)) {
        return false;
    }
    bot_map_set_doors(&bot->map, observation->shut_doors);
    return bot_aim_lure(&bot->map, observation, &LEVEL_PARTS[level].luring, tile);
}

lure_order_t bot_lure_in_turn(bot_t *bot, const sim_map_t *map, const turn_t *turn,
                              bot_level_t level)
{
    if (!bot_may_lure(&turn->sim.lures, turn->frame, turn->clock_end, level)) {
        return (lure_order_t){0};
    }
    observation_t observation;
    observation_of_turn(&observation, map, turn, MODE_BATTLE, turn_lure_seat(turn));
    lure_order_t order = {.frame = turn->frame};
    return bot_choose_lure(bot, &observation, level, &order.tile) ? order : (lure_order_t){0};
}
