/* The routes that tell of tournaments, all of which are in memory. */
#include "base/text.h"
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
    bytes_t *out = &exchange->response.body;
    bytes_add_text(out, "{\"tournaments\":[");
    for (int32_t i = 0; i < list.count; i++) {
        bytes_add_text(out, i ? "," : "");
        tournament_summary_add_json(out, &list.items[i]);
    }
    exchange_end_page(exchange, list.next);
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

static void add_fixture(bytes_t *out, const hosted_tournament_t *hosted, int32_t number)
{
    tournament_open_json_fixture(out, hosted->tournament, number);
    const room_t *room = hosted_room(hosted, number);
    if (room) {
        bytes_printf(out, ",\"room\":\"%s\",\"live\":%s", room->info.name,
                     json_truth(room->info.state != ROOM_WAITING));
    }
    bytes_add_byte(out, '}');
}

/* They may be of several rounds, and far apart in the list of all. */
static void add_called_fixtures(bytes_t *out, const hosted_tournament_t *hosted)
{
    for (int32_t number = 0, listed = 0; number < hosted->tournament->fixture_count; number++) {
        if (hosted->tournament->fixtures[number].state == FIXTURE_OPEN &&
            hosted_room(hosted, number)) {
            bytes_add_text(out, listed++ ? "," : "");
            add_fixture(out, hosted, number);
        }
    }
}

/* Returns the cursor of the next page, or 0. Round 0 stands for all. */
static int64_t add_fixtures(bytes_t *out, const hosted_tournament_t *hosted, int64_t round,
                            int64_t first)
{
    int32_t listed = 0;
    for (int64_t number = first; number < hosted->tournament->fixture_count; number++) {
        const fixture_t *fixture = &hosted->tournament->fixtures[number];
        if (fixture->state == FIXTURE_UNPAIRED || (round && fixture->round != round)) {
            continue;
        }
        if (listed == API_FIXTURES_MAX) {
            return number;
        }
        bytes_add_text(out, listed++ ? "," : "");
        add_fixture(out, hosted, (int32_t)number);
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
    bytes_t *out = &exchange->response.body;
    tournament_summary_t summary = tournament_query_summary(hosted, NULL, exchange->now);
    tournament_summary_open_json(out, &summary);
    bytes_add_text(out, ",\"players\":[");
    for (int32_t i = 0; i < hosted->record.entrant_count; i++) {
        bytes_add_text(out, i ? ",{\"name\":" : "{\"name\":");
        text_add_json(out, hosted_public_name(hosted, i));
        bytes_printf(out, ",\"withdrawn\":%s}",
                     json_truth(entrant_has_left(&hosted->record.entrants[i])));
    }
    bytes_add_text(out, "],\"standings\":[");
    if (hosted->tournament) {
        tournament_add_json_standings(out, hosted->tournament);
    }
    bytes_add_text(out, "],\"called\":[");
    if (hosted->tournament) {
        add_called_fixtures(out, hosted);
    }
    bytes_add_text(out, "],\"matches\":[");
    exchange_end_page(exchange, hosted->tournament ? add_fixtures(out, hosted, round, first) : 0);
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
