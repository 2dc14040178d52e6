/* The routes that ask the store. */
#include "base/text.h"
#include "protocol/replay/replay.h"
#include "protocol/scores_text.h"
#include "server/http/api.h"
#include "server/http/store_queue.h"

#include <inttypes.h>

static void add_high_score(bytes_t *out, const scores_row_t *row)
{
    bytes_printf(out, "{\"rank\":%d,\"name\":", row->player.rank);
    text_add_json(out, row->player.name);
    bytes_printf(out, ",\"score\":%d,\"ended_at\":%" PRId64 ",\"custom\":%s,\"match\":",
                 row->match.score, row->match.ended_at, json_truth(row->match.custom));
    text_add_json(out, row->match.id);
    bytes_printf(out, ",\"bot\":%s}", json_truth(row->player.is_program));
}

static void answer_scores(exchange_t *exchange, const store_reply_t *reply)
{
    const scores_page_t *page = &reply->as.page;
    bytes_t *out = &exchange->response.body;
    bytes_add_text(out, "{\"scores\":[");
    for (int32_t i = 0; i < page->row_count; i++) {
        bytes_add_text(out, i ? "," : "");
        if (page->query.kind == SCORES_HIGH) {
            add_high_score(out, &page->rows[i]);
        } else {
            scores_add_json_player(out, &page->rows[i].player);
        }
    }
    if (page->next[0]) {
        bytes_printf(out, "],\"next\":\"%s\"}\n", page->next);
    } else {
        exchange_end_page(exchange, 0);
    }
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
    static const char *const words[LADDERS] = {
        [LADDER_ANY] = "", [LADDER_PEOPLE] = "false", [LADDER_PROGRAMS] = "true"};
    char bot[NAME_SIZE];
    if (!exchange_read_text(exchange, "bot", bot, sizeof bot)) {
        return;
    }
    scores_query_t query = {.kind = SCORES_LEADERBOARD, .ladder = text_find(bot, words, LADDERS)};
    if (query.ladder < 0) {
        response_fail(&exchange->response, 400, "bot takes true or false, not \"%s\"", bot);
    } else {
        ask_scores(exchange, query);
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

static void add_match(bytes_t *out, const archived_match_t *match)
{
    const result_t *result = &match->result;
    result_add_json(out, result);
    out->size--; /* reopens the object */
    for (int32_t seat = 0; seat < result->seats && result->rated; seat++) {
        const standing_t *standing = &result->standings[seat];
        bytes_add_text(out, seat ? "," : ",\"rating_changes\":[");
        if (standing->rating > 0) {
            bytes_printf(out, "%d", standing->rating_change);
        } else { /* an erased or banned name */
            bytes_add_text(out, "null");
        }
        bytes_add_text(out, seat == result->seats - 1 ? "]" : "");
    }
    bytes_printf(out, ",\"ended_at\":%" PRId64 ",\"replay\":%s,\"maze\":", match->ended_at,
                 json_truth(match->has_replay));
    text_add_json(out, match->maze);
    bytes_add_byte(out, '}');
}

static void end_with_matches(exchange_t *exchange, const archive_page_t *page)
{
    bytes_t *out = &exchange->response.body;
    bytes_add_text(out, "\"matches\":[");
    for (int32_t i = 0; i < page->match_count; i++) {
        bytes_add_text(out, i ? "," : "");
        add_match(out, &page->matches[i]);
    }
    exchange_end_page(exchange, page->next);
}

static void answer_matches(exchange_t *exchange, const store_reply_t *reply)
{
    bytes_add_byte(&exchange->response.body, '{');
    end_with_matches(exchange, &reply->as.archive);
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
    bytes_t *out = &exchange->response.body;
    bytes_add_text(out, "{\"player\":");
    scores_add_json_player(out, &page->player);
    bytes_add_text(out, ",\"ratings\":[");
    for (int32_t i = page->rating_count - 1; i >= 0; i--) {
        bytes_printf(out, "{\"ended_at\":%" PRId64 ",\"rating\":%d}%s", page->ratings[i].ended_at,
                     page->ratings[i].rating, i ? "," : "");
    }
    bytes_add_text(out, "],");
    end_with_matches(exchange, page);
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
    result_add_json(&exchange->response.body, &reply->as.archive.matches[0].result);
    bytes_add_byte(&exchange->response.body, '\n');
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
