/* A square of a grid, for HPA*. Neighbouring clusters share the row or column between them, so a
 * portal on it belongs to both, and a route can cross it on the slant at no extra cost. */
#pragma once

#include "nav/route.h"

enum {
    CLUSTER_PITCH = 16,
    CLUSTER_SIDE = CLUSTER_PITCH + 1,
    CLUSTER_TILES = CLUSTER_SIDE * CLUSTER_SIDE,
    CLUSTER_PORTALS_MAX = 4 + 4 * CLUSTER_PITCH / 2,
    /* Coarse costs, which keep the tables small. They choose routes and never measure them. */
    CLUSTER_STRAIGHT = 70,
    CLUSTER_DIAGONAL = 99,
    CLUSTER_UNREACHABLE = UINT16_MAX,
};

typedef struct {
    /* A bit for each other portal that it reaches, unless by way of a third at no extra cost. */
    uint64_t links;
    uint16_t link_costs[CLUSTER_PORTALS_MAX];
    uint16_t costs[CLUSTER_TILES]; /* from each tile to here, without leaving the cluster */
} portal_t;

/* Starts zeroed but for the origin, which is its top left tile. Its owner frees `portals`. */
typedef struct {
    tile_t origin;
    int32_t portal_count, capacity;
    tile_t sites[CLUSTER_PORTALS_MAX]; /* of the portals */
    portal_t *portals;
} cluster_t;

/* Reads the grid within the cluster, and nowhere else. */
void cluster_build(cluster_t *cluster, const grid_t *grid);
void cluster_reserve(cluster_t *cluster, int32_t portals);

static inline int32_t cluster_index(const cluster_t *cluster, tile_t tile)
{
    return (tile.y - cluster->origin.y) * CLUSTER_SIDE + tile.x - cluster->origin.x;
}

/* NULL if there is none on that tile. */
const portal_t *cluster_portal_at(const cluster_t *cluster, tile_t tile);

/* Extends a route from its last tile, which must have a way to the portal within the cluster. */
void cluster_lead_to(const cluster_t *cluster, const grid_t *grid, const portal_t *portal,
                     route_t *route);
