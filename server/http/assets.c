#include "server/http/assets.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "data/embedded.h"
#include "page_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS, MEMORY_LEVEL = 8 };

extern const embedded_t EMBEDDED_PAGE;
static const char *const NAMES[] = {PAGE_NAMES};

typedef struct {
    bytes_t packed;
    char tag[32]; /* weak, so that it stands for both encodings */
} asset_t;

struct assets {
    asset_t files[COUNT_OF(NAMES)];
};

assets_t *assets_create(void)
{
    return alloc_zeroed(1, sizeof(assets_t));
}

void assets_destroy(assets_t *assets)
{
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        bytes_free(&assets->files[i].packed);
    }
    free(assets);
}

static const char *type_of(const char *name)
{
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", TYPE_SCRIPT},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".json", TYPE_JSON},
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

static void prepare(asset_t *asset, span_t content)
{
    z_stream stream = {.next_in = content.data, .avail_in = (uInt)content.size};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        abort(); /* out of memory */
    }
    for (int status = Z_OK; status == Z_OK;) {
        uint8_t block[4096];
        stream.next_out = block;
        stream.avail_out = sizeof block;
        status = deflate(&stream, Z_FINISH);
        bytes_add(&asset->packed, block, sizeof block - stream.avail_out);
    }
    deflateEnd(&stream);
    snprintf(asset->tag, sizeof asset->tag, "\"%zx-%lx\"", content.size,
             crc32(0, content.data, (uInt)content.size));
}

bool assets_serve(assets_t *assets, const char *name, const request_t *request,
                  response_t *response)
{
    size_t index = 0;
    while (index < COUNT_OF(NAMES) && strcmp(name, NAMES[index]) != 0) {
        index++;
    }
    if (index == COUNT_OF(NAMES)) {
        return false;
    }
    asset_t *asset = &assets->files[index];
    span_t content = EMBEDDED_PAGE.files[index].content;
    if (asset->packed.size == 0) {
        prepare(asset, content);
    }
    response->type = type_of(name);
    bytes_printf(&response->headers, "ETag: W/%s\r\nVary: Accept-Encoding\r\n", asset->tag);
    const char *known = request->headers[HEADER_IF_NONE_MATCH];
    if (known && (strstr(known, asset->tag) || strcmp(known, "*") == 0)) {
        response->status = 304;
    } else if (asset->packed.size < content.size &&
               header_offers(request->headers[HEADER_ACCEPT_ENCODING], "gzip")) {
        bytes_add_text(&response->headers, "Content-Encoding: gzip\r\n");
        response->lasting_body = bytes_span(&asset->packed);
    } else {
        response->lasting_body = content;
    }
    return true;
}
