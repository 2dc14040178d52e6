/* Which matches are rated, which are stored, and what their players are told beforehand. */
#include "base/text.h"
#include "data/mazes.h"
#include "platform/files.h"
#include "tests/netsim/habits.h"

#include <string.h>

static const server_config_t BRIEF_STANDARD = {.standard = {.rounds = 1, .turn_seconds = 2}};

static span_t lopsided_maze(void)
{
    static bytes_t file;
    error_text_t error;
    cr_assert(file.size > 0 || file_read(SOURCE_ROOT "/tests/unit/hosting/cases/lopsided.maze",
                                         1024, &file, &error));
    return bytes_span(&file);
}

static rig_t *seat_pair(const server_config_t *config, session_options_t first,
                        session_options_t second)
{
    rig_t *rig = rig_create(1, config);
    rig_seat(rig, named("Ann", first), PERFECT);
    rig_seat(rig, named("Bo", second), PERFECT);
    cr_assert(rig_run_to_frame(rig, 1, 30, MINUTE_MS), "%s", rig->clients[0].scene.error.text);
    return rig;
}

static void expect_reason(const server_config_t *config, session_options_t first,
                          session_options_t second, unrated_reason_t reason)
{
    rig_t *rig = seat_pair(config, first, second);
    const room_info_t *room = &rig->clients[1].scene.room;
    cr_expect_eq(room->unrated_reason, (int32_t)reason, "%d, not %d", room->unrated_reason, reason);
    cr_expect_eq(room->rated, reason == UNRATED_NONE);
    const result_t *result = finish(rig);
    cr_expect(result->kept);
    cr_expect_eq(result->rated, reason == UNRATED_NONE);
    cr_expect_eq(rig->fake_store.last_save.is_standard,
                 reason == UNRATED_NONE || reason > UNRATED_MODE);
    rig_destroy(rig);
}

Test(eligibility, only_the_standard_game_in_a_public_room_is_rated)
{
    static const struct {
        settings_t settings;
        unrated_reason_t reason;
    } cases[] = {
        {{0}, UNRATED_NONE},
        {{.maze = RANDOM_MAZE}, UNRATED_NONE},
        {{.rules = RULES_ORIGINAL}, UNRATED_SETTINGS},
        {{.rounds = 1}, UNRATED_SETTINGS},
        {{.turn_seconds = 1}, UNRATED_SETTINGS},
        {{.is_private = true}, UNRATED_PRIVATE},
        {{.unrated = true}, UNRATED_BY_CHOICE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_reason(NULL, person_with(cases[i].settings), person_with((settings_t){0}),
                      cases[i].reason);
    }
}

Test(eligibility, a_hosts_standard_is_what_rooms_play_and_a_hosts_maze_is_rated)
{
    server_config_t config = BRIEF_STANDARD;
    maze_t *maze = shipped_maze("pocket");
    text_copy(maze->name, sizeof maze->name, "campus");
    config.mazes = &maze;
    config.maze_count = 1;
    session_options_t plain = person_with((settings_t){0});
    expect_reason(&config, person_with((settings_t){.maze = "campus"}), plain, UNRATED_NONE);
    expect_reason(&config, person_with((settings_t){.rounds = 4}), plain, UNRATED_SETTINGS);
    plain.purpose = JOIN_QUICK;
    rig_t *rig = seat_pair(&config, plain, plain);
    const scene_t *scene = &rig->clients[1].scene;
    cr_expect(scene->room.rated && scene->room.settings.turn_seconds == 2);
    rig_destroy(rig);
    maze_destroy(maze);
}

Test(eligibility, a_person_and_a_program_play_unrated)
{
    session_options_t person = person_with((settings_t){0});
    session_options_t program = bot_with((settings_t){0});
    expect_reason(&BRIEF_STANDARD, person, program, UNRATED_PERSON_AND_PROGRAM);
    expect_reason(&BRIEF_STANDARD, program, program, UNRATED_NONE);
}

Test(eligibility, a_name_is_rated_only_on_its_own_ladder_and_is_told_so)
{
    rig_t *rig = rig_create(1, &BRIEF_STANDARD);
    session_options_t ann = named("Ann", bot_with((settings_t){0}));
    name_claim_t claim = {.name = "Ann"};
    memcpy(claim.secret, ann.secrets[0], SECRET_SIZE);
    fake_store_enrol(&rig->fake_store, claim, 1600)->ladder = LADDER_PEOPLE;
    const scene_t *scene = &rig_seat(rig, ann, PERFECT)->scene;
    cr_expect(strstr(scene->notice.text, "is rated among the people"), "%s", scene->notice.text);
    cr_expect_eq(scene->room.unrated_reason, UNRATED_OTHER_LADDER);
    rig_seat(rig, named("Bo", bot_with((settings_t){0})), PERFECT);
    cr_expect_not(finish(rig)->rated);
    rig_destroy(rig);
}

Test(eligibility, a_name_plays_one_rated_match_at_a_time)
{
    session_options_t options = bot_with((settings_t){0});
    rig_t *rig = seat_pair(&BRIEF_STANDARD, options, options);
    rig->many_rooms = true;
    options = in_room("OTHER", options);
    rig_seat(rig, named("Cy", options), PERFECT);
    client_t *again = rig_seat(rig, named("Ann", options), PERFECT);
    cr_expect_eq(again->scene.room.unrated_reason, UNRATED_PLAYING_ELSEWHERE);
    cr_assert(rig_run_to_results(rig, MINUTE_MS));
    cr_expect(rig->clients[0].result.rated && !again->result.rated);
    session_ask_rematch(again->session);
    client_wake(again);
    rig_run_ms(rig, 500);
    cr_expect(again->scene.room.rated);
    rig_destroy(rig);
}

Test(eligibility, a_players_own_maze_is_unrated_and_cannot_pose_as_the_servers)
{
    session_options_t bringer = person_with((settings_t){0});
    bringer.maze_text = lopsided_maze();
    expect_reason(&BRIEF_STANDARD, bringer, person_with((settings_t){0}), UNRATED_OWN_MAZE);

    rig_t *rig = seat_pair(&BRIEF_STANDARD, bringer, person_with((settings_t){0}));
    cr_expect_eq(strcmp(rig->clients[1].scene.room.settings.maze, OWN_MAZE), 0);
    finish(rig);
    cr_expect(rig->fake_store.last_save.is_own_maze);
    rig_destroy(rig);
}

Test(eligibility, a_private_rooms_maze_loses_its_name_when_the_room_goes_public)
{
    session_options_t bringer = named("Ann", person_with((settings_t){.is_private = true}));
    bringer.maze_text = lopsided_maze();
    rig_t *rig = rig_create(1, NULL);
    client_t *ann = rig_seat(rig, bringer, PERFECT);
    settings_t settings = ann->scene.room.settings;
    cr_expect_str_eq(settings.maze, "classic");
    settings.is_private = false;
    session_change_settings(ann->session, &settings);
    client_wake(ann);
    rig_run_ms(rig, 500);
    cr_expect_str_eq(ann->scene.room.settings.maze, OWN_MAZE);
    cr_expect_eq(ann->scene.room.unrated_reason, UNRATED_OWN_MAZE);
    rig_destroy(rig);
}

Test(eligibility, a_host_can_refuse_players_mazes)
{
    rig_t *rig = rig_create(1, &(server_config_t){.refuses_mazes = true});
    session_options_t bringer = person_with((settings_t){0});
    client_t *seated = rig_seat(rig, bringer, PERFECT);
    session_choose_maze(seated->session, "", lopsided_maze());
    client_wake(seated);
    bringer.maze_text = lopsided_maze();
    expect_failure(rig_seat(rig, in_room("OTHER", bringer), PERFECT),
                   "takes no mazes from players");
    rig_run_ms(rig, 300);
    cr_expect(strstr(seated->scene.notice.text, "takes no mazes from players"));
    rig_destroy(rig);
}

Test(eligibility, a_match_that_is_abandoned_at_once_is_not_rated_or_stored)
{
    for (int32_t seconds = 4; seconds <= 6; seconds += 2) {
        rig_t *rig = seat_pair(NULL, bot_with((settings_t){0}), bot_with((settings_t){0}));
        cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + seconds * FRAMES_PER_SECOND, MINUTE_MS));
        session_leave(rig->clients[0].session);
        client_wake(&rig->clients[0]);
        const result_t *result = finish(rig);
        bool counts = seconds > 5;
        cr_expect(result->winner == 1 && result->abandoned == !counts);
        cr_expect(result->rated == counts && result->kept == counts &&
                  rig->fake_store.saves == counts);
        rig_destroy(rig);
    }
}

static void play_again(rig_t *rig)
{
    for (client_t *client = rig->clients; client < rig->clients + 2; client++) {
        session_ask_rematch(client->session);
        client_wake(client);
    }
    rig_run_ms(rig, 1000);
    rig->clients[0].has_result = rig->clients[1].has_result = false;
}

static void play_past_the_limit(bool as_an_address)
{
    server_config_t config = {
        .standard = {.rounds = 1, .turn_seconds = 1},
        .limits = {.results_per_minute = 1, .include_loopback = as_an_address}};
    rig_t *rig = seat_pair(&config, bot_with((settings_t){0}), bot_with((settings_t){0}));
    rig->many_rooms = true;
    const scene_t *scene = &rig->clients[1].scene;
    for (int32_t played = 1; scene->room.rated; played++) {
        cr_assert(finish(rig)->kept && played < 10);
        play_again(rig);
    }
    int32_t saves = rig->fake_store.saves;
    cr_expect_geq(saves, 5);
    cr_expect_eq(scene->room.unrated_reason, UNRATED_RESULT_LIMIT);
    cr_expect(strstr(scene->notice.text, "limit of 1 results a minute"), "%s", scene->notice.text);
    cr_expect_not(finish(rig)->kept);
    cr_expect_eq(rig->fake_store.saves, saves);
    rig_run_ms(rig, MINUTE_MS);
    play_again(rig);
    cr_expect(finish(rig)->rated);
    rig_destroy(rig);
}

Test(eligibility, past_its_limit_an_address_plays_on_but_nothing_is_stored_even_on_loopback)
{
    play_past_the_limit(true);
    play_past_the_limit(false);
}

static bool ask_for_no_trace(client_t *client, message_t *message)
{
    (void)client;
    if (message->type == MSG_JOIN) {
        message->as.join.leaves_no_trace = true;
    }
    return true;
}

static bool is_stored(session_options_t first, bool second_asks)
{
    rig_t *rig = rig_create(1, &BRIEF_STANDARD);
    rig_add(rig, first, PERFECT)->tamper = ask_for_no_trace;
    rig_add(rig, bot_with((settings_t){0}), PERFECT)->tamper =
        second_asks ? ask_for_no_trace : NULL;
    bool kept = finish(rig)->kept;
    rig_destroy(rig);
    return kept;
}

Test(eligibility, only_guests_who_all_ask_for_it_leave_no_trace)
{
    cr_expect_not(is_stored(bot_with((settings_t){0}), true));
    cr_expect(is_stored(bot_with((settings_t){0}), false));
    cr_expect(is_stored(named("Ann", bot_with((settings_t){0})), true));
}
