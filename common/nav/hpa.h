/* HPA* (Botea, Mueller and Schaeffer, 2004): nearly shortest routes on a grid that changes. It
 * searches from portal to portal across clusters, fills in the tiles, and smooths the result. */
#pragma once

#include "nav/cluster.h"

typedef struct hpa hpa_t;

/* Borrows the grid. */
hpa_t *hpa_create(const grid_t *grid);
void hpa_destroy(hpa_t *hpa);

/* Call it for each tile that grid_set_open() changed, before the next search. It rebuilds the
 * clusters that hold the tile: one, or up to four on a border. */
void hpa_repair(hpa_t *hpa, tile_t changed);

/* After this, no repair of those tiles allocates, and no search does except for its route. */
void hpa_reserve(hpa_t *hpa, const tile_t *changing, int32_t count);

path_cost_t hpa_find(hpa_t *hpa, const trip_t *trip);

/* Row by row. */
const cluster_t *hpa_clusters(const hpa_t *hpa, int32_t *count);
