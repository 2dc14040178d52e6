/* The server, its rooms and its tournaments are in memory, so those routes answer at once. The
 * routes for scores and matches ask the store, and an answer_* function finishes them later. */
#include "server/http/api.h"

#include "base/text.h"
#include "protocol/framing.h"
#include "protocol/json/documents.h"
#include "protocol/replay/replay.h"
#include "server/core/lobby/lobby.h"
#include "server/core/tournament/query.h"
#include "server/http/store_queue.h"
#include "tournament/tables.h"

#include <string.h>
#include <time.h>

static const char *const KINDS[PLAYER_KINDS] = {"guest", "claimed", "bot"};

static json_t *mazes_to_json(server_t *server, bool arenas)
{
    char names[HOST_MAZES_MAX][MAZE_NAME_SIZE];
    int32_t count = maze_catalog_names(server_lobby(server)->table.catalog, arenas, names);
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++) {
        json_array_append_new(list, text_to_json(names[i]));
    }
    return list;
}

void api_serve_server(exchange_t *exchange)
{
    server_t *server = exchange->web->server;
    const server_identity_t *identity = &server_config(server)->identity;
    response_set_json(&exchange->response,
                      json_pack("{so so so ss si sb so so}", "name", text_to_json(identity->name),
                                "motd", text_to_json(identity->motd), "address",
                                text_to_json(identity->public_address), "version", PRODUCT_VERSION,
                                "protocol", PROTOCOL_VERSION, "password", identity->password[0],
                                "mazes", mazes_to_json(server, false), "arenas",
                                mazes_to_json(server, true)));
}

/* Gives 1 or 0, or -1 if the parameter is absent. Returns false after it has filled in a refusal.
 */
static bool read_truth(exchange_t *exchange, const char *parameter, int32_t *truth)
{
    static const char *const WORDS[] = {"false", "true"};
    char word[NAME_SIZE];
    if (!exchange_read_text(exchange, parameter, word, sizeof word)) {
        return false;
    }
    *truth = text_find(word, WORDS, COUNT_OF(WORDS));
    if (*truth < 0 && word[0]) {
        response_fail(&exchange->response, 400, "%s takes true or false, not \"%s\"", parameter,
                      word);
        return false;
    }
    return true;
}

static json_t *seat_to_json(const seat_info_t *seat)
{
    return json_pack("{so ss so sb sb}", "name", text_to_json(seat->name), "kind",
                     KINDS[seat->kind], "rating", number_or_null(seat->rating > 0, seat->rating),
                     "provisional", seat->provisional, "bot",
                     seat->kind == PLAYER_BOT || seat->is_program);
}

static json_t *room_to_json(const room_info_t *room)
{
    static const char *const STATES[ROOM_STATES] = {"waiting", "playing", "finished"};
    json_t *players = json_array();
    for (int32_t seat = 0; seat < room->seat_count; seat++) {
        if (room->seats[seat].state != SEAT_EMPTY) {
            json_array_append_new(players, seat_to_json(&room->seats[seat]));
        }
    }
    /* A tournament's room keeps its empty seats for the entrants. */
    int32_t free_seats =
        room->tournament ? 0 : room->seat_count - (int32_t)json_array_size(players);
    return json_pack("{so ss ss so so sb ss? si so si so*}", "name", text_to_json(room->name),
                     "state", STATES[room->state], "mode", MODE_NAMES[room->settings.mode], "maze",
                     text_to_json(room->settings.maze), "match",
                     room->state == ROOM_WAITING ? json_null() : text_to_json(room->match), "rated",
                     room->rated, "unrated_reason",
                     room->unrated_reason ? unrated_reason_text(room->unrated_reason) : NULL,
                     "watchers", room->watchers, "players", players, "free_seats", free_seats,
                     "tournament", room->tournament ? json_integer(room->tournament) : NULL);
}

void api_serve_rooms(exchange_t *exchange)
{
    int64_t first = 0;
    int32_t open;
    if (!exchange_read_cursor(exchange, &first) || !read_truth(exchange, "open", &open)) {
        return;
    }
    const room_info_t *rooms[API_ROOMS_MAX];
    int32_t total =
        lobby_page(server_lobby(exchange->web->server), open > 0, first, rooms, API_ROOMS_MAX);
    int64_t count = min_i64(total - first, API_ROOMS_MAX);
    json_t *list = json_array();
    for (int64_t i = 0; i < count; i++) {
        json_array_append_new(list, room_to_json(rooms[i]));
    }
    exchange_answer_page(exchange, json_pack("{si so}", "total", total, "rooms", list),
                         first + count < total ? first + count : 0);
}

static json_t *high_score_to_json(const scores_row_t *row, bool has_replay)
{
    return json_pack("{si so si sI sb so sb ss sb sb}", "rank", row->player.rank, "name",
                     text_to_json(row->player.name), "score", row->match.score, "ended_at",
                     (json_int_t)row->match.ended_at, "custom", row->match.custom, "match",
                     text_to_json(row->match.id), "bot", row->player.is_program, "kind",
                     KINDS[clamp_i32(row->player.kind, 0, PLAYER_KINDS - 1)], "replay", has_replay,
                     "older_rules", row->match.older_rules);
}

static void answer_scores(exchange_t *exchange, const store_reply_t *reply)
{
    const scores_page_t *page = &reply->as.page;
    json_t *list = json_array();
    for (int32_t i = 0; i < page->row_count; i++) {
        json_array_append_new(list, page->query.kind == SCORES_HIGH
                                        ? high_score_to_json(&page->rows[i], reply->has_replay[i])
                                        : scores_player_to_json(&page->rows[i].player));
    }
    response_set_json(&exchange->response,
                      json_pack("{so so}", "scores", list, "next", text_or_null(page->next)));
}

static void ask_scores(exchange_t *exchange, scores_query_t query)
{
    if (exchange_read_text(exchange, "cursor", query.cursor, sizeof query.cursor)) {
        exchange->refusal_status = 400; /* only a cursor can be wrong */
        store_queue_ask(exchange, &(store_request_t){.kind = STORE_QUERY, .as.query.scores = query},
                        answer_scores);
    }
}

void api_serve_scores(exchange_t *exchange)
{
    int32_t bot;
    if (read_truth(exchange, "bot", &bot)) {
        ask_scores(exchange,
                   (scores_query_t){.kind = SCORES_LEADERBOARD,
                                    .ladder = (int32_t)(bot < 0 ? LADDER_ANY : ladder_of(bot))});
    }
}

void api_serve_high_scores(exchange_t *exchange)
{
    scores_query_t query = {.kind = SCORES_HIGH};
    char mode[NAME_SIZE];
    if (!exchange_read_text(exchange, "mode", mode, sizeof mode) ||
        !exchange_read_text(exchange, "maze", query.maze, sizeof query.maze)) {
        return;
    }
    query.mode = mode[0] ? text_find(mode, MODE_NAMES, MODE_COUNT) : MODE_ARCADE;
    if (query.mode < 0) {
        response_fail(&exchange->response, 400, "there is no mode \"%s\"", mode);
    } else {
        ask_scores(exchange, query);
    }
}

enum { DATE_SIZE = 32 };

static void format_day(int32_t day, char text[DATE_SIZE])
{
    time_t start = (time_t)day * SECONDS_PER_DAY;
    struct tm date;
    strftime(text, DATE_SIZE, "%Y-%m-%d", gmtime_r(&start, &date));
}

static json_t *day_to_json(int32_t day)
{
    char text[DATE_SIZE];
    format_day(day, text);
    return text_or_null(day ? text : NULL);
}

/* Gives 0 if there is no date. Returns false after it has filled in a refusal. POSIX cannot turn a
 * date into seconds of UTC, but dates sort as their texts do, so this searches for it. */
static bool read_day(exchange_t *exchange, int32_t *day)
{
    char given[DATE_SIZE];
    if (!exchange_read_text(exchange, "date", given, sizeof given)) {
        return false;
    }
    for (int32_t first = 1, last = DAY_MAX; given[0] && first <= last;) {
        char middle[DATE_SIZE];
        *day = first + (last - first) / 2;
        format_day(*day, middle);
        int order = strcmp(given, middle);
        if (order == 0) {
            return true;
        }
        first = order > 0 ? *day + 1 : first;
        last = order < 0 ? *day - 1 : last;
    }
    *day = 0;
    if (given[0]) {
        response_fail(&exchange->response, 400, "\"%s\" is not a date such as 2027-01-31", given);
    }
    return !given[0];
}

static void answer_daily(exchange_t *exchange, const store_reply_t *reply)
{
    const scores_page_t *page = &reply->as.page;
    const daily_summary_t *daily = &page->daily;
    json_t *list = json_array();
    for (int32_t i = 0; i < page->row_count; i++) {
        const scores_row_t *row = &page->rows[i];
        json_array_append_new(
            list, json_pack("{si so si sI sb so sb}", "rank", row->player.rank, "name",
                            text_to_json(row->player.name), "score", row->match.score, "ended_at",
                            (json_int_t)row->match.ended_at, "bot", row->player.is_program, "match",
                            text_or_null(row->match.id), "replay", reply->has_replay[i]));
    }
    json_t *player = json_pack("{sb so so si si}", "played", daily->has_played, "score",
                               number_or_null(daily->rank, daily->score), "rank",
                               number_or_null(daily->rank, daily->rank), "streak", daily->streak,
                               "best", daily->best);
    response_set_json(
        &exchange->response,
        json_pack("{so so so so si si sb so so so}", "date", day_to_json(daily->day), "today",
                  day_to_json(daily->today), "earlier", day_to_json(daily->earlier_day), "later",
                  day_to_json(daily->later_day), "seconds_left", daily->seconds_left, "entrants",
                  daily->entrants, "replays", daily->shows_replays, "player", player, "scores",
                  list, "next", text_or_null(page->next)));
}

void api_serve_daily(exchange_t *exchange)
{
    store_request_t request = {.kind = STORE_QUERY, .as.query.scores.kind = SCORES_DAILY};
    store_query_t *query = &request.as.query;
    if (read_day(exchange, &query->scores.day) &&
        exchange_read_text(exchange, "name", query->scores.name, NAME_SIZE) &&
        exchange_read_text(exchange, "played", query->played, MATCH_ID_SIZE) &&
        exchange_read_text(exchange, "cursor", query->scores.cursor, SCORES_CURSOR_SIZE)) {
        exchange->refusal_status = 400;
        store_queue_ask(exchange, &request, answer_daily);
    }
}

static json_t *match_to_json(const archived_match_t *match)
{
    const result_t *result = &match->result;
    json_t *changes = result->rated ? json_array() : NULL;
    for (int32_t seat = 0; changes && seat < result->seats; seat++) {
        const standing_t *standing = &result->standings[seat];
        json_array_append_new(changes,
                              number_or_null(standing->rating > 0, standing->rating_change));
    }
    static const char *const OUTCOME_NAMES[OUTCOMES] = {"played", "won", "drew", "lost"};
    json_t *kinds = json_array(), *outcomes = json_array();
    for (int32_t seat = 0; seat < result->seats; seat++) {
        json_array_append_new(kinds, json_string(KINDS[match->kinds[seat]]));
        json_array_append_new(outcomes, json_string(OUTCOME_NAMES[match->outcomes[seat]]));
    }
    json_t *object = result_to_json(result);
    json_object_update_new(object, json_pack("{so* sI sb so so so}", "rating_changes", changes,
                                             "ended_at", (json_int_t)match->ended_at, "replay",
                                             match->has_replay, "maze", text_to_json(match->maze),
                                             "kinds", kinds, "outcomes", outcomes));
    return object;
}

static json_t *matches_to_json(const archive_page_t *page)
{
    json_t *list = json_array();
    for (int32_t i = 0; i < page->match_count; i++) {
        json_array_append_new(list, match_to_json(&page->matches[i]));
    }
    return list;
}

static void answer_matches(exchange_t *exchange, const store_reply_t *reply)
{
    const archive_page_t *page = &reply->as.archive;
    exchange_answer_page(exchange, json_pack("{so}", "matches", matches_to_json(page)), page->next);
}

void api_serve_matches(exchange_t *exchange)
{
    store_request_t request = {.kind = STORE_ARCHIVE, .as.archive.kind = ARCHIVE_RECENT};
    if (exchange_read_cursor(exchange, &request.as.archive.before)) {
        store_queue_ask(exchange, &request, answer_matches);
    }
}

static void answer_player(exchange_t *exchange, const store_reply_t *reply)
{
    const archive_page_t *page = &reply->as.archive;
    json_t *ratings = json_array();
    for (int32_t i = page->rating_count - 1; i >= 0; i--) {
        const past_rating_t *past = &page->ratings[i];
        json_array_append_new(ratings,
                              json_pack("{sI si si}", "ended_at", (json_int_t)past->ended_at,
                                        "rating", past->rating, "change", past->change));
    }
    exchange_answer_page(exchange,
                         json_pack("{so so so}", "player", scores_player_to_json(&page->player),
                                   "ratings", ratings, "matches", matches_to_json(page)),
                         page->next);
}

void api_serve_player(exchange_t *exchange)
{
    store_request_t request = {.kind = STORE_ARCHIVE, .as.archive.kind = ARCHIVE_PLAYER};
    archive_query_t *query = &request.as.archive;
    if (!exchange_read_text(exchange, "name", query->name, sizeof query->name) ||
        !exchange_read_cursor(exchange, &query->before)) {
        return;
    }
    if (query->name[0]) {
        store_queue_ask(exchange, &request, answer_player);
    } else {
        response_fail(&exchange->response, 400, "say whom you mean, as in ?name=Ada");
    }
}

static void answer_players(exchange_t *exchange, const store_reply_t *reply)
{
    const archive_page_t *page = &reply->as.archive;
    response_set_json(&exchange->response,
                      json_pack("{so sb}", "players",
                                scores_to_json(page->found, (size_t)page->found_count), "more",
                                page->found_more));
}

void api_serve_players(exchange_t *exchange)
{
    store_request_t request = {.kind = STORE_ARCHIVE, .as.archive.kind = ARCHIVE_SEARCH};
    archive_query_t *query = &request.as.archive;
    if (!exchange_read_text(exchange, "prefix", query->name, sizeof query->name)) {
        return;
    }
    if (query->name[0]) {
        store_queue_ask(exchange, &request, answer_players);
    } else {
        response_fail(&exchange->response, 400, "say how the name starts, as in ?prefix=Ad");
    }
}

/* An id gets into a header, so it may have nothing but letters and digits. */
static bool read_match_id(exchange_t *exchange, char id[MATCH_ID_SIZE])
{
    span_t given = exchange->wildcard;
    bool is_id = given.size < MATCH_ID_SIZE;
    for (size_t i = 0; is_id && i < given.size; i++) {
        uint8_t letter = given.data[i] | ('a' - 'A');
        is_id = (letter >= 'a' && letter <= 'z') || (given.data[i] >= '0' && given.data[i] <= '9');
        id[i] = (char)letter;
    }
    if (is_id) {
        id[given.size] = '\0';
    } else {
        response_fail(&exchange->response, 404, "a match's id is up to %d letters and digits",
                      MATCH_ID_SIZE - 1);
    }
    return is_id;
}

static void answer_match(exchange_t *exchange, const store_reply_t *reply)
{
    response_set_json(&exchange->response, result_to_json(&reply->as.archive.matches[0].result));
}

void api_serve_match(exchange_t *exchange)
{
    store_request_t request = {.kind = STORE_ARCHIVE, .as.archive.kind = ARCHIVE_MATCH};
    if (read_match_id(exchange, request.as.archive.match)) {
        store_queue_ask(exchange, &request, answer_match);
    }
}

static void answer_replay(exchange_t *exchange, const store_reply_t *reply)
{
    const store_chunk_t *chunk = &reply->as.chunk;
    response_t *response = &exchange->response;
    if (chunk->offset == 0) {
        response->type = "application/octet-stream";
        bytes_printf(&response->headers,
                     "Content-Disposition: attachment; filename=\"%s" REPLAY_EXTENSION "\"\r\n",
                     chunk->match);
    }
    bytes_add(&response->body, chunk->data, (size_t)chunk->size);
    exchange->offset = chunk->offset + chunk->size;
    response->owed = (size_t)(chunk->total - exchange->offset);
}

/* Each chunk is fetched once the one before has been sent. */
void api_serve_replay(exchange_t *exchange)
{
    store_request_t request = {.kind = STORE_REPLAY, .as.replay.offset = exchange->offset};
    exchange->ask_for_more = api_serve_replay;
    if (read_match_id(exchange, request.as.replay.match)) {
        store_queue_ask(exchange, &request, answer_replay);
    }
}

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

/* Returns NULL after it has filled in a refusal. */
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
static const number_parameter_t LATEST = {"latest", "a number of matches", API_FIXTURES_MAX, 16};

static void add_fixture(json_t *list, const hosted_tournament_t *hosted, int32_t number)
{
    json_t *fixture = tournament_fixture_to_json(hosted->tournament, number);
    tournament_fixture_t shown = tournament_query_fixture(hosted, number);
    if (shown.room[0]) {
        json_object_update_new(fixture, json_pack("{so sb so}", "room", text_to_json(shown.room),
                                                  "live", shown.is_live, "live_scores",
                                                  numbers_to_json(shown.live_scores, 2)));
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

static void add_latest_results(json_t *list, const hosted_tournament_t *hosted, size_t count)
{
    for (int32_t number = hosted->tournament->fixture_count - 1;
         number >= 0 && json_array_size(list) < count; number--) {
        if (hosted->tournament->fixtures[number].state == FIXTURE_DECIDED) {
            add_fixture(list, hosted, number);
        }
    }
}

void api_serve_tournament(exchange_t *exchange)
{
    int64_t first = 0;
    int64_t round = 0;
    int64_t latest = 0;
    const hosted_tournament_t *hosted = find_hosted(exchange);
    if (!hosted || !exchange_read_cursor(exchange, &first) ||
        !exchange_read_number(exchange, &ROUND, &round) ||
        !exchange_read_number(exchange, &LATEST, &latest)) {
        return;
    }
    json_t *players = json_array(), *called = json_array(), *matches = json_array();
    for (int32_t i = 0; i < hosted->record.entrant_count; i++) {
        json_array_append_new(
            players, json_pack("{so sb ss}", "name", text_to_json(hosted_public_name(hosted, i)),
                               "withdrawn", entrant_has_left(&hosted->record.entrants[i]),
                               "presence", PRESENCE_NAMES[hosted_presence(hosted, i)]));
    }
    int64_t next = 0;
    if (hosted->tournament) {
        add_called_fixtures(called, hosted);
        if (latest) {
            add_latest_results(matches, hosted, (size_t)latest);
        } else {
            next = add_fixtures(matches, hosted, round, first);
        }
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
