#include "server/core/tournament/query.h"

#include "base/text.h"
#include "server/core/room/match_runner.h"
#include "server/core/tournament/drop_in_pool.h"

#include <stdio.h>
#include <string.h>

static entry_state_t entry_of(const hosted_tournament_t *hosted,
                              const tournament_summary_t *summary, room_member_t *reader)
{
    int32_t place = hosted_find_member(hosted, reader);
    if (place == NOBODY) {
        return tournament_takes_entries(summary) && reader->people_count == 1 ? ENTRY_POSSIBLE
                                                                              : ENTRY_NONE;
    }
    const entrant_t *entrant = &hosted->record.entrants[place];
    if (entrant->withdrawn) {
        return ENTRY_WITHDRAWN;
    }
    return entrant->is_paused ? ENTRY_PAUSED : ENTRY_MADE;
}

tournament_summary_t tournament_query_summary(const hosted_tournament_t *hosted,
                                              room_member_t *reader, micros_t now)
{
    tournament_summary_t summary = {
        .id = hosted->id,
        .state = hosted_state(hosted),
        .terms = hosted->record.terms,
        .entrants = hosted->record.entrant_count,
        .round = hosted->progress.round,
        .rounds = hosted->progress.rounds,
        .decided = hosted->progress.decided,
        .expected = hosted->progress.expected,
        .under_way = hosted->active_count,
        .seconds_left = drop_in_pool_seconds_left(hosted, now),
        .corrections = hosted->record.correction_count,
    };
    summary.own_entry = (int32_t)(reader ? entry_of(hosted, &summary, reader) : ENTRY_NONE);
    if (hosted->starts != NEVER) {
        summary.starts_in_seconds = (int32_t)(max_i64(0, hosted->starts - now) / SECONDS(1) + 1);
    }
    if (hosted->record.has_started) {
        summary.seed = hosted->record.seed; /* not before, or entrants could time the lot */
        summary.version = hosted->record.version;
    }
    if (summary.state == TOURNAMENT_FINISHED && hosted->progress.winner != NOBODY) {
        text_copy(summary.winner, NAME_SIZE, hosted_public_name(hosted, hosted->progress.winner));
    }
    return summary;
}

void tournament_query_list(const hosted_tournaments_t *tournaments, int64_t first,
                           room_member_t *reader, micros_t now, tournament_list_t *list)
{
    list->count = 0;
    int32_t place = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = tournaments->count - 1; i >= 0 && list->count < LISTED_TOURNAMENTS_MAX;
             i--) {
            if (hosted_is_over(tournaments->items[i]) == (pass == 1) && place++ >= first) {
                list->items[list->count++] =
                    tournament_query_summary(tournaments->items[i], reader, now);
            }
        }
    }
    list->next = place < tournaments->count ? place : 0;
}

void tournament_query_send_list(const hosted_tournaments_t *tournaments, room_member_t *member,
                                const ask_tournaments_t *ask, micros_t now)
{
    tournament_list_t list;
    tournament_query_list(tournaments, ask->first, member, now, &list);
    peer_send(member->peer, MSG_TOURNAMENTS, &list);
}

static tournament_row_t row_of(const hosted_tournament_t *hosted, int32_t entrant)
{
    tournament_row_t row = {0};
    for (int32_t i = 0; hosted->placings && i < hosted->record.entrant_count; i++) {
        const placing_t *placing = &hosted->placings[i];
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
                .streak = placing->streak,
                .best_streak = placing->best_streak,
            };
        }
    }
    row.entrant = entrant;
    row.presence = hosted_presence(hosted, entrant);
    row.withdrawn = entrant_has_left(&hosted->record.entrants[entrant]);
    row.skipped_rounds = hosted->record.entrants[entrant].skipped_rounds;
    text_copy(row.name, NAME_SIZE, hosted_public_name(hosted, entrant));
    return row;
}

tournament_fixture_t tournament_query_fixture(const hosted_tournament_t *hosted, int32_t number)
{
    const fixture_t *fixture = &hosted->tournament->fixtures[number];
    tournament_fixture_t shown = {fixture->ruling, fixture->state, fixture->round,
                                  .game = fixture->game,
                                  .sides = {fixture->sides[0], fixture->sides[1]}};
    shown.ruling.fixture = number;
    for (int32_t side = 0; side < 2 && fixture->sides[side] != NOBODY; side++) {
        memcpy(shown.names[side], hosted->tournament->plan.names[fixture->sides[side]], NAME_SIZE);
    }
    const room_t *room = hosted_room(hosted, number);
    if (room) {
        memcpy(shown.room, room->info.name, ROOM_NAME_SIZE);
        shown.is_live = room->info.state != ROOM_WAITING;
    }
    if (room && room_is_playing(room)) {
        const view_t *view =
            room->runner->held_view ? room->runner->held_view : &room->runner->view;
        memcpy(shown.live_scores, view->scores, sizeof shown.live_scores);
    }
    return shown;
}

static void fill_page(const hosted_tournament_t *hosted, tournament_page_t *page)
{
    const tournament_query_t *query = &page->query;
    for (int32_t i = query->first_row;
         i < hosted->record.entrant_count && page->row_count < TOURNAMENT_ROWS_MAX; i++) {
        bool by_rank = hosted->placings && !query->by_entry;
        page->rows[page->row_count++] = row_of(hosted, by_rank ? hosted->placings[i].entrant : i);
    }
    if (!hosted->tournament) {
        return;
    }
    int32_t count = hosted->tournament->fixture_count;
    for (int32_t number = query->first_fixture; number < count && !page->next_fixture; number++) {
        const fixture_t *fixture = &hosted->tournament->fixtures[number];
        if (fixture->state == FIXTURE_UNPAIRED ||
            (query->round && fixture->round != query->round)) {
            continue;
        }
        if (page->fixture_count == TOURNAMENT_ROWS_MAX) {
            page->next_fixture = number;
        } else {
            page->fixtures[page->fixture_count++] = tournament_query_fixture(hosted, number);
        }
    }
}

void tournament_query_send_page(hosted_tournaments_t *tournaments, room_member_t *member,
                                const tournament_query_t *query, micros_t now)
{
    tournament_page_t page = {.query = *query};
    const hosted_tournament_t *hosted = hosted_list_open(tournaments, query->id);
    if (hosted) {
        page.summary = tournament_query_summary(hosted, member, now);
        fill_page(hosted, &page);
    } else {
        snprintf(page.error, sizeof page.error, "there is no tournament %d on this server",
                 query->id);
    }
    peer_send(member->peer, MSG_TOURNAMENT, &page);
}
