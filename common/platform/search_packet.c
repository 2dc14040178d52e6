#include "platform/search_packet.h"

#include "base/text.h"

#include <string.h>

static const uint8_t MAGIC[] = {0x89, 'P', 'B', '?'};

enum { AT_KIND = 4, AT_VERSION = 5, AT_PORT = 6, AT_TOKEN = 8, AT_SERVER = 16, AT_NAME = 24 };

void search_packet_write(search_packet_kind_t kind, const search_packet_t *packet,
                         uint8_t bytes[SEARCH_PACKET_SIZE])
{
    memset(bytes, 0, SEARCH_PACKET_SIZE);
    memcpy(bytes, MAGIC, sizeof MAGIC);
    bytes[AT_KIND] = (uint8_t)kind;
    bytes[AT_VERSION] = SEARCH_VERSION;
    bytes[AT_PORT] = (uint8_t)(packet->port >> 8);
    bytes[AT_PORT + 1] = (uint8_t)packet->port;
    memcpy(bytes + AT_TOKEN, &packet->token, sizeof packet->token);
    memcpy(bytes + AT_SERVER, &packet->server, sizeof packet->server);
    text_copy((char *)bytes + AT_NAME, SEARCH_NAME_SIZE, packet->name);
}

bool search_packet_read(search_packet_kind_t kind, span_t bytes, search_packet_t *packet)
{
    const uint8_t *data = bytes.data;
    if (bytes.size < SEARCH_PACKET_SIZE || memcmp(data, MAGIC, sizeof MAGIC) != 0 ||
        data[AT_KIND] != kind || data[AT_VERSION] == 0) {
        return false;
    }
    packet->port = data[AT_PORT] << 8 | data[AT_PORT + 1];
    memcpy(&packet->token, data + AT_TOKEN, sizeof packet->token);
    memcpy(&packet->server, data + AT_SERVER, sizeof packet->server);
    span_t name = {data + AT_NAME, strnlen((const char *)data + AT_NAME, SEARCH_NAME_SIZE - 1)};
    text_copy_printable(packet->name, sizeof packet->name, name);
    return kind == SEARCH_QUERY || packet->port > 0;
}
