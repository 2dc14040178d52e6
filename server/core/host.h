/* The little that all of a server's rooms and peers share. */
#pragma once

#include "server/core/catalogue.h"
#include "server/core/server.h"
#include "server/core/visitors.h"
#include "server/core/wheel.h"

typedef struct {
    server_config_t config;
    catalogue_t catalogue;
    wheel_t wheel;
    list_t peers;
    list_t ready; /* players with something for the transport, which takes them first */
    list_t ready_others;
    bytes_t scratch; /* a message that is encoded once for many */
    micros_t now;    /* of the latest call into the core */
    server_stats_t stats;
    int32_t sockets;
    visitors_t visitors;
    micros_t heavy_mazes_repaid, arrivals_repaid, local_tries_repaid, local_results_repaid;
    list_t amendments;         /* of names, on their way through the store */
    micros_t strain, measured; /* time spent late, less time spent on time */
    micros_t may_log_refusal[REASONS];
} host_t;

/* Counts it, and logs each reason once a minute at most. */
void host_note_refusal(host_t *host, reason_t reason, micros_t now);

static inline int64_t host_seed(const host_t *host)
{
    return host->config.seed(host->config.context);
}

/* Goes through problem_set(), so players' names cannot drive the terminal. */
#define HOST_SAY(host, channel, ...)                                                               \
    do {                                                                                           \
        problem_t line;                                                                            \
        if ((host)->config.channel) {                                                              \
            problem_set(&line, __VA_ARGS__);                                                       \
            (host)->config.channel((host)->config.context, line.text);                             \
        }                                                                                          \
    } while (0)
#define HOST_LOG(host, ...) HOST_SAY(host, log, __VA_ARGS__)
#define HOST_WARN(host, ...) HOST_SAY(host, warn, __VA_ARGS__)
