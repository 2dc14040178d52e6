#include "client/render/draw/throng_art.h"

#include "base/numbers.h"
#include "client/render/draw/accessibility.h"
#include "client/render/draw/palette.h"

typedef enum { COAT_HUNTING, COAT_EMERGING, COAT_BLUE, COAT_WHITE, COAT_RIMMED, COAT_NONE } coat_t;

enum { WAGS = 2 };

/* A drop with a tail, where a leader has a skirt. */
static void add_wisp(raster_t *raster, int32_t wag)
{
    double side = wag ? 1 : -1;
    raster_disc(raster, (vec2f_t){0, -0.14}, 0.84);
    raster_taper(raster, (vec2f_t){0, 0.1}, 0.7, (vec2f_t){0.5 * side, 1.02}, 0.1);
}

static void paint_coat(raster_t *raster, coat_t coat, int32_t wag)
{
    /* The dark rim keeps those in a crowd apart. */
    if (coat != COAT_EMERGING) {
        add_wisp(raster, wag);
        raster_glow(raster, COLOUR_NIGHT);
        raster_fill(raster, coat == COAT_HUNTING ? COLOUR_THRONG
                            : coat == COAT_WHITE ? COLOUR_TEXT
                                                 : COLOUR_FRIGHT);
    }
    if (coat != COAT_HUNTING && coat != COAT_WHITE) {
        add_wisp(raster, wag);
        raster_hollow(raster, coat == COAT_RIMMED ? 0.3 : 0.12);
        raster_fill(raster, coat == COAT_EMERGING ? COLOUR_THRONG
                            : coat == COAT_RIMMED ? COLOUR_TEXT
                                                  : COLOUR_FRIGHT_RIM);
    }
}

static void paint_wisp(raster_t *raster, int32_t variant)
{
    dir_t dir = (dir_t)(variant / WAGS % STICKS);
    coat_t coat = (coat_t)(variant / WAGS / STICKS);
    if (coat != COAT_NONE) {
        paint_coat(raster, coat, variant % WAGS);
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        vec2f_t eye = {side * 0.34 + stick_dx(dir) * 0.2, -0.18 + stick_dy(dir) * 0.2};
        raster_disc(raster, eye, coat == COAT_HUNTING || coat == COAT_NONE ? 0.24 : 0.17);
    }
    raster_fill(raster, coat == COAT_WHITE      ? COLOUR_DANGER
                        : coat == COAT_EMERGING ? COLOUR_THRONG
                                                : COLOUR_WHITE);
}

static coat_t coat_of(figure_kind_t kind, bool flashing)
{
    if (kind == FIGURE_BLUE) {
        return !flashing ? COAT_BLUE : accessibility_now().reduced_flash ? COAT_RIMMED : COAT_WHITE;
    }
    return kind == FIGURE_EMERGING ? COAT_EMERGING : kind == FIGURE_EYES ? COAT_NONE : COAT_HUNTING;
}

void throng_art_ghost(const canvas_t *canvas, figure_kind_t kind, pose_t pose, bool flashing)
{
    int32_t look = (int32_t)coat_of(kind, flashing) * STICKS + (int32_t)pose.dir;
    canvas_figure(canvas, paint_wisp, look * WAGS + (pose.cycle - floor(pose.cycle) > 0.5), pose.at,
                  pose.size, COLOUR_WHITE);
}

/* A bumper, with nothing sharp on it, since it does no harm. */
static void paint_blocker(raster_t *raster, int32_t variant)
{
    (void)variant;
    const vec2f_t centre = {0, 0};
    raster_disc(raster, centre, 1);
    raster_fill(raster, 0xFF1D2238);
    raster_disc(raster, centre, 1);
    raster_hollow(raster, 0.11);
    raster_fill(raster, COLOUR_BLOCKER);
    raster_disc(raster, centre, 0.66);
    raster_hollow(raster, 0.08);
    raster_disc(raster, centre, 0.3);
    raster_fill(raster, colour_mix(0xFF1D2238, COLOUR_BLOCKER, 0.55));
}

void throng_art_blocker(const canvas_t *canvas, vec2f_t at, double radius)
{
    canvas_figure(canvas, paint_blocker, 0, at, 2 * radius, COLOUR_WHITE);
}
