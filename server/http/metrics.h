/* The server's figures, in Prometheus's text format. They name no room, player or address. */
#pragma once

#include "server/http/web.h"

void metrics_add(bytes_t *out, const web_t *web);
