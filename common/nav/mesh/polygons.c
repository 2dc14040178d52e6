/* Builds one sector in two steps. Carving covers it with rectangles, the widest first, so open
 * halls become a few large polygons, and the thin ones lie along the walls, where few routes go.
 * Linking then finds the edges that polygons share, and which polygons are connected. */
#include "nav/mesh/polygons.h"

#include <string.h>

enum { SIDE_MAX = SECTOR_TILES * CUTS_MAX };

_Static_assert(NO_POLYGON == UINT16_MAX && GROUND_WALL == 0, "rows are cleared by the byte");

typedef struct {
    tile_t origin; /* in cells, as is all else here */
    int32_t width, height;
    uint8_t costs[SIDE_MAX][SIDE_MAX]; /* GROUND_WALL once a polygon has the cell */
    /* The side of the largest square of one cost with its top left there, before any was taken. */
    uint8_t squares[SIDE_MAX + 1][SIDE_MAX + 1];
    int32_t largest[SIDE_MAX]; /* of those, by row */
    int32_t left[SIDE_MAX];    /* cells that are yet to be taken, by row */
} sheet_t;

/* The right and bottom are just outside it. */
typedef struct {
    int32_t left, top, right, bottom;
} patch_t;

/* Along one axis: the tile that holds a cell, and those that an agent in it may touch. */
typedef struct {
    int32_t own, first, last;
} cover_t;

/* No grown wall ends inside a cell, so what holds just inside one corner holds throughout. */
static cover_t cover_of(const struct navmesh *mesh, int32_t cell)
{
    int32_t edge = cell_edge(mesh, cell);
    return (cover_t){edge >> FIXED_BITS, (edge - mesh->radius) >> FIXED_BITS,
                     (edge + mesh->radius) >> FIXED_BITS};
}

/* Whether any cell of the row is free. The tiles that its cells touch are looked at only once. */
static bool price_row(const ground_t *ground, const cover_t *columns, int32_t count, cover_t down,
                      uint8_t *costs)
{
    uint8_t tiles[SECTOR_TILES + 2 * (NAVMESH_RADIUS_MAX / FIXED_ONE + 1)] = {0};
    const int32_t first = columns[0].first;
    bool any = false;
    for (int32_t x = first; x <= columns[count - 1].last; x++) {
        uint8_t cost = ground_cost(ground, (tile_t){x, down.own});
        for (int32_t y = down.first; y <= down.last && cost != GROUND_WALL; y++) {
            cost = ground_cost(ground, (tile_t){x, y}) == GROUND_WALL ? GROUND_WALL : cost;
        }
        tiles[x - first] = cost;
        any |= cost != GROUND_WALL;
    }
    for (int32_t i = 0; any && i < count; i++) {
        const cover_t across = columns[i];
        bool is_free = tiles[across.first - first] && tiles[across.last - first];
        for (int32_t x = across.first + 1; x < across.last; x++) {
            is_free = is_free && tiles[x - first];
        }
        costs[i] = is_free ? tiles[across.own - first] : GROUND_WALL;
    }
    return any;
}

static bool is_all(const sheet_t *sheet, patch_t patch, uint8_t cost)
{
    if (patch.left < 0 || patch.top < 0 || patch.right > sheet->width ||
        patch.bottom > sheet->height) {
        return false;
    }
    /* Backward, because the scan has seen the top left already and so a miss is seldom there. */
    for (int32_t y = patch.bottom - 1; y >= patch.top; y--) {
        for (int32_t x = patch.right - 1; x >= patch.left; x--) {
            if (sheet->costs[y][x] != cost) {
                return false;
            }
        }
    }
    return true;
}

static patch_t grow(const sheet_t *sheet, patch_t p, uint8_t cost)
{
    for (bool grew = true; grew;) {
        bool wider = is_all(sheet, (patch_t){p.right, p.top, p.right + 1, p.bottom}, cost);
        p.right += wider;
        bool taller = is_all(sheet, (patch_t){p.left, p.bottom, p.right, p.bottom + 1}, cost);
        p.bottom += taller;
        grew = wider || taller;
    }
    return p;
}

static void add_polygon(struct navmesh *mesh, sector_t *sector, sheet_t *sheet, patch_t patch)
{
    tile_t at = sheet->origin;
    polygon_t polygon = {
        .box = {{cell_edge(mesh, at.x + patch.left), cell_edge(mesh, at.y + patch.top)},
                {cell_edge(mesh, at.x + patch.right), cell_edge(mesh, at.y + patch.bottom)}},
        .cost = sheet->costs[patch.top][patch.left],
    };
    uint16_t index = (uint16_t)sector_polygon_count(sector);
    const size_t width = (size_t)(patch.right - patch.left);
    for (int32_t y = patch.top; y < patch.bottom; y++) {
        sheet->left[y] -= patch.right - patch.left;
        memset(&sheet->costs[y][patch.left], GROUND_WALL, width);
        uint16_t *owners = &mesh->owners[(at.y + y) * mesh->columns + at.x + patch.left];
        for (size_t x = 0; x < width; x++) {
            owners[x] = index;
        }
    }
    bytes_add(&sector->polygons, &polygon, sizeof polygon);
}

/* The rows below have been measured. */
static void measure_squares(sheet_t *sheet, int32_t y)
{
    const uint8_t *costs = sheet->costs[y], *below = sheet->squares[y + 1];
    int32_t side = 0, largest = 0, left = 0;
    for (int32_t x = sheet->width - 1; x >= 0; x--) {
        uint8_t cost = costs[x];
        int32_t inner = min_i32(side, min_i32(below[x], below[x + 1]));
        bool joins = inner > 0 && costs[x + 1] == cost && sheet->costs[y + 1][x] == cost &&
                     sheet->costs[y + 1][x + 1] == cost;
        side = cost == GROUND_WALL ? 0 : joins ? inner + 1 : 1;
        sheet->squares[y][x] = (uint8_t)side;
        largest = max_i32(largest, side);
        left += cost != GROUND_WALL;
    }
    sheet->largest[y] = largest;
    sheet->left[y] = left;
}

/* Grows a polygon from each free square of that side whose top is on the row. */
static void carve_row(struct navmesh *mesh, sector_t *sector, sheet_t *sheet, int32_t y,
                      int32_t side)
{
    for (int32_t x = 0; x + side <= sheet->width; x++) {
        uint8_t cost = sheet->costs[y][x];
        patch_t patch = {x, y, x + side, y + side};
        if (cost != GROUND_WALL && sheet->squares[y][x] >= side && is_all(sheet, patch, cost)) {
            add_polygon(mesh, sector, sheet, grow(sheet, patch, cost));
        }
    }
}

void sector_carve(struct navmesh *mesh, int32_t number)
{
    int32_t side = SECTOR_TILES * mesh->cut_count;
    tile_t at = {number % mesh->sectors_across * side, number / mesh->sectors_across * side};
    sheet_t sheet = {.origin = at,
                     .width = min_i32(side, mesh->columns - at.x),
                     .height = min_i32(side, mesh->rows - at.y)};
    cover_t columns[SIDE_MAX] = {0};
    for (int32_t x = 0; x < sheet.width; x++) {
        columns[x] = cover_of(mesh, at.x + x);
    }
    for (int32_t y = sheet.height - 1; y >= 0; y--) {
        memset(&mesh->owners[(at.y + y) * mesh->columns + at.x], UINT8_MAX,
               (size_t)sheet.width * sizeof *mesh->owners);
        if (price_row(&mesh->ground, columns, sheet.width, cover_of(mesh, at.y + y),
                      sheet.costs[y])) {
            measure_squares(&sheet, y);
        }
    }
    sector_t *sector = &mesh->sectors[number];
    sector->polygons.size = 0;
    for (int32_t seed = side / 2; seed > 0; seed = seed * 2 / 3) {
        for (int32_t y = 0; y + seed <= sheet.height; y++) {
            if (min_i32(sheet.largest[y], sheet.left[y]) >= seed) {
                carve_row(mesh, sector, &sheet, y, seed);
            }
        }
    }
}

enum { NO_ISLAND = UINT16_MAX, POLYGONS_MAX = SECTOR_TILES * SECTOR_TILES * CUTS_MAX * CUTS_MAX };

/* Adds a link to each polygon that lies beyond one side of a box. */
static void link_side(struct navmesh *mesh, sector_t *sector, bounds_t box, dir_t dir)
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

static void add_bridge(const struct navmesh *mesh, sector_t *sector, bridge_t bridge)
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

static void fill_island(struct navmesh *mesh, int32_t number, uint16_t first)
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

void sector_link(struct navmesh *mesh, int32_t number)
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

/* A point on the line between cells belongs to those on both sides. */
bool mesh_locate(const struct navmesh *mesh, vec_t point, polygon_id_t *id)
{
    if (point.x < 0 || point.y < 0) {
        return false;
    }
    for (int32_t i = 0; i < 4; i++) {
        *id = cell_owner(mesh, cell_at(mesh, point.x - i % 2), cell_at(mesh, point.y - i / 2));
        if (id->index != NO_POLYGON) {
            return true;
        }
    }
    return false;
}
