/* TLS 1.3 as a filter between plain bytes and bytes on the wire. It never touches a socket. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "platform/fingerprint.h"

#include <openssl/types.h>

enum { TLS_FIRST_BYTE = 0x16 };

typedef struct tls tls_t;

typedef enum {
    TLS_SHAKING_HANDS,
    TLS_OPEN,
    TLS_ENDED, /* in good order, by the other end */
    TLS_BROKEN,
} tls_state_t;

/* With the settings that both ends share. Release it with SSL_CTX_free(). */
SSL_CTX *tls_context_create(void);

tls_t *tls_accept(SSL_CTX *context);

/* Appends the first message to `wire`. Any certificate passes: judge it before sending anything. */
tls_t *tls_connect(const char *host, bytes_t *wire);
void tls_destroy(tls_t *tls);

/* Appends what the bytes held to `plain`, and what must be sent in answer to `wire`. */
tls_state_t tls_receive(tls_t *tls, span_t received, bytes_t *plain, bytes_t *wire,
                        error_text_t *error);

/* Whether this end has done its part of the handshake, which is all that is costly. */
bool tls_has_sent_finished(const tls_t *tls);

/* A record is about to be sent or received. See base/prefetch.h. */
void tls_prefetch(const tls_t *tls);

/* These need a finished handshake. */
bool tls_send(tls_t *tls, span_t plain, bytes_t *wire);
void tls_end(tls_t *tls, bytes_t *wire);

void tls_fingerprint(const tls_t *tls, char fingerprint[FINGERPRINT_SIZE]);

/* Whether the system's trust store vouches for the server's certificate under that DNS name or
 * IP address. */
bool tls_is_valid_for(const tls_t *tls, const char *host);

/* The first DNS name in the server's certificate, if the trust store vouches for it. */
bool tls_public_name(const tls_t *tls, char *name, size_t size);

/* OpenSSL's reason for its last failure on this thread, which it then forgets. */
const char *tls_take_error(void);
