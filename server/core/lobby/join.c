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
    if (join->purpose == JOIN_DAILY && join->name_count != 1) {
        return FAIL(error, "the daily challenge is for one player");
    }
    if (join->purpose == JOIN_NAME && join->name_count != 1) {
        return FAIL(error, "a code is used or offered for one name at a time");
    }
    if (join->offer.size > 0 &&
        (join->purpose != JOIN_NAME || join->offer.size != sizeof(public_key_t))) {
        return FAIL(error, "an offer is a key of 32 bytes, in a join with purpose %d", JOIN_NAME);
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

static bool is_returning(const join_t *join)
{
    return join->name_count > 0 && join->match[0] &&
           (join->purpose == JOIN_ROOM || join->purpose == JOIN_QUICK ||
            join->purpose == JOIN_DAILY);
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

static bool serves_purpose(const room_info_t *room, join_purpose_t purpose)
{
    if (purpose == JOIN_DAILY) {
        return room->settings.daily;
    }
    return purpose == JOIN_BROWSE ? room->tournament : room->quick;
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
        if (serves_purpose(&TABLE_ROOM(node)->info, join->purpose) &&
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
    if (room && room->info.settings.daily) {
        peer_refuse(member->peer, REFUSED_REQUEST, "nobody can watch a daily challenge live");
        return;
    }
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
 * count, because a client sends them when it only wants to join. One who types a room's code also
 * asks for it to be private, in case the code is wrong and makes a new room. */
static bool wished_otherwise(const room_t *room, const join_t *join)
{
    error_text_t error;
    settings_t wished = join->settings;
    settings_t defaults = {.is_private = wished.is_private && room->info.settings.is_private};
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

static void draw_room_code(room_table_t *table, char name[ROOM_NAME_SIZE])
{
    do {
        room_code((uint64_t)server_seed(table->config), name);
    } while (room_table_find(table, name));
}

static void play_daily(room_table_t *table, room_member_t *member, micros_t now)
{
    if (!server_has_daily(table->config)) {
        peer_refuse(member->peer, REFUSED_REQUEST,
                    "this server keeps no scores, so it has no daily challenge");
    } else if (check_capacity(member->peer, NULL)) {
        char name[ROOM_NAME_SIZE];
        draw_room_code(table, name);
        room_t *room = room_table_open(table, name, member->peer->ip_usage);
        room_set_up_daily(room, day_of(server_date(table->config)));
        room_table_charge(room, member->peer->ip_usage);
        room_table_join(room, member, NO_SEAT, now);
    }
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
        draw_room_code(table, name);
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
    if (join->purpose == JOIN_DAILY) {
        play_daily(&lobby->table, member, now);
    } else if (join->purpose != JOIN_BROWSE) {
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

/* Whether the link can show who the player is. */
static bool can_prove(const user_t *user)
{
    return user->peer.is_private || challenge_is_answered(&user->challenge);
}

static bool has_code(const user_t *user, const join_t *join, int32_t player)
{
    return (user->peer.is_private && join->codes[player][0]) ||
           public_key_is_set(&user->challenge.signatures.codes[player].key);
}

/* The salts let a client prove that it holds another secret of a name. */
static void refuse_taken_name(user_t *user, const join_t *join, const store_claimed_t *claimed,
                              int32_t taken)
{
    room_member_t *member = &user->member;
    const char *name = member->people[taken].name;
    error_text_t error;
    if (!can_prove(user)) {
        error_set(&error,
                  "the name \"%s\" is claimed on this server, and a link without TLS "
                  "cannot prove that it is yours; use TLS, or choose another",
                  name);
    } else if (has_code(user, join, taken)) {
        admission_count_wrong_guess(member->peer);
        error_set(
            &error,
            "the name \"%s\" belongs to someone, and that is not the code for it; a code works "
            "once, and for %d minutes",
            name, OFFERED_CODE_MINUTES);
    } else {
        error_set(&error,
                  "the name \"%s\" belongs to someone on this server; choose another, "
                  "or get a code for it on the device where you use it",
                  name);
    }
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

static void refuse_reserved_name(user_t *user, const join_t *join, int32_t reserved)
{
    peer_t *peer = &user->peer;
    const char *name = user->member.people[reserved].name;
    error_text_t error;
    if (!can_prove(user)) {
        error_set(&error, "the name \"%s\" is reserved, and its code counts only over TLS", name);
    } else if (has_code(user, join, reserved)) {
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
static bool take_names(user_t *user, const join_t *join, const store_claimed_t *claimed)
{
    room_member_t *member = &user->member;
    for (int32_t i = 0; i < member->people_count; i++) {
        const claimed_name_t *answer = &claimed->names[i];
        person_t *person = &member->people[i];
        if (answer->state == CLAIM_TAKEN) {
            refuse_taken_name(user, join, claimed, i);
            return false;
        }
        if (answer->state == CLAIM_RESERVED) {
            refuse_reserved_name(user, join, i);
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

/* The member is then nobody, so that no tournament seats this connection. */
static void answer_name_join(lobby_t *lobby, room_member_t *member, const store_reply_t *reply)
{
    error_text_t error;
    if (reply->status != STORE_DONE) {
        peer_refuse(member->peer, REFUSED_REQUEST, "the server cannot keep names just now");
    } else if (member->people[0].kind != PLAYER_CLAIMED) {
        error_set(&error,
                  "nobody has the name \"%s\" on this server; play under it to make it yours",
                  member->people[0].name);
        peer_refuse(member->peer, REFUSED_REQUEST, error.text);
    } else {
        member_welcome(member, lobby->table.catalog);
        member->people_count = 0;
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
    member->signer = user->challenge.signatures.own.key;
    if (is_returning(join)) {
        come_back(&lobby->table, member, join, now);
        return;
    }
    if (reply->status == STORE_DONE && !take_names(user, join, &reply->as.claimed)) {
        return;
    }
    if (join->purpose == JOIN_NAME) {
        answer_name_join(lobby, member, reply);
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

/* A secret or a code that others could have read on its way proves nothing, and must claim nothing.
 * A player who returns has only their signature checked, since the seat knows their names. */
static store_claim_t claim_of(const user_t *user, const join_t *join)
{
    store_claim_t claim = {.count = is_returning(join) ? 0 : user->member.people_count,
                           .signatures = user->challenge.signatures};
    for (int32_t i = 0; i < claim.count; i++) {
        name_claim_t *name = &claim.names[i];
        text_copy(name->name, sizeof name->name, user->member.people[i].name);
        if (user->peer.is_private) {
            text_copy(name->secret, sizeof name->secret, join->secrets[i]);
            text_copy(name->code, sizeof name->code, join->codes[i]);
        }
    }
    memcpy(claim.fingerprint, user->peer.net->config->fingerprint, SERVER_FINGERPRINT_SIZE);
    if (join->offer.size > 0) {
        memcpy(claim.offer.bytes, join->offer.data, sizeof claim.offer.bytes);
    }
    return claim;
}

static bool pay_for_names(peer_t *peer, int32_t count)
{
    return !peer->ip_usage || rate_limit_spend(&peer->ip_usage->names_refilled_at, name_rate(peer),
                                               count, peer->net->now);
}

/* Refuses the peer if it returns false. An offer is a write, so it counts as a new name. */
static bool may_ask_store(user_t *user, const join_t *join)
{
    peer_t *peer = &user->peer;
    bool tries_code = !is_returning(join) && (has_code(user, join, 0) || has_code(user, join, 1));
    bool has_signatures = challenge_is_answered(&user->challenge) || join->proofs.size > 0;
    if ((tries_code && !admission_may_try_code(peer)) ||
        (has_signatures && !admission_may_check_signatures(peer))) {
        return false;
    }
    if (join->offer.size > 0 && !pay_for_names(peer, 1)) {
        PEER_TURN_AWAY(peer, REASON_NEW_NAMES,
                       "your address has reached its limit of %d new names and codes an hour",
                       name_rate(peer).burst);
    }
    return !peer->closing;
}

static void claim_names(lobby_t *lobby, user_t *user, const join_t *join, span_t frame)
{
    if (!may_ask_store(user, join)) {
        return;
    }
    store_request_t request = {.kind = STORE_CLAIM, .as.claim = claim_of(user, join)};
    store_claim_t *claim = &request.as.claim;
    bytes_t proofs = {0};
    bytes_t statement = {0};
    bytes_add(&proofs, join->proofs.data, join->proofs.size);
    if (challenge_is_answered(&user->challenge)) {
        signing_add_statement(&statement, user->challenge.bytes, &claim->signatures.own.key, frame);
    }
    claim->proofs = bytes_span(&proofs);
    claim->statement = bytes_span(&statement);
    claim->only_known = join->purpose == JOIN_NAME || !pay_for_names(&user->peer, claim->count);
    int32_t paid = claim->only_known ? 0 : claim->count;
    user_request_t *pending = user_ask_store(user, &request, on_claimed);
    if (!pending) {
        bytes_free(&proofs);
        bytes_free(&statement);
        refund_names(&user->peer, paid, NULL);
        peer_refuse(&user->peer, REFUSED_LIMIT, STORE_BUSY_TEXT);
        return;
    }
    pending->lobby = lobby;
    pending->proofs = proofs;
    pending->statement = statement;
    pending->names_paid = paid;
    user->joining = true;
    bytes_add(&pending->maze_text, join->maze_text.data, join->maze_text.size);
    pending->join = *join;
    pending->join.maze_text = bytes_span(&pending->maze_text);
    pending->join.proofs = pending->join.offer = (span_t){0};
    memset(pending->join.password, 0, sizeof pending->join.password);
    memset(pending->join.secrets, 0, sizeof pending->join.secrets);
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

/* A player who returns needs only their seat's key. So a changed password, or other people's wrong
 * guesses, cannot cost them the match. Moving a name shows no more than watching does. */
static bool needs_password(const server_identity_t *identity, const room_member_t *member,
                           const join_t *join)
{
    bool may_play = member->people_count > 0 && join->purpose != JOIN_NAME;
    return identity->password[0] && !is_returning(join) &&
           (may_play || identity_is_private(identity));
}

void join_take(lobby_t *lobby, user_t *user, const join_t *sent, span_t frame, micros_t now)
{
    room_member_t *member = &user->member;
    error_text_t error;
    join_t join = *sent;
    if (!check_join(&join, &error)) {
        peer_refuse(member->peer, REFUSED_REQUEST, error.text);
        return;
    }
    introduce(member, &join);
    const server_config_t *config = lobby->table.config;
    if ((needs_password(&config->identity, member, &join) &&
         !admission_check_password(member->peer, join.password)) ||
        !check_bans(member)) {
        return;
    }
    bool has_names = member->people_count > 0 && config->store;
    if (has_names && (challenge_is_answered(&user->challenge) || join.purpose == JOIN_NAME)) {
        claim_names(lobby, user, &join, frame);
        return;
    }
    if (join.purpose == JOIN_NAME) {
        peer_refuse(member->peer, REFUSED_REQUEST, "this server keeps no names");
    } else if (is_returning(&join)) {
        come_back(&lobby->table, member, &join, now);
    } else if (join.purpose == JOIN_TV) {
        if (admission_add_watcher(member->peer)) {
            list_append(&lobby->televisions, &user->television_node);
            member_welcome(member, lobby->table.catalog);
            lobby_tune_televisions(lobby, now);
        }
    } else if (join.purpose == JOIN_ROOM && member->people_count == 0) {
        watch(room_table_find(&lobby->table, join.room), member, &join);
    } else if (!has_names) {
        place(lobby, member, &join, now);
    } else if (!resume(&lobby->table, member, &join, now)) {
        claim_names(lobby, user, &join, frame);
    }
}
