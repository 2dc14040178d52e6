/* Before someone plays alone: the scores that they have to beat. */
#include "server/store/daily.h"
#include "server/store/players.h"
#include "server/store/requests.h"
#include "server/store/screening.h"

/* Scores of other settings, or of older rules, have places above 0. */
#define STANDARD_BESTS "SELECT -place FROM bests WHERE mode = ? AND maze = ? AND place <= 0 "

static void read_high_scores(database_t *database, int64_t player, const settings_t *settings,
                             solo_t *solo)
{
    solo->own_best = (int32_t)database_number(
        database, STANDARD_BESTS "AND player = ?",
        WITH(SQL_INT(settings->mode), SQL_TEXT(settings->maze), SQL_INT(player)));
    solo->top_score = (int32_t)database_number(
        database, STANDARD_BESTS "AND player NOT IN " BANNED_PLAYERS " ORDER BY place LIMIT 1",
        WITH(SQL_INT(settings->mode), SQL_TEXT(settings->maze)));
}

void request_briefing(database_t *database, const store_briefing_t *wanted, store_reply_t *reply)
{
    store_briefed_t *briefed = &reply->as.briefed;
    (wanted->settings.daily ? database_begin_writing : database_begin_reading)(database);
    int64_t player = player_find(database, wanted->name, wanted->kind);
    if (wanted->gives_attempt_back) {
        daily_give_attempt_back(database, player, wanted->settings.daily);
    } else if (wanted->settings.daily) {
        daily_begin_attempt(database, wanted->kind == PLAYER_CLAIMED ? player : 0, wanted, briefed);
    } else {
        read_high_scores(database, player, &wanted->settings, &briefed->solo);
    }
    request_end(database, true, reply);
}
