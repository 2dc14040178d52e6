/* What the Python package calls, through ctypes. pacbattle/_native.py declares the same.
 *
 * The package gives pointers that came from here, and arrays of the right size. Every other value
 * is checked on this side. It holds Python's lock during each call, so no two calls overlap.
 *
 * The rules cannot stop in the middle when memory runs out. So a function that allocates first
 * makes sure of a reserve. If it cannot, it raises MemoryError and does nothing. ctypes then
 * ignores what it returns. */
#pragma once

#include "client/python/native/game.h"

#define EXPORTED __attribute__((visibility("default")))

/* A row of int32_t about one game. */
typedef struct {
    int32_t score;
    int32_t lead; /* over the best of the others */
    int32_t deaths;
    int32_t outcome; /* 1 for a win and -1 for a loss; else 0 */
    int32_t turn, frame;
    int32_t is_over, awaits_stick;
    int32_t actions; /* how many there are */
    int32_t maze_width, maze_height;
    int32_t is_world;
} game_facts_t;

typedef struct {
    int16_t dx, dy; /* in pixels from the centre of the player's tile */
    int16_t dir, look;
} actor_row_t;

typedef struct {
    int32_t x, y;
    int32_t actor; /* the player's */
    int32_t frames_left, spare_lives, level, dots_left;
    int32_t is_chasing, fright_is_ending;
} status_row_t;

/* Arrays with an item for each game. Either the first three are NULL, or the last is. */
typedef struct {
    uint8_t (*window)[PLANES * WINDOW_SIDE * WINDOW_SIDE];
    actor_row_t (*actors)[ACTORS_MAX];
    status_row_t *status;
    uint8_t (*distances)[DIRS][COLUMNS];
} observations_t;

enum { BATCH_MAX = 4096 };

/* Games with the same settings, which step together. Each array has an item for each. */
typedef struct {
    game_t **games;
    int32_t count;     /* at most BATCH_MAX */
    int32_t steps_max; /* after which an episode is cut short; 0 for no limit */
    const int64_t *actions;
    double *rewards;
    bool *terminated, *truncated; /* a game that has either set begins anew, and takes no step */
    game_facts_t *facts;
} batch_t;

/* Takes Python's PyErr_NoMemory(), so that this library need not be linked with Python. */
EXPORTED void pacbattle_on_no_memory(void *(*raise_error)(void));

EXPORTED int32_t pacbattle_rules_id(void);

/* NULL past the last. */
EXPORTED const char *pacbattle_mode_name(int32_t mode);
EXPORTED const char *pacbattle_option_flag(int32_t mode, int32_t index);

/* `options` are those of a command line, and end with NULL. `maze_file` is the content of the file
 * that --maze names, or NULL if that is one of the game's own. `legend` may be NULL too. Returns
 * NULL on failure. After a success, `error` is empty, or holds a warning. */
EXPORTED game_t *pacbattle_create(char **options, const uint8_t *maze_file, size_t size,
                                  const char *legend, uint64_t seed, error_text_t *error);

/* As game_of_snapshot(). */
EXPORTED game_t *pacbattle_of_snapshot(const char *mode, int32_t seats, int32_t seat,
                                       const game_t *like, const uint8_t *maze, size_t maze_size,
                                       const uint8_t *turn, size_t turn_size, error_text_t *error);

EXPORTED game_t *pacbattle_clone(const game_t *game);
EXPORTED void pacbattle_destroy(game_t *game);

/* Without a seed, that is with a negative one, it takes one that follows from the last. False for
 * a snapshot. */
EXPORTED bool pacbattle_restart(game_t *game, int64_t seed);
EXPORTED int64_t pacbattle_seed(const game_t *game);

/* The action of each step so far, a byte each. It lasts until the game changes. */
EXPORTED const bytes_t *pacbattle_actions(const game_t *game);

/* The points gained, or -1 if there is no such action. */
EXPORTED int32_t pacbattle_step(game_t *game, int32_t action);

/* False, with nothing done, if any action is wrong. When memory runs out, some have stepped. */
EXPORTED bool pacbattle_step_batch(const batch_t *batch, const observations_t *out);

EXPORTED void pacbattle_facts(const game_t *game, game_facts_t *facts);
EXPORTED void pacbattle_observe(game_t *game, const observations_t *out, int32_t item);
EXPORTED uint32_t pacbattle_open_ways(const game_t *game);

/* False if the maze has another size than the array. */
EXPORTED bool pacbattle_draw_maze(game_t *game, uint8_t *out, int32_t width, int32_t height);

/* `out` starts zeroed, and is released with pacbattle_free_bytes(). */
EXPORTED bool pacbattle_write_replay(const game_t *game, const char *name, int64_t date,
                                     bytes_t *out, error_text_t *error);
EXPORTED void pacbattle_free_bytes(bytes_t *bytes);
