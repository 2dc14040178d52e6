#include "client/render/draw/lure_art.h"

#include "base/numbers.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "sim/lures.h"

enum { DIAL_STEPS = 24, DASHES = 20, BEND_STEPS = 8, DIAL_SIZE = 19, PULL_SPACING = 9 };

/* It takes in the centres of the outermost tiles that count. */
enum { RING_SIZE = 2 * LURE_RING_TILES * TILE_PIXELS + 4 };

#define CENTRE ((vec2f_t){0, 0})

static void add_arc(raster_t *raster, vec2f_t centre, double radius, double from, double to,
                    int32_t steps, double half_width)
{
    for (int32_t i = 0; i < steps; i++) {
        raster_line(raster, vec_around(centre, from + (to - from) * i / steps, radius),
                    vec_around(centre, from + (to - from) * (i + 1) / steps, radius), half_width);
    }
}

static void add_legs(raster_t *raster, double top, double bottom)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        vec2f_t leg[] = {
            {side * 0.34, top}, {side * 0.86, top}, {side * 0.86, bottom}, {side * 0.34, bottom}};
        raster_polygon(raster, leg, COUNT_OF(leg), 0);
    }
}

static void paint_magnet(raster_t *raster, int32_t variant)
{
    (void)variant;
    add_arc(raster, (vec2f_t){0, 0.1}, 0.6, 0, FULL_TURN / 2, BEND_STEPS, 0.26);
    add_legs(raster, -0.36, 0.1);
}

static void paint_poles(raster_t *raster, int32_t variant)
{
    (void)variant;
    add_legs(raster, -0.88, -0.46);
}

void lure_art_magnet(const canvas_t *canvas, vec2f_t at, double size, colour_t colour)
{
    canvas_figure(canvas, paint_magnet, 0, at, size, colour);
    canvas_figure(canvas, paint_poles, 0, at, size, colour | 0xFFFFFFU);
}

static void paint_dial(raster_t *raster, int32_t steps)
{
    double top = -FULL_TURN / 4;
    add_arc(raster, CENTRE, 0.9, top, top + FULL_TURN * steps / DIAL_STEPS, steps, 0.11);
}

static void paint_dashes(raster_t *raster, int32_t variant)
{
    (void)variant;
    for (int32_t dash = 0; dash < DASHES; dash++) {
        add_arc(raster, CENTRE, 0.98, FULL_TURN * dash / DASHES, FULL_TURN * (dash + 0.55) / DASHES,
                2, 0.017);
    }
}

void lure_art_ring(const canvas_t *canvas, vec2f_t at, lure_look_t look)
{
    canvas_disc(canvas, at, RING_SIZE, colour_fade(look.colour, look.is_active ? 0.2 : 0.07));
    if (look.is_active) {
        canvas_outline(canvas, box_around(at, RING_SIZE, RING_SIZE), RING_SIZE / 2.0, 1.6,
                       look.colour);
    } else {
        canvas_figure(canvas, paint_dashes, 0, at, RING_SIZE, look.colour);
    }
}

void lure_art_draw(const canvas_t *canvas, vec2f_t at, lure_look_t look)
{
    canvas_disc(canvas, at, DIAL_SIZE, colour_fade(COLOUR_NIGHT, 0.85));
    canvas_figure(canvas, paint_dial, DIAL_STEPS, at, DIAL_SIZE, colour_fade(look.colour, 0.25));
    canvas_figure(canvas, paint_dial, (int32_t)ceil(clamp_real(look.time, 0, 1) * DIAL_STEPS), at,
                  DIAL_SIZE, look.is_active ? look.colour : COLOUR_WHITE);
    lure_art_magnet(canvas, at, 11, look.colour);
}

void lure_art_pull(const canvas_t *canvas, vec2f_t ghost, vec2f_t lure, colour_t colour,
                   double flow)
{
    vec2f_t way = vec_minus(lure, ghost);
    double angle = atan2(way.y, way.x);
    double first = PULL_SPACING * (1 + flow - floor(flow));
    for (int32_t i = 0; first + i * PULL_SPACING < vec_length(way) - DIAL_SIZE / 2.0; i++) {
        sprite_pointer(canvas, angle, vec_around(ghost, angle, first + i * PULL_SPACING), 4.5,
                       colour);
    }
    canvas_outline(canvas, box_around(ghost, 20, 20), 10, 1.1, colour);
}
