/* How well a connection to a server is protected. */
#pragma once

#include "platform/fingerprint.h"

typedef enum {
    SECURITY_NONE_YET,
    SECURITY_PLAIN,    /* without TLS, to an unknown end: no secret or password is sent */
    SECURITY_LOOPBACK, /* it never leaves this computer, and any certificate passes */
    SECURITY_PINNED,   /* TLS, with a certificate that is remembered from the first visit */
    SECURITY_PUBLIC,   /* TLS, with a certificate that the system trusts for the host's name */
} security_kind_t;

typedef struct {
    security_kind_t kind;
    char fingerprint[FINGERPRINT_SIZE]; /* of the certificate shown; empty without TLS */

    /* The connection was given up for that reason. known_hosts_accept() lets the next one through.
     */
    bool certificate_changed;
    bool was_public;
    char remembered[FINGERPRINT_SIZE];

    error_text_t warning; /* empty, or what could not be kept on disk; also the scene's notice */
} security_t;
