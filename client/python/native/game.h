/* A match as one player has it: built-in bots take the other seats, and the match stands still
 * whenever that player's stick matters. A step is one tick of that, and then whatever the player
 * can only wait for: a countdown, a death, or a rival's turn.
 *
 * A clone copies the turn and shares all that comes from the maze, so it costs about as much as a
 * step. Games that share must not be used by two threads at once. */
#pragma once

#include "bot/bot.h"
#include "client/python/native/distances.h"
#include "client/python/native/planes.h"
#include "match/input_log.h"
#include "match/match.h"

/* What is worked out from a maze. The last three are made when they are first needed. */
typedef struct {
    int32_t users;
    maze_t *chosen; /* frozen, or NULL */
    match_t *owner; /* of the maze, its map, and its world's cache */
    bot_t *bot;
    planes_t *planes;
    distances_t *distances;
} maze_cache_t;

typedef struct {
    maze_cache_t *cache;
    match_t match; /* borrows the maze and the map */
    world_t world; /* has its own state, and borrows the rest */
    int32_t seat;
    bytes_t sticks; /* a byte for each step, from which the game can be made again */
    bool is_over;
    bool is_snapshot; /* it has one turn, and no past */
    input_log_t log;
} game_t;

/* The settings are complete, and match_maze() has accepted the maze, which is frozen or NULL. */
game_t *game_create(const settings_t *settings, const maze_t *chosen, uint64_t seed);

/* The game that a bot's snapshot shows. It borrows the maze of `like`, or else reads `maze`. Of
 * the settings, only the mode, the seats and the bots' level count. NULL on failure. */
game_t *game_of_snapshot(const settings_t *settings, int32_t seat, const game_t *like, span_t maze,
                         span_t turn, error_text_t *error);

game_t *game_clone(const game_t *game);
void game_destroy(game_t *game);

/* Begins another match with the same settings. Not for a snapshot. */
void game_restart(game_t *game, uint64_t seed);

/* False only when it is over, or for a snapshot that was taken during a wait. */
bool game_awaits_stick(const game_t *game);

/* Returns the points that the player gained. A game that is over stays as it is. */
int32_t game_step(game_t *game, dir_t stick);

/* Appends the replay of the match so far. */
bool game_write_replay(const game_t *game, const char *name, int64_t date, bytes_t *out,
                       error_text_t *error);
