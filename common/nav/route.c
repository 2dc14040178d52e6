#include "nav/route.h"

#include "base/alloc.h"

typedef struct {
    int32_t move, steps;
} leg_t;

bool trip_begin(const trip_t *trip, const grid_t *grid)
{
    if (trip->route) {
        trip->route->count = 0;
    }
    return grid_may_join(grid, trip->from, trip->to);
}

void route_reserve(route_t *route, int32_t tiles)
{
    if (tiles > route->capacity) {
        route->capacity = tiles;
        route->tiles = alloc_resize(route->tiles, (size_t)tiles, sizeof *route->tiles);
    }
}

void route_add(route_t *route, tile_t tile)
{
    if (route->count == route->capacity) {
        route_reserve(route, max_i32(2 * route->capacity, 64));
    }
    route->tiles[route->count++] = tile;
}

void route_reverse(route_t *route)
{
    for (int32_t low = 0, high = route->count - 1; low < high; low++, high--) {
        tile_t held = route->tiles[low];
        route->tiles[low] = route->tiles[high];
        route->tiles[high] = held;
    }
}

void route_free(route_t *route)
{
    alloc_free(route->tiles);
    *route = (route_t){0};
}

static path_cost_t cost_of_steps(const tile_t *tiles, int32_t steps)
{
    int32_t slanted = 0;
    for (int32_t i = 0; i < steps; i++) {
        slanted += (tiles[i].x ^ tiles[i + 1].x) & (tiles[i].y ^ tiles[i + 1].y) & 1;
    }
    return slanted * COST_DIAGONAL + (steps - slanted) * COST_STRAIGHT;
}

path_cost_t route_cost(const route_t *route)
{
    return route->count > 0 ? cost_of_steps(route->tiles, route->count - 1) : COST_NO_PATH;
}

static leg_t leg_of(int32_t dx, int32_t dy)
{
    static const int32_t moves[3][3] = {{4, DIR_UP, 7}, {DIR_LEFT, 0, DIR_RIGHT}, {5, DIR_DOWN, 6}};
    return (leg_t){moves[sign_i32(dy) + 1][sign_i32(dx) + 1], max_i32(abs(dx), abs(dy))};
}

static bool legs_are_open(const grid_t *grid, tile_t from, const leg_t legs[2])
{
    const uint8_t *moves = &grid->moves[grid_index(grid, from)];
    for (const leg_t *leg = legs; leg < legs + 2; leg++) {
        for (int32_t i = 0; i < leg->steps; i++, moves += grid->offsets[leg->move]) {
            if (!(*moves >> leg->move & 1)) {
                return false;
            }
        }
    }
    return true;
}

bool route_add_line(route_t *route, const grid_t *grid, tile_t to)
{
    tile_t at = route->tiles[route->count - 1];
    int32_t dx = to.x - at.x, dy = to.y - at.y, slanted = min_i32(abs(dx), abs(dy));
    tile_t bend = grid->diagonals ? (tile_t){sign_i32(dx) * slanted, sign_i32(dy) * slanted}
                                  : (tile_t){dx, 0};
    leg_t first = leg_of(bend.x, bend.y), second = leg_of(dx - bend.x, dy - bend.y);
    const leg_t both_orders[] = {first, second, first};
    const leg_t *legs = both_orders;
    if (!legs_are_open(grid, at, legs) && !legs_are_open(grid, at, ++legs)) {
        return false;
    }
    for (const leg_t *leg = legs; leg < legs + 2; leg++) {
        for (int32_t i = 0; i < leg->steps; i++) {
            at = grid_step(at, leg->move, 1);
            route_add(route, at);
        }
    }
    return true;
}

/* Copies the route onto itself, and now and then looks `span` steps back for a shorter line. A line
 * has no more tiles than what it replaces, so the copy never overtakes the original. */
static void cut_detours(route_t *route, const grid_t *grid, int32_t span)
{
    int32_t count = route->count, stride = span / 4;
    route->count = 1;
    for (int32_t read = 1; read < count;) {
        for (int32_t end = min_i32(read + stride, count); read < end; read++) {
            route->tiles[route->count++] = route->tiles[read];
        }
        int32_t last = route->count - 1, back = max_i32(last - span, 0);
        tile_t to = route->tiles[last];
        if (cost_of_steps(&route->tiles[back], last - back) >
            grid_estimate(grid, route->tiles[back], to)) {
            route->count = back + 1;
            if (!route_add_line(route, grid, to)) {
                route->count = last + 1;
            }
        }
    }
}

void route_smooth(route_t *route, const grid_t *grid, work_t *work)
{
    static const int32_t spans[] = {64, 32, 16, 8, 4};
    for (size_t i = 0; i < COUNT_OF(spans) && route->count > 2; i++) {
        if (work_spend(work, route->count / 4)) {
            cut_detours(route, grid, spans[i]);
        }
    }
}
