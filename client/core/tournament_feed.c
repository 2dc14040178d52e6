#include "client/core/tournament_feed.h"

#include "client/core/session_state.h"

#include <string.h>

#define LIST_PERIOD SECONDS(2)
#define PAGE_PERIOD SECONDS(1)
#define PAGE_GAP MILLISECONDS(150) /* keeps fast paging within the server's limit on requests */
#define ANSWER_PATIENCE SECONDS(15)

void session_follow_tournaments(session_t *session, bool wanted, int32_t first)
{
    tournament_feed_t *news = &session->tournaments;
    if (wanted && (!news->follows_list || first != news->list_query.first)) {
        news->list_due = min_i64(news->list_due, session->now + PAGE_GAP);
    }
    news->follows_list = wanted;
    news->list_query.first = first;
}

void session_follow_tournament(session_t *session, const tournament_query_t *query)
{
    tournament_feed_t *news = &session->tournaments;
    tournament_query_t wanted = query ? *query : (tournament_query_t){0};
    if (memcmp(&wanted, &news->query, sizeof wanted) != 0) {
        news->query = wanted;
        news->page_due = news->page_asked + PAGE_GAP;
    }
}

static void request(session_t *session, message_type_t type, const void *body)
{
    tournament_feed_t *news = &session->tournaments;
    if (session->reconnect.status == SESSION_JOINED) {
        news->answer_deadline = session->now + ANSWER_PATIENCE;
        session_send(session, type, body);
    } else {
        news->told.answer = (tournament_answer_t){.error = "there is no connection to the server"};
        news->told.answer_serial++;
    }
}

void session_enter_tournament(session_t *session, int32_t id, bool enters)
{
    request(session, MSG_ENTER_TOURNAMENT, &(tournament_entry_t){id, enters});
}

void session_order_tournament(session_t *session, const tournament_order_t *order)
{
    request(session, MSG_ORDER_TOURNAMENT, order);
}

micros_t tournament_feed_ask(tournament_feed_t *news, bytes_t *out, micros_t now)
{
    if (news->follows_list && now >= news->list_due) {
        news->list_due = now + LIST_PERIOD;
        message_write(out, MSG_ASK_TOURNAMENTS, &news->list_query);
    }
    if (news->query.id && now >= news->page_due) {
        news->page_asked = now;
        news->page_due = now + PAGE_PERIOD;
        message_write(out, MSG_ASK_TOURNAMENT, &news->query);
    }
    return min_i64(news->follows_list ? news->list_due : NEVER,
                   news->query.id ? news->page_due : NEVER);
}

void tournament_feed_advance(tournament_feed_t *news, micros_t now)
{
    if (news->answer_deadline && now >= news->answer_deadline) {
        news->answer_deadline = 0;
        news->told.answer = (tournament_answer_t){.error = "the server did not answer in time"};
        news->told.answer_serial++;
    }
}

void tournament_feed_take(tournament_feed_t *news, const message_t *message, micros_t now)
{
    tournament_scene_t *told = &news->told;
    if (message->type == MSG_TOURNAMENTS) {
        told->list = message->as.tournaments;
        told->list_serial++;
    } else if (message->type == MSG_TOURNAMENT &&
               memcmp(&message->as.tournament.query, &news->query, sizeof news->query) == 0) {
        told->page = message->as.tournament;
        told->page_serial++;
    } else if (message->type == MSG_TOURNAMENT_ANSWER) {
        told->answer = message->as.tournament_answer;
        told->answer_serial++;
        news->answer_deadline = news->list_due = news->page_due = 0;
    } else if (message->type == MSG_TOURNAMENT_CALL) {
        told->call = message->as.tournament_call;
        told->call_serial++;
        news->call_ends = now + MILLISECONDS(told->call.left_ms);
    }
}

void tournament_feed_show(const tournament_feed_t *news, tournament_scene_t *scene, micros_t now)
{
    const tournament_scene_t *told = &news->told;
    if (scene->list_serial != told->list_serial || scene->page_serial != told->page_serial ||
        scene->answer_serial != told->answer_serial || scene->call_serial != told->call_serial) {
        *scene = *told;
    }
    scene->awaits_answer = news->answer_deadline != 0;
    scene->call.left_ms = (int32_t)(max_i64(0, news->call_ends - now) / MILLISECONDS(1));
}
