/* The server's side of a signed join: see protocol/signing.h. A connection asks for a challenge,
 * sends its signatures, and then joins. This module only collects those. The store checks them, on
 * its own thread. */
#pragma once

#include "server/core/net/peer.h"

/* Starts zeroed. */
typedef struct {
    bool is_sent;
    uint8_t bytes[CHALLENGE_SIZE];
    join_signatures_t signatures;
} challenge_t;

/* These refuse the peer if the message comes out of turn, or is not whole. */
void challenge_send(challenge_t *challenge, peer_t *peer);
void challenge_take_signatures(challenge_t *challenge, peer_t *peer, const signatures_t *sent);

static inline bool challenge_is_answered(const challenge_t *challenge)
{
    return public_key_is_set(&challenge->signatures.own.key);
}
