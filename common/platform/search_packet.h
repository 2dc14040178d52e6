/* The two UDP packets of a search of the local network. Both are SEARCH_PACKET_SIZE bytes, so
 * nobody can use a server to make traffic larger:
 *
 *     4 magic, 1 kind, 1 version, 2 port (big-endian), 8 token, 8 server, 72 name (NUL-padded)
 *
 * A query leaves the port, server and name zero. Later versions may only append. */
#pragma once

#include "base/bytes.h"

#include <stdbool.h>

enum { SEARCH_PACKET_SIZE = 96, SEARCH_NAME_SIZE = 65, SEARCH_VERSION = 1 };

typedef enum { SEARCH_QUERY = 'Q', SEARCH_ANSWER = 'A' } search_packet_kind_t;

typedef struct {
    uint64_t token;  /* chosen by the searcher, and echoed */
    uint64_t server; /* tells a server that is heard twice from two servers */
    int32_t port;
    char name[SEARCH_NAME_SIZE]; /* printable */
} search_packet_t;

void search_packet_write(search_packet_kind_t kind, const search_packet_t *packet,
                         uint8_t bytes[SEARCH_PACKET_SIZE]);
bool search_packet_read(search_packet_kind_t kind, span_t bytes, search_packet_t *packet);
