/* Drop-in tournaments on a server. DROP_IN_BOTS and DROP_IN_MINUTES size the test with a crowd. */
#include "tests/netsim/tournament_habits.h"

#include "base/text.h"
#include "server/core/tournament/hosted.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static rig_t *rig_with_drop_in(int32_t seconds)
{
    rig_t *rig = rig_with_host_from(rig_create_keeping_rooms);
    tournament_order_t order = wish(FORMAT_DROP_IN, 0);
    order.terms.seconds = seconds;
    order.terms.no_show_seconds = 0;
    create(rig, order);
    return rig;
}

static client_t *drop_in(rig_t *rig, const char *name, int32_t pilot)
{
    client_t *client = arrive(rig, in_lobby(name, pilot));
    cr_assert_str_empty(enter(client, true));
    return client;
}

static const tournament_row_t *row_of(const tournament_page_t *page, const char *name)
{
    int32_t i = 0;
    while (strcmp(page->rows[i].name, name) != 0) {
        cr_assert_lt(++i, page->row_count, "%s has no row", name);
    }
    return &page->rows[i];
}

static void crash(rig_t *rig, int32_t down_ms)
{
    rig_stop_server(rig, STOP_KILLED);
    rig_run_ms(rig, down_ms);
    rig_start_server(rig);
    client_restart(host_of(rig));
    rig_run_ms(rig, 200);
}

Test(drop_in, a_match_under_way_at_the_end_counts_and_nobody_enters_after_it)
{
    rig_t *rig = rig_with_drop_in(60);
    cr_expect_eq(table(rig)->summary.state, TOURNAMENT_RUNNING);
    drop_in(rig, "Ada", BOT_HARD);
    rig_run_ms(rig, 54000);
    run_until_playing(drop_in(rig, "Bo", BOT_EASY));
    while (table(rig)->summary.seconds_left > 0) {
    }
    const tournament_page_t *page = table(rig);
    cr_expect(page->summary.state == TOURNAMENT_RUNNING && page->fixtures[0].is_live);
    expect_words(enter(arrive(rig, in_lobby("Cy", BOT_EASY)), true), "time of tournament 1 is up");

    page = run_until_decided(rig, 1);
    cr_expect_eq(page->summary.state, TOURNAMENT_FINISHED);
    cr_expect_eq(page->rows[0].points + page->rows[1].points, WIN_POINTS);
    cr_expect_eq(page->summary.expected, 1);
    rig_destroy(rig);
}

Test(drop_in, the_clock_runs_on_through_a_restart_and_may_run_out_with_nobody_there)
{
    rig_t *rig = rig_with_drop_in(100);
    rig_run_ms(rig, 20000);
    crash(rig, 30000);
    int32_t left = table(rig)->summary.seconds_left;
    cr_expect(left >= 47 && left <= 50, "%d", left);
    crash(rig, 60000);
    rig_run_ms(rig, 1000);
    cr_expect_eq(table(rig)->summary.state, TOURNAMENT_FINISHED);
    cr_expect_str_empty(table(rig)->summary.winner);
    rig_destroy(rig);
}

Test(drop_in, a_break_begins_after_the_match_and_lasts_through_a_restart_until_the_player_is_back)
{
    rig_t *rig = rig_with_drop_in(600);
    client_t *ada = drop_in(rig, "Ada", BOT_NORMAL);
    client_t *bo = drop_in(rig, "Bo", BOT_NORMAL);
    run_until_playing(ada);
    cr_expect_str_empty(enter(ada, false));
    cr_expect_eq(row_of(run_until_decided(rig, 1), "Ada")->forfeits, 0);
    crash(rig, 1000);
    client_restart(ada);
    client_restart(bo);
    rig_run_ms(rig, 30000);
    const tournament_page_t *page = table(rig);
    cr_expect_eq(page->summary.expected, 1);
    cr_expect_eq(row_of(page, "Ada")->presence, PRESENCE_PAUSED);
    cr_expect_eq(row_of(page, "Bo")->presence, PRESENCE_WAITING);

    cr_expect_str_empty(enter(ada, true));
    rig_run_ms(rig, 2000);
    cr_expect_eq(row_of(table(rig), "Ada")->presence, PRESENCE_PLAYING);
    rig_destroy(rig);
}

Test(drop_in, a_person_who_never_steers_is_put_on_a_break_and_one_who_does_is_not)
{
    rig_t *rig = rig_with_drop_in(600);
    client_t *idle = drop_in(rig, "Ada", BOT_NONE);
    client_t *keen = drop_in(rig, "Bo", BOT_NONE);
    run_until_playing(keen);
    for (int32_t i = 0; table(rig)->summary.decided == 0; i++) {
        cr_assert_lt(i, 100);
        client_key(keen, 0, DIR_RIGHT, i % 2 == 0);
    }
    rig_run_ms(rig, 20000);
    const tournament_page_t *page = table(rig);
    cr_expect_eq(row_of(page, "Ada")->presence, PRESENCE_PAUSED);
    cr_expect_eq(row_of(page, "Bo")->presence, PRESENCE_WAITING);
    expect_words(idle->scene.notice.text, "on a break");
    rig_destroy(rig);
}

Test(drop_in, nobody_waits_for_one_who_vanishes_as_they_are_paired)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_DROP_IN, 0);
    order.terms.seconds = order.terms.no_show_seconds = 600;
    create(rig, order);
    client_t *ada = drop_in(rig, "Ada", BOT_NORMAL);
    client_t *bo = arrive(rig, in_lobby("Bo", BOT_NORMAL));
    session_enter_tournament(bo->session, 1, true);
    client_wake(bo);
    const hosted_tournament_t *hosted = hosted_list_find(server_tournaments(rig->server), 1);
    for (int32_t steps = 0; hosted->tournament->fixture_count == 0; steps++) {
        cr_assert_lt(steps, 100);
        rig_run_ms(rig, 20);
    }
    client_cut(bo, CUT_RESET, 600000);
    drop_in(rig, "Cy", BOT_NORMAL);
    rig_run_ms(rig, 8000);
    cr_expect_eq(ada->scene.room.state, ROOM_PLAYING);
    cr_expect_str_eq(ada->scene.tournaments.call.opponent, "Cy");
    const tournament_page_t *page = table(rig);
    cr_expect_eq(row_of(page, "Ada")->points, 0);
    cr_expect(row_of(page, "Bo")->absences == 1 && row_of(page, "Bo")->losses == 0);
    rig_destroy(rig);
}

Test(drop_in, wrong_orders_are_refused_and_the_host_can_end_it_early)
{
    rig_t *rig = rig_with_host();
    client_t *host = host_of(rig);
    expect_words(give_order(host, wish(FORMAT_DROP_IN, 0), KEY), "needs a time");
    tournament_order_t order = wish(FORMAT_SWISS, 2);
    order.terms.seconds = 600;
    expect_words(give_order(host, order, KEY), "only a drop-in");
    order.terms.format = FORMAT_DROP_IN;
    order.terms.starts_when_full = false;
    create(rig, order);
    const tournament_order_t finish = {.kind = ORDER_FINISH, .id = 1};
    expect_words(give_order(host, finish, KEY), "has started");
    cr_expect_str_empty(give_order(host, (tournament_order_t){ORDER_START, .id = 1}, KEY));
    cr_expect_gt(table(rig)->summary.seconds_left, 590);
    cr_expect_str_empty(give_order(host, finish, KEY));
    cr_expect_eq(table(rig)->summary.state, TOURNAMENT_FINISHED);
    rig_destroy(rig);
}

enum { STEP_MS = 250, WAIT_MS_MAX = 15000 };

/* One of the crowd, as their own screen shows things. */
typedef struct {
    client_t *client;
    char name[NAME_SIZE];
    bool is_here, wants_to_play, has_asked;
    int32_t moves_at_ms;
    int32_t waited_ms; /* since the last match, while another was free too */
} visitor_t;

static int32_t knob(const char *name, int32_t usual, int32_t most)
{
    int64_t value = usual;
    cr_assert(!getenv(name) || text_to_integer(getenv(name), 1, most, &value), "%s", name);
    return (int32_t)value;
}

/* Arrives, or else takes a break, says goodbye or vanishes, whatever they are in the middle of. */
static void come_or_go(rig_t *rig, visitor_t *visitor, rng_t *rng, int32_t now_ms)
{
    bool comes = !visitor->wants_to_play;
    int32_t way = rng_below(rng, 3);
    if (!visitor->client) {
        visitor->client = arrive(rig, in_lobby(visitor->name, BOT_EASY + way));
        visitor->client->screen_hz = 1000 / STEP_MS;
    } else if (comes && !visitor->is_here) {
        visitor->client->offline_until = 0;
        client_restart(visitor->client);
    } else if (!comes && way == 1) {
        session_leave(visitor->client->session);
        client_wake(visitor->client);
    } else if (!comes && way == 2) {
        client_cut(visitor->client, CUT_SILENT, INT32_MAX);
    }
    visitor->wants_to_play = comes;
    visitor->is_here = comes || way == 0;
    visitor->has_asked = !visitor->is_here;
    visitor->moves_at_ms = now_ms + 5000 + rng_below(rng, comes ? 150000 : 40000);
}

static bool is_free(const visitor_t *visitor)
{
    if (!visitor->wants_to_play || !visitor->has_asked) {
        return false;
    }
    const scene_t *scene = &visitor->client->scene;
    return scene->status == SESSION_JOINED &&
           !(scene->in_room && scene->room.state == ROOM_PLAYING);
}

static void tend(visitor_t *visitor)
{
    client_t *client = visitor->client;
    if (!visitor->is_here) {
        return;
    }
    if (client->scene.status == SESSION_FAILED) {
        client_restart(client);
    } else if (client->scene.status == SESSION_JOINED && !visitor->has_asked) {
        session_enter_tournament(client->session, 1, visitor->wants_to_play);
        client_wake(client);
        visitor->has_asked = true;
    }
}

/* Returns the longest wait so far. */
static int32_t count_waits(visitor_t *visitors, int32_t count)
{
    int32_t free_now = 0;
    int32_t longest = 0;
    for (int32_t i = 0; i < count; i++) {
        free_now += is_free(&visitors[i]);
    }
    for (visitor_t *visitor = visitors; visitor < visitors + count; visitor++) {
        visitor->waited_ms = is_free(visitor) ? visitor->waited_ms + STEP_MS * (free_now > 1) : 0;
        longest = max_i32(longest, visitor->waited_ms);
    }
    return longest;
}

static int32_t count_rematches(const tournament_t *tournament)
{
    int32_t last[ENTRANTS_MAX] = {0}; /* an opponent, plus one */
    int32_t rematches = 0;
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const int32_t *sides = tournament->fixtures[number].sides;
        if (!ruling_is_no_show(&tournament->fixtures[number].ruling)) {
            rematches += last[sides[0]] == sides[1] + 1 && last[sides[1]] == sides[0] + 1;
            last[sides[0]] = sides[1] + 1;
            last[sides[1]] = sides[0] + 1;
        }
    }
    return rematches;
}

Test(drop_in, a_crowd_comes_and_goes_across_a_crash_and_nobody_waits_long)
{
    int32_t count = knob("DROP_IN_BOTS", 9, RIG_CLIENTS_MAX - 1);
    int32_t length_ms = knob("DROP_IN_MINUTES", 2, 60) * MINUTE_MS;
    rng_t rng = {.seed = (uint64_t)knob("DROP_IN_SEED", 1, INT32_MAX)};
    rig_t *rig = rig_with_drop_in(length_ms / 1000);
    micros_t began = rig->now;
    visitor_t visitors[RIG_CLIENTS_MAX] = {0};
    for (int32_t i = 0; i < count; i++) {
        snprintf(visitors[i].name, NAME_SIZE, "Visitor %d", i);
        visitors[i].moves_at_ms = rng_below(&rng, length_ms / 3);
    }
    int32_t longest = 0;
    int32_t decided_before = 0;
    for (int32_t now_ms = 0; now_ms < length_ms;
         now_ms = (int32_t)((rig->now - began) / MILLISECONDS(1))) {
        if (!decided_before && now_ms > length_ms / 2) {
            decided_before = hosted_list_find(server_tournaments(rig->server), 1)->progress.decided;
            crash(rig, 3000);
            cr_assert_geq(hosted_list_find(server_tournaments(rig->server), 1)->progress.decided,
                          decided_before);
        }
        for (visitor_t *visitor = visitors; visitor < visitors + count; visitor++) {
            if (now_ms >= visitor->moves_at_ms) {
                come_or_go(rig, visitor, &rng, now_ms);
            }
            tend(visitor);
        }
        rig_run_ms(rig, STEP_MS);
        longest = max_i32(longest, count_waits(visitors, count));
    }
    /* The referee cannot remember a whole evening's frames, so this does without table(). */
    const hosted_tournament_t *hosted = hosted_list_find(server_tournaments(rig->server), 1);
    for (int32_t seconds = 0; hosted_state(hosted) != TOURNAMENT_FINISHED; seconds++) {
        rig_run_ms(rig, 1000);
        cr_assert_lt(seconds, 90, "stuck:\n%s", bytes_text(&rig->log));
    }
    const hosted_progress_t *progress = &hosted->progress;
    int32_t rematches =
        count_rematches(hosted_list_open(server_tournaments(rig->server), 1)->tournament);
    cr_log_info("%d matches, %d rematches, longest wait %d ms", progress->decided, rematches,
                longest);
    cr_expect_leq(longest, WAIT_MS_MAX);
    cr_expect_eq(hosted->record.entrant_count, count);
    cr_expect(decided_before > 0 && progress->decided > decided_before);
    cr_expect_lt(rematches, progress->decided / 4);
    cr_expect_neq(progress->winner, NOBODY);
    rig_destroy(rig);
}
