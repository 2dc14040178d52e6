/* The page's files, which are built into the program. */
#pragma once

#include "server/http/request.h"
#include "server/http/response.h"

typedef struct assets assets_t;

/* A file is compressed when it is first asked for, so a server that nobody visits pays nothing. */
assets_t *assets_create(void);
void assets_destroy(assets_t *assets);

/* False if there is no file of that name. */
bool assets_serve(assets_t *assets, const char *name, const request_t *request,
                  response_t *response);
