/* What the network tests all need. */
#pragma once

#include "tests/netsim/rig.h"

#include <criterion/criterion.h>

enum { MINUTE_MS = 60000, PLAY_BEGINS = COUNTDOWN_FRAMES };

static const weather_t PERFECT = {0};
static const weather_t CAMPUS = {
    .round_trip_ms = 260, .jitter_ms = 20, .stall_ms = 250, .stall_every_ms = 2000, .splits = true};

static inline session_options_t bot_with(settings_t settings)
{
    return (session_options_t){.players = 1, .pilot = BOT_NORMAL, .settings = settings};
}

static inline session_options_t person_with(settings_t settings)
{
    return (session_options_t){.players = 1, .settings = settings};
}

static inline settings_t short_battle(int64_t seed)
{
    return (settings_t){.rounds = 1, .turn_seconds = 6, .has_seed = true, .seed = seed};
}

/* A player who is away places no lures, so a duel would not end on the offline scores. */
static inline settings_t without_lures(settings_t settings)
{
    settings.rules = RULES_BATTLE;
    return settings;
}

session_options_t in_room(const char *room, session_options_t options);

/* With a secret that depends on the name's exact spelling. */
session_options_t named(const char *name, session_options_t options);

/* Counts them in the int32_t that the client's notes point at. */
tamper_t count_minds;

/* A rig with two players seated, and the first turn's countdown begun. */
rig_t *rig_with_pair(session_options_t options, weather_t weather);

/* Of those two, the one who moves in the turn under way, and the other. */
client_t *mover(rig_t *rig);
client_t *waiter(rig_t *rig);

/* Runs to the end, and requires that everyone still there has the same result. */
const result_t *finish(rig_t *rig);

/* Requires the scores that normal bots get with these settings and no network at all. */
void expect_offline_scores(const result_t *result, settings_t settings);

void expect_failure(const client_t *client, const char *words);
