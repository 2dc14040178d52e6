#include "client/tool/tournament/admin_connection.h"

#include "platform/system.h"
#include "protocol/framing.h"
#include "protocol/messages.h"

#include <stdio.h>
#include <string.h>

#define PAGE_PATIENCE SECONDS(15)

static void follow_query(admin_connection_t *admin_connection)
{
    session_follow_tournament(session_thread_lock(admin_connection->link),
                              &admin_connection->query);
    session_thread_unlock(admin_connection->link);
}

static void report_link(admin_connection_t *admin_connection)
{
    const scene_t *scene = &admin_connection->scene;
    bool is_cut_off = admin_connection->reached && scene->status != SESSION_JOINED;
    if (is_cut_off && !admin_connection->is_cut_off) {
        fprintf(stderr, "%s; waiting for it to come back\n", scene->error.text);
    } else if (admin_connection->is_cut_off && !is_cut_off) {
        fputs("reconnected\n", stderr);
    }
    admin_connection->is_cut_off = is_cut_off;
    if (scene->notice_serial != admin_connection->notice_serial) {
        admin_connection->notice_serial = scene->notice_serial;
        fprintf(stderr, "%s\n", scene->notice.text);
    }
}

bool admin_connection_wait(admin_connection_t *admin_connection)
{
    scene_t *scene = &admin_connection->scene;
    bool is_going = place_follow(admin_connection->link, scene);
    micros_t now = system_now();
    if (place_is_interrupted()) {
        return FAIL(&admin_connection->error, "stopped before the end");
    }
    admin_connection->reached = scene->status == SESSION_JOINED ? now : admin_connection->reached;
    if (!is_going && (!admin_connection->reached || !failure_may_pass(scene) ||
                      now - admin_connection->reached > SERVER_PATIENCE)) {
        return FAIL(&admin_connection->error, "%s", scene->error.text);
    }
    report_link(admin_connection);
    if (!is_going && now >= admin_connection->may_open) {
        admin_connection->may_open = now + REOPEN_DELAY;
        session_thread_close(admin_connection->link);
        scene_free(scene);
        *scene = (scene_t){0};
        admin_connection->notice_serial = 0;
        admin_connection->link = session_thread_open(&admin_connection->order->server.address,
                                                     &admin_connection->order->server.options);
        follow_query(admin_connection);
    }
    return !admin_connection->reached ||
           bot_pool_tend(admin_connection->bot_pool, &admin_connection->error);
}

bool admin_connection_open(admin_connection_t *admin_connection, const tournament_args_t *order)
{
    *admin_connection = (admin_connection_t){.order = order, .bot_pool = bot_pool_open(order)};
    admin_connection->link = place_open(&order->server.address, &order->server.options);
    while (admin_connection->scene.status != SESSION_JOINED ||
           !bot_pool_is_connected(admin_connection->bot_pool)) {
        if (!admin_connection_wait(admin_connection)) {
            return false;
        }
    }
    return true;
}

void admin_connection_close(admin_connection_t *admin_connection)
{
    bot_pool_close(admin_connection->bot_pool);
    session_thread_close(admin_connection->link);
    scene_free(&admin_connection->scene);
}

static bool await_answer(admin_connection_t *admin_connection, const scene_t *scene, int32_t serial)
{
    while (scene->tournaments.answer_serial <= serial) {
        if (!admin_connection_wait(admin_connection)) {
            return false;
        }
        if (scene->status != SESSION_JOINED) {
            return FAIL(&admin_connection->error, "the server was lost before it answered");
        }
    }
    const char *error = scene->tournaments.answer.error;
    return !error[0] || FAIL(&admin_connection->error, "%s", error);
}

bool admin_connection_order(admin_connection_t *admin_connection, tournament_order_t *order)
{
    security_t security;
    session_thread_security(admin_connection->link, &security);
    const char *key = admin_connection->order->server.host_key;
    if (key[0] && (security.kind == SECURITY_PLAIN || security.kind == SECURITY_NONE_YET)) {
        return FAIL(&admin_connection->error, "the host's key is sent only over TLS or loopback");
    }
    memcpy(order->key, key, HOST_KEY_SIZE);
    bytes_t frame = {0};
    message_write(&frame, MSG_ORDER_TOURNAMENT, order);
    size_t size = frame.size;
    bytes_free(&frame);
    if (size > FRAME_SIZE_MAX) {
        return FAIL(&admin_connection->error,
                    "the names and the maze take over %d KiB together; put the maze on the server",
                    FRAME_SIZE_MAX >> 10);
    }
    session_order_tournament(session_thread_lock(admin_connection->link), order);
    session_thread_unlock(admin_connection->link);
    return await_answer(admin_connection, &admin_connection->scene,
                        admin_connection->scene.tournaments.answer_serial);
}

bool admin_connection_enter(admin_connection_t *admin_connection, int32_t id)
{
    session_thread_t *link = bot_pool_link(admin_connection->bot_pool);
    session_enter_tournament(session_thread_lock(link), id, true);
    session_thread_unlock(link);
    return await_answer(admin_connection, bot_pool_scene(admin_connection->bot_pool), 0);
}

const tournament_page_t *admin_connection_read(admin_connection_t *admin_connection,
                                               tournament_query_t query)
{
    const tournament_scene_t *told = &admin_connection->scene.tournaments;
    admin_connection->query = query;
    follow_query(admin_connection);
    micros_t asked = system_now();
    for (int32_t seen = told->page_serial; admin_connection_wait(admin_connection);
         seen = told->page_serial) {
        if (told->page_serial > seen && memcmp(&told->page.query, &query, sizeof query) == 0) {
            error_set(&admin_connection->error, "%s", told->page.error);
            return told->page.error[0] ? NULL : &told->page;
        }
        asked = admin_connection->is_cut_off ? system_now() : asked;
        if (system_now() - asked > PAGE_PATIENCE) {
            error_set(&admin_connection->error,
                      "the server does not answer questions about tournaments");
            break;
        }
    }
    return NULL;
}
