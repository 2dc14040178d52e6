/* A void match leaves the scores as they would be if it had never been played. */
#include "base/hash.h"
#include "base/text.h"
#include "tests/unit/store/store_rig.h"

#include <stdio.h>
#include <string.h>

TestSuite(voiding, .init = store_rig_prepare_and_open, .fini = store_rig_remove);

Test(voiding, the_match_is_in_no_list_and_cannot_be_voided_twice)
{
    store_rig_claim("Ann", SECRET_A);
    store_rig_claim("Bo", SECRET_A);
    store_rig_save(store_rig_battle(1, "Ann", 9, "Bo", 1));
    cr_expect_eq(store_rig_void("m1")->as.voided.ratings, 2);
    store_rig_expect_names(store_rig_ask((scores_query_t){0}), "");
    cr_expect_eq(store_rig_browse((archive_query_t){.kind = ARCHIVE_RECENT})->match_count, 0);
    store_rig_browse((archive_query_t){ARCHIVE_MATCH, .match = "m1"});
    cr_expect_str_eq(store_rig.reply.error.text, "the host has voided match m1");
    cr_expect_str_eq(store_rig_replay(1, 0)->error.text, "the host has voided match m1");
    cr_expect_str_eq(store_rig_void("m1")->error.text, "the host has voided match m1");
    cr_expect_str_eq(store_rig_void("m2")->error.text, "there is no finished match \"m2\" here");
    store_rig_save(store_rig_battle(1, "Ann", 9, "Bo", 1));
    cr_expect_eq(store_rig_line("Ann").matches, 0, "saving it again does not bring it back");
}

enum { MATCHES = 120, NAMES = 7, RUNS = 12, ERASED_AT = 90 };

static const char *const PLAYERS[NAMES] = {"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Guest"};

static int32_t draw(uint64_t seed, int32_t match, int32_t what, int32_t count)
{
    return hash_below(hash_add(hash_add(seed, match), what), count);
}

/* Mostly rated battles, among crowds, co-op, custom and private matches, and forfeits. */
static store_save_t make_up_match(uint64_t seed, int32_t number)
{
    store_save_t save =
        store_rig_battle(number, PLAYERS[draw(seed, number, 0, NAMES)], draw(seed, number, 1, 9),
                         PLAYERS[draw(seed, number, 2, NAMES)], draw(seed, number, 3, 9));
    result_t *result = &save.result;
    save.ended_at = STORE_RIG_NOW - (MATCHES - number) * (DAY_SECONDS / 4);
    int32_t kind = draw(seed, number, 4, 16);
    save.is_private = kind == 0;
    save.is_own_maze = kind == 1;
    save.is_standard = save.rated = kind > 2;
    if (kind == 3 || kind == 4) {
        result->mode = kind == 3 ? MODE_VERSUS : MODE_COOP;
        result->ending = kind == 3 ? result->ending : ENDED_TOGETHER;
        result->seats = 4;
        result->standings[2] = (standing_t){"Ann", .score = 99, .forfeited = true};
        result->standings[3] = (standing_t){.name = "easy bot"};
        save.players[2] = PLAYER_CLAIMED;
        save.players[3] = PLAYER_BOT;
    } else if (kind == 5) {
        *result = store_rig_battle(number, "Bo", 1, "Cy", 1).result;
        result->ending = ENDED_BY_FORFEIT;
        result->standings[0].forfeited = result->standings[1].forfeited = true;
    }
    return save;
}

static void describe_table(const char *sql, bytes_t *out)
{
    error_text_t error = {0};
    sqlite3_stmt *row = database_run(store_rig.database, sql, NULL);
    for (; row; row = database_next(store_rig.database, row)) {
        for (int column = 0; column < sqlite3_column_count(row); column++) {
            bytes_printf(out, "%s ", sqlite3_column_text(row, column));
        }
        bytes_add_byte(out, '\n');
    }
    cr_assert_eq(database_end(store_rig.database, &error), SQLITE_OK, "%s", error.text);
}

#define CODE_OF(seat) "(SELECT code FROM matches WHERE id = " seat " / 16)"
#define NAME_OF(player) "(SELECT name FROM players WHERE id = " player ")"

/* All that any list is made of, without the ids, which depend on what else was stored. */
static void describe(bytes_t *out)
{
    describe_table(
        "SELECT name, kind, rating, deviation, volatility, rated_at, rated_matches, "
        "unbeaten, has_ladder, matches, wins, draws, losses, best_score, place, " CODE_OF(
            "last_seat") " FROM players WHERE matches > 0 OR rated_matches > 0 ORDER BY 1, 2",
        out);
    describe_table("SELECT " NAME_OF("player") ", mode, maze, custom, place, " CODE_OF(
                       "seat") " FROM bests ORDER BY 1, 2, 3, 4, 5, 6",
                   out);
    describe_table(
        "SELECT " NAME_OF("player") ", " NAME_OF(
            "opponent") ", place, wins, draws, losses FROM rivals ORDER BY 1, 2, 3, 4, 5, 6",
        out);
    describe_table(
        "SELECT " CODE_OF("seats.id") ", listing, rating_before, rating_after FROM seats "
                                      "WHERE listing <> 2 ORDER BY id",
        out);
}

static bool is_voided(uint64_t seed, int32_t number)
{
    return draw(seed, number, 5, 6) == 0;
}

/* A match to be voided is either played and voided some matches later, or never played. */
static void play_season(uint64_t seed, bool plays_them, bytes_t *outcome)
{
    store_rig_remove();
    store_rig_prepare_and_open();
    store_rig_count("PRAGMA synchronous = OFF");
    for (int32_t i = 0; i < NAMES - 1; i++) {
        store_rig_claim(PLAYERS[i], SECRET_A);
    }
    for (int32_t number = 0; number < 2 * MATCHES; number++) {
        if (number == ERASED_AT && seed % 2) {
            store_rig_amend(AMEND_ERASE, "Flo", "");
        }
        if (number < MATCHES && (plays_them || !is_voided(seed, number))) {
            store_rig_save(make_up_match(seed, number));
        }
        for (int32_t old = 0; plays_them && old <= number && old < MATCHES; old++) {
            if (is_voided(seed, old) && number == old + draw(seed, old, 6, MATCHES)) {
                cr_assert_eq(store_rig_void(make_up_match(seed, old).result.match)->status,
                             STORE_DONE, "%s", store_rig.reply.error.text);
            }
        }
    }
    describe(outcome);
}

Test(voiding, every_total_and_rating_is_as_if_the_match_had_never_been_played)
{
    for (uint64_t seed = 1; seed <= RUNS; seed++) {
        bytes_t voided = {0};
        bytes_t never_played = {0};
        play_season(seed, true, &voided);
        cr_assert_gt(store_rig_count("SELECT count(*) FROM matches WHERE void AND rated"), 0);
        play_season(seed, false, &never_played);
        const char *ours = bytes_text(&voided);
        const char *theirs = bytes_text(&never_played);
        size_t same = 0;
        while (ours[same] && ours[same] == theirs[same]) {
            same++;
        }
        size_t from = same > 80 ? same - 80 : 0;
        cr_assert_eq(ours[same], theirs[same], "seed %d:\n%.160s\nand not\n%.160s", (int)seed,
                     ours + from, theirs + from);
        bytes_free(&voided);
        bytes_free(&never_played);
    }
}

static bool let_a_newcomer_play(void *breaks)
{
    if (++*(int32_t *)breaks == 1) {
        store_rig_claim("Cy", SECRET_A);
        store_rig_save(store_rig_battle(99, "Cy", 2, "Ann", 1));
    }
    return true;
}

Test(voiding, a_match_that_is_saved_in_the_middle_of_a_recount_is_part_of_it)
{
    bytes_t outcomes[2] = {0};
    for (int32_t voids = 0; voids < 2; voids++) {
        store_rig_remove();
        store_rig_prepare_and_open();
        store_rig_claim("Ann", SECRET_A);
        store_rig_claim("Bo", SECRET_B);
        for (int32_t number = 1; number < 9 + voids; number++) {
            store_rig_save(store_rig_battle(number, "Ann", number % 3, "Bo", 1));
        }
        int32_t breaks = 0;
        static store_reply_t reply;
        if (voids) {
            request_void(store_rig.database, &(store_void_t){"m9"},
                         &(store_break_t){let_a_newcomer_play, &breaks, 2}, &reply);
            cr_assert(reply.status == STORE_DONE && breaks == 4);
        } else {
            let_a_newcomer_play(&breaks);
        }
        describe(&outcomes[voids]);
    }
    cr_expect_str_eq(bytes_text(&outcomes[0]), bytes_text(&outcomes[1]));
    bytes_free(&outcomes[0]);
    bytes_free(&outcomes[1]);
}
