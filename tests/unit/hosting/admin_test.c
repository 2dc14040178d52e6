#include "data/mazes.h"
#include "data/questions.h"
#include "server/core/admin/admin.h"
#include "tests/netsim/habits.h"

#include <string.h>

static rig_t *rig_with_match(const server_config_t *config, settings_t settings)
{
    rig_t *rig = rig_create(1, config);
    rig_seat(rig, named("Ann", person_with(settings)), PERFECT);
    rig_seat(rig, named("Bo", person_with(settings)), PERFECT);
    cr_assert(rig_run_to_frame(rig, 1, 0, MINUTE_MS));
    return rig;
}

Test(admin, a_kicked_player_forfeits_and_a_banned_name_stays_out_in_any_spelling)
{
    bans_t bans = {0};
    ban_t ban;
    error_text_t error;
    rig_t *rig = rig_with_match(&(server_config_t){.bans = &bans}, short_battle(1));
    cr_assert(ban_of_name("ANN", &ban, &error) && bans_add(&bans, &ban, &error));
    cr_expect_not_null(admin_find_match_with(server_admin(rig->server), "ann"));
    cr_expect_eq(admin_kick(server_admin(rig->server), &ban, "out you go", rig->now), 1);
    cr_expect_eq(finish(rig)->winner, 1);
    expect_failure(&rig->clients[0], "out you go");
    cr_expect_null(admin_find_match_with(server_admin(rig->server), "ann"));
    client_t *again = rig_add(rig, named("Ａnn", person_with(short_battle(1))), PERFECT);
    rig_run_ms(rig, 300);
    expect_failure(again, "has banned the name");
    rig_destroy(rig);
    bans_free(&bans);
}

Test(admin, draining_lets_a_match_finish_and_its_players_return_but_starts_none)
{
    rig_t *rig = rig_with_match(NULL, short_battle(1));
    admin_drain(server_admin(rig->server), 90);
    client_t *late = rig_add(rig, in_room("OTHER", person_with(short_battle(1))), PERFECT);
    rig_run_ms(rig, 300);
    expect_failure(late, "starts no new matches");
    cr_expect(strstr(rig->clients[1].scene.notice.text, "running matches have 90 s"));
    client_cut(&rig->clients[0], CUT_RESET, 500);
    cr_expect_not(finish(rig)->standings[0].forfeited);
    for (int32_t i = 0; i < 2; i++) {
        session_ask_rematch(rig->clients[i].session);
        client_wake(&rig->clients[i]);
    }
    rig_run_ms(rig, 2000);
    cr_expect_eq(server_stats(rig->server).totals.matches_started, 1);
    cr_expect(strstr(rig->clients[1].scene.notice.text, "starts no new matches"));
    rig_destroy(rig);
}

Test(admin, a_closed_room_puts_everyone_out_and_has_no_result)
{
    error_text_t error;
    rig_t *rig = rig_with_match(NULL, short_battle(1));
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    client_t *television = rig_seat(rig, (session_options_t){.purpose = JOIN_TV}, PERFECT);
    cr_assert(rig_run_to_frame(rig, 2, 30, MINUTE_MS));
    char name[ROOM_NAME_SIZE];
    memcpy(name, watcher->scene.room.name, sizeof name);
    cr_expect_not(admin_close_room(server_admin(rig->server), "nowhere", rig->now, &error));
    cr_expect_str_eq(error.text, "there is no room NOWHERE");
    cr_assert(admin_close_room(server_admin(rig->server), name, rig->now, &error), "%s",
              error.text);
    rig_run_ms(rig, MINUTE_MS);
    for (int32_t i = 0; i < 3; i++) {
        expect_failure(&rig->clients[i], "the host has closed this room");
    }
    cr_expect_eq(television->scene.refusal, 0, "a TV goes on to the next match");
    server_stats_t stats = server_stats(rig->server);
    cr_expect(stats.rooms == 0 && stats.matches == 0 && stats.watchers == 1);
    cr_expect_eq(rig->fake_store.saves, 0);
    rig_destroy(rig);
}

static bool count_questions(client_t *client, message_t *message)
{
    *(int32_t *)client->notes += message->type == MSG_QUESTION;
    return true;
}

Test(admin, a_running_match_outlives_its_quiz_and_its_maze)
{
    quiz_t first;
    quiz_t second;
    error_text_t error;
    cr_assert(quiz_read_csv(shipped_questions(), &first, &error) &&
              quiz_read_csv(shipped_questions(), &second, &error));
    second.count = 1;
    maze_t *maze = shipped_maze(shipped_maze_name(0));
    memcpy(maze->name, "ours", sizeof "ours");
    settings_t settings = short_battle(1);
    memcpy(settings.maze, "ours", sizeof "ours");
    rig_t *rig = rig_with_match(&(server_config_t){.quiz = &first, .mazes = &maze, .maze_count = 1},
                                settings);
    maze_destroy(maze);
    rig_run_ms(rig, 4000);
    int32_t questions = 0;
    mover(rig)->notes = &questions;
    mover(rig)->tamper = count_questions;
    admin_reconfigure(server_admin(rig->server), &(server_config_t){.quiz = &second});
    quiz_free(&first);
    client_t *late = rig_add(rig, in_room("OTHER", person_with(settings)), PERFECT);
    cr_expect(finish(rig)->kept);
    cr_expect_eq(questions, 1);
    expect_failure(late, "no maze \"ours\"");
    rig_destroy(rig);
    quiz_free(&second);
}
