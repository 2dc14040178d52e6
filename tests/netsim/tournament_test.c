#include "tests/netsim/tournament_habits.h"

#include "base/text.h"
#include "server/core/admin/admin.h"
#include "server/core/tournament/hosted.h"

#include <stdio.h>
#include <string.h>

Test(tournament, people_enter_a_round_robin_and_are_led_through_it)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_ROUND_ROBIN, 0);
    order.terms.is_open = true;
    order.terms.most = 3;
    create(rig, order);
    client_t *people[4];
    for (int32_t i = 0; i < 4; i++) {
        session_options_t options = in_lobby(NAMES[i], i == 1 ? BOT_HARD : BOT_NONE);
        options.readies_by_hand = i == 0; /* and never does, so her matches start at the deadline */
        people[i] = arrive(rig, options);
    }
    session_follow_tournaments(people[3]->session, true, 0);
    cr_expect_str_empty(enter(people[3], true));
    cr_expect_str_empty(enter(people[3], false));
    cr_expect_eq(people[3]->scene.tournaments.list.items[0].own_entry, ENTRY_POSSIBLE);
    for (int32_t i = 0; i < 3; i++) {
        cr_expect_str_empty(enter(people[i], true));
    }
    cr_expect_str_not_empty(enter(people[3], true));

    const tournament_page_t *page = run_until_decided(rig, 3);
    cr_expect_eq(page->summary.state, TOURNAMENT_FINISHED);
    cr_expect_str_eq(page->summary.winner, "Bo");
    cr_expect_eq(page->rows[0].wins, 2);
    for (int32_t i = 0; i < 3; i++) {
        cr_expect_eq(page->rows[i].absences + page->rows[i].forfeits, 0);
        cr_expect_eq(people[i]->scene.tournaments.call_serial, 2);
    }
    cr_expect_not(rig->fake_store.last_save.rated); /* Ada is a person, and Bo a program */
    session_ask_rematch(people[0]->session);
    session_ask_rematch(people[1]->session);
    session_ask_rematch(people[2]->session);
    rig_run_ms(rig, MINUTE_MS);
    cr_expect_eq(server_stats(rig->server).totals.matches_started, 3);
    cr_expect_not(people[3]->scene.in_room);
    rig_destroy(rig);
}

Test(tournament, no_shows_lose_and_a_latecomer_within_the_grace_plays)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_KNOCKOUT, 5);
    order.terms.settings.rules = RULES_BATTLE; /* where a second is enough to beat an idle player */
    create(rig, order);                        /* Di and Ed first; Bo meets Cy, and Ada waits */
    client_t *bo = arrive(rig, in_lobby("Bo", BOT_HARD));
    rig_run_ms(rig, 1000);
    cr_expect_eq(bo->scene.room.tournament, 1);
    cr_expect_str_eq(bo->scene.tournaments.call.opponent, "Cy");
    client_t *watcher = arrive(rig, in_room(bo->scene.room.name, (session_options_t){0}));
    run_until_decided(rig, 2);
    cr_expect_eq(rig->fake_store.saves, 0);
    expect_words(bo->scene.notice.text, "Cy is not there");
    expect_failure(watcher, "so Bo wins");
    rig_run_ms(rig, (GRACE_SECONDS - 6) * 1000);
    arrive(rig, in_lobby("ADA", BOT_NONE));

    const tournament_page_t *page = run_until_decided(rig, 3);
    cr_expect_str_eq(page->summary.winner, "Bo");
    cr_expect(page->rows[1].entrant == 0 && page->rows[1].absences == 0);
    cr_expect_eq(page->rows[2].absences + page->rows[3].absences + page->rows[4].absences, 3);
    cr_expect_eq(rig->fake_store.saves, 1);
    rig_destroy(rig);
}

Test(tournament, outsiders_only_watch_and_players_change_nothing)
{
    rig_t *rig = rig_with_host();
    create(rig, wish(FORMAT_KNOCKOUT, 2));
    client_t *bo = arrive(rig, in_lobby("Bo", BOT_NORMAL));
    const char *room = table(rig)->fixtures[0].room;
    expect_failure(arrive(rig, in_room(room, named("Eve", person_with((settings_t){0})))), "kept");
    client_t *outsider = arrive(rig, in_lobby("Eve", BOT_NONE));
    expect_words(enter(outsider, true), "started without you");
    expect_words(enter(outsider, false), "not in tournament 1");
    client_t *watcher = arrive(rig, in_room(room, (session_options_t){0}));

    session_start_with_bots(bo->session);
    session_change_settings(bo->session, &(settings_t){.rounds = 9});
    client_wake(bo);
    rig_run_ms(rig, 1000);
    expect_words(bo->scene.notice.text, "host's to choose");
    cr_expect_eq(bo->scene.room.seats[0].state, SEAT_EMPTY);
    cr_expect_eq(bo->scene.room.settings.rounds, 1);

    arrive(rig, in_room(room, named("Ada", bot_with((settings_t){0}))));
    run_until_playing(watcher);
    cr_expect(table(rig)->fixtures[0].is_live);
    cr_expect_str_eq(watcher->scene.room.seats[0].name, "Ada");
    rig_destroy(rig);
}

Test(tournament, a_guest_cannot_stand_in_for_an_owned_name)
{
    rig_t *rig = rig_with_host();
    session_options_t options = in_lobby("Ada", BOT_NONE);
    options.secrets[0][0] = 0;
    client_t *guest = arrive(rig, options); /* before the name was anyone's */
    client_t *ada = arrive(rig, in_lobby("Ada", BOT_NONE));
    tournament_order_t order = wish(FORMAT_KNOCKOUT, 0);
    order.terms.is_open = true;
    order.terms.most = 2;
    create(rig, order);
    cr_expect_str_empty(enter(ada, true));
    expect_words(enter(guest, false), "not in tournament");
    cr_expect_str_empty(enter(arrive(rig, in_lobby("Bo", BOT_NONE)), true));
    run_until_playing(ada);
    cr_expect_not(guest->scene.in_room);
    rig_destroy(rig);
}

Test(tournament, only_the_host_gives_orders)
{
    rig_t *rig = rig_with_host();
    client_t *client = host_of(rig);
    tournament_order_t order = wish(FORMAT_SWISS, 4);
    expect_words(give_order(client, order, ""), "only the server's host");
    cr_expect_str_empty(give_order(client, order, LOCAL_KEY));
    tournament_order_t cancel = {ORDER_CANCEL, .id = 1};
    rig->overheard = true;
    expect_words(give_order(arrive(rig, client->options), cancel, KEY), "only over TLS");
    for (int32_t i = 0; i < 3; i++) {
        expect_words(give_order(client, cancel, "a guess"), "not the host's key");
    }
    expect_words(give_order(client, cancel, KEY), "limit of 3 wrong keys");
    cr_expect_eq(table(rig)->summary.state, TOURNAMENT_RUNNING);
    rig_destroy(rig);
}

Test(tournament, wrong_orders_are_refused_and_the_limits_hold)
{
    rig_t *rig = rig_with_host();
    client_t *host = host_of(rig);
    tournament_order_t order = wish(FORMAT_ROUND_ROBIN, 2);
    text_copy(order.names[1], NAME_SIZE, "ada");
    expect_words(give_order(host, order, KEY), "already");
    order = wish(FORMAT_ROUND_ROBIN, 1);
    expect_words(give_order(host, order, KEY), "2 to 256 players");
    order.terms.is_open = true;
    order.terms.most = 65;
    expect_words(give_order(host, order, KEY), "at most 64");
    order.terms.most = 0;
    text_copy(order.terms.settings.maze, MAZE_NAME_SIZE, "nowhere");
    expect_words(give_order(host, order, KEY), "nowhere");
    order.terms.settings.maze[0] = 0;
    for (int32_t i = 0; i < 8; i++) {
        create(rig, order);
    }
    expect_words(give_order(host, order, KEY), "at most 8 tournaments");
    expect_words(give_order(host, (tournament_order_t){ORDER_START, .id = 1}, KEY), "not 1");
    for (int32_t id = 8; id <= 101; id++) {
        cr_assert_str_empty(give_order(host, (tournament_order_t){ORDER_CANCEL, .id = id}, KEY));
        create(rig, order);
    }
    session_follow_tournaments(host->session, true, 80);
    table(rig);
    const tournament_list_t *list = &host->scene.tournaments.list;
    cr_expect(list->count == 20 && list->next == 100 && list->items[19].id == 10);

    session_leave(host->session);
    client_wake(host);
    rig_run_ms(rig, 5000);
    cr_expect_eq(server_deadline(rig->server), NEVER);
    rig_destroy(rig);
}

Test(tournament, a_cancelled_one_is_kept_until_its_last_match_counts)
{
    rig_t *rig = rig_with_host();
    client_t *host = host_of(rig);
    tournament_order_t order = wish(FORMAT_KNOCKOUT, 2);
    order.terms.settings.turn_seconds = 20;
    create(rig, order);
    arrive(rig, in_lobby("Ada", BOT_NONE));
    run_until_playing(arrive(rig, in_lobby("Bo", BOT_NONE)));
    order = wish(FORMAT_KNOCKOUT, 0);
    order.terms.is_open = true;
    for (int32_t id = 1; id <= 100; id++) {
        cr_assert_str_empty(give_order(host, (tournament_order_t){ORDER_CANCEL, .id = id}, KEY));
        create(rig, order);
    }
    cr_assert_str_empty(table(rig)->error);
    cr_expect_eq(run_until_decided(rig, 1)->summary.state, TOURNAMENT_CANCELLED);
    rig_destroy(rig);
}

Test(tournament, withdrawals_and_erased_names_lose_the_rest_at_once)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_ROUND_ROBIN, 3);
    order.terms.no_show_seconds = NO_SHOW_SECONDS_MAX;
    create(rig, order);
    client_t *people[3];
    for (int32_t i = 0; i < 3; i++) {
        people[i] = arrive(rig, in_lobby(NAMES[i], BOT_NONE));
    }
    rig_run_ms(rig, 2000);
    client_t *quitter = people[people[0]->scene.in_room ? 0 : 1];
    cr_expect_str_empty(enter(quitter, false));
    cr_expect_not(quitter->scene.in_room);
    hosted_list_amend(server_tournaments(rig->server), &(store_amend_t){AMEND_ERASE, .name = "Cy"},
                      rig->now);

    const tournament_page_t *page = run_until_decided(rig, 3);
    cr_expect_eq(server_stats(rig->server).totals.matches_started, 1);
    cr_expect(!page->rows[0].withdrawn && page->rows[1].withdrawn && page->rows[2].withdrawn);
    for (int32_t i = 0; i < 3; i++) {
        cr_expect_str_neq(page->rows[i].name, "Cy");
    }
    rig_destroy(rig);
}

Test(tournament, a_drawn_knockout_match_is_played_again)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_KNOCKOUT, 2);
    order.terms.settings.turn_seconds = 1;
    order.terms.settings.mode = MODE_VERSUS; /* where two idle players mirror each other */
    create(rig, order);
    arrive(rig, in_lobby("Ada", BOT_NONE));
    arrive(rig, in_lobby("Bo", BOT_NONE));
    const tournament_page_t *page = run_until_decided(rig, KNOCKOUT_GAMES_MAX);
    cr_expect_eq(page->rows[0].draws, KNOCKOUT_GAMES_MAX);
    cr_expect_str_eq(page->summary.winner, "Ada");
    rig_destroy(rig);
}

Test(tournament, a_set_time_starts_it_and_a_drain_makes_no_no_shows)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_KNOCKOUT, 2);
    order.terms.starts_when_full = false;
    order.start_seconds = 30;
    create(rig, order);
    cr_expect_eq(table(rig)->summary.state, TOURNAMENT_WAITING);
    rig_run_ms(rig, 30000);
    cr_expect_str_not_empty(table(rig)->fixtures[0].room);
    admin_drain(server_admin(rig->server), 100);
    rig_run_ms(rig, 3 * GRACE_SECONDS * 1000);
    cr_expect_eq(table(rig)->summary.decided, 0);
    rig_destroy(rig);
}

Test(tournament, it_outlasts_a_lost_link_a_full_disk_and_a_crash)
{
    rig_t *rig = rig_with_host();
    create(rig, wish(FORMAT_KNOCKOUT, 3));
    client_t *ada = arrive(rig, in_lobby("Ada", BOT_NONE));
    client_t *bo = arrive(rig, in_lobby("Bo", BOT_HARD));
    client_t *cy = arrive(rig, in_lobby("Cy", BOT_NONE));
    run_until_playing(bo);
    client_cut(bo, CUT_RESET, 1000);
    snprintf(cy->options.seat_key, SEAT_KEY_SIZE, "another key altogether");
    client_restart(cy);
    rig_run_ms(rig, 6000);
    rig->fake_store.disk_full = true;
    rig_run_ms(rig, MINUTE_MS);
    cr_expect(bo->has_result);
    cr_expect_eq(table(rig)->summary.decided, 0);
    rig->fake_store.disk_full = false;
    run_until_decided(rig, 1);
    run_until_playing(ada);

    rig_crash_server(rig, 3 * GRACE_SECONDS * 1000);
    for (int32_t i = 0; i < rig->client_count; i++) {
        client_restart(&rig->clients[i]);
    }
    const tournament_page_t *page = run_until_decided(rig, 2);
    cr_expect_str_eq(page->summary.winner, "Bo");
    for (int32_t i = 0; i < 3; i++) {
        cr_expect_eq(page->rows[i].absences + page->rows[i].forfeits, 0);
    }
    rig_destroy(rig);
}

static int32_t fixtures_of(const tournament_page_t *page, const char *name)
{
    int32_t count = 0;
    for (int32_t i = 0; i < page->fixture_count; i++) {
        const tournament_fixture_t *fixture = &page->fixtures[i];
        count += strcmp(fixture->names[0], name) == 0 || strcmp(fixture->names[1], name) == 0;
    }
    return count;
}

static const tournament_row_t *row_of(const tournament_page_t *page, int32_t entrant)
{
    int32_t rank = 0;
    while (page->rows[rank].entrant != entrant) {
        cr_assert_lt(++rank, page->row_count);
    }
    return &page->rows[rank];
}

static const tournament_page_t *run_to_the_end(rig_t *rig)
{
    for (int32_t seconds = 0; !tournament_state_is_over(table(rig)->summary.state); seconds++) {
        cr_assert_lt(seconds, 300, "stuck:\n%s", bytes_text(&rig->log));
    }
    return &host_of(rig)->scene.tournaments.page;
}

static void ban(const char *name)
{
    ban_t whom;
    error_text_t error;
    cr_assert(ban_of_name(name, &whom, &error) && bans_add(&bans, &whom, &error));
}

static void lift_bans(void)
{
    bans_free(&bans);
    bans = (bans_t){0};
}

Test(tournament, a_swiss_does_not_pair_the_withdrawn_and_banned_even_after_a_crash)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_SWISS, 5);
    order.terms.no_show_seconds = NO_SHOW_SECONDS_MAX;
    create(rig, order); /* Ada meets Cy, Bo meets Di, and Ed has the bye */
    cr_assert_eq(table(rig)->summary.state, TOURNAMENT_RUNNING);
    client_t *cy = arrive(rig, in_lobby("Cy", BOT_NONE));
    cr_expect_str_empty(enter(cy, false));
    ban("di");
    run_until_decided(rig, 2);
    rig_crash_server(rig, 1000);
    client_restart(host_of(rig));
    arrive(rig, in_lobby("Ada", BOT_HARD));
    arrive(rig, in_lobby("Bo", BOT_NONE));
    arrive(rig, in_lobby("Ed", BOT_NONE));
    const tournament_page_t *page = run_to_the_end(rig);
    cr_expect(fixtures_of(page, "Cy") == 1 && fixtures_of(page, BANNED_NAME) == 1);
    cr_expect(fixtures_of(page, "Ada") == 3 && fixtures_of(page, "Ed") == 3);
    cr_expect(page->summary.decided == 4 && page->summary.expected == 4);
    lift_bans();
    rig_destroy(rig);
}

Test(tournament, a_banned_player_is_not_waited_for_in_any_format)
{
    for (format_t format = 0; format <= FORMAT_SWISS; format++) {
        rig_t *rig = rig_with_host();
        tournament_order_t order = wish(format, 4);
        order.terms.no_show_seconds = NO_SHOW_SECONDS_MAX;
        ban("Cy");
        ban("Di");
        create(rig, order);
        arrive(rig, in_lobby("Ada", BOT_NONE));
        arrive(rig, in_lobby("Bo", BOT_HARD));
        cr_expect_str_eq(run_to_the_end(rig)->summary.winner, "Bo");
        lift_bans();
        rig_destroy(rig);
    }
}

Test(tournament, two_no_shows_in_a_row_end_the_waiting)
{
    static const format_t WITH_MANY_ROUNDS[] = {FORMAT_ROUND_ROBIN, FORMAT_SWISS};
    for (size_t i = 0; i < COUNT_OF(WITH_MANY_ROUNDS); i++) {
        rig_t *rig = rig_with_host();
        tournament_order_t order = wish(WITH_MANY_ROUNDS[i], 5);
        order.terms.no_show_seconds = 100;
        create(rig, order);
        for (int32_t player = 1; player < 5; player++) {
            arrive(rig, in_lobby(NAMES[player], BOT_NONE));
        }
        rig_run_ms(rig, 290 * 1000);
        const tournament_page_t *page = table(rig);
        cr_expect_eq(page->summary.state, TOURNAMENT_FINISHED, "%zu", i);
        cr_expect(row_of(page, 0)->withdrawn);
        cr_expect_eq(row_of(page, 0)->absences, i == 0 ? 4 : 2);
        rig_destroy(rig);
    }
}

Test(tournament, an_absent_player_who_comes_back_plays_the_rest)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_ROUND_ROBIN, 5);
    order.terms.settings.turn_seconds = 12;
    create(rig, order);
    for (int32_t player = 1; player < 5; player++) {
        arrive(rig, in_lobby(NAMES[player], BOT_NONE));
    }
    for (int32_t seconds = 0; !row_of(table(rig), 0)->withdrawn; seconds++) {
        cr_assert_lt(seconds, 300);
    }
    arrive(rig, in_lobby("Ada", BOT_HARD));
    const tournament_row_t *ada = row_of(run_to_the_end(rig), 0);
    cr_expect(!ada->withdrawn && ada->wins > 0);
    rig_destroy(rig);
}

Test(tournament, absent_invitees_have_no_winner)
{
    for (format_t format = 0; format <= FORMAT_SWISS; format++) {
        rig_t *rig = rig_with_host();
        create(rig, wish(format, 3));
        const tournament_page_t *page = run_to_the_end(rig);
        cr_expect_eq(page->summary.state, TOURNAMENT_FINISHED);
        cr_expect_str_empty(page->summary.winner);
        rig_destroy(rig);
    }
}

Test(tournament, a_banned_name_is_hidden_until_the_ban_is_lifted)
{
    rig_t *rig = rig_with_host();
    create(rig, wish(FORMAT_KNOCKOUT, 2));
    arrive(rig, in_lobby("Ada", BOT_HARD));
    arrive(rig, in_lobby("Bo", BOT_NONE));
    run_to_the_end(rig);
    session_follow_tournaments(host_of(rig)->session, true, 0);
    ban("ADA");
    for (int32_t pass = 0; pass < 2; pass++) {
        const char *shown = pass == 0 ? BANNED_NAME : "Ada";
        table(rig);
        const tournament_page_t *page = table(rig);
        cr_expect_str_eq(page->summary.winner, shown);
        cr_expect_str_eq(page->rows[0].name, shown);
        cr_expect_str_eq(page->fixtures[0].names[0], shown);
        cr_expect_str_eq(host_of(rig)->scene.tournaments.list.items[0].winner, shown);
        lift_bans();
    }
    rig_destroy(rig);
}

Test(tournament, a_finished_one_follows_an_erasure_on_disk_too)
{
    rig_t *rig = rig_with_host();
    create(rig, wish(FORMAT_SWISS, 2));
    arrive(rig, in_lobby("Ada", BOT_HARD));
    arrive(rig, in_lobby("Bo", BOT_NONE));
    run_to_the_end(rig);
    hosted_list_amend(server_tournaments(rig->server), &(store_amend_t){AMEND_ERASE, .name = "Ada"},
                      rig->now);
    cr_expect_str_eq(table(rig)->summary.winner, ERASED_NAME);
    rig_crash_server(rig, 1000);
    const hosted_tournament_t *hosted = hosted_list_open(server_tournaments(rig->server), 1);
    cr_expect_str_eq(hosted->tournament->plan.names[tournament_winner(hosted->tournament)],
                     ERASED_NAME);
    rig_destroy(rig);
}

Test(tournament, an_invited_place_goes_only_to_whoever_has_the_code)
{
    rig_t *rig = rig_with_host();
    session_options_t nameless = in_lobby("Ada", BOT_NONE);
    nameless.secrets[0][0] = 0;
    client_t *guest = arrive(rig, nameless);
    client_t *bo = arrive(rig, in_lobby("Bo", BOT_NONE));
    create(rig, wish(FORMAT_KNOCKOUT, 2));
    cr_assert_eq(invitations.code_count, 2);
    cr_assert_str_not_empty(invitations.codes[0]);
    cr_expect_str_empty(invitations.codes[1]);
    cr_expect_null(strstr(bytes_text(&rig->log), invitations.codes[0]));
    cr_expect_str_empty(enter(bo, true));
    cr_expect_eq(bo->scene.tournaments.answer.code_count, 0);

    client_t *stranger = rig_seat(rig, in_lobby("Ada", BOT_NONE), PERFECT);
    rig_run_ms(rig, 2000);
    cr_expect_eq(stranger->scene.refusal, REFUSED_NAME_RESERVED);
    cr_expect_not(guest->scene.in_room);
    expect_words(enter(guest, false), "not in tournament");
    run_until_playing(arrive(rig, in_lobby("Ada", BOT_NONE)));
    rig_destroy(rig);
}

Test(tournament, there_is_none_until_its_names_are_reserved)
{
    rig_t *rig = rig_with_host();
    rig->fake_store.disk_full = true;
    expect_words(give_order(host_of(rig), wish(FORMAT_KNOCKOUT, 2), KEY), "cannot be reserved");
    expect_words(table(rig)->error, "no tournament 1");
    rig->fake_store.disk_full = false;
    create(rig, wish(FORMAT_KNOCKOUT, 2));
    cr_expect_eq(invitations.id, 1);
    rig_destroy(rig);
}

Test(tournament, an_entrant_stays_owned_through_free_and_rename)
{
    rig_t *rig = rig_with_host();
    session_options_t nameless[2] = {in_lobby("Ada", BOT_NONE), in_lobby("Zed", BOT_NONE)};
    nameless[0].secrets[0][0] = nameless[1].secrets[0][0] = 0;
    client_t *guests[2] = {arrive(rig, nameless[0]), arrive(rig, nameless[1])};
    create(rig, wish(FORMAT_KNOCKOUT, 2));
    hosted_tournaments_t *tournaments = server_tournaments(rig->server);
    hosted_list_amend(tournaments, &(store_amend_t){AMEND_FREE, .name = "Ada"}, rig->now);
    hosted_list_amend(tournaments, &(store_amend_t){AMEND_RENAME, .name = "Bo", .new_name = "Zed"},
                      rig->now);
    cr_expect_str_eq(table(rig)->fixtures[0].names[1], "Zed");
    cr_expect(!guests[0]->scene.in_room && !guests[1]->scene.in_room);
    rig_destroy(rig);
}

Test(tournament, an_abandoned_match_is_ruled_on_and_has_no_replay)
{
    rig_t *rig = rig_with_host();
    create(rig, wish(FORMAT_KNOCKOUT, 2));
    arrive(rig, in_lobby("Ada", BOT_NONE));
    client_t *bo = arrive(rig, in_lobby("Bo", BOT_NONE));
    run_until_playing(bo);
    session_leave(bo->session);
    client_wake(bo);
    const tournament_page_t *page = run_to_the_end(rig);
    cr_expect_eq(page->fixtures[0].ruling.conduct[1], CONDUCT_FORFEITED);
    cr_expect_str_eq(page->summary.winner, "Ada");
    cr_expect_str_empty(page->fixtures[0].ruling.match);
    cr_expect(rig->fake_store.saves == 0 && rig->fake_store.ruling_count == 1);
    rig_destroy(rig);
}

Test(tournament, it_plays_the_hosts_standard_game_by_default_and_only_that_is_rated)
{
    for (int32_t rounds = 0; rounds <= 2; rounds += 2) {
        rig_t *rig = rig_with_host();
        tournament_order_t order = wish(FORMAT_KNOCKOUT, 2);
        order.terms.settings = (settings_t){.rounds = rounds};
        create(rig, order);
        arrive(rig, in_lobby("Ada", BOT_HARD));
        arrive(rig, in_lobby("Bo", BOT_EASY));
        cr_expect_eq(run_until_decided(rig, 1)->summary.terms.settings.turn_seconds, 3);
        cr_expect_eq(rig->fake_store.last_save.rated, rounds == 0);
        rig_destroy(rig);
    }
}

Test(tournament, all_are_kept_packed_and_at_the_limit_a_new_one_is_refused)
{
    rig_t *rig = rig_with_host();
    create(rig, wish(FORMAT_SWISS, 2));
    arrive(rig, in_lobby("Ada", BOT_NONE));
    arrive(rig, in_lobby("Bo", BOT_HARD));
    run_to_the_end(rig);
    for (int32_t id = 2; id <= HOSTED_LIST_KEPT_MAX; id++) {
        store_tournament_t stored = {id, bytes_span(&rig->fake_store.tournament),
                                     rig->fake_store.rulings,
                                     .ruling_count = rig->fake_store.ruling_count};
        server_restore_tournament(rig->server, &stored, rig->now);
    }
    expect_words(give_order(host_of(rig), wish(FORMAT_SWISS, 2), KEY), "at most 10000");
    hosted_tournaments_t *tournaments = server_tournaments(rig->server);
    for (int32_t id = 1; id <= 100; id++) {
        cr_assert_eq(tournament_winner(hosted_list_open(tournaments, id)->tournament), 1);
    }
    int32_t unpacked = 0;
    for (int32_t i = 0; i < tournaments->count; i++) {
        unpacked += tournaments->items[i]->tournament != NULL;
    }
    cr_expect_leq(unpacked, HOSTED_LIST_UNPACKED_MAX);
    session_follow_tournaments(host_of(rig)->session, true, HOSTED_LIST_KEPT_MAX - 1);
    cr_expect_str_eq(table(rig)->rows[0].name, "Bo");
    const tournament_list_t *list = &host_of(rig)->scene.tournaments.list;
    cr_expect(list->count == 1 && list->next == 0 && list->items[0].id == 1);
    cr_expect_str_eq(list->items[0].winner, "Bo");
    rig_destroy(rig);
}

/* Stored by the first release: "Cup", a knockout that Ada and Bo have entered, not yet started. */
Test(tournament, a_stored_record_of_version_1_is_read)
{
    static const uint8_t RECORD[] =
        "\x97\x01\x99\xA3"
        "Cup\x01\x00\x00\x90\x01\x08\x00\x3C\x00\x00\x07\x00\x92\x92\xA3"
        "Ada\x01\x91\xA2"
        "Bo";
    rig_t *rig = rig_with_host();
    store_tournament_t stored = {1, .record = {RECORD, sizeof RECORD - 1}};
    server_restore_tournament(rig->server, &stored, rig->now);
    stored = (store_tournament_t){2, .record = {RECORD, sizeof RECORD - 2}};
    server_restore_tournament(rig->server, &stored, rig->now);
    expect_words(bytes_text(&rig->log), "tournament 2 cannot go on");
    const tournament_page_t *page = table(rig);
    const tournament_terms_t *terms = &page->summary.terms;
    cr_expect(terms->format == FORMAT_KNOCKOUT && terms->most == 8 && terms->no_show_seconds == 60);
    cr_expect_str_eq(terms->title, "Cup");
    cr_expect_str_eq(page->rows[1].name, "Bo");
    rig_destroy(rig);
}

/* Likewise, a round robin of three that is under way: Bo has beaten Cy, who has withdrawn. */
Test(tournament, stored_rulings_of_version_1_are_counted)
{
    static const uint8_t RECORD[] =
        "\x97\x01\x99\xA3"
        "Cup\x00\x00\x00\x90\x00\x03\x01\x3C\x01\x00\x07\x00\x93\x91\xA3"
        "Ada\x91\xA2"
        "Bo\x93\xA2"
        "Cy\x00\x01";
    rig_t *rig = rig_with_host();
    ruling_t ruling = {.fixture = 1, .winner = 0, .scores = {30, 20}, .match = "abc"};
    store_tournament_t stored = {1, {RECORD, sizeof RECORD - 1}, &ruling, .ruling_count = 1};
    server_restore_tournament(rig->server, &stored, rig->now);
    const tournament_row_t *rows = run_until_decided(rig, 2)->rows;
    cr_expect_str_eq(rows[0].name, "Bo");
    cr_expect(rows[0].scored == 30 && rows[2].withdrawn && rows[2].absences == 1);
    rig_destroy(rig);
}

Test(tournament, players_who_sign_enter_and_play_on_a_plain_link_and_a_listener_cannot)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_KNOCKOUT, 0);
    order.terms.is_open = true;
    order.terms.most = 2;
    create(rig, order);
    rig->overheard = true;
    client_t *people[2];
    for (int32_t i = 0; i < 2; i++) {
        people[i] = rig_add(rig, in_lobby(NAMES[i], BOT_NORMAL), PERFECT);
        people[i]->key = (uint8_t)(1 + i);
        people[i]->on_scene = forget_dots;
        rig_run_ms(rig, 300);
        cr_expect_str_empty(enter(people[i], true));
    }
    run_until_playing(people[0]);

    session_options_t overheard = people[0]->options;
    overheard.secrets[0][0] = 0;
    rig->overheard = false;
    expect_failure(rig_seat(rig, overheard, PERFECT), "belongs to someone");
    rig->overheard = true;
    client_cut(people[0], CUT_RESET, 500);

    const tournament_page_t *page = run_until_decided(rig, 1);
    cr_expect_eq(page->rows[0].forfeits + page->rows[1].forfeits, 0);
    cr_expect(rig->fake_store.last_save.rated);
    rig_destroy(rig);
}
