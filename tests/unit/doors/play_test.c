#include "bot/bot.h"
#include "match/turn_state.h"
#include "sim/board/board.h"
#include "sim/board/ghost.h"
#include "sim/board/house.h"
#include "tests/support/mazes.h"
#include "tests/support/script.h"
#include "tests/support/small_mazes.h"
#include "view/capture.h"

#include <criterion/criterion.h>

static match_t *match;
static int32_t switchings;

#define SIM (match->turn.sim)
#define HERO (SIM.heroes[0])
#define GHOST (SIM.ghosts[BLINKY])

/* A ring, with the ghost's home at its top right. */
#define RING                                                                                       \
    "ghosts: 1\nscatter: 0,1\n"                                                                    \
    "###########\n"                                                                                \
    "#........G#\n"                                                                                \
    "#.#######.#\n"                                                                                \
    "#.#######.#\n"                                                                                \
    "#.#######.#\n"                                                                                \
    "#.#######.#\n"                                                                                \
    "#........P#\n"                                                                                \
    "###########\n"

static void tear_down(void)
{
    match_destroy(match);
}

TestSuite(door_play, .fini = tear_down);

static void run(dir_t stick, int32_t frames)
{
    for (int32_t i = 0; i < frames; i++) {
        turn_input_t input = {{stick}, .skip_hits = true};
        events_t events;
        turn_step(&match->map, &match->turn, &input, &events);
        for (int32_t event = 0; event < events.count; event++) {
            switchings += events.items[event].kind == EVENT_SWITCH;
        }
    }
}

/* Takes the maze over. */
static void start_in(maze_t *maze, settings_t settings, uint64_t seed)
{
    match_destroy(match);
    match = script_match(settings, maze, seed);
    cr_assert(match);
    maze_destroy(maze);
    while (match->turn.phase != PHASE_PLAY) {
        run(DIR_NONE, 1);
    }
}

static void start(const char *text, int32_t ghosts)
{
    start_in(maze_of_text(text), (settings_t){.mode = MODE_ARCADE, .ghosts = ghosts}, 1);
}

static void put_hero(int32_t x, int32_t y, int32_t pause_frames)
{
    HERO.at = tile_centre((tile_t){x, y});
    HERO.pause_beats = pause_frames * BEATS_PER_FRAME;
}

static bool is_on(pixel_t at, int32_t x, int32_t y)
{
    return tile_equal(pixel_tile(at), (tile_t){x, y});
}

Test(door_play, a_hero_stops_at_a_shut_door_and_goes_on_when_it_opens)
{
    start(RING "door: 6,6 shut 2 open 2", GHOSTS_ARCADE);
    run(DIR_LEFT, 119);
    cr_expect(pixel_equal(HERO.at, tile_centre((tile_t){7, 6})) && SIM.doors.shut);
    run(DIR_LEFT, 60);
    cr_expect(pixel_tile(HERO.at).x < 6 && !SIM.doors.shut && !SIM.doors.closing);
    run(DIR_LEFT, 1);
    cr_expect_eq(SIM.doors.closing, 1);
}

Test(door_play, a_door_waits_for_one_who_is_a_pixel_into_it)
{
    for (int32_t pixels = 0; pixels <= 1; pixels++) {
        start(RING "door: 3,6 open 1 shut 9", GHOSTS_ARCADE);
        put_hero(4, 6, 70);
        HERO.at.x -= pixels;
        run(DIR_LEFT, 65);
        cr_expect(SIM.doors.shut == !pixels && SIM.doors.closing == pixels);
        run(DIR_LEFT, 60);
        cr_expect(SIM.doors.shut && is_on(HERO.at, pixels ? 1 : 4, 6));
    }
}

Test(door_play, a_switch_flips_its_doors_once_for_each_visit_and_a_new_life_resets_them)
{
    start(RING "door: 1,3 shut switch 7,6\ndoor: 9,3 open switch 7,6", GHOSTS_ARCADE);
    put_hero(7, 6, 20);
    run(DIR_LEFT, 40);
    cr_expect(SIM.doors.shut == 2 && switchings == 1);
    put_hero(7, 6, 20);
    run(DIR_LEFT, 40);
    cr_expect(SIM.doors.shut == 1 && switchings == 2);
    put_hero(7, 6, 20);
    run(DIR_LEFT, 5);
    BOARD_RULES.start_life(&match->map, &SIM);
    cr_expect(SIM.doors.shut == 1 && SIM.doors.flipped == 0);
}

Test(door_play, a_door_waits_for_a_hero_whom_it_would_shut_in_for_good)
{
    start_in(maze_of_text("#1234PG.S..D....#"), (settings_t){.mode = MODE_COOP, .seats = 2}, 1);
    hero_t *other = &SIM.heroes[1];
    other->pause_beats = 1000;
    put_hero(8, 0, 1000);
    run(DIR_NONE, 1);
    put_hero(7, 0, 1000);
    other->at = tile_centre((tile_t){14, 0});
    run(DIR_NONE, 1);
    put_hero(8, 0, 1000);
    run(DIR_NONE, 10);
    cr_expect(switchings == 2 && !SIM.doors.shut && SIM.doors.closing);
    other->at = tile_centre((tile_t){10, 0});
    run(DIR_NONE, 1);
    cr_expect(SIM.doors.shut);
}

Test(door_play, timers_stand_still_while_play_is_frozen)
{
    start(RING "door: 3,6 open 1 shut 9", GHOSTS_ARCADE);
    SIM.freeze_beats = FREEZE_BEATS;
    put_hero(9, 6, 200);
    run(DIR_NONE, 115);
    cr_expect(!SIM.doors.shut);
    run(DIR_NONE, 10);
    cr_expect(SIM.doors.shut);
}

Test(door_play, every_brain_turns_back_at_a_shut_door_and_no_ghost_works_a_switch)
{
    static const int32_t brains[] = {GHOSTS_ARCADE, GHOSTS_RANDOM, GHOSTS_HUNTER};
    for (size_t i = 0; i < COUNT_OF(brains); i++) {
        start(RING "door: 5,1 shut switch 7,1\ndoor: 9,3 shut 60 open 1", brains[i]);
        put_hero(1, 6, 1000);
        int32_t turns = 0;
        for (int32_t frame = 0; frame < 300; frame++) {
            dir_t dir = GHOST.dir;
            run(DIR_NONE, 1);
            cr_assert_geq(GHOST.at.x, tile_centre((tile_t){6, 1}).x);
            turns += dir == DIR_LEFT && GHOST.dir == DIR_RIGHT && is_on(GHOST.at, 6, 1);
        }
        cr_expect(turns >= 2 && switchings == 0 && SIM.doors.shut == 3);
    }
}

Test(door_play, a_ghost_whose_plan_is_spoilt_takes_its_next_best_exit)
{
    start("ghosts: 1\nscatter: -9,3\ndoor: 2,2 open switch 5,4\n"
          "#######\n"
          "###.###\n"
          "#....G#\n"
          "#.#.###\n"
          "#.....#\n"
          "#P#####\n"
          "#######\n",
          GHOSTS_ARCADE);
    put_hero(1, 5, 1000);
    while (!tile_equal(GHOST.ahead, (tile_t){3, 2})) {
        run(DIR_NONE, 1);
    }
    cr_expect_eq(GHOST.plan, DIR_LEFT);
    put_hero(5, 4, 1000);
    run(DIR_NONE, 1);
    cr_expect_eq(GHOST.plan, DIR_DOWN);
}

Test(door_play, eyes_slip_through_a_shut_door)
{
    start(RING "door: 5,1 9,3 shut 60 open 1", GHOSTS_ARCADE);
    house_put_outside(&match->map, &GHOST, tile_centre((tile_t){2, 1}));
    ghost_become_eyes(&match->map, &SIM, BLINKY);
    run(DIR_NONE, 60);
    cr_expect(!ghost_is_eaten(&GHOST) && is_on(GHOST.at, 9, 1) && SIM.doors.shut == 3);
}

Test(door_play, a_hunter_sees_through_an_open_door_only)
{
    static const char *const texts[] = {RING "door: 7,1 open 60 shut 1",
                                        RING "door: 7,1 shut 60 open 1"};
    for (int32_t i = 0; i < 4; i++) {
        start(texts[i % 2], GHOSTS_HUNTER);
        put_hero(i < 2 ? 1 : 6, 1, 1000);
        run(DIR_NONE, EMERGE_FRAMES + 2);
        cr_expect_eq(SIM.hunters[BLINKY].clue, i % 2 ? CLUE_NONE : CLUE_SEEN);
    }
}

static bool shown_route_enters(tile_t door)
{
    minds_t minds;
    minds_capture(&match->map, &match->turn, &minds);
    const mind_t *mind = &minds.minds[BLINKY];
    cr_expect_gt(mind->route_length, 4);
    bool enters = false;
    tile_t tile = mind->from;
    for (int32_t i = 0; i < mind->route_length; i++) {
        tile = tile_step(tile, mind->route[i], 1);
        enters |= tile_equal(tile, door);
    }
    return enters;
}

Test(door_play, routes_are_planned_and_shown_afresh_in_the_frame_that_a_door_shuts)
{
    static const int32_t brains[] = {GHOSTS_ARCADE, GHOSTS_HUNTER};
    for (size_t i = 0; i < COUNT_OF(brains); i++) {
        start(RING "door: 3,1 open switch 1,2", brains[i]);
        put_hero(1, 1, 1000);
        run(DIR_NONE, EMERGE_FRAMES + 5);
        cr_expect(shown_route_enters((tile_t){3, 1}));
        put_hero(1, 2, 1000);
        run(DIR_NONE, 1);
        cr_expect(!shown_route_enters((tile_t){3, 1}));
    }
}

/* Such a state can shut a door on anyone, and name doors that the maze does not have. */
Test(door_play, any_doors_that_a_peer_sends_are_safe_to_play_and_think_about)
{
    for (int32_t seed = 0; seed < 2 * SCRIPT_SETUPS; seed++) {
        start_in(small_maze(seed % 2 ? "gates" : "latches"), script_setup(seed / 2), seed);
        bot_t *bot = bot_create(match->maze);
        script_t script = {.rng.seed = seed, .style = SCRIPT_MOODY};
        events_t events;
        for (int32_t frame = 0; frame < 600 && script_step(&script, match, &events); frame++) {
            int32_t numbers[TURN_NUMBERS_MAX];
            SIM.doors =
                (doors_t){rng_below(&script.rng, ALL_DOORS), rng_below(&script.rng, ALL_DOORS),
                          rng_below(&script.rng, ALL_DOORS), rng_below(&script.rng, ALL_DOORS)};
            int32_t count = turn_save(&match->map, &match->turn, numbers);
            cr_assert(turn_load(&match->map, &match->turn, numbers, count), "seed %d", seed);
            minds_t minds;
            minds_capture(&match->map, &match->turn, &minds);
            for (int32_t seat = 0; seat < 2; seat++) {
                observation_t observation;
                observation_of_turn(&observation, &match->map, &match->turn, match->settings.mode,
                                    seat);
                cr_assert_leq(bot_choose(bot, &observation, BOT_EASY + frame / 4 % 4), DIR_NONE);
            }
        }
        bot_destroy(bot);
    }
}

/* With the ghosts out of sight and harmless. Returns the frames that it took, or the limit. */
static int32_t frames_to_clear(const char *text, bot_level_t level, int32_t limit)
{
    start(text, GHOSTS_ARCADE);
    bot_t *bot = bot_create(match->maze);
    int32_t frames = 0;
    for (; frames < limit && match->turn.phase == PHASE_PLAY; frames++) {
        observation_t observation;
        observation_of_turn(&observation, &match->map, &match->turn, MODE_ARCADE, 0);
        observation.actors[FIRST_GHOST].look = LOOK_HIDDEN;
        run(bot_choose(bot, &observation, level), 1);
    }
    bot_destroy(bot);
    return frames;
}

Test(door_play, every_bot_goes_round_waits_or_treads_a_switch)
{
    static const struct {
        const char *text;
        int32_t seconds;
    } cases[] = {
        {"door: 3,1 shut 60 open 1\n#######\n#P   .#\n# ### #\n#  G  #\n#######", 5},
        {"door: 6,0 shut 7 open 1\n#G P    .#", 10},
        /* A side door, at which he cannot stand still. */
        {"door: 7,2 shut 7 open 1\n###############\n#G P          #\n####### #######\n"
         "#######.#######\n###############",
         26},
        /* Two doors far apart that take turns: to run to the open one is to miss both. */
        {"door: 1,2 shut 2 open 2\ndoor: 23,2 open 2 shut 2\n#########################\n"
         "#          P  G         #\n# ##################### #\n#           .           #\n"
         "#########################",
         12},
        {"#G S   P  D.#", 10},
        {"#G P  S  D  S  D  S  Do#", 15},
        /* Each end is open only while the other is shut. */
        {"door: 2,0 open switch 7,0\ndoor: 12,0 shut switch 7,0\n#.  G  S P   .#", 15},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (bot_level_t level = BOT_EASY; level < BOT_LEVELS; level++) {
            int32_t limit = cases[i].seconds * FRAMES_PER_SECOND;
            cr_expect_lt(frames_to_clear(cases[i].text, level, limit), limit, "case %zu, %s", i,
                         BOT_LEVEL_NAMES[level]);
        }
    }
}

Test(door_play, a_ghost_bot_goes_round_a_shut_door)
{
    maze_t *maze = maze_of_text("door: 3,1 shut 9 open 9\n"
                                "#########\n"
                                "#P.....G#\n"
                                "#.###.###\n"
                                "#.....###\n"
                                "#########\n");
    bot_t *bot = bot_create(maze);
    dots_t dots = {0};
    observation_t observation = {
        .level = 1, .phase = PHASE_PLAY, .self = FIRST_GHOST, .dots = &dots};
    observation.actors[0] = (actor_t){.at = maze->start, .look = LOOK_NORMAL};
    observation.actors[FIRST_GHOST] =
        (actor_t){.at = tile_centre((tile_t){6, 1}), .dir = DIR_LEFT, .look = LOOK_NORMAL};
    cr_expect_eq(bot_choose(bot, &observation, BOT_HARD), DIR_LEFT);
    observation.shut_doors = 1;
    cr_expect_eq(bot_choose(bot, &observation, BOT_HARD), DIR_DOWN);
    bot_destroy(bot);
    maze_destroy(maze);
}
