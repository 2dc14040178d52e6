#include "base/hash.h"
#include "data/mazes.h"
#include "map/maze_generate.h"
#include "map/playable.h"
#include "map/reach.h"
#include "tests/support/maze_promises.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static bool check_tile(const maze_t *maze, tile_t tile, error_text_t *error)
{
    uint8_t here = maze_tile(maze, tile);
    uint8_t mirror = maze_tile(maze, (tile_t){maze->width - 1 - tile.x, tile.y});
    if ((here ^ mirror) != (maze_kind(maze, tile) == TILE_PELLET ? MARK_SECOND_SIDE : 0)) {
        return FAIL(error, "not symmetric at %d,%d", tile.x, tile.y);
    }
    if (!maze_is_open(maze, tile)) {
        return true;
    }
    if (__builtin_popcount(maze_exits(maze, tile)) < 2) {
        return FAIL(error, "a dead end at %d,%d", tile.x, tile.y);
    }
    if (maze_is_open(maze, (tile_t){tile.x + 1, tile.y}) &&
        maze_is_open(maze, (tile_t){tile.x, tile.y + 1}) &&
        maze_is_open(maze, (tile_t){tile.x + 1, tile.y + 1})) {
        return FAIL(error, "an open area at %d,%d", tile.x, tile.y);
    }
    return true;
}

static bool check_tiles(const maze_t *maze, error_text_t *error)
{
    bool has_tunnel = false;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        tile_t tile = maze_tile_at(maze, i);
        if (!check_tile(maze, tile, error)) {
            return false;
        }
        has_tunnel |= (tile.x == 0 || tile.y == 0) && maze_is_open(maze, tile);
    }
    return has_tunnel || FAIL(error, "no tunnel");
}

static bool check_places(const maze_t *maze, error_text_t *error)
{
    int32_t both_sides = maze->width * TILE_PIXELS - 2;
    const pixel_t *starts = maze->team_starts;
    for (int32_t hero = 0; hero < HEROES_MAX; hero += 2) {
        if (starts[hero].x + starts[hero + 1].x != both_sides ||
            starts[hero].y != starts[hero + 1].y || starts[hero].x >= starts[hero + 1].x) {
            return FAIL(error, "team starts are not mirror pairs");
        }
    }
    return (maze->has_house && 2 * maze->start.x == both_sides &&
            2 * maze->house_exit.x == both_sides && !pixel_equal(starts[0], starts[2])) ||
           FAIL(error, "no house, or starts that are off the axis or shared");
}

/* Connected without its tunnels, so that turning them off loses nothing. */
static bool check_connected(const maze_t *maze, error_text_t *error)
{
    maze_t sealed = *maze;
    sealed.sealed = 1;
    reach_t reach;
    reach_init(&reach, &sealed);
    int32_t open =
        maze_count(maze, TILE_FLOOR) + maze_count(maze, TILE_DOT) + maze_count(maze, TILE_PELLET);
    return reach_spread(&reach, pixel_tile(maze->start)).tiles == open ||
           FAIL(error, "not connected");
}

static bool is_well_made(const maze_t *maze, error_text_t *error)
{
    return maze_check_playable(maze, error) && check_tiles(maze, error) &&
           check_places(maze, error) && check_connected(maze, error);
}

/* Returns a hash of the tiles. */
static uint64_t check_generated(uint64_t seed, int32_t width, int32_t height, bool in_full)
{
    error_text_t error = {"the wrong size, or not four pellets"};
    maze_t *maze = maze_generate(seed, width, height, &error);
    cr_assert(maze && maze->width == width && maze->height == height &&
                  maze_count(maze, TILE_PELLET) == 4 && is_well_made(maze, &error) &&
                  (!in_full || maze_keeps_promises(maze, &error)),
              "--seed %d --size %dx%d: %s", (int)seed, width, height, error.text);
    uint64_t hash = 0;
    for (int32_t i = 0; i < width * height; i++) {
        hash = hash_add(hash, maze->tiles[i]);
    }
    maze_destroy(maze);
    return hash;
}

static int by_value(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

Test(maze_generate, ten_thousand_meet_the_rules_and_rarely_repeat)
{
    enum { RUNS = 10000 / SWEEP_STRIDE };
    static uint64_t hashes[RUNS];
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        hashes[seed] =
            check_generated(seed, MAZE_GENERATE_WIDTH, MAZE_GENERATE_HEIGHT, seed % 20 == 0);
    }
    qsort(hashes, RUNS, sizeof *hashes, by_value);
    int32_t repeats = 0;
    for (int32_t i = 1; i < RUNS; i++) {
        repeats += hashes[i] == hashes[i - 1];
    }
    cr_expect_lt(repeats, RUNS / 50, "%d repeats", repeats);
}

Test(maze_generate, every_playable_size_meets_the_rules)
{
    for (int32_t width = MAZE_GENERATE_WIDTH_MIN; width <= MAZE_PLAY_SIDE_MAX; width++) {
        for (int32_t height = MAZE_GENERATE_HEIGHT_MIN; height <= MAZE_PLAY_SIDE_MAX;
             height += SWEEP_STRIDE) {
            check_generated((uint64_t)width * 100 + (uint64_t)height, width, height,
                            (width + height) % 7 == 0);
        }
    }
}

Test(maze_generate, larger_sizes_are_drawn_and_the_rest_refused)
{
    static const tile_t drawn[] = {{65, 65}, {1024, 11}, {13, 1024}, {1024, 1024}};
    static const tile_t refused[] = {{12, 31}, {28, 10}, {1025, 31}, {28, 1025}};
    error_text_t error;
    for (int32_t i = 0; i < 4; i++) {
        maze_t *maze = maze_generate(1, drawn[i].x, drawn[i].y, &error);
        cr_expect(maze && check_tiles(maze, &error), "%s", error.text);
        maze_destroy(maze);
        cr_expect_null(maze_generate(1, refused[i].x, refused[i].y, &error));
    }
    cr_expect_str_eq(error.text, "a generated maze is from 13x11 to 1024x1024 tiles, not 28x1025");
}

/* People pass seeds around, so a change to what they draw must be a decision. */
Test(maze_generate, a_seed_always_draws_the_same_maze)
{
    uint64_t hash = check_generated(1, MAZE_GENERATE_WIDTH, MAZE_GENERATE_HEIGHT, true);
    cr_expect_eq(hash, 0xE70F779A69D5A3EDU, "now 0x%llXU", (unsigned long long)hash);
}

Test(shipped_mazes, meet_the_generators_rules)
{
    cr_expect_eq(shipped_maze_count(), 8);
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        const char *name = shipped_maze_name(i);
        maze_t *maze = shipped_maze(name);
        cr_assert(maze, "%s does not load", name);
        cr_expect_str_eq(maze->name, name);
        error_text_t error;
        cr_expect(is_well_made(maze, &error) && maze_keeps_promises_sealed_too(maze, &error),
                  "%s: %s", name, error.text);
        maze_destroy(maze);
    }
}

Test(maze, only_a_frozen_one_is_shared_and_it_lasts_until_its_last_user)
{
    error_text_t error;
    maze_t *maze = maze_generate(1, MAZE_GENERATE_WIDTH, MAZE_GENERATE_HEIGHT, &error);
    maze_t *copy = maze_share(maze);
    maze_freeze(maze);
    maze_t *shared = maze_share(maze);
    maze_t *clone = maze_clone(maze);
    cr_expect(copy != maze && shared == maze && !clone->users);
    maze_destroy(maze);
    cr_expect(maze_equal(shared, copy));
    maze_destroy(shared);
    maze_destroy(copy);
    maze_destroy(clone);
}
