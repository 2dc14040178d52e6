/* The tool's stay on a server for a tournament: a link for orders and questions, and its bots. Each
 * call blocks, and keeps the bots playing meanwhile. */
#pragma once

#include "client/tool/tournament/bot_pool.h"

#define SERVER_PATIENCE SECONDS(600) /* for one that has gone away */

typedef struct {
    const tournament_args_t *order;
    session_thread_t *link;
    scene_t scene;
    bot_pool_t *bot_pool;
    micros_t reached; /* when the server last answered; 0 if it never has */
    micros_t may_open;
    bool is_cut_off;
    int32_t notice_serial;
    tournament_query_t query;
    error_text_t error; /* why a call returned false */
} admin_connection_t;

/* Waits until the server has welcomed everyone. Close it after a failure too. */
bool admin_connection_open(admin_connection_t *admin_connection, const tournament_args_t *order);
void admin_connection_close(admin_connection_t *admin_connection);

/* Lets a moment pass. */
bool admin_connection_wait(admin_connection_t *admin_connection);

/* Adds the host's key. On success the scene has the answer. */
bool admin_connection_order(admin_connection_t *admin_connection, tournament_order_t *order);

/* Enters the first bot. */
bool admin_connection_enter(admin_connection_t *admin_connection, int32_t id);

/* The next copy of that page, or NULL. It is valid until the next call. */
const tournament_page_t *admin_connection_read(admin_connection_t *admin_connection,
                                               tournament_query_t query);
