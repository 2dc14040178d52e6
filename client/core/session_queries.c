#include "client/core/session_queries.h"

#include "base/text.h"
#include "protocol/replay/replay.h"

#include <string.h>

#define ROOM_LIST_PERIOD SECONDS(2)
#define REQUEST_GAP MILLISECONDS(100) /* keeps well within the server's limit on requests */
#define ANSWER_PATIENCE SECONDS(10)
#define NO_ANSWER "the server did not answer in time"

/* Tournaments */

#define TOURNAMENT_LIST_PERIOD SECONDS(2)
#define PAGE_PERIOD SECONDS(1)
#define PAGE_GAP MILLISECONDS(150) /* keeps fast paging within the server's limit on requests */
#define TOURNAMENT_PATIENCE SECONDS(15)

void tournament_feed_follow_list(tournament_feed_t *feed, bool wanted, int32_t first, micros_t now)
{
    if (wanted && (!feed->follows_list || first != feed->list_query.first)) {
        feed->list_due = min_i64(feed->list_due, now + PAGE_GAP);
    }
    feed->follows_list = wanted;
    feed->list_query.first = first;
}

void tournament_feed_follow(tournament_feed_t *feed, const tournament_query_t *query)
{
    tournament_query_t wanted = query ? *query : (tournament_query_t){0};
    if (memcmp(&wanted, &feed->query, sizeof wanted) != 0) {
        feed->query = wanted;
        feed->page_due = feed->page_asked + PAGE_GAP;
    }
}

bool tournament_feed_await_answer(tournament_feed_t *feed, bool joined, micros_t now)
{
    if (joined) {
        feed->answer_deadline = now + TOURNAMENT_PATIENCE;
    } else {
        feed->received.answer =
            (tournament_answer_t){.error = "there is no connection to the server"};
        feed->received.answer_serial++;
    }
    return joined;
}

static micros_t ask_about_tournaments(tournament_feed_t *feed, bytes_t *out, micros_t now)
{
    if (feed->follows_list && now >= feed->list_due) {
        feed->list_due = now + TOURNAMENT_LIST_PERIOD;
        message_write(out, MSG_ASK_TOURNAMENTS, &feed->list_query);
    }
    if (feed->query.id && now >= feed->page_due) {
        feed->page_asked = now;
        feed->page_due = now + PAGE_PERIOD;
        message_write(out, MSG_ASK_TOURNAMENT, &feed->query);
    }
    return min_i64(feed->follows_list ? feed->list_due : NEVER,
                   feed->query.id ? feed->page_due : NEVER);
}

static void take_tournaments(tournament_feed_t *feed, const message_t *message, micros_t now)
{
    tournament_scene_t *received = &feed->received;
    if (message->type == MSG_TOURNAMENTS) {
        received->list = message->as.tournaments;
        received->list_serial++;
    } else if (message->type == MSG_TOURNAMENT &&
               memcmp(&message->as.tournament.query, &feed->query, sizeof feed->query) == 0) {
        received->page = message->as.tournament;
        received->page_serial++;
    } else if (message->type == MSG_TOURNAMENT_ANSWER) {
        received->answer = message->as.tournament_answer;
        received->answer_serial++;
        feed->answer_deadline = feed->list_due = feed->page_due = 0;
    } else if (message->type == MSG_TOURNAMENT_CALL) {
        received->call = message->as.tournament_call;
        received->call_serial++;
        feed->call_ends = now + MILLISECONDS(received->call.left_ms);
    }
}

static void show_tournaments(const tournament_feed_t *feed, tournament_scene_t *scene, micros_t now)
{
    const tournament_scene_t *received = &feed->received;
    if (scene->list_serial != received->list_serial ||
        scene->page_serial != received->page_serial ||
        scene->answer_serial != received->answer_serial ||
        scene->call_serial != received->call_serial) {
        *scene = *received;
    }
    scene->awaits_answer = feed->answer_deadline != 0;
    scene->call.left_ms = (int32_t)(max_i64(0, feed->call_ends - now) / MILLISECONDS(1));
}

/* Rooms, scores and replays */

void session_queries_ask_scores(session_queries_t *queries, const scores_query_t *query)
{
    queries->query = *query;
    queries->query_open = true;
    queries->query_deadline = 0;
    queries->query_changed = queries->query_sent;
}

void session_queries_ask_replay(session_queries_t *queries, const char *match)
{
    queries->download = (download_t){.state = DOWNLOAD_RUNNING};
    text_copy(queries->download.match, MATCH_ID_SIZE, match);
    queries->replay.size = 0;
    queries->part_deadline = 0;
    queries->part_asked = false;
}

void session_queries_forget_sent(session_queries_t *queries)
{
    queries->query_sent = queries->query_changed = queries->part_asked = false;
    queries->rooms_due = queries->query_deadline = queries->part_deadline = 0;
}

static bool is_overdue(micros_t *deadline, micros_t now)
{
    *deadline = *deadline ? *deadline : now + ANSWER_PATIENCE;
    return now >= *deadline;
}

/* A session advances at least with each ping, so these deadlines need no wake-up of their own. */
static void give_up_on_overdue(session_queries_t *queries, micros_t now)
{
    if (queries->query_open && is_overdue(&queries->query_deadline, now)) {
        queries->query_open = false;
        queries->query_changed = queries->query_sent;
        queries->scores = (scores_page_t){.query = queries->query, .error = NO_ANSWER};
        queries->scores_serial++;
    }
    download_t *download = &queries->download;
    if (download->state == DOWNLOAD_RUNNING && is_overdue(&queries->part_deadline, now)) {
        download->state = DOWNLOAD_FAILED;
        error_set(&download->error, NO_ANSWER);
    }
}

micros_t session_queries_send(session_queries_t *queries, bool joined, bytes_t *out, micros_t now)
{
    tournament_feed_t *feed = &queries->tournaments;
    if (feed->answer_deadline && now >= feed->answer_deadline) {
        feed->answer_deadline = 0;
        feed->received.answer = (tournament_answer_t){.error = NO_ANSWER};
        feed->received.answer_serial++;
    }
    if (!joined) {
        return NEVER;
    }
    give_up_on_overdue(queries, now);
    micros_t due = ask_about_tournaments(feed, out, now);
    if (queries->follows_rooms) {
        if (now >= queries->rooms_due) {
            queries->rooms_due = now + ROOM_LIST_PERIOD;
            message_write(out, MSG_ASK_ROOM_LIST, NULL);
        }
        due = min_i64(due, queries->rooms_due);
    }
    bool has_query = queries->query_open && !queries->query_sent;
    bool needs_part = queries->download.state == DOWNLOAD_RUNNING && !queries->part_asked;
    if ((!has_query && !needs_part) || now < queries->request_due) {
        return has_query || needs_part ? min_i64(due, queries->request_due) : due;
    }
    queries->request_due = now + REQUEST_GAP;
    if (has_query) {
        queries->query_sent = true;
        message_write(out, MSG_ASK_SCORES, &queries->query);
    } else {
        ask_replay_t ask = {.offset = (int32_t)queries->replay.size};
        memcpy(ask.match, queries->download.match, sizeof ask.match);
        queries->part_asked = true;
        message_write(out, MSG_ASK_REPLAY, &ask);
    }
    return min_i64(due, queries->request_due);
}

static void take_scores(session_queries_t *queries, const scores_page_t *page)
{
    if (queries->query_sent && !queries->query_changed) {
        queries->query_open = false;
        queries->scores = *page;
        queries->scores_serial++;
    }
    queries->query_sent = queries->query_changed = false;
}

static void take_part(session_queries_t *queries, const replay_chunk_t *part)
{
    download_t *download = &queries->download;
    bytes_t *replay = &queries->replay;
    if (download->state != DOWNLOAD_RUNNING || strcmp(part->match, download->match) != 0 ||
        (size_t)part->offset != replay->size) {
        return;
    }
    queries->part_asked = false;
    queries->part_deadline = 0;
    if (part->error[0] || part->bytes.size == 0 || part->total > REPLAY_SIZE_MAX) {
        download->state = DOWNLOAD_FAILED;
        error_set(&download->error, "%s",
                  part->error[0] ? part->error : "the server's replay is empty or too large");
        return;
    }
    bytes_add(replay, part->bytes.data, part->bytes.size);
    download->state = replay->size >= (size_t)part->total ? DOWNLOAD_DONE : DOWNLOAD_RUNNING;
}

void session_queries_take(session_queries_t *queries, const message_t *message, micros_t now)
{
    if (message->type == MSG_ROOM_LIST) {
        queries->room_list = message->as.room_list;
        queries->room_list_serial++;
    } else if (message->type == MSG_SCORES) {
        take_scores(queries, &message->as.scores);
    } else if (message->type == MSG_REPLAY_CHUNK) {
        take_part(queries, &message->as.replay_chunk);
    } else {
        take_tournaments(&queries->tournaments, message, now);
    }
}

bytes_t session_queries_take_replay(session_queries_t *queries)
{
    bytes_t replay = {0};
    if (queries->download.state == DOWNLOAD_DONE) {
        replay = queries->replay;
        queries->replay = (bytes_t){0};
        queries->download.state = DOWNLOAD_NONE;
    }
    return replay;
}

void session_queries_show(const session_queries_t *queries, scene_t *scene, micros_t now)
{
    if (scene->room_list_serial != queries->room_list_serial) {
        scene->room_list_serial = queries->room_list_serial;
        scene->room_list = queries->room_list;
    }
    if (scene->scores_serial != queries->scores_serial) {
        scene->scores_serial = queries->scores_serial;
        scene->scores = queries->scores;
    }
    scene->awaits_scores = queries->query_open;
    scene->download = queries->download;
    show_tournaments(&queries->tournaments, &scene->tournaments, now);
}
