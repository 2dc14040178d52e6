#include "protocol/tournaments.h"

#include "protocol/framing.h"
#include "protocol/tournament_records.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOM_PREFIX "CUP"
#define DIGITS "0123456789"
#define ID NUMBER(0, TOURNAMENT_ID_MAX)
#define LONG_COUNT LONG_NUMBER(0, INT64_MAX)

const char *const TOURNAMENT_STATE_NAMES[TOURNAMENT_STATES] = {"waiting", "running", "finished",
                                                               "cancelled"};

const char *const PRESENCE_NAMES[PRESENCES] = {"away", "waiting", "playing", "paused"};

bool tournament_takes_entries(const tournament_summary_t *summary)
{
    return summary->terms.is_open && summary->entrants < summary->terms.most &&
           (summary->state == TOURNAMENT_WAITING || summary->seconds_left > 0);
}

void tournament_room_name(int32_t id, int32_t fixture, char name[ROOM_NAME_SIZE])
{
    snprintf(name, ROOM_NAME_SIZE, ROOM_PREFIX "%uM%u", (unsigned)id % (TOURNAMENT_ID_MAX + 1U),
             (unsigned)fixture % 1000000U);
}

int32_t tournament_of_room_name(const char *name)
{
    if (strncmp(name, ROOM_PREFIX, strlen(ROOM_PREFIX)) != 0) {
        return 0;
    }
    const char *id = name + strlen(ROOM_PREFIX);
    const char *mark = id + strspn(id, DIGITS);
    if (mark[0] != 'M' || !mark[1] || mark[1 + strspn(mark + 1, DIGITS)]) {
        return 0;
    }
    long long number = strtoll(id, NULL, 10);
    return number <= TOURNAMENT_ID_MAX ? (int32_t)number : 0;
}

/* clang-format off */
SHARED_RECORD(TOURNAMENT_TERMS_RECORD, tournament_terms_t,
    {ONE(tournament_terms_t, title), TEXT},
    {ONE(tournament_terms_t, format), CHOICE(FORMATS)},
    {ONE(tournament_terms_t, swiss_rounds), NUMBER(0, ENTRANTS_MAX)},
    {ONE(tournament_terms_t, by_lot), SWITCH},
    {ONE(tournament_terms_t, settings), NESTED(SETTINGS_RECORD)},
    {ONE(tournament_terms_t, is_open), SWITCH},
    {ONE(tournament_terms_t, most), NUMBER(0, ENTRANTS_MAX)},
    {ONE(tournament_terms_t, starts_when_full), SWITCH},
    {ONE(tournament_terms_t, no_show_seconds), NUMBER(0, NO_SHOW_SECONDS_MAX)},
    {ONE(tournament_terms_t, seconds), NUMBER(0, DROP_IN_SECONDS_MAX)});

RECORD(SUMMARY, tournament_summary_t,
    {ONE(tournament_summary_t, id), ID},
    {ONE(tournament_summary_t, state), CHOICE(TOURNAMENT_STATES)},
    {ONE(tournament_summary_t, terms), NESTED(TOURNAMENT_TERMS_RECORD)},
    {ONE(tournament_summary_t, entrants), NUMBER(0, ENTRANTS_MAX)},
    {ONE(tournament_summary_t, starts_in_seconds), COUNT},
    {ONE(tournament_summary_t, round), COUNT},
    {ONE(tournament_summary_t, rounds), COUNT},
    {ONE(tournament_summary_t, decided), COUNT},
    {ONE(tournament_summary_t, expected), COUNT},
    {ONE(tournament_summary_t, winner), TEXT},
    {ONE(tournament_summary_t, own_entry), CHOICE(ENTRY_STATES)},
    {ONE(tournament_summary_t, seed), LONG_COUNT},
    {ONE(tournament_summary_t, version), COUNT},
    {ONE(tournament_summary_t, under_way), COUNT},
    {ONE(tournament_summary_t, seconds_left), COUNT},
    {ONE(tournament_summary_t, corrections), COUNT});

SHARED_RECORD(ASK_TOURNAMENTS_RECORD, ask_tournaments_t,
    {ONE(ask_tournaments_t, first), COUNT});

SHARED_RECORD(TOURNAMENT_LIST_RECORD, tournament_list_t,
    {LIST(tournament_list_t, items, count), NESTED_IF_KNOWN(SUMMARY)},
    {ONE(tournament_list_t, next), COUNT});

SHARED_RECORD(TOURNAMENT_QUERY_RECORD, tournament_query_t,
    {ONE(tournament_query_t, id), ID},
    {ONE(tournament_query_t, first_row), COUNT},
    {ONE(tournament_query_t, first_fixture), COUNT},
    {ONE(tournament_query_t, round), COUNT},
    {ONE(tournament_query_t, by_entry), SWITCH});

RECORD(ROW, tournament_row_t,
    {ONE(tournament_row_t, name), TEXT},
    {ONE(tournament_row_t, entrant), CHOICE(ENTRANTS_MAX)},
    {ONE(tournament_row_t, rank), COUNT},
    {ONE(tournament_row_t, seed), COUNT},
    {ONE(tournament_row_t, points), COUNT},
    {ONE(tournament_row_t, wins), COUNT},
    {ONE(tournament_row_t, draws), COUNT},
    {ONE(tournament_row_t, losses), COUNT},
    {ONE(tournament_row_t, byes), COUNT},
    {ONE(tournament_row_t, forfeits), COUNT},
    {ONE(tournament_row_t, absences), COUNT},
    {ONE(tournament_row_t, reached), COUNT},
    {ONE(tournament_row_t, opponents_points), COUNT},
    {ONE(tournament_row_t, head_to_head), COUNT},
    {ONE(tournament_row_t, scored), LONG_COUNT},
    {ONE(tournament_row_t, conceded), LONG_COUNT},
    {ONE(tournament_row_t, withdrawn), SWITCH},
    {ONE(tournament_row_t, skipped_rounds), COUNT},
    {ONE(tournament_row_t, streak), COUNT},
    {ONE(tournament_row_t, best_streak), COUNT},
    {ONE(tournament_row_t, presence), CHOICE(PRESENCES)});

RECORD(FIXTURE, tournament_fixture_t,
    {ONE(tournament_fixture_t, ruling.fixture), COUNT},
    {ONE(tournament_fixture_t, state), NUMBER(FIXTURE_OPEN, FIXTURE_BYE)},
    {ONE(tournament_fixture_t, round), COUNT},
    {ONE(tournament_fixture_t, game), COUNT},
    {ARRAY(tournament_fixture_t, names), TEXT},
    {ONE(tournament_fixture_t, room), TEXT},
    {ONE(tournament_fixture_t, is_live), SWITCH},
    {ONE(tournament_fixture_t, ruling.winner), NUMBER(NOBODY, 1)},
    {ARRAY(tournament_fixture_t, ruling.scores), COUNT},
    {ARRAY(tournament_fixture_t, ruling.conduct), CHOICE(CONDUCTS)},
    {ONE(tournament_fixture_t, ruling.match), TEXT},
    {ONE(tournament_fixture_t, ruling.is_corrected), SWITCH},
    {ARRAY(tournament_fixture_t, sides), NUMBER(NOBODY, ENTRANTS_MAX - 1)},
    {ARRAY(tournament_fixture_t, live_scores), COUNT});

SHARED_RECORD(TOURNAMENT_PAGE_RECORD, tournament_page_t,
    {ONE(tournament_page_t, query), NESTED(TOURNAMENT_QUERY_RECORD)},
    {ONE(tournament_page_t, error), TEXT},
    {ONE(tournament_page_t, summary), NESTED(SUMMARY)},
    {LIST(tournament_page_t, rows, row_count), NESTED(ROW)},
    {LIST(tournament_page_t, fixtures, fixture_count), NESTED_IF_KNOWN(FIXTURE)},
    {ONE(tournament_page_t, next_fixture), COUNT});

SHARED_RECORD(TOURNAMENT_ENTRY_RECORD, tournament_entry_t,
    {ONE(tournament_entry_t, id), ID},
    {ONE(tournament_entry_t, enters), SWITCH});

SHARED_RECORD(TOURNAMENT_ORDER_RECORD, tournament_order_t,
    {ONE(tournament_order_t, kind), CHOICE(ORDER_KINDS)},
    {ONE(tournament_order_t, key), TEXT},
    {ONE(tournament_order_t, id), ID},
    {ONE(tournament_order_t, terms), NESTED(TOURNAMENT_TERMS_RECORD)},
    {ONE(tournament_order_t, start_seconds), NUMBER(0, START_SECONDS_MAX)},
    {LIST(tournament_order_t, names, name_count), TEXT},
    {ONE(tournament_order_t, maze_text), SPAN(FRAME_SIZE_MAX)},
    {ONE(tournament_order_t, player), TEXT},
    {ONE(tournament_order_t, fixture), COUNT});

SHARED_RECORD(TOURNAMENT_ANSWER_RECORD, tournament_answer_t,
    {ONE(tournament_answer_t, id), ID},
    {ONE(tournament_answer_t, error), TEXT},
    {LIST(tournament_answer_t, codes, code_count), TEXT});

SHARED_RECORD(TOURNAMENT_CALL_RECORD, tournament_call_t,
    {ONE(tournament_call_t, id), ID},
    {ONE(tournament_call_t, title), TEXT},
    {ONE(tournament_call_t, round), COUNT},
    {ONE(tournament_call_t, opponent), TEXT},
    {ONE(tournament_call_t, room), TEXT},
    {ONE(tournament_call_t, left_ms), COUNT},
    {ONE(tournament_call_t, format), COUNT});
/* clang-format on */
