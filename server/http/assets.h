/* The page's files, which are built into the program. */
#pragma once

#include "server/http/request.h"
#include "server/http/response.h"

#define ASSETS_FOLDER "/assets/"

/* The one file that a browser asks about on every visit. It names the edition of the others. */
void assets_serve_index(const request_t *request, response_t *response);

/* `path` is EDITION/NAME. Another edition is 410, by which an open page learns of an upgrade. */
void assets_serve(const char *path, const request_t *request, response_t *response);
