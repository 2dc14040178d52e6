/* The keys that own names, by way of OpenSSL's Ed25519. See protocol/signing.h.
 *
 * A secret and its name's salt give the seed of a key, so a server keeps only public keys. A
 * *proof* shows a secret without giving it away. It is that key's signature of the certificate that
 * the client sees, and of the secret that it sends now. So a proof is safe to offer to any server:
 * one with another certificate can neither use it nor pass it on. */
#pragma once

#include "protocol/signing.h"

key_seed_t key_seed_of_secret(const uint8_t salt[NAME_SALT_SIZE], const char *secret);
public_key_t key_of_seed(const key_seed_t *seed);

signature_t key_sign(const key_seed_t *seed, span_t statement);
bool signature_is_valid(const signature_t *signature, span_t statement);

extern const signer_t NATIVE_SIGNER;

signature_t name_proof_make(const key_seed_t *seed, const char *fingerprint,
                            const char *new_secret);
bool name_proof_is_valid(const signature_t *proof, const char *fingerprint, const char *new_secret);
