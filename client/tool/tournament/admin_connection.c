#include "client/tool/tournament/admin_connection.h"

#include "platform/system.h"
#include "protocol/framing.h"

#include <stdio.h>
#include <string.h>

#define PAGE_PATIENCE SECONDS(15)

static void follow_query(admin_connection_t *admin)
{
    WITH_SESSION(admin->link, session_follow_tournament(session, &admin->query));
}

static void report_link(admin_connection_t *admin)
{
    const scene_t *scene = &admin->scene;
    bool is_cut_off = admin->reached && scene->status != SESSION_JOINED;
    if (is_cut_off && !admin->is_cut_off) {
        fprintf(stderr, "%s; waiting for it to come back\n", scene->error.text);
    } else if (admin->is_cut_off && !is_cut_off) {
        fputs("reconnected\n", stderr);
    }
    admin->is_cut_off = is_cut_off;
    if (scene->notice_serial != admin->notice_serial) {
        admin->notice_serial = scene->notice_serial;
        fprintf(stderr, "%s\n", scene->notice.text);
    }
}

bool admin_connection_wait(admin_connection_t *admin)
{
    scene_t *scene = &admin->scene;
    bool is_going = server_session_follow(admin->link, scene);
    micros_t now = system_now();
    if (server_session_is_interrupted()) {
        return FAIL(&admin->error, "stopped before the end");
    }
    admin->reached = scene->status == SESSION_JOINED ? now : admin->reached;
    if (!is_going &&
        (!admin->reached || !failure_may_pass(scene) || now - admin->reached > SERVER_PATIENCE)) {
        return FAIL(&admin->error, "%s", scene->error.text);
    }
    report_link(admin);
    if (!is_going && now >= admin->may_open) {
        admin->may_open = now + REOPEN_DELAY;
        session_thread_close(admin->link);
        scene_free(scene);
        *scene = (scene_t){0};
        admin->notice_serial = 0;
        admin->link = session_thread_open(&admin->tournament_args->server.address,
                                          &admin->tournament_args->server.options);
        follow_query(admin);
    }
    return !admin->reached || bot_pool_tend(admin->bot_pool, &admin->error);
}

bool admin_connection_open(admin_connection_t *admin, const tournament_args_t *tournament_args)
{
    *admin = (admin_connection_t){.tournament_args = tournament_args,
                                  .bot_pool = bot_pool_open(tournament_args)};
    admin->link =
        server_session_open(&tournament_args->server.address, &tournament_args->server.options);
    while (admin->scene.status != SESSION_JOINED || !bot_pool_is_connected(admin->bot_pool)) {
        if (!admin_connection_wait(admin)) {
            return false;
        }
    }
    return true;
}

void admin_connection_close(admin_connection_t *admin)
{
    bot_pool_close(admin->bot_pool);
    session_thread_close(admin->link);
    scene_free(&admin->scene);
}

static bool await_answer(admin_connection_t *admin, const scene_t *scene, int32_t serial)
{
    while (scene->tournaments.answer_serial <= serial) {
        if (!admin_connection_wait(admin)) {
            return false;
        }
        if (scene->status != SESSION_JOINED) {
            return FAIL(&admin->error, "the server was lost before it answered");
        }
    }
    const char *error = scene->tournaments.answer.error;
    return !error[0] || FAIL(&admin->error, "%s", error);
}

bool admin_connection_order(admin_connection_t *admin, tournament_order_t *order)
{
    security_t security;
    session_thread_security(admin->link, &security);
    const char *key = admin->tournament_args->server.host_key;
    if (key[0] && (security.kind == SECURITY_PLAIN || security.kind == SECURITY_NONE_YET)) {
        return FAIL(&admin->error, "the host's key is sent only over TLS or loopback");
    }
    memcpy(order->key, key, HOST_KEY_SIZE);
    bytes_t frame = {0};
    message_write(&frame, MSG_ORDER_TOURNAMENT, order);
    size_t size = frame.size;
    bytes_free(&frame);
    if (size > FRAME_SIZE_MAX) {
        return FAIL(&admin->error,
                    "the names and the maze take over %d KiB together; put the maze on the server",
                    FRAME_SIZE_MAX >> 10);
    }
    WITH_SESSION(admin->link, session_order_tournament(session, order));
    return await_answer(admin, &admin->scene, admin->scene.tournaments.answer_serial);
}

bool admin_connection_enter(admin_connection_t *admin, int32_t id)
{
    session_thread_t *link = bot_pool_link(admin->bot_pool);
    WITH_SESSION(link, session_enter_tournament(session, id, true));
    return await_answer(admin, bot_pool_scene(admin->bot_pool), 0);
}

const tournament_page_t *admin_connection_read(admin_connection_t *admin, tournament_query_t query)
{
    const tournament_scene_t *told = &admin->scene.tournaments;
    admin->query = query;
    follow_query(admin);
    micros_t asked = system_now();
    for (int32_t seen = told->page_serial; admin_connection_wait(admin); seen = told->page_serial) {
        if (told->page_serial > seen && memcmp(&told->page.query, &query, sizeof query) == 0) {
            error_set(&admin->error, "%s", told->page.error);
            return told->page.error[0] ? NULL : &told->page;
        }
        asked = admin->is_cut_off ? system_now() : asked;
        if (system_now() - asked > PAGE_PATIENCE) {
            error_set(&admin->error, "the server does not answer questions about tournaments");
            break;
        }
    }
    return NULL;
}
