/* Doors and switches thrown at generated mazes. What the check accepts, bots must clear. */
#include "base/hash.h"
#include "map/maze_generate.h"
#include "match/bot.h"
#include "tests/support/script.h"

#include <criterion/criterion.h>

enum { LAYOUTS = 60, PATIENCE_FRAMES = 600 * FRAMES_PER_SECOND };

static tile_t any_floor(const maze_t *maze, dice_t *dice)
{
    for (;;) {
        tile_t tile = {dice_below(dice, maze->width), dice_below(dice, maze->height)};
        if (maze_is_open(maze, tile)) {
            return tile;
        }
    }
}

/* Each door stays if the maze is still playable. Returns how many did not. */
static int32_t scatter_doors(maze_t *maze, dice_t *dice)
{
    const tile_t switches[] = {any_floor(maze, dice), any_floor(maze, dice), any_floor(maze, dice)};
    int32_t refused = 0;
    for (int32_t tries = 8 + dice_below(dice, 16); tries > 0; tries--) {
        door_t door = {.tile = any_floor(maze, dice), .starts_shut = dice_below(dice, 2)};
        if (dice_below(dice, 2)) {
            door.switch_tile = switches[dice_below(dice, COUNT_OF(switches))];
        } else {
            door.open_seconds = 1 + dice_below(dice, 5);
            door.shut_seconds = 1 + dice_below(dice, 5);
        }
        maze->doors[maze->door_count++] = door;
        problem_t problem;
        if (!maze_check_playable(maze, &problem)) {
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
        sight_t sight;
        sight_of_turn(&sight, &match->map, turn, MODE_ARCADE, 0);
        for (int32_t ghost = FIRST_GHOST; ghost < ACTORS_MAX; ghost++) {
            sight.actors[ghost].look = LOOK_HIDDEN;
        }
        turn_input_t input = {{bot_choose(bot, &sight, level)}, .skip_hits = true};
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
        dice_t dice = {.seed = seed};
        problem_t problem;
        maze_t *maze = maze_generate(seed, 19, 15, &problem);
        refused += scatter_doors(maze, &dice);
        bot_level_t level = BOT_EASY + seed % (BOT_LEVELS - BOT_EASY);
        cr_expect(is_cleared(maze, level, seed), "%s is stuck, seed %d", BOT_LEVEL_NAMES[level],
                  seed);
        maze_destroy(maze);
    }
    cr_expect_gt(refused, LAYOUTS / 2);
}
