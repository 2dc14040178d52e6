/* Covers a sector with rectangles, the fattest first. Open halls become a few large polygons, and
 * the slivers lie along the walls, where few routes go. */
#include "nav/mesh/polygons.h"

enum { SIDE_MAX = SECTOR_TILES * CUTS_MAX };

typedef struct {
    tile_t origin; /* in cells, as is all else here */
    int32_t width, height;
    uint8_t costs[SIDE_MAX][SIDE_MAX]; /* GROUND_WALL once a polygon has the cell */
    /* The side of the largest square of one cost with its top left there, before any was taken. */
    uint8_t squares[SIDE_MAX + 1][SIDE_MAX + 1];
} sheet_t;

/* The right and bottom are just outside it. */
typedef struct {
    int32_t left, top, right, bottom;
} patch_t;

static uint8_t cell_cost(const navmesh_t *mesh, int32_t x, int32_t y)
{
    vec_t corner = {cell_edge(mesh, x), cell_edge(mesh, y)};
    uint8_t cost = ground_cost(&mesh->ground, ground_tile(corner));
    if (cost == GROUND_WALL || mesh->radius == 0) {
        return cost;
    }
    /* No grown wall ends inside a cell, so what holds just inside one corner holds throughout. */
    tile_t first = ground_tile((vec_t){corner.x - mesh->radius, corner.y - mesh->radius});
    tile_t last = ground_tile((vec_t){corner.x + mesh->radius, corner.y + mesh->radius});
    for (tile_t tile = first; tile.y <= last.y; tile.y++) {
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            if (ground_cost(&mesh->ground, tile) == GROUND_WALL) {
                return GROUND_WALL;
            }
        }
    }
    return cost;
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

static void add_polygon(navmesh_t *mesh, sector_t *sector, sheet_t *sheet, patch_t patch)
{
    tile_t at = sheet->origin;
    polygon_t polygon = {
        .box = {{cell_edge(mesh, at.x + patch.left), cell_edge(mesh, at.y + patch.top)},
                {cell_edge(mesh, at.x + patch.right), cell_edge(mesh, at.y + patch.bottom)}},
        .cost = sheet->costs[patch.top][patch.left],
    };
    uint16_t index = (uint16_t)sector_polygon_count(sector);
    for (int32_t y = patch.top; y < patch.bottom; y++) {
        for (int32_t x = patch.left; x < patch.right; x++) {
            sheet->costs[y][x] = GROUND_WALL;
            mesh->owners[(at.y + y) * mesh->columns + at.x + x] = index;
        }
    }
    bytes_add(&sector->polygons, &polygon, sizeof polygon);
}

static void measure_squares(sheet_t *sheet)
{
    for (int32_t y = sheet->height - 1; y >= 0; y--) {
        for (int32_t x = sheet->width - 1; x >= 0; x--) {
            uint8_t cost = sheet->costs[y][x];
            int32_t inner = min_i32(sheet->squares[y + 1][x + 1],
                                    min_i32(sheet->squares[y][x + 1], sheet->squares[y + 1][x]));
            bool joins = inner > 0 && sheet->costs[y][x + 1] == cost &&
                         sheet->costs[y + 1][x] == cost && sheet->costs[y + 1][x + 1] == cost;
            sheet->squares[y][x] = (uint8_t)(cost == GROUND_WALL ? 0 : joins ? inner + 1 : 1);
        }
    }
}

void sector_carve(navmesh_t *mesh, int32_t number)
{
    int32_t side = SECTOR_TILES * mesh->cut_count;
    tile_t at = {number % mesh->sectors_across * side, number / mesh->sectors_across * side};
    sheet_t sheet = {.origin = at,
                     .width = min_i32(side, mesh->columns - at.x),
                     .height = min_i32(side, mesh->rows - at.y)};
    for (int32_t y = 0; y < sheet.height; y++) {
        for (int32_t x = 0; x < sheet.width; x++) {
            sheet.costs[y][x] = cell_cost(mesh, at.x + x, at.y + y);
            mesh->owners[(at.y + y) * mesh->columns + at.x + x] = NO_POLYGON;
        }
    }
    sector_t *sector = &mesh->sectors[number];
    sector->polygons.size = 0;
    measure_squares(&sheet);
    for (int32_t seed = side / 2; seed > 0; seed = seed * 2 / 3) {
        for (int32_t y = 0; y + seed <= sheet.height; y++) {
            for (int32_t x = 0; x + seed <= sheet.width; x++) {
                uint8_t cost = sheet.costs[y][x];
                patch_t patch = {x, y, x + seed, y + seed};
                if (cost != GROUND_WALL && sheet.squares[y][x] >= seed &&
                    is_all(&sheet, patch, cost)) {
                    add_polygon(mesh, sector, &sheet, grow(&sheet, patch, cost));
                }
            }
        }
    }
}
