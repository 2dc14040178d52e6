/* The daily challenge's seeds, first attempts and streaks, and a solo game's scores to beat. */
#include "base/text.h"
#include "server/store/screening.h"
#include "tests/unit/store/store_rig.h"

#include <string.h>

static void prepare(void)
{
    store_rig_prepare_and_open();
    store_rig_claim("Ann", SECRET_A);
    store_rig_claim("Bo", SECRET_B);
}

TestSuite(daily, .init = prepare, .fini = store_rig_remove);

static store_briefed_t brief(const char *name, player_kind_t kind, settings_t settings,
                             int64_t fresh_seed)
{
    store_briefing_t wanted = {.kind = kind, .settings = settings, .fresh_seed = fresh_seed};
    text_copy(wanted.name, sizeof wanted.name, name);
    cr_assert(settings_complete(&wanted.settings, &(error_text_t){0}));
    memset(&store_rig.reply, 0, sizeof store_rig.reply);
    request_briefing(store_rig.database, &wanted, &store_rig.reply);
    cr_assert_eq(store_rig.reply.status, STORE_DONE, "%s", store_rig.reply.error.text);
    return store_rig.reply.as.briefed;
}

static store_briefed_t begin(const char *name, int64_t fresh_seed)
{
    return brief(name, PLAYER_CLAIMED, (settings_t){.daily = day_of(store_rig.now)}, fresh_seed);
}

/* The match takes a minute, so it can end on the next day. */
static solo_t play(int32_t number, const char *name, int32_t score)
{
    solo_t solo = begin(name, number).solo;
    store_save_t save = store_rig_arcade(number, name, score);
    save.settings.daily = day_of(store_rig.now);
    save.is_standard = false;
    save.is_private = true;
    save.is_first_attempt = solo.is_first_attempt;
    store_rig.now += DAILY_SECONDS;
    store_rig_save(save);
    return solo;
}

static const scores_page_t *table(const char *name, int32_t day)
{
    scores_query_t query = {.kind = SCORES_DAILY, .day = day};
    text_copy(query.name, sizeof query.name, name);
    return store_rig_ask(query);
}

Test(daily, a_days_first_player_fixes_its_seed_for_everyone)
{
    cr_expect_eq(begin("Ann", 11).seed, 11);
    store_rig_close();
    store_rig_open();
    store_rig.now += day_seconds_left(store_rig.now) - 1;
    cr_expect_eq(begin("Bo", 22).seed, 11);
    store_rig.now++;
    cr_expect_eq(begin("Bo", 33).seed, 33);
}

Test(daily, only_an_owned_names_first_attempt_is_listed)
{
    cr_expect(play(1, "Ann", 100).is_first_attempt);
    cr_expect_eq(play(2, "Bo", 300).top_score, 100);
    cr_expect_not(play(3, "Ann", 900).is_first_attempt);
    solo_t practice = play(4, "Ann", 50);
    cr_expect(practice.own_best == 900 && practice.top_score == 300);
    settings_t today = {.daily = day_of(store_rig.now)};
    cr_expect_not(brief("Cy", PLAYER_GUEST, today, 5).solo.is_first_attempt);

    const scores_page_t *page = table("Ann", 0);
    store_rig_expect_names(page, "Bo Ann");
    cr_expect(page->daily.entrants == 2 && page->daily.rank == 2 && page->daily.score == 100);
    cr_expect_eq(page->daily.best, 100);
}

Test(daily, an_attempt_that_is_never_saved_is_used_up)
{
    cr_expect(begin("Ann", 1).solo.is_first_attempt);
    cr_expect_not(play(2, "Ann", 500).is_first_attempt);
    const scores_page_t *page = table("Ann", 0);
    cr_expect(page->row_count == 0 && page->daily.has_played && page->daily.rank == 0);
}

Test(daily, an_attempt_belongs_to_the_day_on_which_it_began)
{
    int32_t day = day_of(store_rig.now);
    store_rig.now += day_seconds_left(store_rig.now) - 1;
    play(1, "Ann", 100);
    const scores_page_t *page = table("Ann", 0);
    cr_expect(page->daily.day == day + 1 && !page->daily.has_played && page->row_count == 0);
    cr_expect(page->daily.earlier_day == day && page->daily.later_day == 0);
    store_rig_expect_names(table("", day), "Ann");
    cr_expect_eq(table("", day)->daily.later_day, day + 1);
    cr_expect(strstr(table("", day + 2)->error, "has not begun"));
}

Test(daily, a_streak_ends_when_a_whole_day_is_missed)
{
    for (int32_t day = 1; day <= 3; day++) {
        solo_t solo = play(day, "Ann", 100 * day);
        cr_expect(solo.streak == day && solo.own_best == 100 * (day - 1));
        store_rig.now += SECONDS_PER_DAY;
    }
    cr_expect_eq(table("Ann", 0)->daily.streak, 3, "there is still time today");
    store_rig.now += SECONDS_PER_DAY;
    cr_expect_eq(table("Ann", 0)->daily.streak, 0);
    cr_expect_eq(play(4, "Ann", 1).streak, 1);
}

static bool shows_replay(store_query_t query)
{
    query.scores.kind = SCORES_DAILY;
    memset(&store_rig.reply, 0, sizeof store_rig.reply);
    request_query(store_rig.database, &query, store_rig.now, &store_rig.reply);
    cr_assert_gt(store_rig.reply.as.page.row_count, 0);
    bool has_id = store_rig.reply.as.page.rows[0].match.id[0];
    cr_expect_eq(store_rig.reply.has_replay[0], has_id);
    return has_id;
}

Test(daily, todays_replays_are_for_those_who_have_played)
{
    play(1, "Bo", 100);
    int32_t yesterday = day_of(store_rig.now);
    store_rig.now += SECONDS_PER_DAY;
    play(2, "Ann", 100);
    cr_expect_not(shows_replay((store_query_t){.scores.name = "Bo", .own = true}));
    cr_expect_not(shows_replay((store_query_t){.scores.name = "Ann"}), "anyone can say that name");
    cr_expect_not(shows_replay((store_query_t){.played = "m1"}), "another day's attempt");
    cr_expect(shows_replay((store_query_t){.scores.name = "Ann", .own = true}));
    cr_expect(shows_replay((store_query_t){.played = "m2"}));
    cr_expect(shows_replay((store_query_t){.scores.day = yesterday}));
    cr_expect_eq(store_rig_browse((archive_query_t){.kind = ARCHIVE_RECENT})->match_count, 0);
}

Test(daily, a_void_attempt_leaves_the_table_and_the_streak_and_buys_no_other)
{
    play(1, "Ann", 900);
    play(2, "Bo", 100);
    cr_assert_eq(store_rig_void("m1")->status, STORE_DONE);
    solo_t again = play(3, "Ann", 500);
    cr_expect(!again.is_first_attempt && again.own_best == 0 && again.top_score == 100);
    const scores_page_t *page = table("Ann", 0);
    store_rig_expect_names(page, "Bo");
    cr_expect(page->daily.streak == 0 && page->daily.best == 0);
}

Test(daily, the_table_follows_renames_bans_and_erasures)
{
    play(1, "Ann", 900);
    play(2, "Bo", 100);
    store_rig_amend(AMEND_RENAME, "Ann", "Anna");
    store_rig_expect_names(table("", 0), "Anna Bo");
    cr_expect_not(begin("Anna", 3).solo.is_first_attempt);

    store_screen_t screen = {0};
    bytes_add(&screen.banned_keys, "anna", sizeof "anna");
    screening_set(store_rig.database, &screen);
    bytes_free(&screen.banned_keys);
    store_rig_expect_names(table("", 0), "Bo");
    cr_expect_eq(table("Bo", 0)->daily.rank, 1);
    cr_expect_eq(begin("Bo", 4).solo.top_score, 100);

    store_rig_amend(AMEND_ERASE, "Bo", "");
    cr_expect_eq(table("", 0)->daily.entrants, 0);
}

Test(daily, a_solo_game_is_told_the_standard_high_scores)
{
    store_rig_save(store_rig_arcade(1, "Ann", 100));
    store_rig_save(store_rig_arcade(2, "Bo", 300));
    store_save_t custom = store_rig_arcade(3, "Ann", 5000);
    custom.is_standard = false;
    store_rig_save(custom);
    solo_t solo = brief("Ann", PLAYER_CLAIMED, (settings_t){.mode = MODE_ARCADE}, 0).solo;
    cr_expect(solo.own_best == 100 && solo.top_score == 300 && !solo.is_first_attempt);
    solo = brief("Ann", PLAYER_CLAIMED, (settings_t){.mode = MODE_ARCADE, .maze = "orbit"}, 0).solo;
    cr_expect(solo.own_best == 0 && solo.top_score == 0);
}
