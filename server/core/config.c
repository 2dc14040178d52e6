#include "server/core/config.h"

#include <stdio.h>
#include <string.h>

#include "protocol/framing.h"

static void fill(int32_t *limit, int32_t usual)
{
    *limit = *limit ? *limit : usual;
}

limits_t limits_complete(limits_t limits)
{
    fill(&limits.connections, 12000);
    fill(&limits.connections_per_address, 1600);
    fill(&limits.sockets, INT32_MAX);
    fill(&limits.rooms, 4000);
    fill(&limits.rooms_per_address, 500);
    fill(&limits.heavy_rooms, 32);
    fill(&limits.heavy_rooms_per_address, 24);
    fill(&limits.arena_rooms, 8);
    fill(&limits.arena_rooms_per_address, 6);
    fill(&limits.heavy_mazes_per_minute, 120);
    fill(&limits.room_memory_mib, 1024);
    fill(&limits.watchers, 6000);
    fill(&limits.message_bytes, FRAME_SIZE_MAX);
    fill(&limits.messages_per_second, 200);
    fill(&limits.new_names_per_hour, 500);
    fill(&limits.password_tries_per_hour, 500);
    fill(&limits.results_per_minute, 100);
    fill(&limits.handshake_seconds, 8);
    fill(&limits.idle_seconds, 3600);
    fill(&limits.queued_kib, 128);
    fill(&limits.queued_total_mib, 32);
    fill(&limits.late_ms, 50);
    return limits;
}

void config_locate_page(const server_config_t *config, char page[PAGE_URL_SIZE])
{
    const char *address = config->identity.public_address;
    if (config->http.public_url[0] || !address[0]) {
        memcpy(page, config->http.public_url, PAGE_URL_SIZE);
        return;
    }
    char whole[INVITATION_SIZE];
    invitation_add_port(address, whole);
    snprintf(page, PAGE_URL_SIZE, "%s://%.*s/", config_scheme(config), PUBLIC_ADDRESS_SIZE + 8,
             whole);
}
