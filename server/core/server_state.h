/* The little that all of a server's rooms and peers share. */
#pragma once

#include "server/core/maze_catalog.h"
#include "server/core/net/ip_usage.h"
#include "server/core/server.h"
#include "server/core/tick_wheel.h"

typedef struct {
    server_config_t config;
    maze_catalog_t catalog;
    tick_wheel_t wheel;
    list_t peers;
    list_t rated_rooms; /* whose rated match is running */
    list_t ready;       /* players with something for the transport, which takes them first */
    list_t ready_others;
    bytes_t scratch; /* a message that is encoded once for many */
    micros_t now;    /* of the latest call into the core */
    server_stats_t stats;
    int32_t sockets;
    ip_table_t ip_table;
    micros_t heavy_mazes_refilled_at, arrivals_refilled_at, local_tries_refilled_at,
        local_results_refilled_at;
    list_t name_changes;       /* of names, on their way through the store */
    micros_t strain, measured; /* time spent late, less time spent on time */
    micros_t may_log_refusal[REASONS];
} server_state_t;

/* Counts it, and logs each reason once a minute at most. */
void server_count_refusal(server_state_t *state, reason_t reason, micros_t now);

static inline int64_t server_seed(const server_state_t *state)
{
    return state->config.seed(state->config.context);
}

/* Goes through error_set(), so players' names cannot drive the terminal. */
#define SERVER_SAY(state, channel, ...)                                                            \
    do {                                                                                           \
        error_text_t line;                                                                         \
        if ((state)->config.channel) {                                                             \
            error_set(&line, __VA_ARGS__);                                                         \
            (state)->config.channel((state)->config.context, line.text);                           \
        }                                                                                          \
    } while (0)
#define SERVER_LOG(state, ...) SERVER_SAY(state, log, __VA_ARGS__)
#define SERVER_WARN(state, ...) SERVER_SAY(state, warn, __VA_ARGS__)
