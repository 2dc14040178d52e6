/* The functions of zlib that the client calls. The page does the work, in stand_ins.js. */
#include "client/web/module/boundary.h"

#include <stdint.h>
#include <zlib.h>

/* Both give the size of the result, or -1 if it does not fit or the input is not one whole
 * stream. */
IMPORT(stand_ins, deflate)
int32_t page_deflate(Bytef *packed, uLong capacity, const Bytef *plain, uLong plain_size);
IMPORT(stand_ins, inflate)
int32_t page_inflate(Bytef *plain, uLong capacity, const Bytef *packed, uLong packed_size);

/* Deflate adds a few bytes to the stream, and to each block that it cannot shrink. */
uLong compressBound(uLong sourceLen)
{
    return sourceLen + sourceLen / 1024 + 64;
}

int compress2(Bytef *dest, uLongf *destLen, const Bytef *source, uLong sourceLen, int level)
{
    (void)level;
    int32_t size = page_deflate(dest, *destLen, source, sourceLen);
    *destLen = size < 0 ? 0 : (uLongf)size;
    return size < 0 ? Z_BUF_ERROR : Z_OK;
}

int uncompress2(Bytef *dest, uLongf *destLen, const Bytef *source, uLong *sourceLen)
{
    int32_t size = page_inflate(dest, *destLen, source, *sourceLen);
    *destLen = size < 0 ? 0 : (uLongf)size;
    return size < 0 ? Z_DATA_ERROR : Z_OK;
}

uLong crc32(uLong crc, const Bytef *buf, uInt len)
{
    uint32_t sum = ~(uint32_t)crc;
    for (uInt i = 0; i < len; i++) {
        sum ^= buf[i];
        for (int bit = 0; bit < 8; bit++) {
            sum = (sum >> 1) ^ (sum & 1 ? 0xEDB88320U : 0);
        }
    }
    return ~sum;
}
