#include "client/tool/tournament/stay.h"

#include "os/system.h"
#include "protocol/framing.h"
#include "protocol/messages.h"

#include <stdio.h>
#include <string.h>

#define PAGE_PATIENCE SECONDS(15)

static void follow_query(stay_t *stay)
{
    session_follow_tournament(link_lock(stay->link), &stay->query);
    link_unlock(stay->link);
}

static void report_link(stay_t *stay)
{
    const scene_t *scene = &stay->scene;
    bool is_cut_off = stay->reached && scene->status != SESSION_JOINED;
    if (is_cut_off && !stay->is_cut_off) {
        fprintf(stderr, "%s; waiting for it to come back\n", scene->problem.text);
    } else if (stay->is_cut_off && !is_cut_off) {
        fputs("reconnected\n", stderr);
    }
    stay->is_cut_off = is_cut_off;
    if (scene->notice_serial != stay->notice_serial) {
        stay->notice_serial = scene->notice_serial;
        fprintf(stderr, "%s\n", scene->notice.text);
    }
}

bool stay_wait(stay_t *stay)
{
    scene_t *scene = &stay->scene;
    bool is_going = place_follow(stay->link, scene);
    micros_t now = system_now();
    if (place_is_interrupted()) {
        return FAIL(&stay->problem, "stopped before the end");
    }
    stay->reached = scene->status == SESSION_JOINED ? now : stay->reached;
    if (!is_going &&
        (!stay->reached || !failure_may_pass(scene) || now - stay->reached > SERVER_PATIENCE)) {
        return FAIL(&stay->problem, "%s", scene->problem.text);
    }
    report_link(stay);
    if (!is_going && now >= stay->may_open) {
        stay->may_open = now + REOPEN_DELAY;
        link_close(stay->link);
        scene_free(scene);
        *scene = (scene_t){0};
        stay->notice_serial = 0;
        stay->link = link_open(&stay->order->server.address, &stay->order->server.options);
        follow_query(stay);
    }
    return !stay->reached || stable_tend(stay->stable, &stay->problem);
}

bool stay_open(stay_t *stay, const order_t *order)
{
    *stay = (stay_t){.order = order, .stable = stable_open(order)};
    stay->link = place_open(&order->server.address, &order->server.options);
    while (stay->scene.status != SESSION_JOINED || !stable_is_connected(stay->stable)) {
        if (!stay_wait(stay)) {
            return false;
        }
    }
    return true;
}

void stay_close(stay_t *stay)
{
    stable_close(stay->stable);
    link_close(stay->link);
    scene_free(&stay->scene);
}

static bool await_answer(stay_t *stay, const scene_t *scene, int32_t serial)
{
    while (scene->tournaments.answer_serial <= serial) {
        if (!stay_wait(stay)) {
            return false;
        }
        if (scene->status != SESSION_JOINED) {
            return FAIL(&stay->problem, "the server was lost before it answered");
        }
    }
    const char *error = scene->tournaments.answer.error;
    return !error[0] || FAIL(&stay->problem, "%s", error);
}

bool stay_order(stay_t *stay, tournament_order_t *order)
{
    security_t security;
    link_security(stay->link, &security);
    const char *key = stay->order->server.host_key;
    if (key[0] && (security.kind == SECURITY_PLAIN || security.kind == SECURITY_NONE_YET)) {
        return FAIL(&stay->problem, "the host's key is sent only over TLS or loopback");
    }
    memcpy(order->key, key, HOST_KEY_SIZE);
    bytes_t frame = {0};
    message_write(&frame, MSG_ORDER_TOURNAMENT, order);
    size_t size = frame.size;
    bytes_free(&frame);
    if (size > FRAME_SIZE_MAX) {
        return FAIL(&stay->problem,
                    "the names and the maze take over %d KiB together; put the maze on the server",
                    FRAME_SIZE_MAX >> 10);
    }
    session_order_tournament(link_lock(stay->link), order);
    link_unlock(stay->link);
    return await_answer(stay, &stay->scene, stay->scene.tournaments.answer_serial);
}

bool stay_enter(stay_t *stay, int32_t id)
{
    link_t *link = stable_link(stay->stable);
    session_enter_tournament(link_lock(link), id, true);
    link_unlock(link);
    return await_answer(stay, stable_scene(stay->stable), 0);
}

const tournament_page_t *stay_read(stay_t *stay, tournament_query_t query)
{
    const tournament_scene_t *told = &stay->scene.tournaments;
    stay->query = query;
    follow_query(stay);
    micros_t asked = system_now();
    for (int32_t seen = told->page_serial; stay_wait(stay); seen = told->page_serial) {
        if (told->page_serial > seen && memcmp(&told->page.query, &query, sizeof query) == 0) {
            problem_set(&stay->problem, "%s", told->page.error);
            return told->page.error[0] ? NULL : &told->page;
        }
        asked = stay->is_cut_off ? system_now() : asked;
        if (system_now() - asked > PAGE_PATIENCE) {
            problem_set(&stay->problem, "the server does not answer questions about tournaments");
            break;
        }
    }
    return NULL;
}
