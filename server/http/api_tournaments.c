/* The routes that tell of tournaments, all of which are in memory. */
#include "base/text.h"
#include "protocol/json/documents.h"
#include "server/core/tournament/query.h"
#include "server/http/api.h"
#include "tournament/tables.h"

#define TYPE_CSV "text/csv; charset=utf-8"

enum { API_FIXTURES_MAX = 200 };

void api_serve_tournaments(exchange_t *exchange)
{
    int64_t first = 0;
    if (!exchange_read_cursor(exchange, &first)) {
        return;
    }
    tournament_list_t list;
    tournament_query_list(server_tournaments(exchange->web->server), first, NULL, exchange->now,
                          &list);
    json_t *items = json_array();
    for (int32_t i = 0; i < list.count; i++) {
        json_array_append_new(items, tournament_summary_to_json(&list.items[i]));
    }
    exchange_answer_page(exchange, json_pack("{so}", "tournaments", items), list.next);
}

/* Or fills in a refusal. */
static const hosted_tournament_t *find_hosted(exchange_t *exchange)
{
    char text[16];
    text_copy_printable(text, sizeof text, exchange->wildcard);
    int64_t id = 0;
    const hosted_tournament_t *hosted =
        text_to_integer(text, 1, TOURNAMENT_ID_MAX, &id)
            ? hosted_list_open(server_tournaments(exchange->web->server), id)
            : NULL;
    if (!hosted) {
        response_fail(&exchange->response, 404, "there is no tournament \"%s\" here", text);
    }
    return hosted;
}

static const number_parameter_t ROUND = {"round", "the number of a round", INT32_MAX, 16};

static void add_fixture(json_t *list, const hosted_tournament_t *hosted, int32_t number)
{
    json_t *fixture = tournament_fixture_to_json(hosted->tournament, number);
    const room_t *room = hosted_room(hosted, number);
    if (room) {
        json_object_set_new(fixture, "room", text_to_json(room->info.name));
        json_object_set_new(fixture, "live", json_boolean(room->info.state != ROOM_WAITING));
    }
    json_array_append_new(list, fixture);
}

/* The fixtures that have a room now. They get a list of their own, because they may belong to
 * different rounds and so be on different pages. */
static void add_called_fixtures(json_t *list, const hosted_tournament_t *hosted)
{
    for (int32_t number = 0; number < hosted->tournament->fixture_count; number++) {
        if (hosted->tournament->fixtures[number].state == FIXTURE_OPEN &&
            hosted_room(hosted, number)) {
            add_fixture(list, hosted, number);
        }
    }
}

/* Returns the cursor of the next page, or 0. Round 0 stands for all. */
static int64_t add_fixtures(json_t *list, const hosted_tournament_t *hosted, int64_t round,
                            int64_t first)
{
    for (int64_t number = first; number < hosted->tournament->fixture_count; number++) {
        const fixture_t *fixture = &hosted->tournament->fixtures[number];
        if (fixture->state == FIXTURE_UNPAIRED || (round && fixture->round != round)) {
            continue;
        }
        if (json_array_size(list) == API_FIXTURES_MAX) {
            return number;
        }
        add_fixture(list, hosted, (int32_t)number);
    }
    return 0;
}

void api_serve_tournament(exchange_t *exchange)
{
    int64_t first = 0;
    int64_t round = 0;
    const hosted_tournament_t *hosted = find_hosted(exchange);
    if (!hosted || !exchange_read_cursor(exchange, &first) ||
        !exchange_read_number(exchange, &ROUND, &round)) {
        return;
    }
    json_t *players = json_array(), *called = json_array(), *matches = json_array();
    for (int32_t i = 0; i < hosted->record.entrant_count; i++) {
        json_array_append_new(
            players, json_pack("{so sb}", "name", text_to_json(hosted_public_name(hosted, i)),
                               "withdrawn", entrant_has_left(&hosted->record.entrants[i])));
    }
    int64_t next = 0;
    if (hosted->tournament) {
        add_called_fixtures(called, hosted);
        next = add_fixtures(matches, hosted, round, first);
    }
    json_t *standings =
        hosted->tournament ? tournament_standings_to_json(hosted->tournament) : json_array();
    tournament_summary_t summary = tournament_query_summary(hosted, NULL, exchange->now);
    json_t *page = tournament_summary_to_json(&summary);
    json_object_update_new(page, json_pack("{so so so so}", "players", players, "standings",
                                           standings, "called", called, "matches", matches));
    exchange_answer_page(exchange, page, next);
}

static void serve_table(exchange_t *exchange, void (*add)(bytes_t *, const tournament_t *))
{
    const hosted_tournament_t *hosted = find_hosted(exchange);
    if (hosted && !hosted->tournament) {
        response_fail(&exchange->response, 404, "tournament %d has not started", hosted->id);
    } else if (hosted) {
        exchange->response.type = TYPE_CSV;
        add(&exchange->response.body, hosted->tournament);
    }
}

void api_serve_standings_csv(exchange_t *exchange)
{
    serve_table(exchange, tournament_add_standings_csv);
}

void api_serve_fixtures_csv(exchange_t *exchange)
{
    serve_table(exchange, tournament_add_matches_csv);
}
