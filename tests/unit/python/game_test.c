/* The Python package's C side, here so that the sanitizers see it. */
#include "client/python/native/exports.h"
#include "match/turn_state.h"
#include "protocol/messages.h"
#include "protocol/snapshot.h"

#include <criterion/criterion.h>

#define CREATE(...) create((char *[]){__VA_ARGS__, NULL})

static game_t *create(char **options)
{
    error_text_t error;
    game_t *game = pacbattle_create(options, NULL, 0, NULL, 5, &error);
    cr_assert(game, "%s", error.text);
    return game;
}

static uint64_t hash_of_game(const game_t *game)
{
    return turn_hash(&game->match.map, &game->match.turn);
}

/* As a bot would, which gets through levels. Both observations are taken on the way. */
static void step(game_t *game)
{
    uint8_t window[1][PLANES * WINDOW_SIDE * WINDOW_SIDE], distances[1][DIRS][COLUMNS];
    actor_row_t actors[1][ACTORS_MAX];
    status_row_t status;
    pacbattle_observe(game, &(observations_t){window, actors, &status, NULL}, 0);
    pacbattle_observe(game, &(observations_t){.distances = distances}, 0);
    dir_t best = DIR_UP;
    for (dir_t way = 0; way < DIR_NONE; way++) {
        best = distances[0][way][COLUMN_DOT] < distances[0][best][COLUMN_DOT] ? way : best;
    }
    game_step(game, best);
}

Test(python_game, a_clone_plays_the_same_through_new_mazes_and_outlives_its_original)
{
    game_t *game = CREATE("--rounds=4", "--turn-seconds=2");
    game_t *clone = game_clone(game);
    uint64_t hashes[100];
    int32_t steps = 0;
    for (; !game->is_over; steps++) {
        step(game);
        hashes[steps] = hash_of_game(game);
    }
    cr_expect_not(maze_equal(game->match.maze, clone->match.maze));
    game_destroy(game);
    for (int32_t i = 0; i < steps; i++) {
        step(clone);
        cr_assert_eq(hash_of_game(clone), hashes[i]);
    }
    game_destroy(clone);
}

Test(python_game, clones_that_share_a_worlds_cache_do_not_disturb_each_other)
{
    char *modes[] = {"--mode=swarm", "--mode=arena"};
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
        game_t *alone = CREATE(modes[mode]), *disturbed = CREATE(modes[mode]);
        for (int32_t i = 0; i < 40; i++) {
            game_t *other = game_clone(disturbed);
            game_step(other, i % DIRS);
            game_step(other, i % DIRS);
            game_destroy(other);
            step(alone);
            step(disturbed);
            cr_assert_eq(hash_of_game(alone), hash_of_game(disturbed));
        }
        game_destroy(alone);
        game_destroy(disturbed);
    }
}

static bytes_t snapshot_of(const game_t *game)
{
    bytes_t bytes = {0};
    snapshot_write(&bytes, &game->match.map, &game->match.turn, 0, 99);
    return bytes;
}

Test(python_game, a_snapshot_tells_nothing_of_the_seed_a_pending_lure_or_anothers_stick)
{
    game_t *game = CREATE("--bot-level=easy-passive");
    bytes_t before = snapshot_of(game);
    turn_t *turn = &game->match.turn;
    turn->sim.setup.seed ^= 1;
    turn->sticks[1] = DIR_DOWN;
    lures_add(&turn->sim.lures, (lure_order_t){turn->frame, pixel_tile(turn->sim.heroes[0].at)});
    bytes_t after = snapshot_of(game);
    cr_assert_eq(before.size, after.size);
    cr_expect_arr_eq(before.data, after.data, before.size);
    bytes_free(&before);
    bytes_free(&after);
    game_destroy(game);
}

Test(python_game, a_damaged_snapshot_is_refused_or_safe_to_play)
{
    game_t *game = CREATE("--maze=pocket", "--turn-seconds=1");
    bytes_t maze = {0}, turn = snapshot_of(game);
    message_write_maze(&maze, game->match.maze);
    size_t refused = 0;
    for (size_t i = 0; i <= maze.size + turn.size; i++) {
        uint8_t whole = 0;
        uint8_t *byte = i < maze.size               ? &maze.data[i]
                        : i < maze.size + turn.size ? &turn.data[i - maze.size]
                                                    : &whole;
        *byte ^= 2;
        error_text_t error;
        game_t *read = pacbattle_of_snapshot("battle", 2, 0, NULL, maze.data, maze.size, turn.data,
                                             turn.size, &error);
        *byte ^= 2;
        cr_assert(read || byte != &whole, "%s", error.text);
        refused += !read;
        if (read) {
            step(read);
            game_destroy(read);
        }
    }
    cr_expect_gt(refused, turn.size / 2);
    bytes_free(&maze);
    bytes_free(&turn);
    game_destroy(game);
}
