/* The daily challenge's rooms, and what a solo player is told to beat. */
#include "tests/netsim/habits.h"

#include <string.h>

enum { FIRST_DAY = 20000 };

/* A rig's clock starts soon after midnight. */
static int64_t days_skipped;

static int64_t read_date(void *rig)
{
    return (FIRST_DAY + days_skipped) * SECONDS_PER_DAY + ((rig_t *)rig)->now / SECONDS(1);
}

static rig_t *create(void)
{
    rig_t *rig = rig_create(1, &(server_config_t){.date = read_date});
    rig->many_rooms = true;
    return rig;
}

static client_t *begin(rig_t *rig, const char *name)
{
    session_options_t options = named(name, bot_with((settings_t){.rounds = 9}));
    options.purpose = JOIN_DAILY;
    client_t *client = rig_seat(rig, options, PERFECT);
    rig_run_ms(rig, 1000);
    return client;
}

static int32_t play_again(rig_t *rig, client_t *client)
{
    session_ask_rematch(client->session);
    client_wake(client);
    rig_run_ms(rig, 1000);
    client->has_result = false;
    client->viewer.event_turn = 0; /* the referee knows turns, but not matches */
    return finish(rig)->standings[0].score;
}

Test(daily, every_attempt_of_a_day_is_the_same_game_and_only_the_first_counts)
{
    rig_t *rig = create();
    client_t *ada = begin(rig, "Ada");
    const room_info_t *room = &ada->scene.room;
    cr_expect(room->settings.daily == FIRST_DAY && room->solo.is_first_attempt);
    cr_expect(!room->settings.has_seed && !room->settings.seed, "the seed is not sent");
    cr_expect(ada->scene.predicted);
    micros_t began = rig->now;
    int32_t score = finish(rig)->standings[0].score;
    cr_expect_gt(score, 0);
    cr_expect_lt(rig->now - began, SECONDS(DAILY_SECONDS + 6));
    cr_expect(rig->fake_store.last_save.is_first_attempt && rig->fake_store.last_save.is_private);

    cr_expect_eq(play_again(rig, ada), score);
    cr_expect_not(rig->fake_store.last_save.is_first_attempt);

    days_skipped++;
    cr_expect_eq(play_again(rig, ada), score, "practice after midnight is still practice");
    cr_expect_not(rig->fake_store.last_save.is_first_attempt);
    cr_expect_eq(rig->fake_store.last_save.settings.daily, FIRST_DAY);

    session_leave(ada->session);
    client_wake(ada);
    ada = begin(rig, "Ada");
    cr_assert(ada->scene.room.solo.is_first_attempt);
    rig_run_ms(rig, (DAILY_SECONDS + 10) * 1000);
    cr_expect(ada->has_result && ada->scene.result.standings[0].score != score);
    cr_expect(rig->fake_store.last_save.is_first_attempt);
    cr_expect_eq(rig->fake_store.last_save.settings.daily, FIRST_DAY + 1);
    cr_expect_str_empty(rig->fake_store.fault.text);
    rig_destroy(rig);
}

Test(daily, an_attempt_that_is_left_in_its_countdown_is_saved)
{
    rig_t *rig = create();
    client_t *ada = begin(rig, "Ada");
    session_leave(ada->session);
    client_wake(ada);
    rig_run_ms(rig, 1000);
    cr_expect(rig->fake_store.saves == 1 && rig->fake_store.last_save.is_first_attempt);
    cr_expect_str_empty(rig->fake_store.fault.text);
    cr_expect_not(begin(rig, "Ada")->scene.room.solo.is_first_attempt);
    rig_destroy(rig);
}

Test(daily, a_player_who_drops_comes_back_to_the_same_attempt)
{
    rig_t *rig = create();
    client_t *ada = begin(rig, "Ada");
    rig_run_ms(rig, 10000);
    client_cut(ada, CUT_RESET, 3000);
    rig_run_ms(rig, 10000);
    client_restart(ada);
    cr_expect_not(finish(rig)->standings[0].forfeited);
    cr_expect(rig->fake_store.briefings == 1 && rig->fake_store.last_save.is_first_attempt);
    rig_destroy(rig);
}

Test(daily, the_attempt_that_counts_cannot_be_paused_watched_or_changed)
{
    rig_t *rig = create();
    client_t *ada = begin(rig, "Ada");
    client_inject(ada, MSG_ASK_PAUSE, &(ask_t){.wanted = true});
    client_t *watcher =
        rig_add(rig, in_room(ada->scene.room.name, (session_options_t){0}), PERFECT);
    rig_run_ms(rig, 1000);
    cr_expect_eq(ada->scene.room.pause, PAUSE_NONE);
    expect_failure(watcher, "nobody can watch");
    finish(rig);
    client_inject(ada, MSG_CHOOSE_MAZE, &(choose_maze_t){.name = "classic"});
    rig_run_ms(rig, 1000);
    cr_expect(strstr(ada->scene.notice.text, "the same for everyone"));
    rig_destroy(rig);
}

Test(daily, no_room_gets_a_challenge_by_naming_its_day)
{
    rig_t *rig = create();
    settings_t tomorrow = {.mode = MODE_ARCADE, .daily = FIRST_DAY + 1};
    client_t *ada = rig_seat(rig, named("Ada", bot_with(tomorrow)), PERFECT);
    rig_run_ms(rig, 1000);
    cr_expect(ada->scene.room.state == ROOM_PLAYING && ada->scene.room.settings.daily == 0);
    cr_expect_eq(rig->fake_store.day, 0);
    rig_destroy(rig);
}

Test(daily, nothing_starts_unless_the_attempt_is_on_disk)
{
    rig_t *rig = create();
    client_t *ada = begin(rig, "Ada");
    finish(rig);
    rig->fake_store.waits = true;
    client_inject(ada, MSG_REMATCH, NULL);
    client_inject(ada, MSG_REMATCH, NULL);
    rig_run_ms(rig, 2000);
    cr_expect_eq(ada->scene.room.state, ROOM_WAITING);
    cr_expect_eq(rig->fake_store.waiting_count, 1);
    rig->fake_store.waits = false;
    rig->fake_store.disk_full = true;
    rig_run_ms(rig, 200);
    cr_expect(strstr(ada->scene.error.text, "cannot start the daily"), "%s", ada->scene.error.text);
    rig_destroy(rig);
}

Test(daily, only_a_standard_solo_game_has_a_score_to_beat)
{
    rig_t *rig = create();
    settings_t custom = {.mode = MODE_ARCADE, .level = 5};
    client_t *ada =
        rig_seat(rig, in_room("ONE", bot_with((settings_t){.mode = MODE_ARCADE})), PERFECT);
    client_t *bo = rig_seat(rig, in_room("TWO", bot_with(custom)), PERFECT);
    rig_run_ms(rig, 1000);
    cr_expect_eq(ada->scene.room.solo.top_score, FAKE_STORE_TOP_SCORE);
    cr_expect_eq(bo->scene.room.solo.top_score, 0);
    rig_destroy(rig);
}
