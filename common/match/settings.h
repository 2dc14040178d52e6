/* How a match is set up. Zero means "the default" throughout, and settings_complete() fills it in.
 * The values are part of the protocol. */
#pragma once

#include "base/args.h"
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

typedef enum { RULES_BATTLE, RULES_ORIGINAL, RULE_SETS } rule_set_t;
typedef enum {
    GHOSTS_DEFAULT,
    GHOSTS_ARCADE,
    GHOSTS_RANDOM,
    GHOSTS_HUNTER,
    GHOST_CHOICES
} ghost_choice_t;

/* BOT_RUSHER is no level of skill. It goes for the pellets first, to test the rules' fairness. */
typedef enum { BOT_NONE, BOT_EASY, BOT_NORMAL, BOT_HARD, BOT_RUSHER, BOT_LEVELS } bot_level_t;

extern const char *const MODE_NAMES[MODE_COUNT];
extern const char *const RULE_SET_NAMES[RULE_SETS];
extern const char *const GHOST_CHOICE_NAMES[GHOST_CHOICES];
extern const char *const BOT_LEVEL_NAMES[BOT_LEVELS];

enum { ROUNDS_MAX = 99, TURN_SECONDS_MAX = 600, START_LEVEL_MAX = 21 };

#define DEFAULT_MAZE "classic"
#define DEFAULT_ARENA "forum"
#define RANDOM_MAZE "random" /* a newly generated one for each round */

typedef struct {
    int32_t mode;
    int32_t rules; /* of a battle */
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
} settings_t;

const char *mode_default_maze(int32_t mode);
bool settings_complete(settings_t *settings, error_text_t *error);

/* Whether two completed settings make the same game. */
bool settings_equal(const settings_t *a, const settings_t *b);

static inline terrain_t mode_terrain(int32_t mode)
{
    return mode == MODE_SWARM   ? TERRAIN_LABYRINTH
           : mode == MODE_ARENA ? TERRAIN_OPEN
                                : TERRAIN_BOARD;
}

/* These cost a server many times what the others do. */
static inline bool mode_is_world(int32_t mode)
{
    return mode_terrain(mode) != TERRAIN_BOARD;
}

/* In the other modes one player moves at a time, so the server can wait for them. */
static inline bool mode_is_real_time(int32_t mode)
{
    return mode == MODE_COOP || mode == MODE_VERSUS || mode == MODE_GHOSTS || mode_is_world(mode);
}

/* These modes play level after level, until the lives run out. */
static inline bool mode_has_lives(int32_t mode)
{
    return mode == MODE_ARCADE || mode == MODE_COOP || mode_is_world(mode);
}

/* Matches any one match option. --maze may name a file, so its value is left to the caller. */
bool settings_take_option(settings_t *settings, args_t *args, const char **maze);

/* The lines of --help for those options. */
extern const char SETTINGS_HELP[];
