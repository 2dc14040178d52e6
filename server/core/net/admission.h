/* Who may connect. This module counts sockets against the limits, turns away banned addresses, and
 * checks passwords and the host's key. All wrong guesses from one address share one rate limit. */
#pragma once

#include "base/error.h"
#include "server/core/ip_address.h"
#include "server/core/stats.h"

typedef struct net net_t;
typedef struct peer peer_t;

typedef enum {
    ADMISSION_NONE, /* too many are being refused already: close the socket at once */
    ADMISSION_GRANTED,
    ADMISSION_REFUSED, /* by a limit; say why, and close */
    ADMISSION_BANNED,  /* likewise */
} admission_verdict_t;

enum { REFUSALS_AT_ONCE_MAX = 512 };

/* The verdict on a socket of any kind. The transport keeps it until the socket is closed. */
typedef struct {
    admission_verdict_t verdict;
    reason_t reason; /* if it is not granted */
    ip_address_t ip;
    struct ip_usage *ip_usage; /* NULL if the limits per address do not apply */
} admission_t;

typedef enum {
    PASSWORD_RIGHT,
    PASSWORD_IN_THE_OPEN, /* others could read the link, so it was not looked at */
    PASSWORD_MISSING,
    PASSWORD_TRIES_SPENT,
    PASSWORD_WRONG,
} password_verdict_t;

static inline reason_t password_refusal_reason(password_verdict_t verdict)
{
    return verdict == PASSWORD_TRIES_SPENT ? REASON_PASSWORD_TRIES : REASON_PASSWORD;
}

/* server.h describes these five, as server_admit() and the functions after it. */
admission_t admission_open(net_t *net, ip_address_t ip);
void admission_release(net_t *net, admission_t *admission);
void admission_forward(net_t *net, admission_t *admission, ip_address_t ip);
void admission_explain(const net_t *net, const admission_t *admission, error_text_t *error);
password_verdict_t admission_try_password(net_t *net, struct ip_usage *ip_usage, bool is_private,
                                          const char *password, error_text_t *error);

/* Each of these four refuses the peer if it returns false. */
bool admission_add_watcher(peer_t *peer);
bool admission_check_password(peer_t *peer, const char *password);
bool admission_may_try_code(peer_t *peer);
bool admission_may_check_signatures(peer_t *peer); /* those of one join */

/* For a wrong key, or a code for a name that the store has found to be wrong. */
void admission_count_wrong_guess(peer_t *peer);

/* Whether this is the host's key. */
bool admission_check_host(peer_t *peer, const char *key, error_text_t *error);
