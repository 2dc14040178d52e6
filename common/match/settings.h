/* How a match is set up. MODES[] has a row for each mode and OPTIONS[] a row for each setting, and
 * the rest of the product reads those rows: flags, help, the set-up form and the standard game.
 *
 * Zero means "the default" in every setting, and settings_complete() fills it in. The numbers of
 * modes and choices are part of the protocol. */
#pragma once

#include "base/args.h"
#include "base/bytes.h"
#include "match/daily.h"
#include "match/phase.h"

typedef enum {
    MODE_BATTLE,
    MODE_ARCADE,
    MODE_COOP,
    MODE_VERSUS,
    MODE_GHOSTS,
    MODE_SWARM,
    MODE_ARENA,
    MODE_COUNT
} game_mode_t;

typedef enum { RULES_DEFAULT, RULES_ORIGINAL, RULES_BATTLE, RULES_DUEL, RULE_SETS } rule_set_t;
typedef enum {
    GHOSTS_DEFAULT,
    GHOSTS_ARCADE,
    GHOSTS_RANDOM,
    GHOSTS_HUNTER,
    GHOST_CHOICES
} ghost_choice_t;

/* BOT_RUSHER is no level of skill. It goes for the pellets first, to test the rules' fairness. A
 * passive bot steers like the level that it is named after, and places no lures. The values are
 * stored and sent, so they are in no order of strength: the ladder of bots has that. */
typedef enum {
    BOT_NONE,
    BOT_EASY,
    BOT_NORMAL,
    BOT_HARD,
    BOT_RUSHER,
    BOT_EASY_PASSIVE,
    BOT_NORMAL_PASSIVE,
    BOT_HARD_PASSIVE,
    BOT_SLEEPY,
    BOT_CLUMSY,
    BOT_TIMID,
    BOT_GREEDY,
    BOT_WARY,
    BOT_KEEN,
    BOT_SLY,
    BOT_LEVELS
} bot_level_t;

extern const char *const MODE_NAMES[MODE_COUNT];
extern const char *const MODE_TITLES[MODE_COUNT]; /* as people read them */
extern const char *const RULE_SET_NAMES[RULE_SETS];
extern const char *const GHOST_CHOICE_NAMES[GHOST_CHOICES];
extern const char *const BOT_LEVEL_NAMES[BOT_LEVELS];

enum { ROUNDS_MAX = 99, TURN_SECONDS_MAX = 600, START_LEVEL_MAX = 21 };

#define DEFAULT_MAZE "classic"
#define DEFAULT_ARENA "forum"
#define RANDOM_MAZE "random" /* a newly generated one for each round */

typedef struct {
    int32_t mode;
    int32_t rules; /* of a battle; stays 0 in other modes */
    int32_t ghosts;
    int32_t rounds;       /* levels in arcade and coop, where it stays 0 for "without end" */
    int32_t turn_seconds; /* stays 0 in arcade and coop, which have no clock */
    int32_t level;
    int32_t no_overflow_bug;
    int32_t no_tunnels;
    int32_t seats;
    int32_t bots; /* how many of the seats the server's bots take from the start */
    int32_t bot_level;
    int32_t has_seed;
    int64_t seed;
    char maze[MAZE_NAME_SIZE];
    int32_t unrated;
    int32_t no_quiz;
    int32_t is_private; /* the room is in no list and never on TV */
    int32_t side;       /* of a swarm's generated maze; stays 0 for "by the level" */
    int32_t throng;     /* the most small ghosts in a swarm or an arena; likewise */
    int32_t daily;      /* the day whose challenge this is, or 0. Only a server sets it. */
} settings_t;

typedef struct {
    const char *default_maze;
    terrain_t terrain;
    int32_t seats_min, seats_max;
    int32_t rounds, turn_seconds;              /* the defaults */
    int32_t spare_lives, spare_lives_per_seat; /* a team starts with their sum */
    int32_t throng_max;                        /* the most small ghosts */
    bool real_time;      /* all move at once; otherwise the server can wait for the one who moves */
    bool cooperative;    /* one team plays level after level until its lives run out; nobody wins */
    bool hero_rotates;   /* there is one hero, and each seat steers him once in a round */
    bool has_rule_sets;  /* two players take turns on one board, under a rule set and a standard */
    bool steered_ghosts; /* the players who are not the hero steer ghosts */
    bool rivals;         /* a pellet lets a hero eat the other heroes */
    bool quiz;           /* the player who waits is asked questions */
    bool rated;          /* its standard game moves ratings */
} mode_info_t;

/* Check a mode that comes from a file before you look it up. */
extern const mode_info_t MODES[MODE_COUNT];

/* Under the mode's default rules. */
static inline const char *mode_default_maze(int32_t mode)
{
    return MODES[mode].default_maze;
}

static inline terrain_t mode_terrain(int32_t mode)
{
    return MODES[mode].terrain;
}

/* The large modes, which have a throng. They cost a server many times what a board does. */
static inline bool mode_is_world(int32_t mode)
{
    return MODES[mode].terrain != TERRAIN_BOARD;
}

static inline bool mode_is_real_time(int32_t mode)
{
    return MODES[mode].real_time;
}

static inline bool mode_has_lives(int32_t mode)
{
    return MODES[mode].cooperative;
}

/* In the order of --help. These numbers are not stored or sent. */
typedef enum {
    OPTION_MODE,
    OPTION_RULES,
    OPTION_GHOSTS,
    OPTION_MAZE,
    OPTION_ROUNDS,
    OPTION_TURN_SECONDS,
    OPTION_LEVEL,
    OPTION_NO_OVERFLOW_BUG,
    OPTION_NO_TUNNELS,
    OPTION_SIDE,
    OPTION_THRONG,
    OPTION_SEATS,
    OPTION_BOTS,
    OPTION_BOT_LEVEL,
    OPTION_SEED,
    OPTION_UNRATED,
    OPTION_NO_QUIZ,
    OPTION_PRIVATE,
    OPTION_COUNT
} option_id_t;

/* The first three are an int32_t in settings_t. */
typedef enum { TAKES_NOTHING, TAKES_NUMBER, TAKES_WORD, TAKES_MAZE, TAKES_SEED } option_kind_t;

typedef struct {
    const char *flag;
    const char *operand; /* what --help calls the flag's value; NULL for a switch */
    const char *help;
    const char *label, *hint; /* in the set-up form, which leaves out a row with no label */
    /* For each value up to `high`: its word on the command line, or what the form shows for a
     * switch. NULL for a number. */
    const char *const *words;
    bool (*applies)(int32_t mode); /* NULL for every mode */
    size_t offset;                 /* in settings_t */
    option_kind_t kind;
    int32_t low, high; /* the values that a player can choose */
    bool changes_game; /* scores under different values cannot be compared */
} option_t;

extern const option_t OPTIONS[OPTION_COUNT];

bool option_applies(const option_t *option, int32_t mode);

/* The maze and the seed are not such numbers: they read as 0, and cannot be set. */
int32_t option_get(const option_t *option, const settings_t *settings);
void option_set(const option_t *option, settings_t *settings, int32_t value);

/* The maze for settings that name none. They need not be complete. */
const char *settings_default_maze(const settings_t *settings);

/* A daily challenge keeps only its day, and gets the settings that every challenge has. */
bool settings_complete(settings_t *settings, error_text_t *error);

/* For settings that were complete when they were written. Release 1 wrote the rule set `battle` as
 * 0, which now asks for the default. */
void settings_upgrade(settings_t *settings);

/* Whether two completed settings ask for the same room. */
bool settings_equal(const settings_t *a, const settings_t *b);

/* Whether they agree in every option that changes the game. The maze is not compared. */
bool settings_same_game(const settings_t *a, const settings_t *b);

/* Matches any one match option. --maze may name a file, so its value is left to the caller. */
bool settings_take_option(settings_t *settings, args_t *args, const char **maze);

/* Adds the lines of --help for those options. */
void settings_help(bytes_t *out);
