#include "client/render/draw/canvas.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "client/render/draw/palette.h"

#define PANEL_RADIUS 7

/* The nudge keeps halves, which are common, from falling either way by rounding error. */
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

SDL_Point canvas_pixel(const canvas_t *canvas, vec2f_t point)
{
    return (SDL_Point){snap(canvas->origin.x + point.x * canvas->unit),
                       snap(canvas->origin.y + point.y * canvas->unit)};
}

int32_t canvas_pixels(const canvas_t *canvas, double length)
{
    return max_i32(1, snap(length * canvas->unit));
}

static SDL_Rect rect_of(const canvas_t *canvas, box_t box)
{
    SDL_Point from = canvas_pixel(canvas, (vec2f_t){box.x, box.y});
    SDL_Point to = canvas_pixel(canvas, (vec2f_t){box.x + box.w, box.y + box.h});
    return (SDL_Rect){from.x, from.y, max_i32(1, to.x - from.x), max_i32(1, to.y - from.y)};
}

void canvas_clip(const canvas_t *canvas, const box_t *box)
{
    SDL_Rect rect = box ? rect_of(canvas, *box) : (SDL_Rect){0};
    SDL_RenderSetClipRect(canvas->sprite_cache->renderer, box ? &rect : NULL);
}

static SDL_Color ink_of(const canvas_t *canvas, colour_t colour)
{
    colour = colour_fade(colour, canvas->opacity);
    return (SDL_Color){colour >> 16 & 255, colour >> 8 & 255, colour & 255, colour >> 24};
}

static SDL_Renderer *dip(const canvas_t *canvas, colour_t colour)
{
    SDL_Renderer *renderer = canvas->sprite_cache->renderer;
    SDL_Color ink = ink_of(canvas, colour);
    SDL_SetRenderDrawBlendMode(renderer, ink.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, ink.r, ink.g, ink.b, ink.a);
    return renderer;
}

static void fill_rect(const canvas_t *canvas, SDL_Rect rect, colour_t colour)
{
    if (rect.w > 0 && rect.h > 0) {
        SDL_RenderFillRect(dip(canvas, colour), &rect);
    }
}

void canvas_speck(const canvas_t *canvas, vec2f_t centre, double size, colour_t colour)
{
    SDL_Point corner = canvas_pixel(canvas, (vec2f_t){centre.x - size / 2, centre.y - size / 2});
    int32_t side = canvas_pixels(canvas, size);
    fill_rect(canvas, (SDL_Rect){corner.x, corner.y, side, side}, colour);
}

void canvas_frame(const canvas_t *canvas, box_t box, double thickness, colour_t colour)
{
    SDL_Rect rect = rect_of(canvas, box);
    int32_t line = canvas_pixels(canvas, thickness);
    SDL_Point corner = {rect.x - line / 2, rect.y - line / 2};
    for (int32_t far = 0; far < 2; far++) {
        fill_rect(canvas, (SDL_Rect){corner.x, corner.y + far * rect.h, rect.w + line, line},
                  colour);
        fill_rect(canvas, (SDL_Rect){corner.x + far * rect.w, corner.y, line, rect.h + line},
                  colour);
    }
}

/* Thin lines side by side: the software renderer visits a triangle's whole bounding box. */
void canvas_line(const canvas_t *canvas, vec2f_t from, vec2f_t to, double thickness,
                 colour_t colour)
{
    SDL_Point a = canvas_pixel(canvas, from);
    SDL_Point b = canvas_pixel(canvas, to);
    bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    int32_t lines = canvas_pixels(canvas, thickness);
    SDL_Renderer *renderer = dip(canvas, colour);
    for (int32_t shift = -lines / 2; shift < lines - lines / 2; shift++) {
        SDL_Point by = {steep ? shift : 0, steep ? 0 : shift};
        SDL_RenderDrawLine(renderer, a.x + by.x, a.y + by.y, b.x + by.x, b.y + by.y);
    }
}

void canvas_fill(const canvas_t *canvas, box_t box, colour_t colour)
{
    fill_rect(canvas, rect_of(canvas, box), colour);
}

static void copy_part(const canvas_t *canvas, const cached_sprite_t *stamp, SDL_Rect part,
                      SDL_Point corner, colour_t tint)
{
    SDL_SetTextureAlphaMod(stamp->texture, ink_of(canvas, tint).a);
    SDL_RenderCopy(canvas->sprite_cache->renderer, stamp->texture, &part,
                   &(SDL_Rect){corner.x, corner.y, part.w, part.h});
}

void canvas_stamp(const canvas_t *canvas, const cached_sprite_t *stamp, SDL_Point corner,
                  colour_t tint)
{
    SDL_Rect part = stamp->inked;
    if (part.w > 0) {
        copy_part(canvas, stamp, part, (SDL_Point){corner.x + part.x, corner.y + part.y}, tint);
    }
}

/* A disc, or with a thickness a ring. */
static const cached_sprite_t *circle_stamp(const canvas_t *canvas, int32_t size, int32_t thickness,
                                           colour_t tint)
{
    uint64_t key = hash_of('o', size, thickness);
    const cached_sprite_t *stamp = sprite_cache_find(canvas->sprite_cache, key, tint);
    if (!stamp) {
        raster_t raster = raster_create(size, size, (vec2f_t){size / 2.0, size / 2.0}, 1);
        raster_disc(&raster, (vec2f_t){0, 0}, size / 2.0);
        if (thickness > 0) {
            raster_hollow(&raster, thickness);
        }
        raster_fill(&raster, COLOUR_WHITE);
        stamp = sprite_cache_add(canvas->sprite_cache, key, tint, raster.pixels, size, size);
        raster_free(&raster);
    }
    return stamp;
}

/* Returns the radius that fitted, in pixels. */
static int32_t draw_corners(const canvas_t *canvas, SDL_Rect rect, double radius, int32_t thickness,
                            colour_t colour)
{
    int32_t side = min_i32(canvas_pixels(canvas, radius), min_i32(rect.w, rect.h) / 2);
    for (int32_t corner = 0; corner < 4 && side > 0; corner++) {
        int32_t right = corner % 2;
        int32_t low = corner / 2;
        copy_part(canvas, circle_stamp(canvas, 2 * side, thickness, colour),
                  (SDL_Rect){right * side, low * side, side, side},
                  (SDL_Point){rect.x + right * (rect.w - side), rect.y + low * (rect.h - side)},
                  colour);
    }
    return side;
}

void canvas_round_box(const canvas_t *canvas, box_t box, double radius, colour_t colour)
{
    SDL_Rect rect = rect_of(canvas, box);
    int32_t side = draw_corners(canvas, rect, radius, 0, colour);
    int32_t between = rect.w - 2 * side;
    fill_rect(canvas, (SDL_Rect){rect.x + side, rect.y, between, side}, colour);
    fill_rect(canvas, (SDL_Rect){rect.x, rect.y + side, rect.w, rect.h - 2 * side}, colour);
    fill_rect(canvas, (SDL_Rect){rect.x + side, rect.y + rect.h - side, between, side}, colour);
}

void canvas_outline(const canvas_t *canvas, box_t box, double radius, double thickness,
                    colour_t colour)
{
    SDL_Rect rect = rect_of(canvas, box);
    int32_t line = canvas_pixels(canvas, thickness);
    int32_t side = draw_corners(canvas, rect, radius, line, colour);
    int32_t across = rect.w - 2 * side;
    int32_t down = rect.h - 2 * side;
    fill_rect(canvas, (SDL_Rect){rect.x + side, rect.y, across, line}, colour);
    fill_rect(canvas, (SDL_Rect){rect.x + side, rect.y + rect.h - line, across, line}, colour);
    fill_rect(canvas, (SDL_Rect){rect.x, rect.y + side, line, down}, colour);
    fill_rect(canvas, (SDL_Rect){rect.x + rect.w - line, rect.y + side, line, down}, colour);
}

void canvas_panel(const canvas_t *canvas, box_t box, colour_t fill, colour_t edge)
{
    canvas_round_box(canvas, box, PANEL_RADIUS, fill);
    canvas_outline(canvas, box, PANEL_RADIUS, 1.3, edge);
}

static void stamp_centred(const canvas_t *canvas, const cached_sprite_t *stamp, vec2f_t centre,
                          colour_t tint)
{
    double half = stamp->width / 2.0 / canvas->unit;
    canvas_stamp(canvas, stamp, canvas_pixel(canvas, (vec2f_t){centre.x - half, centre.y - half}),
                 tint);
}

void canvas_disc(const canvas_t *canvas, vec2f_t centre, double size, colour_t colour)
{
    stamp_centred(canvas, circle_stamp(canvas, canvas_pixels(canvas, size), 0, colour), centre,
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
    const cached_sprite_t *stamp = sprite_cache_find(canvas->sprite_cache, key, tint);
    if (!stamp) {
        int32_t side = pixels + 2 * (int32_t)ceil(pixels * (FIGURE_REACH - 1) / 2);
        raster_t raster =
            raster_create(side, side, (vec2f_t){side / 2.0, side / 2.0}, pixels / 2.0);
        raster.glow = pixels * (FIGURE_REACH - 1) / 2;
        painter(&raster, variant);
        stamp = sprite_cache_add(canvas->sprite_cache, key, tint, raster.pixels, side, side);
        raster_free(&raster);
    }
    stamp_centred(canvas, stamp, centre, tint);
}
