#include "client/python/native/planes.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_PLANES = PLANE_PELLET + 1 };

struct planes {
    int32_t width, height; /* with the margin */
    uint8_t *cells;        /* KEPT_PLANES of that size */
    dots_t drawn;
    int32_t dot_words;
    int32_t *dot_cells; /* by dot_index() */
    dots_t sides[2];    /* the pellets of each */
};

typedef struct {
    tile_t corner;
    int32_t width, height;
    uint8_t *out;
} window_t;

static int32_t cell_of(const planes_t *planes, plane_t plane, tile_t tile)
{
    return ((int32_t)plane * planes->height + tile.y + WINDOW_RADIUS) * planes->width + tile.x +
           WINDOW_RADIUS;
}

static bool is_wall(const maze_t *maze, tile_t tile)
{
    if (maze_contains(maze, tile)) {
        return !maze_is_open(maze, tile);
    }
    return !maze_row_wraps(maze, tile.y) && !maze_column_wraps(maze, tile.x);
}

planes_t *planes_create(const maze_t *maze)
{
    planes_t *planes = alloc_zeroed(1, sizeof *planes);
    planes->width = maze->width + 2 * WINDOW_RADIUS;
    planes->height = maze->height + 2 * WINDOW_RADIUS;
    planes->cells = alloc_zeroed((size_t)planes->width * (size_t)planes->height, KEPT_PLANES);
    planes->dot_words = (dot_index_count(maze) + 31) / 32;
    planes->dot_cells = alloc_zeroed((size_t)dot_index_count(maze), sizeof *planes->dot_cells);
    for (int32_t y = -WINDOW_RADIUS; y < maze->height + WINDOW_RADIUS; y++) {
        for (int32_t x = -WINDOW_RADIUS; x < maze->width + WINDOW_RADIUS; x++) {
            tile_t tile = {x, y};
            planes->cells[cell_of(planes, PLANE_WALL, tile)] = is_wall(maze, tile);
            if (maze_kind(maze, tile) == TILE_DOT) {
                planes->dot_cells[dot_index(maze, tile)] = cell_of(planes, PLANE_DOT, tile);
            } else if (maze_kind(maze, tile) == TILE_PELLET) {
                planes->dot_cells[dot_index(maze, tile)] = cell_of(planes, PLANE_PELLET, tile);
                dots_flip(&planes->sides[(maze_tile(maze, tile) & MARK_SECOND_SIDE) != 0],
                          dot_index(maze, tile));
            }
        }
    }
    return planes;
}

void planes_destroy(planes_t *planes)
{
    if (planes) {
        free(planes->cells);
        free(planes->dot_cells);
        free(planes);
    }
}

/* A rival's pellets are left out, since they are only floor to the player. */
static void update_dots(planes_t *planes, const sight_t *sight)
{
    uint32_t hide_first = sight_is_rivals_side(sight, 0) ? UINT32_MAX : 0;
    uint32_t hide_second = sight_is_rivals_side(sight, 1) ? UINT32_MAX : 0;
    for (int32_t word = 0; word < planes->dot_words; word++) {
        uint32_t shown = sight->observation.dots->words[word] &
                         ~(planes->sides[0].words[word] & hide_first) &
                         ~(planes->sides[1].words[word] & hide_second);
        for (uint32_t changed = shown ^ planes->drawn.words[word]; changed;
             changed &= changed - 1) {
            planes->cells[planes->dot_cells[32 * word + __builtin_ctz(changed)]] ^= 1;
        }
        planes->drawn.words[word] = shown;
    }
}

static void mark(const window_t *window, plane_t plane, tile_t tile)
{
    int32_t x = tile.x - window->corner.x, y = tile.y - window->corner.y;
    if (x >= 0 && y >= 0 && x < window->width && y < window->height) {
        window->out[((int32_t)plane * window->height + y) * window->width + x] = 1;
    }
}

static void mark_what_moves(const window_t *window, const sight_t *sight)
{
    static const plane_t role_planes[] = {[ROLE_THREAT] = PLANE_THREAT,
                                          [ROLE_PREY] = PLANE_PREY,
                                          [ROLE_BYSTANDER] = PLANE_BYSTANDER,
                                          [ROLE_BLOCKER] = PLANE_WALL};
    const observation_t *observation = &sight->observation;
    for (const sighting_t *other = sight->others; other < sight->others + sight->count; other++) {
        mark(window, role_planes[other->role], other->tile);
    }
    for (int32_t door = 0; door < sight->maze->door_count; door++) {
        if (observation->shut_doors >> door & 1) {
            mark(window, PLANE_WALL, sight->maze->doors[door].tile);
        }
    }
    if (observation->fruit) {
        mark(window, PLANE_FRUIT, pixel_tile(sight->maze->fruit));
    }
    for (int32_t i = 0; i < LURES_AT_ONCE; i++) {
        if (observation->lures.items[i].stage == LURE_ACTIVE) {
            mark(window, PLANE_LURE, observation->lures.items[i].tile);
        }
    }
}

/* Inlined, so that a row of the player's window is copied without a call. */
__attribute__((always_inline)) static inline void draw(planes_t *planes, const sight_t *sight,
                                                       window_t window)
{
    update_dots(planes, sight);
    uint8_t *row = window.out;
    size_t stride = (size_t)planes->width;
    for (plane_t plane = 0; (int)plane < KEPT_PLANES; plane++) {
        const uint8_t *kept = planes->cells + cell_of(planes, plane, window.corner);
        for (int32_t y = 0; y < window.height; y++, row += window.width, kept += stride) {
            memcpy(row, kept, (size_t)window.width);
        }
    }
    memset(row, 0, (size_t)window.width * (size_t)window.height * (PLANES - KEPT_PLANES));
    mark_what_moves(&window, sight);
}

void planes_draw_window(planes_t *planes, const sight_t *sight, uint8_t *out)
{
    tile_t corner = {sight->here.x - WINDOW_RADIUS, sight->here.y - WINDOW_RADIUS};
    draw(planes, sight, (window_t){corner, WINDOW_SIDE, WINDOW_SIDE, out});
}

void planes_draw_maze(planes_t *planes, const sight_t *sight, uint8_t *out)
{
    draw(planes, sight, (window_t){{0, 0}, sight->maze->width, sight->maze->height, out});
}
