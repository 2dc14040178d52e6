#include "data/mazes.h"

#include "data/embedded.h"

int32_t shipped_maze_count(void)
{
    return EMBEDDED_MAZES.count;
}

const char *shipped_maze_name(int32_t index)
{
    return embedded_maze_name(&EMBEDDED_MAZES, index);
}

maze_t *shipped_maze(const char *name)
{
    return embedded_maze(&EMBEDDED_MAZES, name);
}
