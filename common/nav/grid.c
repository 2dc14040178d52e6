#include "nav/grid.h"

#include "base/alloc.h"

enum { UNNUMBERED = -1 };

const tile_t GRID_STEPS[GRID_MOVES] = {{0, -1},  {-1, 0}, {0, 1}, {1, 0},
                                       {-1, -1}, {-1, 1}, {1, 1}, {1, -1}};

static uint8_t moves_from(const grid_t *grid, tile_t from)
{
    if (!grid_is_open(grid, from)) {
        return 0;
    }
    uint8_t moves = 0;
    for (int32_t move = 0; move < (grid->diagonals ? GRID_MOVES : DIRS); move++) {
        tile_t to = grid_step(from, move, 1);
        if (grid_is_open(grid, to) && grid_is_open(grid, (tile_t){to.x, from.y}) &&
            grid_is_open(grid, (tile_t){from.x, to.y})) {
            moves |= 1U << move;
        }
    }
    return moves;
}

/* Diagonals cut no corners, so they join nothing that straight moves do not. */
static void spread_region(grid_t *grid, int32_t first, int32_t region)
{
    int32_t *stack = grid->stack, count = 0;
    stack[count++] = first;
    grid->regions[first] = region;
    while (count > 0) {
        int32_t index = stack[--count];
        for (int32_t move = 0; move < DIRS; move++) {
            int32_t next = index + grid->offsets[move];
            if (grid->moves[index] >> move & 1 && grid->regions[next] != region) {
                grid->regions[next] = region;
                stack[count++] = next;
            }
        }
    }
}

grid_t *grid_create(const maze_t *maze, bool diagonals)
{
    grid_t *grid = alloc_zeroed(1, sizeof *grid);
    *grid = (grid_t){.width = maze->width, .height = maze->height, .diagonals = diagonals};
    int32_t size = grid_size(grid);
    grid->moves = alloc_zeroed((size_t)size, sizeof *grid->moves);
    grid->regions = alloc_zeroed((size_t)size, sizeof *grid->regions);
    grid->stack = alloc_zeroed((size_t)size, sizeof *grid->stack);
    for (int32_t move = 0; move < GRID_MOVES; move++) {
        grid->offsets[move] = grid_index(grid, GRID_STEPS[move]);
    }
    for (int32_t i = 0; i < size; i++) {
        int32_t kind = maze->tiles[i] & TILE_KIND_MASK;
        grid->regions[i] = kind == TILE_WALL || kind == TILE_DOOR ? NO_REGION : UNNUMBERED;
    }
    for (int32_t i = 0; i < size; i++) {
        grid->moves[i] = moves_from(grid, grid_tile(grid, i));
    }
    for (int32_t i = 0; i < size; i++) {
        if (grid->regions[i] == UNNUMBERED) {
            spread_region(grid, i, i + 1);
        }
    }
    return grid;
}

void grid_destroy(grid_t *grid)
{
    alloc_free(grid->stack);
    alloc_free(grid->regions);
    alloc_free(grid->moves);
    alloc_free(grid);
}

void grid_set_open(grid_t *grid, tile_t tile, bool open)
{
    if (!grid_contains(grid, tile) || grid_is_open(grid, tile) == open) {
        return;
    }
    int32_t index = grid_index(grid, tile), region = index + 1;
    grid->changes++;
    grid->regions[index] = open ? UNNUMBERED : NO_REGION;
    grid->moves[index] = moves_from(grid, tile);
    for (int32_t move = 0; move < GRID_MOVES; move++) {
        tile_t near = grid_step(tile, move, 1);
        if (grid_is_open(grid, near)) {
            grid->moves[grid_index(grid, near)] = moves_from(grid, near);
            region = move < DIRS ? grid_region(grid, near) : region;
        }
    }
    if (open) {
        spread_region(grid, index, region);
    }
}
