#include "platform/name_keys.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdlib.h>

/* OpenSSL fails in these only when memory runs out, which ends the program as it does elsewhere. */
static void require(bool done)
{
    if (!done) {
        abort();
    }
}

key_seed_t key_seed_of_secret(const uint8_t salt[NAME_SALT_SIZE], const char *secret)
{
    key_seed_t seed;
    bytes_t salted = {0};
    bytes_add(&salted, salt, NAME_SALT_SIZE);
    bytes_add_text(&salted, secret);
    require(SHA256(salted.data, salted.size, seed.bytes));
    bytes_free(&salted);
    return seed;
}

static EVP_PKEY *make_pair(const key_seed_t *seed, public_key_t *key)
{
    size_t size = sizeof key->bytes;
    EVP_PKEY *pair =
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, seed->bytes, sizeof seed->bytes);
    require(pair && EVP_PKEY_get_raw_public_key(pair, key->bytes, &size) == 1);
    return pair;
}

public_key_t key_of_seed(const key_seed_t *seed)
{
    public_key_t key;
    EVP_PKEY_free(make_pair(seed, &key));
    return key;
}

signature_t key_sign(const key_seed_t *seed, span_t statement)
{
    signature_t signature;
    size_t size = sizeof signature.bytes;
    EVP_PKEY *pair = make_pair(seed, &signature.key);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    require(context && EVP_DigestSignInit(context, NULL, NULL, NULL, pair) == 1 &&
            EVP_DigestSign(context, signature.bytes, &size, statement.data, statement.size) == 1);
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(pair);
    return signature;
}

const signer_t NATIVE_SIGNER = {key_of_seed, key_sign};

bool signature_is_valid(const signature_t *signature, span_t statement)
{
    EVP_PKEY *key = EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, signature->key.bytes,
                                                sizeof signature->key.bytes);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    require(key && context && EVP_DigestVerifyInit(context, NULL, NULL, NULL, key) == 1);
    bool is_valid = EVP_DigestVerify(context, signature->bytes, sizeof signature->bytes,
                                     statement.data, statement.size) == 1;
    ERR_clear_error();
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    return is_valid;
}

static bytes_t proof_statement(const char *fingerprint, const char *new_secret)
{
    bytes_t statement = {0};
    bytes_printf(&statement, "pacbattle proof %s %s", fingerprint, new_secret);
    return statement;
}

signature_t name_proof_make(const key_seed_t *seed, const char *fingerprint, const char *new_secret)
{
    bytes_t statement = proof_statement(fingerprint, new_secret);
    signature_t proof = key_sign(seed, bytes_span(&statement));
    bytes_free(&statement);
    return proof;
}

bool name_proof_is_valid(const signature_t *proof, const char *fingerprint, const char *new_secret)
{
    bytes_t statement = proof_statement(fingerprint, new_secret);
    bool is_valid = signature_is_valid(proof, bytes_span(&statement));
    bytes_free(&statement);
    return is_valid;
}
