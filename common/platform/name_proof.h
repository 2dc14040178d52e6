/* Proves that a player has a name's secret, without giving the secret away. The idea is SCRAM's.
 *
 * The secret and a salt give a *hash*, and the server keeps only a *verifier*, which is the hash of
 * that. A proof is the hash under a mask, which is made from the verifier, the certificate that the
 * client sees, and the secret that it sends now. So a proof is safe to offer to any server: one
 * with another certificate can neither use it nor pass it on. And the verifier alone makes no
 * proof. */
#pragma once

#include "protocol/room.h"

enum { NAME_HASH_SIZE = NAME_PROOF_SIZE };

/* SHA-256 of the salt and then the secret. */
void name_secret_hash(const uint8_t salt[NAME_SALT_SIZE], const char *secret,
                      uint8_t hash[NAME_HASH_SIZE]);

void name_verifier(const uint8_t hash[NAME_HASH_SIZE], uint8_t verifier[NAME_HASH_SIZE]);

void name_proof_make(const uint8_t hash[NAME_HASH_SIZE], const char *fingerprint,
                     const char *new_secret, uint8_t proof[NAME_PROOF_SIZE]);

/* Whether any of the proofs, which stand one after another, is of the verifier's secret. */
bool name_proofs_fit(span_t proofs, const uint8_t verifier[NAME_HASH_SIZE], const char *fingerprint,
                     const char *new_secret);
