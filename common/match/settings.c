#include "match/settings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "sim/world.h"

const char *const MODE_NAMES[MODE_COUNT] = {"battle", "arcade", "coop", "versus",
                                            "ghosts", "swarm",  "arena"};
const char *const RULE_SET_NAMES[RULE_SETS] = {"battle", "original"};
const char *const GHOST_CHOICE_NAMES[GHOST_CHOICES] = {NULL, "arcade", "random", "hunter"};
const char *const BOT_LEVEL_NAMES[BOT_LEVELS] = {NULL, "easy", "normal", "hard", "rusher"};

const char SETTINGS_HELP[] =
    "  --mode M            battle (default), arcade, coop, versus, ghosts, swarm or arena\n"
    "  --rules R           of a battle: battle (default) or original\n"
    "  --ghosts G          arcade, random or hunter (default: random under the original rules);\n"
    "                      a swarm and an arena always have hunters\n"
    "  --maze M            a maze's name, a file, or random (default: classic; in a swarm\n"
    "                      random, and in an arena forum)\n"
    "  --rounds N          1 to 99; in modes that have lives, stop after N levels\n"
    "  --turn-seconds N    1 to 600 (default: 20 in a battle)\n"
    "  --start-level N     the arcade level whose speeds and timers apply, 1 to 21\n"
    "  --no-overflow-bug   Pinky and Inky aim straight ahead when the hero faces up\n"
    "  --no-tunnels        every edge is a wall\n"
    "  --maze-size N       the side of a swarm's maze, 32 to 256 (default: it grows by the level)\n"
    "  --throng N          the most small ghosts: up to 1000 in a swarm, 200 in an arena\n"
    "  --seats N           players: 2 to 4 in coop, versus and ghosts, 1 to 4 in swarm and arena\n"
    "  --bots N            seats that the server's own bots take\n"
    "  --bot-level L       their level: easy, normal (default) or hard\n"
    "  --seed N            repeats a match exactly, which is then never rated\n"
    "  --unrated           a battle that leaves the ratings alone\n"
    "  --no-quiz           no questions for the player who waits\n"
    "  --private           keep the room out of the lobby and off TV\n";

static const struct {
    int32_t seats_min, seats_max, rounds, turn_seconds;
} MODE_DEFAULTS[MODE_COUNT] = {
    [MODE_BATTLE] = {2, 2, 4, 20},         [MODE_ARCADE] = {1, 1, 0, 0},
    [MODE_COOP] = {2, SEATS_MAX, 0, 0},    [MODE_VERSUS] = {2, SEATS_MAX, 3, 45},
    [MODE_GHOSTS] = {2, SEATS_MAX, 2, 45}, [MODE_SWARM] = {1, SEATS_MAX, 0, 0},
    [MODE_ARENA] = {1, SEATS_MAX, 0, 0},
};

enum { ORIGINAL_ROUNDS = 6 };

static void default_to(int32_t *value, int32_t fallback)
{
    *value = *value ? *value : fallback;
}

/* A world has ghosts of its own kind, and other modes have no use for a world's settings. */
static bool complete_world(settings_t *settings, error_text_t *error)
{
    int32_t mode = settings->mode;
    int32_t most = mode == MODE_SWARM ? SWARM_GHOSTS_MAX : ARENA_GHOSTS_MAX;
    settings->side = mode == MODE_SWARM ? settings->side : 0;
    settings->throng = mode_is_world(mode) ? settings->throng : 0;
    settings->ghosts = mode_is_world(mode) ? GHOSTS_HUNTER : settings->ghosts;
    if (settings->side && settings->side < LABYRINTH_SIDE_MIN) {
        return FAIL(error, "a swarm's maze has a side of %d to %d, not %d", LABYRINTH_SIDE_MIN,
                    LABYRINTH_SIDE_MAX, settings->side);
    }
    return settings->throng <= most || FAIL(error, "%s mode has at most %d small ghosts, not %d",
                                            MODE_NAMES[mode], most, settings->throng);
}

const char *mode_default_maze(int32_t mode)
{
    return mode == MODE_SWARM ? RANDOM_MAZE : mode == MODE_ARENA ? DEFAULT_ARENA : DEFAULT_MAZE;
}

bool settings_complete(settings_t *settings, error_text_t *error)
{
    const char *mode = MODE_NAMES[settings->mode];
    bool original = settings->rules == RULES_ORIGINAL;
    if (original && settings->mode != MODE_BATTLE) {
        return FAIL(error, "the original rules are for battles, not for %s mode", mode);
    }
    if (mode_has_lives(settings->mode)) {
        settings->turn_seconds = 0;
    }
    int32_t seats_min = MODE_DEFAULTS[settings->mode].seats_min;
    int32_t seats_max = MODE_DEFAULTS[settings->mode].seats_max;
    default_to(&settings->seats, clamp_i32(settings->bots + 1, seats_min, seats_max));
    default_to(&settings->rounds,
               original ? ORIGINAL_ROUNDS : MODE_DEFAULTS[settings->mode].rounds);
    default_to(&settings->turn_seconds, MODE_DEFAULTS[settings->mode].turn_seconds);
    default_to(&settings->ghosts, original ? GHOSTS_RANDOM : GHOSTS_ARCADE);
    default_to(&settings->level, 1);
    default_to(&settings->bot_level, BOT_NORMAL);
    if (!settings->maze[0]) {
        text_copy(settings->maze, sizeof settings->maze, mode_default_maze(settings->mode));
    }
    if (settings->seats < seats_min || settings->seats > seats_max) {
        return seats_min == seats_max
                   ? FAIL(error, "%s mode seats %d, not %d", mode, seats_min, settings->seats)
                   : FAIL(error, "%s mode seats %d to %d, not %d", mode, seats_min, seats_max,
                          settings->seats);
    }
    if (settings->bots >= settings->seats) {
        return FAIL(error, "the bots would leave you no seat: %s mode has %d here", mode,
                    settings->seats);
    }
    return complete_world(settings, error);
}

bool settings_equal(const settings_t *a, const settings_t *b)
{
    return a->mode == b->mode && a->rules == b->rules && a->ghosts == b->ghosts &&
           a->rounds == b->rounds && a->turn_seconds == b->turn_seconds && a->level == b->level &&
           a->no_overflow_bug == b->no_overflow_bug && a->no_tunnels == b->no_tunnels &&
           a->seats == b->seats && a->bots == b->bots && a->has_seed == b->has_seed &&
           a->seed == b->seed && a->unrated == b->unrated && a->is_private == b->is_private &&
           a->side == b->side && a->throng == b->throng && a->no_quiz == b->no_quiz &&
           (a->bots == 0 || a->bot_level == b->bot_level) && text_equal_any_case(a->maze, b->maze);
}

static bool take_switch(args_t *args, const char *name, int32_t *value)
{
    bool matched = args_flag(args, name);
    *value |= matched;
    return matched;
}

bool settings_take_option(settings_t *settings, args_t *args, const char **maze)
{
    if (args_int64(args, "--seed", 0, INT64_MAX, &settings->seed)) {
        settings->has_seed = true;
        return true;
    }
    return args_choice(args, "--mode", MODE_NAMES, MODE_COUNT, &settings->mode) ||
           args_choice(args, "--rules", RULE_SET_NAMES, RULE_SETS, &settings->rules) ||
           args_choice(args, "--ghosts", GHOST_CHOICE_NAMES, GHOST_CHOICES, &settings->ghosts) ||
           args_text(args, "--maze", maze) ||
           args_int32(args, "--rounds", 1, ROUNDS_MAX, &settings->rounds) ||
           args_int32(args, "--turn-seconds", 1, TURN_SECONDS_MAX, &settings->turn_seconds) ||
           args_int32(args, "--start-level", 1, START_LEVEL_MAX, &settings->level) ||
           take_switch(args, "--no-overflow-bug", &settings->no_overflow_bug) ||
           take_switch(args, "--no-tunnels", &settings->no_tunnels) ||
           take_switch(args, "--unrated", &settings->unrated) ||
           take_switch(args, "--no-quiz", &settings->no_quiz) ||
           take_switch(args, "--private", &settings->is_private) ||
           args_int32(args, "--maze-size", LABYRINTH_SIDE_MIN, LABYRINTH_SIDE_MAX,
                      &settings->side) ||
           args_int32(args, "--throng", 1, SWARM_GHOSTS_MAX, &settings->throng) ||
           args_int32(args, "--seats", 1, SEATS_MAX, &settings->seats) ||
           args_int32(args, "--bots", 0, SEATS_MAX - 1, &settings->bots) ||
           args_choice(args, "--bot-level", BOT_LEVEL_NAMES, BOT_LEVELS, &settings->bot_level);
}
