#include "protocol/signing.h"

#include "base/text.h"

#include <string.h>

/* These texts are part of the protocol, so they do not follow the product's name. */
#define JOIN_LABEL "pacbattle join "
#define CODE_LABEL "pacbattle code "

/* No two of these look alike. */
static const char ALPHABET[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

enum { GROUP_LETTERS = 4 };

bool public_keys_equal(const public_key_t *one, const public_key_t *other)
{
    return memcmp(one->bytes, other->bytes, sizeof one->bytes) == 0;
}

bool public_key_is_set(const public_key_t *key)
{
    static const public_key_t none;
    return !public_keys_equal(key, &none);
}

void signing_add_statement(bytes_t *out, const uint8_t challenge[CHALLENGE_SIZE],
                           const public_key_t *own, span_t join)
{
    bytes_add_text(out, JOIN_LABEL);
    bytes_add(out, challenge, CHALLENGE_SIZE);
    bytes_add(out, own->bytes, sizeof own->bytes);
    bytes_add(out, join.data, join.size);
}

void name_code_make(const uint8_t random[NAME_CODE_LETTERS], char code[NAME_CODE_SIZE])
{
    memset(code, 0, NAME_CODE_SIZE);
    for (size_t i = 0, length = 0; i < NAME_CODE_LETTERS; i++) {
        if (i > 0 && i % GROUP_LETTERS == 0) {
            code[length++] = '-';
        }
        code[length++] = ALPHABET[random[i] % strlen(ALPHABET)];
    }
}

/* Ed25519 hashes its seed, so the text itself will do. */
key_seed_t name_code_seed(const char *typed)
{
    key_seed_t seed;
    char text[sizeof seed.bytes + 1] = CODE_LABEL;
    size_t length = strlen(text);
    for (; *typed && length < sizeof seed.bytes; typed++) {
        if (*typed != '-' && *typed != ' ') {
            text[length++] = *typed;
        }
    }
    text_to_upper(text + strlen(CODE_LABEL));
    memcpy(seed.bytes, text, sizeof seed.bytes);
    return seed;
}
