#include "client/sdl/draw/pen.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "client/sdl/draw/palette.h"

#define PANEL_RADIUS 7

/* The nudge keeps halves, which are common, from falling either way by rounding error. */
static int32_t snap(double pixels)
{
    return (int32_t)floor(pixels + 0.501);
}

pen_t pen_faded(const pen_t *pen, double opacity)
{
    pen_t faded = *pen;
    faded.opacity *= clamp_real(opacity, 0, 1);
    return faded;
}

SDL_Point pen_pixel(const pen_t *pen, vec_t point)
{
    return (SDL_Point){snap(pen->origin.x + point.x * pen->unit),
                       snap(pen->origin.y + point.y * pen->unit)};
}

int32_t pen_pixels(const pen_t *pen, double length)
{
    return max_i32(1, snap(length * pen->unit));
}

static SDL_Rect rect_of(const pen_t *pen, box_t box)
{
    SDL_Point from = pen_pixel(pen, (vec_t){box.x, box.y});
    SDL_Point to = pen_pixel(pen, (vec_t){box.x + box.w, box.y + box.h});
    return (SDL_Rect){from.x, from.y, max_i32(1, to.x - from.x), max_i32(1, to.y - from.y)};
}

void pen_clip(const pen_t *pen, const box_t *box)
{
    SDL_Rect rect = box ? rect_of(pen, *box) : (SDL_Rect){0};
    SDL_RenderSetClipRect(pen->stamps->renderer, box ? &rect : NULL);
}

static SDL_Color ink_of(const pen_t *pen, colour_t colour)
{
    colour = colour_fade(colour, pen->opacity);
    return (SDL_Color){colour >> 16 & 255, colour >> 8 & 255, colour & 255, colour >> 24};
}

static SDL_Renderer *dip(const pen_t *pen, colour_t colour)
{
    SDL_Renderer *renderer = pen->stamps->renderer;
    SDL_Color ink = ink_of(pen, colour);
    SDL_SetRenderDrawBlendMode(renderer, ink.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, ink.r, ink.g, ink.b, ink.a);
    return renderer;
}

static void fill_rect(const pen_t *pen, SDL_Rect rect, colour_t colour)
{
    if (rect.w > 0 && rect.h > 0) {
        SDL_RenderFillRect(dip(pen, colour), &rect);
    }
}

void pen_speck(const pen_t *pen, vec_t centre, double size, colour_t colour)
{
    SDL_Point corner = pen_pixel(pen, (vec_t){centre.x - size / 2, centre.y - size / 2});
    int32_t side = pen_pixels(pen, size);
    fill_rect(pen, (SDL_Rect){corner.x, corner.y, side, side}, colour);
}

void pen_frame(const pen_t *pen, box_t box, double thickness, colour_t colour)
{
    SDL_Rect rect = rect_of(pen, box);
    int32_t line = pen_pixels(pen, thickness);
    SDL_Point corner = {rect.x - line / 2, rect.y - line / 2};
    for (int32_t far = 0; far < 2; far++) {
        fill_rect(pen, (SDL_Rect){corner.x, corner.y + far * rect.h, rect.w + line, line}, colour);
        fill_rect(pen, (SDL_Rect){corner.x + far * rect.w, corner.y, line, rect.h + line}, colour);
    }
}

/* Thin lines side by side: the software renderer visits a triangle's whole bounding box. */
void pen_line(const pen_t *pen, vec_t from, vec_t to, double thickness, colour_t colour)
{
    SDL_Point a = pen_pixel(pen, from);
    SDL_Point b = pen_pixel(pen, to);
    bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    int32_t lines = pen_pixels(pen, thickness);
    SDL_Renderer *renderer = dip(pen, colour);
    for (int32_t shift = -lines / 2; shift < lines - lines / 2; shift++) {
        SDL_Point by = {steep ? shift : 0, steep ? 0 : shift};
        SDL_RenderDrawLine(renderer, a.x + by.x, a.y + by.y, b.x + by.x, b.y + by.y);
    }
}

void pen_fill(const pen_t *pen, box_t box, colour_t colour)
{
    fill_rect(pen, rect_of(pen, box), colour);
}

static void copy_part(const pen_t *pen, const stamp_t *stamp, SDL_Rect part, SDL_Point corner,
                      colour_t tint)
{
    SDL_SetTextureAlphaMod(stamp->texture, ink_of(pen, tint).a);
    SDL_RenderCopy(pen->stamps->renderer, stamp->texture, &part,
                   &(SDL_Rect){corner.x, corner.y, part.w, part.h});
}

void pen_stamp(const pen_t *pen, const stamp_t *stamp, SDL_Point corner, colour_t tint)
{
    SDL_Rect part = stamp->inked;
    if (part.w > 0) {
        copy_part(pen, stamp, part, (SDL_Point){corner.x + part.x, corner.y + part.y}, tint);
    }
}

/* A disc, or with a thickness a ring. */
static const stamp_t *circle_stamp(const pen_t *pen, int32_t size, int32_t thickness, colour_t tint)
{
    uint64_t key = hash_of('o', size, thickness);
    const stamp_t *stamp = stamps_find(pen->stamps, key, tint);
    if (!stamp) {
        raster_t raster = raster_create(size, size, (vec_t){size / 2.0, size / 2.0}, 1);
        raster_disc(&raster, (vec_t){0, 0}, size / 2.0);
        if (thickness > 0) {
            raster_hollow(&raster, thickness);
        }
        raster_fill(&raster, COLOUR_WHITE);
        stamp = stamps_add(pen->stamps, key, tint, raster.pixels, size, size);
        raster_free(&raster);
    }
    return stamp;
}

/* Returns the radius that fitted, in pixels. */
static int32_t draw_corners(const pen_t *pen, SDL_Rect rect, double radius, int32_t thickness,
                            colour_t colour)
{
    int32_t side = min_i32(pen_pixels(pen, radius), min_i32(rect.w, rect.h) / 2);
    for (int32_t corner = 0; corner < 4 && side > 0; corner++) {
        int32_t right = corner % 2;
        int32_t low = corner / 2;
        copy_part(pen, circle_stamp(pen, 2 * side, thickness, colour),
                  (SDL_Rect){right * side, low * side, side, side},
                  (SDL_Point){rect.x + right * (rect.w - side), rect.y + low * (rect.h - side)},
                  colour);
    }
    return side;
}

void pen_round_box(const pen_t *pen, box_t box, double radius, colour_t colour)
{
    SDL_Rect rect = rect_of(pen, box);
    int32_t side = draw_corners(pen, rect, radius, 0, colour);
    int32_t between = rect.w - 2 * side;
    fill_rect(pen, (SDL_Rect){rect.x + side, rect.y, between, side}, colour);
    fill_rect(pen, (SDL_Rect){rect.x, rect.y + side, rect.w, rect.h - 2 * side}, colour);
    fill_rect(pen, (SDL_Rect){rect.x + side, rect.y + rect.h - side, between, side}, colour);
}

void pen_outline(const pen_t *pen, box_t box, double radius, double thickness, colour_t colour)
{
    SDL_Rect rect = rect_of(pen, box);
    int32_t line = pen_pixels(pen, thickness);
    int32_t side = draw_corners(pen, rect, radius, line, colour);
    int32_t across = rect.w - 2 * side;
    int32_t down = rect.h - 2 * side;
    fill_rect(pen, (SDL_Rect){rect.x + side, rect.y, across, line}, colour);
    fill_rect(pen, (SDL_Rect){rect.x + side, rect.y + rect.h - line, across, line}, colour);
    fill_rect(pen, (SDL_Rect){rect.x, rect.y + side, line, down}, colour);
    fill_rect(pen, (SDL_Rect){rect.x + rect.w - line, rect.y + side, line, down}, colour);
}

void pen_panel(const pen_t *pen, box_t box, colour_t fill, colour_t edge)
{
    pen_round_box(pen, box, PANEL_RADIUS, fill);
    pen_outline(pen, box, PANEL_RADIUS, 1.3, edge);
}

static void stamp_centred(const pen_t *pen, const stamp_t *stamp, vec_t centre, colour_t tint)
{
    double half = stamp->width / 2.0 / pen->unit;
    pen_stamp(pen, stamp, pen_pixel(pen, (vec_t){centre.x - half, centre.y - half}), tint);
}

void pen_disc(const pen_t *pen, vec_t centre, double size, colour_t colour)
{
    stamp_centred(pen, circle_stamp(pen, pen_pixels(pen, size), 0, colour), centre, colour);
}

void pen_dotted_line(const pen_t *pen, vec_t from, vec_t to, double size, double spacing,
                     colour_t colour)
{
    int32_t gaps = (int32_t)clamp_real(vec_length(vec_minus(to, from)) / spacing, 1, 500);
    for (int32_t i = 0; i <= gaps; i++) {
        pen_disc(pen, vec_mix(from, to, (double)i / gaps), size, colour);
    }
}

void pen_figure(const pen_t *pen, painter_t *painter, int32_t variant, vec_t centre, double size,
                colour_t tint)
{
    int32_t pixels = pen_pixels(pen, size);
    uint64_t key = hash_of((uintptr_t)painter, variant, pixels);
    const stamp_t *stamp = stamps_find(pen->stamps, key, tint);
    if (!stamp) {
        int32_t side = pixels + 2 * (int32_t)ceil(pixels * (FIGURE_REACH - 1) / 2);
        raster_t raster = raster_create(side, side, (vec_t){side / 2.0, side / 2.0}, pixels / 2.0);
        raster.glow = pixels * (FIGURE_REACH - 1) / 2;
        painter(&raster, variant);
        stamp = stamps_add(pen->stamps, key, tint, raster.pixels, side, side);
        raster_free(&raster);
    }
    stamp_centred(pen, stamp, centre, tint);
}
