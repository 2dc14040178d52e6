/* What distance costs, and what a match weighs. It runs the real cores in virtual time, so the
 * figures are the same on every machine, and it fails if one misses its target. */
#include "tests/netsim/rig.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 8, MATCH_MS_MAX = 600000, SCREEN_HZ = 60, SAMPLE_MS = 100 };

static bool all_met = true;

static void require(bool met, const char *target)
{
    if (!met) {
        printf("MISSED: %s\n", target);
    }
    all_met &= met;
}

static rig_t *start(settings_t settings, bot_level_t pilot, int32_t round_trip_ms, int32_t seed)
{
    rig_t *rig = rig_create((uint64_t)seed, NULL);
    weather_t weather = {.round_trip_ms = round_trip_ms, .jitter_ms = round_trip_ms / 10};
    for (int32_t seat = 0; seat < settings.seats; seat++) {
        rig_seat(rig, (session_options_t){.players = 1, .settings = settings, .pilot = pilot},
                 weather);
    }
    return rig;
}

typedef struct {
    dir_t wanted;
    int32_t frames_waited, rest_frames;
    int32_t presses, worst_frames;
} tapper_t;

/* Turns back again and again, and counts screen frames until it shows. */
static void tap(client_t *client)
{
    tapper_t *tapper = client->notes;
    const view_t *view = &client->scene.view;
    int32_t seat = client->scene.local_seats[0];
    const actor_t *hero = &view->actors[view->heroes > 1 ? seat : 0];
    if (!client->scene.has_view || view->phase != PHASE_PLAY || hero->seat != seat ||
        hero->look == LOOK_DYING || hero->look == LOOK_HIDDEN) {
        tapper->wanted = DIR_NONE;
    } else if (tapper->wanted != DIR_NONE) {
        tapper->frames_waited++;
        if (hero->dir == (int32_t)tapper->wanted) {
            tapper->presses++;
            tapper->worst_frames = max_i32(tapper->worst_frames, tapper->frames_waited);
            tapper->wanted = DIR_NONE;
        }
    } else if (--tapper->rest_frames <= 0) {
        uint32_t exits = maze_exits(client->scene.maze, pixel_tile(hero->at)) & ~dir_bit(hero->dir);
        dir_t back = dir_opposite(hero->dir);
        tapper->wanted = exits & dir_bit(back) ? back : (dir_t)__builtin_ctz(exits);
        tapper->frames_waited = 0;
        tapper->rest_frames = 8 + rng_below(&client->rng, 12);
        client_key(client, 0, tapper->wanted, true);
        client_key(client, 0, tapper->wanted, false);
    }
}

static tapper_t time_keys(settings_t settings, int32_t round_trip_ms, int32_t rules_id)
{
    tapper_t tapper = {.wanted = DIR_NONE};
    rig_t *rig = rig_create(1, NULL);
    settings.bots = settings.seats - 1;
    settings.bot_level = BOT_EASY;
    client_t *client =
        rig_add(rig, (session_options_t){.players = 1, .settings = settings, .rules_id = rules_id},
                (weather_t){.round_trip_ms = round_trip_ms, .jitter_ms = round_trip_ms / 10});
    client->screen_hz = SCREEN_HZ;
    client->on_scene = tap;
    client->notes = &tapper;
    require(rig_run_to_results(rig, MATCH_MS_MAX) && tapper.presses > 10, "keys were timed");
    rig_destroy(rig);
    return tapper;
}

static void table_row(const char *name, settings_t settings, int32_t round_trip_ms)
{
    double minutes = 0;
    int32_t corrections = 0;
    int32_t own = 0;
    for (int32_t seed = 0; seed < SEEDS; seed++) {
        rig_t *rig = start(settings, BOT_NORMAL, round_trip_ms, seed);
        require(rig_run_to_results(rig, MATCH_MS_MAX), "the match finishes");
        minutes += rig->referee.frames / (60.0 * FRAMES_PER_SECOND);
        corrections += rig->clients[0].scene.net.corrections;
        own += rig->clients[0].scene.net.own_corrections;
        rig_destroy(rig);
    }
    int32_t frames = time_keys(settings, round_trip_ms, 0).worst_frames;
    printf("| %s | %d | %d | %.1f | %.1f |\n", name, round_trip_ms, frames, corrections / minutes,
           own / minutes);
    require(frames == 1, "key to screen is one frame");
    require(settings.mode != MODE_BATTLE || corrections == 0, "turns need no corrections");
}

typedef struct {
    int64_t in, out;
    int32_t ms;
} traffic_t;

/* The worst mean over the play of any one turn, in which the client steers or (a watcher) not. */
static traffic_t worst_rates(settings_t settings, bool watching, int32_t seed)
{
    rig_t *rig = start(settings, BOT_NORMAL, 80, seed);
    client_t *client =
        watching ? rig_seat(rig, (session_options_t){0}, (weather_t){0}) : &rig->clients[0];
    traffic_t worst = {0};
    while (!client->has_result && referee_is_content(&rig->referee)) {
        const view_t *view = &rig->referee.latest;
        traffic_t turn = {-client->scene.net.bytes_in, -client->scene.net.bytes_out, 0};
        for (; view->phase != PHASE_COUNTDOWN && !phase_ends_turn(view->phase);
             turn.ms += SAMPLE_MS) {
            rig_run_ms(rig, SAMPLE_MS);
        }
        if (turn.ms >= 5000) {
            worst.in = max_i64(worst.in, (turn.in + client->scene.net.bytes_in) * 1000 / turn.ms);
            worst.out =
                max_i64(worst.out, (turn.out + client->scene.net.bytes_out) * 1000 / turn.ms);
        }
        rig_run_ms(rig, SAMPLE_MS);
    }
    require(referee_is_content(&rig->referee), "every frame is the server's");
    rig_destroy(rig);
    return worst;
}

static void traffic_row(const char *name, settings_t settings, bool watching, int32_t in_max,
                        int32_t out_max)
{
    traffic_t worst = {0};
    for (int32_t seed = 0; seed < SEEDS; seed++) {
        traffic_t rates = worst_rates(settings, watching, seed);
        worst = (traffic_t){max_i64(worst.in, rates.in), max_i64(worst.out, rates.out), 0};
    }
    printf("| %s | %d (target %d) | %d |\n", name, (int)worst.in, in_max, (int)worst.out);
    require(worst.in > 0 && worst.in <= in_max && worst.out <= out_max, name);
}

int main(void)
{
    const settings_t battle = {.rules = RULES_BATTLE, .seats = 2};
    const settings_t versus = {.mode = MODE_VERSUS, .seats = 2};
    const int32_t round_trips_ms[] = {0, 80, 150, 300};
    puts("| Mode | Round trip, ms | Key to screen, frames | Corrections a minute | Of one's own "
         "hero |\n|---|---|---|---|---|");
    for (size_t i = 0; i < 2 * COUNT_OF(round_trips_ms); i++) {
        bool turns = i < COUNT_OF(round_trips_ms);
        table_row(turns ? "battle" : "versus", turns ? battle : versus,
                  round_trips_ms[i % COUNT_OF(round_trips_ms)]);
    }
    printf("\nWithout prediction, key to screen takes up to %d frames at 0 ms, and %d at 300 ms.\n",
           time_keys(battle, 0, RULES_ID + 1).worst_frames,
           time_keys(battle, 300, RULES_ID + 1).worst_frames);

    puts("\n| Client | Bytes a second in | Out |\n|---|---|---|");
    traffic_row("watcher of a battle", battle, true, 300, 150);
    traffic_row("player in a battle", battle, false, 400, 150);
    traffic_row("player in versus for four", (settings_t){.mode = MODE_VERSUS, .seats = 4}, false,
                800, 150);
    return all_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
