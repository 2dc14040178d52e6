#include "base/hash.h"
#include "client/render/draw/wall_shape.h"

#include <criterion/criterion.h>
#include <string.h>

static maze_t *maze_of_rows(int32_t height, const char *const *rows)
{
    maze_t *maze = maze_create((int32_t)strlen(rows[0]), height);
    for (int32_t i = 0; i < maze->width * height; i++) {
        maze->tiles[i] = rows[i / maze->width][i % maze->width] == '#' ? TILE_WALL : TILE_DOT;
    }
    return maze;
}

static maze_t *random_maze(uint64_t seed)
{
    rng_t rng = {.seed = seed};
    int32_t width = 4 + rng_below(&rng, 6);
    maze_t *maze = maze_create(width, 4 + rng_below(&rng, 6));
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        maze->tiles[i] = rng_below(&rng, 2) ? TILE_WALL : TILE_DOT;
    }
    maze->sealed = rng_below(&rng, 4) == 0;
    return maze;
}

Test(wall_shape, a_closed_maze_is_drawn_at_its_own_size)
{
    maze_t *maze = maze_of_rows(4, (const char *[]){"####", "#..#", "#..#", "####"});
    extent_t extent = wall_extent(maze);
    cr_expect(extent.first.x == 0 && extent.first.y == 0 && extent.width == 4 &&
              extent.height == 4);
    maze_destroy(maze);
}

Test(wall_shape, walls_that_touch_at_a_corner_stay_apart)
{
    maze_t *maze = maze_of_rows(4, (const char *[]){"....", ".#..", "..#.", "...."});
    cr_expect_eq(wall_joins(maze, (tile_t){1, 1}), 0);
    cr_expect_eq(wall_joins(maze, (tile_t){2, 2}), 0);
    maze_destroy(maze);
}

Test(wall_shape, a_wall_is_drawn_exactly_where_an_actor_cannot_go)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        maze_t *maze = random_maze(seed);
        extent_t extent = wall_extent(maze);
        for (int32_t i = 0; i < maze->width * maze->height; i++) {
            tile_t tile = {i % maze->width, i / maze->width};
            for (dir_t dir = 0; dir < DIR_NONE && maze_is_open(maze, tile); dir++) {
                tile_t next = tile_step(tile, dir, 1);
                bool blocked = !(maze_exits(maze, tile) & dir_bit(dir));
                bool in_sight = next.x >= extent.first.x &&
                                next.x < extent.first.x + extent.width &&
                                next.y >= extent.first.y && next.y < extent.first.y + extent.height;
                if (wall_stands_at(maze, next) != blocked || !in_sight) {
                    cr_assert_fail("seed %d, tile %d,%d", (int)seed, tile.x, tile.y);
                }
            }
        }
        maze_destroy(maze);
    }
}

/* Beside open floor, the glow must have died away by the tile's edge. */
static double seam_error(const maze_t *maze, tile_t tile, dir_t dir, double along)
{
    const double half = TILE_PIXELS / 2.0;
    vec2f_t here = {dir_dx(dir) ? dir_dx(dir) * half : along,
                    dir_dy(dir) ? dir_dy(dir) * half : along};
    vec2f_t there = {here.x - dir_dx(dir) * TILE_PIXELS, here.y - dir_dy(dir) * TILE_PIXELS};
    tile_t next = tile_step(tile, dir, 1);
    double distance = wall_distance(wall_joins(maze, tile), here);
    if (!wall_stands_at(maze, next)) {
        return wall_joins(maze, tile) ? fmax(0, 2.85 - distance) : 0;
    }
    return fabs(distance - wall_distance(wall_joins(maze, next), there));
}

Test(wall_shape, tiles_meet_without_a_seam)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        maze_t *maze = random_maze(seed);
        double worst = 0;
        for (int32_t i = 0; i < (maze->width + 2) * (maze->height + 2); i++) {
            tile_t tile = {i % (maze->width + 2) - 1, i / (maze->width + 2) - 1};
            for (dir_t dir = 0; dir < DIR_NONE && wall_stands_at(maze, tile); dir++) {
                for (int32_t along = -4; along <= 4; along++) {
                    worst = fmax(worst, seam_error(maze, tile, dir, along));
                }
            }
        }
        cr_expect_lt(worst, 1e-9, "seed %d", (int)seed);
        maze_destroy(maze);
    }
}
