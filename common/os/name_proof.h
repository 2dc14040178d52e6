/* Showing that one holds a name's secret, without giving the secret away.
 *
 * A server keeps a salted hash of each secret. A proof is made from that hash, the certificate that
 * the client sees, and the secret that it sends now. So it is safe to offer to any server: one with
 * another certificate can neither use it nor pass it on. */
#pragma once

#include "protocol/room.h"

enum { NAME_HASH_SIZE = 32 };

/* SHA-256 of the salt and then the secret. */
void name_secret_hash(const uint8_t salt[NAME_SALT_SIZE], const char *secret,
                      uint8_t hash[NAME_HASH_SIZE]);

/* The start of HMAC-SHA-256, with the hash as its key, of the fingerprint and then the new secret.
 */
void name_proof_make(const uint8_t hash[NAME_HASH_SIZE], const char *fingerprint,
                     const char *new_secret, uint8_t proof[NAME_PROOF_SIZE]);
