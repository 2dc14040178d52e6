/* Finding a game: the list, quick match, TV, getting ready, and emotes. */
#include "tests/netsim/habits.h"

#include <string.h>

static const settings_t BRIEF = {.rounds = 1, .turn_seconds = 2};

static client_t *seek(rig_t *rig, const char *name, int32_t rating, settings_t settings)
{
    session_options_t options = named(name, bot_with(settings));
    options.purpose = JOIN_QUICK;
    name_claim_t claim;
    memcpy(claim.name, options.names[0], sizeof claim.name);
    memcpy(claim.secret, options.secrets[0], sizeof claim.secret);
    fake_store_enrol(&rig->fake_store, claim, rating);
    return rig_seat(rig, options, PERFECT);
}

static bool play_each_other(const client_t *a, const client_t *b)
{
    return a->scene.room.state == ROOM_PLAYING &&
           strcmp(a->scene.room.match, b->scene.room.match) == 0;
}

Test(lobby, quick_match_takes_the_nearest_rating_and_widens_with_the_wait)
{
    rig_t *rig = rig_create(1, NULL);
    rig->many_rooms = true;
    client_t *weak = seek(rig, "weak", 1200, (settings_t){0});
    client_t *middling = seek(rig, "middling", 1500, (settings_t){0});
    client_t *other_game = seek(rig, "other game", 1390, BRIEF);
    client_t *newcomer = seek(rig, "newcomer", 1390, (settings_t){0});
    client_t *strong = seek(rig, "strong", 2000, (settings_t){0});
    cr_expect(play_each_other(newcomer, middling));
    cr_expect(newcomer->scene.room.rated);
    rig_run_ms(rig, 4000);
    cr_expect_eq(strong->scene.room.state, ROOM_WAITING);
    rig_run_ms(rig, 4000);
    cr_expect(play_each_other(weak, strong));
    cr_expect_eq(other_game->scene.room.state, ROOM_WAITING);

    client_restart(strong);
    rig_run_ms(rig, 500);
    cr_expect(play_each_other(strong, weak), "a restart finds the room again");
    rig_destroy(rig);
}

Test(lobby, the_list_shows_open_and_live_rooms_and_no_private_ones)
{
    rig_t *rig = rig_create(1, NULL);
    rig->many_rooms = true;
    rig_seat(rig, in_room("open", person_with(BRIEF)), PERFECT);
    rig_seat(rig, in_room("bots", bot_with((settings_t){.bots = 1})), PERFECT);
    rig_seat(rig, in_room("people", (session_options_t){.players = 2}), PERFECT);
    rig_seat(rig, in_room("secret", person_with((settings_t){.is_private = true})), PERFECT);
    rig_seat(rig, in_room("hidden", bot_with((settings_t){.bots = 1, .is_private = true})),
             PERFECT);
    client_t *browser = rig_seat(rig, (session_options_t){.purpose = JOIN_BROWSE}, PERFECT);
    session_follow_room_list(browser->session, true);
    rig_run_ms(rig, 12000);
    const room_list_t *list = &browser->scene.room_list;
    cr_assert(list->open_count == 1 && list->open_total == 1);
    cr_assert(list->live_count == 2 && list->live_total == 2);
    cr_expect_str_eq(list->open[0].name, "OPEN");
    cr_expect_str_eq(list->live[0].name, "PEOPLE");
    cr_expect_not(browser->scene.in_room);
    cr_expect_eq(browser->connection, 1);

    client_t *invited = rig_seat(rig, in_room("secret", person_with(BRIEF)), PERFECT);
    cr_expect_eq(invited->scene.room.state, ROOM_PLAYING);
    rig_destroy(rig);
}

Test(lobby, a_tv_waits_for_a_match_shows_its_result_and_moves_on)
{
    rig_t *rig = rig_create(1, NULL);
    rig->many_rooms = true;
    client_t *tv = rig_seat(rig, (session_options_t){.purpose = JOIN_TV}, PERFECT);
    rig_seat(rig, in_room("hidden", bot_with((settings_t){.bots = 1, .is_private = true})),
             PERFECT);
    rig_run_ms(rig, 12000);
    cr_expect(tv->scene.status == SESSION_JOINED && !tv->scene.in_room);

    rig_seat(rig, in_room("brief", (session_options_t){.players = 2, .settings = BRIEF}), PERFECT);
    rig_seat(rig, in_room("long", bot_with((settings_t){.bots = 1, .maze = "pocket"})), PERFECT);
    rig_run_ms(rig, 16000);
    cr_expect_str_eq(tv->scene.room.name, "BRIEF");
    cr_expect(tv->scene.has_result);
    rig_run_ms(rig, 8000);
    cr_expect_str_eq(tv->scene.room.name, "LONG");
    cr_expect(tv->scene.has_view && !tv->scene.has_result);
    cr_expect_str_eq(tv->scene.maze->name, "pocket");
    cr_expect(referee_is_content(&rig->referee), "%s", rig->referee.fault.text);
    rig_destroy(rig);
}

Test(lobby, a_change_of_settings_needs_the_others_to_be_ready_again)
{
    rig_t *rig = rig_create(1, NULL);
    session_options_t options = person_with(BRIEF);
    options.readies_by_hand = true;
    client_t *first = rig_seat(rig, options, PERFECT);
    client_t *second = rig_seat(rig, options, PERFECT);
    session_ask_rematch(second->session);
    rig_run_ms(rig, 200);
    session_change_settings(first->session, &(settings_t){.mode = MODE_ARCADE});
    rig_run_ms(rig, 200);
    cr_expect(strstr(first->scene.notice.text, "without a seat"));
    cr_expect(first->scene.room.seats[1].wants_rematch);

    session_change_settings(first->session,
                            &(settings_t){.mode = MODE_VERSUS, .seats = 3, .bots = 1});
    session_ask_rematch(first->session);
    rig_run_ms(rig, 200);
    cr_expect_eq(second->scene.room.state, ROOM_WAITING);
    cr_expect_eq(second->scene.room.seats[2].state, SEAT_BOT);
    session_unready(first->session);
    rig_run_ms(rig, 200);
    session_ask_rematch(second->session);
    rig_run_ms(rig, 200);
    cr_expect_eq(second->scene.room.state, ROOM_WAITING);
    session_ask_rematch(first->session);
    rig_run_ms(rig, 200);
    cr_expect_eq(second->scene.view.heroes, 3);
    rig_destroy(rig);
}

Test(lobby, emotes_reach_everyone_but_not_in_a_flood_nor_in_anothers_name)
{
    rig_t *rig = rig_with_pair(person_with(BRIEF), PERFECT);
    client_t *watcher = rig_seat(rig, (session_options_t){0}, PERFECT);
    client_inject(&rig->clients[0], MSG_SEND_EMOTE, &(emote_t){1, EMOTE_OOPS});
    client_inject(watcher, MSG_SEND_EMOTE, &(emote_t){1, EMOTE_OOPS});
    session_emote(rig->clients[0].session, 0, EMOTE_GOOD_LUCK);
    session_emote(rig->clients[0].session, 0, EMOTE_WOW);
    rig_run_ms(rig, 200);
    cr_expect_eq(watcher->scene.emotes[0].kind, EMOTE_GOOD_LUCK);
    cr_expect_eq(watcher->scene.emotes[0].serial, 1);
    cr_expect_eq(watcher->scene.emotes[1].serial, 0);
    rig_destroy(rig);
}

Test(lobby, a_quick_match_is_the_game_that_was_asked_for_and_nobody_can_hold_it_up)
{
    rig_t *rig = rig_create(1, NULL);
    session_options_t options = person_with(BRIEF);
    options.purpose = JOIN_QUICK;
    options.readies_by_hand = true;
    client_t *schemer = rig_seat(rig, options, PERFECT);
    session_choose_maze(schemer->session, "", span_of_text("[['.','.'],['p','.']]"));
    session_unready(schemer->session);
    rig_run_ms(rig, 200);
    cr_expect(strstr(schemer->scene.notice.text, "quick match"));
    client_t *other = rig_seat(rig, options, PERFECT);
    rig_run_ms(rig, 200);
    cr_expect(play_each_other(schemer, other));
    cr_expect_str_eq(other->scene.room.settings.maze, RANDOM_MAZE);
    rig_destroy(rig);
}

Test(lobby, a_new_game_after_a_match_is_waited_for_like_the_first)
{
    rig_t *rig = rig_with_pair(person_with(BRIEF), PERFECT);
    finish(rig);
    session_choose_maze(rig->clients[0].session, "pocket", (span_t){0});
    rig_run_ms(rig, 200);
    const scene_t *scene = &rig->clients[1].scene;
    cr_expect_eq(scene->room.state, ROOM_WAITING);
    cr_expect(scene->has_result, "the other player may still be reading it");
    session_ask_rematch(rig->clients[1].session);
    rig_run_ms(rig, 200);
    cr_expect_eq(scene->room.state, ROOM_WAITING);
    cr_expect_not(scene->has_result || scene->has_view);
    rig_destroy(rig);
}
