/* A server can send a predicting client any numbers. Whatever turn_load() accepts must be safe to
 * run and to look at; the sanitizers see what these checks cannot. */
#include "view/capture.h"

#include "bot/bot.h"
#include "data/mazes.h"
#include "match/turn_state.h"
#include "tests/support/script.h"
#include "tests/support/small_mazes.h"

#include <criterion/criterion.h>

static int32_t mutate(rng_t *rng, int32_t value)
{
    static const int32_t edges[] = {-1,  31,  32,   60,      120,       570,       720,
                                    -24, 528, 4096, 1000000, INT32_MAX, INT32_MIN, SCORE_MAX};
    switch (rng_below(rng, 5)) {
    case 0:
        return edges[rng_below(rng, COUNT_OF(edges))];
    case 1:
        return rng_below(rng, 2);
    case 2:
        return rng_below(rng, 8);
    case 3:
        return (int32_t)((uint32_t)value + (uint32_t)(rng_below(rng, 17) - 8));
    default:
        return rng_below(rng, 1 << rng_below(rng, 19));
    }
}

/* Keeps each change that is accepted, so that the state drifts far from any real one. */
static int32_t corrupt(const sim_map_t *map, turn_t *turn, rng_t *rng)
{
    int32_t numbers[TURN_NUMBERS_MAX];
    int32_t count = turn_save(map, turn, numbers);
    int32_t accepted = 0;
    for (int32_t tries = 1 << rng_below(rng, 9); tries > 0; tries--) {
        int32_t *number = &numbers[rng_below(rng, count)];
        int32_t old = *number;
        *number = mutate(rng, old);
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

static bool plays_on(const match_t *match, turn_t *turn, bot_t *bot, rng_t *rng)
{
    turn_input_t input = turn_held_input(turn);
    bool sound = true;
    for (int32_t frame = 0; frame < 150; frame++) {
        int32_t seat = rng_below(rng, SEATS_MAX);
        input.sticks[seat] = rng_below(rng, DIRS + 1);
        if (frame % 50 == 0 && turn_seat_actor(turn, seat) >= 0) {
            observation_t observation;
            observation_of_turn(&observation, &match->map, turn, match->settings.mode, seat);
            input.sticks[seat] = bot_choose(bot, &observation, 1 + rng_below(rng, BOT_LEVELS - 1));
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
        script_t script = {.rng.seed = run, .style = SCRIPT_MOODY};
        events_t events;
        for (int32_t i = 0; i < 1500 && script_step(&script, match, &events); i++) {
            if (i % 25 == 0) {
                turn_t turn = match->turn;
                accepted += corrupt(&match->map, &turn, &script.rng);
                cr_assert(plays_on(match, &turn, bot, &script.rng), "run %d, frame %d", run, i);
            }
        }
        bot_destroy(bot);
        match_destroy(match);
        maze_destroy(maze);
    }
    cr_expect_gt(accepted, 10000);
}
