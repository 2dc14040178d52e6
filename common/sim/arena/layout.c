#include "sim/arena/layout.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/text.h"
#include "map/playable.h"
#include "map/reach.h"

#include <string.h>

enum {
    FLOOR_TILES_MIN = 24,
    HOME_STEPS_MIN = 4,
    DOT_SPACING_MIN = 3,
    /* From dot to dot: with the dodging, two or three minutes' walk. */
    TOUR_TILES = 750,
    LARGE_TOUR_TILES = 480, /* for dots that lie far apart, with detours between them */
    LARGE_STEPS_MAX = 100,  /* from the starts, since a winding map is slow to search */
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
    tile_box_t box = tile_box_around(centre, tiles);
    for (tile_t tile = box.first; tile_box_has(box, tile); tile = tile_box_next(box, tile)) {
        if (!maze_is_open(maze, tile)) {
            return false;
        }
    }
    return true;
}

static tile_t walked(const survey_t *survey, int32_t place)
{
    return maze_tile_at(survey->maze, survey->order[place]);
}

static inline void visit(survey_t *survey, int32_t index, int32_t steps)
{
    if (survey->maze->tiles[index] != TILE_WALL && survey->steps[index] == 0) {
        survey->steps[index] = steps;
        survey->order[survey->count++] = index;
    }
}

/* It lists only tiles that no earlier walk has reached, and none past `steps_max`. */
static void spread(survey_t *survey, const pixel_t *sources, int32_t count, int32_t steps_max)
{
    const int32_t width = survey->maze->width, height = survey->maze->height;
    survey->count = 0;
    for (int32_t i = 0; i < count; i++) {
        visit(survey, maze_index(survey->maze, pixel_tile(sources[i])), 1);
    }
    for (int32_t place = 0; place < survey->count; place++) {
        const int32_t index = survey->order[place], steps = survey->steps[index] + 1;
        const tile_t tile = walked(survey, place);
        if (steps > steps_max) {
            break;
        }
        /* A step off the map stays on the tile, which has been visited. */
        visit(survey, index - (tile.y > 0 ? width : 0), steps);
        visit(survey, index - (tile.x > 0), steps);
        visit(survey, index + (tile.y + 1 < height ? width : 0), steps);
        visit(survey, index + (tile.x + 1 < width), steps);
    }
}

/* On a large map, play keeps near the starts, so the rest needs no walk. */
static void spread_from_starts(survey_t *survey, const pixel_t *sources, int32_t count)
{
    memset(survey->steps, 0, maze_tile_count(survey->maze) * sizeof *survey->steps);
    spread(survey, sources, count, dot_block_bits(survey->maze) > 0 ? LARGE_STEPS_MAX : INT32_MAX);
}

/* A ghost house becomes one more room. */
static maze_t *copy_floor(const maze_t *chosen)
{
    maze_t *maze = maze_create(chosen->width, chosen->height);
    memcpy(maze->name, chosen->name, sizeof maze->name);
    for (size_t i = 0; i < maze_tile_count(maze); i++) {
        uint8_t kind = chosen->tiles[i] & TILE_KIND_MASK;
        maze->tiles[i] = kind > TILE_PELLET ? TILE_FLOOR : kind;
    }
    maze->sealed = 1;
    maze->terrain = TERRAIN_OPEN;
    maze->ghosts = GHOSTS_MAX;
    return maze;
}

/* The best part has the most dots, or else the most floor. Returns how many dots that is, and
 * leaves its tiles in the survey's order. */
static int32_t keep_best_part(survey_t *survey)
{
    maze_t *maze = survey->maze;
    survey_t part = *survey, best = *survey;
    int32_t most_dots = 0;
    for (int32_t i = 0; i < (int32_t)maze_tile_count(maze); i++) {
        if (maze->tiles[i] == TILE_WALL || survey->steps[i] > 0) {
            continue;
        }
        pixel_t source = tile_centre(maze_tile_at(maze, i));
        part.order += part.count; /* the parts are listed one after another */
        spread(&part, &source, 1, INT32_MAX);
        int32_t dots = 0;
        for (int32_t place = 0; place < part.count; place++) {
            dots += maze->tiles[part.order[place]] != TILE_FLOOR;
        }
        if (dots > most_dots || (dots == most_dots && part.count > best.count)) {
            best = part;
            most_dots = dots;
        }
    }
    for (const int32_t *index = survey->order; index < part.order + part.count; index++) {
        if (index < best.order || index >= best.order + best.count) {
            maze->tiles[*index] = TILE_WALL;
        }
    }
    memmove(survey->order, best.order, (size_t)best.count * sizeof *best.order);
    survey->count = best.count;
    return most_dots;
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
static bool choose_starts(survey_t *survey)
{
    maze_t *maze = survey->maze;
    const tile_t middle = {maze->width / 2, maze->height / 2};
    const int32_t cramped = tile_distance_squared(middle, (tile_t){0}) / 16;
    pixel_t centre = {0};
    int32_t least = INT32_MAX, found = 0;
    for (int32_t place = 0; place < survey->count; place++) {
        tile_t tile = walked(survey, place);
        int32_t cost = tile_distance_squared(tile, middle);
        cost += cost < least && !tile_has_room(maze, tile, 2) ? cramped : 0;
        if (cost < least) {
            least = cost;
            centre = tile_centre(tile);
        }
    }
    spread_from_starts(survey, &centre, 1);
    for (int32_t place = 1; place < survey->count && found < HEROES_MAX; place++) {
        if (is_plain_floor(maze, walked(survey, place))) {
            maze->team_starts[found++] = tile_centre(walked(survey, place));
        }
    }
    return found == HEROES_MAX;
}

typedef struct {
    bool has_dot;
    tile_t dot;
} square_t;

/* One dot near the middle of each square of a grid, outward from the starts until there are enough.
 * The survey is cut down to the floor that this took. */
static void lay_dots(survey_t *survey)
{
    maze_t *maze = survey->maze;
    const bool is_large = dot_block_bits(maze) > 0;
    const int32_t side = is_large ? max_i32(1 << dot_block_bits(maze), 4) : DOT_SPACING_MIN;
    const int32_t across = maze->width / side + 1, down = maze->height / side + 1;
    square_t *squares = alloc_zeroed((size_t)across * (size_t)down, sizeof *squares);
    for (size_t i = 0; i < maze_tile_count(maze); i++) {
        maze->tiles[i] = maze->tiles[i] == TILE_WALL ? TILE_WALL : TILE_FLOOR;
    }
    int32_t left = (is_large ? LARGE_TOUR_TILES : TOUR_TILES) / side, place = HEROES_MAX;
    for (; place < survey->count; place++) {
        tile_t tile = walked(survey, place);
        tile_t middle = {tile.x / side * side + side / 2, tile.y / side * side + side / 2};
        square_t *square = &squares[tile.y / side * across + tile.x / side];
        if (!square->has_dot && left == 0) {
            break;
        }
        if (!is_plain_floor(maze, tile) ||
            (square->has_dot &&
             tile_distance_squared(tile, middle) >= tile_distance_squared(square->dot, middle))) {
            continue;
        }
        if (square->has_dot) {
            maze->tiles[maze_index(maze, square->dot)] = TILE_FLOOR;
        }
        left -= !square->has_dot;
        maze->tiles[maze_index(maze, tile)] = TILE_DOT;
        *square = (square_t){true, tile};
    }
    survey->count = place;
    alloc_free(squares);
}

/* Of the tiles from `first` in the survey that suit, the one farthest from all the spots; or -1. */
static int32_t farthest_from(const survey_t *survey, int32_t first, bool dots_only,
                             const pixel_t *spots, int32_t count)
{
    int32_t best = -1, farthest = -1;
    for (int32_t place = first; place < survey->count; place++) {
        tile_t tile = walked(survey, place);
        int32_t nearest = INT32_MAX;
        for (int32_t i = 0; i < count; i++) {
            nearest = min_i32(nearest, tile_distance_squared(tile, pixel_tile(spots[i])));
        }
        if (nearest > farthest && is_plain_floor(survey->maze, tile) &&
            (!dots_only || maze_kind(survey->maze, tile) == TILE_DOT)) {
            farthest = nearest;
            best = place;
        }
    }
    return best;
}

static bool homes_are_distant(const survey_t *survey)
{
    bool distant = true;
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        tile_t home = pixel_tile(survey->maze->homes[ghost]);
        distant = distant && survey->steps[maze_index(survey->maze, home)] > HOME_STEPS_MIN;
    }
    return distant;
}

/* As far from the starts and from each other as the dots reach. */
static bool choose_homes(const survey_t *survey)
{
    int32_t first = 0;
    while (first < survey->count && survey->steps[survey->order[first]] <= HOME_STEPS_MIN) {
        first++;
    }
    pixel_t spots[HEROES_MAX + GHOSTS_MAX];
    memcpy(spots, survey->maze->team_starts, sizeof survey->maze->team_starts);
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        int32_t place = farthest_from(survey, first, false, spots, HEROES_MAX + ghost);
        if (place < 0) {
            return false;
        }
        survey->maze->homes[ghost] = spots[HEROES_MAX + ghost] = tile_centre(walked(survey, place));
    }
    return true;
}

static void choose_pellets(const survey_t *survey)
{
    maze_t *maze = survey->maze;
    pixel_t spots[1 + GHOSTS_MAX + PELLETS_MAX] = {maze->start};
    memcpy(spots + 1, maze->homes, sizeof maze->homes);
    int32_t pellets = min_i32(maze_count(maze, TILE_DOT) / DOTS_PER_PELLET, PELLETS_MAX);
    for (int32_t count = 1 + GHOSTS_MAX; pellets > 0; pellets--) {
        int32_t place = farthest_from(survey, 0, true, spots, count);
        if (place >= 0) {
            maze->tiles[survey->order[place]] = TILE_PELLET;
            spots[count++] = tile_centre(walked(survey, place));
        }
    }
}

/* Switches that fail the check could keep a dot out of reach for ever. */
static void drop_unfit_switches(maze_t *maze)
{
    error_text_t unused;
    if (maze_is_larger_than_a_board(maze) || doors_check_playable(maze, &unused)) {
        return;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < maze->door_count; i++) {
        door_t door = maze->doors[i];
        maze->doors[i] = (door_t){0};
        if (!door_has_switch(&door)) {
            maze->doors[kept++] = door;
        }
    }
    maze->door_count = kept;
}

/* A board that has dots keeps them, and its places too as far as they suit. */
static bool furnish(survey_t *survey, const maze_t *chosen, error_text_t *error)
{
    maze_t *maze = survey->maze;
    bool is_furnished = keep_best_part(survey) > 0 && dot_block_bits(maze) == 0;
    if (survey->count < FLOOR_TILES_MIN) {
        return FAIL(error, "an arena needs %d tiles of connected floor, and this maze has %d",
                    FLOOR_TILES_MIN, survey->count);
    }
    doors_copy(maze, chosen, true);
    bool has_starts =
        is_furnished && keep_spots(maze, chosen->team_starts, maze->team_starts, HEROES_MAX);
    if (!has_starts && !choose_starts(survey)) {
        return FAIL(error, "doors and switches leave no room in this maze for the heroes");
    }
    maze->start = maze->fruit = maze->team_starts[0];
    spread_from_starts(survey, maze->team_starts, HEROES_MAX);
    if (!is_furnished) {
        lay_dots(survey);
    }
    bool has_homes = is_furnished && !chosen->has_house && chosen->ghosts == GHOSTS_MAX &&
                     keep_spots(maze, chosen->homes, maze->homes, GHOSTS_MAX) &&
                     homes_are_distant(survey);
    if (!has_homes && !choose_homes(survey)) {
        return FAIL(error, "an arena needs floor for the ghosts %d steps from the heroes' starts",
                    HOME_STEPS_MIN);
    }
    if (maze_count(maze, TILE_PELLET) == 0) {
        choose_pellets(survey);
    }
    drop_unfit_switches(maze);
    return true;
}

enum {
    USUAL_WIDTH = 46,
    USUAL_HEIGHT = 40,
    ROOM_TILES = 13, /* at least, with one wall */
    GAP_TILES = 4,
    DOORWAY_TILES = 3,
};

static void fill(maze_t *maze, tile_box_t box, tile_kind_t kind)
{
    for (tile_t tile = box.first; tile_box_has(box, tile); tile = tile_box_next(box, tile)) {
        maze->tiles[maze_index(maze, tile)] = (uint8_t)kind;
    }
}

/* The wall runs for `length` tiles from `first`. One that the rooms need open gets no door. */
static void pierce(maze_t *maze, rng_t *rng, tile_t first, dir_t along, int32_t length, bool needed)
{
    int32_t choice = rng_below(rng, 4);
    bool has_door = !needed && choice > 0 && maze->door_count + DOORWAY_TILES <= DOORS_MAX;
    int32_t tiles = has_door ? DOORWAY_TILES : choice == 0 ? length - 2 : GAP_TILES;
    first = tile_step(first, along, 1 + rng_below(rng, length - tiles - 1));
    fill(maze, (tile_box_t){first, tile_step(first, along, tiles - 1)}, TILE_FLOOR);
    door_t door = {.starts_shut = choice % 2, .open_seconds = 5 + choice, .shut_seconds = 4};
    for (int32_t i = 0; has_door && i < tiles; i++) {
        door.tile = tile_step(first, along, i);
        maze->doors[maze->door_count++] = door;
    }
}

/* A room stays empty, or gets a block in the middle, or a pillar near two of its corners. */
static void add_pillars(maze_t *maze, rng_t *rng, tile_box_t room)
{
    tile_t middle = {(room.first.x + room.last.x) / 2, (room.first.y + room.last.y) / 2};
    int32_t choice = rng_below(rng, 4);
    if (choice == 1) {
        fill(maze, (tile_box_t){{middle.x - 1, middle.y - 1}, {middle.x + 1, middle.y + 1}},
             TILE_WALL);
    }
    for (int32_t i = 0; choice > 1 && i < 2; i++) {
        tile_t corner = {i == choice % 2 ? room.first.x + 2 : room.last.x - 3,
                         i == 0 ? room.first.y + 2 : room.last.y - 3};
        fill(maze, (tile_box_t){corner, {corner.x + 1, corner.y + 1}}, TILE_WALL);
    }
}

/* A grid of rooms, with gaps, doors and pillars. All the floor is connected even with every door
 * shut. A `side` of 0 gives the usual size. */
static maze_t *generate_rooms(uint64_t seed, int32_t side)
{
    side = side ? clamp_i32(side, LABYRINTH_SIDE_MIN, LABYRINTH_SIDE_MAX) : 0;
    maze_t *maze = maze_create(side ? side : USUAL_WIDTH, side ? side : USUAL_HEIGHT);
    text_copy(maze->name, sizeof maze->name, "random");
    rng_t rng = {seed, 0};
    const int32_t width = maze->width - 1, height = maze->height - 1;
    const int32_t across = width / ROOM_TILES, down = height / ROOM_TILES;
    for (int32_t y = 0; y < down; y++) {
        for (int32_t x = 0; x < across; x++) {
            tile_box_t room = {{x * width / across + 1, y * height / down + 1},
                               {(x + 1) * width / across - 1, (y + 1) * height / down - 1}};
            fill(maze, room, TILE_FLOOR);
            add_pillars(maze, &rng, room);
            /* Each room has a way with no door to the left or up, so all lead to the first. */
            bool by_left = y == 0 || (x > 0 && rng_below(&rng, 2));
            if (x > 0) {
                pierce(maze, &rng, tile_step(room.first, DIR_LEFT, 1), DIR_DOWN,
                       room.last.y - room.first.y + 1, by_left);
            }
            if (y > 0) {
                pierce(maze, &rng, tile_step(room.first, DIR_UP, 1), DIR_RIGHT,
                       room.last.x - room.first.x + 1, !by_left);
            }
        }
    }
    return maze;
}

maze_t *arena_make_maze(const maze_t *chosen, const maze_request_t *request, error_text_t *error)
{
    maze_t *generated = chosen ? NULL : generate_rooms(request->seed, request->side);
    chosen = chosen ? chosen : generated;
    survey_t survey = {copy_floor(chosen),
                       alloc_zeroed(maze_tile_count(chosen), sizeof *survey.steps),
                       alloc_zeroed(maze_tile_count(chosen), sizeof *survey.order), 0};
    if (!furnish(&survey, chosen, error)) {
        maze_destroy(survey.maze);
        survey.maze = NULL;
    }
    alloc_free(survey.order);
    alloc_free(survey.steps);
    maze_destroy(generated);
    return survey.maze;
}
