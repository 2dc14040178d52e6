#include "client/render/draw/wall_shape.h"

#define HALF_TILE (TILE_PIXELS / 2.0)
#define SPINE_TO_OUTLINE 1.15
#define POST_HALF_SIDE 1.0 /* a lone block is drawn larger, so that it is not taken for a dot */

static const tile_t AROUND[8] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                 {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static bool is_hollow(const maze_t *maze, tile_t tile)
{
    return maze_kind(maze, tile) != TILE_WALL;
}

extent_t wall_extent(const maze_t *maze)
{
    bool across = false;
    bool down = false;
    for (int32_t y = 0; y < maze->height; y++) {
        across |= is_hollow(maze, (tile_t){0, y}) || is_hollow(maze, (tile_t){maze->width - 1, y});
    }
    for (int32_t x = 0; x < maze->width; x++) {
        down |= is_hollow(maze, (tile_t){x, 0}) || is_hollow(maze, (tile_t){x, maze->height - 1});
    }
    return (extent_t){{-across, -down}, maze->width + 2 * across, maze->height + 2 * down};
}

static tile_t neighbour(tile_t tile, int32_t way)
{
    return (tile_t){tile.x + AROUND[way].x, tile.y + AROUND[way].y};
}

bool wall_stands_at(const maze_t *maze, tile_t tile)
{
    if (maze_contains(maze, tile)) {
        return !is_hollow(maze, tile);
    }
    bool beside_floor = false;
    for (int32_t way = 0; way < 8; way++) {
        beside_floor |= is_hollow(maze, neighbour(tile, way));
    }
    return beside_floor && !maze_exits(maze, tile);
}

uint8_t wall_joins(const maze_t *maze, tile_t tile)
{
    uint32_t joins = 0;
    for (int32_t way = 0; way < 8; way++) {
        joins |= (uint32_t)wall_stands_at(maze, neighbour(tile, way)) << way;
    }
    /* A corner counts only between two sides: walls that merely touch there stay apart. */
    uint32_t corners = (joins << 1) & (joins >> 1 | joins << 7) & 0xAA;
    return (uint8_t)(joins & (0x55 | corners));
}

static bool has(uint8_t joins, int32_t way)
{
    return joins >> (way % 8) & 1;
}

/* The distance from the spine into the gap that opens clockwise from an arm along +x, and that
 * ends at the next arm, so many quarter turns on. */
static double gap_distance(vec2f_t point, int32_t quarters)
{
    switch (quarters) {
    case 1:
        return HALF_TILE - vec_length(vec_minus(point, (vec2f_t){HALF_TILE, HALF_TILE}));
    case 2:
        return point.y;
    case 3:
        return vec_length(vec_minus(point, (vec2f_t){HALF_TILE, -HALF_TILE})) - HALF_TILE;
    default:
        return vec_length((vec2f_t){fmin(point.x, 0), point.y});
    }
}

double wall_distance(uint8_t joins, vec2f_t point)
{
    if (joins == 0) {
        vec2f_t out = {fabs(point.x) - POST_HALF_SIDE, fabs(point.y) - POST_HALF_SIDE};
        return vec_length((vec2f_t){fmax(out.x, 0), fmax(out.y, 0)}) - SPINE_TO_OUTLINE;
    }
    double distance = -HALF_TILE;
    for (int32_t way = 0; way < 8; way += 2) {
        if (has(joins, way) && !has(joins, way + 1)) {
            int32_t quarters = 1;
            while (!has(joins, way + 2 * quarters)) {
                quarters++;
            }
            distance = fmax(distance, gap_distance(point, quarters));
        }
        point = (vec2f_t){point.y, -point.x};
    }
    return distance - SPINE_TO_OUTLINE;
}
