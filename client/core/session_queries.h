/* A session's requests to the server: the list of rooms, pages of scores, replays and tournaments.
 * A request for scores or a replay stays open until it is answered, so it survives a lost
 * connection, but fails if the server ignores it. */
#pragma once

#include "client/core/scene.h"
#include "protocol/messages.h"

/* What a session follows of the tournaments, and what it has been told of them. */
typedef struct {
    bool follows_list;
    ask_tournaments_t list_query;
    tournament_query_t query; /* its id is 0 while none is followed */
    micros_t list_due, page_due, page_asked;
    micros_t answer_deadline; /* 0 unless one is awaited */
    micros_t call_ends;
    tournament_scene_t received;
} tournament_feed_t;

void tournament_feed_follow_list(tournament_feed_t *feed, bool wanted, int32_t first, micros_t now);
void tournament_feed_follow(tournament_feed_t *feed, const tournament_query_t *query);

/* Call it before sending an entry or an order. Unless `joined`, it answers with an error at once
 * and is false. */
bool tournament_feed_await_answer(tournament_feed_t *feed, bool joined, micros_t now);

/* Starts zeroed. Its owner frees `replay`. */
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

    tournament_feed_t tournaments;
} session_queries_t;

void session_queries_ask_scores(session_queries_t *queries, const scores_query_t *query);
void session_queries_ask_replay(session_queries_t *queries, const char *match);

/* What was asked on an earlier connection has to be asked again. */
void session_queries_forget_sent(session_queries_t *queries);

/* Gives up on overdue answers, appends what is to be asked now, and returns when to call again. */
micros_t session_queries_send(session_queries_t *queries, bool joined, bytes_t *out, micros_t now);

/* Does nothing with a message that is no answer. */
void session_queries_take(session_queries_t *queries, const message_t *message, micros_t now);

/* See session_take_replay(). */
bytes_t session_queries_take_replay(session_queries_t *queries);
void session_queries_show(const session_queries_t *queries, scene_t *scene, micros_t now);
