#include "server/core/tournament/scheduler.h"

#include "base/text.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/seating.h"
#include "server/core/tournament/drop_in_pool.h"

#include <string.h>

#define SET_UP_RETRY SECONDS(30)
#define ROOM_CLOSING_TIME SECONDS(1) /* after which an emptied room's name is free again */

enum { CALLS_PER_SWEEP = 10 };

static const int32_t *sides_of(const hosted_tournament_t *hosted, const active_fixture_t *active)
{
    return hosted->tournament->fixtures[active->ruling.fixture].sides;
}

static entrant_t *entrant_of(const hosted_tournament_t *hosted, const active_fixture_t *active,
                             int32_t side)
{
    return &hosted->record.entrants[sides_of(hosted, active)[side]];
}

static void let_room_go(active_fixture_t *active)
{
    ROOM_ENTRY(active->room)->is_awaited = false;
    active->room = NULL;
}

void scheduler_lead_to_lobby(room_member_t *member, micros_t now)
{
    const maze_catalog_t *catalog = member->room->catalog;
    room_table_leave(member, now);
    member->seat_count = 0;
    member_welcome(member, catalog);
}

/* Empties the room of a match that never began. Watchers came only for it, so they are
 * disconnected. */
static void send_away(active_fixture_t *active, const char *why, micros_t now)
{
    room_t *room = active->room;
    room->is_spent = true;
    LIST_EACH (node, &room->members) {
        room_member_t *member = ROOM_MEMBER(node);
        if (member->seat_count == 0) {
            peer_refuse(member->peer, REFUSED_REQUEST, why);
        } else {
            scheduler_lead_to_lobby(member, now);
            peer_notify(member->peer, why);
        }
    }
    let_room_go(active);
}

void scheduler_call_off(hosted_tournament_t *hosted, active_fixture_t *active, const char *why,
                        micros_t now)
{
    send_away(active, why, now);
    *active = hosted->active[--hosted->active_count];
    hosted->may_call = max_i64(hosted->may_call, now + ROOM_CLOSING_TIME);
}

static void rule_absent(hosted_tournament_t *hosted, active_fixture_t *active, const bool absent[2],
                        micros_t now)
{
    const char *names[2];
    for (int32_t side = 0; side < 2; side++) {
        active->ruling.conduct[side] = absent[side] ? CONDUCT_ABSENT : CONDUCT_PLAYED;
        names[side] = hosted_public_name(hosted, sides_of(hosted, active)[side]);
    }
    active->state = ACTIVE_RULED;
    error_text_t why;
    if (absent[0] && absent[1]) {
        error_set(&why, "neither %s nor %s is there to play", names[0], names[1]);
    } else if (hosted_is_drop_in(hosted)) {
        error_set(&why, "%s is not there to play, so this match is off", names[absent[1]]);
    } else {
        error_set(&why, "%s is not there to play, so %s wins", names[absent[1]], names[absent[0]]);
    }
    SERVER_LOG(hosted->config, "tournament %d: %s", hosted->id, why.text);
    if (active->room) {
        send_away(active, why.text, now);
    }
}

static bool rule_on_withdrawals(hosted_tournament_t *hosted, active_fixture_t *active, micros_t now)
{
    bool gone[2];
    for (int32_t side = 0; side < 2; side++) {
        const entrant_t *entrant = entrant_of(hosted, active, side);
        gone[side] = entrant_has_left(entrant) || entrant->is_paused;
    }
    if (gone[0] || gone[1]) {
        rule_absent(hosted, active, gone, now);
    }
    return gone[0] || gone[1];
}

static void note_attendance(hosted_tournament_t *hosted, entrant_t *entrant, bool has_come)
{
    bool is_excused = hosted_is_drop_in(hosted); /* where people come and go as they like */
    int32_t no_shows =
        has_come || is_excused ? 0 : min_i32(entrant->no_shows + 1, HOSTED_NO_SHOWS_MAX);
    hosted->is_changed |= no_shows != entrant->no_shows;
    entrant->no_shows = no_shows;
}

/* A longer no-show time gives a drop-in's players time to get ready, but not to stay away. */
static micros_t arrival_deadline(const hosted_tournament_t *hosted, const active_fixture_t *active)
{
    micros_t spare = SECONDS(hosted->record.terms.no_show_seconds) - DROP_IN_ARRIVAL_TIME;
    return active->deadline - (hosted_is_drop_in(hosted) ? max_i64(0, spare) : 0);
}

static void await_players(hosted_tournament_t *hosted, active_fixture_t *active, micros_t now)
{
    room_t *room = active->room;
    /* A server that is busy or shutting down may be what keeps a player out. */
    if (server_holds_matches_back(hosted->net->stats)) {
        active->deadline = now + SECONDS(hosted->record.terms.no_show_seconds);
    }
    bool absent[2] = {room->info.seats[0].state != SEAT_PRESENT,
                      room->info.seats[1].state != SEAT_PRESENT};
    bool are_seated = !absent[0] && !absent[1];
    if (rule_on_withdrawals(hosted, active, now) ||
        now < (are_seated ? active->deadline : arrival_deadline(hosted, active))) {
        return;
    }
    if (are_seated) {
        room->info.seats[0].wants_rematch = room->info.seats[1].wants_rematch = true;
        room->events |= ROOM_EVENT_CHANGED;
        room_table_follow_up(room, now);
    } else {
        for (int32_t side = 0; side < 2; side++) {
            note_attendance(hosted, entrant_of(hosted, active, side), !absent[side]);
        }
        rule_absent(hosted, active, absent, now);
    }
}

static void watch_fixture(hosted_tournament_t *hosted, active_fixture_t *active, micros_t now)
{
    room_t *room = active->room;
    if (room_shows_result(room)) {
        active->ruling = ruling_of_result(active->ruling.fixture, &room->last_result);
        if (!room->last_result.kept) {
            memset(active->ruling.match, 0, MATCH_ID_SIZE); /* there is no replay to point to */
        }
        for (int32_t side = 0; side < 2; side++) {
            note_attendance(hosted, entrant_of(hosted, active, side), true);
        }
        if (hosted_is_drop_in(hosted)) {
            drop_in_pool_pause_absentees(hosted, active);
        }
        bool was_saved_with_result = room->last_result.kept && hosted->config->keeps_tournaments;
        active->state = was_saved_with_result ? ACTIVE_KEPT : ACTIVE_RULED;
        let_room_go(active);
    } else if (!hosted->record.is_cancelled && !room_is_playing(room)) {
        await_players(hosted, active, now);
    } else if (!room_is_playing(room)) {
        scheduler_call_off(hosted, active, "the host has cancelled the tournament", now);
    }
}

static bool open_room(room_table_t *table, hosted_tournament_t *hosted, active_fixture_t *active,
                      micros_t now)
{
    char name[ROOM_NAME_SIZE];
    tournament_room_name(hosted->id, active->ruling.fixture, name);
    settings_t settings = hosted->record.terms.settings;
    if (settings.has_seed) {
        settings.seed = tournament_match_seed(hosted->tournament, active->ruling.fixture);
    }
    error_text_t error;
    room_t *room = room_table_open(table, name, NULL);
    layout_t layout = {0};
    bool is_planned = room_plan_set_up(room, &settings, hosted->record.maze_text, &layout, &error);
    layout_charge(&layout, room->payer);
    bool is_with_worker = is_planned && !layout_stock_take(&table->layouts, &layout);
    bool is_set_up = is_planned && !is_with_worker && room_apply_layout(room, &layout, &error);
    layout_free(&layout);
    if (!is_set_up && !is_with_worker) {
        SERVER_WARN(hosted->config, "tournament %d waits: %s", hosted->id, error.text);
        hosted->may_call = now + SET_UP_RETRY;
    }
    if (!is_set_up) {
        room_table_close(room);
        return false;
    }
    room->info.tournament = hosted->id;
    room_table_charge(room, NULL);
    ROOM_ENTRY(room)->fixture = active->ruling.fixture;
    ROOM_ENTRY(room)->is_awaited = true;
    active->room = room;
    active->deadline = now + SECONDS(hosted->record.terms.no_show_seconds);
    return true;
}

bool scheduler_adopt_room(hosted_tournaments_t *tournaments, room_t *room, micros_t now)
{
    hosted_tournament_t *hosted = hosted_list_find(tournaments, room->info.tournament);
    const tournament_t *tournament = hosted ? hosted->tournament : NULL;
    int32_t fixture = ROOM_ENTRY(room)->fixture;
    char name[ROOM_NAME_SIZE];
    if (!tournament || fixture >= tournament->fixture_count ||
        tournament->fixtures[fixture].state != FIXTURE_OPEN ||
        hosted->active_count == HOSTED_ACTIVE_MAX) {
        return false;
    }
    tournament_room_name(hosted->id, fixture, name);
    if (strcmp(name, room->info.name) != 0) {
        return false;
    }
    /* If its match turns out void, the two are called again, with the usual time to come. */
    hosted->active[hosted->active_count++] = (active_fixture_t){
        .ruling = {.fixture = fixture, .winner = NOBODY},
        .room = room,
        .deadline = now + RESTART_WAIT + SECONDS(hosted->record.terms.no_show_seconds)};
    ROOM_ENTRY(room)->is_awaited = true;
    return true;
}

/* Someone in two tournaments is called to one match at a time. */
static void mark_busy(const hosted_tournaments_t *tournaments, const hosted_tournament_t *hosted,
                      bool busy[ENTRANTS_MAX])
{
    LIST_EACH (node, &tournaments->active) {
        const hosted_tournament_t *other = ACTIVE_HOSTED(node);
        for (int32_t seat = 0; seat < 2 * other->active_count; seat++) {
            int32_t entrant = sides_of(other, &other->active[seat / 2])[seat % 2];
            if (other != hosted) {
                entrant = hosted_find_name(hosted, other->record.entrants[entrant].name);
            }
            if (entrant != NOBODY) {
                busy[entrant] = true;
            }
        }
    }
}

static void call_fixtures(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted,
                          micros_t now)
{
    bool busy[ENTRANTS_MAX] = {0};
    int32_t ready[HOSTED_ACTIVE_MAX];
    mark_busy(tournaments, hosted, busy);
    int32_t count = min_i32(tournament_ready(hosted->tournament, busy, ready), CALLS_PER_SWEEP);
    for (int32_t i = 0; i < count && now >= hosted->may_call; i++) {
        active_fixture_t *active = &hosted->active[hosted->active_count];
        *active = (active_fixture_t){.ruling = {.fixture = ready[i], .winner = NOBODY}};
        hosted->active_count += rule_on_withdrawals(hosted, active, now) ||
                                (hosted->net->stats->rooms < hosted->config->limits.rooms &&
                                 open_room(tournaments->table, hosted, active, now));
    }
}

/* Its players look at the result of a tournament's match for a while. */
static bool is_resting(const room_t *room)
{
    return room->info.tournament && room_shows_result(room);
}

/* In the lobby, or done with the result of a tournament's match. */
static bool may_be_moved(const room_member_t *member, micros_t now)
{
    const room_t *room = member->room;
    micros_t rest = member->is_program ? SCHEDULER_PROGRAM_REST_TIME : SCHEDULER_REST_TIME;
    return !room || (is_resting(room) && now - room->ended >= rest);
}

static void send_call(const hosted_tournament_t *hosted, const active_fixture_t *active,
                      int32_t side, room_member_t *member, micros_t now)
{
    tournament_call_t call = {
        .id = hosted->id,
        .format = hosted->record.terms.format,
        .round = hosted->tournament->fixtures[active->ruling.fixture].round,
        .left_ms = (int32_t)(max_i64(0, active->deadline - now) / MILLISECONDS(1)),
    };
    memcpy(call.title, hosted->record.terms.title, TITLE_SIZE);
    text_copy(call.opponent, NAME_SIZE,
              hosted_public_name(hosted, sides_of(hosted, active)[1 - side]));
    memcpy(call.room, active->room->info.name, ROOM_NAME_SIZE);
    memcpy(ATTENDEE(member)->called_to, call.room, ROOM_NAME_SIZE);
    peer_send(member->peer, MSG_TOURNAMENT_CALL, &call);
}

static void seat_entrant(hosted_tournament_t *hosted, active_fixture_t *active, int32_t side,
                         room_member_t *member, micros_t now)
{
    room_t *room = active->room;
    const seat_info_t *seat = &room->info.seats[side];
    /* A program that was started again has a new seat key, but its name is proof enough. */
    if (seat->state == SEAT_AWAY && member->people[0].kind == PLAYER_CLAIMED && !member->room &&
        member->seat_key[0]) {
        seating_keep_for(room, side, member);
        room_table_resume(room, member, "", now);
    }
    if (room->info.state != ROOM_WAITING || seat->state != SEAT_EMPTY) {
        return;
    }
    if (strcmp(ATTENDEE(member)->called_to, room->info.name) != 0) {
        send_call(hosted, active, side, member, now);
    }
    if (may_be_moved(member, now)) {
        room_table_leave(member, now);
        room_table_join(room, member, side, now);
    } else if (is_resting(member->room)) {
        /* The rest must not use up a short no-show time. */
        active->deadline = max_i64(active->deadline, now + SECONDS(1));
    }
}

static void update_entrant(hosted_tournament_t *hosted, room_member_t *member, micros_t now)
{
    int32_t place = hosted_find_member(hosted, member);
    if (place == NOBODY || hosted->record.entrants[place].withdrawn) {
        return;
    }
    entrant_t *entrant = &hosted->record.entrants[place];
    member->peer->active = now; /* waiting for a match is not being idle */
    if (!entrant->is_owned && member->people[0].kind == PLAYER_CLAIMED) {
        entrant->is_owned = hosted->is_changed = true;
    }
    /* A link that has fallen silent is likely dead, though it is not closed yet. */
    bool is_heard = now - member->peer->heard < SUSPECT_SILENCE;
    entrant->is_at_hand |= is_heard && (!member->room || is_resting(member->room));
    entrant->may_be_seated |= is_heard && may_be_moved(member, now);
    /* One who was absent too often is back in as soon as they can be seated. */
    if (entrant->no_shows == HOSTED_NO_SHOWS_MAX && may_be_moved(member, now)) {
        note_attendance(hosted, entrant, true);
    }
    for (int32_t i = 0; i < hosted->active_count; i++) {
        active_fixture_t *active = &hosted->active[i];
        const int32_t *sides = sides_of(hosted, active);
        if (active->room && (sides[0] == place || sides[1] == place)) {
            seat_entrant(hosted, active, sides[1] == place, member, now);
        }
    }
}

static void start_if_due(hosted_tournament_t *hosted, micros_t now)
{
    const hosted_record_t *record = &hosted->record;
    bool is_full = record->terms.starts_when_full && record->entrant_count == record->terms.most;
    error_text_t error;
    if ((is_full || now >= hosted->starts) && !hosted_start(hosted, now, &error)) {
        SERVER_LOG(hosted->config, "tournament %d is cancelled: %s", hosted->id, error.text);
        hosted_cancel(hosted);
    }
}

static void sweep_hosted(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted,
                         micros_t now)
{
    if (hosted_state(hosted) == TOURNAMENT_WAITING) {
        start_if_due(hosted, now);
    }
    hosted_review_entrants(hosted);
    for (int32_t i = hosted->active_count - 1; i >= 0; i--) {
        if (hosted->active[i].room) {
            watch_fixture(hosted, &hosted->active[i], now);
        }
    }
    hosted_count_rulings(hosted);
    bool may_call = hosted_state(hosted) == TOURNAMENT_RUNNING && hosted_is_saved(hosted) &&
                    !server_holds_matches_back(hosted->net->stats);
    if (may_call) {
        call_fixtures(tournaments, hosted, now);
    }
    for (int32_t i = 0; i < hosted->record.entrant_count; i++) {
        hosted->record.entrants[i].is_at_hand = hosted->record.entrants[i].may_be_seated = false;
    }
    if (!hosted_is_over(hosted) || hosted->active_count > 0) {
        LIST_EACH (node, &hosted->net->peers) {
            update_entrant(hosted, NET_MEMBER(node), now);
        }
    }
    if (hosted_is_drop_in(hosted)) {
        bool busy[ENTRANTS_MAX] = {0};
        mark_busy(tournaments, hosted, busy);
        /* Only right after the calls, or on a slow disk new pairings would hold those back. */
        drop_in_pool_sweep(hosted, busy, may_call, now);
    }
    hosted_save(hosted, now);
}

void scheduler_sweep(hosted_tournaments_t *tournaments, micros_t now)
{
    LIST_EACH (node, &tournaments->active) {
        sweep_hosted(tournaments, ACTIVE_HOSTED(node), now);
    }
    hosted_list_pack_idle(tournaments);
}

micros_t scheduler_deadline(const hosted_tournaments_t *tournaments, micros_t soon)
{
    micros_t due = tournaments->drafts > 0 ? soon : NEVER;
    LIST_EACH (node, &tournaments->active) {
        const hosted_tournament_t *hosted = ACTIVE_HOSTED(node);
        bool has_work = hosted_state(hosted) == TOURNAMENT_RUNNING || hosted->active_count > 0 ||
                        !hosted_is_saved(hosted);
        due = min_i64(due, has_work ? soon : hosted->starts);
    }
    return due;
}
