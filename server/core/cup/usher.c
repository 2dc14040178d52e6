#include "server/core/cup/usher.h"

#include "base/text.h"
#include "server/core/capacity.h"
#include "server/core/cup/keeping.h"
#include "server/core/seating.h"

#include <string.h>

#define SET_UP_RETRY SECONDS(30)

enum { CALLS_PER_SWEEP = 10 };

static const int32_t *sides_of(const cup_t *cup, const table_t *table)
{
    return cup->tournament->fixtures[table->ruling.fixture].sides;
}

static entrant_t *entrant_of(const cup_t *cup, const table_t *table, int32_t side)
{
    return &cup->record.entrants[sides_of(cup, table)[side]];
}

static bool is_seated(const table_t *table, int32_t side)
{
    return table->room->info.seats[side].state == SEAT_PRESENT;
}

static void let_room_go(table_t *table)
{
    table->room->is_awaited = false;
    table->room = NULL;
}

void usher_lead_to_lobby(peer_t *peer, micros_t now)
{
    seating_leave(peer->room, peer, now);
    peer->seat_count = 0;
    peer_welcome(peer);
}

/* For a match that never began. A watcher came for nothing else, so their stay ends. */
static void send_away(table_t *table, const char *why, micros_t now)
{
    room_t *room = table->room;
    room->is_spent = true;
    LIST_EACH (node, &room->peers) {
        peer_t *peer = ROOM_PEER(node);
        if (peer->seat_count == 0) {
            peer_refuse(peer, REFUSED_REQUEST, why);
        } else {
            usher_lead_to_lobby(peer, now);
            peer_notify(peer, why);
        }
    }
    let_room_go(table);
}

static void rule_absent(cup_t *cup, table_t *table, const bool absent[2], micros_t now)
{
    const char *names[2];
    for (int32_t side = 0; side < 2; side++) {
        table->ruling.conduct[side] = absent[side] ? CONDUCT_ABSENT : CONDUCT_PLAYED;
        names[side] = cup_public_name(cup, sides_of(cup, table)[side]);
    }
    table->state = TABLE_RULED;
    problem_t why;
    if (absent[0] && absent[1]) {
        problem_set(&why, "neither %s nor %s is there to play", names[0], names[1]);
    } else {
        problem_set(&why, "%s is not there to play, so %s wins", names[absent[1]],
                    names[absent[0]]);
    }
    HOST_LOG(cup->host, "tournament %d: %s", cup->id, why.text);
    if (table->room) {
        send_away(table, why.text, now);
    }
}

static bool rule_on_withdrawals(cup_t *cup, table_t *table, micros_t now)
{
    bool gone[2] = {entrant_has_left(entrant_of(cup, table, 0)),
                    entrant_has_left(entrant_of(cup, table, 1))};
    if (gone[0] || gone[1]) {
        rule_absent(cup, table, gone, now);
    }
    return gone[0] || gone[1];
}

static void note_attendance(cup_t *cup, entrant_t *entrant, bool has_come)
{
    int32_t no_shows = has_come ? 0 : min_i32(entrant->no_shows + 1, CUP_NO_SHOWS_MAX);
    cup->is_changed |= no_shows != entrant->no_shows;
    entrant->no_shows = no_shows;
}

static void await_players(cup_t *cup, table_t *table, micros_t now)
{
    room_t *room = table->room;
    /* A server that is busy or shutting down may be what keeps a player out. */
    if (capacity_holds_matches_back(cup->host)) {
        table->deadline = now + SECONDS(cup->record.terms.no_show_seconds);
    }
    if (rule_on_withdrawals(cup, table, now) || now < table->deadline) {
        return;
    }
    if (is_seated(table, 0) && is_seated(table, 1)) {
        room->info.seats[0].wants_rematch = room->info.seats[1].wants_rematch = true;
        room_settle(room, now);
    } else {
        for (int32_t side = 0; side < 2; side++) {
            note_attendance(cup, entrant_of(cup, table, side), is_seated(table, side));
        }
        rule_absent(cup, table, (bool[]){!is_seated(table, 0), !is_seated(table, 1)}, now);
    }
}

static void watch_table(cup_t *cup, table_t *table, micros_t now)
{
    room_t *room = table->room;
    if (room_shows_result(room)) {
        table->ruling = ruling_of_result(table->ruling.fixture, &room->last_result);
        if (!room->last_result.kept) {
            memset(table->ruling.match, 0, MATCH_ID_SIZE); /* there is no replay to point to */
        }
        for (int32_t side = 0; side < 2; side++) {
            note_attendance(cup, entrant_of(cup, table, side), true);
        }
        bool came_along = room->last_result.kept && cup->host->config.keeps_tournaments;
        table->state = came_along ? TABLE_KEPT : TABLE_RULED;
        let_room_go(table);
    } else if (!cup->record.is_cancelled && !room_is_playing(room)) {
        await_players(cup, table, now);
    } else if (!room_is_playing(room)) {
        send_away(table, "the host has cancelled the tournament", now);
        *table = cup->tables[--cup->table_count];
    }
}

static bool open_room(lobby_t *lobby, cup_t *cup, table_t *table, micros_t now)
{
    char name[ROOM_NAME_SIZE];
    tournament_room_name(cup->id, table->ruling.fixture, name);
    settings_t settings = cup->record.terms.settings;
    if (settings.has_seed) {
        settings.seed = tournament_match_seed(cup->tournament, table->ruling.fixture);
    }
    problem_t problem;
    room_t *room = lobby_open_room(lobby, name, NULL);
    if (!room_set_up(room, &settings, cup->record.maze_text, &problem)) {
        HOST_WARN(cup->host, "tournament %d waits: %s", cup->id, problem.text);
        cup->may_call = now + SET_UP_RETRY;
        lobby_close_room(lobby, room);
        return false;
    }
    room->info.tournament = cup->id;
    room->fixture = table->ruling.fixture;
    room->is_awaited = true;
    table->room = room;
    table->deadline = now + SECONDS(cup->record.terms.no_show_seconds);
    return true;
}

/* Someone in two tournaments is called to one match at a time. */
static void mark_busy(const cups_t *cups, const cup_t *cup, bool busy[ENTRANTS_MAX])
{
    for (const cup_t *other = cups->active; other; other = other->next_active) {
        for (int32_t seat = 0; seat < 2 * other->table_count; seat++) {
            int32_t entrant = sides_of(other, &other->tables[seat / 2])[seat % 2];
            if (other != cup) {
                entrant = cup_find_name(cup, other->record.entrants[entrant].name);
            }
            if (entrant != NOBODY) {
                busy[entrant] = true;
            }
        }
    }
}

static void call_fixtures(lobby_t *lobby, cup_t *cup, micros_t now)
{
    bool busy[ENTRANTS_MAX] = {0};
    int32_t ready[CUP_TABLES_MAX];
    mark_busy(&lobby->cups, cup, busy);
    int32_t count = min_i32(tournament_ready(cup->tournament, busy, ready), CALLS_PER_SWEEP);
    for (int32_t i = 0; i < count && now >= cup->may_call; i++) {
        table_t *table = &cup->tables[cup->table_count];
        *table = (table_t){.ruling = {.fixture = ready[i], .winner = NOBODY}};
        cup->table_count += rule_on_withdrawals(cup, table, now) ||
                            (lobby->room_count < cup->host->config.limits.rooms &&
                             open_room(lobby, cup, table, now));
    }
}

/* In the lobby, or done with the result of a tournament's match. */
static bool may_be_moved(const peer_t *peer, micros_t now)
{
    const room_t *room = peer->room;
    micros_t rest = peer->is_program ? USHER_PROGRAM_REST_TIME : USHER_REST_TIME;
    return !room ||
           (room->info.tournament && room_shows_result(room) && now - room->game->ended >= rest);
}

static void tell_of_match(const cup_t *cup, const table_t *table, int32_t side, peer_t *peer,
                          micros_t now)
{
    tournament_call_t call = {
        .id = cup->id,
        .round = cup->tournament->fixtures[table->ruling.fixture].round,
        .left_ms = (int32_t)(max_i64(0, table->deadline - now) / MILLISECONDS(1)),
    };
    memcpy(call.title, cup->record.terms.title, TITLE_SIZE);
    text_copy(call.opponent, NAME_SIZE, cup_public_name(cup, sides_of(cup, table)[1 - side]));
    memcpy(call.room, table->room->info.name, ROOM_NAME_SIZE);
    memcpy(peer->called_to, call.room, ROOM_NAME_SIZE);
    peer_send(peer, MSG_TOURNAMENT_CALL, &call);
}

static void show_to_seat(cup_t *cup, table_t *table, int32_t side, peer_t *peer, micros_t now)
{
    room_t *room = table->room;
    const seat_info_t *seat = &room->info.seats[side];
    /* A program that was started again has a new seat key, but its name is proof enough. */
    if (seat->state == SEAT_AWAY && peer->people[0].kind == PLAYER_CLAIMED && !peer->room &&
        peer->seat_key[0]) {
        memcpy(room->seats[side].key, peer->seat_key, SEAT_KEY_SIZE);
        seating_resume(room, peer, "", now);
    }
    if (room->info.state != ROOM_WAITING || seat->state != SEAT_EMPTY) {
        return;
    }
    if (strcmp(peer->called_to, room->info.name) != 0) {
        tell_of_match(cup, table, side, peer, now);
    }
    if (may_be_moved(peer, now)) {
        if (peer->room) {
            seating_leave(peer->room, peer, now);
        }
        seating_take_seat(room, peer, side, now);
    }
}

static void attend_to(cup_t *cup, peer_t *peer, int32_t place, micros_t now)
{
    entrant_t *entrant = &cup->record.entrants[place];
    if (entrant->withdrawn) {
        return;
    }
    peer->active = now; /* waiting for a match is not being idle */
    if (!entrant->is_owned && peer->people[0].kind == PLAYER_CLAIMED) {
        entrant->is_owned = cup->is_changed = true;
    }
    /* One who was absent too often is back in as soon as they can be seated. */
    if (entrant->no_shows == CUP_NO_SHOWS_MAX && may_be_moved(peer, now)) {
        note_attendance(cup, entrant, true);
    }
    for (int32_t i = 0; i < cup->table_count; i++) {
        table_t *table = &cup->tables[i];
        const int32_t *sides = sides_of(cup, table);
        if (table->room && (sides[0] == place || sides[1] == place)) {
            show_to_seat(cup, table, sides[1] == place, peer, now);
        }
    }
}

/* A player's rest at their last result must not use up a short no-show time. */
static void extend_for_rest(cup_t *cup, const peer_t *peer, int32_t place, micros_t now)
{
    bool rests = peer->room && peer->room->info.tournament && room_shows_result(peer->room);
    for (int32_t i = 0; i < cup->table_count && rests && !may_be_moved(peer, now); i++) {
        const int32_t *sides = sides_of(cup, &cup->tables[i]);
        if (sides[0] == place || sides[1] == place) {
            cup->tables[i].deadline = max_i64(cup->tables[i].deadline, now + SECONDS(1));
        }
    }
}

static void start_if_due(cup_t *cup, micros_t now)
{
    const cup_record_t *record = &cup->record;
    bool is_full = record->terms.starts_when_full && record->entrant_count == record->terms.most;
    problem_t problem;
    if ((is_full || now >= cup->starts) && !cup_start(cup, &problem)) {
        HOST_LOG(cup->host, "tournament %d is cancelled: %s", cup->id, problem.text);
        cup_cancel(cup);
    }
}

static void sweep_cup(lobby_t *lobby, cup_t *cup, micros_t now)
{
    if (cup_state(cup) == TOURNAMENT_WAITING) {
        start_if_due(cup, now);
    }
    cup_review_entrants(cup);
    for (int32_t i = cup->table_count - 1; i >= 0; i--) {
        if (cup->tables[i].room) {
            watch_table(cup, &cup->tables[i], now);
        }
    }
    cup_count_rulings(cup);
    if (cup_state(cup) == TOURNAMENT_RUNNING && keeping_is_done(cup) &&
        !capacity_holds_matches_back(cup->host)) {
        call_fixtures(lobby, cup, now);
    }
    if (!cup_is_over(cup) || cup->table_count > 0) {
        LIST_EACH (node, &cup->host->peers) {
            int32_t place = cup_find_peer(cup, HOST_PEER(node));
            if (place != NOBODY) {
                attend_to(cup, HOST_PEER(node), place, now);
                extend_for_rest(cup, HOST_PEER(node), place, now);
            }
        }
    }
    keeping_write(cup, now);
}

void usher_sweep(lobby_t *lobby, micros_t now)
{
    for (cup_t *cup = lobby->cups.active; cup; cup = cup->next_active) {
        sweep_cup(lobby, cup, now);
    }
    cups_pack_idle(&lobby->cups);
}

micros_t usher_deadline(const lobby_t *lobby, micros_t soon)
{
    micros_t due = lobby->cups.drafts > 0 ? soon : NEVER;
    for (const cup_t *cup = lobby->cups.active; cup; cup = cup->next_active) {
        bool has_work =
            cup_state(cup) == TOURNAMENT_RUNNING || cup->table_count > 0 || !keeping_is_done(cup);
        due = min_i64(due, has_work ? soon : cup->starts);
    }
    return due;
}

bool usher_admit(lobby_t *lobby, peer_t *peer, const char *room)
{
    const cup_t *cup = cups_find(&lobby->cups, tournament_of_room_name(room));
    if (cup && peer->people_count == 1 && cup_find_name(cup, peer->people[0].name) != NOBODY) {
        return true;
    }
    problem_t problem;
    problem_set(&problem, "room %s is kept for two players of a tournament; you can watch it",
                room);
    peer_refuse(peer, REFUSED_ROOM_FULL, problem.text);
    return false;
}
