#include "client/core/session_queries.h"

#include "base/text.h"
#include "protocol/replay/replay.h"

#include <string.h>

#define ROOM_LIST_PERIOD SECONDS(2)
#define QUESTION_GAP MILLISECONDS(100) /* keeps well within the server's limit on requests */
#define ANSWER_PATIENCE SECONDS(10)
#define NO_ANSWER "the server did not answer in time"

void session_queries_free(session_queries_t *session_queries)
{
    bytes_free(&session_queries->replay);
}

void session_queries_ask_scores(session_queries_t *session_queries, const scores_query_t *query)
{
    session_queries->query = *query;
    session_queries->query_open = true;
    session_queries->query_deadline = 0;
    session_queries->query_changed = session_queries->query_sent;
}

void session_queries_ask_replay(session_queries_t *session_queries, const char *match)
{
    session_queries->download = (download_t){.state = DOWNLOAD_RUNNING};
    text_copy(session_queries->download.match, MATCH_ID_SIZE, match);
    session_queries->replay.size = 0;
    session_queries->part_deadline = 0;
    session_queries->part_asked = false;
}

void session_queries_forget_sent(session_queries_t *session_queries)
{
    session_queries->query_sent = session_queries->query_changed = session_queries->part_asked =
        false;
    session_queries->rooms_due = session_queries->query_deadline = session_queries->part_deadline =
        0;
}

static bool is_overdue(micros_t *deadline, micros_t now)
{
    *deadline = *deadline ? *deadline : now + ANSWER_PATIENCE;
    return now >= *deadline;
}

/* A session advances at least with each ping, so these deadlines need no wake-up of their own. */
static void give_up_on_overdue(session_queries_t *session_queries, micros_t now)
{
    if (session_queries->query_open && is_overdue(&session_queries->query_deadline, now)) {
        session_queries->query_open = false;
        session_queries->query_changed = session_queries->query_sent;
        session_queries->scores =
            (scores_page_t){.query = session_queries->query, .error = NO_ANSWER};
        session_queries->scores_serial++;
    }
    download_t *download = &session_queries->download;
    if (download->state == DOWNLOAD_RUNNING && is_overdue(&session_queries->part_deadline, now)) {
        download->state = DOWNLOAD_FAILED;
        error_set(&download->error, NO_ANSWER);
    }
}

micros_t session_queries_send(session_queries_t *session_queries, bytes_t *out, micros_t now)
{
    give_up_on_overdue(session_queries, now);
    micros_t due = NEVER;
    if (session_queries->follows_rooms) {
        if (now >= session_queries->rooms_due) {
            session_queries->rooms_due = now + ROOM_LIST_PERIOD;
            message_write(out, MSG_ASK_ROOM_LIST, NULL);
        }
        due = session_queries->rooms_due;
    }
    bool has_query = session_queries->query_open && !session_queries->query_sent;
    bool needs_part =
        session_queries->download.state == DOWNLOAD_RUNNING && !session_queries->part_asked;
    if ((!has_query && !needs_part) || now < session_queries->question_due) {
        return has_query || needs_part ? min_i64(due, session_queries->question_due) : due;
    }
    session_queries->question_due = now + QUESTION_GAP;
    if (has_query) {
        session_queries->query_sent = true;
        message_write(out, MSG_ASK_SCORES, &session_queries->query);
    } else {
        ask_replay_t ask = {.offset = (int32_t)session_queries->replay.size};
        memcpy(ask.match, session_queries->download.match, sizeof ask.match);
        session_queries->part_asked = true;
        message_write(out, MSG_ASK_REPLAY, &ask);
    }
    return min_i64(due, session_queries->question_due);
}

static void take_scores(session_queries_t *session_queries, const scores_page_t *page)
{
    if (session_queries->query_sent && !session_queries->query_changed) {
        session_queries->query_open = false;
        session_queries->scores = *page;
        session_queries->scores_serial++;
    }
    session_queries->query_sent = session_queries->query_changed = false;
}

static void take_part(session_queries_t *session_queries, const replay_chunk_t *part)
{
    download_t *download = &session_queries->download;
    bytes_t *replay = &session_queries->replay;
    if (download->state != DOWNLOAD_RUNNING || strcmp(part->match, download->match) != 0 ||
        (size_t)part->offset != replay->size) {
        return;
    }
    session_queries->part_asked = false;
    session_queries->part_deadline = 0;
    if (part->error[0] || part->bytes.size == 0 || part->total > REPLAY_SIZE_MAX) {
        download->state = DOWNLOAD_FAILED;
        error_set(&download->error, "%s",
                  part->error[0] ? part->error : "the server's replay is empty or too large");
        return;
    }
    bytes_add(replay, part->bytes.data, part->bytes.size);
    download->state = replay->size >= (size_t)part->total ? DOWNLOAD_DONE : DOWNLOAD_RUNNING;
}

void session_queries_take(session_queries_t *session_queries, const message_t *message)
{
    if (message->type == MSG_ROOM_LIST) {
        session_queries->room_list = message->as.room_list;
        session_queries->room_list_serial++;
    } else if (message->type == MSG_SCORES) {
        take_scores(session_queries, &message->as.scores);
    } else if (message->type == MSG_REPLAY_CHUNK) {
        take_part(session_queries, &message->as.replay_chunk);
    }
}

void session_queries_show(const session_queries_t *session_queries, scene_t *scene)
{
    if (scene->room_list_serial != session_queries->room_list_serial) {
        scene->room_list_serial = session_queries->room_list_serial;
        scene->room_list = session_queries->room_list;
    }
    if (scene->scores_serial != session_queries->scores_serial) {
        scene->scores_serial = session_queries->scores_serial;
        scene->scores = session_queries->scores;
    }
    scene->awaits_scores = session_queries->query_open;
    scene->download = session_queries->download;
}
