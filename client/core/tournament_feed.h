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
    tournament_scene_t told;
} tournament_feed_t;

/* Appends what is to be asked now, and returns when to call again. */
micros_t tournament_feed_ask(tournament_feed_t *news, bytes_t *out, micros_t now);

/* Gives up on an answer that is overdue. */
void tournament_feed_advance(tournament_feed_t *news, micros_t now);

/* Does nothing with a message that is not about tournaments. */
void tournament_feed_take(tournament_feed_t *news, const message_t *message, micros_t now);
void tournament_feed_show(const tournament_feed_t *news, tournament_scene_t *scene, micros_t now);
