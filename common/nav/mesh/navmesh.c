#include "nav/mesh/navmesh.h"

#include "nav/mesh/polygons.h"

#include "base/alloc.h"

#include <assert.h>

enum { SPARE_POLYGONS = 256, SPARE_LINKS = 4 * SPARE_POLYGONS, SPARE_BRIDGES = 16 };

static void choose_cuts(navmesh_t *mesh)
{
    int32_t part = mesh->radius % FIXED_ONE, near = min_i32(part, FIXED_ONE - part);
    mesh->cut_count = part == 0 ? 1 : part == FIXED_ONE / 2 ? 2 : 3;
    mesh->cuts[1] = near;
    mesh->cuts[2] = FIXED_ONE - near;
}

navmesh_t *navmesh_begin(const maze_t *maze, int32_t radius)
{
    assert(radius >= 0 && radius <= NAVMESH_RADIUS_MAX);
    navmesh_t *mesh = alloc_zeroed(1, sizeof *mesh);
    mesh->ground = ground_of_maze(maze);
    mesh->radius = radius;
    choose_cuts(mesh);
    mesh->columns = maze->width * mesh->cut_count;
    mesh->rows = maze->height * mesh->cut_count;
    mesh->owners = alloc_zeroed((size_t)mesh->columns * (size_t)mesh->rows, sizeof *mesh->owners);
    mesh->sectors_across = (maze->width + SECTOR_TILES - 1) / SECTOR_TILES;
    mesh->sector_count = (maze->height + SECTOR_TILES - 1) / SECTOR_TILES * mesh->sectors_across;
    mesh->sectors = alloc_zeroed((size_t)mesh->sector_count, sizeof *mesh->sectors);
    for (int32_t i = 0; i < mesh->sector_count; i++) {
        mesh->sectors[i].needs_carving = true;
    }
    return mesh;
}

navmesh_t *navmesh_create(const maze_t *maze, int32_t radius)
{
    navmesh_t *mesh = navmesh_begin(maze, radius);
    navmesh_refresh(mesh);
    return mesh;
}

void navmesh_destroy(navmesh_t *mesh)
{
    for (int32_t i = 0; i < mesh->sector_count; i++) {
        bytes_free(&mesh->sectors[i].polygons);
        bytes_free(&mesh->sectors[i].links);
        bytes_free(&mesh->sectors[i].bridges);
    }
    open_list_free(&mesh->open);
    alloc_free(mesh->corners);
    alloc_free(mesh->corridor);
    alloc_free(mesh->nodes);
    alloc_free(mesh->regions);
    alloc_free(mesh->sectors);
    alloc_free(mesh->owners);
    ground_free(&mesh->ground);
    alloc_free(mesh);
}

const ground_t *navmesh_ground(const navmesh_t *mesh)
{
    return &mesh->ground;
}

static void make_spare(bytes_t *array, size_t size)
{
    if (array->capacity < array->size + size) {
        array->capacity = array->size + size;
        array->data = alloc_resize(array->data, array->capacity, 1);
    }
}

void navmesh_expect_change(navmesh_t *mesh, tile_t tile)
{
    if (ground_contains(&mesh->ground, tile)) {
        sector_t *sector =
            &mesh->sectors[tile.y / SECTOR_TILES * mesh->sectors_across + tile.x / SECTOR_TILES];
        make_spare(&sector->polygons, SPARE_POLYGONS * sizeof(polygon_t));
        make_spare(&sector->links, SPARE_LINKS * sizeof(mesh_link_t));
        make_spare(&sector->bridges, SPARE_BRIDGES * sizeof(bridge_t));
    }
}

int32_t navmesh_radius(const navmesh_t *mesh)
{
    return mesh->radius;
}

void navmesh_set_cost(navmesh_t *mesh, tile_t tile, uint8_t cost)
{
    if (!ground_set_cost(&mesh->ground, tile, cost)) {
        return;
    }
    int32_t reach = (mesh->radius + FIXED_ONE - 1) / FIXED_ONE;
    int32_t right = min_i32(tile.x + reach, mesh->ground.width - 1) / SECTOR_TILES;
    int32_t bottom = min_i32(tile.y + reach, mesh->ground.height - 1) / SECTOR_TILES;
    for (int32_t y = max_i32(tile.y - reach, 0) / SECTOR_TILES; y <= bottom; y++) {
        for (int32_t x = max_i32(tile.x - reach, 0) / SECTOR_TILES; x <= right; x++) {
            mesh->sectors[y * mesh->sectors_across + x].needs_carving = true;
        }
    }
}

static void unlink_around(navmesh_t *mesh, int32_t number)
{
    int32_t across = mesh->sectors_across;
    mesh->sectors[number].needs_linking = true;
    for (dir_t dir = DIR_UP; dir < DIR_NONE; dir++) {
        tile_t next = tile_step((tile_t){number % across, number / across}, dir, 1);
        if (next.x >= 0 && next.x < across && next.y >= 0 && next.y * across < mesh->sector_count) {
            mesh->sectors[next.y * across + next.x].needs_linking = true;
        }
    }
}

static int32_t find_region(int32_t *regions, int32_t island)
{
    while (regions[island] != island) {
        regions[island] = regions[regions[island]];
        island = regions[island];
    }
    return island;
}

/* This takes in the whole map, but only a few islands for each sector. */
static void join_islands(navmesh_t *mesh, int32_t island_count)
{
    int32_t *regions = mesh->regions;
    for (int32_t i = 0; i < island_count; i++) {
        regions[i] = i;
    }
    for (int32_t i = 0; i < mesh->sector_count; i++) {
        const sector_t *sector = &mesh->sectors[i];
        for (size_t j = 0; j < sector->bridges.size / sizeof(bridge_t); j++) {
            bridge_t bridge = ((const bridge_t *)sector->bridges.data)[j];
            int32_t there = find_region(regions, mesh_island(mesh, bridge.to));
            regions[find_region(regions, sector->first_island + bridge.island)] = there;
        }
    }
    for (int32_t i = 0; i < island_count; i++) {
        regions[i] = find_region(regions, i);
    }
}

/* A search follows each link at most once, so with this much it never allocates. There is some to
 * spare, so that a refresh seldom has to either. */
static void reserve_for_searches(navmesh_t *mesh, size_t link_count)
{
    if (mesh->polygon_count > mesh->node_capacity) {
        mesh->node_capacity = mesh->polygon_count + mesh->polygon_count / 8 + SPARE_POLYGONS;
        size_t capacity = (size_t)mesh->node_capacity;
        alloc_free(mesh->nodes);
        mesh->nodes = alloc_zeroed(capacity, sizeof *mesh->nodes);
        mesh->corridor = alloc_resize(mesh->corridor, capacity, sizeof *mesh->corridor);
        mesh->corners = alloc_resize(mesh->corners, capacity, sizeof *mesh->corners);
        mesh->regions = alloc_resize(mesh->regions, capacity, sizeof *mesh->regions);
    }
    if (link_count >= mesh->open.capacity) {
        open_list_reserve(&mesh->open, link_count + link_count / 8 + SPARE_LINKS);
    }
}

/* Returns how many it carved. */
static int32_t carve_sectors(navmesh_t *mesh, int32_t most)
{
    int32_t carved = 0;
    for (int32_t i = 0; i < mesh->sector_count && carved < most; i++) {
        if (mesh->sectors[i].needs_carving) {
            sector_carve(mesh, i);
            unlink_around(mesh, i);
            mesh->sectors[i].needs_carving = false;
            mesh->needs_numbering = true;
            carved++;
        }
    }
    return carved;
}

static void link_sectors(navmesh_t *mesh, int32_t most)
{
    for (int32_t i = 0; i < mesh->sector_count && most > 0; i++) {
        if (mesh->sectors[i].needs_linking) {
            sector_link(mesh, i);
            mesh->sectors[i].needs_linking = false;
            most--;
        }
    }
}

void navmesh_build_share(navmesh_t *mesh, int32_t shares)
{
    int32_t most = (2 * mesh->sector_count + shares - 1) / shares;
    link_sectors(mesh, most - carve_sectors(mesh, most));
}

int32_t navmesh_refresh(navmesh_t *mesh)
{
    int32_t carved = carve_sectors(mesh, INT32_MAX), island_count = 0;
    if (!mesh->needs_numbering) {
        return 0;
    }
    link_sectors(mesh, INT32_MAX);
    mesh->needs_numbering = false;
    size_t link_count = 0;
    mesh->polygon_count = 0;
    for (int32_t i = 0; i < mesh->sector_count; i++) {
        sector_t *sector = &mesh->sectors[i];
        sector->first_polygon = mesh->polygon_count;
        sector->first_island = island_count;
        mesh->polygon_count += sector_polygon_count(sector);
        island_count += sector->island_count;
        link_count += sector->links.size / sizeof(mesh_link_t);
    }
    reserve_for_searches(mesh, link_count);
    join_islands(mesh, island_count);
    return carved;
}

bool navmesh_snap(const navmesh_t *mesh, vec_t *point, int32_t reach)
{
    polygon_id_t id;
    if (mesh_locate(mesh, *point, &id)) {
        return true;
    }
    const vec_t from = *point;
    bounds_t area = bounds_around(from, reach + 1);
    int64_t least = square_of(reach) + 1;
    for (int32_t y = cell_at(mesh, area.low.y); y <= cell_at(mesh, area.high.y); y++) {
        for (int32_t x = cell_at(mesh, area.low.x); x <= cell_at(mesh, area.high.x); x++) {
            id = cell_owner(mesh, x, y);
            if (id.index == NO_POLYGON) {
                continue;
            }
            vec_t nearest = bounds_nearest(mesh_polygon(mesh, id)->box, from);
            if (vec_distance_squared(nearest, from) < least) {
                least = vec_distance_squared(nearest, from);
                *point = nearest;
            }
        }
    }
    return least <= square_of(reach);
}

static bool touch(bounds_t a, bounds_t b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

int32_t navmesh_polygons_in(const navmesh_t *mesh, bounds_t area, bounds_t *boxes, int32_t most)
{
    const int32_t side = SECTOR_TILES * FIXED_ONE;
    int32_t count = 0;
    for (int32_t number = 0; number < mesh->sector_count; number++) {
        const sector_t *sector = &mesh->sectors[number];
        vec_t low = {number % mesh->sectors_across * side, number / mesh->sectors_across * side};
        if (!touch(area, (bounds_t){low, {low.x + side, low.y + side}})) {
            continue;
        }
        for (int32_t i = 0; i < sector_polygon_count(sector) && count < most; i++) {
            if (touch(area, sector_polygon(sector, i)->box)) {
                boxes[count++] = sector_polygon(sector, i)->box;
            }
        }
    }
    return count;
}
