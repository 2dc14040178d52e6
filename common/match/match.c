#include "match/match.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "match/duel.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* At the arcade's length, four frights would leave those who steer ghosts little time to hunt. */
enum { STEERED_FRIGHT_SECONDS = 3 };

enum { BATTLE_FRIGHT_SECONDS = 5 };

/* Each use of the match's seed has a number of its own. */
enum { DRAW_FIRST, DRAW_TURN, DRAW_MAZE, DRAW_START };

static bool check_ghosts_to_steer(const settings_t *settings, const maze_t *maze,
                                  error_text_t *error)
{
    return !MODES[settings->mode].steered_ghosts || maze->ghosts > 0 ||
           FAIL(error, "this maze has no ghosts for the other players to steer");
}

static maze_t *round_maze(const settings_t *settings, const maze_t *chosen, uint64_t seed,
                          int32_t round, error_text_t *error)
{
    /* A chosen maze is laid out in the same way for every match, so a room's preview is true. */
    maze_request_t request = {chosen ? 0 : seed, settings->level + round - 1, settings->side,
                              settings->throng, settings->no_tunnels};
    int32_t terrain = mode_terrain(settings->mode);
    /* Every maze is read as a board. One of another terrain comes from a replay, ready to play. */
    bool is_laid_out = chosen && chosen->terrain == terrain && terrain != TERRAIN_BOARD;
    const sim_rules_t *rules = SIM_RULES[terrain];
    maze_t *maze = is_laid_out ? maze_clone(chosen) : rules->make_maze(chosen, &request, error);
    if (maze && !(rules->check_maze(maze, error) && check_ghosts_to_steer(settings, maze, error))) {
        maze_destroy(maze);
        return NULL;
    }
    return maze;
}

maze_t *match_maze(const settings_t *settings, const maze_t *chosen, uint64_t seed,
                   error_text_t *error)
{
    return round_maze(settings, chosen, seed, 1, error);
}

static void set_maze(match_t *match, const maze_t *chosen, int32_t round)
{
    error_text_t error;
    world_destroy(match->turn.world);
    sim_map_free(&match->map);
    maze_destroy(match->maze);
    uint64_t seed = hash_of(match->seed, DRAW_MAZE, round);
    match->maze = round_maze(&match->settings, chosen, seed, round, &error);
    assert(match->maze);
    match->map = sim_map_of_maze(match->maze);
    match->turn.world = world_create(match->maze);
    match->maze_serial++;
    match->maze_round = round;
}

static int32_t turns_per_round(const settings_t *settings)
{
    return MODES[settings->mode].hero_rotates ? settings->seats : 1;
}

static bool is_original(const settings_t *settings)
{
    return settings->rules == RULES_ORIGINAL;
}

static bool is_duel(const settings_t *settings)
{
    return settings->rules == RULES_DUEL;
}

/* The order swaps from round to round, and the pellets go with the order, not with the player. So
 * over two rounds each has had the fresh board, and each half of the pellets, once. */
static void seat_battle(const match_t *match, turn_t *turn, sim_setup_t *setup, int32_t place)
{
    bool original = is_original(&match->settings);
    int32_t opener = original ? match->first : (match->first + turn->round - 1) % 2;
    turn->actor_seats[0] = (opener + place) % 2;
    setup->fright_seconds = min_i32(setup->fright_seconds, BATTLE_FRIGHT_SECONDS);
    if (!original) {
        setup->pellet_side = place;
        turn->pellet_seats[0] = opener;
        turn->pellet_seats[1] = 1 - opener;
    }
    if (is_duel(&match->settings)) {
        uint64_t chance = hash_of(match->seed, DRAW_START, 2 * duel_pair(turn->round) + place);
        setup->start = duel_start(&match->map, chance);
        setup->lures = duel_lures(&match->settings, turn->round);
    }
}

static void seat_ghosts(const match_t *match, turn_t *turn, sim_setup_t *setup, int32_t place)
{
    int32_t seats = match->settings.seats;
    int32_t hero = (match->first + place) % seats;
    turn->actor_seats[0] = hero;
    setup->fright_seconds = min_i32(setup->fright_seconds, STEERED_FRIGHT_SECONDS);
    for (int32_t ghost = 0; ghost < min_i32(seats - 1, match->maze->ghosts); ghost++) {
        turn->actor_seats[FIRST_GHOST + ghost] = (hero + 1 + ghost) % seats;
        setup->steered |= 1 << ghost;
    }
}

static void seat_everyone(const match_t *match, turn_t *turn, sim_setup_t *setup)
{
    setup->heroes = match->settings.seats;
    setup->has_fruit = true;
    setup->rivals = MODES[match->settings.mode].rivals;
    setup->first_start = setup->rivals ? (match->first + turn->round - 1) % setup->heroes : 0;
    for (int32_t hero = 0; hero < setup->heroes; hero++) {
        turn->actor_seats[hero] = hero;
    }
}

static int32_t level_of(const settings_t *settings, int32_t round)
{
    if (is_duel(settings)) {
        return duel_level(settings, round);
    }
    return settings->level + (mode_has_lives(settings->mode) ? round - 1 : 0);
}

static sim_setup_t seat_players(const match_t *match, turn_t *turn, int32_t place)
{
    const settings_t *settings = &match->settings;
    int32_t level = level_of(settings, turn->round);
    sim_setup_t setup = {
        .seed = hash_below(hash_of(match->seed, DRAW_TURN, turn->number), INT32_MAX),
        .level = level,
        .brain = settings->ghosts == GHOSTS_RANDOM   ? BRAIN_RANDOM
                 : settings->ghosts == GHOSTS_HUNTER ? BRAIN_HUNTER
                                                     : BRAIN_ARCADE,
        .overflow_bug = !settings->no_overflow_bug,
        .fright_seconds = level_row(level)->fright_seconds,
        .freezes = !mode_is_real_time(settings->mode),
        .heroes = 1,
        .pellet_side = ANY_SIDE,
    };
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        turn->actor_seats[actor] = NO_SEAT;
    }
    turn->pellet_seats[0] = turn->pellet_seats[1] = NO_SEAT;
    if (MODES[settings->mode].has_rule_sets) {
        seat_battle(match, turn, &setup, place);
    } else if (MODES[settings->mode].steered_ghosts) {
        seat_ghosts(match, turn, &setup, place);
    } else {
        seat_everyone(match, turn, &setup);
    }
    return setup;
}

/* The round in which the generated maze of this round was new. */
static int32_t maze_round(const settings_t *settings, int32_t round)
{
    if (is_original(settings)) {
        return 1;
    }
    return is_duel(settings) && round % 2 == 0 ? round - 1 : round;
}

bool match_next_turn_makes_maze(const match_t *match)
{
    const settings_t *settings = &match->settings;
    int32_t round = match->turn.round + (match->turn.number % turns_per_round(settings) == 0);
    return match->generates && maze_round(settings, round) != match->maze_round;
}

/* Scores, deaths and lives carry over from the turn before. */
static void begin_turn(match_t *match)
{
    const settings_t *settings = &match->settings;
    turn_t *turn = &match->turn;
    int32_t place = turn->number % turns_per_round(settings);
    bool makes_maze = match_next_turn_makes_maze(match);
    turn->number++;
    turn->round += place == 0;
    bool same_board = MODES[settings->mode].has_rule_sets &&
                      (place > 0 || (is_original(settings) && turn->round > 1));
    if (makes_maze) {
        set_maze(match, NULL, maze_round(settings, turn->round));
    }
    turn->frame = turn->phase_start = 0;
    turn->phase = PHASE_COUNTDOWN;
    turn->phase_end = COUNTDOWN_FRAMES;
    turn->clock_end =
        settings->turn_seconds ? COUNTDOWN_FRAMES + settings->turn_seconds * FRAMES_PER_SECOND : 0;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        turn->sticks[seat] = DIR_NONE;
        turn->died_frames[seat] = 0;
    }
    level_start_t level = {
        .setup = seat_players(match, turn, place),
        .dots = same_board ? turn->sim.dots : dots_of_maze(match->maze),
        .small_ghosts = settings->throng,
    };
    SIM_RULES[match->maze->terrain]->start(&match->map, turn->world, &turn->sim, &level);
}

static void begin_match(match_t *match)
{
    const settings_t *settings = &match->settings;
    const mode_info_t *mode = &MODES[settings->mode];
    match->first = hash_below(hash_of(match->seed, DRAW_FIRST, 0), settings->seats);
    match->turn.spare_lives = mode->spare_lives + mode->spare_lives_per_seat * settings->seats;
    begin_turn(match);
}

match_t *match_create(const settings_t *settings, const maze_t *chosen, uint64_t seed)
{
    return match_create_at(settings, chosen, seed, 1);
}

match_t *match_create_at(const settings_t *settings, const maze_t *chosen, uint64_t seed,
                         int32_t turn_number)
{
    match_t *match = alloc_zeroed(1, sizeof *match);
    match->settings = *settings;
    match->seed = seed;
    match->generates = !chosen;
    int32_t turns = turns_per_round(settings);
    int32_t round = (turn_number + turns - 1) / turns;
    match->turn.number = turn_number - 1;
    match->turn.round = (match->turn.number + turns - 1) / turns;
    set_maze(match, chosen, chosen ? 1 : maze_round(settings, round));
    begin_match(match);
    return match;
}

void match_restart(match_t *match, uint64_t seed)
{
    assert(!match->generates);
    match->seed = seed;
    match->turn = (turn_t){.world = match->turn.world};
    memset(match->forfeited, 0, sizeof match->forfeited);
    begin_match(match);
}

void match_destroy(match_t *match)
{
    if (match) {
        world_destroy(match->turn.world);
        sim_map_free(&match->map);
        maze_destroy(match->maze);
        alloc_free(match);
    }
}

static bool is_over(const match_t *match)
{
    const settings_t *settings = &match->settings;
    const turn_t *turn = &match->turn;
    if (mode_has_lives(settings->mode) && turn->phase != PHASE_CLEARED) {
        return true;
    }
    if (is_original(settings) && turn->sim.dots_left == 0) {
        return true;
    }
    int32_t turns = settings->rounds ? settings->rounds * turns_per_round(settings) : TURNS_MAX;
    return turn->number >= turns;
}

bool match_next_turn(match_t *match)
{
    /* A turn with nothing to eat is skipped: the one before can empty a small board. */
    while (!is_over(match)) {
        begin_turn(match);
        if (match->turn.sim.edible_left > 0) {
            return true;
        }
    }
    return false;
}

/* Positive if `a` beats `b`, with the reason. */
static int32_t compare(const match_t *match, const standing_t *a, const standing_t *b,
                       ending_t *why)
{
    *why = a->forfeited != b->forfeited ? ENDED_BY_FORFEIT
           : a->score != b->score       ? ENDED_ON_POINTS
                                        : ENDED_ON_DEATHS;
    return *why == ENDED_BY_FORFEIT        ? b->forfeited - a->forfeited
           : *why == ENDED_ON_POINTS       ? a->score - b->score
           : is_original(&match->settings) ? 0
                                           : b->deaths - a->deaths;
}

void match_result(const match_t *match, result_t *result)
{
    *result = (result_t){
        .mode = match->settings.mode,
        .ending = ENDED_TOGETHER,
        .winner = NO_SEAT,
        .first = match->first,
        .level = match->turn.sim.setup.level,
        .seats = match->settings.seats,
    };
    standing_t *standings = result->standings;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        standings[seat].score = match->turn.scores[seat];
        standings[seat].deaths = match->turn.deaths[seat];
        standings[seat].forfeited = match->forfeited[seat];
    }
    if (mode_has_lives(result->mode)) {
        return;
    }
    ending_t why;
    int32_t best = compare(match, &standings[1], &standings[0], &why) > 0;
    int32_t second = 1 - best;
    for (int32_t seat = 2; seat < result->seats; seat++) {
        if (compare(match, &standings[seat], &standings[best], &why) > 0) {
            second = best;
            best = seat;
        } else if (compare(match, &standings[seat], &standings[second], &why) > 0) {
            second = seat;
        }
    }
    bool decided = compare(match, &standings[best], &standings[second], &why) > 0 &&
                   !standings[best].forfeited;
    result->winner = decided ? best : NO_SEAT;
    result->ending = decided                     ? (int32_t)why
                     : standings[best].forfeited ? ENDED_BY_FORFEIT
                                                 : ENDED_IN_DRAW;
}

bool match_is_led_by(const match_t *match, int32_t seat)
{
    result_t result;
    match_result(match, &result);
    bool leads = result.ending != ENDED_TOGETHER && !match->forfeited[seat];
    for (int32_t other = 0; other < result.seats && leads; other++) {
        ending_t why;
        leads = compare(match, &result.standings[other], &result.standings[seat], &why) <= 0;
    }
    return leads;
}
