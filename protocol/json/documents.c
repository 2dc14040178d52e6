#include "protocol/json/documents.h"

#include "base/text.h"
#include "tournament/standings.h"
#include "tournament/tables.h"

static const char *const ENDING_NAMES[ENDINGS] = {"points", "deaths", "draw", "forfeit",
                                                  "together"};
static const char *const CONDUCT_NAMES[CONDUCTS] = {"played", "forfeited", "absent"};

json_t *result_to_json(const result_t *result)
{
    json_t *players = json_array(), *scores = json_array(), *deaths = json_array();
    json_t *ratings = result->rated ? json_array() : NULL;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        const standing_t *standing = &result->standings[seat];
        json_array_append_new(players, text_to_json(standing->name));
        json_array_append_new(scores, json_integer(standing->score));
        json_array_append_new(deaths, json_integer(standing->deaths));
        if (ratings) { /* an erased or a banned name has a rating of 0 */
            json_array_append_new(ratings, number_or_null(standing->rating, standing->rating));
        }
    }
    json_t *winner = json_array_get(players, (size_t)result->winner); /* NULL for NO_SEAT */
    return json_pack("{so ss so so so sO? ss si so* so*}", "match", text_to_json(result->match),
                     "mode", MODE_NAMES[result->mode], "players", players, "scores", scores,
                     "deaths", deaths, "winner", winner, "ending", ENDING_NAMES[result->ending],
                     "level", result->level, "abandoned", result->abandoned ? json_true() : NULL,
                     "ratings", ratings);
}

json_t *scores_player_to_json(const scores_player_t *player)
{
    bool is_rated = player->rated_matches > 0;
    return json_pack("{so si so so sb si si si si si sb sb}", "name", text_to_json(player->name),
                     "rank", player->rank, "rating", number_or_null(is_rated, player->rating),
                     "deviation", number_or_null(is_rated, player->deviation), "provisional",
                     player->provisional, "matches", player->matches, "wins", player->wins, "draws",
                     player->draws, "losses", player->losses, "best_score", player->best_score,
                     "guest", player->kind == PLAYER_GUEST, "bot", player->is_program);
}

json_t *scores_to_json(const scores_player_t *players, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, scores_player_to_json(&players[i]));
    }
    return list;
}

static const char *phase_name(const tournament_summary_t *summary)
{
    bool is_finishing = summary->terms.seconds && summary->state == TOURNAMENT_RUNNING &&
                        summary->seconds_left == 0;
    return is_finishing ? "finishing" : TOURNAMENT_STATE_NAMES[summary->state];
}

json_t *tournament_summary_to_json(const tournament_summary_t *summary)
{
    const tournament_terms_t *terms = &summary->terms;
    bool is_open = tournament_takes_entries(summary);
    bool has_clock = terms->seconds && summary->state == TOURNAMENT_RUNNING;
    return json_pack(
        "{si so ss ss ss so sb si si so sb si si si si si so ss so so}", "id", summary->id, "title",
        text_to_json(terms->title), "state", TOURNAMENT_STATE_NAMES[summary->state], "format",
        FORMAT_NAMES[terms->format], "mode", MODE_NAMES[terms->settings.mode], "maze",
        text_to_json(terms->settings.maze), "open", is_open, "entrants", summary->entrants, "most",
        terms->most, "starts_in",
        number_or_null(summary->starts_in_seconds, summary->starts_in_seconds), "starts_when_full",
        terms->starts_when_full, "no_show_seconds", terms->no_show_seconds, "round", summary->round,
        "rounds", summary->rounds, "decided", summary->decided, "expected", summary->expected,
        "winner", text_or_null(summary->winner), "phase", phase_name(summary), "seconds",
        number_or_null(terms->seconds, terms->seconds), "seconds_left",
        number_or_null(has_clock, summary->seconds_left));
}

static json_t *entrant_to_json(const tournament_t *tournament, int32_t entrant)
{
    return text_or_null(tournament_entrant_name(tournament, entrant));
}

json_t *tournament_standings_to_json(const tournament_t *tournament)
{
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    json_t *list = json_array();
    for (int32_t i = 0; i < tournament->plan.entrants; i++) {
        const placing_t *placing = &placings[i];
        json_t *row =
            json_pack("{so si si si si si si si si si si si sI sI si}", "name",
                      text_to_json(tournament->plan.names[placing->entrant]), "rank", i + 1,
                      "points", placing->points, "wins", placing->wins, "draws", placing->draws,
                      "losses", placing->losses, "byes", placing->byes, "forfeits",
                      placing->forfeits, "no_shows", placing->absences, "reached", placing->reached,
                      "opponents_points", placing->opponents_points, "head_to_head",
                      placing->head_to_head, "scored", (json_int_t)placing->scored, "conceded",
                      (json_int_t)placing->conceded, "seed", placing->seed + 1);
        if (tournament->plan.format == FORMAT_DROP_IN) {
            json_object_update_new(row, json_pack("{si si}", "streak", placing->streak,
                                                  "best_streak", placing->best_streak));
        }
        json_array_append_new(list, row);
    }
    return list;
}

json_t *tournament_fixture_to_json(const tournament_t *tournament, int32_t number)
{
    const fixture_t *fixture = &tournament->fixtures[number];
    const ruling_t *ruling = &fixture->ruling;
    json_t *object = json_pack(
        "{si si si ss s[oo] so so}", "fixture", number, "round", fixture->round, "game",
        fixture->game, "status", fixture_status_name(fixture), "players",
        entrant_to_json(tournament, fixture->sides[0]),
        entrant_to_json(tournament, fixture->sides[1]), "winner",
        entrant_to_json(tournament, fixture_winner(fixture)), "match", text_or_null(ruling->match));
    if (fixture->state == FIXTURE_DECIDED) {
        json_object_set_new(object, "seed",
                            number_or_null(!tournament->plan.has_secret_seeds,
                                           tournament_match_seed(tournament, number)));
        json_object_set_new(object, "scores", numbers_to_json(ruling->scores, 2));
        json_object_set_new(object, "conduct",
                            json_pack("[ss]", CONDUCT_NAMES[ruling->conduct[0]],
                                      CONDUCT_NAMES[ruling->conduct[1]]));
    }
    if (ruling->is_corrected) {
        json_object_set_new(object, "corrected", json_true());
    }
    return object;
}

json_t *tournament_to_json(const tournament_t *tournament, char *(*reasons)[2])
{
    json_t *matches = json_array();
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->state == FIXTURE_UNPAIRED) {
            continue;
        }
        json_t *match = tournament_fixture_to_json(tournament, number);
        if (reasons && (fixture->ruling.conduct[0] || fixture->ruling.conduct[1])) {
            json_object_set_new(match, "reasons",
                                json_pack("[oo]", text_or_null(reasons[number][0]),
                                          text_or_null(reasons[number][1])));
        }
        json_array_append_new(matches, match);
    }
    return json_pack("{si ss sI si sb so so so}", "version", TOURNAMENT_JSON_VERSION, "format",
                     FORMAT_NAMES[tournament->plan.format], "seed",
                     (json_int_t)tournament->plan.seed, "rounds", tournament->rounds, "finished",
                     tournament_is_over(tournament), "winner",
                     entrant_to_json(tournament, tournament_winner(tournament)), "standings",
                     tournament_standings_to_json(tournament), "matches", matches);
}

/* Releases the rows. Each has its name first, so that the quotes around the name also work in a
 * spreadsheet that splits at semicolons. */
static void add_csv(bytes_t *out, const char *header, json_t *rows)
{
    bytes_add_text(out, header);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        for (void *at = json_object_iter(row); at;) {
            json_t *cell = json_object_iter_value(at);
            if (json_is_string(cell)) {
                text_add_csv(out, json_string_value(cell));
            } else if (!json_is_null(cell)) {
                bytes_add_json(out, json_incref(cell));
            }
            at = json_object_iter_next(row, at);
            bytes_add_byte(out, at ? ',' : '\n');
        }
    }
    json_decref(rows);
}

void scores_add_csv(bytes_t *out, const scores_player_t *players, size_t count)
{
    add_csv(
        out,
        "name,rank,rating,deviation,provisional,matches,wins,draws,losses,best_score,guest,bot\n",
        scores_to_json(players, count));
}

void tournament_add_standings_csv(bytes_t *out, const tournament_t *tournament)
{
    bytes_add_text(out, "name,rank,points,wins,draws,losses,byes,forfeits,no_shows,reached,"
                        "opponents_points,head_to_head,scored,conceded,seed");
    add_csv(out, tournament->plan.format == FORMAT_DROP_IN ? ",streak,best_streak\n" : "\n",
            tournament_standings_to_json(tournament));
}
