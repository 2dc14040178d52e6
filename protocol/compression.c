#include "protocol/compression.h"

#include "base/alloc.h"

#include <zlib.h>

void compression_pack(span_t plain, bytes_t *out)
{
    uLongf size = compressBound(plain.size);
    uint8_t *packed = alloc_zeroed(size, 1);
    if (compress2(packed, &size, plain.data, plain.size, Z_DEFAULT_COMPRESSION) != Z_OK) {
        alloc_fail(); /* with that much room, only memory can run out */
    }
    bytes_add(out, packed, size);
    alloc_free(packed);
}

bool compression_unpack(span_t packed, size_t size_max, bytes_t *out)
{
    bytes_free(out);
    *out = (bytes_t){.data = alloc_zeroed(size_max + 1, 1), .capacity = size_max + 1};
    uLongf size = out->capacity;
    uLong used = packed.size;
    bool whole = uncompress2(out->data, &size, packed.data, &used) == Z_OK && used == packed.size &&
                 size <= size_max;
    out->size = whole ? size : 0;
    return whole;
}
