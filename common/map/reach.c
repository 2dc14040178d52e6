#include "map/reach.h"

#include <assert.h>

void reach_init(reach_t *reach, const maze_t *maze)
{
    assert(maze->width * maze->height <= MAZE_PLAY_TILES_MAX);
    reach->maze = maze;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        reach->steps[i] = OUT_OF_REACH;
    }
}

tile_set_t reach_spread(reach_t *reach, tile_t source)
{
    const maze_t *maze = reach->maze;
    tile_set_t reached = {0};
    if (!maze_is_open(maze, source)) {
        return reached;
    }
    int16_t queue[MAZE_PLAY_TILES_MAX];
    queue[reached.tiles++] = (int16_t)maze_index(maze, source);
    reach->steps[queue[0]] = 0;
    for (int32_t head = 0; head < reached.tiles; head++) {
        tile_t tile = maze_tile_at(maze, queue[head]);
        reached.dots += maze_kind(maze, tile) != TILE_FLOOR;
        int16_t steps = (int16_t)(reach->steps[queue[head]] + 1);
        uint32_t exits = maze_exits(maze, tile);
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            if (!(exits & dir_bit(dir))) {
                continue;
            }
            int32_t index = maze_index(maze, reach_step(maze, tile, dir));
            if (steps < reach->steps[index]) {
                reach->steps[index] = steps;
                queue[reached.tiles++] = (int16_t)index;
            }
        }
    }
    return reached;
}
