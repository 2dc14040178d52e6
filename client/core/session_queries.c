#include "client/core/session_queries.h"

#include "base/text.h"
#include "protocol/replay/replay.h"

#include <string.h>

#define ROOM_LIST_PERIOD SECONDS(2)
#define REQUEST_GAP MILLISECONDS(100) /* keeps well within the server's limit on requests */
#define ANSWER_PATIENCE SECONDS(10)
#define NO_ANSWER "the server did not answer in time"

void session_queries_free(session_queries_t *queries)
{
    bytes_free(&queries->replay);
}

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

micros_t session_queries_send(session_queries_t *queries, bytes_t *out, micros_t now)
{
    give_up_on_overdue(queries, now);
    micros_t due = NEVER;
    if (queries->follows_rooms) {
        if (now >= queries->rooms_due) {
            queries->rooms_due = now + ROOM_LIST_PERIOD;
            message_write(out, MSG_ASK_ROOM_LIST, NULL);
        }
        due = queries->rooms_due;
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

void session_queries_take(session_queries_t *queries, const message_t *message)
{
    if (message->type == MSG_ROOM_LIST) {
        queries->room_list = message->as.room_list;
        queries->room_list_serial++;
    } else if (message->type == MSG_SCORES) {
        take_scores(queries, &message->as.scores);
    } else if (message->type == MSG_REPLAY_CHUNK) {
        take_part(queries, &message->as.replay_chunk);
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

void session_queries_show(const session_queries_t *queries, scene_t *scene)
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
}
