#include "client/render/draw/label.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "client/render/draw/font.h"
#include "client/render/draw/palette.h"

#include <stdarg.h>
#include <stdio.h>

enum { READABLE_PIXELS = 7, ELLIPSIS = 0x2026 };
#define LINE_SPACING 1.7

static font_t font_of(const canvas_t *canvas, style_t style)
{
    return (font_t){max_i32(READABLE_PIXELS, canvas_pixels(canvas, style.size)),
                    style.weight != WEIGHT_PLAIN, canvas_gfx(canvas)};
}

double label_width(const canvas_t *canvas, style_t style, const char *text)
{
    return font_width(font_of(canvas, style), span_of_text(text)) / canvas->unit;
}

/* These two return where the text ends. */
static int32_t draw_glyphs(const canvas_t *canvas, font_t font, span_t text, gfx_point_t at,
                           bool halo, colour_t colour)
{
    int32_t glyphs[GFX_LINE_MAX];
    int32_t count = font_arrange(font, text, glyphs);
    for (int32_t i = 0; i < count; i++) {
        int32_t character = glyphs[i];
        int32_t margin = font_margin(font, character, halo);
        uint64_t key = hash_of('a' + 2 * font.bold + halo, character, font.height);
        const cached_sprite_t *sprite = sprite_cache_find(canvas->sprite_cache, key, colour);
        if (!sprite) {
            sprite = sprite_cache_add(canvas->sprite_cache, key, colour,
                                      font_paint(font, character, halo));
        }
        canvas_sprite(canvas, sprite, (gfx_point_t){at.x - margin, at.y - margin}, colour);
        at.x += sprite->width - 2 * margin;
    }
    return at.x;
}

static int32_t draw_foreign(const canvas_t *canvas, font_t font, span_t text, gfx_point_t at,
                            bool halo, colour_t colour)
{
    uint64_t key = hash_of('W', 2 * font.bold + halo, font.height);
    for (size_t i = 0; i < text.size; i++) {
        key = hash_add(key, text.data[i]);
    }
    const cached_sprite_t *sprite = sprite_cache_find(canvas->sprite_cache, key, colour);
    if (!sprite) {
        sprite =
            sprite_cache_add(canvas->sprite_cache, key, colour, font_paint_run(font, text, halo));
    }
    canvas_sprite(canvas, sprite, (gfx_point_t){at.x - font.height, at.y - font.height}, colour);
    return at.x + sprite->width - 2 * font.height;
}

static void draw_runs(const canvas_t *canvas, font_t font, span_t text, gfx_point_t at, bool halo,
                      colour_t colour)
{
    while (text.size > 0) {
        text_run_t run = font_take_run(font, &text);
        at.x =
            (run.is_foreign ? draw_foreign : draw_glyphs)(canvas, font, run.text, at, halo, colour);
    }
}

static double draw_line(const canvas_t *canvas, box_t box, style_t style, font_t font, span_t text)
{
    double width = font_width(font, text) / canvas->unit;
    gfx_point_t at =
        canvas_pixel(canvas, (vec2f_t){box.x + (box.w - width) * style.align / 2,
                                       box.y + (box.h - font.height / canvas->unit) / 2});
    if (style.weight == WEIGHT_NEON) {
        draw_runs(canvas, font, text, at, true, style.colour);
        style.colour = colour_mix(style.colour, COLOUR_WHITE, 0.2);
    }
    draw_runs(canvas, font, text, at, false, style.colour);
    return width;
}

double label_draw(const canvas_t *canvas, box_t box, style_t style, const char *text)
{
    font_t font = font_of(canvas, style);
    span_t span = span_of_text(text);
    int32_t room = canvas_pixels(canvas, box.w);
    int32_t smallest = max_i32(READABLE_PIXELS, font.height * 2 / 3);
    while (font_width(font, span) > room && font.height > smallest) {
        font.height--;
    }
    char cut[LABEL_SIZE];
    if (font_width(font, span) > room) {
        int kept = (int)font_fit(font, span, room - font_advance(font, ELLIPSIS));
        snprintf(cut, sizeof cut, "%.*s…", kept, text);
        span = span_of_text(cut);
    }
    return draw_line(canvas, box, style, font, span);
}

double label_printf(const canvas_t *canvas, box_t box, style_t style, const char *format, ...)
{
    char text[LABEL_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return label_draw(canvas, box, style, text);
}

static double line_height(const canvas_t *canvas, font_t font)
{
    return round(font.height * LINE_SPACING) / canvas->unit;
}

void label_wrap(const canvas_t *canvas, box_t box, style_t style, const char *text)
{
    font_t font = font_of(canvas, style);
    double height = line_height(canvas, font);
    for (span_t rest = span_of_text(text); rest.size > 0;) {
        box_t line = box_cut_top(&box, height);
        if (box.h < height * 0.8) {
            label_draw(canvas, line, style, (const char *)rest.data);
            return;
        }
        draw_line(canvas, line, style, font,
                  font_take_line(font, &rest, canvas_pixels(canvas, box.w)));
    }
}

double label_wrap_height(const canvas_t *canvas, double width, style_t style, const char *text)
{
    font_t font = font_of(canvas, style);
    int32_t lines = 0;
    for (span_t rest = span_of_text(text); rest.size > 0; lines++) {
        font_take_line(font, &rest, canvas_pixels(canvas, width));
    }
    return lines * line_height(canvas, font);
}
