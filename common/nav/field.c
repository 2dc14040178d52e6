#include "nav/field.h"

#include "base/alloc.h"

#include <assert.h>
#include <string.h>

enum { FIND_BATCH_WORK = 256, NOT_YET = -1, WALL = -2 };

#define UNREACHED UINT64_MAX

typedef struct {
    int32_t *tiles;
    int32_t head, tail;
} field_queue_t;

/* With only two costs of a step, no heap is needed: a queue for each stays in order by itself. */
struct field {
    const grid_t *grid;
    /* With four ways: the steps, NOT_YET or WALL, in a frame of walls that saves all other tests.
     */
    int32_t *steps;
    uint64_t *costs;  /* with eight */
    uint64_t settled; /* no cost up to this will fall again */
    field_queue_t straight, slanted;
    uint64_t grid_changes; /* when the walls in `steps` were copied */
};

static int32_t framed_index(const grid_t *grid, tile_t tile)
{
    return (tile.y + 1) * (grid->width + 1) + tile.x;
}

distance_field_t *field_create(const grid_t *grid)
{
    size_t size = (size_t)grid_size(grid);
    distance_field_t *field = alloc_zeroed(1, sizeof *field);
    field->grid = grid;
    int32_t framed = grid->diagonals ? 0 : framed_index(grid, (tile_t){0, grid->height + 1});
    field->steps = alloc_zeroed((size_t)framed, sizeof *field->steps);
    for (int32_t i = 0; i < framed; i++) {
        field->steps[i] = WALL;
    }
    field->costs = alloc_zeroed(grid->diagonals ? size : 0, sizeof *field->costs);
    field->straight.tiles = alloc_zeroed(size, sizeof(int32_t));
    field->slanted.tiles = alloc_zeroed(grid->diagonals ? size : 0, sizeof(int32_t));
    field->grid_changes = grid->changes - 1;
    field_begin(field, NULL, 0);
    return field;
}

void field_destroy(distance_field_t *field)
{
    alloc_free(field->slanted.tiles);
    alloc_free(field->straight.tiles);
    alloc_free(field->costs);
    alloc_free(field->steps);
    alloc_free(field);
}

static uint64_t cost_at(const distance_field_t *field, tile_t tile)
{
    if (field->grid->diagonals) {
        return field->costs[grid_index(field->grid, tile)];
    }
    int32_t steps = field->steps[framed_index(field->grid, tile)];
    return steps < 0 ? UNREACHED : (uint64_t)(steps * COST_STRAIGHT);
}

static void add_goal(distance_field_t *field, tile_t tile)
{
    const grid_t *grid = field->grid;
    int32_t index = grid->diagonals ? grid_index(grid, tile) : framed_index(grid, tile);
    if (grid->diagonals) {
        field->costs[index] = 0;
    } else {
        field->steps[index] = 0;
    }
    field->straight.tiles[field->straight.tail++] = index;
}

static void clear_steps(const grid_t *grid, int32_t *steps)
{
    const int32_t width = grid->width;
    for (tile_t first = {0, 0}; first.y < grid->height; first.y++) {
        const int32_t *regions = &grid->regions[grid_index(grid, first)];
        int32_t *row = &steps[framed_index(grid, first)];
        for (int32_t x = 0; x < width; x++) {
            row[x] = regions[x] == NO_REGION ? WALL : NOT_YET;
        }
    }
}

static void clear(distance_field_t *field)
{
    const grid_t *grid = field->grid;
    if (grid->diagonals) {
        memset(field->costs, 0xFF, (size_t)grid_size(grid) * sizeof *field->costs);
    } else if (field->grid_changes != grid->changes) {
        clear_steps(grid, field->steps);
        field->grid_changes = grid->changes;
    } else {
        /* The queue still lists every tile that was written to. */
        for (int32_t i = 0, count = field->straight.tail; i < count; i++) {
            field->steps[field->straight.tiles[i]] = NOT_YET;
        }
    }
    field->settled = grid->diagonals ? 0 : UNREACHED - 1; /* with four ways, no cost ever falls */
    field->straight.head = field->straight.tail = field->slanted.head = field->slanted.tail = 0;
}

static bool is_untouched(const distance_field_t *field, tile_t tile)
{
    const grid_t *grid = field->grid;
    return grid_is_open(grid, tile) &&
           (grid->diagonals ? cost_at(field, tile) == UNREACHED
                            : field->steps[framed_index(grid, tile)] == NOT_YET);
}

void field_begin_barred(distance_field_t *field, const tile_t *goals, int32_t count,
                        const tile_t *bars, int32_t bar_count)
{
    assert(bar_count == 0 || !field->grid->diagonals);
    clear(field);
    field_queue_t *queue = &field->straight;
    for (int32_t i = 0; i < bar_count; i++) {
        if (is_untouched(field, bars[i])) {
            int32_t index = framed_index(field->grid, bars[i]);
            field->steps[index] = WALL;
            queue->tiles[queue->tail++] = index;
        }
    }
    queue->head = queue->tail;
    for (int32_t i = 0; i < count; i++) {
        if (is_untouched(field, goals[i])) {
            add_goal(field, goals[i]);
        }
    }
}

void field_begin(distance_field_t *field, const tile_t *goals, int32_t count)
{
    field_begin_barred(field, goals, count, NULL, 0);
}

static bool is_empty(const field_queue_t *queue)
{
    return queue->head == queue->tail;
}

static bool is_whole(const distance_field_t *field)
{
    return is_empty(&field->straight) && is_empty(&field->slanted);
}

/* These two return how much of the work they did. */
static int32_t spread_four_ways(distance_field_t *field, int32_t work)
{
    int32_t *steps = field->steps;
    field_queue_t queue = field->straight;
    const int32_t stride = field->grid->width + 1, first = queue.head;
    while (!is_empty(&queue) && queue.head - first < work) {
        const int32_t at = queue.tiles[queue.head++], further = steps[at] + 1;
        const int32_t near[DIRS] = {at - stride, at - 1, at + stride, at + 1};
#pragma GCC unroll 4
        for (int32_t i = 0; i < DIRS; i++) {
            if (steps[near[i]] == NOT_YET) {
                steps[near[i]] = further;
                queue.tiles[queue.tail++] = near[i];
            }
        }
    }
    field->straight = queue;
    return queue.head - first;
}

static int32_t spread_eight_ways(distance_field_t *field, int32_t work)
{
    const grid_t *grid = field->grid;
    uint64_t *costs = field->costs;
    field_queue_t *straight = &field->straight, *slanted = &field->slanted;
    int32_t done = 0;
    while (done < work && !is_whole(field)) {
        bool slant = is_empty(straight) ||
                     (!is_empty(slanted) && costs[slanted->tiles[slanted->head]] <
                                                costs[straight->tiles[straight->head]]);
        int32_t index = slant ? slanted->tiles[slanted->head++] : straight->tiles[straight->head++];
        if (costs[index] < field->settled) {
            continue; /* a straight step got there first */
        }
        field->settled = costs[index];
        uint32_t moves = grid->moves[index];
#pragma GCC unroll 8
        for (int32_t move = 0; move < GRID_MOVES; move++) {
            int32_t next = index + grid->offsets[move];
            uint64_t cost = field->settled + (uint64_t)grid_move_cost(move);
            if (moves >> move & 1 && cost < costs[next]) {
                field_queue_t *queue = move < DIRS ? straight : slanted;
                costs[next] = cost;
                queue->tiles[queue->tail++] = next;
            }
        }
        done++;
    }
    return done;
}

static void advance_by(distance_field_t *field, work_t *work, int32_t most)
{
    most = (int32_t)min_i64(work ? work->left : most, most);
    work_spend(work, field->grid->diagonals ? spread_eight_ways(field, most)
                                            : spread_four_ways(field, most));
}

bool field_advance(distance_field_t *field, work_t *work)
{
    advance_by(field, work, INT32_MAX);
    return is_whole(field);
}

path_cost_t field_cost(const distance_field_t *field, tile_t tile)
{
    if (!grid_is_open(field->grid, tile)) {
        return COST_NO_PATH;
    }
    uint64_t cost = cost_at(field, tile);
    if (cost <= field->settled) {
        return (path_cost_t)cost;
    }
    return is_whole(field) ? COST_NO_PATH : COST_OUT_OF_WORK;
}

tile_t field_next(const distance_field_t *field, tile_t tile)
{
    const grid_t *grid = field->grid;
    path_cost_t cost = field_cost(field, tile);
    if (cost <= 0) {
        return tile;
    }
    for (uint32_t moves = grid->moves[grid_index(grid, tile)]; moves; moves &= moves - 1) {
        int32_t move = __builtin_ctz(moves);
        path_cost_t rest = cost - grid_move_cost(move);
        if (rest >= 0 && cost_at(field, grid_step(tile, move, 1)) == (uint64_t)rest) {
            return grid_step(tile, move, 1);
        }
    }
    return tile;
}

path_cost_t field_find(distance_field_t *field, const trip_t *trip)
{
    if (!trip_begin(trip, field->grid)) {
        return COST_NO_PATH;
    }
    field_begin(field, &trip->to, 1);
    path_cost_t cost;
    while ((cost = field_cost(field, trip->from)) == COST_OUT_OF_WORK &&
           (!trip->work || trip->work->left > 0)) {
        advance_by(field, trip->work, FIND_BATCH_WORK);
    }
    if (cost >= 0 && trip->route) {
        tile_t tile = trip->from;
        for (route_add(trip->route, tile); !tile_equal(tile, trip->to);) {
            tile = field_next(field, tile);
            route_add(trip->route, tile);
        }
    }
    return cost;
}
