/* Writes a join with whatever shows that its names are the player's: secrets over a private link,
 * or signatures over any link. See protocol/signing.h. */
#pragma once

#include "protocol/messages.h"

/* A name with neither a secret nor a key is a guest's. */
typedef struct {
    /* Only a private link may carry these. */
    char secrets[LOCAL_PLAYERS_MAX][SECRET_SIZE];
    char password[PASSWORD_SIZE];
    bool has_other_secrets; /* so a name that is taken is worth a second join, with proofs */
    span_t proofs;          /* the likeliest first, since only as many are sent as fit */

    /* With a key they sign the join. Without one they are sent as they are, like the secrets. */
    char codes[LOCAL_PLAYERS_MAX][NAME_CODE_SIZE];

    bool has_key;
    key_seed_t key;         /* must be used with this one server alone */
    const signer_t *signer; /* needed with a key, or to offer a code */
} credentials_t;

/* `join` has everything else. `offered_code` may be empty. The challenge is read only if the
 * credentials have a key. */
void join_write(bytes_t *out, join_t join, const credentials_t *credentials,
                const char *offered_code, const uint8_t challenge[CHALLENGE_SIZE]);
