#include "client/render/draw/accessibility.h"

#include "client/render/draw/shapes.h"

/* After this long without a blue ghost, the next one belongs to another fright. */
enum { SAME_FRIGHT_FRAMES = 30 };

static accessibility_t chosen;

static struct {
    bool warned;
    int32_t turn, frame;
} fright;

void accessibility_choose(accessibility_t settings)
{
    chosen = settings;
}

accessibility_t accessibility_now(void)
{
    return chosen;
}

double accessibility_pulse(double cycles)
{
    return chosen.reduced_flash ? 0.5 : pulse(cycles);
}

bool accessibility_fright_warning(const scene_t *scene)
{
    const view_t *view = &scene->view;
    int32_t gap = view->frame - fright.frame;
    bool same = view->turn == fright.turn && gap > -SAME_FRIGHT_FRAMES && gap < SAME_FRIGHT_FRAMES;
    for (int32_t i = 0; i < scene->event_count; i++) {
        same &= scene->events[i].event.kind != EVENT_PELLET;
    }
    fright.warned = view->flash || (same && fright.warned);
    fright.turn = view->turn;
    fright.frame = view->frame;
    return chosen.reduced_flash ? fright.warned : view->flash;
}
