/* The routes that ask the store. */
#include "base/text.h"
#include "protocol/json/documents.h"
#include "protocol/replay/replay.h"
#include "server/http/api.h"
#include "server/http/store_queue.h"

static json_t *high_score_to_json(const scores_row_t *row)
{
    return json_pack("{si so si sI sb so sb}", "rank", row->player.rank, "name",
                     text_to_json(row->player.name), "score", row->match.score, "ended_at",
                     (json_int_t)row->match.ended_at, "custom", row->match.custom, "match",
                     text_to_json(row->match.id), "bot", row->player.is_program);
}

static void answer_scores(exchange_t *exchange, const store_reply_t *reply)
{
    const scores_page_t *page = &reply->as.page;
    json_t *list = json_array();
    for (int32_t i = 0; i < page->row_count; i++) {
        json_array_append_new(list, page->query.kind == SCORES_HIGH
                                        ? high_score_to_json(&page->rows[i])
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

static json_t *match_to_json(const archived_match_t *match)
{
    const result_t *result = &match->result;
    json_t *changes = result->rated ? json_array() : NULL;
    for (int32_t seat = 0; changes && seat < result->seats; seat++) {
        const standing_t *standing = &result->standings[seat];
        json_array_append_new(changes,
                              number_or_null(standing->rating > 0, standing->rating_change));
    }
    json_t *object = result_to_json(result);
    json_object_update_new(object, json_pack("{so* sI sb so}", "rating_changes", changes,
                                             "ended_at", (json_int_t)match->ended_at, "replay",
                                             match->has_replay, "maze", text_to_json(match->maze)));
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
        json_array_append_new(ratings, json_pack("{sI si}", "ended_at", (json_int_t)past->ended_at,
                                                 "rating", past->rating));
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
