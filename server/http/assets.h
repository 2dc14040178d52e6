/* The page's files, which are built into the program. */
#pragma once

#include "server/http/request.h"
#include "server/http/response.h"

/* False if there is no file of that name. */
bool assets_serve(const char *name, const request_t *request, response_t *response);
