#include "client/render/draw/canvas.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "client/render/draw/palette.h"

#define PANEL_RADIUS 7

/* Exact halves are common. The extra 0.001 rounds them all up, whatever small error they have. */
static int32_t snap(double pixels)
{
    return (int32_t)floor(pixels + 0.501);
}

canvas_t canvas_faded(const canvas_t *canvas, double opacity)
{
    canvas_t faded = *canvas;
    faded.opacity *= clamp_real(opacity, 0, 1);
    return faded;
}

gfx_point_t canvas_pixel(const canvas_t *canvas, vec2f_t point)
{
    return (gfx_point_t){snap(canvas->origin.x + point.x * canvas->unit),
                         snap(canvas->origin.y + point.y * canvas->unit)};
}

int32_t canvas_pixels(const canvas_t *canvas, double length)
{
    return max_i32(1, snap(length * canvas->unit));
}

static gfx_rect_t rect_of(const canvas_t *canvas, box_t box)
{
    gfx_point_t from = canvas_pixel(canvas, (vec2f_t){box.x, box.y});
    gfx_point_t to = canvas_pixel(canvas, (vec2f_t){box.x + box.w, box.y + box.h});
    return (gfx_rect_t){from.x, from.y, max_i32(1, to.x - from.x), max_i32(1, to.y - from.y)};
}

void canvas_clip(const canvas_t *canvas, const box_t *box)
{
    gfx_rect_t rect = box ? rect_of(canvas, *box) : (gfx_rect_t){0};
    const gfx_t *gfx = canvas_gfx(canvas);
    gfx->set_clip(gfx->context, box ? &rect : NULL);
}

static void fill_rect(const canvas_t *canvas, gfx_rect_t rect, colour_t colour)
{
    if (rect.w > 0 && rect.h > 0) {
        const gfx_t *gfx = canvas_gfx(canvas);
        gfx->fill_rect(gfx->context, rect, colour_fade(colour, canvas->opacity));
    }
}

void canvas_speck(const canvas_t *canvas, vec2f_t centre, double size, colour_t colour)
{
    gfx_point_t corner = canvas_pixel(canvas, (vec2f_t){centre.x - size / 2, centre.y - size / 2});
    int32_t side = canvas_pixels(canvas, size);
    fill_rect(canvas, (gfx_rect_t){corner.x, corner.y, side, side}, colour);
}

void canvas_frame(const canvas_t *canvas, box_t box, double thickness, colour_t colour)
{
    gfx_rect_t rect = rect_of(canvas, box);
    int32_t line = canvas_pixels(canvas, thickness);
    gfx_point_t corner = {rect.x - line / 2, rect.y - line / 2};
    for (int32_t far = 0; far < 2; far++) {
        fill_rect(canvas, (gfx_rect_t){corner.x, corner.y + far * rect.h, rect.w + line, line},
                  colour);
        fill_rect(canvas, (gfx_rect_t){corner.x + far * rect.w, corner.y, line, rect.h + line},
                  colour);
    }
}

/* A thick line is thin lines side by side. Triangles would be slow without a graphics card. */
void canvas_line(const canvas_t *canvas, vec2f_t from, vec2f_t to, double thickness,
                 colour_t colour)
{
    gfx_point_t a = canvas_pixel(canvas, from);
    gfx_point_t b = canvas_pixel(canvas, to);
    bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    int32_t lines = canvas_pixels(canvas, thickness);
    const gfx_t *gfx = canvas_gfx(canvas);
    for (int32_t shift = -lines / 2; shift < lines - lines / 2; shift++) {
        gfx_point_t by = {steep ? shift : 0, steep ? 0 : shift};
        gfx->draw_line(gfx->context, (gfx_point_t){a.x + by.x, a.y + by.y},
                       (gfx_point_t){b.x + by.x, b.y + by.y}, colour_fade(colour, canvas->opacity));
    }
}

void canvas_fill(const canvas_t *canvas, box_t box, colour_t colour)
{
    fill_rect(canvas, rect_of(canvas, box), colour);
}

void canvas_bar(const canvas_t *canvas, vec2f_t from, vec2f_t to, double thickness, colour_t colour)
{
    canvas_fill(canvas,
                box_around(vec_mix(from, to, 0.5), fabs(to.x - from.x) + thickness,
                           fabs(to.y - from.y) + thickness),
                colour);
}

static void copy_part(const canvas_t *canvas, const cached_sprite_t *sprite, gfx_rect_t part,
                      gfx_point_t corner, colour_t tint)
{
    const gfx_t *gfx = canvas_gfx(canvas);
    gfx->draw_image(gfx->context, sprite->image, part, corner,
                    colour_fade(tint, canvas->opacity) >> 24);
}

void canvas_sprite(const canvas_t *canvas, const cached_sprite_t *sprite, gfx_point_t corner,
                   colour_t tint)
{
    gfx_rect_t part = sprite->inked;
    if (part.w > 0) {
        copy_part(canvas, sprite, part, (gfx_point_t){corner.x + part.x, corner.y + part.y}, tint);
    }
}

/* A disc, or with a thickness a ring. */
static const cached_sprite_t *circle_sprite(const canvas_t *canvas, int32_t size, int32_t thickness,
                                            colour_t tint)
{
    uint64_t key = hash_of('o', size, thickness);
    const cached_sprite_t *sprite = sprite_cache_find(canvas->sprite_cache, key, tint);
    if (!sprite) {
        raster_t raster = raster_create(size, size, (vec2f_t){size / 2.0, size / 2.0}, 1);
        raster_disc(&raster, (vec2f_t){0, 0}, size / 2.0);
        if (thickness > 0) {
            raster_hollow(&raster, thickness);
        }
        raster_fill(&raster, COLOUR_WHITE);
        sprite = sprite_cache_add(canvas->sprite_cache, key, tint, raster);
    }
    return sprite;
}

/* Returns the radius that fitted, in pixels. */
static int32_t draw_corners(const canvas_t *canvas, gfx_rect_t rect, double radius,
                            int32_t thickness, colour_t colour)
{
    int32_t side = min_i32(canvas_pixels(canvas, radius), min_i32(rect.w, rect.h) / 2);
    for (int32_t corner = 0; corner < 4 && side > 0; corner++) {
        int32_t right = corner % 2;
        int32_t low = corner / 2;
        copy_part(canvas, circle_sprite(canvas, 2 * side, thickness, colour),
                  (gfx_rect_t){right * side, low * side, side, side},
                  (gfx_point_t){rect.x + right * (rect.w - side), rect.y + low * (rect.h - side)},
                  colour);
    }
    return side;
}

void canvas_round_box(const canvas_t *canvas, box_t box, double radius, colour_t colour)
{
    gfx_rect_t rect = rect_of(canvas, box);
    int32_t side = draw_corners(canvas, rect, radius, 0, colour);
    int32_t between = rect.w - 2 * side;
    fill_rect(canvas, (gfx_rect_t){rect.x + side, rect.y, between, side}, colour);
    fill_rect(canvas, (gfx_rect_t){rect.x, rect.y + side, rect.w, rect.h - 2 * side}, colour);
    fill_rect(canvas, (gfx_rect_t){rect.x + side, rect.y + rect.h - side, between, side}, colour);
}

void canvas_outline(const canvas_t *canvas, box_t box, double radius, double thickness,
                    colour_t colour)
{
    gfx_rect_t rect = rect_of(canvas, box);
    int32_t line = canvas_pixels(canvas, thickness);
    int32_t side = draw_corners(canvas, rect, radius, line, colour);
    int32_t across = rect.w - 2 * side;
    int32_t down = rect.h - 2 * side;
    fill_rect(canvas, (gfx_rect_t){rect.x + side, rect.y, across, line}, colour);
    fill_rect(canvas, (gfx_rect_t){rect.x + side, rect.y + rect.h - line, across, line}, colour);
    fill_rect(canvas, (gfx_rect_t){rect.x, rect.y + side, line, down}, colour);
    fill_rect(canvas, (gfx_rect_t){rect.x + rect.w - line, rect.y + side, line, down}, colour);
}

void canvas_panel(const canvas_t *canvas, box_t box, colour_t fill, colour_t edge)
{
    canvas_round_box(canvas, box, PANEL_RADIUS, fill);
    canvas_outline(canvas, box, PANEL_RADIUS, 1.3, edge);
}

static void draw_centred(const canvas_t *canvas, const cached_sprite_t *sprite, vec2f_t centre,
                         colour_t tint)
{
    double half = sprite->width / 2.0 / canvas->unit;
    canvas_sprite(canvas, sprite, canvas_pixel(canvas, (vec2f_t){centre.x - half, centre.y - half}),
                  tint);
}

void canvas_disc(const canvas_t *canvas, vec2f_t centre, double size, colour_t colour)
{
    draw_centred(canvas, circle_sprite(canvas, canvas_pixels(canvas, size), 0, colour), centre,
                 colour);
}

void canvas_dotted_line(const canvas_t *canvas, vec2f_t from, vec2f_t to, double size,
                        double spacing, colour_t colour)
{
    int32_t gaps = (int32_t)clamp_real(vec_length(vec_minus(to, from)) / spacing, 1, 500);
    for (int32_t i = 0; i <= gaps; i++) {
        canvas_disc(canvas, vec_mix(from, to, (double)i / gaps), size, colour);
    }
}

void canvas_figure(const canvas_t *canvas, painter_t *painter, int32_t variant, vec2f_t centre,
                   double size, colour_t tint)
{
    int32_t pixels = canvas_pixels(canvas, size);
    uint64_t key = hash_of((uintptr_t)painter, variant, pixels);
    const cached_sprite_t *sprite = sprite_cache_find(canvas->sprite_cache, key, tint);
    if (!sprite) {
        int32_t side = pixels + 2 * (int32_t)ceil(pixels * (FIGURE_REACH - 1) / 2);
        raster_t raster =
            raster_create(side, side, (vec2f_t){side / 2.0, side / 2.0}, pixels / 2.0);
        raster.glow = pixels * (FIGURE_REACH - 1) / 2;
        painter(&raster, variant);
        raster_fill(&raster, COLOUR_WHITE);
        sprite = sprite_cache_add(canvas->sprite_cache, key, tint, raster);
    }
    draw_centred(canvas, sprite, centre, tint);
}
