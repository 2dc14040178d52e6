#include "client/core/tournament_feed.h"

#include <string.h>

#define LIST_PERIOD SECONDS(2)
#define PAGE_PERIOD SECONDS(1)
#define PAGE_GAP MILLISECONDS(150) /* keeps fast paging within the server's limit on requests */
#define ANSWER_PATIENCE SECONDS(15)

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
        feed->answer_deadline = now + ANSWER_PATIENCE;
    } else {
        feed->received.answer =
            (tournament_answer_t){.error = "there is no connection to the server"};
        feed->received.answer_serial++;
    }
    return joined;
}

micros_t tournament_feed_ask(tournament_feed_t *feed, bytes_t *out, micros_t now)
{
    if (feed->follows_list && now >= feed->list_due) {
        feed->list_due = now + LIST_PERIOD;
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

void tournament_feed_advance(tournament_feed_t *feed, micros_t now)
{
    if (feed->answer_deadline && now >= feed->answer_deadline) {
        feed->answer_deadline = 0;
        feed->received.answer = (tournament_answer_t){.error = "the server did not answer in time"};
        feed->received.answer_serial++;
    }
}

void tournament_feed_take(tournament_feed_t *feed, const message_t *message, micros_t now)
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

void tournament_feed_show(const tournament_feed_t *feed, tournament_scene_t *scene, micros_t now)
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
