#include "client/sdl/tournament_sheet.h"

#include "base/numbers.h"
#include "client/sdl/ui/command.h"
#include "protocol/names.h"

#include <string.h>

#define REST_SECONDS 3.0

void sheet_open(sheet_t *sheet, int32_t id)
{
    memset(sheet, 0, sizeof *sheet);
    sheet->query.id = id;
}

static int32_t wanted_round(const sheet_t *sheet)
{
    bool is_small = sheet->summary.expected <= SHEET_ALL_ROUNDS_MAX;
    return sheet->chosen_round || is_small ? sheet->chosen_round : sheet->summary.round;
}

static void read_from_the_top(sheet_t *sheet)
{
    sheet->query = (tournament_query_t){.id = sheet->query.id, .round = wanted_round(sheet)};
    sheet->fixtures_read = 0;
}

/* Whichever list ends first is asked for past its end, where it is empty. */
void sheet_take(sheet_t *sheet, const tournament_page_t *page, double seconds)
{
    tournament_query_t *query = &sheet->query;
    if (memcmp(&page->query, query, sizeof *query) != 0) {
        return;
    }
    memcpy(sheet->error, page->error, sizeof sheet->error);
    sheet->summary = page->summary;
    if (query->round != wanted_round(sheet)) {
        read_from_the_top(sheet);
        return;
    }
    bool is_first = query->first_row == 0 && query->first_fixture == 0;
    for (int32_t i = 0; i < page->row_count && query->first_row < ENTRANTS_MAX; i++) {
        sheet->rows[query->first_row++] = page->rows[i];
    }
    for (int32_t i = 0; i < page->fixture_count && sheet->fixtures_read < SHEET_FIXTURES_MAX; i++) {
        sheet->fixtures[sheet->fixtures_read++] = page->fixtures[i];
        query->first_fixture = page->fixtures[i].ruling.fixture + 1;
    }
    bool has_more_rows =
        page->row_count > 0 && query->first_row < min_i32(page->summary.entrants, ENTRANTS_MAX);
    if (has_more_rows || (page->next_fixture && sheet->fixtures_read < SHEET_FIXTURES_MAX)) {
        return;
    }
    sheet->row_count = query->first_row;
    sheet->fixture_count = sheet->fixtures_read;
    sheet->is_whole = true;
    sheet->rests_until = is_first ? 0 : seconds + REST_SECONDS;
    read_from_the_top(sheet);
}

const tournament_query_t *sheet_query(const sheet_t *sheet, double seconds)
{
    return sheet->query.id && seconds >= sheet->rests_until ? &sheet->query : NULL;
}

void sheet_step_round(sheet_t *sheet, int32_t step)
{
    sheet->chosen_round = ring_step(sheet->chosen_round, step, sheet->summary.rounds + 1);
    sheet->rests_until = 0;
    read_from_the_top(sheet);
}

const tournament_row_t *sheet_row(const sheet_t *sheet, const char *name)
{
    char key[NAME_KEY_SIZE];
    char other[NAME_KEY_SIZE];
    for (int32_t i = 0; i < sheet->row_count; i++) {
        if (strcmp(sheet->rows[i].name, name) == 0) {
            return &sheet->rows[i];
        }
    }
    name_key(name, key); /* the host may have invited it in other letter case */
    for (int32_t i = 0; i < sheet->row_count && key[0]; i++) {
        name_key(sheet->rows[i].name, other);
        if (strcmp(key, other) == 0) {
            return &sheet->rows[i];
        }
    }
    return NULL;
}

const tournament_fixture_t *sheet_fixture(const sheet_t *sheet, const tournament_row_t *own,
                                          fixture_state_t state, int32_t round)
{
    const tournament_fixture_t *found = NULL;
    for (int32_t i = 0; i < sheet->fixture_count; i++) {
        const tournament_fixture_t *fixture = &sheet->fixtures[i];
        bool is_own =
            strcmp(fixture->names[0], own->name) == 0 || strcmp(fixture->names[1], own->name) == 0;
        if (is_own && fixture->state == (int32_t)state && fixture->round >= round &&
            (!found || fixture->room[0] || state == FIXTURE_DECIDED)) {
            found = fixture;
        }
    }
    return found;
}

const char *fixture_opponent(const tournament_fixture_t *fixture, const tournament_row_t *own)
{
    return fixture->names[strcmp(fixture->names[0], own->name) == 0];
}

static bool is_knocked_out(const sheet_t *sheet, const tournament_row_t *own)
{
    const tournament_fixture_t *last = sheet_fixture(sheet, own, FIXTURE_DECIDED, own->reached);
    const tournament_row_t *rival = last ? sheet_row(sheet, fixture_opponent(last, own)) : NULL;
    bool drew_out = rival && last->game == KNOCKOUT_GAMES_MAX && last->ruling.winner == NOBODY &&
                    rival->seed < own->seed;
    return own->losses > 0 || own->reached < sheet->summary.round || drew_out;
}

bool sheet_is_done_with(const sheet_t *sheet, const tournament_row_t *own)
{
    const tournament_summary_t *summary = &sheet->summary;
    int32_t played = own->wins + own->draws + own->losses;
    if (summary->state != TOURNAMENT_RUNNING) {
        return tournament_state_is_over(summary->state);
    }
    for (int32_t round = 1; round <= min_i32(summary->rounds, SKIPPABLE_ROUNDS); round++) {
        played += rounds_include(own->skipped_rounds, round);
    }
    return summary->terms.format == FORMAT_KNOCKOUT ? is_knocked_out(sheet, own)
           : summary->terms.format == FORMAT_SWISS  ? played + own->byes >= summary->rounds
                                                    : played >= summary->entrants - 1;
}
