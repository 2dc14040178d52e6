#include "client/web/module/signer.h"

#include "client/web/module/exports.h"

IMPORT(signer, key_of_seed) void page_key_of_seed(const uint8_t *seed, uint8_t *key);
IMPORT(signer, sign)
void page_sign(const uint8_t *seed, const uint8_t *statement, size_t size, uint8_t *signature);

static public_key_t key_of_seed(const key_seed_t *seed)
{
    public_key_t key;
    page_key_of_seed(seed->bytes, key.bytes);
    return key;
}

static signature_t sign(const key_seed_t *seed, span_t statement)
{
    signature_t signature = {.key = key_of_seed(seed)};
    page_sign(seed->bytes, statement.data, statement.size, signature.bytes);
    return signature;
}

const signer_t PAGE_SIGNER = {key_of_seed, sign};

/* A code from so many random bytes, or NULL if they are too few. It lasts until the next call. */
EXPORTED(const char *, web_name_code, const uint8_t *random, size_t size)
{
    static char code[NAME_CODE_SIZE];
    if (size < NAME_CODE_LETTERS) {
        return NULL;
    }
    name_code_make(random, code);
    return code;
}
