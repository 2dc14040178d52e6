#include "map/dots.h"

dots_t dots_of_maze(const maze_t *maze)
{
    dots_t dots = {0};
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        uint8_t kind = maze->tiles[i] & TILE_KIND_MASK;
        if (kind == TILE_DOT || kind == TILE_PELLET) {
            dots_flip(&dots, dot_index(maze, (tile_t){i % maze->width, i / maze->width}));
        }
    }
    return dots;
}
