/* Seasons of matches with drops, quits and returns, played on the real core and kept by the real
 * store. The ratings that it shows must equal a recount from the matches that it lists. */
#include "base/text.h"
#include "server/store/glicko.h"
#include "tests/netsim/habits.h"
#include "tests/netsim/scenario.h"
#include "tests/unit/store/store_rig.h"

#include <math.h>
#include <string.h>

enum { NAMES = 4, MATCHES_MAX = 400, DRAWN_MATCHES = 60 };

static const char *const PLAYERS[NAMES] = {"Ann", "Bo", "Cy", "Di"};

typedef struct {
    rng_t rng;
    int32_t stored, abandoned, voided;
    char matches[MATCHES_MAX][MATCH_ID_SIZE];
} season_t;

/* The rules of docs/reference/scores.md, written out again. */
typedef struct {
    glicko_t glicko;
    int64_t moved_at;
    int32_t rated, not_lost, matches, wins;
} counted_t;

static bool is_established(const counted_t *player)
{
    return player->rated >= 3 && player->not_lost > 0;
}

static void count_match(const archived_match_t *match, counted_t counted[NAMES])
{
    const result_t *result = &match->result;
    counted_t *pair[2];
    counted_t before[2];
    for (int32_t seat = 0; seat < 2; seat++) {
        pair[seat] = &counted[text_find(result->standings[seat].name, PLAYERS, NAMES)];
        before[seat] = *pair[seat];
        before[seat].glicko =
            glicko_after_idling(before[seat].glicko, match->ended_at - before[seat].moved_at);
        pair[seat]->matches++;
        pair[seat]->wins += result->winner == seat;
    }
    for (int32_t seat = 0; seat < 2 && result->rated; seat++) {
        double score = result->winner == NO_SEAT ? 0.5 : result->winner == seat;
        if (!is_established(&before[seat]) || is_established(&before[1 - seat])) {
            glicko_game_t game = {before[1 - seat].glicko, score};
            pair[seat]->glicko = glicko_after_games(before[seat].glicko, &game, 1);
            if (result->ending == ENDED_BY_FORFEIT) {
                pair[seat]->glicko.deviation =
                    fmax(pair[seat]->glicko.deviation, before[seat].glicko.deviation);
            }
            pair[seat]->moved_at = match->ended_at;
        }
        pair[seat]->rated++;
        pair[seat]->not_lost += score > 0;
        const standing_t *standing = &result->standings[seat];
        cr_assert_eq(standing->rating, lround(pair[seat]->glicko.rating), "%s", result->match);
        cr_assert(!standing->forfeited || standing->rating_change <= 0, "%s", result->match);
    }
}

static void expect_recount(const season_t *season)
{
    static archived_match_t listed[MATCHES_MAX];
    int32_t count = 0;
    archive_query_t query = {.kind = ARCHIVE_RECENT};
    do {
        const archive_page_t *page = store_rig_browse(query);
        memcpy(&listed[count], page->matches, (size_t)page->match_count * sizeof *listed);
        count += page->match_count;
        query.before = page->next;
    } while (query.before);
    cr_assert_eq(count, season->stored - season->voided);

    counted_t counted[NAMES];
    for (int32_t i = 0; i < NAMES; i++) {
        counted[i] = (counted_t){.glicko = GLICKO_START};
    }
    while (count-- > 0) {
        count_match(&listed[count], counted);
    }
    for (int32_t i = 0; i < NAMES; i++) {
        scores_player_t line = store_rig_line(PLAYERS[i]);
        glicko_t now = glicko_after_idling(counted[i].glicko, store_rig.now - counted[i].moved_at);
        cr_assert(line.rating == lround(now.rating) && line.deviation == lround(now.deviation) &&
                      line.matches == counted[i].matches && line.wins == counted[i].wins,
                  "%s after %d matches", PLAYERS[i], season->stored);
    }
}

static void play(const scenario_t *scenario, void *context)
{
    season_t *season = context;
    rig_t *rig = rig_create((uint64_t)rng_below(&season->rng, INT32_MAX),
                            &(server_config_t){.standard = {.rounds = 1, .turn_seconds = 8}});
    int32_t first = rng_below(&season->rng, NAMES);
    int32_t second = (first + 1 + rng_below(&season->rng, NAMES - 1)) % NAMES;
    for (int32_t seat = 0; seat < 2; seat++) {
        session_options_t options = bot_with((settings_t){0});
        options.pilot = BOT_EASY;
        rig_seat(rig, named(PLAYERS[seat ? second : first], options), PERFECT)->screen_hz = 2;
    }
    scenario_end_t end;
    cr_assert(scenario_play(rig, scenario, &end), "%s", scenario_describe(scenario).text);
    season->abandoned += end.result.abandoned;
    store_rig.now += rng_below(&season->rng, DAY_SECONDS);
    if (rig->fake_store.saves > 0) {
        cr_assert_lt(season->stored, MATCHES_MAX);
        store_rig_save(rig->fake_store.last_save);
        memcpy(season->matches[season->stored++], end.result.match, MATCH_ID_SIZE);
    }
    rig_destroy(rig);
    if (season->stored > 0 && rng_below(&season->rng, 6) == 0) {
        const char *match = season->matches[rng_below(&season->rng, season->stored)];
        season->voided += store_rig_void(match)->status == STORE_DONE;
    }
    expect_recount(season);
}

Test(recount, the_ratings_follow_from_the_listed_matches_whoever_leaves_and_whatever_is_voided,
     .init = store_rig_prepare_and_open, .fini = store_rig_remove)
{
    static season_t season = {.rng.seed = 1};
    store_rig_count("PRAGMA synchronous = OFF");
    for (int32_t i = 0; i < NAMES; i++) {
        store_rig_claim(PLAYERS[i], SECRET_A);
    }
    scenario_each(2, 3, 9000, play, &season);
    for (int32_t i = 0; i < DRAWN_MATCHES; i++) {
        scenario_t scenario = scenario_draw(2, &season.rng);
        play(&scenario, &season);
    }
    cr_expect(season.stored > 50 && season.voided > 5 && season.abandoned > 0, "%d, %d, %d",
              season.stored, season.voided, season.abandoned);
}
