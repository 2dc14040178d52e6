/* A connection as a room sees it: the people who play through it, their seats, and what it has been
 * sent. A member without seats is a watcher. */
#pragma once

#include "server/core/maze_catalog.h"
#include "server/core/net/peer.h"
#include "server/core/room/input_queue.h"

typedef struct room room_t;

typedef struct {
    peer_t *peer;

    /* From its join message. */
    int32_t people_count;
    person_t people[LOCAL_PLAYERS_MAX];
    char seat_key[SEAT_KEY_SIZE];
    public_key_t signer; /* of the join, once the store has checked that; or none */
    bool is_program;
    bool readies_by_hand;
    bool leaves_no_trace;
    int32_t rules_id; /* 0 once it has stopped predicting */
    bool predicts;    /* as its latest welcome said */

    room_t *room; /* NULL outside one */
    list_t node;
    int32_t seat_count;
    int32_t seats[LOCAL_PLAYERS_MAX];
    int32_t maze_serial; /* of the last maze that it was sent */
    bool tracking;       /* it has this turn's state, and is sent syncs */
    bool awaits_state;   /* it is sent that when a worker gives the match back */
    bool wants_minds;
    int32_t followed_hero;
    micros_t may_emote;
    input_queue_t input_queue;
} room_member_t;

#define ROOM_MEMBER(list_node) LIST_ITEM(list_node, room_member_t, node)

/* Tells it where it is and what the server offers. Call it after each change of room or seats. */
void member_welcome(room_member_t *member, const maze_catalog_t *catalog);

bool member_has_seat(const room_member_t *member, int32_t seat);
