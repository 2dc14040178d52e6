/* What a host decides about a server's core, and may change while it runs.
 * docs/reference/configuration.md explains each. */
#pragma once

#include "protocol/room.h"
#include "server/core/ip_address.h"

typedef struct {
    int32_t connections, connections_per_address;
    int32_t sockets; /* refused ones included: what the descriptors allow */
    int32_t rooms, rooms_per_address;
    int32_t heavy_rooms, heavy_rooms_per_address, heavy_mazes_per_minute;
    int32_t arena_rooms, arena_rooms_per_address; /* among the heavy ones */
    int32_t watchers;
    int32_t message_bytes, messages_per_second;
    int32_t new_names_per_hour, password_tries_per_hour, results_per_minute;
    int32_t handshake_seconds, idle_seconds;
    int32_t queued_kib, queued_total_mib;
    int32_t late_ms;
    int32_t include_loopback; /* in the limits per address */
} limits_t;

/* Gives each limit that is 0 its default. */
limits_t limits_complete(limits_t limits);

enum { PUBLIC_ADDRESS_SIZE = 128 };

typedef struct {
    char name[SERVER_NAME_SIZE];
    char motd[MOTD_SIZE];
    char password[PASSWORD_SIZE]; /* zeros to its end; empty for none */
    int32_t password_to_watch;
    char public_address[PUBLIC_ADDRESS_SIZE]; /* for invitations; may be empty */
} server_identity_t;

/* Either proves a client to be the host. Each has zeros to its end, and is empty for none. */
typedef struct {
    char lasting[PASSWORD_SIZE];
    char local[PASSWORD_SIZE]; /* counts only from this computer */
} host_keys_t;

typedef struct {
    int32_t enabled;
    int32_t idle_seconds;    /* between requests on one connection */
    networks_t metrics_from; /* who may read /metrics */
    networks_t trusted_proxies;
} http_policy_t;

/* Whether nothing of the matches, names or scores may be shown without the password. */
static inline bool identity_is_private(const server_identity_t *identity)
{
    return identity->password[0] && identity->password_to_watch;
}
