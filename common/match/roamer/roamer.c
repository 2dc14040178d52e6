#include "match/roamer/roamer.h"

#include "base/alloc.h"

#include <stdlib.h>

struct roamer {
    const maze_t *maze;
};

roamer_t *roamer_create(const maze_t *maze)
{
    roamer_t *roamer = alloc_zeroed(1, sizeof *roamer);
    roamer->maze = maze;
    return roamer;
}

void roamer_destroy(roamer_t *roamer)
{
    free(roamer);
}

dir_t roamer_choose(roamer_t *roamer, const sight_t *sight, bot_level_t level)
{
    (void)roamer;
    (void)level;
    return sight->stick;
}
