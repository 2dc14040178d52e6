#include "platform/fingerprint.h"

#include <openssl/x509.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789abcdef";

void hex_format(const void *bytes, size_t size, char *text)
{
    const uint8_t *from = bytes;
    for (size_t i = 0; i < size; i++) {
        *text++ = DIGITS[from[i] >> 4];
        *text++ = DIGITS[from[i] & 15];
    }
    *text = 0;
}

bool hex_is_exactly(const char *text, size_t digits)
{
    return strspn(text, DIGITS) == digits && !text[digits];
}

void fingerprint_of(const X509 *certificate, char fingerprint[FINGERPRINT_SIZE])
{
    uint8_t hash[EVP_MAX_MD_SIZE];
    if (!X509_digest(certificate, EVP_sha256(), hash, NULL)) {
        abort(); /* out of memory */
    }
    hex_format(hash, FINGERPRINT_SIZE / 2, fingerprint);
}

bool fingerprint_parse(const char *text, char fingerprint[FINGERPRINT_SIZE], error_text_t *error)
{
    char digits[FINGERPRINT_SIZE + 1] = "";
    size_t length = 0;
    for (const char *at = text; *at && length < FINGERPRINT_SIZE; at++) {
        if (!strchr(": \r\n", *at)) {
            digits[length++] = (char)(*at >= 'A' && *at <= 'F' ? *at - 'A' + 'a' : *at);
        }
    }
    if (!hex_is_exactly(digits, FINGERPRINT_SIZE - 1)) {
        return FAIL(error, "a fingerprint is 64 hexadecimal digits, not \"%s\"", text);
    }
    memcpy(fingerprint, digits, FINGERPRINT_SIZE);
    return true;
}
