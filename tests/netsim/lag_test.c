/* Distance from the server changes neither how a turn feels nor what it scores. */
#include "base/text.h"
#include "tests/netsim/habits.h"

Test(lag, everyone_rebuilds_every_frame_of_a_whole_battle)
{
    settings_t settings = {.has_seed = true, .seed = 1};
    rig_t *rig = rig_create(1, NULL);
    rig_seat(rig, bot_with(settings), CAMPUS);
    rig_seat(rig, (session_options_t){0}, CAMPUS);
    rig_seat(rig, bot_with(settings), CAMPUS);
    expect_offline_scores(finish(rig), settings);
    cr_expect_gt(rig->referee.frames, 8 * 15 * FRAMES_PER_SECOND);
    for (int32_t i = 0; i < 3; i++) {
        cr_expect_eq(rig->clients[i].viewer.frames, rig->referee.frames);
    }
    rig_destroy(rig);
}

Test(lag, a_bad_link_gives_the_scores_of_a_perfect_one_without_corrections)
{
    for (int32_t seed = 0; seed < 24; seed++) {
        settings_t settings = {.rules = RULES_ORIGINAL + seed % 2,
                               .rounds = 2,
                               .turn_seconds = 10,
                               .has_seed = true,
                               .seed = seed};
        text_copy(settings.maze, sizeof settings.maze, seed % 3 ? DEFAULT_MAZE : RANDOM_MAZE);
        weather_t weather = {seed % 4 * 100, seed % 5 * 5, 250, 600 + seed * 100, seed % 2};
        rig_t *rig = rig_with_pair(bot_with(settings), weather);
        expect_offline_scores(finish(rig), settings);
        for (int32_t i = 0; i < 2; i++) {
            cr_expect_eq(rig->clients[i].scene.net.corrections, 0, "seed %d", seed);
            cr_expect_eq(rig->clients[i].scene.net.repairs, 0, "seed %d", seed);
        }
        rig_destroy(rig);
    }
}

Test(lag, a_key_shows_on_the_next_frame_at_any_distance)
{
    for (int32_t mode = 0; mode < 2; mode++) {
        settings_t settings = short_battle(3);
        settings.mode = mode ? MODE_VERSUS : MODE_BATTLE;
        rig_t *rig = rig_with_pair(person_with(settings), (weather_t){.round_trip_ms = 300});
        client_t *player = mover(rig);
        player->screen_hz = 60;
        while (player->scene.view.frame < PLAY_BEGINS + 3) {
            rig_run_ms(rig, 1);
        }
        dir_t back = dir_opposite(player->scene.view.actors[0].dir);
        client_key(player, 0, back, true);
        rig_run_ms(rig, 17);
        cr_expect_eq(player->scene.view.actors[0].dir, (int32_t)back);
        float x = player->scene.points[0].x;
        rig_run_ms(rig, 50);
        cr_expect_gt((player->scene.points[0].x - x) * (float)dir_dx(back), 0);
        rig_destroy(rig);
    }
}

typedef struct {
    int32_t turn;
    float frame;
    float slowest, fastest;
    int32_t scenes;
} pace_t;

static void measure_pace(client_t *client)
{
    pace_t *pace = client->notes;
    const scene_t *scene = &client->scene;
    if (scene->has_view && scene->view.turn == pace->turn && scene->view.phase == PHASE_PLAY) {
        float step = (scene->frame - pace->frame) * (float)client->screen_hz / FRAMES_PER_SECOND;
        pace->slowest = step < pace->slowest ? step : pace->slowest;
        pace->fastest = step > pace->fastest ? step : pace->fastest;
        pace->scenes++;
    }
    pace->turn = scene->view.turn;
    pace->frame = scene->frame;
}

Test(lag, a_watcher_on_bad_wifi_sees_an_even_pace_at_any_refresh_rate)
{
    for (int32_t seed = 0; seed < 6; seed++) {
        rig_t *rig = rig_with_pair(bot_with((settings_t){.rounds = 2, .seed = seed}), CAMPUS);
        pace_t pace = {.slowest = 1, .fastest = 1};
        client_t *watcher = rig_add(rig, (session_options_t){0}, CAMPUS);
        watcher->screen_hz = seed % 2 ? 144 : 50;
        watcher->on_scene = measure_pace;
        watcher->notes = &pace;
        finish(rig);
        cr_expect_gt(pace.scenes, 2000);
        cr_expect_eq(watcher->scene.net.stutters, 0, "seed %d", seed);
        cr_expect_gt(pace.slowest, 0.9F, "seed %d", seed);
        cr_expect_lt(pace.fastest, 1.1F, "seed %d", seed);
        rig_destroy(rig);
    }
}

Test(lag, the_buffer_follows_the_link)
{
    rig_t *rig = rig_with_pair(bot_with((settings_t){.rounds = 9}), PERFECT);
    client_t *watcher = rig_add(rig, (session_options_t){0}, PERFECT);
    cr_assert(rig_run_to_frame(rig, 7, 600, 5 * MINUTE_MS));
    cr_expect_lt(watcher->scene.net.buffer_ms, 400);
    watcher->weather = (weather_t){.stall_ms = 900, .stall_every_ms = 3000};
    cr_assert(rig_run_to_frame(rig, 9, 0, 5 * MINUTE_MS));
    int32_t stutters = watcher->scene.net.stutters;
    cr_expect_gt(stutters, 0);
    cr_assert(rig_run_to_frame(rig, 12, 0, 5 * MINUTE_MS));
    cr_expect_eq(watcher->scene.net.stutters, stutters);
    rig_destroy(rig);
}

Test(lag, a_client_with_other_rules_plays_from_the_view)
{
    session_options_t options = bot_with(short_battle(4));
    options.rules_id = RULES_ID + 1;
    rig_t *rig = rig_with_pair(options, (weather_t){.round_trip_ms = 20});
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 60, MINUTE_MS));
    cr_expect_not(mover(rig)->scene.predicted);
    /* Without steering he would stop at the first wall, with 70. */
    const result_t *result = finish(rig);
    cr_expect_gt(result->standings[0].score + result->standings[1].score, 2 * 70);
    rig_destroy(rig);
}

Test(lag, real_time_play_shows_no_death_that_did_not_happen)
{
    int32_t all_deaths = 0;
    for (int32_t seed = 0; seed < 5; seed++) {
        settings_t settings = {.mode = MODE_VERSUS, .rounds = 1, .level = 5, .seed = seed};
        session_options_t options = bot_with(settings);
        options.pilot = BOT_EASY;
        rig_t *rig = rig_with_pair(options, CAMPUS);
        const result_t *result = finish(rig);
        int32_t deaths = result->standings[0].deaths + result->standings[1].deaths;
        cr_expect_eq(rig->clients[0].viewer.deaths_shown, deaths, "seed %d", seed);
        cr_expect_gt(rig->clients[0].scene.net.corrections, 0);
        all_deaths += deaths;
        rig_destroy(rig);
    }
    cr_expect_gt(all_deaths, 0);
}

Test(lag, a_watcher_who_stops_reading_delays_nobody_and_catches_up)
{
    settings_t settings = {.rounds = 1, .has_seed = true, .seed = 8};
    rig_t *rig = rig_with_pair(bot_with(settings), PERFECT);
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    session_ask_minds(watcher->session, true); /* which fills its queue in a second or two */
    rig_run_ms(rig, 4000);
    int32_t frame = rig->referee.latest.frame;
    watcher->stopped_reading = true;
    rig_run_ms(rig, 3300);
    cr_expect_geq(rig->referee.latest.frame - frame, 3200 * FRAMES_PER_SECOND / 1000);
    cr_expect_lt(peer_output(watcher->wire->peer)->size, 3000);
    watcher->stopped_reading = false;
    expect_offline_scores(finish(rig), settings);
    cr_expect(watcher->has_result);
    cr_expect_eq(watcher->connection, 1);
    cr_expect_lt(watcher->viewer.frames, rig->referee.frames - FRAMES_PER_SECOND);
    rig_destroy(rig);
}
