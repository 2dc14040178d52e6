/* The polygons of a navmesh, and how they are stored. Only the files of this folder use this
 * header.
 *
 * Each tile is cut into cells along the lines where a wall, grown by the radius, could end, so a
 * cell is wholly usable or not at all. Square sectors of cells are carved into polygons, each
 * without regard to the others, which is what keeps a rebuild local. */
#pragma once

#include "base/bytes.h"
#include "nav/mesh/funnel.h"
#include "nav/mesh/ground.h"
#include "nav/open_list.h"

enum { SECTOR_TILES = 32, CUTS_MAX = 3, NO_POLYGON = UINT16_MAX };

typedef struct {
    uint16_t sector, index;
} polygon_id_t;

typedef struct {
    mesh_portal_t portal;
    polygon_id_t to;
} mesh_link_t;

typedef struct {
    bounds_t box;
    int32_t first_link;
    uint16_t link_count;
    uint16_t island; /* shared by the polygons that are joined within the sector */
    uint8_t cost;
} polygon_t;

/* An island that goes on in a sector with a lower number. */
typedef struct {
    uint16_t island;
    polygon_id_t to;
} bridge_t;

typedef struct {
    bytes_t polygons, links, bridges; /* arrays of polygon_t, mesh_link_t and bridge_t */
    int32_t island_count;
    int32_t first_polygon, first_island; /* in the numbering of the whole mesh */
    bool needs_carving, needs_linking;
} sector_t;

typedef struct {
    int64_t apex_cost; /* from the start to the funnel's apex */
    funnel_t funnel;
} mesh_way_t;

/* What a search knows of a polygon. */
typedef struct {
    uint32_t seen_in, closed_in; /* numbers of searches, so that nothing is cleared between them */
    int64_t total;
    mesh_way_t way;
    int32_t parent;
    const mesh_link_t *entrance; /* NULL at the start */
} mesh_node_t;

struct navmesh {
    ground_t ground;
    int32_t radius;
    int32_t cuts[CUTS_MAX], cut_count; /* where a tile's cells begin */
    int32_t columns, rows;             /* of cells */
    uint16_t *owners;                  /* by cell: a polygon of its sector, or NO_POLYGON */
    int32_t sectors_across, sector_count;
    sector_t *sectors;
    bool needs_numbering; /* a sector has been carved since the last refresh */
    int32_t polygon_count;
    int32_t *regions; /* by island: those with a way between them share a number */

    uint32_t searches;
    int32_t node_capacity;
    mesh_node_t *nodes;
    mesh_portal_t *corridor;
    vec_t *corners;
    open_list_t open;
};

/* Makes a sector's polygons from the ground. */
void sector_carve(struct navmesh *mesh, int32_t number);

/* Joins them to each other and to those of the sectors beside it. Those must be carved, and the
 * ones with lower numbers linked. */
void sector_link(struct navmesh *mesh, int32_t number);

/* False if the point is off the mesh. */
bool mesh_locate(const struct navmesh *mesh, vec_t point, polygon_id_t *id);

/* The coordinate at which a column or row of cells begins. */
static inline int32_t cell_edge(const struct navmesh *mesh, int32_t cell)
{
    return cell / mesh->cut_count * FIXED_ONE + mesh->cuts[cell % mesh->cut_count];
}

/* The column or row of cells that holds a coordinate. */
static inline int32_t cell_at(const struct navmesh *mesh, int32_t coordinate)
{
    int32_t cut = mesh->cut_count - 1;
    while (mesh->cuts[cut] > (coordinate & (FIXED_ONE - 1))) {
        cut--;
    }
    return (coordinate >> FIXED_BITS) * mesh->cut_count + cut;
}

static inline polygon_id_t cell_owner(const struct navmesh *mesh, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= mesh->columns || y >= mesh->rows) {
        return (polygon_id_t){0, NO_POLYGON};
    }
    int32_t side = SECTOR_TILES * mesh->cut_count;
    return (polygon_id_t){(uint16_t)(y / side * mesh->sectors_across + x / side),
                          mesh->owners[y * mesh->columns + x]};
}

static inline int32_t sector_polygon_count(const sector_t *sector)
{
    return (int32_t)(sector->polygons.size / sizeof(polygon_t));
}

static inline polygon_t *sector_polygon(const sector_t *sector, int32_t index)
{
    return (polygon_t *)sector->polygons.data + index;
}

static inline const mesh_link_t *sector_link_at(const sector_t *sector, int32_t index)
{
    return (const mesh_link_t *)sector->links.data + index;
}

static inline const polygon_t *mesh_polygon(const struct navmesh *mesh, polygon_id_t id)
{
    return sector_polygon(&mesh->sectors[id.sector], id.index);
}

static inline int32_t mesh_island(const struct navmesh *mesh, polygon_id_t id)
{
    return mesh->sectors[id.sector].first_island + mesh_polygon(mesh, id)->island;
}
