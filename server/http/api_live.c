/* The routes that tell of the server as it is now. */
#include "protocol/framing.h"
#include "server/core/lobby/lobby.h"
#include "server/http/api.h"

void api_serve_server(exchange_t *exchange)
{
    const server_identity_t *identity = &server_config(exchange->web->server)->identity;
    response_set_json(&exchange->response,
                      json_pack("{so so so ss si sb}", "name", text_to_json(identity->name), "motd",
                                text_to_json(identity->motd), "address",
                                text_to_json(identity->public_address), "version", PRODUCT_VERSION,
                                "protocol", PROTOCOL_VERSION, "password", identity->password[0]));
}

static json_t *seat_to_json(const seat_info_t *seat)
{
    static const char *const KINDS[PLAYER_KINDS] = {"guest", "claimed", "bot"};
    return json_pack("{so ss so sb sb}", "name", text_to_json(seat->name), "kind",
                     KINDS[seat->kind], "rating", number_or_null(seat->rating > 0, seat->rating),
                     "provisional", seat->provisional, "bot",
                     seat->kind == PLAYER_BOT || seat->is_program);
}

static json_t *room_to_json(const room_info_t *room)
{
    static const char *const STATES[ROOM_STATES] = {"waiting", "playing", "finished"};
    json_t *players = json_array();
    for (int32_t seat = 0; seat < room->seat_count; seat++) {
        if (room->seats[seat].state != SEAT_EMPTY) {
            json_array_append_new(players, seat_to_json(&room->seats[seat]));
        }
    }
    /* A tournament's room keeps its empty seats for the entrants. */
    int32_t free_seats =
        room->tournament ? 0 : room->seat_count - (int32_t)json_array_size(players);
    return json_pack("{so ss ss so so sb ss? si so si so*}", "name", text_to_json(room->name),
                     "state", STATES[room->state], "mode", MODE_NAMES[room->settings.mode], "maze",
                     text_to_json(room->settings.maze), "match",
                     room->state == ROOM_WAITING ? json_null() : text_to_json(room->match), "rated",
                     room->rated, "unrated_reason",
                     room->unrated_reason ? unrated_reason_text(room->unrated_reason) : NULL,
                     "watchers", room->watchers, "players", players, "free_seats", free_seats,
                     "tournament", room->tournament ? json_integer(room->tournament) : NULL);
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
    json_t *list = json_array();
    for (int64_t i = 0; i < count; i++) {
        json_array_append_new(list, room_to_json(rooms[i]));
    }
    exchange_answer_page(exchange, json_pack("{si so}", "total", total, "rooms", list),
                         first + count < total ? first + count : 0);
}
