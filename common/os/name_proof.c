#include "os/name_proof.h"

#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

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

void name_proof_make(const uint8_t hash[NAME_HASH_SIZE], const char *fingerprint,
                     const char *new_secret, uint8_t proof[NAME_PROOF_SIZE])
{
    bytes_t text = {0};
    uint8_t mac[SHA256_DIGEST_LENGTH];
    bytes_printf(&text, "%s%s", fingerprint, new_secret);
    if (!HMAC(EVP_sha256(), hash, NAME_HASH_SIZE, text.data, text.size, mac, NULL)) {
        abort();
    }
    memcpy(proof, mac, NAME_PROOF_SIZE);
    bytes_free(&text);
}
