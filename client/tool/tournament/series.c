#include "client/tool/tournament/series.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/text.h"
#include "protocol/json/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The other formats take new seeds in each round, and a knockout also after a draw. */
static uint64_t shared_seed(const tournament_plan_t *plan, const fixture_t *fixture, int32_t game)
{
    int32_t round = plan->format == FORMAT_ROUND_ROBIN ? 0 : fixture->round;
    return hash_add(hash_of((uint64_t)plan->seed, round, fixture->game), game / 2) >> 11;
}

/* More wins decide, and then more points. The ruling names the last game, which has any forfeit. */
static void add_up(series_t *series)
{
    ruling_t *ruling = &series->ruling;
    int64_t lead = 0;
    int64_t scores[2] = {0};
    for (int32_t game = 0; game < series->count; game++) {
        const local_match_t *played = &series->games[game];
        ruling_t own = ruling_of_result(ruling->fixture, &played->result);
        for (int32_t side = 0; side < 2; side++) {
            int32_t seat = side ^ (game % 2);
            lead += own.winner == seat ? 1 - 2 * side : 0;
            scores[side] += own.scores[seat];
            ruling->scores[side] = (int32_t)min_i64(scores[side], INT32_MAX);
            ruling->conduct[side] = own.conduct[seat];
            series->reasons[side] = played->faults[seat];
        }
        memcpy(ruling->match, own.match, sizeof ruling->match);
    }
    if (ruling->conduct[0] || ruling->conduct[1]) {
        lead = ruling->conduct[1] - ruling->conduct[0];
    } else if (lead == 0 && series->count > 1) {
        lead = scores[0] - scores[1];
    }
    ruling->winner = lead == 0 ? NOBODY : lead < 0;
}

bool series_play(const tournament_args_t *tournament_args, const tournament_t *tournament,
                 int32_t number, series_t *series, error_text_t *error)
{
    const tournament_plan_t *plan = &tournament->plan;
    const fixture_t *fixture = &tournament->fixtures[number];
    int32_t games = tournament_args->games;
    *series = (series_t){.games = alloc_zeroed((size_t)games, sizeof *series->games),
                         .ruling.fixture = number};
    for (bool goes_on = true; goes_on && series->count < games;) {
        int32_t game = series->count++;
        local_match_t *played = &series->games[game];
        played->seed = games > 1 ? shared_seed(plan, fixture, game)
                                 : (uint64_t)tournament_match_seed(tournament, number);
        played->wants_replay = tournament_args->folder != NULL;
        for (int32_t seat = 0; seat < 2; seat++) {
            int32_t entrant = fixture->sides[seat ^ (game % 2)];
            played->bot_specs[seat] = &tournament_args->bots[entrant];
            played->names[seat] = plan->names[entrant];
        }
        if (!local_match_play(&tournament_args->local_setup, played, error)) {
            return false;
        }
        goes_on = !played->faults[0] && !played->faults[1];
    }
    add_up(series);
    return true;
}

void series_free(series_t *series)
{
    for (int32_t game = 0; game < series->count; game++) {
        local_match_free(&series->games[game]);
    }
    free(series->games);
}

json_t *series_to_json(const series_t *series)
{
    json_t *games = json_array();
    for (const local_match_t *game = series->games; game < series->games + series->count; game++) {
        const result_t *result = &game->result;
        json_array_append_new(
            games,
            json_pack("{ss sI s[ss] s[ii] ss?}", "match", result->match, "seed",
                      (json_int_t)game->seed, "players", game->names[0], game->names[1], "scores",
                      result->standings[0].score, result->standings[1].score, "winner",
                      result->winner == NO_SEAT ? NULL : game->names[result->winner]));
    }
    return games;
}

void series_add_csv(bytes_t *csv, const json_t *matches)
{
    bytes_add_text(csv, "player_1,player_2,winner,round,score_1,score_2,seed,match\n");
    for (size_t i = 0; i < json_array_size(matches); i++) {
        const json_t *pairing = json_array_get(matches, i);
        const json_t *games = json_object_get(pairing, "games");
        for (size_t j = 0; j < json_array_size(games); j++) {
            const char *names[2] = {"", ""};
            const char *match = "";
            json_t *winner = NULL;
            json_int_t seed = 0;
            int scores[2] = {0};
            json_unpack(json_array_get(games, j), "{ss sI s[ss] s[ii] so}", "match", &match, "seed",
                        &seed, "players", &names[0], &names[1], "scores", &scores[0], &scores[1],
                        "winner", &winner);
            for (int32_t seat = 0; seat < 2; seat++) {
                text_add_csv(csv, names[seat]);
                bytes_add_byte(csv, ',');
            }
            if (json_is_string(winner)) {
                text_add_csv(csv, json_string_value(winner));
            }
            bytes_printf(csv, ",%d,%d,%d,%" PRId64 ",",
                         (int)json_integer_value(json_object_get(pairing, "round")), scores[0],
                         scores[1], (int64_t)seed);
            text_add_csv(csv, match);
            bytes_add_byte(csv, '\n');
        }
    }
}
