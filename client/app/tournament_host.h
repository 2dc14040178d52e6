/* Gives a host's orders about tournaments to the server that the window is on. Each goes over a
 * link of its own, which is opened with the care that a key needs, and which outlasts the window's
 * moves between rooms. */
#pragma once

#include "client/app/server_connection.h"

/* Starts zeroed for each server, so a key never goes to another. */
typedef struct {
    char typed_key[HOST_KEY_SIZE]; /* for a server that is not this user's on this computer */
    bool is_key_proven;            /* the server has carried out an order with it */
    tournament_order_t order;      /* the latest */
    session_thread_t *link;        /* until that is answered */
    scene_t scene;
    bool is_sent;
    bool has_ordered; /* any order has been carried out */
} tournament_host_t;

/* Whether an order would go without asking for the key. It may wait for a server of this user. */
bool tournament_host_has_key(const tournament_host_t *host, const server_connection_t *connection);

/* Leads to the question for the key, if that is needed. It does nothing while an order is out. */
next_t tournament_host_order(tournament_host_t *host, const server_connection_t *connection,
                             const tournament_order_t *order);

/* Sends the order that led to that question, with `typed_key`. */
void tournament_host_send_with_key(tournament_host_t *host, const server_connection_t *connection);

/* Tells the user of any answer. Returns the tournament's id if the order has just been carried out,
 * and else 0. */
int32_t tournament_host_update(tournament_host_t *host, shell_t *shell);

void tournament_host_hang_up(tournament_host_t *host);
