#include "server/core/net/admission.h"

#include "server/core/net/peer.h"
#include "server/core/net/rate_limit.h"
#include "server/core/net/secret.h"

#include <string.h>

/* Enough for a lecture hall behind one address, when its Wi-Fi comes back. */
enum { SIGNED_JOINS_PER_SECOND = 50, SIGNED_JOINS_BURST = 500 };

static bool has_limits(const net_t *net, ip_address_t ip)
{
    return !networks_contain(&net->config->http.trusted_proxies, ip) &&
           (net->config->limits.include_loopback || !ip_address_is_loopback(ip));
}

static void turn_away(net_t *net, admission_t *admission, reason_t reason)
{
    admission->verdict = reason == REASON_BANNED ? ADMISSION_BANNED : ADMISSION_REFUSED;
    admission->reason = reason;
    net_count_refusal(net, reason);
}

static void count_in(net_t *net, admission_t *admission)
{
    const limits_t *limits = &net->config->limits;
    ip_usage_t *ip_usage =
        has_limits(net, admission->ip) ? ip_table_hold(&net->ip_table, admission->ip) : NULL;
    if (bans_cover_ip(net->config->bans, admission->ip)) {
        turn_away(net, admission, REASON_BANNED);
    } else if (ip_usage && ip_usage->connections >= limits->connections_per_address) {
        turn_away(net, admission, REASON_CONNECTIONS_PER_ADDRESS);
    } else if (net->stats->connections >= limits->connections) {
        turn_away(net, admission, REASON_CONNECTIONS);
    } else {
        admission->verdict = ADMISSION_GRANTED;
        admission->ip_usage = ip_usage_hold(ip_usage);
        net->stats->connections++;
        if (ip_usage) {
            ip_usage->connections++;
        }
    }
    ip_table_let_go(&net->ip_table, ip_usage, net->now);
}

static void count_out(net_t *net, admission_t *admission)
{
    net->stats->connections -= admission->verdict == ADMISSION_GRANTED;
    if (admission->ip_usage) {
        admission->ip_usage->connections--;
        ip_table_let_go(&net->ip_table, admission->ip_usage, net->now);
        admission->ip_usage = NULL;
    }
}

admission_t admission_open(net_t *net, ip_address_t ip)
{
    admission_t admission = {.ip = ip};
    net->stats->totals.connections++;
    count_in(net, &admission);
    int32_t refused = net->sockets - net->stats->connections;
    /* Sockets that are being refused must not use up the descriptors that admitted ones need. */
    int32_t refused_max = min_i32(REFUSALS_AT_ONCE_MAX,
                                  net->config->limits.sockets - net->config->limits.connections);
    if (admission.verdict != ADMISSION_GRANTED && refused >= refused_max) {
        admission.verdict = ADMISSION_NONE;
    }
    net->sockets += admission.verdict != ADMISSION_NONE;
    return admission;
}

void admission_forward(net_t *net, admission_t *admission, ip_address_t ip)
{
    if (admission->verdict == ADMISSION_GRANTED) {
        count_out(net, admission);
        admission->ip = ip;
        count_in(net, admission);
    }
}

void admission_release(net_t *net, admission_t *admission)
{
    count_out(net, admission);
    net->sockets -= admission->verdict != ADMISSION_NONE;
    admission->verdict = ADMISSION_NONE;
}

void admission_explain(const net_t *net, const admission_t *admission, error_text_t *error)
{
    const limits_t *limits = &net->config->limits;
    if (admission->reason == REASON_BANNED) {
        error_set(error, "the host has banned your address from this server");
    } else if (admission->reason == REASON_CONNECTIONS_PER_ADDRESS) {
        error_set(error, "your address has reached its limit of %d connections; try again later",
                  limits->connections_per_address);
    } else {
        error_set(error, "the server has reached its limit of %d connections; try again later",
                  limits->connections);
    }
}

/* Takes the same time however long the right one is. */
static bool is_password(const char right[PASSWORD_SIZE], const char *tried)
{
    char padded[PASSWORD_SIZE] = {0};
    memcpy(padded, tried, strlen(tried) + 1);
    return secrets_equal(right, padded, PASSWORD_SIZE);
}

/* Addresses that have no limits of their own, such as loopback, share one limit on wrong tries. */
static micros_t *tries_refilled_at(net_t *net, ip_usage_t *ip_usage)
{
    return ip_usage ? &ip_usage->tries_refilled_at : &net->local_tries_refilled_at;
}

static rate_t try_rate(const net_t *net)
{
    return rate_per_hour(net->config->limits.password_tries_per_hour);
}

static bool has_try_left(net_t *net, ip_usage_t *ip_usage, const char *what, error_text_t *error)
{
    return rate_limit_allows(*tries_refilled_at(net, ip_usage), try_rate(net), 1, net->now) ||
           FAIL(error, "your address has reached its limit of %d wrong %s an hour; try again later",
                try_rate(net).burst, what);
}

static void spend_try(net_t *net, ip_usage_t *ip_usage)
{
    rate_limit_spend(tries_refilled_at(net, ip_usage), try_rate(net), 1, net->now);
}

password_verdict_t admission_try_password(net_t *net, ip_usage_t *ip_usage, bool is_private,
                                          const char *password, error_text_t *error)
{
    if (!is_private) {
        error_set(error, "this server needs a password, and takes one only over TLS");
        return PASSWORD_IN_THE_OPEN;
    }
    if (!password[0]) {
        error_set(error, "this server needs a password");
        return PASSWORD_MISSING;
    }
    if (!has_try_left(net, ip_usage, "passwords", error)) {
        return PASSWORD_TRIES_SPENT;
    }
    if (strlen(password) >= PASSWORD_SIZE ||
        !is_password(net->config->identity.password, password)) {
        spend_try(net, ip_usage);
        error_set(error, "that is not this server's password");
        return PASSWORD_WRONG;
    }
    return PASSWORD_RIGHT;
}

bool admission_check_password(peer_t *peer, const char *password)
{
    error_text_t error;
    password_verdict_t verdict =
        admission_try_password(peer->net, peer->ip_usage, peer->is_private, password, &error);
    if (verdict != PASSWORD_RIGHT) {
        peer_turn_away(peer, password_refusal_reason(verdict), error.text);
    }
    return !peer->closing;
}

bool admission_check_host(peer_t *peer, const char *key, error_text_t *error)
{
    const server_config_t *config = peer->net->config;
    if (!key[0]) {
        return FAIL(error, "only the server's host can make or change a tournament; that "
                           "takes the key in host.key in its data folder");
    }
    if (!peer->is_private) {
        return FAIL(error, "the host's key counts only over TLS");
    }
    /* The local key is too long to guess, so others' wrong tries need not lock the host out. */
    if (ip_address_is_loopback(peer->ip) && is_password(config->host_keys.local, key)) {
        return true;
    }
    if (!has_try_left(peer->net, peer->ip_usage, "keys and passwords", error)) {
        net_count_refusal(peer->net, REASON_PASSWORD_TRIES);
        return false;
    }
    if (!is_password(config->host_keys.lasting, key)) {
        admission_count_wrong_guess(peer);
        return FAIL(error, "only the server's host can do that, and that is not the host's key");
    }
    return true;
}

bool admission_may_try_code(peer_t *peer)
{
    error_text_t error;
    if (!has_try_left(peer->net, peer->ip_usage, "codes and passwords", &error)) {
        peer_turn_away(peer, REASON_PASSWORD_TRIES, error.text);
    }
    return !peer->closing;
}

bool admission_may_check_signatures(peer_t *peer)
{
    const rate_t rate = {SECONDS(1) / SIGNED_JOINS_PER_SECOND, SIGNED_JOINS_BURST};
    if (peer->ip_usage &&
        !rate_limit_spend(&peer->ip_usage->signatures_refilled_at, rate, 1, peer->net->now)) {
        PEER_TURN_AWAY(peer, REASON_SIGNATURES,
                       "your address has reached its limit of %d signed joins a second; try again",
                       SIGNED_JOINS_PER_SECOND);
    }
    return !peer->closing;
}

void admission_count_wrong_guess(peer_t *peer)
{
    spend_try(peer->net, peer->ip_usage);
    net_count_refusal(peer->net, REASON_PASSWORD);
}

bool admission_add_watcher(peer_t *peer)
{
    net_t *net = peer->net;
    if (net->stats->watchers >= net->config->limits.watchers) {
        PEER_TURN_AWAY(peer, REASON_WATCHERS,
                       "the server has reached its limit of %d watchers; try again later",
                       net->config->limits.watchers);
        return false;
    }
    peer->is_watcher = true;
    net->stats->watchers++;
    return true;
}
