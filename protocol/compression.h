/* zlib streams, for the few things that are large. */
#pragma once

#include "base/bytes.h"

#include <stdbool.h>

/* Appends the packed form. */
void compression_pack(span_t plain, bytes_t *out);

/* Replaces `out`, which the caller frees either way. False unless it is one whole stream that
 * unpacks to at most `size_max`. */
bool compression_unpack(span_t packed, size_t size_max, bytes_t *out);
