#include "nav/walk_search.h"

#include "base/numbers.h"
#include "nav/open_list.h"

#include <stdlib.h>
#include <string.h>

/* A node is a cell and the heading that entered it. */
enum { NODES_MAX = WALK_CELLS_MAX * DIRS, UNSEEN = 0 };

typedef struct {
    const walk_t *walk;
    const walk_trip_t *trip;
    tile_t goal;
    /* An entry's number holds its node and the heading before. An expansion takes one entry and
     * adds three at most, so the list never outgrows its array. */
    open_list_t open;
    open_entry_t entries[2 * WALK_SEARCH_WORK_MAX + DIRS];
    uint8_t came[NODES_MAX]; /* once closed, 1 more than the heading before */
} walk_search_t;

static int32_t gap(int32_t a, int32_t b, int32_t lap, bool wraps)
{
    return wraps ? min_i32(abs(a - b), lap - abs(a - b)) : abs(a - b);
}

static int32_t estimate(const walk_search_t *search, tile_t tile)
{
    const walk_t *walk = search->walk;
    return gap(tile.x, search->goal.x, walk->columns, walk->wraps_across) +
           gap(tile.y, search->goal.y, walk->rows, walk->wraps_down);
}

static void expand(walk_search_t *search, int32_t node, int64_t so_far)
{
    const walk_t *walk = search->walk;
    int32_t heading = node % DIRS;
    tile_t tile = walk_tile(walk, node / DIRS);
    for (uint32_t exits = walk_onward(walk, node / DIRS, heading); exits; exits &= exits - 1) {
        dir_t dir = (dir_t)__builtin_ctz(exits);
        int32_t cell = walk_cell(walk, tile_step(tile, dir, 1)), next = cell * DIRS + (int32_t)dir;
        if (search->came[next] == UNSEEN) {
            int32_t rest = estimate(search, tile_step(tile, dir, 1));
            int64_t cost = so_far + 1 + search->trip->toll(search->trip->context, cell);
            open_list_push(&search->open, (open_entry_t){cost + rest, rest, next * DIRS + heading});
        }
    }
}

static int32_t node_before(const walk_search_t *search, int32_t node)
{
    int32_t cell = walk_next(search->walk, node / DIRS, dir_opposite(node % DIRS));
    return cell * DIRS + search->came[node] - 1;
}

static int32_t trace(const walk_search_t *search, int32_t start, int32_t end, walk_route_t *route)
{
    uint8_t backwards[WALK_SEARCH_WORK_MAX];
    int32_t steps = 0;
    for (int32_t node = end; node != start; node = node_before(search, node)) {
        backwards[steps++] = (uint8_t)(node % DIRS);
    }
    route->length = min_i32(steps, WALK_ROUTE_MAX);
    for (int32_t i = 0; i < route->length; i++) {
        route->steps[i / WALK_STEPS_PER_WORD] |= (uint32_t)backwards[steps - 1 - i]
                                                 << i % WALK_STEPS_PER_WORD * 2;
    }
    return steps;
}

int32_t walk_search(const walk_t *walk, const walk_trip_t *trip, walk_route_t *route)
{
    walk_search_t search; /* too large to clear whole */
    search.walk = walk;
    search.trip = trip;
    search.goal = walk_tile(walk, walk_cell(walk, trip->to));
    search.open = (open_list_t){search.entries, 0, COUNT_OF(search.entries)};
    memset(search.came, UNSEEN, (size_t)walk_cell_count(walk) * DIRS);

    int32_t start = walk_cell(walk, trip->from) * DIRS + (int32_t)trip->heading;
    *route = (walk_route_t){.from = walk_tile(walk, start / DIRS)};
    int32_t best = start, nearest = estimate(&search, route->from);
    open_list_push(&search.open, (open_entry_t){nearest, nearest, start * DIRS});
    for (int32_t work = min_i32(trip->work, WALK_SEARCH_WORK_MAX);
         work > 0 && nearest > 0 && search.open.count > 0;) {
        open_entry_t entry = open_list_pop(&search.open);
        int32_t node = entry.node / DIRS;
        if (search.came[node] == UNSEEN) {
            search.came[node] = (uint8_t)(1 + entry.node % DIRS);
            if (entry.remaining < nearest) {
                nearest = entry.remaining;
                best = node;
            }
            expand(&search, node, entry.total - entry.remaining);
            work--;
        }
    }
    return trace(&search, start, best, route) + nearest;
}

void walk_route_advance(const walk_t *walk, walk_route_t *route)
{
    route->from =
        walk_tile(walk, walk_cell(walk, tile_step(route->from, walk_route_step(route, 0), 1)));
    route->length--;
    for (size_t i = 0; i < COUNT_OF(route->steps); i++) {
        uint32_t later = i + 1 < COUNT_OF(route->steps) ? route->steps[i + 1] : 0;
        route->steps[i] = route->steps[i] >> 2 | later << 30;
    }
}

int32_t walk_route_cells(const walk_t *walk, const walk_route_t *route,
                         int32_t cells[WALK_ROUTE_MAX])
{
    int32_t count = 0;
    for (int32_t cell = walk_cell(walk, route->from);
         count < route->length &&
         walk_cell_exits(walk, cell) & dir_bit(walk_route_step(route, count));
         count++) {
        cells[count] = cell = walk_next(walk, cell, walk_route_step(route, count));
    }
    return count;
}
