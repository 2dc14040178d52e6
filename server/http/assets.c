#include "server/http/assets.h"

#include "base/numbers.h"
#include "server/http/embedded_page.h"

#include <string.h>

#define VARY "Vary: Accept-Encoding\r\n"

static const char *type_of(const char *name)
{
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", TYPE_SCRIPT},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".json", TYPE_JSON},
        {".wasm", "application/wasm"},
        {".md", TYPE_TEXT},
    };
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; i < COUNT_OF(TYPES) && extension; i++) {
        if (strcmp(extension, TYPES[i][0]) == 0) {
            return TYPES[i][1];
        }
    }
    return "application/octet-stream";
}

static const page_file_t *find(const char *name)
{
    for (size_t i = 0; i < EMBEDDED_PAGE.count; i++) {
        if (strcmp(name, EMBEDDED_PAGE.files[i].name) == 0) {
            return &EMBEDDED_PAGE.files[i];
        }
    }
    return NULL;
}

static void send_file(const page_file_t *file, const request_t *request, response_t *response)
{
    bool packs = file->gzipped.size < file->plain.size &&
                 header_offers(request->headers[HEADER_ACCEPT_ENCODING], "gzip");
    response->type = type_of(file->name);
    response->lasting_body = packs ? file->gzipped : file->plain;
    bytes_add_text(&response->headers, packs ? "Content-Encoding: gzip\r\n" : "");
}

void assets_serve_index(const request_t *request, response_t *response)
{
    /* The tag is weak, so that it stands for both encodings. */
    bytes_printf(&response->headers, "ETag: W/\"%s\"\r\n" VARY, EMBEDDED_PAGE.edition);
    const char *known = request->headers[HEADER_IF_NONE_MATCH];
    if (known && (strstr(known, EMBEDDED_PAGE.edition) || strcmp(known, "*") == 0)) {
        response->status = 304;
    } else {
        send_file(find("index.html"), request, response);
    }
}

void assets_serve(const char *path, const request_t *request, response_t *response)
{
    size_t length = strlen(EMBEDDED_PAGE.edition);
    if (strncmp(path, EMBEDDED_PAGE.edition, length) != 0 || path[length] != '/') {
        response_fail(response, 410, "this file belongs to another release: load the page again");
        return;
    }
    const page_file_t *file = find(path + length + 1);
    if (!file) {
        response_fail(response, 404, "there is nothing at %s", request->path);
        return;
    }
    response->is_immutable = true;
    bytes_add_text(&response->headers, VARY);
    send_file(file, request, response);
}
