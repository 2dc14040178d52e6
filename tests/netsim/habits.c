#include "tests/netsim/habits.h"

#include "base/text.h"
#include "bot/offline_match.h"
#include "data/mazes.h"

#include <stdio.h>
#include <string.h>

rig_t *rig_with_pair(session_options_t options, weather_t weather)
{
    rig_t *rig = rig_create((uint64_t)options.settings.seed, NULL);
    rig_seat(rig, options, weather);
    rig_seat(rig, options, weather);
    cr_assert(rig_run_to_frame(rig, 1, 0, MINUTE_MS));
    return rig;
}

client_t *mover(rig_t *rig)
{
    return &rig->clients[rig->referee.latest.actors[0].seat];
}

client_t *waiter(rig_t *rig)
{
    return &rig->clients[1 - rig->referee.latest.actors[0].seat];
}

const result_t *finish(rig_t *rig)
{
    unsigned long long seed = rig->rng.seed;
    cr_assert(rig_run_to_results(rig, 10 * MINUTE_MS), "seed %llu: %s", seed,
              referee_is_content(&rig->referee) ? "stuck" : rig->referee.fault.text);
    const result_t *result = NULL;
    for (const client_t *client = rig->clients; client < rig->clients + rig->client_count;
         client++) {
        if (client->has_result) {
            result = result ? result : &client->result;
            cr_assert_arr_eq(result, &client->result, sizeof *result, "seed %llu", seed);
        }
    }
    cr_assert(result, "seed %llu: %s", seed, rig->clients[0].scene.error.text);
    return result;
}

void expect_offline_scores(const result_t *result, settings_t settings)
{
    error_text_t error;
    cr_assert(settings_complete(&settings, &error));
    maze_t *maze = shipped_maze(settings.maze);
    match_t *match = match_create(&settings, maze, (uint64_t)settings.seed);
    offline_play(match, (bot_level_t[]){BOT_NORMAL, BOT_NORMAL, BOT_NORMAL, BOT_NORMAL}, NULL);
    for (int32_t seat = 0; seat < settings.seats; seat++) {
        cr_expect_gt(result->standings[seat].score, 0);
        cr_expect_eq(result->standings[seat].score, match->turn.scores[seat],
                     "seed %lld, seat %d: %d, not %d", (long long)settings.seed, seat,
                     result->standings[seat].score, match->turn.scores[seat]);
        cr_expect_eq(result->standings[seat].deaths, match->turn.deaths[seat]);
    }
    match_destroy(match);
    maze_destroy(maze);
}

void expect_failure(const client_t *client, const char *words)
{
    cr_expect_eq(client->scene.status, SESSION_FAILED, "status %d", client->scene.status);
    cr_expect(strstr(client->scene.error.text, words), "\"%s\" lacks \"%s\"",
              client->scene.error.text, words);
}

session_options_t in_room(const char *room, session_options_t options)
{
    text_copy(options.room, sizeof options.room, room);
    return options;
}

bool count_minds(client_t *client, message_t *message)
{
    *(int32_t *)client->notes += message->type == MSG_MINDS;
    return true;
}

session_options_t named(const char *name, session_options_t options)
{
    text_copy(options.names[0], NAME_SIZE, name);
    snprintf(options.secrets[0], SECRET_SIZE, "a secret of more than 32 letters for %s", name);
    return options;
}
