#include "tournament/tables.h"

#include "base/text.h"
#include "tournament/standings.h"

#include <inttypes.h>

static const char *const CONDUCT_NAMES[CONDUCTS] = {"played", "forfeited", "absent"};

static const char *status_of(const fixture_t *fixture)
{
    const ruling_t *ruling = &fixture->ruling;
    if (fixture->state != FIXTURE_DECIDED) {
        return fixture->state == FIXTURE_BYE ? "bye" : "open";
    }
    if (ruling->conduct[0] == CONDUCT_ABSENT || ruling->conduct[1] == CONDUCT_ABSENT) {
        return "no-show";
    }
    if (ruling->conduct[0] == CONDUCT_FORFEITED || ruling->conduct[1] == CONDUCT_FORFEITED) {
        return "forfeit";
    }
    return ruling->winner == NOBODY ? "draw" : "won";
}

static int32_t winner_of(const fixture_t *fixture)
{
    bool won = fixture->state == FIXTURE_DECIDED && fixture->ruling.winner != NOBODY;
    return won ? fixture->sides[fixture->ruling.winner] : NOBODY;
}

static void add_json_text(bytes_t *out, const char *text)
{
    if (text && text[0]) {
        text_add_json(out, text);
    } else {
        bytes_add_text(out, "null");
    }
}

static const char *name_of(const tournament_t *tournament, int32_t entrant)
{
    return entrant == NOBODY ? "" : tournament->plan.names[entrant];
}

static void add_json_placing(bytes_t *out, const tournament_t *tournament, int32_t rank,
                             const placing_t *placing)
{
    bytes_add_text(out, "{\"name\":");
    text_add_json(out, name_of(tournament, placing->entrant));
    bytes_printf(out,
                 ",\"rank\":%d,\"points\":%d,\"wins\":%d,\"draws\":%d,\"losses\":%d,\"byes\":%d,"
                 "\"forfeits\":%d,\"no_shows\":%d,\"reached\":%d,\"opponents_points\":%d,"
                 "\"head_to_head\":%d,\"scored\":%" PRId64 ",\"conceded\":%" PRId64 ",\"seed\":%d}",
                 rank, placing->points, placing->wins, placing->draws, placing->losses,
                 placing->byes, placing->forfeits, placing->absences, placing->reached,
                 placing->opponents_points, placing->head_to_head, placing->scored,
                 placing->conceded, placing->seed + 1);
}

void tournament_add_json_standings(bytes_t *out, const tournament_t *tournament)
{
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    for (int32_t i = 0; i < tournament->plan.entrants; i++) {
        bytes_add_text(out, i ? "," : "");
        add_json_placing(out, tournament, i + 1, &placings[i]);
    }
}

void tournament_open_json_fixture(bytes_t *out, const tournament_t *tournament, int32_t number)
{
    const fixture_t *fixture = &tournament->fixtures[number];
    const ruling_t *ruling = &fixture->ruling;
    bytes_printf(out, "{\"fixture\":%d,\"round\":%d,\"game\":%d,\"status\":\"%s\",\"players\":[",
                 number, fixture->round, fixture->game, status_of(fixture));
    add_json_text(out, name_of(tournament, fixture->sides[0]));
    bytes_add_byte(out, ',');
    add_json_text(out, name_of(tournament, fixture->sides[1]));
    bytes_add_text(out, "],\"winner\":");
    add_json_text(out, name_of(tournament, winner_of(fixture)));
    bytes_add_text(out, ",\"match\":");
    add_json_text(out, ruling->match);
    if (fixture->state == FIXTURE_DECIDED) {
        if (tournament->plan.has_secret_seeds) {
            bytes_add_text(out, ",\"seed\":null");
        } else {
            bytes_printf(out, ",\"seed\":%" PRId64, tournament_match_seed(tournament, number));
        }
        bytes_printf(out, ",\"scores\":[%d,%d],\"conduct\":[\"%s\",\"%s\"]", ruling->scores[0],
                     ruling->scores[1], CONDUCT_NAMES[ruling->conduct[0]],
                     CONDUCT_NAMES[ruling->conduct[1]]);
    }
}

void tournament_add_json(bytes_t *out, const tournament_t *tournament, forfeit_reason_t *reason,
                         const void *context)
{
    bytes_printf(out,
                 "{\"version\":%d,\"format\":\"%s\",\"seed\":%" PRId64
                 ",\"rounds\":%d,\"finished\":%s,\"winner\":",
                 TOURNAMENT_JSON_VERSION, FORMAT_NAMES[tournament->plan.format],
                 tournament->plan.seed, tournament->rounds,
                 tournament_is_over(tournament) ? "true" : "false");
    add_json_text(out, name_of(tournament, tournament_winner(tournament)));
    bytes_add_text(out, ",\"standings\":[");
    tournament_add_json_standings(out, tournament);
    bytes_add_text(out, "],\"matches\":[");
    for (int32_t number = 0, listed = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->state == FIXTURE_UNPAIRED) {
            continue;
        }
        bytes_add_text(out, listed++ ? "," : "");
        tournament_open_json_fixture(out, tournament, number);
        if (reason && (fixture->ruling.conduct[0] || fixture->ruling.conduct[1])) {
            bytes_add_text(out, ",\"reasons\":[");
            add_json_text(out, reason(context, number, 0));
            bytes_add_byte(out, ',');
            add_json_text(out, reason(context, number, 1));
            bytes_add_byte(out, ']');
        }
        bytes_add_byte(out, '}');
    }
    bytes_add_text(out, "]}\n");
}

void tournament_add_standings_csv(bytes_t *out, const tournament_t *tournament)
{
    bytes_add_text(out, "name,rank,points,wins,draws,losses,byes,forfeits,no_shows,reached,"
                        "opponents_points,head_to_head,scored,conceded,seed\n");
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    for (int32_t i = 0; i < tournament->plan.entrants; i++) {
        const placing_t *placing = &placings[i];
        text_add_csv(out, name_of(tournament, placing->entrant));
        bytes_printf(out, ",%d,%d,%d,%d,%d,%d,%d,%d,%d,%d,%d,%" PRId64 ",%" PRId64 ",%d\n", i + 1,
                     placing->points, placing->wins, placing->draws, placing->losses, placing->byes,
                     placing->forfeits, placing->absences, placing->reached,
                     placing->opponents_points, placing->head_to_head, placing->scored,
                     placing->conceded, placing->seed + 1);
    }
}

void tournament_add_matches_csv(bytes_t *out, const tournament_t *tournament)
{
    bytes_add_text(out, "player_1,player_2,winner,round,game,status,score_1,score_2,match\n");
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->state == FIXTURE_UNPAIRED) {
            continue;
        }
        const int32_t named[] = {fixture->sides[0], fixture->sides[1], winner_of(fixture)};
        for (size_t i = 0; i < 3; i++) {
            text_add_csv(out, name_of(tournament, named[i]));
            bytes_add_byte(out, ',');
        }
        bytes_printf(out, "%d,%d,%s,", fixture->round, fixture->game, status_of(fixture));
        const ruling_t *ruling = &fixture->ruling;
        if (fixture->state == FIXTURE_DECIDED) {
            bytes_printf(out, "%d,%d,%s\n", ruling->scores[0], ruling->scores[1], ruling->match);
        } else {
            bytes_add_text(out, ",,\n");
        }
    }
}
