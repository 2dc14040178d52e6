/* A peer is one connection that speaks the game's protocol. This module queues its output, and
 * closes it when it is silent, reads too slowly or sends too much. It knows nothing of rooms or
 * players. */
#pragma once

#include "protocol/framing.h"
#include "protocol/messages.h"
#include "server/core/config.h"
#include "server/core/net/ip_usage.h"
#include "server/core/stats.h"

enum {
    PEER_BACKLOG_MAX = 2 << 10, /* with more unsent bytes than this, a reader counts as slow */
    PEER_BURST_SECONDS = 3,     /* this many seconds' messages may come at once */
    PEER_BUFFER_KEPT = 512,     /* a larger output buffer is freed once it is empty */
};

#define PEER_SILENCE_MAX SECONDS(4)
#define PEER_SLOW_TIME_MAX SECONDS(15)

/* All the connections of a server. */
typedef struct net {
    const server_config_t *config;
    server_stats_t *stats;
    micros_t now; /* server.c sets it at the start of each call */
    list_t peers;
    list_t ready_players, ready_others; /* peers that have something for the transport */
    int32_t sockets;                    /* refused ones included */
    ip_table_t ip_table;
    micros_t local_tries_refilled_at; /* shared by the addresses that have no limits of their own */
    micros_t may_log_refusal[REASONS];

    /* See work.h. */
    work_usage_t local_work;
    ip_usage_t host_usage; /* in no table, and never forgotten */
    micros_t requests_refilled_at, throttling_until;
    micros_t requests_cpu; /* since server_advance() last ran */
} net_t;

typedef struct peer {
    net_t *net;
    void *handle;
    list_t node, ready_node;
    frame_reader_t reader;
    bytes_t output;
    bool closing;
    bool welcomed;
    bool awaits_worker; /* as the last sweep found; that delay is not the client's fault */
    bool is_private;    /* nobody else can read the connection */
    bool is_player;     /* its output is sent before that of the others */
    bool is_watcher;    /* it counts against the limit on watchers */
    ip_address_t ip;
    ip_usage_t *ip_usage; /* NULL if the limits per address do not apply */

    micros_t opened, heard;
    micros_t active;                  /* when it last did more than ping, or had a reason to wait */
    micros_t busy_until;              /* each message moves this further ahead of the clock */
    micros_t heavy_mazes_refilled_at; /* see rate_limit.h */
    micros_t slow_since;              /* NEVER while it keeps up */
    bool owed_pong;
    int32_t ping_stamp;
    micros_t pinged;
} peer_t;

#define NET_PEER(list_node) LIST_ITEM(list_node, peer_t, node)

void net_init(net_t *net, const server_config_t *config, server_stats_t *stats, uint64_t hash_seed);

/* Also logs it, but each reason at most once a minute. */
void net_count_refusal(net_t *net, reason_t reason);

/* Closes the peers that have missed a deadline. If all peers together hold too much unsent output
 * or unfinished input, it also closes those that hold the most. */
void net_sweep(net_t *net);

/* The peer starts zeroed. */
void peer_init(peer_t *peer, net_t *net, micros_t opened);
void peer_free(peer_t *peer);

/* These do nothing for a peer that is closing. */
void peer_send(peer_t *peer, message_type_t type, const void *body);
void peer_send_bytes(peer_t *peer, span_t bytes);
void peer_notify(peer_t *peer, const char *text);
void peer_answer_ping(peer_t *peer, micros_t now);

/* Says why, and closes unless the code is REFUSED_NO_ROOM. */
void peer_refuse(peer_t *peer, refusal_code_t code, const char *text);
void peer_close(peer_t *peer);

/* Refuses with the code that goes with the reason, and counts the refusal. */
void peer_turn_away(peer_t *peer, reason_t reason, const char *text);

#define PEER_TURN_AWAY(peer, reason, ...)                                                          \
    do {                                                                                           \
        error_text_t why;                                                                          \
        error_set(&why, __VA_ARGS__);                                                              \
        peer_turn_away(peer, reason, why.text);                                                    \
    } while (0)

/* Counts the work of this many messages against the peer's rate. If that is too much, it refuses
 * the peer and returns false. */
bool peer_afford(peer_t *peer, int32_t messages);

/* A time on the connection's own clock, which starts when it opens. */
static inline int64_t peer_clock_ms(const peer_t *peer, micros_t time)
{
    return (time - peer->opened) / MILLISECONDS(1);
}
