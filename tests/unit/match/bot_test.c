#include "bot/bot.h"

#include "data/mazes.h"
#include "map/maze_generate.h"
#include "match/match.h"
#include "tests/support/mazes.h"
#include "tests/support/small_mazes.h"

#include <criterion/criterion.h>

static maze_t *maze;
static bot_t *bot;
static dots_t dots;
static observation_t observation;

/* An empty classic maze, with nobody in it yet. */
static void set_up(void)
{
    maze = shipped_maze(DEFAULT_MAZE);
    bot = bot_create(maze);
    observation = (observation_t){
        .level = 1,
        .frame = 5 * FRAMES_PER_SECOND,
        .phase = PHASE_PLAY,
        .stick = DIR_NONE,
        .pellet_seats = {NO_SEAT, NO_SEAT},
        .dots = &dots,
    };
}

static void tear_down(void)
{
    bot_destroy(bot);
    maze_destroy(maze);
}

TestSuite(bot, .init = set_up, .fini = tear_down);

static void place(int32_t actor, int32_t x, int32_t y, dir_t dir, look_t look)
{
    observation.actors[actor] = (actor_t){
        .at = tile_centre((tile_t){x, y}),
        .dir = dir,
        .look = look,
        .seat = actor == observation.self ? 0 : NO_SEAT,
    };
}

static void put_food(int32_t x, int32_t y)
{
    dots_flip(&dots, maze_index(maze, (tile_t){x, y}));
}

static dir_t choice(bot_level_t level)
{
    return bot_choose(bot, &observation, level);
}

/* The way that the hero goes on from where he is. */
static dir_t course(bot_level_t level)
{
    const actor_t *hero = &observation.actors[observation.self];
    dir_t stick = choice(level);
    return maze_exits(maze, pixel_tile(hero->at)) & dir_bit(stick) ? stick : (dir_t)hero->dir;
}

Test(bot, keeps_the_stick_between_choices)
{
    place(0, 6, 5, DIR_DOWN, LOOK_NORMAL);
    put_food(5, 5);
    for (; observation.frame < 6 * FRAMES_PER_SECOND; observation.frame++) {
        cr_expect_eq(choice(BOT_HARD),
                     bot_thinks(observation.frame, BOT_HARD) ? DIR_LEFT : DIR_NONE);
    }
}

Test(bot, presses_a_turn_before_the_corner)
{
    place(0, 9, 8, DIR_RIGHT, LOOK_NORMAL);
    put_food(12, 8);
    observation.fruit = true;
    cr_expect_eq(choice(BOT_HARD), DIR_DOWN);
}

Test(bot, runs_from_a_ghost_and_after_a_blue_one)
{
    place(0, 5, 29, DIR_RIGHT, LOOK_NORMAL);
    put_food(6, 29);
    place(FIRST_GHOST, 8, 29, DIR_LEFT, LOOK_NORMAL);
    cr_expect_eq(course(BOT_HARD), DIR_LEFT);
    place(FIRST_GHOST, 2, 29, DIR_LEFT, LOOK_BLUE);
    cr_expect_eq(course(BOT_HARD), DIR_LEFT);
    place(FIRST_GHOST, 2, 29, DIR_LEFT, LOOK_EYES);
    cr_expect_eq(course(BOT_HARD), DIR_RIGHT);
}

Test(bot, stays_out_of_a_corridor_that_two_ghosts_will_close)
{
    place(0, 21, 1, DIR_UP, LOOK_NORMAL);
    for (int32_t x = 15; x < 21; x++) {
        put_food(x, 1);
    }
    place(FIRST_GHOST + PINKY, 21, 4, DIR_UP, LOOK_NORMAL);
    cr_expect_eq(course(BOT_HARD), DIR_LEFT);
    place(FIRST_GHOST + BLINKY, 9, 5, DIR_RIGHT, LOOK_NORMAL);
    cr_expect_eq(course(BOT_HARD), DIR_RIGHT);
}

Test(bot, goes_for_its_own_pellet_only)
{
    place(0, 6, 5, DIR_DOWN, LOOK_NORMAL);
    put_food(1, 3);
    put_food(26, 3);
    observation.pellet_seats[0] = 0;
    observation.pellet_seats[1] = 1;
    cr_expect_eq(course(BOT_RUSHER), DIR_LEFT);
    observation.pellet_seats[0] = 1;
    observation.pellet_seats[1] = 0;
    cr_expect_eq(course(BOT_RUSHER), DIR_RIGHT);
}

Test(bot, saves_a_pellet_until_the_clock_would_waste_it)
{
    place(0, 1, 5, DIR_LEFT, LOOK_NORMAL);
    put_food(1, 3);
    put_food(1, 6);
    cr_expect_eq(course(BOT_HARD), DIR_DOWN);
    cr_expect_eq(course(BOT_RUSHER), DIR_UP);
    observation.clock_end = observation.frame + 6 * FRAMES_PER_SECOND;
    cr_expect_eq(course(BOT_HARD), DIR_UP);
}

Test(bot, flees_a_powered_rival_and_hunts_a_helpless_one)
{
    observation.mode = MODE_VERSUS;
    put_food(6, 29);
    place(0, 5, 29, DIR_RIGHT, LOOK_NORMAL);
    place(1, 9, 29, DIR_LEFT, LOOK_POWERED);
    cr_expect_eq(course(BOT_HARD), DIR_LEFT);
    place(0, 5, 29, DIR_RIGHT, LOOK_POWERED);
    place(1, 2, 29, DIR_RIGHT, LOOK_NORMAL);
    cr_expect_eq(course(BOT_HARD), DIR_LEFT);
    place(0, 5, 29, DIR_RIGHT, LOOK_NORMAL);
    cr_expect_eq(course(BOT_HARD), DIR_RIGHT);
}

Test(bot, leaves_a_partner_the_dots_near_him)
{
    observation.mode = MODE_COOP;
    place(0, 6, 5, DIR_DOWN, LOOK_NORMAL);
    put_food(2, 5);
    put_food(11, 5);
    cr_expect_eq(course(BOT_HARD), DIR_LEFT);
    place(1, 1, 5, DIR_RIGHT, LOOK_NORMAL);
    cr_expect_eq(course(BOT_HARD), DIR_RIGHT);
}

Test(bot, a_ghost_chases_flees_and_never_asks_to_turn_back)
{
    observation.mode = MODE_GHOSTS;
    observation.self = FIRST_GHOST;
    place(0, 2, 5, DIR_LEFT, LOOK_NORMAL);
    place(FIRST_GHOST, 6, 3, DIR_DOWN, LOOK_NORMAL);
    cr_expect_eq(choice(BOT_HARD), DIR_LEFT);
    place(FIRST_GHOST, 6, 3, DIR_DOWN, LOOK_BLUE);
    cr_expect(choice(BOT_HARD) == DIR_RIGHT || choice(BOT_HARD) == DIR_DOWN);
    place(FIRST_GHOST, 6, 5, DIR_RIGHT, LOOK_NORMAL);
    cr_expect(choice(BOT_HARD) == DIR_UP || choice(BOT_HARD) == DIR_DOWN);
}

Test(bot, a_ghost_cuts_off_a_hero_whom_another_chases)
{
    observation.mode = MODE_GHOSTS;
    observation.self = FIRST_GHOST;
    place(0, 6, 14, DIR_DOWN, LOOK_NORMAL);
    place(FIRST_GHOST, 9, 17, DIR_LEFT, LOOK_NORMAL);
    cr_expect_eq(choice(BOT_HARD), DIR_UP);
    place(FIRST_GHOST + PINKY, 6, 11, DIR_DOWN, LOOK_NORMAL);
    place(0, 6, 15, DIR_DOWN, LOOK_NORMAL);
    cr_expect_eq(choice(BOT_RUSHER), DIR_UP);
    cr_expect_eq(choice(BOT_HARD), DIR_DOWN);
}

enum { LAG_FRAMES_MAX = 32 };

typedef struct {
    bool cleared;
    int32_t frames;
    int32_t stick_changes;
} outing_t;

/* One arcade level that no ghost can cut short, with a stick that applies so many frames late. */
static outing_t roam_from(uint64_t seed, const maze_t *where, bot_level_t level, int32_t lag_frames,
                          bool sees_ghosts)
{
    settings_t settings = {.mode = MODE_ARCADE};
    error_text_t error;
    cr_assert(settings_complete(&settings, &error));
    match_t *match = match_create(&settings, where, seed);
    turn_t *turn = &match->turn;
    bot_t *world_bot = bot_create(match->maze);
    dir_t on_the_way[LAG_FRAMES_MAX] = {0};
    dir_t sent = DIR_NONE;
    outing_t outing = {0};
    int32_t patience =
        (20 + turn->sim.dots_left) * FRAMES_PER_SECOND + 8 * walk_cell_count(&match->map.walk);
    for (; !phase_ends_turn(turn->phase) && outing.frames < patience; outing.frames++) {
        observation_t seen;
        observation_of_turn(&seen, &match->map, turn, MODE_ARCADE, 0);
        seen.stick = sent;
        for (int32_t ghost = FIRST_GHOST; ghost < ACTORS_MAX && !sees_ghosts; ghost++) {
            seen.actors[ghost].look = LOOK_HIDDEN;
        }
        sent = bot_choose(world_bot, &seen, level);
        outing.stick_changes += sent != seen.stick;
        on_the_way[(turn->frame + lag_frames) % LAG_FRAMES_MAX] = sent;
        turn_input_t input = {{on_the_way[turn->frame % LAG_FRAMES_MAX]}, .skip_hits = true};
        events_t events;
        turn_step(&match->map, turn, &input, &events);
    }
    outing.cleared = turn->phase == PHASE_CLEARED;
    bot_destroy(world_bot);
    match_destroy(match);
    return outing;
}

static outing_t roam(const maze_t *where, bot_level_t level, int32_t lag_frames, bool sees_ghosts)
{
    return roam_from(level, where, level, lag_frames, sees_ghosts);
}

/* Takes the maze over. */
static void expect_cleared(maze_t *where, const char *name)
{
    for (bot_level_t level = BOT_EASY; level < BOT_LEVELS; level++) {
        cr_expect(roam(where, level, 0, false).cleared, "%s is stuck in %s", BOT_LEVEL_NAMES[level],
                  name);
    }
    maze_destroy(where);
}

/* As large as can be, with no wall at all, so every edge is a tunnel. */
static maze_t *open_hall(void)
{
    bytes_t text = {0};
    for (int32_t tile = 0; tile < MAZE_PLAY_TILES_MAX; tile++) {
        bytes_add_text(&text, tile == 0 ? "[[" : tile % MAZE_PLAY_SIDE_MAX == 0 ? "],[" : ",");
        bytes_add_text(&text, tile % 37 == 0 ? "'.'" : "' '");
    }
    bytes_add_text(&text, "]]");
    maze_t *hall = maze_of_text(bytes_text(&text));
    bytes_free(&text);
    return hall;
}

Test(bot, left_in_peace_every_level_clears_every_maze)
{
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        expect_cleared(shipped_maze(shipped_maze_name(i)), shipped_maze_name(i));
    }
    for (int32_t i = 0; i < SMALL_MAZES; i++) {
        expect_cleared(small_maze(SMALL_MAZE_NAMES[i]), SMALL_MAZE_NAMES[i]);
    }
    error_text_t error;
    expect_cleared(maze_generate(1, MAZE_PLAY_SIDE_MAX, MAZE_PLAY_SIDE_MAX, &error), "the largest");
    expect_cleared(open_hall(), "the open hall");
}

Test(bot, does_not_circle_for_ever_in_an_open_room)
{
    maze_t *room = maze_of_text("#############\n"
                                "#.   # ...# #\n"
                                "# ... ...#..#\n"
                                "#. .#  # .# #\n"
                                "#. .. ..... #\n"
                                "#.  ....   .#\n"
                                "# .  ..... ##\n"
                                "# # .  # ...#\n"
                                "##....... # #\n"
                                "#############\n");
    cr_expect(roam_from(1398, room, BOT_HARD, 0, false).cleared);
    maze_destroy(room);
}

Test(bot, left_in_peace_every_level_clears_other_peoples_mazes)
{
    for (int32_t i = 0; i < SHARED_MAZE_COUNT; i++) {
        expect_cleared(shared_maze(SHARED_MAZES[i]), SHARED_MAZES[i]);
    }
}

Test(bot, gets_round_with_a_calm_stick_over_a_slow_link_too)
{
    for (bot_level_t level = BOT_EASY; level <= BOT_RUSHER; level++) {
        for (int32_t lag_frames = 0; lag_frames <= 18; lag_frames += 9) {
            outing_t outing = roam(maze, level, lag_frames, true);
            cr_expect(outing.cleared, "%s, %d frames late", BOT_LEVEL_NAMES[level], lag_frames);
            cr_expect_lt(outing.stick_changes * FRAMES_PER_SECOND, 3 * outing.frames);
        }
    }
}
