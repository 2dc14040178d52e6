#include "base/numbers.h"
#include "tests/unit/store/store_rig.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

static uint8_t long_replay[200000];
#define LONG_REPLAY ((span_t){long_replay, sizeof long_replay})

static void open_with_two_names(void)
{
    store_rig_prepare_and_open();
    store_rig_claim("Ann", SECRET_A);
    store_rig_claim("Bob", SECRET_B);
}

TestSuite(saves, .init = open_with_two_names, .fini = store_rig_remove);

Test(saves, a_repeat_gets_the_first_reply_and_counts_nothing)
{
    store_rig_save(store_rig_battle(1, "Ann", 900, "Bob", 400));
    store_rig_save(store_rig_battle(2, "Ann", 100, "Bob", 400));
    int32_t rating = store_rig_line("Ann").rating;
    store_rig_close();
    store_rig_open();
    const store_saved_t *saved = store_rig_save(store_rig_battle(1, "Ann", 900, "Bob", 400));
    cr_expect(saved->rated && saved->ratings_before[0] == 1500 && saved->ratings_before[1] == 1500);
    cr_expect(saved->ratings_after[0] == 1662 && saved->ratings_after[1] == 1338);
    scores_player_t ann = store_rig_line("Ann");
    cr_expect(ann.matches == 2 && ann.wins == 1 && ann.losses == 1 && ann.best_score == 900);
    cr_expect_eq(ann.rating, rating);
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->rating, rating);
}

Test(saves, only_two_claimed_names_in_a_rated_match_are_rated)
{
    store_save_t casual = store_rig_battle(1, "Ann", 2, "Bob", 1);
    casual.rated = false;
    cr_expect_not(store_rig_save(casual)->rated);
    store_save_t with_bot = store_rig_battle(2, "Ann", 2, "Bob", 1);
    with_bot.players[1] = PLAYER_BOT;
    cr_expect_not(store_rig_save(with_bot)->rated);
    cr_expect_not(store_rig_save(store_rig_battle(3, "Ann", 2, "Unclaimed", 1))->rated);
    cr_expect_not(store_rig_save(store_rig_battle(4, "Ann", 2, "ANN", 1))->rated);
    scores_player_t ann = store_rig_line("Ann");
    cr_expect(ann.matches == 4 && ann.rated_matches == 0 && ann.rating == 1500);
    cr_expect_eq(store_rig_line("Bob").matches, 1, "a bot is not its namesake");
}

Test(saves, a_rating_settles_with_play_and_loosens_with_absence)
{
    for (int32_t number = 0; number < 20; number++) {
        store_rig_save(store_rig_battle(number, "Ann", 5, "Bob", 5));
    }
    cr_expect_not(store_rig_line("Ann").provisional);
    cr_expect_eq(store_rig_line("Ann").draws, 20);
    store_rig.now += 365 * DAY_SECONDS;
    cr_expect(store_rig_line("Ann").provisional);
    cr_expect_gt(store_rig_save(store_rig_battle(20, "Ann", 6, "Bob", 5))->ratings_after[0], 1570);
}

Test(saves, in_a_drawn_crowd_only_the_leaders_draw)
{
    store_save_t save = store_rig_battle(1, "Ann", 5, "Bob", 5);
    save.result.mode = MODE_VERSUS;
    save.result.seats = 4;
    save.result.standings[2] = (standing_t){.name = "Cy", .score = 4};
    save.result.standings[3] = (standing_t){.name = "Di", .score = 9, .forfeited = true};
    store_rig_save(save);
    cr_expect_eq(store_rig_line("Ann").draws, 1);
    cr_expect_eq(store_rig_line("Cy").losses, 1);
    cr_expect_eq(store_rig_line("Di").losses, 1);
    scores_query_t query = {.kind = SCORES_HEAD_TO_HEAD, .name = "Cy", .other = "Di"};
    cr_expect_eq(store_rig_ask(query)->rows[0].player.wins, 1);
}

Test(saves, two_forfeits_are_two_losses_and_move_no_rating)
{
    store_save_t save = store_rig_battle(1, "Ann", 5, "Bob", 5);
    save.result.ending = ENDED_BY_FORFEIT;
    save.result.standings[0].forfeited = save.result.standings[1].forfeited = true;
    cr_expect_not(store_rig_save(save)->rated);
    cr_expect_eq(store_rig_line("Ann").losses, 1);
    cr_expect_eq(store_rig_line("Bob").losses, 1);
}

Test(saves, a_best_score_is_from_the_standard_game_and_played_by_oneself)
{
    store_rig_save(store_rig_arcade(1, "Ann", 100));
    store_save_t custom = store_rig_arcade(2, "Ann", 9000);
    custom.is_standard = false;
    store_rig_save(custom);
    store_save_t left = store_rig_battle(3, "Ann", 8000, "Bob", 7000);
    left.result.mode = left.settings.mode = MODE_COOP;
    left.result.ending = ENDED_TOGETHER;
    left.result.standings[0].forfeited = true;
    store_rig_save(left);
    cr_expect(store_rig_line("Ann").best_score == 100 && store_rig_line("Ann").matches == 3);
    store_rig_expect_names(store_rig_ask((scores_query_t){
                               .kind = SCORES_HIGH, .mode = MODE_COOP, .maze = RANDOM_MAZE}),
                           "Bob");
}

Test(saves, a_tournaments_replays_outlast_ordinary_ones)
{
    static const uint8_t replay[300];
    static const struct {
        bool is_of_tournament;
        const char *kept;
    } steps[] = {{true, "1"},   {false, "12"}, {false, "123"}, {false, "134"},
                 {true, "145"}, {true, "156"}, {false, "156"}, {true, "568"}};
    store_rig.database->replay_cap = 1000;
    for (int32_t i = 0; i < (int32_t)COUNT_OF(steps); i++) {
        store_save_t save = store_rig_arcade(i + 1, "Ann", 1);
        save.tournament = steps[i].is_of_tournament;
        save.ruling.fixture = i;
        store_rig_try_save(save, (span_t){replay, sizeof replay});
        for (int32_t match = 1; match <= i + 1; match++) {
            cr_expect_eq(store_rig_replay(match, 0)->status == STORE_DONE,
                         strchr(steps[i].kept, '0' + match) != NULL, "%d after %d", match, i + 1);
        }
    }
}

Test(saves, a_replay_comes_back_in_chunks)
{
    for (size_t i = 0; i < sizeof long_replay; i++) {
        long_replay[i] = (uint8_t)(i % 251);
    }
    store_rig_try_save(store_rig_arcade(1, "Ann", 10), LONG_REPLAY);
    const store_chunk_t *chunk = &store_rig.reply.as.chunk;
    for (int32_t offset = 0; offset < (int32_t)sizeof long_replay; offset += chunk->size) {
        cr_assert_eq(store_rig_replay(1, offset)->status, STORE_DONE);
        cr_assert(chunk->size > 0 && chunk->total == sizeof long_replay);
        cr_assert_arr_eq(chunk->data, long_replay + offset, (size_t)chunk->size);
    }
    cr_expect_eq(chunk->size, sizeof long_replay % STORE_CHUNK_MAX);
    cr_expect_eq(store_rig_replay(1, sizeof long_replay + 1)->status, STORE_REFUSED);
    cr_expect_eq(store_rig_replay(1, -1)->status, STORE_REFUSED);
    cr_expect_str_eq(store_rig_replay(2, 0)->error.text, "there is no match \"m2\" here");
    store_rig_try_save(store_rig_arcade(2, "Ann", 10), (span_t){0});
    cr_expect_str_eq(store_rig_replay(2, 0)->error.text, "no replay of match m2 is kept");
}

Test(saves, a_full_disk_fails_only_the_saves_that_do_not_fit)
{
    store_rig_count("PRAGMA max_page_count = 40");
    store_save_t saves[] = {
        store_rig_battle(1, "Ann", 2, "Bob", 1), store_rig_battle(2, "Ann", 9, "Bob", 1),
        store_rig_battle(3, "", 2, "Bob", 1), store_rig_battle(1, "Ann", 2, "Bob", 1)};
    static store_reply_t replies[4];
    save_task_t tasks[4];
    for (size_t i = 0; i < 4; i++) {
        tasks[i] = (save_task_t){&saves[i], i == 1 ? LONG_REPLAY : span_of_text("r"), &replies[i]};
    }
    request_saves(store_rig.database, tasks, 4, store_rig.now);
    cr_expect(replies[0].status == STORE_DONE && replies[3].status == STORE_DONE);
    cr_expect(replies[1].status == STORE_FAILED && replies[2].status == STORE_REFUSED);
    cr_expect_str_eq(replies[1].error.text, "the disk is full");
    scores_player_t ann = store_rig_line("Ann");
    cr_expect(ann.matches == 1 && ann.rating == 1662 && ann.best_score == 2);

    store_rig_count("PRAGMA max_page_count = 1000");
    cr_expect_eq(store_rig_try_save(saves[1], LONG_REPLAY)->status, STORE_DONE);
    cr_expect_eq(store_rig_line("Ann").matches, 2);
}

Test(saves, when_no_file_can_grow_players_still_get_in_and_saves_recover)
{
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, usual.rlim_max});
    store_reply_t failed =
        *store_rig_try_save(store_rig_battle(1, "Ann", 2, "Bob", 1), LONG_REPLAY);
    claim_state_t known = store_rig_claim("Ann", SECRET_A)->state;
    claim_state_t newcomer = store_rig_claim("Cy", SECRET_A)->state;
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_expect_eq(failed.status, STORE_FAILED);
    cr_expect(strstr(failed.error.text, "the disk is full"), "%s", failed.error.text);
    cr_expect(known == CLAIM_OURS && newcomer == CLAIM_FAILED);
    cr_expect_eq(store_rig_save(store_rig_battle(1, "Ann", 2, "Bob", 1))->ratings_before[0], 1500);
}

Test(saves, a_lock_that_outlasts_the_wait_fails_the_save_but_no_reading)
{
    database_t *other = database_connect(store_rig.path);
    database_begin_writing(other);
    sqlite3_busy_timeout(store_rig.database->connection, 10);
    cr_expect_str_eq(store_rig_try_save(store_rig_arcade(1, "Ann", 1), LONG_REPLAY)->error.text,
                     "another program keeps the score file locked");
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->state, CLAIM_OURS);
    database_close(other);
    store_rig_save(store_rig_arcade(1, "Ann", 1));
}
