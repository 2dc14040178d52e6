/* Seeded matches in every mode, with the server stopped or killed at random moments.
 * RESTART_MATCHES=N sets how many, and RESTART_SEED=N repeats one of them. */
#include "base/text.h"
#include "tests/netsim/habits.h"

#include <stdlib.h>

enum { USUAL_MATCHES = 70 / SWEEP_STRIDE, RESTARTS_MAX = 4 };

static settings_t any_settings(rng_t *rng)
{
    static const char *const mazes[] = {"classic", "pocket", "tower", "vault", RANDOM_MAZE};
    /* Half are battles, as those have scores to compare. Worlds are costly, so there are few. */
    int32_t place = (int32_t)(rng->seed % 30);
    settings_t settings = {
        .mode = place % 2    ? MODE_BATTLE
                : place == 0 ? MODE_SWARM
                : place == 2 ? MODE_ARENA
                             : MODE_ARCADE + rng_below(rng, MODE_SWARM - MODE_ARCADE),
        .throng = 10,
        .ghosts = rng_below(rng, GHOST_CHOICES),
        .level = rng_below(rng, 2) ? 1 : 1 + rng_below(rng, START_LEVEL_MAX),
        .no_tunnels = rng_below(rng, 8) == 0,
        .rounds = 1,
        .turn_seconds = 3 + rng_below(rng, 6),
        .seats = 2,
        .bot_level = BOT_NORMAL,
        .has_seed = true,
        .seed = (int64_t)rng->seed,
        .is_private = rng_below(rng, 4) == 0,
    };
    if (settings.mode == MODE_BATTLE) {
        settings.rules = rng_below(rng, RULE_SETS);
        settings.rounds += rng_below(rng, 3);
    } else if (settings.mode == MODE_ARCADE) {
        settings.seats = 1;
    } else {
        settings.seats += rng_below(rng, 3);
        settings.rounds += settings.mode == MODE_VERSUS;
    }
    settings.bots = rng_below(rng, 3) ? 0 : rng_below(rng, settings.seats);
    const char *maze = mazes[rng_below(rng, COUNT_OF(mazes))];
    text_copy(settings.maze, sizeof settings.maze, mode_has_lives(settings.mode) ? "pocket" : maze);
    return settings;
}

static bool is_being_saved(const rig_t *rig)
{
    return rig->fake_store.waiting_count > 0 && rig->fake_store.waiting[0].kind == STORE_SAVE;
}

/* The narrow moments would hardly ever come up by chance: those around a result, and a write. */
static void run_to_some_moment(rig_t *rig, rng_t *rng)
{
    int32_t kind = rng_below(rng, 6);
    rig_run_ms(rig, kind == 0 ? rng_below(rng, 300) : rng_below(rng, 12000));
    for (int32_t ms = 0; kind == 1 && !rig->room_file.batch && ms < 5000; ms += 10) {
        rig_run_ms(rig, 10);
    }
    if (kind == 2 && rig->clients[0].scene.status == SESSION_JOINED) {
        rig->fake_store.waits = true;
        for (int32_t ms = 0; !is_being_saved(rig) && ms < 20000; ms += 10) {
            rig_run_ms(rig, 10);
        }
        rig->fake_store.waits = false;
        rig_run_ms(rig, rng_below(rng, 2) * 10);
    }
}

static void play_through_restarts(uint64_t seed)
{
    rng_t rng = {.seed = seed};
    rig_t *rig = rig_create_keeping_rooms(seed, NULL);
    settings_t settings = any_settings(&rng);
    for (int32_t seat = 0; seat < settings.seats - settings.bots; seat++) {
        session_options_t options = bot_with(settings);
        options.pilot = mode_has_lives(settings.mode) ? BOT_EASY : BOT_NORMAL;
        rig_seat(rig, options, (weather_t){.round_trip_ms = rng_below(&rng, 200)});
    }
    rig_seat(rig, (session_options_t){0}, (weather_t){.round_trip_ms = 50});
    for (int32_t left = 1 + rng_below(&rng, RESTARTS_MAX); left > 0; left--) {
        run_to_some_moment(rig, &rng);
        rig_stop_server(rig, (stop_t)rng_below(&rng, STOPS));
        rig_run_ms(rig, rng_below(&rng, 4) ? rng_below(&rng, 3000) : rng_below(&rng, 12000));
        rig_start_server(rig);
    }
    cr_assert(rig_run_to_results(rig, 20 * MINUTE_MS), "RESTART_SEED=%d: %s", (int)seed,
              rig->referee.fault.text);
    const result_t *result = finish(rig);
    for (int32_t i = 0; i < rig->client_count; i++) {
        const client_t *client = &rig->clients[i];
        cr_assert(client->has_result && client->scene.status != SESSION_FAILED,
                  "RESTART_SEED=%d: client %d: %s", (int)seed, i, client->scene.error.text);
        cr_assert_eq(client->scene.net.repairs, 0, "RESTART_SEED=%d", (int)seed);
    }
    /* The fake store has also verified the replay. */
    cr_assert(rig->fake_store.saves == 1 && result->kept, "RESTART_SEED=%d", (int)seed);
    for (int32_t seat = 0; seat < settings.seats; seat++) {
        const standing_t *saved = &rig->fake_store.last_save.result.standings[seat];
        cr_assert(!saved->forfeited && saved->score == result->standings[seat].score,
                  "RESTART_SEED=%d", (int)seed);
    }
    if (settings.mode == MODE_BATTLE) {
        expect_offline_scores(result, settings);
    }
    rig_destroy(rig);
}

static int64_t from_environment(const char *name, int64_t usual)
{
    const char *text = getenv(name);
    int64_t number;
    return text && text_to_integer(text, 1, INT32_MAX, &number) ? number : usual;
}

Test(restart_storm, every_match_finishes_once_and_battles_end_on_the_undisturbed_scores)
{
    int64_t first = from_environment("RESTART_SEED", 1);
    int64_t count = from_environment("RESTART_MATCHES", getenv("RESTART_SEED") ? 1 : USUAL_MATCHES);
    for (int64_t seed = first; seed < first + count; seed++) {
        play_through_restarts((uint64_t)seed);
    }
}
