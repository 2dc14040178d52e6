/* Finds the portals of a sector's polygons, and which of them are joined. */
#include "nav/mesh/polygons.h"

enum { NO_ISLAND = UINT16_MAX, POLYGONS_MAX = SECTOR_TILES * SECTOR_TILES * CUTS_MAX * CUTS_MAX };

/* Adds a link to each polygon that lies beyond one side of a box. */
static void link_side(navmesh_t *mesh, sector_t *sector, bounds_t box, dir_t dir)
{
    bool upright = dir_dx(dir) != 0, far = dir == DIR_RIGHT || dir == DIR_DOWN;
    vec_t start = {dir == DIR_RIGHT ? box.high.x : box.low.x,
                   dir == DIR_DOWN ? box.high.y : box.low.y};
    vec_t end = upright ? (vec_t){start.x, box.high.y} : (vec_t){box.high.x, start.y};
    while (!vec_equal(start, end)) {
        int32_t x = cell_at(mesh, start.x), y = cell_at(mesh, start.y);
        polygon_id_t to = cell_owner(mesh, x - (upright && !far), y - (!upright && !far));
        vec_t beyond = to.index == NO_POLYGON
                           ? (vec_t){cell_edge(mesh, x + 1), cell_edge(mesh, y + 1)}
                           : mesh_polygon(mesh, to)->box.high;
        vec_t stop = bounds_nearest((bounds_t){start, end}, beyond);
        if (to.index != NO_POLYGON) {
            bool starts_left = dir == DIR_RIGHT || dir == DIR_UP;
            mesh_link_t link = {
                starts_left ? (mesh_portal_t){start, stop} : (mesh_portal_t){stop, start}, to};
            bytes_add(&sector->links, &link, sizeof link);
        }
        start = stop;
    }
}

static int32_t link_count(const sector_t *sector)
{
    return (int32_t)(sector->links.size / sizeof(mesh_link_t));
}

static void add_bridge(const navmesh_t *mesh, sector_t *sector, bridge_t bridge)
{
    const bridge_t *bridges = (const bridge_t *)sector->bridges.data;
    size_t count = sector->bridges.size / sizeof bridge;
    while (count > 0 && bridges[--count].island == bridge.island) {
        if (bridges[count].to.sector == bridge.to.sector &&
            mesh_polygon(mesh, bridges[count].to)->island ==
                mesh_polygon(mesh, bridge.to)->island) {
            return;
        }
    }
    bytes_add(&sector->bridges, &bridge, sizeof bridge);
}

static void fill_island(navmesh_t *mesh, int32_t number, uint16_t first)
{
    sector_t *sector = &mesh->sectors[number];
    uint16_t island = (uint16_t)sector->island_count++, stack[POLYGONS_MAX];
    int32_t count = 0;
    stack[count++] = first;
    sector_polygon(sector, first)->island = island;
    while (count > 0) {
        const polygon_t *polygon = sector_polygon(sector, stack[--count]);
        for (int32_t i = 0; i < polygon->link_count; i++) {
            polygon_id_t to = sector_link_at(sector, polygon->first_link + i)->to;
            if (to.sector < number) {
                add_bridge(mesh, sector, (bridge_t){island, to});
            } else if (to.sector == number &&
                       sector_polygon(sector, to.index)->island == NO_ISLAND) {
                sector_polygon(sector, to.index)->island = island;
                stack[count++] = to.index;
            }
        }
    }
}

void sector_link(navmesh_t *mesh, int32_t number)
{
    sector_t *sector = &mesh->sectors[number];
    sector->links.size = sector->bridges.size = 0;
    sector->island_count = 0;
    for (int32_t i = 0; i < sector_polygon_count(sector); i++) {
        polygon_t *polygon = sector_polygon(sector, i);
        polygon->first_link = link_count(sector);
        for (dir_t dir = DIR_UP; dir < DIR_NONE; dir++) {
            link_side(mesh, sector, polygon->box, dir);
        }
        polygon->link_count = (uint16_t)(link_count(sector) - polygon->first_link);
        polygon->island = NO_ISLAND;
    }
    for (int32_t i = 0; i < sector_polygon_count(sector); i++) {
        if (sector_polygon(sector, i)->island == NO_ISLAND) {
            fill_island(mesh, number, (uint16_t)i);
        }
    }
}
