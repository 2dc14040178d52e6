#include "server/core/lobby/challenge.h"

#include <string.h>

void challenge_send(challenge_t *challenge, peer_t *peer)
{
    if (challenge->is_sent) {
        peer_refuse(peer, REFUSED_REQUEST, "a connection gets only one challenge");
        return;
    }
    const int64_t random[] = {server_seed(peer->net->config), server_seed(peer->net->config)};
    _Static_assert(sizeof random == CHALLENGE_SIZE, "they fill the challenge");
    memcpy(challenge->bytes, random, CHALLENGE_SIZE);
    challenge->is_sent = true;
    peer_send(peer, MSG_CHALLENGE, &(challenge_message_t){{challenge->bytes, CHALLENGE_SIZE}});
}

/* One that is left out stays zeroed. */
static bool read_signature(span_t sent, signature_t *signature)
{
    if (sent.size == sizeof *signature) {
        memcpy(signature, sent.data, sizeof *signature);
    }
    return sent.size == 0 || public_key_is_set(&signature->key);
}

void challenge_take_signatures(challenge_t *challenge, peer_t *peer, const signatures_t *sent)
{
    if (!challenge->is_sent || challenge_is_answered(challenge)) {
        peer_refuse(peer, REFUSED_REQUEST, "signatures come once, after the challenge");
        return;
    }
    bool is_whole = sent->own.size > 0 && read_signature(sent->own, &challenge->signatures.own);
    for (int32_t i = 0; i < LOCAL_PLAYERS_MAX; i++) {
        is_whole &= read_signature(sent->codes[i], &challenge->signatures.codes[i]);
    }
    if (!is_whole) {
        peer_refuse(peer, REFUSED_REQUEST, "a signature is a key of 32 bytes, and 64 bytes more");
    }
}
