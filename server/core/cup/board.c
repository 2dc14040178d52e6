#include "server/core/cup/board.h"

#include "base/text.h"
#include "server/core/room.h"

#include <stdio.h>
#include <string.h>

static entry_state_t entry_of(const cup_t *cup, peer_t *reader)
{
    const cup_record_t *record = &cup->record;
    int32_t place = cup_find_peer(cup, reader);
    if (place != NOBODY) {
        return record->entrants[place].withdrawn ? ENTRY_WITHDRAWN : ENTRY_MADE;
    }
    bool has_room = cup_state(cup) == TOURNAMENT_WAITING && record->terms.is_open &&
                    record->entrant_count < record->terms.most;
    return has_room && reader->people_count == 1 ? ENTRY_POSSIBLE : ENTRY_NONE;
}

tournament_summary_t board_summary(const cup_t *cup, peer_t *reader, micros_t now)
{
    tournament_summary_t summary = {
        .id = cup->id,
        .state = cup_state(cup),
        .terms = cup->record.terms,
        .entrants = cup->record.entrant_count,
        .round = cup->progress.round,
        .rounds = cup->progress.rounds,
        .decided = cup->progress.decided,
        .expected = cup->progress.expected,
        .under_way = cup->table_count,
        .own_entry = (int32_t)(reader ? entry_of(cup, reader) : ENTRY_NONE),
    };
    if (cup->starts != NEVER) {
        summary.starts_in_seconds = (int32_t)(max_i64(0, cup->starts - now) / SECONDS(1) + 1);
    }
    if (cup->record.has_started) {
        summary.seed = cup->record.seed; /* not before, or entrants could time the lot */
        summary.version = cup->record.version;
    }
    if (summary.state == TOURNAMENT_FINISHED && cup->progress.winner != NOBODY) {
        text_copy(summary.winner, NAME_SIZE, cup_public_name(cup, cup->progress.winner));
    }
    return summary;
}

void board_list(const cups_t *cups, int64_t first, peer_t *reader, micros_t now,
                tournament_list_t *list)
{
    list->count = 0;
    int32_t place = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = cups->count - 1; i >= 0 && list->count < LISTED_TOURNAMENTS_MAX; i--) {
            if (cup_is_over(cups->items[i]) == (pass == 1) && place++ >= first) {
                list->items[list->count++] = board_summary(cups->items[i], reader, now);
            }
        }
    }
    list->next = place < cups->count ? place : 0;
}

void board_send_list(const cups_t *cups, peer_t *peer, const ask_tournaments_t *ask, micros_t now)
{
    tournament_list_t list;
    board_list(cups, ask->first, peer, now, &list);
    peer_send(peer, MSG_TOURNAMENTS, &list);
}

static tournament_row_t row_of(const cup_t *cup, int32_t entrant)
{
    tournament_row_t row = {0};
    for (int32_t i = 0; cup->placings && i < cup->record.entrant_count; i++) {
        const placing_t *placing = &cup->placings[i];
        if (placing->entrant == entrant) {
            row = (tournament_row_t){
                .rank = i + 1,
                .seed = placing->seed + 1,
                .points = placing->points,
                .wins = placing->wins,
                .draws = placing->draws,
                .losses = placing->losses,
                .byes = placing->byes,
                .forfeits = placing->forfeits,
                .absences = placing->absences,
                .reached = placing->reached,
                .opponents_points = placing->opponents_points,
                .head_to_head = placing->head_to_head,
                .scored = placing->scored,
                .conceded = placing->conceded,
            };
        }
    }
    row.entrant = entrant;
    row.withdrawn = entrant_has_left(&cup->record.entrants[entrant]);
    row.skipped_rounds = cup->record.entrants[entrant].skipped_rounds;
    text_copy(row.name, NAME_SIZE, cup_public_name(cup, entrant));
    return row;
}

static tournament_fixture_t fixture_of(const cup_t *cup, int32_t number)
{
    const fixture_t *fixture = &cup->tournament->fixtures[number];
    tournament_fixture_t shown = {fixture->ruling, fixture->state, fixture->round,
                                  .game = fixture->game};
    shown.ruling.fixture = number;
    for (int32_t side = 0; side < 2 && fixture->sides[side] != NOBODY; side++) {
        memcpy(shown.names[side], cup->tournament->plan.names[fixture->sides[side]], NAME_SIZE);
    }
    const room_t *room = cup_room(cup, number);
    if (room) {
        memcpy(shown.room, room->info.name, ROOM_NAME_SIZE);
        shown.is_live = room->info.state != ROOM_WAITING;
    }
    return shown;
}

static void fill_page(const cup_t *cup, tournament_page_t *page)
{
    const tournament_query_t *query = &page->query;
    for (int32_t i = query->first_row;
         i < cup->record.entrant_count && page->row_count < TOURNAMENT_ROWS_MAX; i++) {
        bool by_rank = cup->placings && !query->by_entry;
        page->rows[page->row_count++] = row_of(cup, by_rank ? cup->placings[i].entrant : i);
    }
    if (!cup->tournament) {
        return;
    }
    int32_t count = cup->tournament->fixture_count;
    for (int32_t number = query->first_fixture; number < count && !page->next_fixture; number++) {
        const fixture_t *fixture = &cup->tournament->fixtures[number];
        if (fixture->state == FIXTURE_UNPAIRED ||
            (query->round && fixture->round != query->round)) {
            continue;
        }
        if (page->fixture_count == TOURNAMENT_ROWS_MAX) {
            page->next_fixture = number;
        } else {
            page->fixtures[page->fixture_count++] = fixture_of(cup, number);
        }
    }
}

void board_send_page(cups_t *cups, peer_t *peer, const tournament_query_t *query, micros_t now)
{
    tournament_page_t page = {.query = *query};
    const cup_t *cup = cups_open(cups, query->id);
    if (cup) {
        page.summary = board_summary(cup, peer, now);
        fill_page(cup, &page);
    } else {
        snprintf(page.error, sizeof page.error, "there is no tournament %d on this server",
                 query->id);
    }
    peer_send(peer, MSG_TOURNAMENT, &page);
}
