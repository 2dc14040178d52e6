#include "sim/swarm/labyrinth.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "map/maze_generate.h"
#include "nav/grid_search.h"
#include "nav/hpa.h"

#include <string.h>

enum {
    FLOOR_TILES_MIN = 100,
    HOME_TILES = 14,      /* from the start, both across and down */
    TILES_PER_GHOST = 36, /* walls included; with fewer there is no way through the packs */
    PELLET_PITCH = 13,
    TILES_PER_DOOR = 130,
    DOOR_TRIES = 600,
    DOOR_SPREAD_TILES = 64, /* from the start, so that they stand where the team will go */
    DOOR_GAP_TILES = 7,
    DETOUR_STEPS_MIN = 18,
    DETOUR_WORK = 600,
};

static int32_t side_for(const maze_request_t *request)
{
    static const int32_t sides[] = {56, 64, 96, 128, 160, 192, 224, LABYRINTH_SIDE_MAX};
    int32_t last = (int32_t)COUNT_OF(sides) - 1, index = clamp_i32(request->level - 1, 0, last);
    while (index < last && sides[index] * sides[index] / TILES_PER_GHOST < request->ghosts) {
        index++;
    }
    return sides[index];
}

/* The largest piece of its floor, sealed and bare. */
static maze_t *bare_floor(const maze_t *source)
{
    maze_t *maze = maze_create(source->width, source->height);
    memcpy(maze->name, source->name, sizeof maze->name);
    maze->sealed = true;
    maze->terrain = TERRAIN_LABYRINTH;
    int32_t size = maze->width * maze->height;
    for (int32_t i = 0; i < size; i++) {
        bool open = maze_is_open(source, maze_tile_at(maze, i));
        maze->tiles[i] = open ? TILE_FLOOR : TILE_WALL;
    }
    grid_t *grid = grid_create(maze, false);
    int32_t *sizes = alloc_zeroed((size_t)size + 1, sizeof *sizes), largest = NO_REGION;
    for (int32_t i = 0; i < size; i++) {
        int32_t region = grid->regions[i];
        largest = region != NO_REGION && ++sizes[region] > sizes[largest] ? region : largest;
    }
    for (int32_t i = 0; i < size; i++) {
        maze->tiles[i] = grid->regions[i] == largest ? maze->tiles[i] : TILE_WALL;
    }
    alloc_free(sizes);
    grid_destroy(grid);
    return maze;
}

static bool is_taken(const maze_t *maze, tile_t tile)
{
    bool taken = doors_on_tile(maze, tile) != 0;
    for (int32_t i = 0; i < HEROES_MAX; i++) {
        taken |= pixel_equal(maze->team_starts[i], tile_centre(tile));
    }
    for (int32_t i = 0; i < GHOSTS_MAX; i++) {
        taken |= pixel_equal(maze->homes[i], tile_centre(tile));
    }
    return taken;
}

/* The free floor in a box that is nearest to a tile. */
static bool find_free(const maze_t *maze, tile_t corner, int32_t side, tile_t to, tile_t *found)
{
    int32_t least = INT32_MAX;
    tile_box_t box = {
        corner,
        {min_i32(corner.x + side, maze->width) - 1, min_i32(corner.y + side, maze->height) - 1}};
    for (tile_t tile = box.first; tile_box_has(box, tile); tile = tile_box_next(box, tile)) {
        if (tiles_apart(tile, to) < least && maze_is_open(maze, tile) && !is_taken(maze, tile)) {
            least = tiles_apart(tile, to);
            *found = tile;
        }
    }
    return least < INT32_MAX;
}

static pixel_t free_spot(const maze_t *maze, tile_t near)
{
    tile_t found = near;
    find_free(maze, (tile_t){0, 0}, LABYRINTH_SIDE_MAX, near, &found);
    return tile_centre(found);
}

static void place_actors(maze_t *maze)
{
    maze->start = maze->fruit = free_spot(maze, (tile_t){maze->width / 2, maze->height / 2});
    tile_t start = pixel_tile(maze->start);
    for (int32_t i = 0; i < HEROES_MAX; i++) {
        int32_t dx = (i % 2 ? 1 : -1) * (1 + i / 2 * 2);
        maze->team_starts[i] = free_spot(maze, (tile_t){start.x + dx, start.y});
    }
    maze->ghosts = GHOSTS_MAX;
    for (int32_t i = 0; i < GHOSTS_MAX; i++) {
        tile_t home = {start.x + (i % 2 ? -HOME_TILES : HOME_TILES),
                       start.y + (i / 2 ? HOME_TILES : -HOME_TILES)};
        maze->homes[i] = free_spot(maze, home);
        maze->scatter_targets[i] = pixel_tile(maze->homes[i]);
    }
}

static bool suits_a_door(const maze_t *maze, const grid_t *grid, tile_t tile)
{
    uint32_t upright = dir_bit(DIR_UP) | dir_bit(DIR_DOWN);
    uint32_t moves = grid_is_open(grid, tile) ? grid->moves[grid_index(grid, tile)] : 0;
    /* A door between two clusters would need both repaired each time that it moved. */
    bool suits = (moves == upright || moves == (upright ^ 15U)) && !is_taken(maze, tile) &&
                 tile.x % CLUSTER_PITCH != 0 && tile.y % CLUSTER_PITCH != 0;
    for (int32_t i = 0; suits && i < maze->door_count; i++) {
        suits = tiles_apart(tile, maze->doors[i].tile) >= DOOR_GAP_TILES;
    }
    return suits;
}

/* Each door forces a long detour, but every tile can be reached even with all of them shut. */
static void hang_doors(maze_t *maze, rng_t *rng)
{
    int32_t wanted = min_i32(DOORS_MAX, maze_count(maze, TILE_FLOOR) / TILES_PER_DOOR);
    grid_t *grid = grid_create(maze, false);
    grid_search_t *search = grid_search_over(grid);
    tile_t start = pixel_tile(maze->start);
    int32_t spread = min_i32(DOOR_SPREAD_TILES, max_i32(maze->width, maze->height) / 2);
    for (int32_t attempt = 0; attempt < DOOR_TRIES && maze->door_count < wanted; attempt++) {
        tile_t tile = start;
        tile.x += rng_below(rng, 2 * spread + 1) - spread;
        tile.y += rng_below(rng, 2 * spread + 1) - spread;
        if (!suits_a_door(maze, grid, tile)) {
            continue;
        }
        dir_t along = dirs_first(grid->moves[grid_index(grid, tile)]);
        grid_set_open(grid, tile, false);
        work_t work = {DETOUR_WORK};
        trip_t trip = {tile_step(tile, along, 1), tile_step(tile, along, -1), .work = &work};
        if (grid_search_find(search, SEARCH_ASTAR, &trip) < DETOUR_STEPS_MIN * COST_STRAIGHT) {
            grid_set_open(grid, tile, true);
            continue;
        }
        door_t *door = &maze->doors[maze->door_count++];
        *door = (door_t){.tile = tile, .starts_shut = rng_below(rng, 2)};
        door->open_seconds = 8 + rng_below(rng, 7);
        door->shut_seconds = 5 + rng_below(rng, 5);
    }
    grid_search_destroy(search);
    grid_destroy(grid);
}

static void lay_dots(maze_t *maze)
{
    int32_t side = 1 << dot_block_bits(maze);
    for (tile_t corner = {0, 0}; corner.y < maze->height; corner.y += side) {
        for (corner.x = 0; corner.x < maze->width; corner.x += side) {
            tile_t middle = {corner.x + side / 2, corner.y + side / 2}, found = corner;
            if (find_free(maze, corner, side, middle, &found)) {
                maze->tiles[maze_index(maze, found)] = TILE_DOT;
            }
        }
    }
}

/* In each square of a lattice, the dot that is nearest to its middle. */
static void lay_pellets(maze_t *maze)
{
    int32_t columns = max_i32(1, (maze->width + PELLET_PITCH / 2) / PELLET_PITCH);
    int32_t rows = max_i32(1, (maze->height + PELLET_PITCH / 2) / PELLET_PITCH);
    for (int32_t square = 0; square < columns * rows; square++) {
        tile_t middle = {(2 * (square % columns) + 1) * maze->width / (2 * columns),
                         (2 * (square / columns) + 1) * maze->height / (2 * rows)};
        tile_t best = middle;
        int32_t least = INT32_MAX;
        tile_box_t box = tile_box_around(middle, PELLET_PITCH / 2);
        for (tile_t tile = box.first; tile_box_has(box, tile); tile = tile_box_next(box, tile)) {
            if (maze_kind(maze, tile) == TILE_DOT && tiles_apart(tile, middle) < least) {
                least = tiles_apart(tile, middle);
                best = tile;
            }
        }
        if (least < INT32_MAX) {
            maze->tiles[maze_index(maze, best)] = TILE_PELLET;
        }
    }
}

static maze_t *adapt(const maze_t *source, uint64_t seed, error_text_t *error)
{
    if (max_i32(source->width, source->height) > LABYRINTH_SIDE_MAX) {
        error_set(error, "the maze is %d x %d tiles, and a swarm takes at most %d x %d",
                  source->width, source->height, LABYRINTH_SIDE_MAX, LABYRINTH_SIDE_MAX);
        return NULL;
    }
    maze_t *maze = bare_floor(source);
    int32_t floor = maze_count(maze, TILE_FLOOR);
    if (floor < FLOOR_TILES_MIN) {
        error_set(error, "a swarm needs %d tiles of connected floor, and the maze has %d",
                  FLOOR_TILES_MIN, floor);
        maze_destroy(maze);
        return NULL;
    }
    doors_copy(maze, source, false);
    place_actors(maze);
    if (maze->door_count == 0) {
        hang_doors(maze, &(rng_t){.seed = seed});
    }
    lay_dots(maze);
    lay_pellets(maze);
    return maze;
}

/* With the edges sealed, a tunnel would be a dead end. */
static void fill_tunnels(maze_t *maze)
{
    for (int32_t y = 0; y < maze->height; y++) {
        for (tile_t tile = {0, y};
             maze_is_open(maze, tile) && !maze_is_open(maze, tile_step(tile, DIR_UP, 1)) &&
             !maze_is_open(maze, tile_step(tile, DIR_DOWN, 1));
             tile.x++) {
            maze->tiles[maze_index(maze, tile)] = TILE_WALL;
            maze->tiles[maze_index(maze, (tile_t){maze->width - 1 - tile.x, y})] = TILE_WALL;
        }
    }
}

maze_t *labyrinth_make(const maze_t *chosen, const maze_request_t *request, error_text_t *error)
{
    if (chosen) {
        return adapt(chosen, request->seed, error);
    }
    int32_t side = request->side ? request->side : side_for(request);
    maze_t *drawn = maze_generate(request->seed, side, side, error);
    if (!drawn) {
        return NULL;
    }
    fill_tunnels(drawn);
    maze_t *maze = adapt(drawn, request->seed, error);
    maze_destroy(drawn);
    return maze;
}
