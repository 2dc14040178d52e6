#include "base/hash.h"
#include "client/core/replay_player.h"
#include "protocol/replay/file.h"
#include "tests/unit/replay/recording.h"

#include <criterion/criterion.h>
#include <string.h>

static recording_t recording;
static replay_player_t *player;
static scene_t scene;
static error_text_t error;

static void open_player(void)
{
    recording = recording_make((recording_plan_t){
        .settings = {.rounds = 3, .turn_seconds = 8, .maze = RANDOM_MAZE},
        .bonuses = true,
    });
    player = replay_player_open(bytes_span(&recording.file), &error);
    cr_assert(player);
}

static void close_player(void)
{
    scene_free(&scene);
    replay_player_close(player);
    recording_free(&recording);
}

TestSuite(player, .init = open_player, .fini = close_player);

static int32_t show(micros_t now)
{
    replay_player_scene(player, now, &scene);
    int32_t position = replay_player_status(player).position;
    cr_assert_eq(view_digest(&scene.view), recording.frames[position].view, "at %d", position);
    cr_assert(!scene.has_minds || minds_digest(&scene.minds) == recording.frames[position].minds);
    return position;
}

Test(player, plays_every_event_once_and_ends_with_the_result)
{
    cr_assert(replay_player_show_minds(player, true, &error));
    replay_player_set_speed(player, 99);
    int32_t events = 0;
    for (micros_t now = 0; !scene.has_result; now += MILLISECONDS(17)) {
        show(now);
        events += scene.event_count;
    }
    for (int32_t i = 0; i < recording.positions; i++) {
        events -= recording.frames[i].events;
    }
    cr_expect_eq(events, 0, "%d too many", events);
    cr_expect(scene.status == SESSION_JOINED && scene.room.state == ROOM_FINISHED);
    cr_expect_eq(scene.maze_serial, 2);
    cr_expect_str_eq(scene.room.seats[0].name, "=1+2");
    const chart_t *chart = replay_player_chart(player);
    cr_expect_eq(chart_duration(chart), recording.positions - 1);
    cr_expect_eq(chart->points[chart->point_count - 1].scores[1], scene.result.standings[1].score);
    replay_player_pause(player, false);
    cr_expect_eq(replay_player_status(player).position, 0);
}

Test(player, keeps_its_speed_and_stands_when_paused)
{
    micros_t now = 0;
    show(now);
    for (int32_t speed = REPLAY_SPEED_MIN; speed <= REPLAY_SPEED_MAX; speed++) {
        replay_player_seek(player, 0);
        replay_player_set_speed(player, speed);
        cr_expect_eq(show(now += MILLISECONDS(400)), 6 << (speed - REPLAY_SPEED_MIN));
    }
    replay_player_set_speed(player, 0);
    replay_player_seek(player, 200);
    cr_expect_eq(show(now += MILLISECONDS(25)), 201);
    cr_expect_float_eq(scene.frame, 201.5, 0.01);
    replay_player_pause(player, true);
    cr_expect_eq(show(now += SECONDS(9)), 201);
    replay_player_pause(player, false);
    cr_expect_eq(show(now + SECONDS(9)), 201);
}

Test(player, seeks_and_steps_to_any_frame_with_its_minds)
{
    cr_assert(replay_player_show_minds(player, true, &error));
    rng_t rng = {0};
    for (int32_t i = 0; i < 200; i++) {
        int32_t position = rng_below(&rng, recording.positions);
        replay_player_seek(player, position);
        cr_assert(show(0) == position && scene.has_minds && scene.event_count == 0);
    }
    const replay_t *replay = replay_player_replay(player);
    for (int32_t turn = 1; turn < replay->turn_count; turn++) {
        replay_player_seek(player, replay->turns[turn].start);
        replay_player_step(player, -1);
        cr_expect(show(0) == replay->turns[turn].start - 1 && scene.view.turn == turn);
        replay_player_step(player, 1);
        cr_expect(show(0) == replay->turns[turn].start && scene.view.frame == 0);
        cr_expect_eq(replay_player_chart(player)->turns[turn].time, replay->turns[turn].start);
    }
    replay_player_step(player, INT32_MAX);
    cr_expect(show(0) == recording.positions - 1 && scene.has_result);
    replay_player_step(player, INT32_MIN);
    cr_expect(show(0) == 0 && !scene.has_result);
}

Test(player, other_rules_and_another_seed_cost_only_the_minds)
{
    replay_file_t file = {0};
    cr_assert(replay_file_read(bytes_span(&recording.file), &file, &error));
    file.rules_id++;
    file.seed++;
    recording.file.size = 0;
    cr_assert(replay_file_write(&file, &recording.file));
    replay_file_free(&file);
    replay_player_seek(player, INT32_MAX);
    show(0);
    replay_player_close(player);
    player = replay_player_open(bytes_span(&recording.file), &error);
    cr_expect_not(replay_player_show_minds(player, true, &error));
    cr_expect(strstr(error.text, "another release's rules"));
    replay_player_seek(player, INT32_MAX);
    show(0);
    cr_expect(!scene.has_minds && scene.maze_serial == 1, "the maze is the same");
}
