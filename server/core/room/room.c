#include "server/core/room/room.h"

#include "base/alloc.h"
#include "base/text.h"
#include "server/core/admin/name_admin.h"
#include "server/core/net/capacity.h"
#include "server/core/room/absence.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/eligibility.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/room_quiz.h"
#include "server/core/room/seating.h"
#include "server/core/store_requests.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

room_t *room_create(server_state_t *state, const char *name)
{
    room_t *room = alloc_zeroed(1, sizeof *room);
    room->state = state;
    text_copy(room->info.name, sizeof room->info.name, name);
    list_init(&room->peers);
    list_init(&room->rated_node);
    return room;
}

static void count_weight(const room_t *room, int32_t sign)
{
    room->state->stats.heavy_rooms += sign * room->is_heavy;
    room->state->stats.arena_rooms += sign * room->is_arena;
    if (room->charged_ip) {
        room->charged_ip->heavy_rooms += sign * room->is_heavy;
        room->charged_ip->arena_rooms += sign * room->is_arena;
    }
}

void room_charge_ip(room_t *room, ip_usage_t *charged_ip)
{
    ip_usage_t *former = room->charged_ip;
    count_weight(room, -1);
    room->charged_ip = ip_usage_hold(charged_ip);
    count_weight(room, 1);
    ip_table_let_go(&room->state->ip_table, former, room->state->now);
}

void room_destroy(room_t *room)
{
    room_charge_ip(room, NULL);
    count_weight(room, -1);
    tick_wheel_remove(&room->ticking);
    eligibility_end_match(room);
    game_close(room);
    maze_destroy(room->chosen);
    maze_destroy(room->preview);
    bytes_free(&room->maze_message);
    free(room);
}

/* The host sets up a tournament's rooms, and before those a room with no name, to try its terms. */
static bool is_set_up_by_host(const room_t *room)
{
    return !room->info.name[0] || tournament_of_room_name(room->info.name);
}

/* Takes `chosen`, whatever comes of it. The name of a maze that a player brought could be an
 * insult, or pose as one of the server's, so a public room does not use it. */
static bool use_maze(room_t *room, settings_t *settings, maze_t *chosen, bool is_brought,
                     error_text_t *error)
{
    if (is_brought && !settings->is_private) {
        text_copy(chosen->name, sizeof chosen->name, OWN_MAZE);
    }
    maze_t *preview = match_maze(settings, chosen, (uint64_t)server_seed(room->state), error);
    if (!preview) {
        maze_destroy(chosen);
        return false;
    }
    game_close(room);
    room->info.state = ROOM_WAITING;
    maze_destroy(room->chosen);
    maze_destroy(room->preview);
    room->chosen = chosen;
    room->preview = preview;
    room->maze_was_brought = is_brought;
    room->maze_serial++;
    count_weight(room, -1);
    room->is_heavy = mode_is_world(settings->mode);
    room->is_arena = settings->mode == MODE_ARENA;
    count_weight(room, 1);
    text_copy(settings->maze, sizeof settings->maze, chosen ? chosen->name : RANDOM_MAZE);
    return true;
}

static bool set_maze(room_t *room, settings_t *settings, const char *name, span_t text,
                     error_text_t *error)
{
    maze_t *chosen = NULL;
    if (text.size > 0 && room->state->config.refuses_mazes && !is_set_up_by_host(room)) {
        return FAIL(error, "this server takes no mazes from players; choose one of its own");
    }
    return maze_catalog_choose(&room->state->catalog, name, text, &chosen, error) &&
           use_maze(room, settings, chosen, text.size > 0, error);
}

bool room_choose_maze(room_t *room, const char *name, span_t text, error_text_t *error)
{
    return set_maze(room, &room->info.settings, name, text, error);
}

/* People keep their seats. */
static void lay_seats(room_t *room, const settings_t *settings)
{
    room->info.settings = *settings;
    room->info.seat_count = settings->seats;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (!room->seats[seat].peer) {
            room->seats[seat] = (seat_t){0};
            room->info.seats[seat] = (seat_info_t){.state = SEAT_EMPTY};
        }
    }
    for (int32_t seat = settings->seats - settings->bots; seat < settings->seats; seat++) {
        room_seat_bot(room, seat, false);
    }
}

bool room_set_up(room_t *room, const settings_t *wanted, span_t maze_text, error_text_t *error)
{
    settings_t settings = *wanted;
    standard_apply(&settings, &room->state->config.standard);
    if (!settings_complete(&settings, error) ||
        !set_maze(room, &settings, settings.maze, maze_text, error)) {
        return false;
    }
    lay_seats(room, &settings);
    return true;
}

bool room_change_settings(room_t *room, const settings_t *wanted, error_text_t *error)
{
    settings_t settings = *wanted;
    standard_apply(&settings, &room->state->config.standard);
    if (!settings_complete(&settings, error)) {
        return false;
    }
    for (int32_t seat = settings.seats - settings.bots; seat < SEATS_MAX; seat++) {
        if (room->seats[seat].peer) {
            return FAIL(error, "that would leave %s without a seat", room->info.seats[seat].name);
        }
    }
    bool keeps_brought =
        room->maze_was_brought && (text_equal_any_case(settings.maze, room->info.settings.maze) ||
                                   text_equal_any_case(settings.maze, OWN_MAZE));
    if (keeps_brought ? !use_maze(room, &settings, maze_clone(room->chosen), true, error)
                      : !set_maze(room, &settings, settings.maze, (span_t){0}, error)) {
        return false;
    }
    lay_seats(room, &settings);
    return true;
}

int32_t room_count_seats(const room_t *room, seat_state_t state)
{
    int32_t count = 0;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        count += room->info.seats[seat].state == (int32_t)state;
    }
    return count;
}

bool room_is_deserted(const room_t *room)
{
    return !room_is_playing(room) && room_count_seats(room, SEAT_PRESENT) == 0;
}

void room_seat_bot(room_t *room, int32_t seat, bool stand_in)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s bot", BOT_LEVEL_NAMES[room->info.settings.bot_level]);
    room->seats[seat] = (seat_t){.stand_in = stand_in};
    room->info.seats[seat] = (seat_info_t){.state = SEAT_BOT, .kind = PLAYER_BOT};
    seating_name(room, seat, name);
}

static void explain_result_limit(room_t *room)
{
    error_text_t notice;
    error_set(&notice,
              "this match will not be kept or rated: the address that set the room up has "
              "reached its limit of %d results a minute",
              room->state->config.limits.results_per_minute);
    server_count_refusal(room->state, REASON_RESULTS, room->state->now);
    LIST_EACH (node, &room->peers) {
        peer_notify(ROOM_PEER(node), notice.text);
    }
}

static void start_match(room_t *room, micros_t now)
{
    room_info_t *info = &room->info;
    info->state = ROOM_PLAYING;
    eligibility_begin_match(room);
    room->is_spent = info->tournament != 0;
    room->state->stats.matches++;
    room->state->stats.totals.matches_started++;
    snprintf(info->match, sizeof info->match, "%016" PRIx64, (uint64_t)server_seed(room->state));
    for (int32_t seat = 0; seat < info->seat_count; seat++) {
        info->seats[seat].wants_rematch = false;
        room->seats[seat].away_left = AWAY_TIME_MAX;
        room->seats[seat].has_played = true;
    }
    SERVER_LOG(room->state, "room %s: match %s begins (%s, %s)", info->name, info->match,
               MODE_NAMES[info->settings.mode], info->settings.maze);
    broadcast_send_info(room);
    if (info->unrated_reason == UNRATED_RESULT_LIMIT) {
        explain_result_limit(room);
    }
    game_open(room, tick_wheel_add(&room->state->wheel, &room->ticking, now));
}

static bool everyone_is_ready(const room_t *room)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (room->info.seats[seat].state == SEAT_PRESENT && !room->info.seats[seat].wants_rematch) {
            return false;
        }
    }
    return room_count_seats(room, SEAT_PRESENT) > 0;
}

static void explain_delay(room_t *room)
{
    bool draining = room->state->stats.draining;
    server_count_refusal(room->state, draining ? REASON_DRAINING : REASON_OVERLOADED,
                         room->state->now);
    LIST_EACH (node, &room->peers) {
        peer_notify(ROOM_PEER(node),
                    draining ? "the server is shutting down, and starts no new matches"
                             : "the server is busy; the match starts as soon as it can");
    }
}

void room_settle(room_t *room, micros_t now)
{
    bool was_held_back = room->held_back;
    room->held_back = false;
    if (!room_is_playing(room)) {
        eligibility_update(room, now);
    }
    if (!room_is_playing(room) && !room->is_spent && everyone_is_ready(room)) {
        room->waiting_since = room_shows_result(room) ? now : room->waiting_since;
        game_close(room);
        room->info.state = ROOM_WAITING;
        bool is_full = room_count_seats(room, SEAT_EMPTY) == 0;
        bool is_busy = capacity_holds_matches_back(room->state);
        if (is_full && !is_busy && !name_admin_holds_back(room)) {
            start_match(room, now);
            return;
        }
        room->held_back = is_full;
        if (is_full && is_busy && !was_held_back) {
            explain_delay(room);
        }
    }
    broadcast_send_info(room);
    if (!room->game) {
        broadcast_catch_up(room);
    }
}

void room_finish(room_t *room, micros_t now)
{
    game_t *game = room->game;
    room_quiz_end_turn(room);
    match_result(game->match, &game->result);
    text_copy(game->result.match, sizeof game->result.match, room->info.match);
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        text_copy(game->result.standings[seat].name, NAME_SIZE, room->info.seats[seat].name);
    }
    game->result.abandoned = game_was_abandoned(room);
    game->saving = true;
    store_request_save(room, now);
}

static void take_ratings(room_t *room, const store_saved_t *saved)
{
    result_t *result = &room->game->result;
    result->rated = true;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        seat_info_t *info = &room->info.seats[seat];
        peer_t *peer = room->seats[seat].peer;
        result->standings[seat].rating = info->rating = saved->ratings_after[seat];
        result->standings[seat].rating_change = info->rating - saved->ratings_before[seat];
        info->provisional = saved->provisional[seat];
        info->ladder = ladder_of(info->is_program);
        if (peer) {
            peer->people[0].rating = info->rating;
            peer->people[0].provisional = info->provisional;
            peer->people[0].ladder = info->ladder;
        }
        if (peer && saved->held[seat]) {
            peer_notify(peer, "your opponent is new to the ladder, so your rating stays as it is");
        }
    }
}

void room_announce(room_t *room, const store_saved_t *saved, micros_t now)
{
    room_info_t *info = &room->info;
    result_t *result = &room->game->result;
    result->kept = saved != NULL;
    if (saved && saved->rated) {
        take_ratings(room, saved);
    }
    for (int32_t seat = 0; seat < info->seat_count; seat++) {
        room->seats[seat].last = info->seats[seat];
        if (info->seats[seat].state == SEAT_AWAY || info->seats[seat].state == SEAT_LEFT) {
            info->seats[seat] = (seat_info_t){.state = SEAT_EMPTY};
        }
    }
    info->state = ROOM_FINISHED;
    eligibility_end_match(room);
    room->state->stats.matches--;
    room->state->stats.totals.matches_finished++;
    info->pause = PAUSE_NONE;
    info->pause_left_ms = 0;
    room->game->saving = false;
    room->game->ended = now;
    room->game->kept_until = now + AWAY_TIME_MAX;
    room->last_result = *result;
    tick_wheel_remove(&room->ticking);
    SERVER_LOG(room->state, "room %s: match %s ends, won by %s", info->name, info->match,
               result->winner == NO_SEAT ? "nobody" : result->standings[result->winner].name);
    broadcast_send_result(room);
}

void room_tick(room_t *room, micros_t due, micros_t now)
{
    game_tick(room, due, now);
    if (room_is_playing(room) && !room->game->saving) {
        absence_tick(room, now);
    }
    /* A pong can wait one tick for a snapshot that is made up, and share its write. */
    bool may_write_later = game_owes_tick(room);
    LIST_EACH (node, &room->peers) {
        broadcast_catch_up_if_drained(room, ROOM_PEER(node));
        if (!may_write_later || now - ROOM_PEER(node)->pinged >= TICK_MICROS) {
            peer_answer_ping(ROOM_PEER(node), now);
        }
    }
}
