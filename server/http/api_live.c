/* The routes that tell of the server as it is now. */
#include "base/text.h"
#include "protocol/framing.h"
#include "server/core/lobby/lobby.h"
#include "server/http/api.h"

void api_serve_server(exchange_t *exchange)
{
    const server_identity_t *identity = &server_config(exchange->web->server)->identity;
    bytes_t *out = &exchange->response.body;
    bytes_add_text(out, "{\"name\":");
    text_add_json(out, identity->name);
    bytes_add_text(out, ",\"motd\":");
    text_add_json(out, identity->motd);
    bytes_add_text(out, ",\"address\":");
    text_add_json(out, identity->public_address);
    bytes_printf(out, ",\"version\":\"" PRODUCT_VERSION "\",\"protocol\":%d,\"password\":%s}\n",
                 PROTOCOL_VERSION, json_truth(identity->password[0]));
}

static void add_seat(bytes_t *out, const seat_info_t *seat)
{
    static const char *const KINDS[PLAYER_KINDS] = {"guest", "claimed", "bot"};
    bytes_add_text(out, "{\"name\":");
    text_add_json(out, seat->name);
    bytes_printf(out, ",\"kind\":\"%s\",\"rating\":", KINDS[seat->kind]);
    if (seat->rating > 0) {
        bytes_printf(out, "%d", seat->rating);
    } else {
        bytes_add_text(out, "null");
    }
    bytes_printf(out, ",\"provisional\":%s,\"bot\":%s}", json_truth(seat->provisional),
                 json_truth(seat->kind == PLAYER_BOT || seat->is_program));
}

static void add_room(bytes_t *out, const room_info_t *room)
{
    static const char *const STATES[ROOM_STATES] = {"waiting", "playing", "finished"};
    bytes_add_text(out, "{\"name\":");
    text_add_json(out, room->name);
    bytes_printf(out, ",\"state\":\"%s\",\"mode\":\"%s\",\"maze\":", STATES[room->state],
                 MODE_NAMES[room->settings.mode]);
    text_add_json(out, room->settings.maze);
    bytes_add_text(out, ",\"match\":");
    if (room->state == ROOM_WAITING) {
        bytes_add_text(out, "null");
    } else {
        text_add_json(out, room->match);
    }
    bytes_printf(out, ",\"rated\":%s,\"unrated_reason\":", json_truth(room->rated));
    if (room->unrated_reason) {
        text_add_json(out, unrated_reason_text(room->unrated_reason));
    } else {
        bytes_add_text(out, "null");
    }
    bytes_printf(out, ",\"watchers\":%d,\"players\":[", room->watchers);
    int32_t taken = 0;
    for (int32_t seat = 0; seat < room->seat_count; seat++) {
        if (room->seats[seat].state != SEAT_EMPTY) {
            bytes_add_text(out, taken++ ? "," : "");
            add_seat(out, &room->seats[seat]);
        }
    }
    if (room->tournament) { /* whose seats are kept for its entrants */
        bytes_printf(out, "],\"free_seats\":0,\"tournament\":%d}", room->tournament);
    } else {
        bytes_printf(out, "],\"free_seats\":%d}", room->seat_count - taken);
    }
}

void api_serve_rooms(exchange_t *exchange)
{
    int64_t first = 0;
    if (!exchange_read_cursor(exchange, &first)) {
        return;
    }
    const room_info_t *rooms[API_ROOMS_MAX];
    int32_t total = lobby_page(server_lobby(exchange->web->server), first, rooms, API_ROOMS_MAX);
    int64_t count = min_i64(total - first, API_ROOMS_MAX);
    bytes_t *out = &exchange->response.body;
    bytes_printf(out, "{\"total\":%d,\"rooms\":[", total);
    for (int64_t i = 0; i < count; i++) {
        bytes_add_text(out, i ? "," : "");
        add_room(out, rooms[i]);
    }
    exchange_end_page(exchange, first + count < total ? first + count : 0);
}
