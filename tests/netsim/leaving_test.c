/* Nobody gains by leaving, whatever the order of drops, quits and returns. */
#include "server/core/room/match_runner.h"
#include "tests/netsim/habits.h"
#include "tests/netsim/scenario.h"

#include <assert.h>

enum { LEAVING_RUNS = 200 / SWEEP_STRIDE };

/* The time of a vanishing is known only to within the gap between two pings. */
enum { DOUBT_FRAMES = FRAMES_PER_SECOND + 2 * FRAMES_PER_TICK };

static const settings_t BATTLE = {.rounds = 1, .turn_seconds = 8, .seats = 2};

typedef struct {
    settings_t settings;
    uint64_t seed;
    int32_t runs, abandoned, unwon, won_after_return;
} trial_t;

static bool stand_still(void *context, const maze_t *maze, const view_t *view,
                        const observation_t *observation, bool may_wait, dir_t *stick)
{
    (void)context, (void)maze, (void)view, (void)observation, (void)may_wait;
    *stick = DIR_NONE;
    return true;
}

/* All are programs, so that a battle is rated. Only the first steers, and so takes the lead. */
static rig_t *begin(const trial_t *trial)
{
    static const char *const NAMES[] = {"Ada", "Bo", "Cy"};
    rig_t *rig = rig_create(trial->seed, &(server_config_t){.standard = BATTLE});
    for (int32_t seat = 0; seat < trial->settings.seats; seat++) {
        assert(seat < (int32_t)COUNT_OF(NAMES));
        session_options_t options = named(NAMES[seat], bot_with(trial->settings));
        options.pilot = BOT_EASY;
        options.steer = seat == 0 ? NULL : stand_still;
        rig_seat(rig, options, PERFECT)->screen_hz = 2;
    }
    return rig;
}

#define REQUIRE(condition)                                                                         \
    if (!(condition)) {                                                                            \
        return #condition;                                                                         \
    }

static const char *check_player(const scenario_end_t *end, int32_t seat)
{
    const result_t *result = &end->result;
    const attendance_t *player = &end->players[seat];
    const standing_t *standing = &result->standings[seat];
    bool is_gone = !player->is_there && !player->is_unnoticed;
    REQUIRE(!player->has_quit || standing->forfeited)
    /* Each return costs a moment to get ready, so several can use up the time allowed. */
    REQUIRE(!player->is_there || !standing->forfeited || player->returns > 1)
    REQUIRE(!is_gone || result->winner != seat)
    REQUIRE(!is_gone || standing->rating_change <= 0)
    REQUIRE(!is_gone || result->ending != ENDED_IN_DRAW || result->seats > 2)
    return NULL;
}

/* Whoever stays away does not escape the loss, and whoever is left gets the win. */
static const char *check_contest(const scenario_end_t *end)
{
    const result_t *result = &end->result;
    int32_t present = 0;
    int32_t last = NO_SEAT;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        const attendance_t *player = &end->players[seat];
        if ((player->is_there || player->is_unnoticed) && !result->standings[seat].forfeited) {
            present++;
            last = seat;
        }
    }
    REQUIRE(present > 1 || result->winner == last)
    bool must_be_rated = result->mode == MODE_BATTLE && present > 0 && !result->abandoned;
    REQUIRE(!must_be_rated || result->rated)
    REQUIRE(!must_be_rated || present > 1 || result->standings[1 - last].rating_change < 0)
    return NULL;
}

static const char *check_abandonment(const rig_t *rig, const scenario_end_t *end)
{
    const result_t *result = &end->result;
    int32_t surely_early = 0;
    int32_t maybe_early = 0;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        const attendance_t *player = &end->players[seat];
        bool went = result->standings[seat].forfeited && !player->is_there;
        surely_early += went && player->went_at < OPENING_FRAMES - DOUBT_FRAMES;
        maybe_early += went && player->went_at < OPENING_FRAMES + DOUBT_FRAMES;
    }
    int32_t enough = result->seats - (mode_has_lives(result->mode) ? 0 : 1);
    const view_t *view = &rig->referee.latest;
    bool was_cut_short = !phase_ends_turn(view->phase);
    REQUIRE(!result->abandoned || maybe_early >= enough)
    REQUIRE(result->abandoned || surely_early < enough || !was_cut_short)
    REQUIRE(rig->fake_store.saves == !result->abandoned)
    REQUIRE(!result->abandoned || !result->rated)
    return NULL;
}

static void try_scenario(const scenario_t *scenario, void *context)
{
    trial_t *trial = context;
    rig_t *rig = begin(trial);
    scenario_end_t end;
    const char *fault =
        scenario_play(rig, scenario, &end) ? check_abandonment(rig, &end) : "the match ends";
    for (int32_t seat = 0; seat < scenario->players && !fault; seat++) {
        fault = check_player(&end, seat);
    }
    if (!fault && !mode_has_lives(trial->settings.mode)) {
        fault = check_contest(&end);
    }
    cr_assert_null(fault, "%s, seed %d, %sis against: %s %s", MODE_NAMES[trial->settings.mode],
                   (int)trial->seed, scenario_describe(scenario).text, fault,
                   rig->referee.fault.text);
    int32_t winner = end.result.winner;
    trial->runs++;
    trial->abandoned += end.result.abandoned;
    trial->unwon += end.result.ending == ENDED_BY_FORFEIT && winner == NO_SEAT;
    trial->won_after_return += winner != NO_SEAT && end.players[winner].went_at > 0;
    rig_destroy(rig);
}

static settings_t short_game(int32_t mode, int32_t seats)
{
    if (mode == MODE_BATTLE) {
        return BATTLE;
    }
    if (mode_has_lives(mode)) {
        return (settings_t){
            .mode = mode, .seats = seats, .rounds = 1, .throng = 10, .maze = "pocket"};
    }
    return (settings_t){
        .mode = mode, .seats = seats, .rounds = 1, .turn_seconds = mode == MODE_GHOSTS ? 7 : 12};
}

static void try_some(const scenario_t *scenario, void *trial)
{
    static int32_t count;
    if (count++ % SWEEP_STRIDE == 0) {
        try_scenario(scenario, trial);
    }
}

/* From the countdown, and from the seventh second of play. */
static void try_every_order(trial_t *trial, int32_t length)
{
    scenario_each(trial->settings.seats, length, 1000, try_some, trial);
    scenario_each(trial->settings.seats, length, 9500, try_some, trial);
}

Test(leaving, never_pays_in_any_order_in_a_rated_battle)
{
    trial_t trial = {.settings = BATTLE};
    try_every_order(&trial, 4);
    cr_expect(trial.abandoned > 0 && trial.unwon > 0 && trial.won_after_return > 0);
}

Test(leaving, never_pays_in_any_order_in_real_time)
{
    const int32_t modes[] = {MODE_VERSUS, MODE_GHOSTS, MODE_COOP};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        trial_t trial = {.settings = short_game(modes[i], 2), .seed = i};
        try_every_order(&trial, 3);
        cr_expect(trial.abandoned > 0 && trial.abandoned < trial.runs);
    }
}

Test(leaving, never_pays_in_long_sequences_in_any_mode)
{
    const int32_t modes[] = {MODE_BATTLE, MODE_VERSUS, MODE_BATTLE, MODE_GHOSTS,
                             MODE_BATTLE, MODE_COOP,   MODE_ARCADE};
    for (uint64_t seed = 1; seed <= LEAVING_RUNS; seed++) {
        rng_t rng = {.seed = seed};
        int32_t mode = modes[seed % COUNT_OF(modes)];
        if (seed % 50 == 0) { /* a world costs as much as dozens of other matches */
            mode = seed % 100 ? MODE_SWARM : MODE_ARENA;
        }
        int32_t seats = mode == MODE_ARCADE ? 1 : 2 + rng_below(&rng, 2);
        trial_t trial = {.settings = short_game(mode, seats), .seed = seed};
        scenario_t scenario = scenario_draw(trial.settings.seats, &rng);
        try_scenario(&scenario, &trial);
    }
}

static result_t play(settings_t settings, scenario_t scenario)
{
    rig_t *rig = begin(&(trial_t){.settings = settings});
    scenario_end_t end;
    scenario.players = settings.seats;
    cr_assert(scenario_play(rig, &scenario, &end));
    rig_destroy(rig);
    return end.result;
}

Test(leaving, who_is_away_when_the_other_leaves_wins_only_by_coming_back)
{
    scenario_t scenario = {
        .count = 2,
        .steps = {{10000, 1, ACTION_DROP}, {2000, 0, ACTION_QUIT}, {9000, 1, ACTION_RETURN}}};
    result_t result = play(BATTLE, scenario);
    cr_expect(result.winner == NO_SEAT && result.standings[1].forfeited);
    scenario.count = 3;
    result = play(BATTLE, scenario);
    cr_expect(result.winner == 1 && result.rated);
}

Test(leaving, a_link_that_died_a_moment_ago_does_not_win_either)
{
    scenario_t scenario = {.count = 2,
                           .steps = {{10000, 1, ACTION_VANISH}, {2500, 0, ACTION_QUIT}}};
    cr_expect_eq(play(BATTLE, scenario).winner, NO_SEAT);
}

Test(leaving, a_lead_at_the_end_is_kept_only_by_coming_back)
{
    scenario_t scenario = {.count = 1,
                           .steps = {{9000, 0, ACTION_DROP}, {20000, 0, ACTION_RETURN}}};
    result_t result = play(short_game(MODE_VERSUS, 2), scenario);
    cr_expect_gt(result.standings[0].score, result.standings[1].score);
    cr_expect(result.winner == 1 && result.ending == ENDED_BY_FORFEIT);
    scenario.count = 2;
    result = play(short_game(MODE_VERSUS, 2), scenario);
    cr_expect(result.winner == 0 && result.ending == ENDED_ON_POINTS);
}

Test(leaving, only_the_first_five_seconds_of_play_are_free)
{
    for (int32_t player = 0; player < 2; player++) {
        for (action_t action = ACTION_DROP; action <= ACTION_QUIT; action++) {
            scenario_t scenario = {.count = 1, .steps = {{7600, player, action}}};
            settings_t settings = {.seats = 2, .rounds = 4, .turn_seconds = 20};
            cr_expect(play(settings, scenario).abandoned);
            scenario.steps[0].after_ms = 8400;
            cr_expect_not(play(settings, scenario).abandoned);
        }
    }
}

Test(leaving, a_match_that_the_others_play_on_is_not_abandoned)
{
    scenario_t scenario = {.count = 1, .steps = {{1000, 1, ACTION_QUIT}, {9000, 2, ACTION_QUIT}}};
    cr_expect_not(play(short_game(MODE_VERSUS, 3), scenario).abandoned);
    scenario.count = 2;
    cr_expect_not(play(short_game(MODE_VERSUS, 3), scenario).abandoned);
}

Test(leaving, a_team_game_goes_on_when_one_of_two_leaves)
{
    const int32_t modes[] = {MODE_COOP, MODE_SWARM, MODE_ARENA};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        rig_t *rig = begin(&(trial_t){.settings = {.mode = modes[i], .seats = 2, .throng = 10}});
        cr_assert(rig_run_to_frame(rig, 1, PLAY_BEGINS + 30, MINUTE_MS));
        session_leave(rig->clients[1].session);
        cr_expect(rig_run_to_frame(rig, 1, PLAY_BEGINS + 210, 4000), "%s", MODE_NAMES[modes[i]]);
        cr_expect_eq(rig->clients[0].scene.room.seats[1].state, SEAT_LEFT);
        cr_expect_not(rig->clients[0].has_result);
        rig_destroy(rig);
    }
}
