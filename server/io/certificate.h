/* The certificate that a server shows: the host's, or one that it makes and keeps. */
#pragma once

#include "platform/tls.h"

typedef struct {
    const char *certificate; /* the host's PEM file, with its chain; NULL for the server's own */
    const char *key;         /* NULL if it is in the same file */
    const char *own_path;    /* where the server keeps its own; empty if it has no folder */
    void (*log)(void *context, const char *line);
    void *context;
} certificate_options_t;

/* Logs the fingerprint. Release the result with SSL_CTX_free(). */
SSL_CTX *certificate_load(const certificate_options_t *options, error_text_t *error);
