/* One connection: what it has been sent, and the bounds on what it may cost. */
#pragma once

#include "protocol/framing.h"
#include "server/core/net/input_queue.h"
#include "server/core/server_state.h"

enum {
    PEER_BACKLOG_MAX = 2 << 10, /* unsent bytes past which a reader counts as slow */
    PEER_BURST_SECONDS = 3,     /* the worth of messages that may come at once */
    PEER_BUFFER_KEPT = 512,     /* a larger one is given back once it is empty */
};

#define PEER_SILENCE_MAX SECONDS(4)
#define PEER_SLOW_TIME_MAX SECONDS(15)

typedef struct room room_t;

struct peer {
    server_state_t *state;
    void *handle;
    list_t node, ready_node, room_node, television_node;
    frame_reader_t reader;
    bytes_t output;
    bool closing;
    bool is_private;
    bool is_watcher;
    ip_address_t ip;
    ip_usage_t *ip_usage;      /* NULL if the limits per address do not apply */
    admission_t own_admission; /* unless the transport keeps it */

    micros_t opened, heard;
    micros_t active; /* when it last did more than ping, or saw a match run */
    micros_t heavy_mazes_refilled_at;
    micros_t busy_until; /* runs ahead of the clock as messages come */
    micros_t slow_since; /* NEVER while it keeps up */
    bool owed_pong;
    int32_t ping_stamp;
    micros_t pinged;

    list_t pending_requests;
    int32_t pending_count;
    bool joining; /* its names are with the store */
    bool welcomed;
    int32_t people_count;
    person_t people[LOCAL_PLAYERS_MAX];
    char seat_key[SEAT_KEY_SIZE];
    bool is_program;
    bool readies_by_hand;
    bool leaves_no_trace;
    micros_t may_emote;

    uint64_t name_hash;             /* 0 until a tournament looks for its one player */
    int32_t awaited_hosted;         /* it is answered once that is on disk */
    char called_to[ROOM_NAME_SIZE]; /* the latest tournament room that it was told of */

    room_t *room;
    int32_t seat_count; /* none for a watcher */
    int32_t seats[LOCAL_PLAYERS_MAX];
    int32_t maze_serial; /* of the room's maze that it has */
    bool predicts;
    bool tracking; /* it has this turn's state, and is sent syncs */
    bool wants_minds;
    int32_t followed_hero;
    input_queue_t input_queue;
};

#define SERVER_PEER(list_node) LIST_ITEM(list_node, peer_t, node)

peer_t *peer_create(server_state_t *state, void *handle, micros_t now);
void peer_destroy(peer_t *peer);

void peer_send(peer_t *peer, message_type_t type, const void *body);
void peer_send_bytes(peer_t *peer, span_t bytes);
void peer_welcome(peer_t *peer);
void peer_notify(peer_t *peer, const char *text);
void peer_answer_ping(peer_t *peer, micros_t now);

/* Says why, and closes unless the code is REFUSED_NO_ROOM. */
void peer_refuse(peer_t *peer, refusal_code_t code, const char *text);
void peer_close(peer_t *peer);

/* Refuses with the code that goes with the reason, and counts that. */
void peer_turn_away(peer_t *peer, reason_t reason, const char *text);

#define PEER_TURN_AWAY(peer, reason, ...)                                                          \
    do {                                                                                           \
        error_text_t why;                                                                          \
        error_set(&why, __VA_ARGS__);                                                              \
        peer_turn_away(peer, reason, why.text);                                                    \
    } while (0)

/* Counts work against the peer's rate, in messages' worth, and refuses it when that is spent. */
bool peer_afford(peer_t *peer, int32_t messages, micros_t now);

/* It gets no refusal, which it would not read. */
void peer_drop_as_slow(peer_t *peer);

/* A maze or a replay goes through once, and should not cost its size for ever. */
void peer_shrink(peer_t *peer);

/* Closes a peer that is silent or idle, has not joined or does not read. */
void peer_check_deadlines(peer_t *peer, micros_t now);

/* A time as the peer is told it. */
static inline int64_t peer_clock_ms(const peer_t *peer, micros_t time)
{
    return (time - peer->opened) / MILLISECONDS(1);
}
