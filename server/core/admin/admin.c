#include "server/core/admin/admin.h"

#include "base/text.h"
#include "server/core/lobby/room_table.h"
#include "server/core/room/seating.h"

#include <string.h>

static bool is_same_quiz(const quiz_t *a, const quiz_t *b)
{
    if (!a || !b || a->count != b->count) {
        return a == b;
    }
    for (int32_t i = 0; i < a->count; i++) {
        if (strcmp(a->questions[i].text, b->questions[i].text) != 0) {
            return false;
        }
    }
    return true;
}

/* A deck knows its questions by their places. One that has been asked is a copy, and stands. */
static void shuffle_decks(lobby_t *lobby)
{
    LIST_EACH (node, &lobby->rooms) {
        if (LOBBY_ROOM(node)->game) {
            LOBBY_ROOM(node)->game->deck =
                (quiz_deck_t){.seed = (uint64_t)server_seed(lobby->state)};
        }
    }
}

void admin_reconfigure(server_t *server, const server_config_t *config)
{
    lobby_t *lobby = server_lobby(server);
    server_state_t *state = lobby->state;
    if (!is_same_quiz(state->config.quiz, config->quiz)) {
        shuffle_decks(lobby);
    }
    state->config.quiz = config->quiz;
    state->config.limits = limits_complete(config->limits);
    state->config.identity = config->identity;
    state->config.http = config->http;
    state->config.standard = config->standard;
    state->config.refuses_mazes = config->refuses_mazes;
    memcpy(state->config.fingerprint, config->fingerprint, sizeof config->fingerprint);
    maze_catalog_free(&state->catalog);
    maze_catalog_init(&state->catalog, config->mazes, config->maze_count);
}

static const char *role_of(const peer_t *peer)
{
    return peer->is_watcher ? "watcher" : peer->room && peer->seat_count > 0 ? "player" : "lobby";
}

static const char *state_of(const room_t *room)
{
    return !room                     ? ""
           : room_is_playing(room)   ? "playing"
           : room_shows_result(room) ? "finished"
                                     : "waiting";
}

void admin_list(server_t *server, connection_visitor_fn *visit, void *context, micros_t now)
{
    LIST_EACH (node, &server_lobby(server)->state->peers) {
        const peer_t *peer = SERVER_PEER(node);
        if (!peer->closing) {
            visit(context, &(connection_facts_t){
                               .room = peer->room ? peer->room->info.name : "",
                               .role = role_of(peer),
                               .state = state_of(peer->room),
                               .people_count = peer->people_count,
                               .people = peer->people,
                               .ip = peer->ip,
                               .connected_for = now - peer->opened,
                           });
        }
    }
}

/* A seat may show the name with a number after it, and that is the one that a host sees. */
static bool is_covered(const peer_t *peer, const ban_t *ban)
{
    bool covered = ban_covers_ip(ban, peer->ip);
    for (int32_t i = 0; i < peer->people_count; i++) {
        covered |= ban_covers_name(ban, peer->people[i].name);
    }
    for (int32_t i = 0; peer->room && i < peer->seat_count; i++) {
        covered |= ban_covers_name(ban, peer->room->info.seats[peer->seats[i]].name);
    }
    return covered;
}

int32_t admin_kick(server_t *server, const ban_t *whom, const char *words, micros_t now)
{
    server_state_t *state = server_lobby(server)->state;
    state->now = now;
    int32_t count = 0;
    LIST_EACH (node, &state->peers) {
        peer_t *peer = SERVER_PEER(node);
        if (!peer->closing && is_covered(peer, whom)) {
            count++;
            peer_refuse(peer, REFUSED_BY_HOST, words);
            if (peer->room) {
                seating_leave(peer->room, peer, now);
            }
        }
    }
    return count;
}

void admin_revoke_seats(server_t *server, const ban_t *whom)
{
    LIST_EACH (node, &server_lobby(server)->rooms) {
        seat_t *seats = LOBBY_ROOM(node)->seats;
        for (seat_t *seat = seats; seat < seats + SEATS_MAX; seat++) {
            if (!seat->peer && seat->key[0] && ban_covers_name(whom, seat->last.name)) {
                memset(seat->key, 0, sizeof seat->key);
            }
        }
    }
}

const char *admin_find_match_with(server_t *server, const char *name)
{
    LIST_EACH (node, &server_lobby(server)->rooms) {
        const room_t *room = LOBBY_ROOM(node);
        if (room_is_playing(room) && seating_has_name(room, NO_SEAT, name)) {
            return room->info.name;
        }
    }
    return NULL;
}

static void put_out_of_room(peer_t *peer, micros_t now)
{
    if (!list_is_empty(&peer->television_node)) {
        seating_leave(peer->room, peer, now);
        peer_welcome(peer);
        return;
    }
    peer_refuse(peer, REFUSED_BY_HOST, "the host has closed this room");
    list_remove(&peer->room_node);
    peer->room = NULL;
}

bool admin_close_room(server_t *server, const char *typed, micros_t now, error_text_t *error)
{
    lobby_t *lobby = server_lobby(server);
    char name[ROOM_NAME_SIZE];
    if (!room_name_check(typed, error)) {
        return false;
    }
    text_copy(name, sizeof name, typed);
    text_to_upper(name);
    room_t *room = room_table_find(lobby, name);
    if (!room) {
        return FAIL(error, "there is no room %s", name);
    }
    if (room->is_awaited) {
        return FAIL(error,
                    "room %s has a match of tournament %d; kick a player, or cancel the tournament",
                    name, room->info.tournament);
    }
    if (room_is_playing(room) && room->game->saving) {
        return FAIL(error, "the result of room %s is being saved; try again in a moment", name);
    }
    lobby->state->now = now;
    lobby->state->stats.matches -= room_is_playing(room);
    LIST_EACH (node, &room->peers) {
        put_out_of_room(ROOM_PEER(node), now);
    }
    room_table_close(lobby, room);
    lobby->listing.size = 0;
    return true;
}

static void add_text(bytes_t *texts, const char *text)
{
    bytes_add(texts, text, strlen(text) + 1);
}

store_screen_t admin_screen(server_t *server)
{
    const server_state_t *state = server_lobby(server)->state;
    const bans_t *bans = state->config.bans;
    store_screen_t screen = {0};
    for (int32_t i = 0; bans && i < bans->count; i++) {
        if (bans->items[i].name[0]) {
            add_text(&screen.banned_keys, bans->items[i].key);
        }
    }
    add_text(&screen.maze_names, RANDOM_MAZE);
    for (int32_t i = 0; i < state->catalog.count; i++) {
        add_text(&screen.maze_names, state->catalog.mazes[i]->name);
    }
    return screen;
}

int32_t admin_announce(server_t *server, const char *text)
{
    int32_t count = 0;
    LIST_EACH (node, &server_lobby(server)->state->peers) {
        if (SERVER_PEER(node)->welcomed && !SERVER_PEER(node)->closing) {
            peer_notify(SERVER_PEER(node), text);
            count++;
        }
    }
    return count;
}

void admin_drain(server_t *server, int32_t seconds)
{
    server_lobby(server)->state->stats.draining = true;
    error_text_t notice;
    error_set(&notice, "the server is shutting down; running matches have %d s to finish", seconds);
    admin_announce(server, notice.text);
}
