/* What the host decides about a server, and the functions through which the core reaches the
 * outside: the store, the workers, the clocks, random seeds and the log. Most of it can change
 * while the server runs. docs/reference/configuration.md explains each setting. */
#pragma once

#include "protocol/invitation.h"
#include "quiz/quiz.h"
#include "server/core/bans.h"
#include "server/core/job_queue.h"
#include "server/core/room_batch.h"
#include "server/core/store.h"
#include "view/view.h"

typedef struct {
    int32_t connections, connections_per_address;
    int32_t sockets; /* how many may be open, refused ones included */
    int32_t rooms, rooms_per_address;
    int32_t heavy_rooms, heavy_rooms_per_address, heavy_mazes_per_minute;
    int32_t arena_rooms, arena_rooms_per_address; /* among the heavy ones */
    int32_t room_memory_mib;
    int32_t watchers;
    int32_t message_bytes, messages_per_second;
    int32_t new_names_per_hour, password_tries_per_hour, results_per_minute;
    int32_t handshake_seconds, idle_seconds;
    int32_t queued_kib, queued_total_mib;
    int32_t late_ms;
    int32_t include_loopback; /* the limits per address apply to loopback too */
} limits_t;

/* Gives each limit that is 0 its default. */
limits_t limits_complete(limits_t limits);

typedef struct {
    char name[SERVER_NAME_SIZE];
    char motd[MOTD_SIZE];
    char password[PASSWORD_SIZE]; /* padded with zeros; empty for none */
    int32_t password_to_watch;
    char public_address[PUBLIC_ADDRESS_SIZE]; /* for invitations; may be empty */
} server_identity_t;

/* Either key proves that a client is the host. Each is padded with zeros, and may be empty. */
typedef struct {
    char lasting[PASSWORD_SIZE];
    char local[PASSWORD_SIZE]; /* counts only from this computer */
} host_keys_t;

typedef struct {
    int32_t enabled;
    int32_t idle_seconds;    /* between requests on one connection */
    networks_t metrics_from; /* who may read /metrics */
    networks_t trusted_proxies;
    char public_url[PAGE_URL_SIZE]; /* of the page, for invitations; may be empty */
} http_policy_t;

/* Whether even matches, names and scores are hidden from those without the password. */
static inline bool identity_is_private(const server_identity_t *identity)
{
    return identity->password[0] && identity->password_to_watch;
}

typedef struct {
    limits_t limits; /* 0 stands for a limit's default */
    server_identity_t identity;
    http_policy_t http;
    settings_t standard; /* the host's standard battle; zeros for the game's own */
    bool refuses_mazes;  /* players may not bring their own */
    char fingerprint[SERVER_FINGERPRINT_SIZE]; /* of the server's certificate */
    char listening[LISTENING_SIZE];            /* the address; :: for all */
    bool has_hosts_certificate; /* and not one that it made, which no browser trusts */
    const bans_t *bans;         /* borrowed; NULL for none */
    maze_t **mazes;             /* the host's own, all playable; copied */
    int32_t maze_count;

    const quiz_t *quiz; /* borrowed; NULL for no quiz */

    host_keys_t host_keys;
    bool keeps_tournaments; /* in the store; else they end with the server */

    void *context;
    /* Optional: takes a request, whose reply comes later, through server_take_store_reply(). False
     * if it cannot. Without a store, all are guests and nothing is kept. */
    bool (*store)(void *context, const store_request_t *request);
    /* Optional: takes a job, which comes back through server_take_job(). False if it cannot.
     * Without workers, each job runs at once. */
    bool (*work)(void *context, job_t *job);
    /* Optional: the CPU time of the calling thread. Without it, nothing on the loop costs anything.
     */
    micros_t (*thread_cpu)(void *context);
    /* Optional: stores rooms. The batch is lent until server_take_rooms_answer(). Without it,
     * matches end with the server. */
    void (*write_rooms)(void *context, const room_batch_t *batch);
    int64_t (*date)(void *context);               /* optional: seconds since 1970 */
    int64_t (*seed)(void *context);               /* unguessable, and not negative */
    void (*log)(void *context, const char *line); /* optional; the line is printable */
    /* Optional: for lines that the host should act on. */
    void (*warn)(void *context, const char *line);
    /* Optional: sees every frame of every room. */
    void (*on_frame)(void *context, const char *room, const view_t *view);
} server_config_t;

/* With which browsers reach the server at its public address. */
static inline const char *config_scheme(const server_config_t *config)
{
    return config->has_hosts_certificate ? "https" : "http";
}

/* Where the host has said that the web page is. Empty if they have not. */
void config_locate_page(const server_config_t *config, char page[PAGE_URL_SIZE]);

static inline int64_t server_seed(const server_config_t *config)
{
    return config->seed(config->context);
}

static inline micros_t server_thread_cpu(const server_config_t *config)
{
    return config->thread_cpu ? config->thread_cpu(config->context) : 0;
}

/* Seconds since 1970, or 0 if the server has no calendar. */
static inline int64_t server_date(const server_config_t *config)
{
    return config->date ? config->date(config->context) : 0;
}

static inline bool server_has_daily(const server_config_t *config)
{
    return config->store && day_of(server_date(config)) > 0;
}

/* The line goes through error_set(), so a player's name cannot send codes to the terminal. */
#define SERVER_SAY(config, channel, ...)                                                           \
    do {                                                                                           \
        error_text_t line;                                                                         \
        if ((config)->channel) {                                                                   \
            error_set(&line, __VA_ARGS__);                                                         \
            (config)->channel((config)->context, line.text);                                       \
        }                                                                                          \
    } while (0)
#define SERVER_LOG(config, ...) SERVER_SAY(config, log, __VA_ARGS__)
#define SERVER_WARN(config, ...) SERVER_SAY(config, warn, __VA_ARGS__)
