#include "server/core/lobby/join.h"

#include "base/text.h"
#include "protocol/names.h"
#include "server/core/lobby/lobby.h"
#include "server/core/lobby/quick_match.h"
#include "server/core/net/admission.h"
#include "server/core/net/capacity.h"
#include "server/core/room/seating.h"
#include "server/core/store_requests.h"
#include "server/core/tournament/scheduler.h"

#include <string.h>

static bool check_join(join_t *join, error_text_t *error)
{
    for (int32_t i = 0; i < join->name_count; i++) {
        if (!name_normalise(join->names[i], join->names[i], error)) {
            return false;
        }
    }
    if (join->seat_key[0] && strlen(join->seat_key) < SEAT_KEY_MIN) {
        return FAIL(error, "a seat key needs at least %d characters", SEAT_KEY_MIN);
    }
    if (join->purpose == JOIN_QUICK && (join->name_count == 0 || join->maze_text.size > 0)) {
        return FAIL(error, "a quick match takes a name, and one of the server's own mazes");
    }
    if (join->purpose == JOIN_ROOM && !room_name_check(join->room, error)) {
        return false;
    }
    text_to_upper(join->room);
    /* The way to a seat in a tournament's room is through the lobby. */
    if (join->purpose == JOIN_ROOM && join->name_count > 0 && tournament_of_room_name(join->room)) {
        join->purpose = JOIN_BROWSE;
    }
    return true;
}

/* The room that the join names, or else the quick match that it says it was in. */
static room_t *former_room(lobby_t *lobby, const join_t *join)
{
    if (join->purpose == JOIN_ROOM) {
        return room_table_find(lobby, join->room);
    }
    LIST_EACH (node, &lobby->rooms) {
        if (strcmp(LOBBY_ROOM(node)->last_result.match, join->match) == 0) {
            return LOBBY_ROOM(node);
        }
    }
    return NULL;
}

static bool is_owed_result(const room_t *room, const join_t *join)
{
    return room && join->match[0] && strcmp(room->last_result.match, join->match) == 0;
}

/* A client may not know a room that the server chose for it, if it has just been restarted. */
static bool resume(lobby_t *lobby, peer_t *peer, const join_t *join, micros_t now)
{
    if (peer->people_count == 0) {
        return false;
    }
    if (join->purpose == JOIN_ROOM) {
        room_t *room = room_table_find(lobby, join->room);
        return room && seating_resume(room, peer, join->match, now);
    }
    LIST_EACH (node, &lobby->rooms) {
        const room_info_t *info = &LOBBY_ROOM(node)->info;
        if ((join->purpose == JOIN_BROWSE ? info->tournament : info->quick) &&
            seating_resume(LOBBY_ROOM(node), peer, join->match, now)) {
            return true;
        }
    }
    return false;
}

/* A result that is still on show comes with the room, and any other ahead of it. */
static void come_back(lobby_t *lobby, peer_t *peer, const join_t *join, micros_t now)
{
    const room_t *room = former_room(lobby, join);
    bool owed = is_owed_result(room, join);
    if (owed && !room_shows_result(room)) {
        peer_send(peer, MSG_RESULT, &room->last_result);
    }
    if (resume(lobby, peer, join, now)) {
        return;
    }
    if (owed && room_shows_result(room)) {
        peer_send(peer, MSG_RESULT, &room->last_result);
    }
    peer_refuse(peer, REFUSED_REQUEST, "your seat was given up while you were away");
}

static void watch(room_t *room, peer_t *peer, const join_t *join)
{
    bool was_here = room && join->match[0] && strcmp(join->match, room->info.match) == 0;
    if (is_owed_result(room, join) && !room_shows_result(room)) {
        peer_send(peer, MSG_RESULT, &room->last_result);
    }
    if (room && (was_here || room->is_awaited || !room_is_deserted(room))) {
        if (admission_add_watcher(peer)) {
            seating_watch(room, peer);
        }
        return;
    }
    error_text_t error;
    error_set(&error, "nobody is playing in room %s on this server", join->room);
    peer_refuse(peer, REFUSED_NO_ROOM, error.text);
}

/* The defaults are no wish: they are what a client sends that only wants to join. */
static bool wished_otherwise(const room_t *room, const join_t *join)
{
    error_text_t error;
    settings_t wished = join->settings;
    settings_t defaults = {0};
    standard_apply(&wished, &room->state->config.standard);
    standard_apply(&defaults, &room->state->config.standard);
    return join->maze_text.size > 0 ||
           (settings_complete(&wished, &error) && settings_complete(&defaults, &error) &&
            !settings_equal(&wished, &defaults) && !settings_equal(&wished, &room->info.settings));
}

/* Whoever finds a room deserted sets it up anew. */
static void enter(room_t *room, peer_t *peer, const join_t *join, micros_t now)
{
    error_text_t error;
    bool is_new = room_is_deserted(room);
    if (is_new && !capacity_afford_maze(room, peer, join->settings.mode, &error)) {
        peer_refuse(peer, REFUSED_LIMIT, error.text);
        return;
    }
    if (is_new && !room_set_up(room, &join->settings, join->maze_text, &error)) {
        peer_refuse(peer, REFUSED_REQUEST, error.text);
        return;
    }
    if (is_new) {
        room_charge_ip(room, peer->ip_usage);
        room->info.quick = join->purpose == JOIN_QUICK;
        room->waiting_since = now;
    }
    if (!seating_join(room, peer, now)) {
        error_set(&error,
                  is_new ? "room %s would have too few seats for both of you"
                         : "room %s is full; you can watch it, or choose another room",
                  room->info.name);
        peer_refuse(peer, REFUSED_ROOM_FULL, error.text);
    } else if (!is_new && wished_otherwise(room, join)) {
        error_set(&error, "room %s was there already, so it keeps its own maze and settings",
                  room->info.name);
        peer_notify(peer, error.text);
    }
}

static void play(lobby_t *lobby, peer_t *peer, const join_t *join, micros_t now)
{
    char name[ROOM_NAME_SIZE];
    text_copy(name, sizeof name, join->room);
    room_t *room = join->purpose == JOIN_QUICK ? quick_match_find(lobby, peer, &join->settings, now)
                                               : room_table_find(lobby, name);
    if (!capacity_admit_player(peer, !room || room_is_deserted(room))) {
        return;
    }
    if (room) {
        enter(room, peer, join, now);
        return;
    }
    if (!capacity_admit_room(lobby, peer)) {
        return;
    }
    if (join->purpose == JOIN_QUICK) {
        do {
            room_code((uint64_t)server_seed(lobby->state), name);
        } while (room_table_find(lobby, name));
    }
    room = room_table_open(lobby, name, peer->ip_usage);
    enter(room, peer, join, now);
    if (!peer->room) {
        room_table_close(lobby, room);
    }
}

/* An earlier connection of the same client may have been seated while the store was asked. */
static void place(lobby_t *lobby, peer_t *peer, const join_t *join, micros_t now)
{
    if (resume(lobby, peer, join, now)) {
        return;
    }
    if (join->purpose != JOIN_BROWSE) {
        play(lobby, peer, join, now);
    } else if (!tournament_of_room_name(join->room) || scheduler_admit(lobby, peer, join->room)) {
        peer_welcome(peer);
    }
}

/* The salts let a client prove that it holds another secret of a name. */
static void refuse_taken_name(peer_t *peer, const store_claimed_t *claimed, int32_t taken)
{
    error_text_t error;
    error_set(&error,
              peer->is_private
                  ? "the name \"%s\" belongs to someone on this server; choose another, "
                    "or import it from the computer where you first used it"
                  : "the name \"%s\" is claimed on this server, and a link without TLS "
                    "cannot prove that it is yours; use TLS, or choose another",
              peer->people[taken].name);
    uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE];
    for (int32_t i = 0; i < peer->people_count; i++) {
        memcpy(salts[i], claimed->names[i].salt, NAME_SALT_SIZE);
    }
    refusal_t refusal = {.code = REFUSED_NAME_TAKEN};
    text_copy(refusal.text, sizeof refusal.text, error.text);
    if (peer->is_private) {
        refusal.salts = (span_t){(uint8_t *)salts, (size_t)peer->people_count * NAME_SALT_SIZE};
    }
    peer_send(peer, MSG_REFUSAL, &refusal);
    peer_close(peer);
}

static void refuse_reserved_name(peer_t *peer, const char *name, const char *code, micros_t now)
{
    error_text_t error;
    if (!peer->is_private) {
        error_set(&error, "the name \"%s\" is reserved, and its code counts only over TLS", name);
    } else if (code[0]) {
        admission_count_wrong_code(peer, now);
        error_set(&error, "that is not the code for the name \"%s\"; the host can make a new one",
                  name);
    } else {
        error_set(&error,
                  "the name \"%s\" is reserved; give the code that the host has for it, or choose "
                  "another name",
                  name);
    }
    peer_refuse(peer, REFUSED_NAME_RESERVED, error.text);
}

/* False if the peer is refused. */
static bool take_names(peer_t *peer, const join_t *join, const store_claimed_t *claimed,
                       micros_t now)
{
    for (int32_t i = 0; i < peer->people_count; i++) {
        const claimed_name_t *answer = &claimed->names[i];
        person_t *person = &peer->people[i];
        if (answer->state == CLAIM_TAKEN) {
            refuse_taken_name(peer, claimed, i);
            return false;
        }
        if (answer->state == CLAIM_RESERVED) {
            refuse_reserved_name(peer, person->name, join->codes[i], now);
            return false;
        }
        if (answer->state == CLAIM_OURS) {
            *person =
                (person_t){"", PLAYER_CLAIMED, answer->rating, answer->provisional, answer->ladder};
            text_copy(person->name, sizeof person->name, answer->name);
        }
    }
    /* A name that the host has changed has yet to be checked against the bans. */
    return admission_check_names(peer);
}

static void tell_of_names(peer_t *peer, const join_t *join)
{
    error_text_t notice;
    for (int32_t i = 0; i < peer->people_count; i++) {
        const person_t *person = &peer->people[i];
        if (!names_equal(person->name, join->names[i])) {
            error_set(&notice, "the host has changed your name from \"%s\" to \"%s\"",
                      join->names[i], person->name);
            peer_notify(peer, notice.text);
        }
        if (person->ladder != LADDER_ANY &&
            person->ladder != (int32_t)ladder_of(peer->is_program)) {
            error_set(&notice,
                      "\"%s\" is rated among the %s, so a %s needs another name to be rated",
                      person->name, peer->is_program ? "people" : "programs",
                      peer->is_program ? "program" : "person");
            peer_notify(peer, notice.text);
        }
    }
}

void join_take_claim(lobby_t *lobby, peer_t *peer, const join_t *join, const store_reply_t *reply,
                     micros_t now)
{
    if (reply->status == STORE_REFUSED) {
        peer_refuse(peer, REFUSED_REQUEST, reply->error.text);
        return;
    }
    if (reply->status == STORE_DONE && !take_names(peer, join, &reply->as.claimed, now)) {
        return;
    }
    place(lobby, peer, join, now);
    tell_of_names(peer, join);
    if (reply->status == STORE_FAILED) {
        peer_notify(peer, "the server cannot keep names just now, so you play as a guest");
    } else if (reply->as.claimed.withheld) {
        server_count_refusal(lobby->state, REASON_NEW_NAMES, now);
        error_text_t notice;
        error_set(
            &notice,
            "your address has reached its limit of %d new names an hour, so you play as a guest",
            lobby->state->config.limits.new_names_per_hour);
        peer_notify(peer, notice.text);
    }
}

static void introduce(peer_t *peer, const join_t *join)
{
    peer->predicts = join->rules_id == RULES_ID;
    peer->is_program = join->is_program;
    peer->readies_by_hand = join->readies_by_hand;
    peer->leaves_no_trace = join->leaves_no_trace;
    memcpy(peer->seat_key, join->seat_key, sizeof peer->seat_key);
    peer->people_count = join->purpose == JOIN_TV ? 0 : join->name_count;
    for (int32_t i = 0; i < peer->people_count; i++) {
        peer->people[i] = (person_t){.kind = PLAYER_GUEST};
        text_copy(peer->people[i].name, NAME_SIZE, join->names[i]);
    }
}

void join_take(lobby_t *lobby, peer_t *peer, const join_t *sent, micros_t now)
{
    error_text_t error;
    join_t join = *sent;
    if (!check_join(&join, &error)) {
        peer_refuse(peer, REFUSED_REQUEST, error.text);
        return;
    }
    introduce(peer, &join);
    bool plays = peer->people_count > 0 && join.purpose != JOIN_BROWSE;
    bool returns = plays && join.match[0];
    /* A seat's key is proof enough, so neither a new password nor others' guesses cost a match. */
    if ((!returns && !admission_check_password(peer, join.password, now)) ||
        !admission_check_names(peer)) {
        return;
    }
    if (returns) {
        come_back(lobby, peer, &join, now);
    } else if (join.purpose == JOIN_TV) {
        if (admission_add_watcher(peer)) {
            lobby_add_television(lobby, peer, now);
        }
    } else if (join.purpose == JOIN_ROOM && !plays) {
        watch(room_table_find(lobby, join.room), peer, &join);
    } else if (peer->people_count == 0 || !lobby->state->config.store) {
        place(lobby, peer, &join, now);
    } else if (!resume(lobby, peer, &join, now) && admission_check_codes(peer, &join, now)) {
        store_request_claim(peer, &join);
    }
}
