/* What a starting server tells its host about inviting people. */
#pragma once

#include "server/io/service.h"

/* Logs a warning if browsers could not give the password. In a terminal, also prints the invitation
 * and its QR code. */
void banner_show(const service_t *service);
