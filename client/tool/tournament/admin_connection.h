/* The tool's connection to a server during a tournament. It sends the host's commands and reads
 * pages, and it owns the pool of bots. Each call blocks, and keeps the bots playing meanwhile. */
#pragma once

#include "client/tool/tournament/bot_pool.h"

#define SERVER_PATIENCE SECONDS(600) /* for one that has gone away */

typedef struct {
    const tournament_args_t *tournament_args;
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
bool admin_connection_open(admin_connection_t *admin, const tournament_args_t *tournament_args);
void admin_connection_close(admin_connection_t *admin);

/* Lets a moment pass. */
bool admin_connection_wait(admin_connection_t *admin);

/* Adds the host's key. On success the scene has the answer. */
bool admin_connection_order(admin_connection_t *admin, tournament_order_t *order);

/* Enters the first bot. */
bool admin_connection_enter(admin_connection_t *admin, int32_t id);

/* The next copy of that page, or NULL. It is valid until the next call. */
const tournament_page_t *admin_connection_read(admin_connection_t *admin, tournament_query_t query);
