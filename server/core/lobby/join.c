#include "server/core/lobby/join.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/names.h"
#include "server/core/lobby/claims.h"
#include "server/core/lobby/set_up.h"
#include "server/core/net/admission.h"
#include "server/core/net/work.h"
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

static bool refuse_if_void(const room_table_t *table, room_member_t *member, const join_t *join)
{
    error_text_t words;
    bool is_void = void_matches_explain(&table->voids, join->match, &words);
    if (is_void) {
        peer_refuse(member->peer, REFUSED_VOID, words.text);
    }
    return is_void;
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
    if (refuse_if_void(table, member, join)) {
        return;
    }
    if (owed && room_shows_result(room)) {
        peer_send(member->peer, MSG_RESULT, &room->last_result);
    }
    peer_refuse(member->peer, REFUSED_REQUEST, "your seat was given up while you were away");
}

static void watch(room_table_t *table, room_member_t *member, const join_t *join)
{
    room_t *room = room_table_find(table, join->room);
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
    if (refuse_if_void(table, member, join)) {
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
    set_up_outcome_t outcome =
        is_new ? set_up_for_join(LIST_ITEM(member, user_t, member), room, join, &error)
               : SET_UP_DONE;
    if (outcome == SET_UP_WRONG || outcome == SET_UP_OVER_LIMIT) {
        peer_refuse(member->peer, outcome == SET_UP_WRONG ? REFUSED_REQUEST : REFUSED_LIMIT,
                    error.text);
    }
    if (outcome != SET_UP_DONE) {
        return;
    }
    if (is_new) {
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
        error_text_t error;
        if (!room_set_up_daily(room, day_of(server_date(table->config)), &error)) {
            peer_refuse(member->peer, REFUSED_LIMIT, error.text);
            room_table_close(room);
            return;
        }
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

/* A join that is tried again once a worker has made its maze. */
typedef struct {
    lobby_t *lobby;
    join_t join;
    claims_outcome_t claims;
} placing_request_t;

static set_up_retry_fn place_again;

static void place_and_tell(lobby_t *lobby, user_t *user, const join_t *join,
                           claims_outcome_t claims, micros_t now)
{
    place(lobby, &user->member, join, now);
    if (set_up_is_wanted(user)) {
        placing_request_t request = {lobby, *join, claims};
        set_up_submit(user, place_again, &request, sizeof request);
        return;
    }
    claims_tell(&user->member, join, claims);
    if (!user->peer.closing) {
        void_matches_tell(&lobby->table.voids, &user->member);
    }
}

static void place_again(user_t *user, void *kept, span_t maze_text, micros_t now)
{
    placing_request_t *request = kept;
    request->join.maze_text = maze_text;
    place_and_tell(request->lobby, user, &request->join, request->claims, now);
}

typedef struct {
    user_step_t step;
    placing_request_t request;
    uint8_t maze_text[];
} placing_step_t;

static void take_placing_step(user_t *user, user_step_t *step, micros_t now)
{
    placing_step_t *placing = (placing_step_t *)step;
    span_t maze_text = {placing->maze_text, placing->request.join.maze_text.size};
    place_again(user, &placing->request, maze_text, now);
}

/* The store answers many joins at once, and each may start a match. */
static void place_in_turn(lobby_t *lobby, user_t *user, const join_t *join, claims_outcome_t claims,
                          micros_t now)
{
    if (work_has_turn(user->peer.net, user->peer.ip_usage)) {
        place_and_tell(lobby, user, join, claims, now);
        return;
    }
    placing_step_t *placing = alloc_zeroed(1, sizeof *placing + join->maze_text.size);
    placing->step.run = take_placing_step;
    placing->request = (placing_request_t){lobby, *join, claims};
    if (join->maze_text.size > 0) {
        memcpy(placing->maze_text, join->maze_text.data, join->maze_text.size);
    }
    held_requests_hold_step(&lobby->held, user, &placing->step, now);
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
    claims_refund(member->peer, request->names_paid, &reply->as.claimed);
    if (reply->status == STORE_REFUSED) {
        peer_refuse(member->peer, REFUSED_REQUEST, reply->error.text);
        return;
    }
    member->signer = user->challenge.signatures.own.key;
    if (join_is_returning(join)) {
        come_back(&lobby->table, member, join, now);
        return;
    }
    if (reply->status == STORE_DONE && !claims_take(user, join, &reply->as.claimed)) {
        return;
    }
    if (join->purpose == JOIN_NAME) {
        answer_name_join(lobby, member, reply);
        return;
    }
    place_in_turn(lobby, user, join, claims_outcome_of(reply), now);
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
    return identity->password[0] && !join_is_returning(join) &&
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
        !claims_check_bans(member)) {
        return;
    }
    bool has_names = member->people_count > 0 && config->store;
    if (has_names && (challenge_is_answered(&user->challenge) || join.purpose == JOIN_NAME)) {
        claims_ask(lobby, user, &join, frame, on_claimed);
        return;
    }
    if (join.purpose == JOIN_NAME) {
        peer_refuse(member->peer, REFUSED_REQUEST, "this server keeps no names");
    } else if (join_is_returning(&join)) {
        come_back(&lobby->table, member, &join, now);
    } else if (join.purpose == JOIN_TV) {
        if (admission_add_watcher(member->peer)) {
            list_append(&lobby->televisions, &user->television_node);
            member_welcome(member, lobby->table.catalog);
            lobby_tune_televisions(lobby, now);
        }
    } else if (join.purpose == JOIN_ROOM && member->people_count == 0) {
        watch(&lobby->table, member, &join);
    } else if (!has_names) {
        place_and_tell(lobby, user, &join, CLAIMS_UNASKED, now);
    } else if (!resume(&lobby->table, member, &join, now)) {
        claims_ask(lobby, user, &join, frame, on_claimed);
    }
}
