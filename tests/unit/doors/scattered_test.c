/* Doors and switches thrown at generated mazes. What the check accepts, bots must clear. */
#include "base/hash.h"
#include "bot/bot.h"
#include "map/maze_generate.h"
#include "map/playable.h"
#include "tests/support/script.h"

#include <criterion/criterion.h>

enum { LAYOUTS = 60, PATIENCE_FRAMES = 600 * FRAMES_PER_SECOND };

static tile_t any_floor(const maze_t *maze, rng_t *rng)
{
    for (;;) {
        tile_t tile = {rng_below(rng, maze->width), rng_below(rng, maze->height)};
        if (maze_is_open(maze, tile)) {
            return tile;
        }
    }
}

/* Each door stays if the maze is still playable. Returns how many did not. */
static int32_t scatter_doors(maze_t *maze, rng_t *rng)
{
    const tile_t switches[] = {any_floor(maze, rng), any_floor(maze, rng), any_floor(maze, rng)};
    int32_t refused = 0;
    for (int32_t tries = 8 + rng_below(rng, 16); tries > 0; tries--) {
        door_t door = {.tile = any_floor(maze, rng), .starts_shut = rng_below(rng, 2)};
        if (rng_below(rng, 2)) {
            door.switch_tile = switches[rng_below(rng, COUNT_OF(switches))];
        } else {
            door.open_seconds = 1 + rng_below(rng, 5);
            door.shut_seconds = 1 + rng_below(rng, 5);
        }
        maze->doors[maze->door_count++] = door;
        error_text_t error;
        if (!maze_check_playable(maze, &error)) {
            maze->doors[--maze->door_count] = (door_t){0};
            refused++;
        }
    }
    return refused;
}

/* The ghosts are harmless and out of sight, but they still hold doors open. */
static bool is_cleared(const maze_t *maze, bot_level_t level, uint64_t seed)
{
    match_t *match = script_match((settings_t){.mode = MODE_ARCADE}, maze, seed);
    bot_t *bot = bot_create(maze);
    turn_t *turn = &match->turn;
    while (!phase_ends_turn(turn->phase) && turn->frame < PATIENCE_FRAMES) {
        observation_t observation;
        observation_of_turn(&observation, &match->map, turn, MODE_ARCADE, 0);
        for (int32_t ghost = FIRST_GHOST; ghost < ACTORS_MAX; ghost++) {
            observation.actors[ghost].look = LOOK_HIDDEN;
        }
        turn_input_t input = {{bot_choose(bot, &observation, level)}, .skip_hits = true};
        events_t events;
        turn_step(&match->map, turn, &input, &events);
    }
    bool cleared = turn->phase == PHASE_CLEARED;
    bot_destroy(bot);
    match_destroy(match);
    return cleared;
}

Test(scattered_doors, bots_clear_whatever_is_playable)
{
    int32_t refused = 0;
    for (int32_t seed = 0; seed < LAYOUTS; seed++) {
        rng_t rng = {.seed = seed};
        error_text_t error;
        maze_t *maze = maze_generate(seed, 19, 15, &error);
        refused += scatter_doors(maze, &rng);
        bot_level_t level = BOT_EASY + seed % (BOT_LEVELS - BOT_EASY);
        cr_expect(is_cleared(maze, level, seed), "%s is stuck, seed %d", BOT_LEVEL_NAMES[level],
                  seed);
        maze_destroy(maze);
    }
    cr_expect_gt(refused, LAYOUTS / 2);
}
