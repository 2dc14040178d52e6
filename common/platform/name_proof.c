#include "platform/name_proof.h"

#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>

/* OpenSSL fails in these only when memory runs out, which ends the program as it does elsewhere. */

void name_secret_hash(const uint8_t salt[NAME_SALT_SIZE], const char *secret,
                      uint8_t hash[NAME_HASH_SIZE])
{
    bytes_t salted = {0};
    bytes_add(&salted, salt, NAME_SALT_SIZE);
    bytes_add_text(&salted, secret);
    if (!SHA256(salted.data, salted.size, hash)) {
        abort();
    }
    bytes_free(&salted);
}

void name_verifier(const uint8_t hash[NAME_HASH_SIZE], uint8_t verifier[NAME_HASH_SIZE])
{
    if (!SHA256(hash, NAME_HASH_SIZE, verifier)) {
        abort();
    }
}

static void make_mask(const uint8_t *verifier, const char *fingerprint, const char *new_secret,
                      uint8_t mask[NAME_PROOF_SIZE])
{
    bytes_t text = {0};
    bytes_printf(&text, "%s%s", fingerprint, new_secret);
    if (!HMAC(EVP_sha256(), verifier, NAME_HASH_SIZE, text.data, text.size, mask, NULL)) {
        abort();
    }
    bytes_free(&text);
}

static void apply_mask(const uint8_t *mask, const uint8_t *from, uint8_t *to)
{
    for (size_t i = 0; i < NAME_PROOF_SIZE; i++) {
        to[i] = from[i] ^ mask[i];
    }
}

void name_proof_make(const uint8_t hash[NAME_HASH_SIZE], const char *fingerprint,
                     const char *new_secret, uint8_t proof[NAME_PROOF_SIZE])
{
    uint8_t verifier[NAME_HASH_SIZE];
    uint8_t mask[NAME_PROOF_SIZE];
    name_verifier(hash, verifier);
    make_mask(verifier, fingerprint, new_secret, mask);
    apply_mask(mask, hash, proof);
}

bool name_proofs_fit(span_t proofs, const uint8_t verifier[NAME_HASH_SIZE], const char *fingerprint,
                     const char *new_secret)
{
    uint8_t mask[NAME_PROOF_SIZE];
    make_mask(verifier, fingerprint, new_secret, mask);
    for (size_t at = 0; at + NAME_PROOF_SIZE <= proofs.size; at += NAME_PROOF_SIZE) {
        uint8_t hash[NAME_HASH_SIZE];
        uint8_t tried[NAME_HASH_SIZE];
        apply_mask(mask, proofs.data + at, hash);
        name_verifier(hash, tried);
        if (CRYPTO_memcmp(tried, verifier, sizeof tried) == 0) {
            return true;
        }
    }
    return false;
}
