#include "world/arena/layout.h"

#include "base/alloc.h"
#include "map/reach.h"
#include "world/arena/rooms.h"

#include <stdlib.h>
#include <string.h>

enum {
    FLOOR_TILES_MIN = 24,
    HOME_STEPS_MIN = 4,
    DOT_SPACING_MIN = 3,
    TOUR_TILES = 750, /* from dot to dot: with the dodging, about two minutes' walk */
    PELLETS_MAX = 6,
    DOTS_PER_PELLET = 8,
};

/* A breadth-first walk over the floor, with every door open. */
typedef struct {
    maze_t *maze;
    int32_t *steps; /* by tile, from 1 at a source; 0 where it has not been */
    int32_t *order; /* the tiles, nearest first */
    int32_t count;
} survey_t;

bool tile_has_room(const maze_t *maze, tile_t centre, int32_t tiles)
{
    for (tile_t tile = {0, centre.y - tiles}; tile.y <= centre.y + tiles; tile.y++) {
        for (tile.x = centre.x - tiles; tile.x <= centre.x + tiles; tile.x++) {
            if (!maze_is_open(maze, tile)) {
                return false;
            }
        }
    }
    return true;
}

static size_t tile_count(const maze_t *maze)
{
    return (size_t)maze->width * (size_t)maze->height;
}

static tile_t walked(const survey_t *walk, int32_t place)
{
    return maze_tile_at(walk->maze, walk->order[place]);
}

static void visit(survey_t *walk, tile_t tile, int32_t steps)
{
    if (maze_is_open(walk->maze, tile) && walk->steps[maze_index(walk->maze, tile)] == 0) {
        walk->steps[maze_index(walk->maze, tile)] = steps;
        walk->order[walk->count++] = maze_index(walk->maze, tile);
    }
}

/* It lists only tiles that no earlier walk has reached. */
static void spread(survey_t *walk, const pixel_t *sources, int32_t count)
{
    walk->count = 0;
    for (int32_t i = 0; i < count; i++) {
        visit(walk, pixel_tile(sources[i]), 1);
    }
    for (int32_t place = 0; place < walk->count; place++) {
        for (dir_t dir = DIR_UP; dir < DIR_NONE; dir++) {
            visit(walk, tile_step(walked(walk, place), dir, 1),
                  walk->steps[walk->order[place]] + 1);
        }
    }
}

static void spread_afresh(survey_t *walk, const pixel_t *sources, int32_t count)
{
    memset(walk->steps, 0, tile_count(walk->maze) * sizeof *walk->steps);
    spread(walk, sources, count);
}

/* A ghost house becomes one more room. */
static maze_t *copy_floor(const maze_t *chosen)
{
    maze_t *maze = maze_create(chosen->width, chosen->height);
    memcpy(maze->name, chosen->name, sizeof maze->name);
    for (size_t i = 0; i < tile_count(maze); i++) {
        uint8_t kind = chosen->tiles[i] & TILE_KIND_MASK;
        maze->tiles[i] = kind > TILE_PELLET ? TILE_FLOOR : kind;
    }
    maze->sealed = 1;
    maze->terrain = TERRAIN_OPEN;
    maze->ghosts = GHOSTS_MAX;
    return maze;
}

/* The best part has the most dots, or else the most floor. Returns how many dots that is. */
static int32_t keep_best_part(survey_t *walk)
{
    maze_t *maze = walk->maze;
    pixel_t best = {0};
    int32_t most_dots = 0, most_tiles = 0;
    for (int32_t i = 0; i < (int32_t)tile_count(maze); i++) {
        if (maze->tiles[i] == TILE_WALL || walk->steps[i] > 0) {
            continue;
        }
        pixel_t source = tile_centre(maze_tile_at(maze, i));
        spread(walk, &source, 1);
        int32_t dots = 0;
        for (int32_t place = 0; place < walk->count; place++) {
            dots += maze->tiles[walk->order[place]] != TILE_FLOOR;
        }
        if (dots > most_dots || (dots == most_dots && walk->count > most_tiles)) {
            best = source;
            most_dots = dots;
            most_tiles = walk->count;
        }
    }
    spread_afresh(walk, &best, 1);
    for (size_t i = 0; i < tile_count(maze); i++) {
        maze->tiles[i] = walk->steps[i] > 0 ? maze->tiles[i] : TILE_WALL;
    }
    return most_dots;
}

static void keep_doors(maze_t *maze, const maze_t *chosen)
{
    for (const door_t *door = chosen->doors; door < chosen->doors + chosen->door_count; door++) {
        if (maze_is_open(maze, door->tile) &&
            (!door_has_switch(door) || maze_is_open(maze, door->switch_tile))) {
            maze->doors[maze->door_count++] = *door;
        }
    }
}

static bool is_plain_floor(const maze_t *maze, tile_t tile)
{
    return maze_is_open(maze, tile) && !doors_on_tile(maze, tile) && !doors_switched_at(maze, tile);
}

static bool keep_spots(const maze_t *maze, const pixel_t *given, pixel_t *spots, int32_t count)
{
    bool usable = true;
    for (int32_t i = 0; i < count; i++) {
        spots[i] = tile_centre(pixel_tile(given[i]));
        usable = usable && is_plain_floor(maze, pixel_tile(given[i]));
    }
    return usable;
}

/* Side by side, near the middle of the map, and in the open if that is not much farther. */
static bool choose_starts(survey_t *walk)
{
    maze_t *maze = walk->maze;
    const tile_t middle = {maze->width / 2, maze->height / 2};
    const int32_t cramped = tile_distance_squared(middle, (tile_t){0}) / 16;
    pixel_t centre = {0};
    int32_t least = INT32_MAX, found = 0;
    for (int32_t place = 0; place < walk->count; place++) {
        tile_t tile = walked(walk, place);
        int32_t cost = tile_distance_squared(tile, middle);
        cost += cost < least && !tile_has_room(maze, tile, 2) ? cramped : 0;
        if (cost < least) {
            least = cost;
            centre = tile_centre(tile);
        }
    }
    spread_afresh(walk, &centre, 1);
    for (int32_t place = 1; place < walk->count && found < HEROES_MAX; place++) {
        if (is_plain_floor(maze, walked(walk, place))) {
            maze->team_starts[found++] = tile_centre(walked(walk, place));
        }
    }
    return found == HEROES_MAX;
}

/* One dot near the middle of each square of a grid, outward from the starts until there are enough.
 * The walk is cut down to the floor that this took. */
static void lay_dots(survey_t *walk)
{
    maze_t *maze = walk->maze;
    int32_t bits = dot_block_bits(maze), side = bits == 0 ? DOT_SPACING_MIN : max_i32(1 << bits, 4);
    int32_t across = maze->width / side + 1, left = TOUR_TILES / side, place = 0;
    tile_t *dots = alloc_zeroed((size_t)across * (size_t)(maze->height / side + 1), sizeof *dots);
    bool *taken = alloc_zeroed((size_t)across * (size_t)(maze->height / side + 1), sizeof *taken);
    for (size_t i = 0; i < tile_count(maze); i++) {
        maze->tiles[i] = maze->tiles[i] == TILE_WALL ? TILE_WALL : TILE_FLOOR;
    }
    for (place = HEROES_MAX; place < walk->count && left >= 0; place++) {
        tile_t tile = walked(walk, place);
        tile_t middle = {tile.x / side * side + side / 2, tile.y / side * side + side / 2};
        int32_t square = tile.y / side * across + tile.x / side;
        if (!is_plain_floor(maze, tile) ||
            (taken[square] ? tile_distance_squared(tile, middle) >=
                                 tile_distance_squared(dots[square], middle)
                           : left-- == 0)) {
            continue;
        }
        if (taken[square]) {
            maze->tiles[maze_index(maze, dots[square])] = TILE_FLOOR;
        }
        maze->tiles[maze_index(maze, tile)] = TILE_DOT;
        dots[square] = tile;
        taken[square] = true;
    }
    walk->count = place;
    free(taken);
    free(dots);
}

/* Of the tiles from `first` in the walk that suit, the one farthest from all the spots; or -1. */
static int32_t farthest_from(const survey_t *walk, int32_t first, bool dots_only,
                             const pixel_t *spots, int32_t count)
{
    int32_t best = -1, farthest = -1;
    for (int32_t place = first; place < walk->count; place++) {
        tile_t tile = walked(walk, place);
        int32_t nearest = INT32_MAX;
        for (int32_t i = 0; i < count; i++) {
            nearest = min_i32(nearest, tile_distance_squared(tile, pixel_tile(spots[i])));
        }
        if (nearest > farthest && is_plain_floor(walk->maze, tile) &&
            (!dots_only || maze_kind(walk->maze, tile) == TILE_DOT)) {
            farthest = nearest;
            best = place;
        }
    }
    return best;
}

static bool homes_are_distant(const survey_t *walk)
{
    bool distant = true;
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        tile_t home = pixel_tile(walk->maze->homes[ghost]);
        distant = distant && walk->steps[maze_index(walk->maze, home)] > HOME_STEPS_MIN;
    }
    return distant;
}

/* As far from the starts and from each other as the dots reach. */
static bool choose_homes(const survey_t *walk)
{
    int32_t first = 0;
    while (first < walk->count && walk->steps[walk->order[first]] <= HOME_STEPS_MIN) {
        first++;
    }
    pixel_t spots[HEROES_MAX + GHOSTS_MAX];
    memcpy(spots, walk->maze->team_starts, sizeof walk->maze->team_starts);
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        int32_t place = farthest_from(walk, first, false, spots, HEROES_MAX + ghost);
        if (place < 0) {
            return false;
        }
        walk->maze->homes[ghost] = spots[HEROES_MAX + ghost] = tile_centre(walked(walk, place));
    }
    return true;
}

static void choose_pellets(const survey_t *walk)
{
    maze_t *maze = walk->maze;
    pixel_t spots[1 + GHOSTS_MAX + PELLETS_MAX] = {maze->start};
    memcpy(spots + 1, maze->homes, sizeof maze->homes);
    int32_t pellets = min_i32(maze_count(maze, TILE_DOT) / DOTS_PER_PELLET, PELLETS_MAX);
    for (int32_t count = 1 + GHOSTS_MAX; pellets > 0; pellets--) {
        int32_t place = farthest_from(walk, 0, true, spots, count);
        if (place >= 0) {
            maze->tiles[walk->order[place]] = TILE_PELLET;
            spots[count++] = tile_centre(walked(walk, place));
        }
    }
}

/* A board that has dots keeps them, and its places too as far as they suit. */
static bool furnish(survey_t *walk, const maze_t *chosen, problem_t *problem)
{
    maze_t *maze = walk->maze;
    bool is_furnished = keep_best_part(walk) > 0 && dot_block_bits(maze) == 0;
    if (walk->count < FLOOR_TILES_MIN) {
        return FAIL(problem, "an arena needs %d tiles of connected floor, and this maze has %d",
                    FLOOR_TILES_MIN, walk->count);
    }
    keep_doors(maze, chosen);
    bool has_starts =
        is_furnished && keep_spots(maze, chosen->team_starts, maze->team_starts, HEROES_MAX);
    if (!has_starts && !choose_starts(walk)) {
        return FAIL(problem, "doors and switches leave no room in this maze for the heroes");
    }
    maze->start = maze->fruit = maze->team_starts[0];
    spread_afresh(walk, maze->team_starts, HEROES_MAX);
    if (!is_furnished) {
        lay_dots(walk);
    }
    bool has_homes = is_furnished && !chosen->has_house && chosen->ghosts == GHOSTS_MAX &&
                     keep_spots(maze, chosen->homes, maze->homes, GHOSTS_MAX) &&
                     homes_are_distant(walk);
    if (!has_homes && !choose_homes(walk)) {
        return FAIL(problem, "an arena needs floor for the ghosts %d steps from the heroes' starts",
                    HOME_STEPS_MIN);
    }
    if (maze_count(maze, TILE_PELLET) == 0) {
        choose_pellets(walk);
    }
    return true;
}

maze_t *arena_make_maze(const maze_t *chosen, const world_order_t *order, problem_t *problem)
{
    maze_t *generated = chosen ? NULL : rooms_generate(order->seed, order->side);
    chosen = chosen ? chosen : generated;
    survey_t walk = {copy_floor(chosen), alloc_zeroed(tile_count(chosen), sizeof *walk.steps),
                     alloc_zeroed(tile_count(chosen), sizeof *walk.order), 0};
    if (!furnish(&walk, chosen, problem)) {
        maze_destroy(walk.maze);
        walk.maze = NULL;
    }
    free(walk.order);
    free(walk.steps);
    maze_destroy(generated);
    return walk.maze;
}
