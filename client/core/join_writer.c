#include "client/core/join_writer.h"

#include "protocol/codec.h"

#include <string.h>

static span_t span_of_signature(const signature_t *signature)
{
    return (span_t){(const uint8_t *)signature, sizeof *signature};
}

static void write_signatures(bytes_t *out, const join_t *join, const credentials_t *credentials,
                             const uint8_t challenge[CHALLENGE_SIZE])
{
    bytes_t encoded = {0};
    bytes_t statement = {0};
    public_key_t own = credentials->signer->key_of_seed(&credentials->key);
    codec_write(&encoded, MSG_JOIN, MESSAGE_RECORDS[MSG_JOIN], join);
    signing_add_statement(&statement, challenge, &own, bytes_span(&encoded));

    join_signatures_t made = {
        .own = credentials->signer->sign(&credentials->key, bytes_span(&statement))};
    signatures_t message = {.own = span_of_signature(&made.own)};
    for (int32_t i = 0; i < join->name_count; i++) {
        if (credentials->codes[i][0]) {
            key_seed_t seed = name_code_seed(credentials->codes[i]);
            made.codes[i] = credentials->signer->sign(&seed, bytes_span(&statement));
            message.codes[i] = span_of_signature(&made.codes[i]);
        }
    }
    message_write(out, MSG_SIGNATURES, &message);
    bytes_free(&statement);
    bytes_free(&encoded);
}

void join_write(bytes_t *out, join_t join, const credentials_t *credentials,
                const char *offered_code, const uint8_t challenge[CHALLENGE_SIZE])
{
    public_key_t offer;
    if (offered_code[0]) {
        key_seed_t seed = name_code_seed(offered_code);
        offer = credentials->signer->key_of_seed(&seed);
        join.offer = (span_t){offer.bytes, sizeof offer.bytes};
    }
    memcpy(join.password, credentials->password, sizeof join.password);
    if (credentials->has_key) {
        write_signatures(out, &join, credentials, challenge);
    } else {
        memcpy(join.secrets, credentials->secrets, sizeof join.secrets);
        memcpy(join.codes, credentials->codes, sizeof join.codes);
        join.proofs = credentials->proofs;
    }
    message_write(out, MSG_JOIN, &join);
}
