/* Lays a lattice of corridor lines over the left half, carves the ones that the wall plan has
 * between its pieces, and mirrors every tile. */
#include "map/maze_generate.h"

#include "map/maze_complete.h"
#include "map/spawn_points.h"
#include "map/wall_plan.h"

#include <stdlib.h>

/* From one corridor to the next. Walls are two tiles thick, as in the arcade, where there is room.
 */
enum { THIN_PITCH = 2, THICK_PITCH = 3, THICK_WIDTH_MIN = 24, THICK_HEIGHT_MIN = 24 };
enum { LINES_MAX = MAZE_SIDE_MAX / THIN_PITCH };

typedef struct {
    maze_t *maze;
    wall_plan_t plan;
    int32_t xs[LINES_MAX]; /* the line on the outer side of each column */
    int32_t ys[LINES_MAX]; /* the line above each row, and then the bottom one */
} lattice_t;

static void put(maze_t *maze, tile_t tile, uint8_t kind)
{
    maze->tiles[maze_index(maze, tile)] = kind;
    maze->tiles[maze_index(maze, (tile_t){maze->width - 1 - tile.x, tile.y})] = kind;
}

static void fill(maze_t *maze, tile_t from, tile_t to, uint8_t kind)
{
    for (int32_t y = from.y; y <= to.y; y++) {
        for (int32_t x = from.x; x <= to.x; x++) {
            put(maze, (tile_t){x, y}, kind);
        }
    }
}

/* The last tile of the left half. */
static int32_t middle_x(const maze_t *maze)
{
    return (maze->width - 1) / 2;
}

/* Tiles that the pitch leaves over go to the outermost column, and to the top and bottom rows. */
static void lay_lattice(lattice_t *lattice, rng_t *rng)
{
    int32_t width = lattice->maze->width, height = lattice->maze->height;
    bool thick = width >= THICK_WIDTH_MIN && height >= THICK_HEIGHT_MIN;
    int32_t pitch = thick ? THICK_PITCH : THIN_PITCH;
    int32_t first_x = middle_x(lattice->maze) - 1 - (thick && width % 2 != 0);
    bool narrow_edge = (first_x - 1) % pitch == THIN_PITCH;
    int32_t columns = 1 + (first_x - 1) / pitch + narrow_edge;
    for (int32_t column = 0; column < columns; column++) {
        lattice->xs[column] = column + 1 < columns ? first_x - column * pitch : 1;
    }
    int32_t rows = (height - 3) / pitch;
    int32_t top_extra = (height - 3) % pitch > 0;
    for (int32_t row = 0; row <= rows; row++) {
        lattice->ys[row] = row == 0 ? 1 : row == rows ? height - 2 : 1 + row * pitch + top_extra;
    }
    lattice->plan = wall_plan_draw(columns, rows, narrow_edge, rng);
}

static void carve_corridors(const lattice_t *lattice)
{
    const wall_plan_t *plan = &lattice->plan;
    for (int32_t column = 0; column < plan->columns; column++) {
        int32_t inner_x = column > 0 ? lattice->xs[column - 1] : middle_x(lattice->maze);
        for (int32_t row = 0; row <= plan->rows; row++) {
            int32_t piece = wall_plan_piece(plan, column, row);
            tile_t corner = {lattice->xs[column], lattice->ys[row]};
            if (piece != wall_plan_piece(plan, column, row - 1)) {
                fill(lattice->maze, corner, (tile_t){inner_x, corner.y}, TILE_DOT);
            }
            if (piece != wall_plan_piece(plan, column + 1, row)) {
                fill(lattice->maze, corner, (tile_t){corner.x, lattice->ys[row + 1]}, TILE_DOT);
            }
        }
    }
    for (int32_t row = 0; row < plan->rows; row++) {
        tile_t tile = {0, lattice->ys[row]};
        for (; plan->tunnels[row] && !maze_is_open(lattice->maze, tile); tile.x++) {
            put(lattice->maze, tile, TILE_FLOOR);
        }
    }
}

/* The corridor round the house has no dots. */
static void build_house(const lattice_t *lattice)
{
    maze_t *maze = lattice->maze;
    int32_t left = lattice->xs[HOUSE_COLUMNS - 1], middle = middle_x(maze);
    int32_t top = lattice->ys[lattice->plan.house_row];
    int32_t bottom = lattice->ys[lattice->plan.house_row + HOUSE_ROWS];
    fill(maze, (tile_t){left, top}, (tile_t){middle, bottom}, TILE_FLOOR);
    fill(maze, (tile_t){left + 1, top + 1}, (tile_t){middle, bottom - 1}, TILE_WALL);
    fill(maze, (tile_t){left + 2, top + 2}, (tile_t){middle, bottom - 2}, TILE_HOUSE);
    put(maze, (tile_t){middle, top + 1}, TILE_DOOR);
}

/* The fruit lies just below the house, and the hero starts about halfway from there down. */
static void place_start_and_fruit(const lattice_t *lattice)
{
    maze_t *maze = lattice->maze;
    int32_t below_house = lattice->plan.house_row + HOUSE_ROWS;
    int32_t fruit_y = lattice->ys[below_house], start_y = fruit_y;
    int32_t ideal = (fruit_y + maze->height) / 2;
    for (int32_t row = below_house + 1; row <= lattice->plan.rows; row++) {
        int32_t y = lattice->ys[row];
        if (maze_is_open(maze, (tile_t){middle_x(maze), y}) &&
            (start_y == fruit_y || abs(y - ideal) < abs(start_y - ideal))) {
            start_y = y;
        }
    }
    maze->fruit = spot_on_axis(maze, fruit_y);
    maze->start = spot_on_axis(maze, start_y);
    put(maze, (tile_t){middle_x(maze), start_y}, TILE_FLOOR);
}

/* Against the side walls, in the top and bottom rows, which spurs never take. */
static void place_pellets(const lattice_t *lattice)
{
    const uint8_t pellet = TILE_PELLET | MARK_NO_SIDE;
    put(lattice->maze, (tile_t){1, lattice->ys[1] - 1}, pellet);
    put(lattice->maze, (tile_t){1, lattice->ys[lattice->plan.rows - 1] + 1}, pellet);
}

maze_t *maze_generate(uint64_t seed, int32_t width, int32_t height, error_text_t *error)
{
    if (width < MAZE_GENERATE_WIDTH_MIN || height < MAZE_GENERATE_HEIGHT_MIN ||
        width > MAZE_SIDE_MAX || height > MAZE_SIDE_MAX) {
        error_set(error, "a generated maze is from %dx%d to %dx%d tiles, not %dx%d",
                  MAZE_GENERATE_WIDTH_MIN, MAZE_GENERATE_HEIGHT_MIN, MAZE_SIDE_MAX, MAZE_SIDE_MAX,
                  width, height);
        return NULL;
    }
    rng_t rng = {.seed = hash_of(seed, width, height)};
    lattice_t lattice = {.maze = maze_create(width, height)};
    lay_lattice(&lattice, &rng);
    carve_corridors(&lattice);
    build_house(&lattice);
    place_start_and_fruit(&lattice);
    place_pellets(&lattice);
    wall_plan_free(&lattice.plan);

    maze_set_name(lattice.maze, span_of_text("random"));
    maze_draft_t draft = {
        .maze = lattice.maze, .has_start = true, .has_fruit = true, .wants_marks = true};
    maze_complete(&draft, NULL);
    return lattice.maze;
}
