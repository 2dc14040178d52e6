#include "map/wall_plan.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "map/geometry.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHAPE_CELLS_MAX = 5,
    SHAPES_MAX = 64,
    ROWS_PER_TUNNEL = 4,
    CELLS_TRIED = 500, /* small plans are drawn several times, and the best is kept */
    CHANCE_SPREAD = 10,
    STRANDED_COST = 12,
    LONE_BLOCK_COST = 5,
    CROSSING_COST = 3,
    LONG_RUN_COST = 2,
    LONG_RUN_CELLS = 4,
    TRAP_COST = 2,
    TRAP_CELLS = 4,
};

/* Cells are relative to the first in the order of filling: by column, then by row. */
typedef struct {
    int32_t size, appeal;
    tile_t cells[SHAPE_CELLS_MAX];
} shape_t;

static const shape_t OUTLINES[] = {
    {2, 3, {{0, 0}, {1, 0}}},                         /* short bar */
    {3, 1, {{0, 0}, {1, 0}, {2, 0}}},                 /* long bar */
    {3, 4, {{0, 0}, {1, 0}, {0, 1}}},                 /* corner */
    {4, 2, {{0, 0}, {1, 0}, {2, 0}, {0, 1}}},         /* L */
    {4, 5, {{0, 0}, {1, 0}, {2, 0}, {1, 1}}},         /* T */
    {5, 1, {{0, 0}, {1, 0}, {2, 0}, {1, 1}, {1, 2}}}, /* tall T */
    {5, 6, {{1, 0}, {0, 1}, {1, 1}, {2, 1}, {1, 2}}}, /* + */
};

typedef struct {
    wall_plan_t *plan;
    rng_t *rng;
    int32_t columns; /* that pieces are laid in */
    shape_t shapes[SHAPES_MAX];
    int32_t shape_count;
} planner_t;

static int by_filling_order(const void *left, const void *right)
{
    const tile_t *a = left, *b = right;
    return a->x != b->x ? a->x - b->x : a->y - b->y;
}

/* The bits of `way` flip x, flip y, and swap the two. */
static shape_t turned(shape_t shape, int32_t way)
{
    for (int32_t i = 0; i < shape.size; i++) {
        tile_t cell = {way & 1 ? -shape.cells[i].x : shape.cells[i].x,
                       way & 2 ? -shape.cells[i].y : shape.cells[i].y};
        shape.cells[i] = way & 4 ? (tile_t){cell.y, cell.x} : cell;
    }
    qsort(shape.cells, (size_t)shape.size, sizeof shape.cells[0], by_filling_order);
    for (int32_t i = shape.size - 1; i >= 0; i--) {
        shape.cells[i].x -= shape.cells[0].x;
        shape.cells[i].y -= shape.cells[0].y;
    }
    return shape;
}

static void list_shapes(planner_t *planner)
{
    for (size_t outline = 0; outline < COUNT_OF(OUTLINES); outline++) {
        int32_t first = planner->shape_count;
        for (int32_t way = 0; way < 8; way++) {
            shape_t shape = turned(OUTLINES[outline], way);
            bool known = false;
            for (int32_t i = first; i < planner->shape_count; i++) {
                known |= memcmp(&planner->shapes[i], &shape, sizeof shape) == 0;
            }
            if (!known) {
                planner->shapes[planner->shape_count++] = shape;
            }
        }
    }
}

static int32_t *cell_at(const wall_plan_t *plan, tile_t cell)
{
    return &plan->pieces[cell.y * plan->columns + cell.x];
}

static bool is_free(const planner_t *planner, tile_t cell)
{
    return cell.x >= 0 && cell.x < planner->columns &&
           wall_plan_piece(planner->plan, cell.x, cell.y) == PIECE_NONE;
}

static tile_t cell_of(const shape_t *shape, int32_t i, tile_t at)
{
    return (tile_t){at.x + shape->cells[i].x, at.y + shape->cells[i].y};
}

/* A piece on the axis is joined to its mirror image, and must not grow too large by that. */
static bool fits(const planner_t *planner, const shape_t *shape, tile_t at)
{
    int32_t whole_size = 0;
    for (int32_t i = 0; i < shape->size; i++) {
        tile_t cell = cell_of(shape, i, at);
        if (!is_free(planner, cell)) {
            return false;
        }
        whole_size += at.x == 0 && cell.x > 0 ? 2 : 1;
    }
    return whole_size <= SHAPE_CELLS_MAX;
}

static void lay(const planner_t *planner, const shape_t *shape, tile_t at, int32_t piece)
{
    for (int32_t i = 0; i < shape->size; i++) {
        *cell_at(planner->plan, cell_of(shape, i, at)) = piece;
    }
}

static bool is_stranded(const planner_t *planner, tile_t cell)
{
    bool stranded = is_free(planner, cell);
    for (dir_t dir = 0; dir < DIR_NONE && stranded; dir++) {
        stranded = !is_free(planner, tile_step(cell, dir, 1));
    }
    return stranded;
}

static bool strands_a_cell(const planner_t *planner, const shape_t *shape, tile_t at)
{
    bool strands = false;
    lay(planner, shape, at, PIECE_FIRST);
    for (int32_t i = 0; i < shape->size * DIRS && !strands; i++) {
        strands = is_stranded(planner, tile_step(cell_of(shape, i / DIRS, at), i % DIRS, 1));
    }
    lay(planner, shape, at, PIECE_NONE);
    return strands;
}

static void lay_best_shape(planner_t *planner, tile_t at, int32_t piece)
{
    static const shape_t lone_block = {.size = 1};
    const shape_t *best = &lone_block;
    int32_t best_worth = INT32_MIN;
    for (int32_t i = 0; i < planner->shape_count; i++) {
        const shape_t *shape = &planner->shapes[i];
        if (fits(planner, shape, at)) {
            int32_t worth = shape->appeal + rng_below(planner->rng, CHANCE_SPREAD);
            worth -= worth > best_worth && strands_a_cell(planner, shape, at) ? STRANDED_COST : 0;
            if (worth > best_worth) {
                best_worth = worth;
                best = shape;
            }
        }
    }
    lay(planner, best, at, piece);
}

/* Lets the outer wall reach into a row, through the narrow edge and `depth` columns more. */
static void add_spur(const planner_t *planner, int32_t row, int32_t depth)
{
    for (int32_t column = planner->columns - depth; column < planner->plan->columns; column++) {
        *cell_at(planner->plan, (tile_t){column, row}) = PIECE_OUTSIDE;
    }
}

/* Each tunnel runs between two spurs, in a band of rows of its own. The corners stay free. */
static void add_tunnels(const planner_t *planner)
{
    wall_plan_t *plan = planner->plan;
    int32_t lines = plan->rows - 3;
    int32_t most = max_i32(1, (plan->rows - 1) / ROWS_PER_TUNNEL);
    int32_t count = max_i32(1, most - rng_below(planner->rng, 1 + most / 2));
    for (int32_t i = 0; i < count; i++) {
        int32_t from = lines * i / count, to = lines * (i + 1) / count;
        from += i > 0;
        to -= i + 1 < count;
        int32_t row = 2 + from + rng_below(planner->rng, to - from);
        int32_t depth = plan->narrow_edge && count > 1 ? rng_below(planner->rng, 3) / 2 : 1;
        plan->tunnels[row] = true;
        add_spur(planner, row - 1, depth);
        add_spur(planner, row, depth);
    }
}

static void add_spurs(const planner_t *planner)
{
    wall_plan_t *plan = planner->plan;
    int32_t edge = plan->columns - 1;
    for (int32_t row = 1; row < plan->rows - 1; row++) {
        bool clear = true;
        for (int32_t near = row - 1; near <= row + 1; near++) {
            clear &= wall_plan_piece(plan, edge, near) == PIECE_NONE;
        }
        if (clear && rng_below(planner->rng, plan->narrow_edge ? 2 : 4) == 0) {
            add_spur(planner, row, !plan->narrow_edge);
        }
    }
    for (int32_t column = 0; column < planner->columns - 1 && plan->house_row > 1; column++) {
        int32_t row = rng_below(planner->rng, 3) == 0 ? plan->rows - 1 : 0;
        if (rng_below(planner->rng, column == 0 ? 2 : 5) == 0) {
            *cell_at(plan, (tile_t){column, row}) = PIECE_OUTSIDE;
            column += 2;
        }
    }
}

/* Returns one more than the last piece's number. */
static int32_t draw(planner_t *planner)
{
    wall_plan_t *plan = planner->plan;
    for (int32_t i = 0; i < HOUSE_COLUMNS * HOUSE_ROWS; i++) {
        tile_t cell = {i % HOUSE_COLUMNS, plan->house_row + i / HOUSE_COLUMNS};
        *cell_at(plan, cell) = PIECE_HOUSE;
    }
    add_tunnels(planner);
    add_spurs(planner);
    int32_t piece = PIECE_FIRST;
    for (tile_t cell = {0}; cell.x < plan->columns; cell.x++) {
        for (cell.y = 0; cell.y < plan->rows; cell.y++) {
            if (is_free(planner, cell)) {
                lay_best_shape(planner, cell, piece++);
            } else if (*cell_at(plan, cell) == PIECE_NONE) {
                *cell_at(plan, cell) = wall_plan_piece(plan, cell.x - 1, cell.y);
            }
        }
    }
    return piece;
}

/* A long border between the same two pieces is a corridor with no side turning: a trap. */
static int32_t traps(const wall_plan_t *plan, int32_t pieces)
{
    uint8_t *borders = alloc_zeroed((size_t)pieces, (size_t)pieces);
    bool *on_axis = alloc_zeroed((size_t)pieces, sizeof *on_axis);
    int32_t cost = 0;
    for (int32_t column = 0; column < plan->columns; column++) {
        for (int32_t row = -1; row < plan->rows; row++) {
            int32_t here = wall_plan_piece(plan, column, row);
            on_axis[here] |= column == 0;
            for (int32_t side = 0; side < 2; side++) {
                int32_t next = wall_plan_piece(plan, column + side, row + !side);
                uint8_t *border = &borders[min_i32(here, next) * pieces + max_i32(here, next)];
                if (here != next) {
                    *border += column > 0 && on_axis[here] && on_axis[next] ? 2 : 1;
                    cost += *border > TRAP_CELLS ? TRAP_COST : 0;
                }
            }
        }
    }
    alloc_free(on_axis);
    alloc_free(borders);
    return cost;
}

/* What makes a plan look like graph paper: lone blocks, crossroads and long straight corridors. */
static int32_t dullness(const planner_t *planner)
{
    const wall_plan_t *plan = planner->plan;
    int32_t cost = 0;
    for (int32_t column = 0; column < planner->columns; column++) {
        for (int32_t row = 0, run = 0; row < plan->rows; row++) {
            int32_t here = wall_plan_piece(plan, column, row);
            int32_t out = wall_plan_piece(plan, column + 1, row);
            int32_t below = wall_plan_piece(plan, column, row + 1);
            int32_t across = wall_plan_piece(plan, column + 1, row + 1);
            bool lone = here != out && here != below &&
                        here != wall_plan_piece(plan, column - 1, row) &&
                        here != wall_plan_piece(plan, column, row - 1);
            bool crossing = here != out && here != below && across != out && across != below;
            run = here != out ? run + 1 : 0;
            cost += lone * LONE_BLOCK_COST + crossing * CROSSING_COST +
                    (run > LONG_RUN_CELLS) * LONG_RUN_COST;
        }
    }
    return cost;
}

wall_plan_t wall_plan_draw(int32_t columns, int32_t rows, bool narrow_edge, rng_t *rng)
{
    planner_t planner = {.rng = rng, .columns = columns - narrow_edge};
    list_shapes(&planner);
    wall_plan_t best = {0};
    int32_t best_cost = 0;
    for (int32_t cells = 0; cells < CELLS_TRIED; cells += columns * rows) {
        wall_plan_t plan = {
            .columns = columns,
            .rows = rows,
            .house_row = (rows - HOUSE_ROWS) / 2,
            .narrow_edge = narrow_edge,
            .pieces = alloc_zeroed((size_t)columns * (size_t)rows, sizeof *plan.pieces),
            .tunnels = alloc_zeroed((size_t)rows, sizeof *plan.tunnels),
        };
        planner.plan = &plan;
        int32_t pieces = draw(&planner);
        bool has_rivals = columns * rows < CELLS_TRIED;
        int32_t cost = has_rivals ? dullness(&planner) + traps(&plan, pieces) : 0;
        if (!best.pieces || cost < best_cost) {
            wall_plan_free(&best);
            best = plan;
            best_cost = cost;
        } else {
            wall_plan_free(&plan);
        }
    }
    return best;
}

void wall_plan_free(wall_plan_t *plan)
{
    alloc_free(plan->pieces);
    alloc_free(plan->tunnels);
}
