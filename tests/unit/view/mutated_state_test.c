/* A server can send a predicting client any numbers. Whatever turn_load() accepts must be safe to
 * run and to look at; the sanitizers see what these checks cannot. */
#include "view/capture.h"

#include "data/mazes.h"
#include "match/bot.h"
#include "match/turn_state.h"
#include "tests/support/script.h"
#include "tests/support/small_mazes.h"

#include <criterion/criterion.h>

static int32_t mutate(dice_t *dice, int32_t value)
{
    static const int32_t edges[] = {-1,  31,  32,   60,      120,       570,       720,
                                    -24, 528, 4096, 1000000, INT32_MAX, INT32_MIN, SCORE_MAX};
    switch (dice_below(dice, 5)) {
    case 0:
        return edges[dice_below(dice, COUNT_OF(edges))];
    case 1:
        return dice_below(dice, 2);
    case 2:
        return dice_below(dice, 8);
    case 3:
        return (int32_t)((uint32_t)value + (uint32_t)(dice_below(dice, 17) - 8));
    default:
        return dice_below(dice, 1 << dice_below(dice, 19));
    }
}

/* Keeps each change that is accepted, so that the state drifts far from any real one. */
static int32_t corrupt(const sim_map_t *map, turn_t *turn, dice_t *dice)
{
    int32_t numbers[TURN_NUMBERS_MAX];
    int32_t count = turn_save(map, turn, numbers);
    int32_t accepted = 0;
    for (int32_t tries = 1 << dice_below(dice, 9); tries > 0; tries--) {
        int32_t *number = &numbers[dice_below(dice, count)];
        int32_t old = *number;
        *number = mutate(dice, old);
        if (turn_load(map, turn, numbers, count)) {
            accepted += *number != old;
        } else {
            *number = old;
        }
    }
    return accepted;
}

static bool can_be_shown(const sim_map_t *map, const turn_t *turn)
{
    view_t view;
    minds_t minds;
    view_capture(map, turn, &view);
    minds_capture(map, turn, &minds);
    bool sound = view.fruit >= FRUIT_NONE && view.fruit <= FRUIT_KEY && view.phase < PHASES;
    for (const actor_t *actor = view.actors; actor < view.actors + ACTORS_MAX; actor++) {
        sound &= actor->dir >= 0 && actor->dir < DIRS && actor->look >= 0 && actor->look < LOOKS &&
                 pixel_equal(actor->at, maze_wrap_pixel(map->maze, actor->at));
    }
    for (int32_t ghost = 0; ghost < minds.ghosts; ghost++) {
        sound &= minds.minds[ghost].route_length <= MIND_ROUTE_MAX;
    }
    return sound;
}

static bool plays_on(const match_t *match, turn_t *turn, bot_t *bot, dice_t *dice)
{
    turn_input_t input = turn_held_input(turn);
    bool sound = true;
    for (int32_t frame = 0; frame < 150; frame++) {
        int32_t seat = dice_below(dice, SEATS_MAX);
        input.sticks[seat] = dice_below(dice, DIRS + 1);
        if (frame % 50 == 0 && turn_seat_actor(turn, seat) >= 0) {
            sight_t sight;
            sight_of_turn(&sight, &match->map, turn, match->settings.mode, seat);
            input.sticks[seat] = bot_choose(bot, &sight, 1 + dice_below(dice, BOT_LEVELS - 1));
            sound &= (int32_t)input.sticks[seat] < STICKS;
        }
        sound &= frame % 25 != 0 || can_be_shown(&match->map, turn);
        events_t events;
        turn_step(&match->map, turn, &input, &events);
    }
    return sound;
}

Test(mutated_state, whatever_loads_is_safe_to_run)
{
    int32_t accepted = 0;
    for (int32_t run = 0; run < SCRIPT_SETUPS * (SMALL_MAZES + 1); run++) {
        int32_t choice = run / SCRIPT_SETUPS;
        maze_t *maze =
            choice < SMALL_MAZES ? small_maze(SMALL_MAZE_NAMES[choice]) : shipped_maze("classic");
        match_t *match = script_match(script_setup(run % SCRIPT_SETUPS), maze, run);
        bot_t *bot = bot_create(match->maze);
        script_t script = {.dice.seed = run, .style = SCRIPT_MOODY};
        events_t events;
        for (int32_t i = 0; i < 1500 && script_step(&script, match, &events); i++) {
            if (i % 25 == 0) {
                turn_t turn = match->turn;
                accepted += corrupt(&match->map, &turn, &script.dice);
                cr_assert(plays_on(match, &turn, bot, &script.dice), "run %d, frame %d", run, i);
            }
        }
        bot_destroy(bot);
        match_destroy(match);
        maze_destroy(maze);
    }
    cr_expect_gt(accepted, 10000);
}
