#include "match/settings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "sim/world.h"

#include <assert.h>
#include <string.h>

const char *const MODE_NAMES[MODE_COUNT] = {"battle", "arcade", "coop", "versus",
                                            "ghosts", "swarm",  "arena"};
const char *const MODE_TITLES[MODE_COUNT] = {
    [MODE_BATTLE] = "Battle", [MODE_ARCADE] = "Arcade", [MODE_COOP] = "Co-op",
    [MODE_VERSUS] = "Versus", [MODE_GHOSTS] = "Ghosts", [MODE_SWARM] = "Swarm",
    [MODE_ARENA] = "Arena",
};
const char *const RULE_SET_NAMES[RULE_SETS] = {NULL, "original", "battle", "duel"};
const char *const GHOST_CHOICE_NAMES[GHOST_CHOICES] = {NULL, "arcade", "random", "hunter"};
const char *const BOT_LEVEL_NAMES[BOT_LEVELS] = {
    NULL,           "easy",           "normal",       "hard",   "rusher",
    "easy-passive", "normal-passive", "hard-passive", "sleepy", "clumsy",
    "timid",        "greedy",         "wary",         "keen",   "sly"};

static const char *const ON_UNLESS_SET[] = {"on", "off"};
static const char *const YES_UNLESS_SET[] = {"yes", "no"};
static const char *const NO_UNLESS_SET[] = {"no", "yes"};

static bool has_rule_sets(int32_t mode)
{
    return MODES[mode].has_rule_sets;
}

static bool is_rated(int32_t mode)
{
    return MODES[mode].rated;
}

static bool has_quiz(int32_t mode)
{
    return MODES[mode].quiz;
}

static bool has_clock(int32_t mode)
{
    return !MODES[mode].cooperative;
}

static bool is_on_board(int32_t mode)
{
    return MODES[mode].terrain == TERRAIN_BOARD;
}

static bool is_in_labyrinth(int32_t mode)
{
    return MODES[mode].terrain == TERRAIN_LABYRINTH;
}

#define BOARD .terrain = TERRAIN_BOARD, .default_maze = DEFAULT_MAZE
#define SEATS(least, most) .seats_min = (least), .seats_max = (most)

#define HELD_IN(member, least, most)                                                               \
    .offset = offsetof(settings_t, member), .low = (least), .high = (most)
#define SWITCH(member, shown) .kind = TAKES_NOTHING, HELD_IN(member, 0, 1), .words = (shown)
#define NUMBER(member, least, most)                                                                \
    .kind = TAKES_NUMBER, .operand = "N", HELD_IN(member, least, most)
#define WORD(member, letter, names, least)                                                         \
    .kind = TAKES_WORD, .operand = (letter), HELD_IN(member, least, COUNT_OF(names) - 1),          \
    .words = (names)

/* clang-format off */
const mode_info_t MODES[MODE_COUNT] = {
    [MODE_BATTLE] = {.terrain = TERRAIN_BOARD, .default_maze = RANDOM_MAZE, SEATS(2, 2),
                     .rounds = 4, .turn_seconds = 20,
                     .hero_rotates = true, .has_rule_sets = true, .quiz = true, .rated = true},
    [MODE_ARCADE] = {BOARD, SEATS(1, 1), .cooperative = true, .spare_lives = 2},
    [MODE_COOP]   = {BOARD, SEATS(2, SEATS_MAX), .real_time = true, .cooperative = true,
                     .spare_lives = 3},
    [MODE_VERSUS] = {BOARD, SEATS(2, SEATS_MAX), .rounds = 3, .turn_seconds = 45,
                     .real_time = true, .rivals = true},
    [MODE_GHOSTS] = {BOARD, SEATS(2, SEATS_MAX), .rounds = 2, .turn_seconds = 45,
                     .real_time = true, .hero_rotates = true, .steered_ghosts = true},
    [MODE_SWARM]  = {.terrain = TERRAIN_LABYRINTH, .default_maze = RANDOM_MAZE, SEATS(1, SEATS_MAX),
                     .real_time = true, .cooperative = true, .spare_lives_per_seat = 3,
                     .throng_max = SWARM_GHOSTS_MAX},
    [MODE_ARENA]  = {.terrain = TERRAIN_OPEN, .default_maze = DEFAULT_ARENA, SEATS(1, SEATS_MAX),
                     .real_time = true, .cooperative = true, .spare_lives_per_seat = 3,
                     .throng_max = ARENA_GHOSTS_MAX},
};

const option_t OPTIONS[OPTION_COUNT] = {
    [OPTION_MODE] = {
        .flag = "--mode", WORD(mode, "M", MODE_NAMES, 0), .changes_game = true,
        .help = "battle (default), arcade, coop, versus, ghosts, swarm or arena",
        .label = "Mode"},
    [OPTION_RULES] = {
        .flag = "--rules", WORD(rules, "R", RULE_SET_NAMES, 1), .changes_game = true,
        .applies = has_rule_sets,
        .help = "of a battle: duel (default), battle or original",
        .label = "Rules"},
    [OPTION_GHOSTS] = {
        .flag = "--ghosts", WORD(ghosts, "G", GHOST_CHOICE_NAMES, 1), .changes_game = true,
        .applies = is_on_board,
        .help = "arcade, random or hunter (default: random under the original rules);\n"
                "                      a swarm and an arena always have hunters",
        .label = "Ghosts",
        .hint = "Arcade ghosts follow patterns, random ones wander, and hunters search."},
    [OPTION_MAZE] = {
        .flag = "--maze", .kind = TAKES_MAZE, .operand = "M",
        .help = "a maze's name, a file, or random (default: random in a duel and\n"
                "                      a swarm, forum in an arena, and otherwise classic)",
        .label = "Maze", .hint = "To play a maze of your own, drop its file on this window."},
    [OPTION_ROUNDS] = {
        .flag = "--rounds", NUMBER(rounds, 1, ROUNDS_MAX), .changes_game = true,
        .help = "1 to 99; in modes that have lives, stop after N levels",
        .label = "Rounds", .hint = "How long the match lasts."},
    [OPTION_TURN_SECONDS] = {
        .flag = "--turn-seconds", NUMBER(turn_seconds, 1, TURN_SECONDS_MAX), .changes_game = true,
        .applies = has_clock,
        .help = "1 to 600 (default: 20 in a battle)",
        .label = "Turn length", .hint = "The time on the clock."},
    [OPTION_LEVEL] = {
        .flag = "--start-level", NUMBER(level, 1, START_LEVEL_MAX), .changes_game = true,
        .help = "the arcade level whose speeds and timers apply, 1 to 21",
        .label = "Level",
        .hint = "Higher levels are faster, and their ghosts stay blue for less time."},
    [OPTION_NO_OVERFLOW_BUG] = {
        .flag = "--no-overflow-bug", SWITCH(no_overflow_bug, ON_UNLESS_SET), .changes_game = true,
        .applies = is_on_board,
        .help = "Pinky and Inky aim straight ahead when the hero faces up",
        .label = "Overflow bug",
        .hint = "As in the arcade, Pinky and Inky aim off to the left when you face up."},
    [OPTION_NO_TUNNELS] = {
        .flag = "--no-tunnels", SWITCH(no_tunnels, ON_UNLESS_SET), .changes_game = true,
        .applies = is_on_board,
        .help = "every edge is a wall",
        .label = "Tunnels", .hint = "With tunnels off, every edge of the maze is a wall."},
    [OPTION_SIDE] = {
        .flag = "--maze-size", NUMBER(side, LABYRINTH_SIDE_MIN, LABYRINTH_SIDE_MAX),
        .changes_game = true, .applies = is_in_labyrinth,
        .help = "the side of a swarm's maze, 32 to 256 (default: it grows by the level)",
        .label = "Size", .hint = "The maze's width and height in tiles. A screen shows about 35."},
    [OPTION_THRONG] = {
        .flag = "--throng", NUMBER(throng, 1, SWARM_GHOSTS_MAX), .changes_game = true,
        .applies = mode_is_world,
        .help = "the most small ghosts: up to 1000 in a swarm, 200 in an arena",
        .label = "Small ghosts", .hint = "The most that the waves bring, beside the four leaders."},
    [OPTION_SEATS] = {
        .flag = "--seats", NUMBER(seats, 1, SEATS_MAX), .applies = mode_is_real_time,
        .help = "players: 2 to 4 in coop, versus and ghosts, 1 to 4 in swarm and arena",
        .label = "Seats", .hint = "How many take part. Bots can fill the empty seats."},
    [OPTION_BOTS] = {
        .flag = "--bots", NUMBER(bots, 0, SEATS_MAX - 1),
        .help = "seats that the server's own bots take"},
    [OPTION_BOT_LEVEL] = {
        .flag = "--bot-level", WORD(bot_level, "L", BOT_LEVEL_NAMES, 1),
        .help = "their level, from the weakest: sleepy, clumsy, timid, easy, greedy, wary,\n"
                "                      keen, normal (default), sly or hard; easy-passive and so on\n"
                "                      place no lures",
        .label = "Bot level", .hint = "How well the bots play, in any seat that they take."},
    [OPTION_SEED] = {
        .flag = "--seed", .kind = TAKES_SEED, .operand = "N",
        .help = "repeats a match exactly, which is then never rated"},
    [OPTION_UNRATED] = {
        .flag = "--unrated", SWITCH(unrated, YES_UNLESS_SET), .applies = is_rated,
        .help = "a battle that leaves the ratings alone",
        .label = "Rated",
        .hint = "Only the standard battle moves ratings: in a public room, with the default "
                "settings, and in a maze of the server's."},
    [OPTION_NO_QUIZ] = {
        .flag = "--no-quiz", SWITCH(no_quiz, ON_UNLESS_SET), .applies = has_quiz,
        .help = "no questions for the player who waits",
        .label = "Quiz", .hint = "A question on the game for whoever waits for their turn."},
    [OPTION_PRIVATE] = {
        .flag = "--private", SWITCH(is_private, NO_UNLESS_SET),
        .help = "keep the room out of the lobby and off TV",
        .label = "Private",
        .hint = "A private room is in no list and never on TV. Friends need its code."},
};
/* clang-format on */

bool option_applies(const option_t *option, int32_t mode)
{
    return !option->applies || option->applies(mode);
}

int32_t option_get(const option_t *option, const settings_t *settings)
{
    int32_t value = 0;
    if (option->kind <= TAKES_WORD) {
        memcpy(&value, (const char *)settings + option->offset, sizeof value);
    }
    return value;
}

void option_set(const option_t *option, settings_t *settings, int32_t value)
{
    assert(option->kind <= TAKES_WORD);
    memcpy((char *)settings + option->offset, &value, sizeof value);
}

enum { ORIGINAL_ROUNDS = 6 };

static void default_to(int32_t *value, int32_t fallback)
{
    *value = *value ? *value : fallback;
}

static bool check_limits(const settings_t *settings, error_text_t *error)
{
    const mode_info_t *mode = &MODES[settings->mode];
    const char *name = MODE_NAMES[settings->mode];
    if (settings->seats < mode->seats_min || settings->seats > mode->seats_max) {
        return mode->seats_min == mode->seats_max
                   ? FAIL(error, "%s mode seats %d, not %d", name, mode->seats_min, settings->seats)
                   : FAIL(error, "%s mode seats %d to %d, not %d", name, mode->seats_min,
                          mode->seats_max, settings->seats);
    }
    if (settings->bots >= settings->seats) {
        return FAIL(error, "the bots would leave you no seat: %s mode has %d here", name,
                    settings->seats);
    }
    if (settings->side && settings->side < LABYRINTH_SIDE_MIN) {
        return FAIL(error, "a swarm's maze has a side of %d to %d, not %d", LABYRINTH_SIDE_MIN,
                    LABYRINTH_SIDE_MAX, settings->side);
    }
    return settings->throng <= mode->throng_max ||
           FAIL(error, "%s mode has at most %d small ghosts, not %d", name, mode->throng_max,
                settings->throng);
}

const char *settings_default_maze(const settings_t *settings)
{
    bool is_plain = settings->rules == RULES_BATTLE || settings->rules == RULES_ORIGINAL;
    return MODES[settings->mode].has_rule_sets && is_plain ? DEFAULT_MAZE
                                                           : mode_default_maze(settings->mode);
}

bool settings_complete(settings_t *settings, error_text_t *error)
{
    if (settings->daily) {
        /* It is private, because to watch it would be to rehearse it. */
        *settings = (settings_t){.mode = MODE_ARCADE,
                                 .ghosts = GHOSTS_ARCADE,
                                 .rounds = 1,
                                 .turn_seconds = DAILY_SECONDS,
                                 .level = 1,
                                 .seats = 1,
                                 .bot_level = BOT_NORMAL,
                                 .maze = RANDOM_MAZE,
                                 .is_private = true,
                                 .daily = settings->daily};
        return true;
    }
    const mode_info_t *mode = &MODES[settings->mode];
    bool original = settings->rules == RULES_ORIGINAL;
    if (original && !mode->has_rule_sets) {
        return FAIL(error, "the original rules are for battles, not for %s mode",
                    MODE_NAMES[settings->mode]);
    }
    /* A mode has no use for the amounts of another. Seats are checked instead. */
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->kind == TAKES_NUMBER && option->changes_game &&
            !option_applies(option, settings->mode)) {
            option_set(option, settings, 0);
        }
    }
    if (mode_is_world(settings->mode)) {
        settings->ghosts = GHOSTS_HUNTER;
    }
    default_to(&settings->rules, RULES_DUEL);
    settings->rules = mode->has_rule_sets ? settings->rules : RULES_DEFAULT;
    default_to(&settings->seats, clamp_i32(settings->bots + 1, mode->seats_min, mode->seats_max));
    default_to(&settings->rounds, original ? ORIGINAL_ROUNDS : mode->rounds);
    default_to(&settings->turn_seconds, mode->turn_seconds);
    default_to(&settings->ghosts, original ? GHOSTS_RANDOM : GHOSTS_ARCADE);
    default_to(&settings->level, 1);
    default_to(&settings->bot_level, BOT_NORMAL);
    if (!settings->maze[0]) {
        text_copy(settings->maze, sizeof settings->maze, settings_default_maze(settings));
    }
    return check_limits(settings, error);
}

void settings_upgrade(settings_t *settings)
{
    if (MODES[settings->mode].has_rule_sets) {
        default_to(&settings->rules, RULES_BATTLE);
    }
}

bool settings_equal(const settings_t *a, const settings_t *b)
{
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        bool matters = option != &OPTIONS[OPTION_BOT_LEVEL] || a->bots > 0;
        if (matters && option_get(option, a) != option_get(option, b)) {
            return false;
        }
    }
    return a->has_seed == b->has_seed && a->seed == b->seed &&
           text_equal_any_case(a->maze, b->maze);
}

bool settings_same_game(const settings_t *a, const settings_t *b)
{
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->changes_game && option_get(option, a) != option_get(option, b)) {
            return false;
        }
    }
    return true;
}

static bool take_value(const option_t *option, args_t *args, int32_t *value)
{
    switch (option->kind) {
    case TAKES_NOTHING:
        *value = true;
        return args_flag(args, option->flag);
    case TAKES_NUMBER:
        return args_int32(args, option->flag, option->low, option->high, value);
    case TAKES_WORD:
        return args_choice(args, option->flag, option->words, (size_t)option->high + 1, value);
    default:
        return false;
    }
}

bool settings_take_option(settings_t *settings, args_t *args, const char **maze)
{
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        int32_t value = option_get(option, settings);
        if (take_value(option, args, &value)) {
            option_set(option, settings, value);
            return true;
        }
    }
    if (args_int64(args, OPTIONS[OPTION_SEED].flag, 0, INT64_MAX, &settings->seed)) {
        settings->has_seed = true;
        return true;
    }
    return args_text(args, OPTIONS[OPTION_MAZE].flag, maze);
}

void settings_help(bytes_t *out)
{
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        bytes_printf(out, "  %s %-*s%s\n", option->flag, 19 - (int)strlen(option->flag),
                     option->operand ? option->operand : "", option->help);
        if (option->kind == TAKES_MAZE) {
            bytes_printf(out, "  %-20s%s\n", "--legend L",
                         "what the symbols in that file mean, as in 1=wall,2=dot,3=pellet");
        }
    }
}
