/* The certificate that a server shows: the host's, or one that it makes and keeps. */
#pragma once

#include "platform/tls.h"
#include "server/io/configuration.h"

/* `own_path` is where the server keeps its own, and is empty if it has no folder. Logs the
 * fingerprint. Release the result with SSL_CTX_free(). */
SSL_CTX *certificate_load(const configuration_t *configuration, const char *own_path,
                          error_text_t *error);
