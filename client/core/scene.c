#include "client/core/scene.h"

void scene_free(scene_t *scene)
{
    maze_destroy(scene->maze);
    scene->maze = NULL;
    scene->maze_serial = 0;
}
