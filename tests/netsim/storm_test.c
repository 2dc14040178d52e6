/* Many seeded matches in every mode, over links that misbehave in every way and then heal.
 * STORM_SEED=N repeats one of them. */
#include "base/text.h"
#include "tests/netsim/habits.h"

#include <stdlib.h>

#ifndef STORM_MATCHES
#define STORM_MATCHES 1000
#endif

enum { CUTS_EACH_MAX = 2, STORM_MS = 16000, MATCHES_PER_WORLD = 120 };

/* A world costs as much as dozens of other matches, so there are few, and small ones. */
static int32_t any_mode(dice_t *dice)
{
    int32_t turn = (int32_t)(dice->seed % MATCHES_PER_WORLD);
    return turn > 0                             ? dice_below(dice, MODE_SWARM)
           : dice->seed / MATCHES_PER_WORLD % 2 ? MODE_SWARM
                                                : MODE_ARENA;
}

static settings_t any_settings(dice_t *dice)
{
    static const char *const mazes[] = {"classic", "pocket", "tower", "vault", RANDOM_MAZE};
    settings_t settings = {
        .mode = any_mode(dice),
        .throng = 10,
        .ghosts = dice_below(dice, GHOST_CHOICES),
        .level = dice_below(dice, 2) ? 1 : 1 + dice_below(dice, START_LEVEL_MAX),
        .no_tunnels = dice_below(dice, 8) == 0,
        .rounds = 1,
        .turn_seconds = 2 + dice_below(dice, 5),
        .seats = 2,
    };
    const char *maze = mazes[dice_below(dice, COUNT_OF(mazes))];
    if (settings.mode == MODE_BATTLE) {
        settings.rules = dice_below(dice, RULE_SETS);
        settings.rounds += dice_below(dice, 2);
    } else if (settings.mode == MODE_ARCADE) {
        settings.seats = 1;
    } else {
        settings.seats += dice_below(dice, 3);
        settings.rounds += settings.mode == MODE_VERSUS;
    }
    settings.bots = dice_below(dice, 3) ? 0 : dice_below(dice, settings.seats);
    text_copy(settings.maze, sizeof settings.maze, mode_has_lives(settings.mode) ? "pocket" : maze);
    return settings;
}

static weather_t any_weather(dice_t *dice)
{
    return (weather_t){
        .round_trip_ms = dice_below(dice, 400),
        .jitter_ms = dice_below(dice, 80),
        .stall_ms = dice_below(dice, 3) ? dice_below(dice, 400) : dice_below(dice, 2000),
        .stall_every_ms = 4000 + dice_below(dice, 4000),
        .splits = dice_below(dice, 2),
    };
}

static void mash_keys(client_t *client)
{
    if (dice_below(&client->dice, 4) == 0) {
        client_key(client, dice_below(&client->dice, client->options.players),
                   (dir_t)dice_below(&client->dice, DIRS), dice_below(&client->dice, 3));
    }
}

static void add_client(rig_t *rig, session_options_t options, dice_t *dice)
{
    client_t *client = rig_add(rig, options, (weather_t){.round_trip_ms = 50});
    client->drift_per_mille = dice_below(dice, 41) - 20;
    client_restart(client); /* so that its clock has had that pace from the start */
    client->on_scene = options.players && !options.pilot ? mash_keys : NULL;
    rig_run_ms(rig, 200);
    client->weather = any_weather(dice);
}

static void seat_players(rig_t *rig, settings_t settings, dice_t *dice)
{
    for (int32_t open = settings.seats - settings.bots; open > 0;) {
        session_options_t options = person_with(settings);
        options.players += open > 1 && dice_below(dice, 4) == 0;
        options.pilot = dice_below(dice, 2) ? BOT_EASY : BOT_NONE;
        options.rules_id = dice_below(dice, 5) ? 0 : RULES_ID + 1;
        add_client(rig, options, dice);
        open -= options.players;
    }
}

static void rage(rig_t *rig, dice_t *dice)
{
    int32_t cuts[RIG_CLIENTS_MAX] = {0};
    for (int32_t ms = 0; ms < STORM_MS; ms += 100) {
        int32_t index = dice_below(dice, rig->client_count);
        client_t *client = &rig->clients[index];
        if (dice_below(dice, 40) == 0 && cuts[index]++ < CUTS_EACH_MAX) {
            /* A restart this late could find the match over, and rightly start another. */
            if (dice_below(dice, 3) == 0 && ms < 3000 && cuts[index] == 1) {
                client_restart(client);
            } else if (client->scene.status != SESSION_CONNECTING) {
                client_cut(client, (cut_t)dice_below(dice, 3), dice_below(dice, 4000));
            }
        }
        if (dice_below(dice, 100) == 0) {
            session_ask_minds(client->session, dice_below(dice, 2));
        }
        rig_run_ms(rig, 100);
    }
}

static void weather_one_storm(uint64_t seed)
{
    dice_t dice = {.seed = seed};
    rig_t *rig = rig_create(seed, NULL);
    settings_t settings = any_settings(&dice);
    seat_players(rig, settings, &dice);
    rig_run_ms(rig, dice_below(&dice, 1500));
    add_client(rig, (session_options_t){0}, &dice);
    rage(rig, &dice);
    for (int32_t i = 0; i < rig->client_count; i++) {
        rig->clients[i].weather = PERFECT;
    }
    const result_t *result = finish(rig);
    for (int32_t i = 0; i < rig->client_count; i++) {
        const client_t *client = &rig->clients[i];
        cr_assert(client->has_result, "STORM_SEED=%d: client %d: %s", (int)seed, i,
                  client->scene.problem.text);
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
