#include "client/render/draw/throng_art.h"

#include "client/render/draw/accessibility.h"
#include "client/render/draw/palette.h"

typedef enum { BODY_HUNTING, BODY_EMERGING, BODY_BLUE, BODY_WHITE, BODY_RIMMED, BODY_NONE } body_t;

enum { WAGS = 2 };

/* A small ghost has a tail, where the four leaders have a skirt. */
static void add_small_ghost(raster_t *raster, int32_t wag)
{
    double side = wag ? 1 : -1;
    raster_disc(raster, (vec2f_t){0, -0.14}, 0.84);
    raster_taper(raster, (vec2f_t){0, 0.1}, 0.7, (vec2f_t){0.5 * side, 1.02}, 0.1);
}

static void paint_body(raster_t *raster, body_t body, int32_t wag)
{
    /* The dark rim keeps those in a crowd apart. */
    if (body != BODY_EMERGING) {
        add_small_ghost(raster, wag);
        raster_glow(raster, COLOUR_NIGHT);
        raster_fill(raster, body == BODY_HUNTING ? COLOUR_THRONG
                            : body == BODY_WHITE ? COLOUR_TEXT
                                                 : COLOUR_FRIGHT);
    }
    if (body != BODY_HUNTING && body != BODY_WHITE) {
        add_small_ghost(raster, wag);
        raster_hollow(raster, body == BODY_RIMMED ? 0.3 : 0.12);
        raster_fill(raster, body == BODY_EMERGING ? COLOUR_THRONG
                            : body == BODY_RIMMED ? COLOUR_TEXT
                                                  : COLOUR_FRIGHT_RIM);
    }
}

static void paint_small_ghost(raster_t *raster, int32_t variant)
{
    dir_t dir = (dir_t)(variant / WAGS % STICKS);
    body_t body = (body_t)(variant / WAGS / STICKS);
    if (body != BODY_NONE) {
        paint_body(raster, body, variant % WAGS);
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        vec2f_t eye = {side * 0.34 + stick_dx(dir) * 0.2, -0.18 + stick_dy(dir) * 0.2};
        raster_disc(raster, eye, body == BODY_HUNTING || body == BODY_NONE ? 0.24 : 0.17);
    }
    raster_fill(raster, body == BODY_WHITE      ? COLOUR_DANGER
                        : body == BODY_EMERGING ? COLOUR_THRONG
                                                : COLOUR_WHITE);
}

static body_t body_of(figure_kind_t kind, bool flashing)
{
    if (kind == FIGURE_BLUE) {
        return !flashing ? BODY_BLUE : accessibility_now().reduced_flash ? BODY_RIMMED : BODY_WHITE;
    }
    return kind == FIGURE_EMERGING ? BODY_EMERGING : kind == FIGURE_EYES ? BODY_NONE : BODY_HUNTING;
}

void throng_art_ghost(const canvas_t *canvas, figure_kind_t kind, pose_t pose, bool flashing)
{
    int32_t look = (int32_t)body_of(kind, flashing) * STICKS + (int32_t)pose.dir;
    canvas_figure(canvas, paint_small_ghost, look * WAGS + (pose.cycle - floor(pose.cycle) > 0.5),
                  pose.at, pose.size, COLOUR_WHITE);
}

/* A blocker does no harm and gives nothing, so it is as dull as scenery. It has no bright part and
 * no disc in its middle that could be taken for a dot or an eye. */
static void paint_blocker(raster_t *raster, int32_t variant)
{
    (void)variant;
    const vec2f_t centre = {0, 0};
    raster_disc(raster, centre, 1);
    raster_fill(raster, colour_mix(COLOUR_NIGHT, COLOUR_BLOCKER, 0.36));
    raster_line(raster, (vec2f_t){-0.4, -0.4}, (vec2f_t){0.4, 0.4}, 0.09);
    raster_line(raster, (vec2f_t){-0.4, 0.4}, (vec2f_t){0.4, -0.4}, 0.09);
    raster_fill(raster, colour_mix(COLOUR_NIGHT, COLOUR_BLOCKER, 0.66));
    raster_disc(raster, centre, 1);
    raster_hollow(raster, 0.09);
    raster_fill(raster, COLOUR_BLOCKER);
}

void throng_art_blocker(const canvas_t *canvas, vec2f_t at, double radius)
{
    canvas_figure(canvas, paint_blocker, 0, at, 2 * radius, COLOUR_WHITE);
}
