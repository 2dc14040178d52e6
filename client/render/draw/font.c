#include "client/render/draw/font.h"

#include "base/numbers.h"
#include "base/text.h"
#include "client/render/draw/glyph_vectorise.h"
#include "client/render/draw/glyphs.h"
#include "client/render/draw/palette.h"

enum { STROKE_POINTS_MAX = 16, CURVE_PIECES = 6, SPACE_WIDTH = 2, ACCENT_WIDTH = 6 };
#define CORNER_RADIUS 5.0

typedef struct {
    int32_t count;
    vec2f_t points[STROKE_POINTS_MAX];
    bool rounded[STROKE_POINTS_MAX];
} stroke_t;

static double thickness(font_t font)
{
    return fmax(1.15, font.height * (font.bold ? 0.185 : 0.12));
}

/* The whole pixels that a stroke is centred on. */
static int32_t stem(font_t font)
{
    return (int32_t)lround(thickness(font));
}

static double grid_step(font_t font)
{
    return (double)max_i32(1, font.height - stem(font)) / GLYPH_CAP_HEIGHT;
}

/* Small letters are drawn a little wide, or their insides would fill. */
static double across(font_t font, double x)
{
    return round(x * grid_step(font) * (font.height < 14 ? 1.08 : 1));
}

static int32_t gap(font_t font)
{
    return max_i32(1, (int32_t)lround(font.height * 0.17 + 0.2));
}

static int32_t digit_value(char digit)
{
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static stroke_t take_stroke(const char **strokes)
{
    stroke_t stroke = {0};
    const char *next = *strokes;
    for (; *next && *next != ' ' && stroke.count < STROKE_POINTS_MAX; next += 2) {
        stroke.rounded[stroke.count] = *next == '~';
        next += *next == '~';
        stroke.points[stroke.count++] = (vec2f_t){digit_value(next[0]), digit_value(next[1])};
    }
    *strokes = next + (*next == ' ');
    return stroke;
}

static double glyph_width(glyph_t glyph)
{
    double width = *glyph.strokes ? 0 : SPACE_WIDTH;
    while (*glyph.strokes) {
        stroke_t stroke = take_stroke(&glyph.strokes);
        for (int32_t i = 0; i < stroke.count; i++) {
            width = stroke.points[i].x > width ? stroke.points[i].x : width;
        }
    }
    return *glyph.accent ? fmax(width, 4) : width;
}

static nib_t nib_of(font_t font)
{
    return (nib_t){font.height, stem(font), gap(font), thickness(font)};
}

/* NULL for our own glyphs, the placeholder included. */
static const glyph_bitmap_t *borrowed(font_t font, int32_t character)
{
    return glyph_exists(character) ? NULL : font.gfx->find_glyph(character);
}

int32_t font_advance(font_t font, int32_t character)
{
    const glyph_bitmap_t *bitmap = borrowed(font, character);
    if (bitmap) {
        return glyph_vectorise_advance(nib_of(font), bitmap);
    }
    return (int32_t)across(font, glyph_width(glyph_of(character))) + stem(font) + gap(font);
}

/* The blank at the end of a character's advance. A borrowed one may fill it. */
static int32_t gap_after(font_t font, int32_t character)
{
    return borrowed(font, character) ? 0 : gap(font);
}

int32_t font_arrange(font_t font, span_t text, int32_t glyphs[GFX_LINE_MAX])
{
    int32_t count = 0;
    while (text.size > 0 && count < GFX_LINE_MAX) {
        glyphs[count++] = text_take_character(&text);
    }
    font.gfx->arrange_line(glyphs, count);
    return count;
}

int32_t font_width(font_t font, span_t text)
{
    int32_t glyphs[GFX_LINE_MAX];
    int32_t count = font_arrange(font, text, glyphs);
    int32_t width = count > 0 ? -gap_after(font, glyphs[count - 1]) : 0;
    for (int32_t i = 0; i < count; i++) {
        width += font_advance(font, glyphs[i]);
    }
    return width;
}

size_t font_fit(font_t font, span_t text, int32_t width)
{
    size_t fitted = 0;
    int32_t used = 0;
    for (span_t rest = text; rest.size > 0; fitted = text.size - rest.size) {
        int32_t character = text_take_character(&rest);
        used += font_advance(font, character);
        if (used - gap_after(font, character) > width) {
            break;
        }
    }
    return fitted;
}

span_t font_take_line(font_t font, span_t *text, int32_t width)
{
    span_t line = {text->data, font_fit(font, *text, width)};
    if (line.size < text->size) {
        size_t space = line.size;
        while (space > 0 && text->data[space] != ' ') {
            space--;
        }
        span_t after_first = *text;
        text_take_character(&after_first);
        line.size = space > 0 ? space : line.size > 0 ? line.size : text->size - after_first.size;
    }
    size_t taken = line.size + (line.size < text->size && text->data[line.size] == ' ');
    *text = (span_t){text->data + taken, text->size - taken};
    return line;
}

/* Where the curve round one corner leaves the side that leads to a neighbouring point. */
static vec2f_t curve_end(const stroke_t *stroke, int32_t corner, int32_t neighbour, double radius)
{
    double length = vec_length(vec_minus(stroke->points[neighbour], stroke->points[corner]));
    double share = fmin(radius / fmax(length, 1e-6), stroke->rounded[neighbour] ? 0.5 : 1);
    return vec_mix(stroke->points[corner], stroke->points[neighbour], share);
}

static void paint_stroke(raster_t *raster, font_t font, const stroke_t *stroke)
{
    double half = thickness(font) / 2;
    vec2f_t at = stroke->points[0];
    for (int32_t i = 1; i < stroke->count; i++) {
        vec2f_t corner = stroke->points[i];
        double radius = stroke->rounded[i] ? CORNER_RADIUS * grid_step(font) : 0;
        vec2f_t from = radius > 0 ? curve_end(stroke, i, i - 1, radius) : corner;
        raster_line(raster, at, from, half);
        at = from;
        for (int32_t piece = 1; radius > 0 && piece <= CURVE_PIECES; piece++) {
            double share = (double)piece / CURVE_PIECES;
            vec2f_t to = curve_end(stroke, i, i + 1, radius);
            vec2f_t next = vec_mix(vec_mix(from, corner, share), vec_mix(corner, to, share), share);
            raster_line(raster, at, next, half);
            at = next;
        }
    }
}

static void paint_strokes(raster_t *raster, font_t font, const char *strokes, vec2f_t offset)
{
    while (*strokes) {
        stroke_t stroke = take_stroke(&strokes);
        for (int32_t i = 0; i < stroke.count; i++) {
            vec2f_t *point = &stroke.points[i];
            *point = (vec2f_t){across(font, point->x + offset.x) + stem(font) / 2.0,
                               round((point->y + offset.y) * grid_step(font)) + stem(font) / 2.0};
        }
        paint_stroke(raster, font, &stroke);
        if (stroke.count == 2 && vec_length(vec_minus(stroke.points[0], stroke.points[1])) == 0) {
            raster_disc(raster, stroke.points[0], thickness(font) * 0.65); /* or dots look faint */
        }
    }
}

int32_t font_margin(font_t font, int32_t character, bool halo)
{
    const glyph_bitmap_t *bitmap = borrowed(font, character);
    if (bitmap) { /* a mark reaches back over the whole character before it */
        return max_i32(font.height, 9) * (bitmap->cell == 0 ? 2 : 1);
    }
    return font.height * (halo ? 5 : 4) / 10 + 2;
}

raster_t font_paint(font_t font, int32_t character, bool halo)
{
    glyph_t glyph = glyph_of(character);
    int32_t margin = font_margin(font, character, halo);
    raster_t raster = raster_create(font_advance(font, character) + 2 * margin,
                                    font.height + 2 * margin, (vec2f_t){margin, margin}, 1);
    raster.glow = halo ? font.height * 0.45 : 0;
    const glyph_bitmap_t *bitmap = borrowed(font, character);
    if (bitmap) {
        glyph_vectorise_paint(&raster, nib_of(font), bitmap);
    } else {
        paint_strokes(&raster, font, glyph.strokes, (vec2f_t){0, 0});
        paint_strokes(&raster, font, glyph.accent,
                      (vec2f_t){(glyph_width(glyph) - ACCENT_WIDTH) / 2, glyph.accent_y});
    }
    if (halo) {
        raster_glow(&raster, colour_fade(COLOUR_WHITE, 0.5));
    } else {
        raster_fill(&raster, COLOUR_WHITE);
    }
    return raster;
}
