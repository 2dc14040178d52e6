#include "server/core/gate.h"

#include "server/core/allowance.h"
#include "server/core/secret.h"

#include <string.h>

static bool has_limits(const host_t *host, origin_t origin)
{
    return !networks_contain(&host->config.http.trusted_proxies, origin) &&
           (host->config.limits.include_loopback || !origin_is_loopback(origin));
}

static void turn_away(host_t *host, pass_t *pass, reason_t reason, micros_t now)
{
    pass->verdict = reason == REASON_BANNED ? PASS_BANNED : PASS_REFUSED;
    pass->reason = reason;
    host_note_refusal(host, reason, now);
}

static void count_in(host_t *host, pass_t *pass, micros_t now)
{
    const limits_t *limits = &host->config.limits;
    visitor_t *visitor =
        has_limits(host, pass->origin) ? visitors_hold(&host->visitors, pass->origin) : NULL;
    if (bans_cover_origin(host->config.bans, pass->origin)) {
        turn_away(host, pass, REASON_BANNED, now);
    } else if (visitor && visitor->connections >= limits->connections_per_address) {
        turn_away(host, pass, REASON_CONNECTIONS_PER_ADDRESS, now);
    } else if (host->stats.connections >= limits->connections) {
        turn_away(host, pass, REASON_CONNECTIONS, now);
    } else {
        pass->verdict = PASS_ADMITTED;
        pass->visitor = visitor_hold_again(visitor);
        host->stats.connections++;
        if (visitor) {
            visitor->connections++;
        }
    }
    visitors_let_go(&host->visitors, visitor, now);
}

static void count_out(host_t *host, pass_t *pass, micros_t now)
{
    host->stats.connections -= pass->verdict == PASS_ADMITTED;
    if (pass->visitor) {
        pass->visitor->connections--;
        visitors_let_go(&host->visitors, pass->visitor, now);
        pass->visitor = NULL;
    }
}

pass_t gate_admit(host_t *host, origin_t origin, micros_t now)
{
    pass_t pass = {.origin = origin};
    host->stats.totals.connections++;
    count_in(host, &pass, now);
    int32_t refused = host->sockets - host->stats.connections;
    /* Those who are being told no must leave descriptors for those who may come in. */
    int32_t refused_max = min_i32(REFUSALS_AT_ONCE_MAX,
                                  host->config.limits.sockets - host->config.limits.connections);
    if (pass.verdict != PASS_ADMITTED && refused >= refused_max) {
        pass.verdict = PASS_NONE;
    }
    host->sockets += pass.verdict != PASS_NONE;
    return pass;
}

void gate_forward(host_t *host, pass_t *pass, origin_t origin, micros_t now)
{
    if (pass->verdict == PASS_ADMITTED) {
        count_out(host, pass, now);
        pass->origin = origin;
        count_in(host, pass, now);
    }
}

void gate_release(host_t *host, pass_t *pass, micros_t now)
{
    count_out(host, pass, now);
    host->sockets -= pass->verdict != PASS_NONE;
    pass->verdict = PASS_NONE;
}

void gate_explain(const host_t *host, const pass_t *pass, problem_t *problem)
{
    const limits_t *limits = &host->config.limits;
    if (pass->reason == REASON_BANNED) {
        problem_set(problem, "the host has banned your address from this server");
    } else if (pass->reason == REASON_CONNECTIONS_PER_ADDRESS) {
        problem_set(problem,
                    "your address has reached its limit of %d connections; try again later",
                    limits->connections_per_address);
    } else {
        problem_set(problem, "the server has reached its limit of %d connections; try again later",
                    limits->connections);
    }
}

bool gate_check_names(peer_t *peer)
{
    for (int32_t i = 0; i < peer->people_count; i++) {
        if (bans_cover_name(peer->host->config.bans, peer->people[i].name)) {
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
static micros_t *tries_repaid(host_t *host, visitor_t *visitor)
{
    return visitor ? &visitor->tries_repaid : &host->local_tries_repaid;
}

static rate_t try_rate(const host_t *host)
{
    return rate_per_hour(host->config.limits.password_tries_per_hour);
}

static bool has_try_left(host_t *host, visitor_t *visitor, const char *what, micros_t now,
                         problem_t *problem)
{
    return allowance_covers(*tries_repaid(host, visitor), try_rate(host), 1, now) ||
           FAIL(problem,
                "your address has reached its limit of %d wrong %s an hour; try again later",
                try_rate(host).burst, what);
}

static void spend_try(host_t *host, visitor_t *visitor, micros_t now)
{
    allowance_spend(tries_repaid(host, visitor), try_rate(host), 1, now);
}

password_verdict_t gate_try_password(host_t *host, visitor_t *visitor, bool is_private,
                                     const char *password, micros_t now, problem_t *problem)
{
    if (!is_private) {
        problem_set(problem, "this server needs a password, and takes one only over TLS");
        return PASSWORD_IN_THE_OPEN;
    }
    if (!password[0]) {
        problem_set(problem, "this server needs a password");
        return PASSWORD_MISSING;
    }
    if (!has_try_left(host, visitor, "passwords", now, problem)) {
        return PASSWORD_TRIES_SPENT;
    }
    if (strlen(password) >= PASSWORD_SIZE || !is_password(host->config.house.password, password)) {
        spend_try(host, visitor, now);
        problem_set(problem, "that is not this server's password");
        return PASSWORD_WRONG;
    }
    return PASSWORD_RIGHT;
}

bool gate_check_password(peer_t *peer, const char *password, micros_t now)
{
    const house_rules_t *house = &peer->host->config.house;
    if (!house->password[0] || (peer->people_count == 0 && !house_is_closed(house))) {
        return true;
    }
    problem_t problem;
    password_verdict_t verdict =
        gate_try_password(peer->host, peer->visitor, peer->is_private, password, now, &problem);
    if (verdict != PASSWORD_RIGHT) {
        peer_turn_away(peer, password_refusal_reason(verdict), problem.text);
    }
    return !peer->closing;
}

bool gate_check_host(peer_t *peer, const char *key, micros_t now, problem_t *problem)
{
    const server_config_t *config = &peer->host->config;
    if (!key[0]) {
        return FAIL(problem, "only the server's host can make, start or cancel a tournament; that "
                             "takes the key in host.key in its data folder");
    }
    if (!peer->is_private) {
        return FAIL(problem, "the host's key counts only over TLS");
    }
    /* This key is far too long to guess, and other users' wrong tries must not lock the host out.
     */
    if (origin_is_loopback(peer->origin) && is_password(config->host_keys.local, key)) {
        return true;
    }
    if (!has_try_left(peer->host, peer->visitor, "keys and passwords", now, problem)) {
        host_note_refusal(peer->host, REASON_PASSWORD_TRIES, now);
        return false;
    }
    if (!is_password(config->host_keys.lasting, key)) {
        spend_try(peer->host, peer->visitor, now);
        host_note_refusal(peer->host, REASON_PASSWORD, now);
        return FAIL(problem, "only the server's host can do that, and that is not the host's key");
    }
    return true;
}

bool gate_check_codes(peer_t *peer, const join_t *join, micros_t now)
{
    problem_t problem;
    for (int32_t i = 0; i < peer->people_count; i++) {
        if (join->codes[i][0] &&
            !has_try_left(peer->host, peer->visitor, "codes and passwords", now, &problem)) {
            peer_turn_away(peer, REASON_PASSWORD_TRIES, problem.text);
            return false;
        }
    }
    return true;
}

void gate_count_wrong_code(peer_t *peer, micros_t now)
{
    spend_try(peer->host, peer->visitor, now);
    host_note_refusal(peer->host, REASON_PASSWORD, now);
}

bool gate_admit_watcher(peer_t *peer)
{
    host_t *host = peer->host;
    if (host->stats.watchers >= host->config.limits.watchers) {
        PEER_TURN_AWAY(peer, REASON_WATCHERS,
                       "the server has reached its limit of %d watchers; try again later",
                       host->config.limits.watchers);
        return false;
    }
    peer->is_watcher = true;
    host->stats.watchers++;
    return true;
}
