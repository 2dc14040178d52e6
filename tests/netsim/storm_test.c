/* Many seeded matches in every mode, over links that misbehave in every way and then heal.
 * STORM_SEED=N repeats one of them. */
#include "base/text.h"
#include "tests/netsim/habits.h"

#include <stdlib.h>

enum { STORM_MATCHES = 1000 / (SWEEP_STRIDE * SWEEP_STRIDE) };

enum { CUTS_EACH_MAX = 2, STORM_MS = 16000, MATCHES_PER_WORLD = 120 };

/* A world costs as much as dozens of other matches, so there are few, and small ones. */
static int32_t any_mode(rng_t *rng)
{
    int32_t turn = (int32_t)(rng->seed % MATCHES_PER_WORLD);
    return turn > 0                            ? rng_below(rng, MODE_SWARM)
           : rng->seed / MATCHES_PER_WORLD % 2 ? MODE_SWARM
                                               : MODE_ARENA;
}

static settings_t any_settings(rng_t *rng)
{
    static const char *const mazes[] = {"classic", "pocket", "tower", "vault", RANDOM_MAZE};
    settings_t settings = {
        .mode = any_mode(rng),
        .throng = 10,
        .ghosts = rng_below(rng, GHOST_CHOICES),
        .level = rng_below(rng, 2) ? 1 : 1 + rng_below(rng, START_LEVEL_MAX),
        .no_tunnels = rng_below(rng, 8) == 0,
        .rounds = 1,
        .turn_seconds = 2 + rng_below(rng, 5),
        .seats = 2,
    };
    const char *maze = mazes[rng_below(rng, COUNT_OF(mazes))];
    if (settings.mode == MODE_BATTLE) {
        settings.rules = rng_below(rng, RULE_SETS);
        settings.rounds += rng_below(rng, 2);
    } else if (settings.mode == MODE_ARCADE) {
        settings.seats = 1;
    } else {
        settings.seats += rng_below(rng, 3);
        settings.rounds += settings.mode == MODE_VERSUS;
    }
    settings.bots = rng_below(rng, 3) ? 0 : rng_below(rng, settings.seats);
    text_copy(settings.maze, sizeof settings.maze, mode_has_lives(settings.mode) ? "pocket" : maze);
    return settings;
}

static weather_t any_weather(rng_t *rng)
{
    return (weather_t){
        .round_trip_ms = rng_below(rng, 400),
        .jitter_ms = rng_below(rng, 80),
        .stall_ms = rng_below(rng, 3) ? rng_below(rng, 400) : rng_below(rng, 2000),
        .stall_every_ms = 4000 + rng_below(rng, 4000),
        .splits = rng_below(rng, 2),
    };
}

static void mash_keys(client_t *client)
{
    if (rng_below(&client->rng, 4) == 0) {
        client_key(client, rng_below(&client->rng, client->options.players),
                   (dir_t)rng_below(&client->rng, DIRS), rng_below(&client->rng, 3));
    }
}

static void add_client(rig_t *rig, session_options_t options, rng_t *rng)
{
    client_t *client = rig_add(rig, options, (weather_t){.round_trip_ms = 50});
    client->drift_per_mille = rng_below(rng, 41) - 20;
    client_restart(client); /* so that its clock has had that pace from the start */
    client->on_scene = options.players && !options.pilot ? mash_keys : NULL;
    rig_run_ms(rig, 200);
    client->weather = any_weather(rng);
}

static void seat_players(rig_t *rig, settings_t settings, rng_t *rng)
{
    for (int32_t open = settings.seats - settings.bots; open > 0;) {
        session_options_t options = person_with(settings);
        options.players += open > 1 && rng_below(rng, 4) == 0;
        options.pilot = rng_below(rng, 2) ? BOT_EASY : BOT_NONE;
        options.rules_id = rng_below(rng, 5) ? 0 : RULES_ID + 1;
        add_client(rig, options, rng);
        open -= options.players;
    }
}

static void rage(rig_t *rig, rng_t *rng)
{
    int32_t cuts[RIG_CLIENTS_MAX] = {0};
    for (int32_t ms = 0; ms < STORM_MS; ms += 100) {
        int32_t index = rng_below(rng, rig->client_count);
        client_t *client = &rig->clients[index];
        if (rng_below(rng, 40) == 0 && cuts[index]++ < CUTS_EACH_MAX) {
            /* A restart this late could find the match over, and rightly start another. */
            if (rng_below(rng, 3) == 0 && ms < 3000 && cuts[index] == 1) {
                client_restart(client);
            } else if (client->scene.status != SESSION_CONNECTING) {
                client_cut(client, (cut_t)rng_below(rng, 3), rng_below(rng, 4000));
            }
        }
        if (rng_below(rng, 100) == 0) {
            session_ask_minds(client->session, rng_below(rng, 2));
        }
        rig_run_ms(rig, 100);
    }
}

static void weather_one_storm(uint64_t seed)
{
    rng_t rng = {.seed = seed};
    rig_t *rig = rig_create_with_workers(seed, NULL, rng_below(&(rng_t){.seed = ~seed}, 150));
    /* Every third match seems costly, so that it runs on the workers. */
    rig->cpu_per_timing = seed % 3 == 0 ? 300 : 0;
    settings_t settings = any_settings(&rng);
    seat_players(rig, settings, &rng);
    rig_run_ms(rig, rng_below(&rng, 1500));
    add_client(rig, (session_options_t){0}, &rng);
    rage(rig, &rng);
    for (int32_t i = 0; i < rig->client_count; i++) {
        rig->clients[i].weather = PERFECT;
    }
    const result_t *result = finish(rig);
    for (int32_t i = 0; i < rig->client_count; i++) {
        const client_t *client = &rig->clients[i];
        cr_assert(client->has_result, "STORM_SEED=%d: client %d: %s", (int)seed, i,
                  client->scene.error.text);
        cr_assert_eq(client->scene.net.repairs, 0, "STORM_SEED=%d", (int)seed);
    }
    for (int32_t seat = 0; seat < settings.seats; seat++) {
        cr_assert_not(result->standings[seat].forfeited, "STORM_SEED=%d", (int)seed);
        cr_assert_eq(result->standings[seat].score, rig->referee.latest.scores[seat]);
    }
    rig_destroy(rig);
}

Test(storm, every_match_keeps_its_invariants_and_finishes)
{
    int64_t first = 1;
    const char *only = getenv("STORM_SEED");
    int64_t last = only && text_to_integer(only, 0, INT32_MAX, &first) ? first : STORM_MATCHES;
    for (int64_t seed = first; seed <= last; seed++) {
        weather_one_storm((uint64_t)seed);
    }
}
