#include "server/core/lobby/claims.h"

#include "base/text.h"
#include "protocol/names.h"
#include "server/core/net/admission.h"
#include "server/core/net/rate_limit.h"

#include <string.h>

bool join_is_returning(const join_t *join)
{
    return join->name_count > 0 && join->match[0] &&
           (join->purpose == JOIN_ROOM || join->purpose == JOIN_QUICK ||
            join->purpose == JOIN_DAILY);
}

/* Whether the link can show who the player is. */
static bool can_prove(const user_t *user)
{
    return user->peer.is_private || challenge_is_answered(&user->challenge);
}

static bool has_code(const user_t *user, const join_t *join, int32_t player)
{
    return (user->peer.is_private && join->codes[player][0]) ||
           public_key_is_set(&user->challenge.signatures.codes[player].key);
}

/* The salts let a client prove that it holds another secret of a name. */
static void refuse_taken_name(user_t *user, const join_t *join, const store_claimed_t *claimed,
                              int32_t taken)
{
    room_member_t *member = &user->member;
    const char *name = member->people[taken].name;
    error_text_t error;
    if (!can_prove(user)) {
        error_set(&error,
                  "the name \"%s\" is claimed on this server, and a link without TLS "
                  "cannot prove that it is yours; use TLS, or choose another",
                  name);
    } else if (has_code(user, join, taken)) {
        admission_count_wrong_guess(member->peer);
        error_set(
            &error,
            "the name \"%s\" belongs to someone, and that is not the code for it; a code works "
            "once, and for %d minutes",
            name, OFFERED_CODE_MINUTES);
    } else {
        error_set(&error,
                  "the name \"%s\" belongs to someone on this server; choose another, "
                  "or get a code for it on the device where you use it",
                  name);
    }
    uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE];
    for (int32_t i = 0; i < member->people_count; i++) {
        memcpy(salts[i], claimed->names[i].salt, NAME_SALT_SIZE);
    }
    refusal_t refusal = {.code = REFUSED_NAME_TAKEN};
    text_copy(refusal.text, sizeof refusal.text, error.text);
    if (member->peer->is_private) {
        refusal.salts = (span_t){(uint8_t *)salts, (size_t)member->people_count * NAME_SALT_SIZE};
    }
    peer_send(member->peer, MSG_REFUSAL, &refusal);
    peer_close(member->peer);
}

static void refuse_reserved_name(user_t *user, const join_t *join, int32_t reserved)
{
    peer_t *peer = &user->peer;
    const char *name = user->member.people[reserved].name;
    error_text_t error;
    if (!can_prove(user)) {
        error_set(&error, "the name \"%s\" is reserved, and its code counts only over TLS", name);
    } else if (has_code(user, join, reserved)) {
        admission_count_wrong_guess(peer);
        error_set(&error, "that is not the code for the name \"%s\"; the host can make a new one",
                  name);
    } else {
        error_set(&error,
                  "the name \"%s\" is reserved; give the code that the host has for it, or choose "
                  "another name",
                  name);
    }
    peer_refuse(peer, REFUSED_NAME_RESERVED, error.text);
}

bool claims_check_bans(room_member_t *member)
{
    for (int32_t i = 0; i < member->people_count; i++) {
        if (bans_cover_name(member->peer->net->config->bans, member->people[i].name)) {
            PEER_TURN_AWAY(member->peer, REASON_BANNED, "the host has banned the name \"%s\"",
                           member->people[i].name);
            return false;
        }
    }
    return true;
}

bool claims_take(user_t *user, const join_t *join, const store_claimed_t *claimed)
{
    room_member_t *member = &user->member;
    for (int32_t i = 0; i < member->people_count; i++) {
        const claimed_name_t *answer = &claimed->names[i];
        person_t *person = &member->people[i];
        if (answer->state == CLAIM_TAKEN) {
            refuse_taken_name(user, join, claimed, i);
            return false;
        }
        if (answer->state == CLAIM_RESERVED) {
            refuse_reserved_name(user, join, i);
            return false;
        }
        if (answer->state == CLAIM_OURS) {
            *person =
                (person_t){"", PLAYER_CLAIMED, answer->rating, answer->provisional, answer->ladder};
            text_copy(person->name, sizeof person->name, answer->name);
        }
    }
    /* A name that the host has changed has yet to be checked against the bans. */
    return claims_check_bans(member);
}

static void tell_of_names(room_member_t *member, const join_t *join)
{
    error_text_t notice;
    for (int32_t i = 0; i < member->people_count; i++) {
        const person_t *person = &member->people[i];
        if (!names_equal(person->name, join->names[i])) {
            error_set(&notice, "the host has changed your name from \"%s\" to \"%s\"",
                      join->names[i], person->name);
            peer_notify(member->peer, notice.text);
        }
        if (person->ladder != LADDER_ANY &&
            person->ladder != (int32_t)ladder_of(member->is_program)) {
            error_set(&notice,
                      "\"%s\" is rated among the %s, so a %s needs another name to be rated",
                      person->name, member->is_program ? "people" : "programs",
                      member->is_program ? "program" : "person");
            peer_notify(member->peer, notice.text);
        }
    }
}

claims_outcome_t claims_outcome_of(const store_reply_t *reply)
{
    if (reply->status == STORE_FAILED) {
        return CLAIMS_FAILED;
    }
    return reply->as.claimed.withheld ? CLAIMS_WITHHELD : CLAIMS_ANSWERED;
}

void claims_tell(room_member_t *member, const join_t *join, claims_outcome_t outcome)
{
    if (outcome == CLAIMS_UNASKED) {
        return;
    }
    tell_of_names(member, join);
    if (outcome == CLAIMS_FAILED) {
        peer_notify(member->peer, "the server cannot keep names just now, so you play as a guest");
    } else if (outcome == CLAIMS_WITHHELD) {
        net_count_refusal(member->peer->net, REASON_NEW_NAMES);
        error_text_t notice;
        error_set(
            &notice,
            "your address has reached its limit of %d new names an hour, so you play as a guest",
            member->peer->net->config->limits.new_names_per_hour);
        peer_notify(member->peer, notice.text);
    }
}

static rate_t name_rate(const peer_t *peer)
{
    return rate_per_hour(peer->net->config->limits.new_names_per_hour);
}

void claims_refund(peer_t *peer, int32_t paid, const store_claimed_t *claimed)
{
    for (int32_t i = 0; claimed && i < claimed->count; i++) {
        paid -= claimed->names[i].is_new;
    }
    if (peer->ip_usage && paid > 0) {
        peer->ip_usage->names_refilled_at -= paid * name_rate(peer).each;
    }
}

/* A secret or a code that others could have read on its way proves nothing, and must claim nothing.
 * A player who returns has only their signature checked, since the seat knows their names. */
static store_claim_t claim_of(const user_t *user, const join_t *join)
{
    store_claim_t claim = {.count = join_is_returning(join) ? 0 : user->member.people_count,
                           .signatures = user->challenge.signatures};
    for (int32_t i = 0; i < claim.count; i++) {
        name_claim_t *name = &claim.names[i];
        text_copy(name->name, sizeof name->name, user->member.people[i].name);
        if (user->peer.is_private) {
            text_copy(name->secret, sizeof name->secret, join->secrets[i]);
            text_copy(name->code, sizeof name->code, join->codes[i]);
        }
    }
    memcpy(claim.fingerprint, user->peer.net->config->fingerprint, SERVER_FINGERPRINT_SIZE);
    if (join->offer.size > 0) {
        memcpy(claim.offer.bytes, join->offer.data, sizeof claim.offer.bytes);
    }
    return claim;
}

static bool pay_for_names(peer_t *peer, int32_t count)
{
    return !peer->ip_usage || rate_limit_spend(&peer->ip_usage->names_refilled_at, name_rate(peer),
                                               count, peer->net->now);
}

/* Refuses the peer if it returns false. An offer is a write, so it counts as a new name. */
static bool may_ask_store(user_t *user, const join_t *join)
{
    peer_t *peer = &user->peer;
    bool tries_code =
        !join_is_returning(join) && (has_code(user, join, 0) || has_code(user, join, 1));
    bool has_signatures = challenge_is_answered(&user->challenge) || join->proofs.size > 0;
    if ((tries_code && !admission_may_try_code(peer)) ||
        (has_signatures && !admission_may_check_signatures(peer))) {
        return false;
    }
    if (join->offer.size > 0 && !pay_for_names(peer, 1)) {
        PEER_TURN_AWAY(peer, REASON_NEW_NAMES,
                       "your address has reached its limit of %d new names and codes an hour",
                       name_rate(peer).burst);
    }
    return !peer->closing;
}

void claims_ask(lobby_t *lobby, user_t *user, const join_t *join, span_t frame,
                user_answer_fn *on_claimed)
{
    if (!may_ask_store(user, join)) {
        return;
    }
    store_request_t request = {.kind = STORE_CLAIM, .as.claim = claim_of(user, join)};
    store_claim_t *claim = &request.as.claim;
    bytes_t proofs = {0};
    bytes_t statement = {0};
    bytes_add(&proofs, join->proofs.data, join->proofs.size);
    if (challenge_is_answered(&user->challenge)) {
        signing_add_statement(&statement, user->challenge.bytes, &claim->signatures.own.key, frame);
    }
    claim->proofs = bytes_span(&proofs);
    claim->statement = bytes_span(&statement);
    claim->only_known = join->purpose == JOIN_NAME || !pay_for_names(&user->peer, claim->count);
    int32_t paid = claim->only_known ? 0 : claim->count;
    user_request_t *pending = user_ask_store(user, &request, on_claimed);
    if (!pending) {
        bytes_free(&proofs);
        bytes_free(&statement);
        claims_refund(&user->peer, paid, NULL);
        peer_refuse(&user->peer, REFUSED_LIMIT, STORE_BUSY_TEXT);
        return;
    }
    pending->lobby = lobby;
    pending->proofs = proofs;
    pending->statement = statement;
    pending->names_paid = paid;
    user->joining = true;
    bytes_add(&pending->maze_text, join->maze_text.data, join->maze_text.size);
    pending->join = *join;
    pending->join.maze_text = bytes_span(&pending->maze_text);
    pending->join.proofs = pending->join.offer = (span_t){0};
    memset(pending->join.password, 0, sizeof pending->join.password);
    memset(pending->join.secrets, 0, sizeof pending->join.secrets);
}
