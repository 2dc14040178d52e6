/* What a session follows of a server's tournaments, and what it has been told of them. */
#pragma once

#include "client/core/scene.h"
#include "protocol/messages.h"

/* Starts zeroed. */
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

/* Appends what is to be asked now, and returns when to call again. */
micros_t tournament_feed_ask(tournament_feed_t *feed, bytes_t *out, micros_t now);

/* Gives up on an answer that is overdue. */
void tournament_feed_advance(tournament_feed_t *feed, micros_t now);

/* Does nothing with a message that is not about tournaments. */
void tournament_feed_take(tournament_feed_t *feed, const message_t *message, micros_t now);
void tournament_feed_show(const tournament_feed_t *feed, tournament_scene_t *scene, micros_t now);
