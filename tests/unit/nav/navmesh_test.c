#include "base/hash.h"
#include "nav/mesh/navmesh.h"
#include "nav/mesh/polygons.h"
#include "tests/support/any_angle.h"
#include "tests/support/searches.h"
#include "tests/support/skip.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static const int32_t RADII[] = {0, FIXED_ONE / 4, FIXED_ONE / 2, FIXED_ONE * 7 / 10, FIXED_ONE};

static maze_t *scattered(rng_t *rng, int32_t width, int32_t height, int32_t wall_percent)
{
    maze_t *maze = maze_create(width, height);
    for (int32_t i = 0; i < width * height; i++) {
        maze->tiles[i] = rng_below(rng, 100) < wall_percent ? TILE_WALL : TILE_FLOOR;
    }
    return maze;
}

/* '#' is a wall, and a digit a cost. */
static navmesh_t *mesh_of_rows(const char *rows, int32_t width, int32_t radius)
{
    maze_t *maze = maze_create(width, (int32_t)strlen(rows) / width);
    navmesh_t *mesh = navmesh_create(maze, radius);
    for (int32_t i = 0; rows[i]; i++) {
        int32_t cost = rows[i] == '#' ? GROUND_WALL : rows[i] == '.' ? GROUND_PLAIN : rows[i] - '0';
        navmesh_set_cost(mesh, (tile_t){i % width, i / width}, (uint8_t)cost);
    }
    navmesh_refresh(mesh);
    maze_destroy(maze);
    return mesh;
}

static mesh_query_t between(tile_t from, tile_t to)
{
    return (mesh_query_t){
        .from = ground_centre(from), .to = ground_centre(to), .work_limit = NAVMESH_NO_LIMIT};
}

static double length_of(navmesh_t *mesh, mesh_query_t query)
{
    mesh_route_t route = navmesh_route(mesh, query);
    return route.kind == ROUTE_FOUND ? (double)mesh_route_length(query.from, route) / FIXED_ONE
                                     : -1;
}

static tile_t draw_tile(rng_t *rng, const maze_t *maze)
{
    int32_t x = rng_below(rng, maze->width);
    return (tile_t){x, rng_below(rng, maze->height)};
}

/* On quarter tiles, so that many lie on the edges and corners of polygons. */
static vec_t draw_point(rng_t *rng, const maze_t *maze)
{
    int32_t x = rng_below(rng, 4 * maze->width + 1) * (FIXED_ONE / 4);
    return (vec_t){x, rng_below(rng, 4 * maze->height + 1) * (FIXED_ONE / 4)};
}

/* Whether a line enters the inside of a box: no axis separates them. */
static bool enters(vec_t a, vec_t b, bounds_t box)
{
    int32_t left = 0, right = 0;
    for (int32_t i = 0; i < 4; i++) {
        vec_t corner = {i % 2 ? box.low.x : box.high.x, i / 2 ? box.low.y : box.high.y};
        int64_t side = vec_cross(vec_sub(b, a), vec_sub(corner, a));
        left += side < 0;
        right += side > 0;
    }
    return left && right && max_i32(a.x, b.x) > box.low.x && min_i32(a.x, b.x) < box.high.x &&
           max_i32(a.y, b.y) > box.low.y && min_i32(a.y, b.y) < box.high.y;
}

static bool is_wall(const ground_t *ground, int32_t x, int32_t y)
{
    return ground_cost(ground, (tile_t){x, y}) == GROUND_WALL;
}

static bool is_leg_clear(const ground_t *ground, vec_t a, vec_t b, int32_t radius)
{
    tile_t low = ground_tile((vec_t){min_i32(a.x, b.x), min_i32(a.y, b.y)});
    tile_t high = ground_tile((vec_t){max_i32(a.x, b.x), max_i32(a.y, b.y)});
    for (int32_t y = low.y - 2; y <= high.y + 2; y++) {
        for (int32_t x = low.x - 2; x <= high.x + 2; x++) {
            vec_t corner = {x * FIXED_ONE, y * FIXED_ONE};
            bool pinch = (is_wall(ground, x, y) && is_wall(ground, x - 1, y - 1) &&
                          !is_wall(ground, x - 1, y) && !is_wall(ground, x, y - 1)) ||
                         (is_wall(ground, x - 1, y) && is_wall(ground, x, y - 1) &&
                          !is_wall(ground, x, y) && !is_wall(ground, x - 1, y - 1));
            bounds_t grown = bounds_around(ground_centre((tile_t){x, y}), FIXED_ONE / 2 + radius);
            if ((is_wall(ground, x, y) && enters(a, b, grown)) ||
                (pinch && vec_cross(vec_sub(a, corner), vec_sub(b, corner)) == 0 &&
                 vec_dot(vec_sub(a, corner), vec_sub(b, corner)) < 0)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_route_clear(const navmesh_t *mesh, vec_t from, mesh_route_t route)
{
    for (int32_t i = 0; i < route.corner_count; from = route.corners[i++]) {
        if (!is_leg_clear(navmesh_ground(mesh), from, route.corners[i], navmesh_radius(mesh))) {
            return false;
        }
    }
    return true;
}

static void change_tiles(rng_t *rng, const maze_t *maze, navmesh_t *mesh, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        tile_t tile = draw_tile(rng, maze);
        navmesh_set_cost(mesh, tile, (uint8_t)rng_below(rng, 4));
    }
    navmesh_refresh(mesh);
}

Test(navmesh, routes_stay_on_open_ground_with_their_radius)
{
    int32_t found = 0, partial = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        rng_t rng = {.seed = seed};
        int32_t radius = RADII[seed % COUNT_OF(RADII)];
        maze_t *maze = scattered(&rng, 45, 37, rng_below(&rng, radius < FIXED_ONE / 2 ? 40 : 8));
        navmesh_t *mesh = navmesh_create(maze, radius);
        change_tiles(&rng, maze, mesh, seed % 2 ? 100 : 0);
        for (int32_t i = 0; i < 100; i++) {
            mesh_query_t query = {.from = draw_point(&rng, maze)};
            query.to = draw_point(&rng, maze);
            query.work_limit = i % 4 ? NAVMESH_NO_LIMIT : rng_below(&rng, 20);
            mesh_route_t route = navmesh_route(mesh, query);
            found += route.kind == ROUTE_FOUND;
            partial += route.kind == ROUTE_PARTIAL;
            if (!is_route_clear(mesh, query.from, route) || route.work > query.work_limit ||
                (route.kind == ROUTE_FOUND &&
                 !vec_equal(route.corners[route.corner_count - 1], query.to))) {
                cr_assert_fail("seed %d, query %d", (int)seed, i);
            }
        }
        navmesh_destroy(mesh);
        maze_destroy(maze);
    }
    cr_expect(found > 3000 && partial > 500, "%d found, %d partial", found, partial);
}

Test(navmesh, reaches_just_what_a_grid_search_reaches)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        rng_t rng = {.seed = seed};
        maze_t *maze = scattered(&rng, 70, 40, 30 + (int32_t)seed);
        navmesh_t *mesh = navmesh_create(maze, seed % 2 ? FIXED_ONE * 2 / 5 : 0);
        grid_t *grid = grid_create(maze, false);
        grid_search_t *search = grid_search_over(grid);
        for (int32_t i = 0; i < 100; i++) {
            tile_t from = draw_tile(&rng, maze), to = draw_tile(&rng, maze);
            mesh_route_t route = navmesh_route(mesh, between(from, to));
            bool reachable = grid_search_cost(search, SEARCH_ASTAR, from, to) != COST_NO_PATH;
            cr_assert(reachable ? route.kind == ROUTE_FOUND
                                : route.kind == ROUTE_NONE && !route.work,
                      "seed %d, query %d", (int)seed, i);
        }
        grid_search_destroy(search);
        grid_destroy(grid);
        navmesh_destroy(mesh);
        maze_destroy(maze);
    }
}

static uint64_t hash_route(navmesh_t *mesh, mesh_query_t query)
{
    mesh_route_t route = navmesh_route(mesh, query);
    uint64_t hash = hash_of(0, route.kind, route.work);
    for (int32_t i = 0; i < route.corner_count; i++) {
        hash = hash_of(hash, route.corners[i].x, route.corners[i].y);
    }
    return hash;
}

Test(navmesh, a_local_rebuild_gives_the_routes_of_a_full_one)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        rng_t rng = {.seed = seed};
        int32_t radius = RADII[seed % COUNT_OF(RADII)];
        maze_t *maze = scattered(&rng, 100, 70, radius < FIXED_ONE / 2 ? 36 : 6);
        navmesh_t *patched = navmesh_create(maze, radius);
        for (int32_t i = 0; i < 40; i++) {
            tile_t tile = draw_tile(&rng, maze);
            *(i % 2 ? &tile.x : &tile.y) = 30 + rng_below(&rng, 4); /* by a sector's edge */
            bool open = !maze_is_open(maze, tile);
            maze->tiles[maze_index(maze, tile)] = open ? TILE_FLOOR : TILE_WALL;
            navmesh_set_cost(patched, tile, open ? GROUND_PLAIN : GROUND_WALL);
            int32_t sectors = navmesh_refresh(patched);
            cr_assert(sectors >= 1 && sectors <= 4);
        }
        navmesh_t *fresh = navmesh_create(maze, radius);
        cr_assert_eq(navmesh_ground(fresh)->stamp, navmesh_ground(patched)->stamp);
        cr_assert_eq(fresh->polygon_count, patched->polygon_count);
        for (int32_t i = 0; i < 100; i++) {
            tile_t from = draw_tile(&rng, maze);
            mesh_query_t query = between(from, draw_tile(&rng, maze));
            cr_assert_eq(hash_route(fresh, query), hash_route(patched, query), "seed %d",
                         (int)seed);
        }
        navmesh_destroy(fresh);
        navmesh_destroy(patched);
        maze_destroy(maze);
    }
}

Test(navmesh, polygons_cover_the_floor_once)
{
    rng_t rng = {0};
    maze_t *maze = scattered(&rng, 70, 40, 20);
    navmesh_t *mesh = navmesh_create(maze, 0);
    int64_t area = 0;
    bounds_t boxes[70 * 40], all = {{0, 0}, {70 * FIXED_ONE, 40 * FIXED_ONE}};
    int32_t count = navmesh_polygons_in(mesh, all, boxes, COUNT_OF(boxes));
    cr_expect_eq(count, mesh->polygon_count);
    for (int32_t i = 0; i < count; i++) {
        vec_t size = vec_sub(boxes[i].high, boxes[i].low);
        area += (int64_t)size.x * size.y;
    }
    cr_expect_eq(area, maze_count(maze, TILE_FLOOR) * square_of(FIXED_ONE));
    navmesh_destroy(mesh);
    maze_destroy(maze);
}

Test(navmesh, does_not_slip_between_walls_that_touch_at_a_corner)
{
    navmesh_t *mesh = mesh_of_rows(".#."
                                   "#..",
                                   3, 0);
    cr_expect_eq(length_of(mesh, between((tile_t){0, 0}, (tile_t){1, 1})), -1);
    cr_expect_eq(length_of(mesh, between((tile_t){0, 0}, (tile_t){0, 0})), 0);
    cr_expect_eq(length_of(mesh, between((tile_t){2, 0}, (tile_t){3, 0})), -1);
    cr_expect_eq(length_of(mesh, between((tile_t){-1, 0}, (tile_t){0, 0})), -1);
    navmesh_destroy(mesh);
}

Test(navmesh, goes_around_dear_ground_only_when_that_is_cheaper)
{
    navmesh_t *mesh = mesh_of_rows("..9.."
                                   "..9.."
                                   ".....",
                                   5, 0);
    mesh_query_t query = between((tile_t){0, 0}, (tile_t){4, 0});
    cr_expect_float_eq(length_of(mesh, query), 1 + 2 * hypot(1.5, 1.5), 1e-4);
    navmesh_set_cost(mesh, (tile_t){2, 0}, 2);
    navmesh_refresh(mesh);
    cr_expect_eq(length_of(mesh, query), 4);
    navmesh_destroy(mesh);
}

Test(navmesh, a_gap_must_be_wider_than_the_agent)
{
    const char *rows = "...#..."
                       "......."
                       "...#...";
    for (int32_t radius = FIXED_ONE / 2 - 1; radius <= FIXED_ONE / 2; radius++) {
        navmesh_t *mesh = mesh_of_rows(rows, 7, radius);
        cr_expect_eq(length_of(mesh, between((tile_t){1, 1}, (tile_t){5, 1})),
                     radius < FIXED_ONE / 2 ? 4 : -1);
        navmesh_destroy(mesh);
    }
}

Test(navmesh, crosses_the_largest_map)
{
    maze_t *maze = maze_create(MAZE_SIDE_MAX, MAZE_SIDE_MAX);
    memset(maze->tiles, TILE_FLOOR, (size_t)MAZE_SIDE_MAX * MAZE_SIDE_MAX);
    navmesh_t *mesh = navmesh_create(maze, 0);
    const int32_t last = MAZE_SIDE_MAX - 1;
    mesh_query_t query = between((tile_t){0, last}, (tile_t){last, 3});
    cr_expect_float_eq(length_of(mesh, query), hypot(last, last - 3), 5);
    for (int32_t i = 0; i < MAZE_SIDE_MAX * MAZE_SIDE_MAX; i++) {
        tile_t tile = {i % MAZE_SIDE_MAX, i / MAZE_SIDE_MAX};
        bool wall = tile.y % 8 == 4 && tile.x != (tile.y % 16 == 4 ? 0 : last);
        navmesh_set_cost(mesh, tile, wall ? GROUND_WALL : UINT8_MAX);
    }
    navmesh_refresh(mesh);
    cr_expect_float_eq(length_of(mesh, query), 129 * last, 1300);
    navmesh_destroy(mesh);
    maze_destroy(maze);
}

static void check_known_lengths(const char *name, int32_t stride)
{
    map_scenario_t scenario;
    if (!any_angle_load(&scenario, name)) {
        SKIP_TEST("the shared folder has no %s", name);
    }
    navmesh_t *mesh = navmesh_create(scenario.maze, 0);
    double sum = 0;
    int32_t count = 0;
    for (int32_t i = 0; i < scenario.count; i += stride, count++) {
        const scenario_query_t *known = &scenario.queries[i];
        double length = length_of(mesh, between(known->from, known->to));
        cr_expect_geq(length, known->length - 1e-5, "%s, query %d", name, i);
        sum += known->length > 0 ? length / known->length : 1;
    }
    cr_expect_leq(sum / count, 1.03, "%s", name);
    navmesh_destroy(mesh);
    maze_destroy(scenario.maze);
}

Test(navmesh, is_near_the_any_angle_length_and_never_below_it)
{
    check_known_lengths("arena", 1);
    check_known_lengths("brc202d", 2);
    check_known_lengths("Aurora", 10);
    check_known_lengths("16room_000", 2);
    check_known_lengths("maze512-1-0", 20);
    check_known_lengths("random512-20-0", 10);
}

Test(navmesh, one_built_by_shares_gives_the_routes_of_one_built_at_once)
{
    enum { SHARES = 10 };
    for (int32_t done = 0; done <= SHARES; done++) {
        rng_t rng = {.seed = (uint64_t)done};
        maze_t *maze = scattered(&rng, 100, 70, 30);
        navmesh_t *whole = navmesh_create(maze, FIXED_ONE / 4);
        navmesh_t *gradual = navmesh_begin(maze, FIXED_ONE / 4);
        for (int32_t share = 0; share < done; share++) {
            navmesh_build_share(gradual, SHARES);
        }
        int32_t left = navmesh_refresh(gradual);
        cr_expect_eq(left > 0, done < 4, "%d sectors were left after %d shares", left, done);
        cr_assert_eq(whole->polygon_count, gradual->polygon_count);
        for (int32_t i = 0; i < 30; i++) {
            tile_t from = draw_tile(&rng, maze);
            mesh_query_t query = between(from, draw_tile(&rng, maze));
            cr_assert_eq(hash_route(whole, query), hash_route(gradual, query));
        }
        navmesh_destroy(whole);
        navmesh_destroy(gradual);
        maze_destroy(maze);
    }
}
