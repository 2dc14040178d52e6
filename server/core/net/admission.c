#include "server/core/net/admission.h"

#include "server/core/net/rate_limit.h"
#include "server/core/net/secret.h"

#include <string.h>

static bool has_limits(const server_state_t *state, ip_address_t ip)
{
    return !networks_contain(&state->config.http.trusted_proxies, ip) &&
           (state->config.limits.include_loopback || !ip_address_is_loopback(ip));
}

static void turn_away(server_state_t *state, admission_t *admission, reason_t reason, micros_t now)
{
    admission->verdict = reason == REASON_BANNED ? ADMISSION_BANNED : ADMISSION_REFUSED;
    admission->reason = reason;
    server_count_refusal(state, reason, now);
}

static void count_in(server_state_t *state, admission_t *admission, micros_t now)
{
    const limits_t *limits = &state->config.limits;
    ip_usage_t *ip_usage =
        has_limits(state, admission->ip) ? ip_table_hold(&state->ip_table, admission->ip) : NULL;
    if (bans_cover_ip(state->config.bans, admission->ip)) {
        turn_away(state, admission, REASON_BANNED, now);
    } else if (ip_usage && ip_usage->connections >= limits->connections_per_address) {
        turn_away(state, admission, REASON_CONNECTIONS_PER_ADDRESS, now);
    } else if (state->stats.connections >= limits->connections) {
        turn_away(state, admission, REASON_CONNECTIONS, now);
    } else {
        admission->verdict = ADMISSION_GRANTED;
        admission->ip_usage = ip_usage_hold(ip_usage);
        state->stats.connections++;
        if (ip_usage) {
            ip_usage->connections++;
        }
    }
    ip_table_let_go(&state->ip_table, ip_usage, now);
}

static void count_out(server_state_t *state, admission_t *admission, micros_t now)
{
    state->stats.connections -= admission->verdict == ADMISSION_GRANTED;
    if (admission->ip_usage) {
        admission->ip_usage->connections--;
        ip_table_let_go(&state->ip_table, admission->ip_usage, now);
        admission->ip_usage = NULL;
    }
}

admission_t admission_open(server_state_t *state, ip_address_t ip, micros_t now)
{
    admission_t admission = {.ip = ip};
    state->stats.totals.connections++;
    count_in(state, &admission, now);
    int32_t refused = state->sockets - state->stats.connections;
    /* Those who are being told no must leave descriptors for those who may come in. */
    int32_t refused_max = min_i32(REFUSALS_AT_ONCE_MAX,
                                  state->config.limits.sockets - state->config.limits.connections);
    if (admission.verdict != ADMISSION_GRANTED && refused >= refused_max) {
        admission.verdict = ADMISSION_NONE;
    }
    state->sockets += admission.verdict != ADMISSION_NONE;
    return admission;
}

void admission_forward(server_state_t *state, admission_t *admission, ip_address_t ip, micros_t now)
{
    if (admission->verdict == ADMISSION_GRANTED) {
        count_out(state, admission, now);
        admission->ip = ip;
        count_in(state, admission, now);
    }
}

void admission_release(server_state_t *state, admission_t *admission, micros_t now)
{
    count_out(state, admission, now);
    state->sockets -= admission->verdict != ADMISSION_NONE;
    admission->verdict = ADMISSION_NONE;
}

void admission_explain(const server_state_t *state, const admission_t *admission,
                       error_text_t *error)
{
    const limits_t *limits = &state->config.limits;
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

bool admission_check_names(peer_t *peer)
{
    for (int32_t i = 0; i < peer->people_count; i++) {
        if (bans_cover_name(peer->state->config.bans, peer->people[i].name)) {
            PEER_TURN_AWAY(peer, REASON_BANNED, "the host has banned the name \"%s\"",
                           peer->people[i].name);
            return false;
        }
    }
    return true;
}

/* Takes the same time however long the right one is. */
static bool is_password(const char right[PASSWORD_SIZE], const char *tried)
{
    char padded[PASSWORD_SIZE] = {0};
    memcpy(padded, tried, strlen(tried) + 1);
    return secrets_equal(right, padded, PASSWORD_SIZE);
}

/* Passwords, the host's key and the codes of names draw on one allowance of wrong tries. Those to
 * whom no other limit applies, such as this computer's users, share one. */
static micros_t *tries_refilled_at(server_state_t *state, ip_usage_t *ip_usage)
{
    return ip_usage ? &ip_usage->tries_refilled_at : &state->local_tries_refilled_at;
}

static rate_t try_rate(const server_state_t *state)
{
    return rate_per_hour(state->config.limits.password_tries_per_hour);
}

static bool has_try_left(server_state_t *state, ip_usage_t *ip_usage, const char *what,
                         micros_t now, error_text_t *error)
{
    return rate_limit_allows(*tries_refilled_at(state, ip_usage), try_rate(state), 1, now) ||
           FAIL(error, "your address has reached its limit of %d wrong %s an hour; try again later",
                try_rate(state).burst, what);
}

static void spend_try(server_state_t *state, ip_usage_t *ip_usage, micros_t now)
{
    rate_limit_spend(tries_refilled_at(state, ip_usage), try_rate(state), 1, now);
}

password_verdict_t admission_try_password(server_state_t *state, ip_usage_t *ip_usage,
                                          bool is_private, const char *password, micros_t now,
                                          error_text_t *error)
{
    if (!is_private) {
        error_set(error, "this server needs a password, and takes one only over TLS");
        return PASSWORD_IN_THE_OPEN;
    }
    if (!password[0]) {
        error_set(error, "this server needs a password");
        return PASSWORD_MISSING;
    }
    if (!has_try_left(state, ip_usage, "passwords", now, error)) {
        return PASSWORD_TRIES_SPENT;
    }
    if (strlen(password) >= PASSWORD_SIZE ||
        !is_password(state->config.identity.password, password)) {
        spend_try(state, ip_usage, now);
        error_set(error, "that is not this server's password");
        return PASSWORD_WRONG;
    }
    return PASSWORD_RIGHT;
}

bool admission_check_password(peer_t *peer, const char *password, micros_t now)
{
    const server_identity_t *identity = &peer->state->config.identity;
    if (!identity->password[0] || (peer->people_count == 0 && !identity_is_private(identity))) {
        return true;
    }
    error_text_t error;
    password_verdict_t verdict = admission_try_password(peer->state, peer->ip_usage,
                                                        peer->is_private, password, now, &error);
    if (verdict != PASSWORD_RIGHT) {
        peer_turn_away(peer, password_refusal_reason(verdict), error.text);
    }
    return !peer->closing;
}

bool admission_check_host(peer_t *peer, const char *key, micros_t now, error_text_t *error)
{
    const server_config_t *config = &peer->state->config;
    if (!key[0]) {
        return FAIL(error, "only the server's host can make, start or cancel a tournament; that "
                           "takes the key in host.key in its data folder");
    }
    if (!peer->is_private) {
        return FAIL(error, "the host's key counts only over TLS");
    }
    /* This key is far too long to guess, and other users' wrong tries must not lock the host out.
     */
    if (ip_address_is_loopback(peer->ip) && is_password(config->host_keys.local, key)) {
        return true;
    }
    if (!has_try_left(peer->state, peer->ip_usage, "keys and passwords", now, error)) {
        server_count_refusal(peer->state, REASON_PASSWORD_TRIES, now);
        return false;
    }
    if (!is_password(config->host_keys.lasting, key)) {
        spend_try(peer->state, peer->ip_usage, now);
        server_count_refusal(peer->state, REASON_PASSWORD, now);
        return FAIL(error, "only the server's host can do that, and that is not the host's key");
    }
    return true;
}

bool admission_check_codes(peer_t *peer, const join_t *join, micros_t now)
{
    error_text_t error;
    for (int32_t i = 0; i < peer->people_count; i++) {
        if (join->codes[i][0] &&
            !has_try_left(peer->state, peer->ip_usage, "codes and passwords", now, &error)) {
            peer_turn_away(peer, REASON_PASSWORD_TRIES, error.text);
            return false;
        }
    }
    return true;
}

void admission_count_wrong_code(peer_t *peer, micros_t now)
{
    spend_try(peer->state, peer->ip_usage, now);
    server_count_refusal(peer->state, REASON_PASSWORD, now);
}

bool admission_add_watcher(peer_t *peer)
{
    server_state_t *state = peer->state;
    if (state->stats.watchers >= state->config.limits.watchers) {
        PEER_TURN_AWAY(peer, REASON_WATCHERS,
                       "the server has reached its limit of %d watchers; try again later",
                       state->config.limits.watchers);
        return false;
    }
    peer->is_watcher = true;
    state->stats.watchers++;
    return true;
}
