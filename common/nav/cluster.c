#include "nav/cluster.h"

#include "base/alloc.h"

#include <string.h>

enum { WIDE_OPENING = 6, QUEUE_SIZE = 512 };

/* A narrow opening gets a portal in its middle. A wide one also gets one beside each wall that ends
 * it, since that is where short routes pass. */
static void site_opening(cluster_t *cluster, tile_t corner, dir_t dir, int32_t first, int32_t last,
                         const grid_t *grid)
{
    bool wide = last - first + 1 >= WIDE_OPENING;
    cluster->sites[cluster->portal_count++] = tile_step(corner, dir, (first + last) / 2);
    if (wide && !grid_is_open(grid, tile_step(corner, dir, first - 1))) {
        cluster->sites[cluster->portal_count++] = tile_step(corner, dir, first);
    }
    if (wide && !grid_is_open(grid, tile_step(corner, dir, last + 1))) {
        cluster->sites[cluster->portal_count++] = tile_step(corner, dir, last);
    }
}

/* Between two corners, and always rightwards or downwards, so that both clusters agree. */
static void site_side(cluster_t *cluster, const grid_t *grid, tile_t corner, dir_t dir)
{
    int32_t first = 1;
    for (int32_t i = 1; i <= CLUSTER_PITCH; i++) {
        if (i == CLUSTER_PITCH || !grid_is_open(grid, tile_step(corner, dir, i))) {
            if (first < i) {
                site_opening(cluster, corner, dir, first, i - 1, grid);
            }
            first = i + 1;
        }
    }
}

static void site_portals(cluster_t *cluster, const grid_t *grid)
{
    tile_t origin = cluster->origin;
    cluster->portal_count = 0;
    for (int32_t i = 0; i < 4; i++) {
        tile_t corner = {origin.x + i % 2 * CLUSTER_PITCH, origin.y + i / 2 * CLUSTER_PITCH};
        if (grid_is_open(grid, corner)) {
            cluster->sites[cluster->portal_count++] = corner;
        }
        if (corner.x == origin.x) {
            site_side(cluster, grid, corner, DIR_RIGHT);
        }
        if (corner.y == origin.y) {
            site_side(cluster, grid, corner, DIR_DOWN);
        }
    }
}

static uint32_t moves_within(const cluster_t *cluster, const grid_t *grid, tile_t tile)
{
    enum { UPWARD = 0x91, LEFTWARD = 0x32, DOWNWARD = 0x64, RIGHTWARD = 0xC8 };
    int32_t x = tile.x - cluster->origin.x, y = tile.y - cluster->origin.y;
    uint32_t leaving = x == 0 ? LEFTWARD : x == CLUSTER_PITCH ? RIGHTWARD : 0;
    leaving |= y == 0 ? UPWARD : y == CLUSTER_PITCH ? DOWNWARD : 0;
    return grid_contains(grid, tile) ? grid->moves[grid_index(grid, tile)] & ~leaving : 0;
}

static int32_t offset_of(int32_t move)
{
    return GRID_STEPS[move].y * CLUSTER_SIDE + GRID_STEPS[move].x;
}

static int32_t cost_of(int32_t move)
{
    return move < DIRS ? CLUSTER_STRAIGHT : CLUSTER_DIAGONAL;
}

/* In so small a square, a plain queue that now and then corrects a cost beats a heap. */
static void flood(const uint8_t *moves, int32_t from, uint16_t costs[CLUSTER_TILES])
{
    int16_t queue[QUEUE_SIZE] = {(int16_t)from};
    bool queued[CLUSTER_TILES] = {false};
    memset(costs, 0xFF, CLUSTER_TILES * sizeof *costs);
    costs[from] = 0;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        int32_t index = queue[head % QUEUE_SIZE];
        queued[index] = false;
        for (uint32_t left = moves[index]; left; left &= left - 1) {
            int32_t move = __builtin_ctz(left), next = index + offset_of(move);
            if (costs[index] + cost_of(move) < costs[next]) {
                costs[next] = (uint16_t)(costs[index] + cost_of(move));
                queue[tail % QUEUE_SIZE] = (int16_t)next;
                tail += !queued[next];
                queued[next] = true;
            }
        }
    }
}

static void link_portal(const cluster_t *cluster, int32_t from)
{
    portal_t *portal = &cluster->portals[from];
    for (int32_t to = 0; to < cluster->portal_count; to++) {
        const uint16_t *back = cluster->portals[to].link_costs;
        bool needed = to != from && back[from] != CLUSTER_UNREACHABLE;
        for (int32_t via = 0; needed && via < cluster->portal_count; via++) {
            needed = via == from || via == to || portal->link_costs[via] + back[via] > back[from];
        }
        portal->links |= (uint64_t)needed << to;
    }
}

void cluster_reserve(cluster_t *cluster, int32_t portals)
{
    if (portals > cluster->capacity) {
        cluster->capacity = portals;
        cluster->portals = alloc_resize(cluster->portals, (size_t)portals, sizeof(portal_t));
    }
}

void cluster_build(cluster_t *cluster, const grid_t *grid)
{
    uint8_t moves[CLUSTER_TILES];
    for (int32_t i = 0; i < CLUSTER_TILES; i++) {
        tile_t tile = {cluster->origin.x + i % CLUSTER_SIDE, cluster->origin.y + i / CLUSTER_SIDE};
        moves[i] = (uint8_t)moves_within(cluster, grid, tile);
    }
    site_portals(cluster, grid);
    int32_t count = cluster->portal_count;
    cluster_reserve(cluster, count);
    for (int32_t i = 0; i < count; i++) {
        portal_t *portal = &cluster->portals[i];
        *portal = (portal_t){0};
        flood(moves, cluster_index(cluster, cluster->sites[i]), portal->costs);
        for (int32_t to = 0; to < count; to++) {
            portal->link_costs[to] = portal->costs[cluster_index(cluster, cluster->sites[to])];
        }
    }
    for (int32_t i = 0; i < count; i++) {
        link_portal(cluster, i);
    }
}

const portal_t *cluster_portal_at(const cluster_t *cluster, tile_t tile)
{
    for (int32_t i = 0; i < cluster->portal_count; i++) {
        if (tile_equal(cluster->sites[i], tile)) {
            return &cluster->portals[i];
        }
    }
    return NULL;
}

void cluster_lead_to(const cluster_t *cluster, const grid_t *grid, const portal_t *portal,
                     route_t *route)
{
    tile_t tile = route->tiles[route->count - 1];
    const uint16_t *cost = &portal->costs[cluster_index(cluster, tile)];
    while (*cost > 0) {
        uint32_t moves = moves_within(cluster, grid, tile);
        int32_t move = __builtin_ctz(moves);
        while (cost[offset_of(move)] + cost_of(move) != *cost) {
            moves &= moves - 1;
            move = __builtin_ctz(moves);
        }
        cost += offset_of(move);
        tile = grid_step(tile, move, 1);
        route_add(route, tile);
    }
}
