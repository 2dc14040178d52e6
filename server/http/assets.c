#include "server/http/assets.h"

#include "base/numbers.h"
#include "server/http/embedded_page.h"

#include <string.h>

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
        {".txt", TYPE_TEXT},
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

bool assets_serve(const char *name, const request_t *request, response_t *response)
{
    const page_file_t *file = find(name);
    if (!file) {
        return false;
    }
    response->type = type_of(file->name);
    /* The tag is weak, so that it stands for both encodings. */
    bytes_printf(&response->headers, "ETag: W/\"%s\"\r\nVary: Accept-Encoding\r\n",
                 EMBEDDED_PAGE.edition);
    const char *known = request->headers[HEADER_IF_NONE_MATCH];
    if (known && (strstr(known, EMBEDDED_PAGE.edition) || strcmp(known, "*") == 0)) {
        response->status = 304;
    } else if (file->gzipped.size < file->plain.size &&
               header_offers(request->headers[HEADER_ACCEPT_ENCODING], "gzip")) {
        bytes_add_text(&response->headers, "Content-Encoding: gzip\r\n");
        response->lasting_body = file->gzipped;
    } else {
        response->lasting_body = file->plain;
    }
    return true;
}
