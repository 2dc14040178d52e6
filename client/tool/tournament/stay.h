/* The tool's stay on a server for a tournament: a link for orders and questions, and its bots. Each
 * call blocks, and keeps the bots playing meanwhile. */
#pragma once

#include "client/tool/tournament/stable.h"

#define SERVER_PATIENCE SECONDS(600) /* for one that has gone away */

typedef struct {
    const order_t *order;
    link_t *link;
    scene_t scene;
    stable_t *stable;
    micros_t reached; /* when the server last answered; 0 if it never has */
    micros_t may_open;
    bool is_cut_off;
    int32_t notice_serial;
    tournament_query_t query;
    problem_t problem; /* why a call returned false */
} stay_t;

/* Waits until the server has welcomed everyone. Close it after a failure too. */
bool stay_open(stay_t *stay, const order_t *order);
void stay_close(stay_t *stay);

/* Lets a moment pass. */
bool stay_wait(stay_t *stay);

/* Adds the host's key. On success the scene has the answer. */
bool stay_order(stay_t *stay, tournament_order_t *order);

/* Enters the first bot. */
bool stay_enter(stay_t *stay, int32_t id);

/* The next copy of that page, or NULL. It is valid until the next call. */
const tournament_page_t *stay_read(stay_t *stay, tournament_query_t query);
