#include "client/core/scene.h"

void scene_free(scene_t *scene)
{
    maze_destroy(scene->maze);
    scene->maze = NULL;
    scene->maze_serial = 0;
}

int32_t view_seat_actor(const view_t *view, int32_t seat)
{
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        if (view_has_actor(view, actor) && view->actors[actor].seat == seat) {
            return actor;
        }
    }
    return NO_ACTOR;
}
