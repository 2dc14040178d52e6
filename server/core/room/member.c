#include "server/core/room/member.h"

#include <string.h>

void member_welcome(room_member_t *member, const maze_catalog_t *catalog)
{
    const server_config_t *config = member->peer->net->config;
    welcome_t welcome = {
        .seat_count = member->seat_count,
        .epoch = member->input_queue.first_epoch,
        .people_count = member->people_count,
        .in_room = member->room != NULL,
        .predicts = member->predicts,
        .standard = config->standard,
    };
    memcpy(welcome.seats, member->seats, sizeof welcome.seats);
    memcpy(welcome.people, member->people, sizeof welcome.people);
    welcome.maze_count = maze_catalog_names(catalog, false, welcome.mazes);
    welcome.arena_count = maze_catalog_names(catalog, true, welcome.arenas);
    memcpy(welcome.server_name, config->identity.name, sizeof welcome.server_name);
    welcome.has_daily = server_has_daily(config);
    welcome.keeps_rooms = config->write_rooms != NULL;
    welcome.has_no_page = !config->http.enabled;
    welcome.has_password = config->identity.password[0] != 0;
    config_locate_page(config, welcome.page);
    memcpy(welcome.public_address, config->identity.public_address, sizeof welcome.public_address);
    if (ip_address_is_loopback(member->peer->ip)) {
        memcpy(welcome.listening, config->listening, sizeof welcome.listening);
    }
    memcpy(welcome.motd, config->identity.motd, sizeof welcome.motd);
    member->peer->welcomed = true;
    member->peer->is_player = member->seat_count > 0;
    peer_send(member->peer, MSG_WELCOME, &welcome);
}

bool member_has_seat(const room_member_t *member, int32_t seat)
{
    for (int32_t i = 0; i < member->seat_count; i++) {
        if (member->seats[i] == seat) {
            return true;
        }
    }
    return false;
}
