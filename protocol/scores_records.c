#include "protocol/scores_records.h"

#include "protocol/scores.h"

#define SIGNED NUMBER(INT32_MIN, INT32_MAX)
#define DAY NUMBER(0, DAY_MAX)
#define DATE LONG_NUMBER(0, 253402300799) /* to the end of the year 9999 */

/* clang-format off */
SHARED_RECORD(SCORES_QUERY_RECORD, scores_query_t,
    {ONE(scores_query_t, kind), CHOICE(SCORES_KINDS)},
    {ONE(scores_query_t, name), TEXT},
    {ONE(scores_query_t, other), TEXT},
    {ONE(scores_query_t, mode), CHOICE(MODE_COUNT)},
    {ONE(scores_query_t, maze), TEXT},
    {ONE(scores_query_t, cursor), TEXT},
    {ONE(scores_query_t, ladder), CHOICE(LADDERS)},
    {ONE(scores_query_t, day), DAY});

RECORD(PLAYER, scores_player_t,
    {ONE(scores_player_t, rank), COUNT},
    {ONE(scores_player_t, name), TEXT},
    {ONE(scores_player_t, kind), CHOICE(PLAYER_KINDS)},
    {ONE(scores_player_t, rated_matches), COUNT},
    {ONE(scores_player_t, rating), SIGNED},
    {ONE(scores_player_t, deviation), COUNT},
    {ONE(scores_player_t, provisional), SWITCH},
    {ONE(scores_player_t, matches), COUNT},
    {ONE(scores_player_t, wins), COUNT},
    {ONE(scores_player_t, draws), COUNT},
    {ONE(scores_player_t, losses), COUNT},
    {ONE(scores_player_t, best_score), SIGNED},
    {ONE(scores_player_t, is_program), SWITCH});

RECORD(OPPONENT, scores_opponent_t,
    {ONE(scores_opponent_t, name), TEXT},
    {ONE(scores_opponent_t, score), SIGNED});

RECORD(MATCH, scores_match_t,
    {ONE(scores_match_t, id), TEXT},
    {ONE(scores_match_t, ended_at), DATE},
    {ONE(scores_match_t, mode), CHOICE(MODE_COUNT)},
    {ONE(scores_match_t, maze), TEXT},
    {ONE(scores_match_t, custom), SWITCH},
    {ONE(scores_match_t, score), SIGNED},
    {ONE(scores_match_t, outcome), CHOICE(OUTCOMES)},
    {ONE(scores_match_t, rated), SWITCH},
    {ONE(scores_match_t, rating), SIGNED},
    {ONE(scores_match_t, rating_change), SIGNED},
    {LIST(scores_match_t, opponents, opponent_count), NESTED(OPPONENT)},
    {ONE(scores_match_t, older_rules), SWITCH});

RECORD(ROW, scores_row_t,
    {ONE(scores_row_t, player), NESTED(PLAYER)},
    {ONE(scores_row_t, match), NESTED(MATCH)});

RECORD(DAILY, daily_summary_t,
    {ONE(daily_summary_t, day), DAY},
    {ONE(daily_summary_t, today), DAY},
    {ONE(daily_summary_t, earlier_day), DAY},
    {ONE(daily_summary_t, later_day), DAY},
    {ONE(daily_summary_t, seconds_left), NUMBER(0, SECONDS_PER_DAY)},
    {ONE(daily_summary_t, entrants), COUNT},
    {ONE(daily_summary_t, shows_replays), SWITCH},
    {ONE(daily_summary_t, has_played), SWITCH},
    {ONE(daily_summary_t, score), COUNT},
    {ONE(daily_summary_t, rank), COUNT},
    {ONE(daily_summary_t, streak), COUNT},
    {ONE(daily_summary_t, best), COUNT});

SHARED_RECORD(SCORES_PAGE_RECORD, scores_page_t,
    {ONE(scores_page_t, query), NESTED(SCORES_QUERY_RECORD)},
    {ONE(scores_page_t, error), TEXT},
    {ONE(scores_page_t, next), TEXT},
    {ONE(scores_page_t, summary), NESTED(PLAYER)},
    {LIST(scores_page_t, rows, row_count), NESTED_IF_KNOWN(ROW)},
    {ONE(scores_page_t, daily), NESTED(DAILY)});
/* clang-format on */
