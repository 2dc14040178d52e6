#include "nav/hpa.h"

#include "base/alloc.h"
#include "nav/frontier.h"
#include "nav/grid_search.h"

enum {
    /* Portals would bend a short trip badly, so plain A* has the first try. Its work limit covers a
     * pocket that lies within one cluster, and so has no portal. */
    SHORT_TRIP_TILES = 2 * CLUSTER_PITCH,
    SHORT_TRIP_WORK = CLUSTER_TILES,
    /* A node is a place on a cluster's top row or left column. */
    NODES_PER_CLUSTER = 2 * CLUSTER_PITCH,
};

#define COARSE_UNIT (COST_STRAIGHT / CLUSTER_STRAIGHT)

struct hpa {
    const grid_t *grid;
    int32_t columns, rows;
    cluster_t *clusters;
    int32_t goal_node;
    frontier_t frontier;
    uint16_t *crossed; /* by node: the cluster that lies between it and its parent */
    grid_search_t *plain;
    route_t route;
};

/* The clusters that hold a tile. The first is the one that owns it. */
typedef struct {
    cluster_t *clusters[4];
    int32_t count;
} holders_t;

static cluster_t *owner_of(const hpa_t *hpa, tile_t tile)
{
    return &hpa->clusters[tile.y / CLUSTER_PITCH * hpa->columns + tile.x / CLUSTER_PITCH];
}

static holders_t holders_of(const hpa_t *hpa, tile_t tile)
{
    cluster_t *owner = owner_of(hpa, tile);
    holders_t holders = {{owner}, 1};
    bool left = tile.x > 0 && tile.x == owner->origin.x;
    bool above = tile.y > 0 && tile.y == owner->origin.y;
    if (left) {
        holders.clusters[holders.count++] = owner - 1;
    }
    if (above) {
        holders.clusters[holders.count++] = owner - hpa->columns;
    }
    if (left && above) {
        holders.clusters[holders.count++] = owner - hpa->columns - 1;
    }
    return holders;
}

static int32_t node_of(const hpa_t *hpa, tile_t portal)
{
    uint32_t x = (uint32_t)portal.x, y = (uint32_t)portal.y;
    uint32_t cluster = y / CLUSTER_PITCH * (uint32_t)hpa->columns + x / CLUSTER_PITCH;
    uint32_t place = y % CLUSTER_PITCH ? CLUSTER_PITCH + y % CLUSTER_PITCH : x % CLUSTER_PITCH;
    return (int32_t)(cluster * NODES_PER_CLUSTER + place);
}

static tile_t tile_of(const hpa_t *hpa, int32_t node)
{
    int32_t place = node % NODES_PER_CLUSTER;
    return tile_step(hpa->clusters[node / NODES_PER_CLUSTER].origin,
                     place < CLUSTER_PITCH ? DIR_RIGHT : DIR_DOWN, place % CLUSTER_PITCH);
}

hpa_t *hpa_create(const grid_t *grid)
{
    hpa_t *hpa = alloc_zeroed(1, sizeof *hpa);
    hpa->grid = grid;
    hpa->columns = (grid->width + CLUSTER_PITCH - 1) / CLUSTER_PITCH;
    hpa->rows = (grid->height + CLUSTER_PITCH - 1) / CLUSTER_PITCH;
    int32_t count = hpa->columns * hpa->rows;
    hpa->clusters = alloc_zeroed((size_t)count, sizeof *hpa->clusters);
    for (int32_t i = 0; i < count; i++) {
        hpa->clusters[i].origin =
            (tile_t){i % hpa->columns * CLUSTER_PITCH, i / hpa->columns * CLUSTER_PITCH};
        cluster_build(&hpa->clusters[i], grid);
    }
    hpa->goal_node = count * NODES_PER_CLUSTER;
    hpa->frontier = frontier_of(hpa->goal_node + 1);
    hpa->crossed = alloc_zeroed((size_t)hpa->goal_node, sizeof *hpa->crossed);
    hpa->plain = grid_search_over(grid);
    return hpa;
}

void hpa_destroy(hpa_t *hpa)
{
    for (int32_t i = 0; i < hpa->columns * hpa->rows; i++) {
        alloc_free(hpa->clusters[i].portals);
    }
    route_free(&hpa->route);
    grid_search_destroy(hpa->plain);
    alloc_free(hpa->crossed);
    frontier_free(&hpa->frontier);
    alloc_free(hpa->clusters);
    alloc_free(hpa);
}

void hpa_repair(hpa_t *hpa, tile_t changed)
{
    if (grid_contains(hpa->grid, changed)) {
        holders_t holders = holders_of(hpa, changed);
        for (int32_t i = 0; i < holders.count; i++) {
            cluster_build(holders.clusters[i], hpa->grid);
        }
    }
}

void hpa_reserve(hpa_t *hpa, const tile_t *changing, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        holders_t holders = holders_of(hpa, changing[i]);
        for (int32_t holder = 0; holder < holders.count; holder++) {
            cluster_reserve(holders.clusters[holder], CLUSTER_PORTALS_MAX);
        }
    }
    /* In each cluster, a portal offers each other one, and the goal, once at most. */
    size_t most = CLUSTER_PORTALS_MAX;
    for (int32_t i = 0; i < hpa->columns * hpa->rows; i++) {
        most += (size_t)hpa->clusters[i].capacity * (size_t)hpa->clusters[i].capacity;
    }
    open_list_reserve(&hpa->frontier.open, most);
    grid_search_reserve(hpa->plain, SHORT_TRIP_WORK);
}

const cluster_t *hpa_clusters(const hpa_t *hpa, int32_t *count)
{
    *count = hpa->columns * hpa->rows;
    return hpa->clusters;
}

/* The search runs from the trip's end to its start, so that parents lead the way that is walked. */
static void offer(hpa_t *hpa, const cluster_t *across, tile_t portal, int32_t parent,
                  path_cost_t cost, tile_t start)
{
    int32_t node = node_of(hpa, portal);
    if (frontier_would_improve(&hpa->frontier, node, cost)) {
        /* Slightly under the estimate, which the coarse costs may round below. */
        path_cost_t rest = grid_estimate(hpa->grid, portal, start);
        frontier_reach(&hpa->frontier, node, parent, cost, rest - (rest >> 20));
        hpa->crossed[node] = (uint16_t)(across - hpa->clusters);
    }
}

static void expand(hpa_t *hpa, int32_t node, tile_t start)
{
    tile_t tile = tile_of(hpa, node);
    path_cost_t so_far = hpa->frontier.visits[node].cost;
    holders_t holders = holders_of(hpa, tile);
    for (int32_t i = 0; i < holders.count; i++) {
        const cluster_t *cluster = holders.clusters[i];
        const portal_t *portal = cluster_portal_at(cluster, tile);
        for (uint64_t links = portal->links; links; links &= links - 1) {
            int32_t to = __builtin_ctzll(links);
            offer(hpa, cluster, cluster->sites[to], node,
                  so_far + portal->link_costs[to] * COARSE_UNIT, start);
        }
        int32_t last_leg = cluster == owner_of(hpa, start)
                               ? portal->costs[cluster_index(cluster, start)]
                               : CLUSTER_UNREACHABLE;
        path_cost_t cost = so_far + last_leg * COARSE_UNIT;
        if (last_leg != CLUSTER_UNREACHABLE &&
            frontier_would_improve(&hpa->frontier, hpa->goal_node, cost)) {
            frontier_reach(&hpa->frontier, hpa->goal_node, node, cost, 0);
        }
    }
}

/* 0 once it has found a chain of portals. */
static path_cost_t search_portals(hpa_t *hpa, const trip_t *trip)
{
    frontier_begin(&hpa->frontier);
    const cluster_t *cluster = owner_of(hpa, trip->to);
    for (int32_t i = 0; i < cluster->portal_count; i++) {
        int32_t cost = cluster->portals[i].costs[cluster_index(cluster, trip->to)];
        if (cost != CLUSTER_UNREACHABLE) {
            offer(hpa, cluster, cluster->sites[i], NO_SEARCH_NODE, cost * COARSE_UNIT, trip->from);
        }
    }
    for (int32_t node; (node = frontier_next(&hpa->frontier)) != hpa->goal_node;) {
        if (node == NO_SEARCH_NODE) {
            return COST_NO_PATH;
        }
        if (!work_spend(trip->work, 1)) {
            return COST_OUT_OF_WORK;
        }
        expand(hpa, node, trip->from);
    }
    return 0;
}

static void fill_in_tiles(hpa_t *hpa, const trip_t *trip, route_t *route)
{
    const cluster_t *cluster = owner_of(hpa, trip->from);
    const reached_t *visits = hpa->frontier.visits;
    route->count = 0;
    route_add(route, trip->from);
    for (int32_t node = visits[hpa->goal_node].parent; node != NO_SEARCH_NODE;
         node = visits[node].parent) {
        cluster_lead_to(cluster, hpa->grid, cluster_portal_at(cluster, tile_of(hpa, node)), route);
        cluster = &hpa->clusters[hpa->crossed[node]];
    }
    /* Costs lead only towards portals, so the last leg is traced backwards and turned round. */
    int32_t portal = --route->count;
    const portal_t *last = cluster_portal_at(cluster, route->tiles[portal]);
    route_add(route, trip->to);
    cluster_lead_to(cluster, hpa->grid, last, route);
    route_reverse(&(route_t){.tiles = &route->tiles[portal], .count = route->count - portal});
}

static path_cost_t try_plainly(hpa_t *hpa, trip_t trip)
{
    work_t *whole = trip.work;
    int64_t allowed = min_i64(whole ? whole->left : SHORT_TRIP_WORK, SHORT_TRIP_WORK);
    work_t part = {allowed};
    trip.work = &part;
    path_cost_t cost = grid_search_find(hpa->plain, SEARCH_ASTAR, &trip);
    work_spend(whole, allowed - part.left);
    return cost;
}

path_cost_t hpa_find(hpa_t *hpa, const trip_t *trip)
{
    if (!trip_begin(trip, hpa->grid)) {
        return COST_NO_PATH;
    }
    if (grid_estimate(hpa->grid, trip->from, trip->to) <= SHORT_TRIP_TILES * COST_STRAIGHT) {
        path_cost_t cost = try_plainly(hpa, *trip);
        if (cost != COST_OUT_OF_WORK || (trip->work && trip->work->left <= 0)) {
            return cost;
        }
    }
    path_cost_t failure = search_portals(hpa, trip);
    if (failure) {
        return failure;
    }
    route_t *route = trip->route ? trip->route : &hpa->route;
    fill_in_tiles(hpa, trip, route);
    route_smooth(route, hpa->grid, trip->work);
    return route_cost(route);
}
