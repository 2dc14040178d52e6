/* Swarms and arenas over the network: prediction, watching, navigation marks and replays. */
#include "client/core/replay_player.h"
#include "data/mazes.h"
#include "map/maze_read.h"
#include "protocol/maze_message.h"
#include "tests/netsim/habits.h"

#include <math.h>
#include <string.h>

static const settings_t WORLDS[] = {
    {.mode = MODE_SWARM, .side = 80, .throng = 300, .maze = RANDOM_MAZE, .has_seed = true},
    {.mode = MODE_ARENA, .throng = 24, .maze = "foundry", .has_seed = true},
};

/* The same match offline, which is the truth as long as nobody steers. */
typedef struct {
    match_t *match;
    float pixels_off_max;
    int32_t compared;
} twin_t;

static twin_t twin_of(settings_t settings, float pixels_off_max)
{
    error_text_t error;
    cr_assert(settings_complete(&settings, &error));
    maze_t *chosen = shipped_arena(settings.maze);
    twin_t twin = {match_create(&settings, chosen, (uint64_t)settings.seed), pixels_off_max, 0};
    maze_destroy(chosen);
    return twin;
}

static void compare_with_twin(twin_t *twin, const scene_t *scene)
{
    turn_t *turn = &twin->match->turn;
    while (turn->frame < scene->view.frame) {
        turn_input_t input = turn_held_input(turn);
        events_t events;
        turn_step(&twin->match->map, turn, &input, &events);
    }
    throng_t throng;
    turn_throng(turn, &throng);
    for (int32_t i = 0; i < min_i32(throng.count, scene->throng.count); i++) {
        const figure_t *figure = &throng.figures[i];
        const shown_figure_t *shown = &scene->throng.figures[i];
        if (figure->kind == FIGURE_GHOST && shown->kind == FIGURE_GHOST) {
            float off =
                fabsf(shown->at.x - (float)figure->x) + fabsf(shown->at.y - (float)figure->y);
            if (off > twin->pixels_off_max) {
                cr_assert_fail("figure %d is %.1f pixels off in frame %d", i, off, turn->frame);
            }
            twin->compared++;
        }
    }
}

/* Until the first death, which a prediction does not show. */
static void follow_twin(client_t *client)
{
    const scene_t *scene = &client->scene;
    if (scene->has_view && client->rig->referee.latest.deaths[0] == 0 &&
        ((twin_t *)client->notes)->match->turn.deaths[0] == 0) {
        compare_with_twin(client->notes, scene);
    }
}

Test(world, a_player_and_a_late_watcher_see_the_throng_where_it_is)
{
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        rig_t *rig = rig_create(i, NULL);
        twin_t twins[] = {twin_of(WORLDS[i], 2), twin_of(WORLDS[i], 5)};
        client_t *player = rig_seat(rig, person_with(WORLDS[i]), CAMPUS);
        cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 45, MINUTE_MS));
        client_t *watcher = rig_seat(rig, (session_options_t){0}, CAMPUS);
        player->notes = &twins[0];
        watcher->notes = &twins[1];
        player->on_scene = watcher->on_scene = follow_twin;
        rig_run_ms(rig, 6000);
        cr_expect(referee_is_content(&rig->referee), "%s", rig->referee.fault.text);
        cr_expect(player->scene.predicted && player->scene.net.repairs == 0);
        for (size_t twin = 0; twin < COUNT_OF(twins); twin++) {
            cr_expect_gt(twins[twin].compared, 100, "world %zu, client %zu", i, twin);
            match_destroy(twins[twin].match);
        }
        rig_destroy(rig);
    }
}

Test(world, prediction_holds_through_bad_links_and_a_return)
{
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        settings_t settings = WORLDS[i];
        settings.seats = 3;
        rig_t *rig = rig_create(i, NULL);
        session_options_t thin = bot_with(settings);
        thin.rules_id = RULES_ID + 1;
        rig_seat(rig, bot_with(settings), CAMPUS);
        client_t *dropper = rig_seat(rig, bot_with(settings), PERFECT);
        rig_seat(rig, thin, PERFECT);
        cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 120, MINUTE_MS));
        client_cut(dropper, CUT_RESET, 500);
        cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 480, MINUTE_MS), "%s",
                  rig->referee.fault.text);
        for (int32_t seat = 0; seat < settings.seats; seat++) {
            const scene_t *scene = &rig->clients[seat].scene;
            cr_expect_eq(scene->predicted, seat < 2, "world %zu, seat %d", i, seat);
            cr_expect_eq(scene->net.repairs, 0);
            cr_expect_gt(rig->referee.latest.scores[seat], 0, "world %zu, seat %d", i, seat);
        }
        rig_destroy(rig);
    }
}

static bool corrupt_world(client_t *client, message_t *message)
{
    (void)client;
    if (message->type == MSG_STATE) {
        message->as.state.world.size /= 2;
    }
    return true;
}

Test(world, a_corrupt_state_leaves_the_view_to_play_from)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *client = rig_add(rig, bot_with(WORLDS[0]), PERFECT);
    client->tamper = corrupt_world;
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 240, MINUTE_MS));
    cr_expect(client->scene.has_view && !client->scene.predicted);
    cr_expect(client->scene.throng.count > 0 && client->scene.view.scores[0] > 0);
    rig_destroy(rig);
}

Test(world, two_keys_make_a_diagonal_and_none_a_stop)
{
    rig_t *rig = rig_create(1, NULL);
    client_t *client = rig_seat(rig, person_with((settings_t){.mode = MODE_ARENA}), CAMPUS);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS, MINUTE_MS));
    const pixel_t *at = &rig->referee.latest.actors[0].at;
    pixel_t start = *at;
    for (int32_t down = 1; down >= 0; down--) {
        client_key(client, 0, DIR_UP, down);
        client_key(client, 0, DIR_RIGHT, down);
        rig_run_ms(rig, down ? 150 : 1000);
    }
    pixel_t rest = *at;
    cr_expect(rest.x > start.x + 3 && rest.y < start.y - 3, "by %d, %d", rest.x - start.x,
              rest.y - start.y);
    rig_run_ms(rig, 300);
    cr_expect(pixel_equal(*at, rest));
    rig_destroy(rig);
}

static int32_t count_marks(const scene_t *scene, nav_debug_mark_kind_t kind)
{
    int32_t count = 0;
    for (int32_t i = 0; scene->has_nav_debug && i < scene->nav_debug.mark_count; i++) {
        count += scene->nav_debug.marks[i].kind == (int32_t)kind;
    }
    return count;
}

static bool covers_hero(const scene_t *scene, int32_t hero)
{
    tile_t tile = pixel_tile(scene->view.actors[hero].at);
    tile_t corner = scene->nav_debug.corner;
    return tile.x >= corner.x && tile.x < corner.x + NAV_DEBUG_WIDTH && tile.y >= corner.y &&
           tile.y < corner.y + NAV_DEBUG_HEIGHT;
}

Test(world, players_and_watchers_get_navigation_marks_around_their_hero)
{
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        settings_t settings = WORLDS[i];
        settings.bots = 1;
        rig_t *rig = rig_create(i, NULL);
        rig_seat(rig, person_with(settings), PERFECT);
        rig_seat(rig, (session_options_t){0}, PERFECT);
        for (int32_t hero = 0; hero < 2; hero++) {
            session_ask_minds(rig->clients[hero].session, true);
            session_follow_hero(rig->clients[hero].session, hero);
        }
        cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 240, MINUTE_MS));
        for (int32_t hero = 0; hero < 2; hero++) {
            const scene_t *scene = &rig->clients[hero].scene;
            cr_expect_gt(count_marks(scene, i == 0 ? NAV_DEBUG_CLUSTER : NAV_DEBUG_POLYGON), 3);
            cr_expect(covers_hero(scene, hero) && !scene->has_minds);
        }
        rig_destroy(rig);
    }
}

Test(world, minds_that_are_first_asked_for_in_a_pause_come_before_it_ends)
{
    const settings_t games[] = {WORLDS[0], WORLDS[1], {.mode = MODE_ARCADE}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        rig_t *rig = rig_create(i, NULL);
        client_t *player = rig_seat(rig, bot_with(games[i]), PERFECT);
        rig_seat(rig, (session_options_t){0}, CAMPUS);
        cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 60, MINUTE_MS));
        session_ask_pause(player->session, true, client_now(player));
        rig_run_ms(rig, 1000);
        rig_seat(rig, (session_options_t){0}, PERFECT);
        for (int32_t client = 0; client < rig->client_count; client++) {
            session_ask_minds(rig->clients[client].session, true);
        }
        rig_run_ms(rig, 800);
        for (int32_t client = 0; client < rig->client_count; client++) {
            const scene_t *scene = &rig->clients[client].scene;
            cr_expect_eq(scene->room.pause, PAUSE_ASKED);
            cr_expect(mode_is_world(games[i].mode) ? scene->has_nav_debug : scene->has_minds,
                      "game %zu, client %d", i, client);
        }
        rig_destroy(rig);
    }
}

Test(world, a_large_map_that_a_player_brings_is_an_arena_and_no_board)
{
    maze_t *large = maze_create(300, 200);
    for (int32_t i = 0; i < large->width * large->height; i++) {
        bool is_pillar = i % large->width % 12 < 2 && i / large->width % 12 < 2;
        large->tiles[i] = is_pillar ? TILE_WALL : TILE_FLOOR;
    }
    bytes_t text = {0};
    bytes_printf(&text, "type octile\nheight %d\nwidth %d\nmap\n", large->height, large->width);
    for (int32_t i = 0; i < large->width * large->height; i++) {
        bytes_add_byte(&text, large->tiles[i] == TILE_WALL ? '@' : '.');
        bytes_add_text(&text, (i + 1) % large->width ? "" : "\n");
    }
    maze_destroy(large);
    error_text_t error;
    large = maze_read(bytes_span(&text), NULL, &error);
    cr_assert(large && maze_upload_write(large, &text, &error), "%s", error.text);

    rig_t *rig = rig_create(1, NULL);
    session_options_t options = bot_with((settings_t){.mode = MODE_ARENA, .throng = 8});
    options.maze_text = bytes_span(&text);
    client_t *player = rig_seat(rig, options, PERFECT);
    cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 60, MINUTE_MS), "%s",
              player->scene.error.text);
    cr_expect(player->scene.predicted && player->scene.maze->width == large->width);
    options.settings.mode = MODE_BATTLE;
    expect_failure(rig_seat(rig, in_room("BOARD", options), PERFECT), "at most 64 x 64");
    rig_destroy(rig);
    maze_destroy(large);
    bytes_free(&text);
}

Test(world, a_replay_verifies_and_seeks_to_the_same_throng_and_navigation_marks)
{
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++) {
        settings_t settings = WORLDS[i];
        error_text_t error;
        cr_assert(settings_complete(&settings, &error));
        maze_t *chosen = shipped_arena(settings.maze);
        twin_t twin = twin_of(settings, 0);
        replay_source_t source = {settings, .chosen = chosen, .stop_turn = 1, .stop_frame = 800};
        compare_with_twin(&twin, &(scene_t){.view.frame = source.stop_frame});
        match_result(twin.match, &source.result);
        match_destroy(twin.match);
        bytes_t file = {0};
        cr_assert(replay_build(&source, &file));
        replay_player_t *player = replay_player_open(bytes_span(&file), &error);
        cr_assert(player && replay_player_show_minds(player, true, &error), "%s", error.text);

        scene_t scene = {0};
        const int32_t positions[] = {720, 300, 720};
        nav_debug_t first;
        for (size_t seek = 0; seek < COUNT_OF(positions); seek++) {
            replay_player_seek(player, positions[seek]);
            replay_player_scene(player, 0, &scene);
            first = seek == 0 ? scene.nav_debug : first;
        }
        cr_expect(scene.has_nav_debug && first.frame == 720 && first.mark_count > 0);
        cr_expect_arr_eq(&first, &scene.nav_debug, sizeof first);
        twin = twin_of(settings, 0.01F);
        compare_with_twin(&twin, &scene);
        cr_expect_gt(twin.compared, 5);
        match_destroy(twin.match);
        scene_free(&scene);
        replay_player_close(player);
        bytes_free(&file);
        maze_destroy(chosen);
    }
}
