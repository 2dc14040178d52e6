/* A session's requests to the server: the list of rooms, pages of scores, and replays. Each stays
 * open until it is answered, so it survives a lost connection, but fails if the server ignores it.
 */
#pragma once

#include "client/core/scene.h"
#include "protocol/messages.h"

/* Starts zeroed. */
typedef struct {
    bool follows_rooms;
    micros_t rooms_due;
    int32_t room_list_serial;
    room_list_t room_list;

    bool query_open, query_sent;
    bool query_changed; /* since it was sent, so that the answer is to an old one */
    scores_query_t query;
    int32_t scores_serial;
    scores_page_t scores;

    download_t download;
    bool part_asked;
    bytes_t replay;

    micros_t request_due;
    micros_t query_deadline, part_deadline; /* 0 until the wait begins */
} session_queries_t;

void session_queries_free(session_queries_t *queries);
void session_queries_ask_scores(session_queries_t *queries, const scores_query_t *query);
void session_queries_ask_replay(session_queries_t *queries, const char *match);

/* What was asked on an earlier connection has to be asked again. */
void session_queries_forget_sent(session_queries_t *queries);

/* Appends what is to be asked now, and returns when to call again. */
micros_t session_queries_send(session_queries_t *queries, bytes_t *out, micros_t now);

/* Does nothing with a message that is no answer. */
void session_queries_take(session_queries_t *queries, const message_t *message);

/* See session_take_replay(). */
bytes_t session_queries_take_replay(session_queries_t *queries);
void session_queries_show(const session_queries_t *queries, scene_t *scene);
