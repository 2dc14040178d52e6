#include "server/core/lobby/join.h"

#include "base/text.h"
#include "protocol/names.h"
#include "server/core/net/admission.h"
#include "server/core/net/rate_limit.h"
#include "server/core/room/seating.h"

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
    /* An entrant waits in the lobby, and the tournament gives them their seat. */
    if (join->purpose == JOIN_ROOM && join->name_count > 0 && tournament_of_room_name(join->room)) {
        join->purpose = JOIN_BROWSE;
    }
    return true;
}

/* The room that the join names, or else the quick match that it says it was in. */
static room_t *former_room(room_table_t *table, const join_t *join)
{
    if (join->purpose == JOIN_ROOM) {
        return room_table_find(table, join->room);
    }
    LIST_EACH (node, &table->rooms) {
        if (strcmp(TABLE_ROOM(node)->last_result.match, join->match) == 0) {
            return TABLE_ROOM(node);
        }
    }
    return NULL;
}

static bool is_owed_result(const room_t *room, const join_t *join)
{
    return room && join->match[0] && strcmp(room->last_result.match, join->match) == 0;
}

/* A client that was restarted may not know the room that the server chose for it, so search. */
static bool resume(room_table_t *table, room_member_t *member, const join_t *join, micros_t now)
{
    if (member->people_count == 0) {
        return false;
    }
    if (join->purpose == JOIN_ROOM) {
        room_t *room = room_table_find(table, join->room);
        return room && room_table_resume(room, member, join->match, now);
    }
    LIST_EACH (node, &table->rooms) {
        const room_info_t *info = &TABLE_ROOM(node)->info;
        if ((join->purpose == JOIN_BROWSE ? info->tournament : info->quick) &&
            room_table_resume(TABLE_ROOM(node), member, join->match, now)) {
            return true;
        }
    }
    return false;
}

/* For a player who was in a match. If they missed its end, they get its result: with the room if it
 * is still on show there, and otherwise first. */
static void come_back(room_table_t *table, room_member_t *member, const join_t *join, micros_t now)
{
    const room_t *room = former_room(table, join);
    bool owed = is_owed_result(room, join);
    if (owed && !room_shows_result(room)) {
        peer_send(member->peer, MSG_RESULT, &room->last_result);
    }
    if (resume(table, member, join, now)) {
        return;
    }
    if (owed && room_shows_result(room)) {
        peer_send(member->peer, MSG_RESULT, &room->last_result);
    }
    peer_refuse(member->peer, REFUSED_REQUEST, "your seat was given up while you were away");
}

static void watch(room_t *room, room_member_t *member, const join_t *join)
{
    bool was_here = room && join->match[0] && strcmp(join->match, room->info.match) == 0;
    if (is_owed_result(room, join) && !room_shows_result(room)) {
        peer_send(member->peer, MSG_RESULT, &room->last_result);
    }
    if (room && (was_here || ROOM_ENTRY(room)->is_awaited || !room_is_deserted(room))) {
        if (admission_add_watcher(member->peer)) {
            seating_watch(room, member);
        }
        return;
    }
    error_text_t error;
    error_set(&error, "nobody is playing in room %s on this server", join->room);
    peer_refuse(member->peer, REFUSED_NO_ROOM, error.text);
}

/* Whether the join asked for another maze or other settings than the room has. The defaults do not
 * count, because a client sends them when it only wants to join. */
static bool wished_otherwise(const room_t *room, const join_t *join)
{
    error_text_t error;
    settings_t wished = join->settings;
    settings_t defaults = {0};
    return join->maze_text.size > 0 ||
           (room_complete_settings(room->config, &wished, &error) &&
            room_complete_settings(room->config, &defaults, &error) &&
            !settings_equal(&wished, &defaults) && !settings_equal(&wished, &room->info.settings));
}

/* Whoever finds a room deserted sets it up anew. */
static void enter(room_t *room, room_member_t *member, const join_t *join, micros_t now)
{
    error_text_t error;
    bool is_new = room_is_deserted(room);
    if (is_new && !room_table_afford_maze(room, member, join->settings.mode, &error)) {
        peer_refuse(member->peer, REFUSED_LIMIT, error.text);
        return;
    }
    if (is_new && !room_set_up(room, &join->settings, join->maze_text, &error)) {
        peer_refuse(member->peer, REFUSED_REQUEST, error.text);
        return;
    }
    if (is_new) {
        room_table_charge(room, member->peer->ip_usage);
        room->info.quick = join->purpose == JOIN_QUICK;
        room->waiting_since = now;
    }
    if (!room_table_join(room, member, NO_SEAT, now)) {
        error_set(&error,
                  is_new ? "room %s would have too few seats for both of you"
                         : "room %s is full; you can watch it, or choose another room",
                  room->info.name);
        peer_refuse(member->peer, REFUSED_ROOM_FULL, error.text);
    } else if (!is_new && wished_otherwise(room, join)) {
        error_set(&error, "room %s was there already, so it keeps its own maze and settings",
                  room->info.name);
        peer_notify(member->peer, error.text);
    }
}

/* `room` is NULL if a new one is needed. Refuses the peer if it returns false. */
static bool check_capacity(peer_t *peer, const room_t *room)
{
    const server_stats_t *stats = peer->net->stats;
    const limits_t *limits = &peer->net->config->limits;
    if (stats->draining) {
        peer_turn_away(peer, REASON_DRAINING,
                       "the server is shutting down, and starts no new matches");
    } else if (stats->overloaded && (!room || room_is_deserted(room))) {
        peer_turn_away(peer, REASON_OVERLOADED,
                       "the server is too busy for a new match; try again in a minute");
    } else if (!room && peer->ip_usage && peer->ip_usage->rooms >= limits->rooms_per_address) {
        PEER_TURN_AWAY(peer, REASON_ROOMS_PER_ADDRESS,
                       "your address has reached its limit of %d rooms; try again later",
                       limits->rooms_per_address);
    } else if (!room && stats->rooms >= limits->rooms) {
        PEER_TURN_AWAY(peer, REASON_ROOMS,
                       "the server has reached its limit of %d rooms; try again later",
                       limits->rooms);
    }
    return !peer->closing;
}

static void play(room_table_t *table, room_member_t *member, const join_t *join, micros_t now)
{
    char name[ROOM_NAME_SIZE];
    text_copy(name, sizeof name, join->room);
    room_t *room = join->purpose == JOIN_QUICK
                       ? quick_match_find(table, member, &join->settings, now)
                       : room_table_find(table, name);
    if (!check_capacity(member->peer, room)) {
        return;
    }
    if (room) {
        enter(room, member, join, now);
        return;
    }
    if (join->purpose == JOIN_QUICK) {
        do {
            room_code((uint64_t)server_seed(table->config), name);
        } while (room_table_find(table, name));
    }
    room = room_table_open(table, name, member->peer->ip_usage);
    enter(room, member, join, now);
    if (!member->room) {
        room_table_close(room);
    }
}

/* An earlier connection of the same client may have been seated while the store was asked. */
static void place(lobby_t *lobby, room_member_t *member, const join_t *join, micros_t now)
{
    if (resume(&lobby->table, member, join, now)) {
        return;
    }
    int32_t tournament = tournament_of_room_name(join->room);
    if (join->purpose != JOIN_BROWSE) {
        play(&lobby->table, member, join, now);
    } else if (!tournament ||
               (member->people_count == 1 &&
                lobby->is_entrant(lobby->tournaments, tournament, member->people[0].name))) {
        member_welcome(member, lobby->table.catalog);
    } else {
        error_text_t error;
        error_set(&error, "room %s is kept for two players of a tournament; you can watch it",
                  join->room);
        peer_refuse(member->peer, REFUSED_ROOM_FULL, error.text);
    }
}

/* The salts let a client prove that it holds another secret of a name. */
static void refuse_taken_name(room_member_t *member, const store_claimed_t *claimed, int32_t taken)
{
    error_text_t error;
    error_set(&error,
              member->peer->is_private
                  ? "the name \"%s\" belongs to someone on this server; choose another, "
                    "or import it from the computer where you first used it"
                  : "the name \"%s\" is claimed on this server, and a link without TLS "
                    "cannot prove that it is yours; use TLS, or choose another",
              member->people[taken].name);
    uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE];
    for (int32_t i = 0; i < member->people_count; i++) {
        memcpy(salts[i], claimed->names[i].salt, NAME_SALT_SIZE);
    }
    refusal_t refusal = {.code = REFUSED_NAME_TAKEN};
    text_copy(refusal.text, sizeof refusal.text, error.text);
    if (member->peer->is_private) {
        refusal.salts = (span_t){(uint8_t *)salts, (size_t)member->people_count * NAME_SALT_SIZE};
    }
    peer_send(member->peer, MSG_REFUSAL, &refusal);
    peer_close(member->peer);
}

static void refuse_reserved_name(peer_t *peer, const char *name, const char *code)
{
    error_text_t error;
    if (!peer->is_private) {
        error_set(&error, "the name \"%s\" is reserved, and its code counts only over TLS", name);
    } else if (code[0]) {
        admission_count_wrong_guess(peer);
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

static bool check_bans(room_member_t *member)
{
    for (int32_t i = 0; i < member->people_count; i++) {
        if (bans_cover_name(member->peer->net->config->bans, member->people[i].name)) {
            PEER_TURN_AWAY(member->peer, REASON_BANNED, "the host has banned the name \"%s\"",
                           member->people[i].name);
            return false;
        }
    }
    return true;
}

/* False if the member is refused. */
static bool take_names(room_member_t *member, const join_t *join, const store_claimed_t *claimed)
{
    for (int32_t i = 0; i < member->people_count; i++) {
        const claimed_name_t *answer = &claimed->names[i];
        person_t *person = &member->people[i];
        if (answer->state == CLAIM_TAKEN) {
            refuse_taken_name(member, claimed, i);
            return false;
        }
        if (answer->state == CLAIM_RESERVED) {
            refuse_reserved_name(member->peer, person->name, join->codes[i]);
            return false;
        }
        if (answer->state == CLAIM_OURS) {
            *person =
                (person_t){"", PLAYER_CLAIMED, answer->rating, answer->provisional, answer->ladder};
            text_copy(person->name, sizeof person->name, answer->name);
        }
    }
    /* A name that the host has changed has yet to be checked against the bans. */
    return check_bans(member);
}

static void tell_of_names(room_member_t *member, const join_t *join)
{
    error_text_t notice;
    for (int32_t i = 0; i < member->people_count; i++) {
        const person_t *person = &member->people[i];
        if (!names_equal(person->name, join->names[i])) {
            error_set(&notice, "the host has changed your name from \"%s\" to \"%s\"",
                      join->names[i], person->name);
            peer_notify(member->peer, notice.text);
        }
        if (person->ladder != LADDER_ANY &&
            person->ladder != (int32_t)ladder_of(member->is_program)) {
            error_set(&notice,
                      "\"%s\" is rated among the %s, so a %s needs another name to be rated",
                      person->name, member->is_program ? "people" : "programs",
                      member->is_program ? "program" : "person");
            peer_notify(member->peer, notice.text);
        }
    }
}

static rate_t name_rate(const peer_t *peer)
{
    return rate_per_hour(peer->net->config->limits.new_names_per_hour);
}

/* Names count against the limit before the store says whether they are new. Otherwise many joins at
 * once could all pass it. */
static void refund_names(peer_t *peer, int32_t paid, const store_claimed_t *claimed)
{
    for (int32_t i = 0; claimed && i < claimed->count; i++) {
        paid -= claimed->names[i].is_new;
    }
    if (peer->ip_usage && paid > 0) {
        peer->ip_usage->names_refilled_at -= paid * name_rate(peer).each;
    }
}

static void on_claimed(user_t *user, const user_request_t *request, const store_reply_t *reply)
{
    room_member_t *member = &user->member;
    micros_t now = user->peer.net->now;
    lobby_t *lobby = request->lobby;
    const join_t *join = &request->join;
    user->joining = false;
    refund_names(member->peer, request->names_paid, &reply->as.claimed);
    if (reply->status == STORE_REFUSED) {
        peer_refuse(member->peer, REFUSED_REQUEST, reply->error.text);
        return;
    }
    if (reply->status == STORE_DONE && !take_names(member, join, &reply->as.claimed)) {
        return;
    }
    place(lobby, member, join, now);
    tell_of_names(member, join);
    if (reply->status == STORE_FAILED) {
        peer_notify(member->peer, "the server cannot keep names just now, so you play as a guest");
    } else if (reply->as.claimed.withheld) {
        net_count_refusal(lobby->table.net, REASON_NEW_NAMES);
        error_text_t notice;
        error_set(
            &notice,
            "your address has reached its limit of %d new names an hour, so you play as a guest",
            lobby->table.config->limits.new_names_per_hour);
        peer_notify(member->peer, notice.text);
    }
}

/* A secret that others could have read on its way proves nothing, and must claim nothing. */
static void claim_names(lobby_t *lobby, user_t *user, const join_t *join, micros_t now)
{
    room_member_t *member = &user->member;
    store_request_t request = {.kind = STORE_CLAIM, .as.claim.count = member->people_count};
    for (int32_t i = 0; i < member->people_count; i++) {
        name_claim_t *claim = &request.as.claim.names[i];
        text_copy(claim->name, sizeof claim->name, member->people[i].name);
        text_copy(claim->secret, sizeof claim->secret,
                  member->peer->is_private ? join->secrets[i] : "");
        text_copy(claim->code, sizeof claim->code, join->codes[i]);
    }
    bytes_t proofs = {0};
    bytes_add(&proofs, join->proofs.data, join->proofs.size);
    request.as.claim.proofs = bytes_span(&proofs);
    memcpy(request.as.claim.fingerprint, lobby->table.config->fingerprint, SERVER_FINGERPRINT_SIZE);
    request.as.claim.only_known =
        member->peer->ip_usage &&
        !rate_limit_spend(&member->peer->ip_usage->names_refilled_at, name_rate(member->peer),
                          member->people_count, now);
    int32_t paid = request.as.claim.only_known ? 0 : member->people_count;
    user_request_t *pending = user_ask_store(user, &request, on_claimed);
    if (!pending) {
        bytes_free(&proofs);
        refund_names(member->peer, paid, NULL);
        peer_refuse(member->peer, REFUSED_LIMIT, STORE_BUSY_TEXT);
        return;
    }
    pending->lobby = lobby;
    pending->proofs = proofs;
    pending->names_paid = paid;
    user->joining = true;
    bytes_add(&pending->maze_text, join->maze_text.data, join->maze_text.size);
    pending->join = *join;
    pending->join.maze_text = bytes_span(&pending->maze_text);
    pending->join.proofs = (span_t){0};
    memset(pending->join.password, 0, sizeof pending->join.password);
    memset(pending->join.secrets, 0, sizeof pending->join.secrets);
}

static bool may_try_codes(room_member_t *member, const join_t *join)
{
    for (int32_t i = 0; i < member->people_count; i++) {
        if (join->codes[i][0]) {
            return admission_may_try_code(member->peer);
        }
    }
    return true;
}

static void introduce(room_member_t *member, const join_t *join)
{
    member->rules_id = join->rules_id;
    member->is_program = join->is_program;
    member->readies_by_hand = join->readies_by_hand;
    member->leaves_no_trace = join->leaves_no_trace;
    memcpy(member->seat_key, join->seat_key, sizeof member->seat_key);
    member->people_count = join->purpose == JOIN_TV ? 0 : join->name_count;
    for (int32_t i = 0; i < member->people_count; i++) {
        member->people[i] = (person_t){.kind = PLAYER_GUEST};
        text_copy(member->people[i].name, NAME_SIZE, join->names[i]);
    }
}

void join_take(lobby_t *lobby, user_t *user, const join_t *sent, micros_t now)
{
    room_member_t *member = &user->member;
    error_text_t error;
    join_t join = *sent;
    if (!check_join(&join, &error)) {
        peer_refuse(member->peer, REFUSED_REQUEST, error.text);
        return;
    }
    introduce(member, &join);
    bool plays = member->people_count > 0 && join.purpose != JOIN_BROWSE;
    bool returns = plays && join.match[0];
    /* A player who returns needs only their seat's key. So a changed password, or other people's
     * wrong guesses, cannot cost them the match. */
    const server_identity_t *identity = &lobby->table.config->identity;
    bool needs_password = !returns && identity->password[0] &&
                          (member->people_count > 0 || identity_is_private(identity));
    if ((needs_password && !admission_check_password(member->peer, join.password)) ||
        !check_bans(member)) {
        return;
    }
    if (returns) {
        come_back(&lobby->table, member, &join, now);
    } else if (join.purpose == JOIN_TV) {
        if (admission_add_watcher(member->peer)) {
            list_append(&lobby->televisions, &user->television_node);
            member_welcome(member, lobby->table.catalog);
            lobby_tune_televisions(lobby, now);
        }
    } else if (join.purpose == JOIN_ROOM && !plays) {
        watch(room_table_find(&lobby->table, join.room), member, &join);
    } else if (member->people_count == 0 || !lobby->table.config->store) {
        place(lobby, member, &join, now);
    } else if (!resume(&lobby->table, member, &join, now) && may_try_codes(member, &join)) {
        claim_names(lobby, user, &join, now);
    }
}
