#include "client/render/draw/font.h"

#include "base/numbers.h"
#include "base/text.h"
#include "client/render/draw/glyphs.h"
#include "client/render/draw/palette.h"

enum { STROKE_POINTS_MAX = 16, CURVE_PIECES = 6, SPACE_WIDTH = 2, ACCENT_WIDTH = 6 };
#define CORNER_RADIUS 5.0
#define HALO_REACH 0.45 /* in capitals */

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
            width = fmax(width, stroke.points[i].x);
        }
    }
    return *glyph.accent ? fmax(width, 4) : width;
}

/* Foreign glyphs. Joining a bitmap's dots gives strokes like our own letters', sharp at any size.
 */

enum { CAP_STEPS = UNIFONT_BASE_ROW - UNIFONT_CAP_ROW, SMALL_MATCHED_FROM = 14 };
#define SQUARE_HEIGHT 1.45     /* of a Chinese character, in capitals */
#define SMALL_TOP (4.0 / 14.0) /* where our small letters start */

static bool is_square(const glyph_bitmap_t *bitmap)
{
    return bitmap->cell == UNIFONT_SIDE && bitmap->character >= 0x2E80;
}

/* From dot to dot. A square character has no dots to spare, so it is never made smaller. */
static double step_of(font_t font, const glyph_bitmap_t *bitmap)
{
    return is_square(bitmap) ? fmax(1, font.height * SQUARE_HEIGHT / UNIFONT_SIDE)
                             : (double)(font.height - stem(font)) / CAP_STEPS;
}

static double step_across(font_t font, const glyph_bitmap_t *bitmap)
{
    return is_square(bitmap) ? step_of(font, bitmap) : fmax(1, step_of(font, bitmap) * 1.08);
}

/* Arabic with its joined forms, and the Indian scripts whose letters hang from one line. */
static bool is_cursive(int32_t character)
{
    return (character >= 0x600 && character <= 0x6FF) ||
           (character >= 0x900 && character <= 0xA7F) ||
           (character >= 0xFB50 && character <= 0xFDFF) ||
           (character >= 0xFE80 && character <= 0xFEFC);
}

/* Letters that join, square ones and blanks keep their whole cell. The others are set close. */
static bool keeps_cell(const glyph_bitmap_t *bitmap)
{
    return is_square(bitmap) || bitmap->width == 0 || bitmap->cell == 0 ||
           is_cursive(bitmap->character);
}

static int32_t bitmap_advance(font_t font, const glyph_bitmap_t *bitmap)
{
    double step = step_across(font, bitmap);
    if (keeps_cell(bitmap)) {
        return (int32_t)lround(bitmap->cell * step) + (is_square(bitmap) ? gap(font) / 2 : 0);
    }
    return (int32_t)lround((bitmap->width - 1) * step) + stem(font) + gap(font);
}

/* A square character's strokes may be only two dots apart, and must not run together. */
static double bitmap_thickness(font_t font, const glyph_bitmap_t *bitmap)
{
    return is_square(bitmap) ? fmin(thickness(font), fmax(1, round(step_of(font, bitmap) * 1.1)))
                             : thickness(font);
}

static double row_y(font_t font, const glyph_bitmap_t *bitmap, int32_t row)
{
    double step = step_of(font, bitmap);
    double base = font.height - round(bitmap_thickness(font, bitmap));
    if (is_square(bitmap)) {
        return base / 2 + (row - (UNIFONT_SIDE - 1) / 2.0) * step + 0.01;
    }
    if (font.height < SMALL_MATCHED_FROM || row < UNIFONT_CAP_ROW || row > UNIFONT_BASE_ROW) {
        return (row - UNIFONT_CAP_ROW) * step;
    }
    double top = base * SMALL_TOP;
    return row < UNIFONT_SMALL_ROW
               ? top * (row - UNIFONT_CAP_ROW) / (UNIFONT_SMALL_ROW - UNIFONT_CAP_ROW)
               : top + (base - top) * (row - UNIFONT_SMALL_ROW) /
                           (UNIFONT_BASE_ROW - UNIFONT_SMALL_ROW);
}

static vec2f_t place_of(font_t font, const glyph_bitmap_t *bitmap, int32_t column, int32_t row)
{
    double x = (column + (keeps_cell(bitmap) ? bitmap->left : 0)) * step_across(font, bitmap);
    double half = round(bitmap_thickness(font, bitmap)) / 2;
    return (vec2f_t){round(x) + half, round(row_y(font, bitmap, row)) + half};
}

static bool has_dot(const glyph_bitmap_t *bitmap, int32_t column, int32_t row)
{
    return column >= 0 && column < UNIFONT_SIDE && row < UNIFONT_SIDE &&
           bitmap->rows[row] >> column & 1;
}

static void join_dot(raster_t *raster, font_t font, const glyph_bitmap_t *bitmap, int32_t x,
                     int32_t y)
{
    vec2f_t at = place_of(font, bitmap, x, y);
    double radius = bitmap_thickness(font, bitmap) / 2;
    bool below = has_dot(bitmap, x, y + 1);
    raster_disc(raster, at, radius);
    if (below) {
        raster_line(raster, at, place_of(font, bitmap, x, y + 1), radius);
    }
    if (has_dot(bitmap, x + 1, y)) {
        raster_line(raster, at, place_of(font, bitmap, x + 1, y), radius);
    }
    /* A slant is drawn alone or across a solid part, but not across a square corner. */
    for (int32_t side = -1; side <= 1; side += 2) {
        if (has_dot(bitmap, x + side, y + 1) && below == has_dot(bitmap, x + side, y)) {
            raster_line(raster, at, place_of(font, bitmap, x + side, y + 1), radius);
        }
    }
}

static void paint_bitmap(raster_t *raster, font_t font, const glyph_bitmap_t *bitmap)
{
    for (int32_t y = 0; y < UNIFONT_SIDE; y++) {
        for (int32_t x = 0; x < bitmap->width; x++) {
            if (has_dot(bitmap, x, y)) {
                join_dot(raster, font, bitmap, x, y);
            }
        }
    }
}

/* Measuring */

/* NULL for our own glyphs, the placeholder included. */
static const glyph_bitmap_t *foreign_glyph(font_t font, int32_t character)
{
    return glyph_exists(character) || !font.gfx->find_glyph ? NULL
                                                            : font.gfx->find_glyph(character);
}

int32_t font_advance(font_t font, int32_t character)
{
    const glyph_bitmap_t *bitmap = foreign_glyph(font, character);
    if (bitmap) {
        return bitmap_advance(font, bitmap);
    }
    return (int32_t)across(font, glyph_width(glyph_of(character))) + stem(font) + gap(font);
}

/* The blank at the end of a character's advance. A foreign glyph may fill it. */
static int32_t gap_after(font_t font, int32_t character)
{
    return foreign_glyph(font, character) ? 0 : gap(font);
}

int32_t font_arrange(font_t font, span_t text, int32_t glyphs[GFX_LINE_MAX])
{
    int32_t count = 0;
    while (text.size > 0 && count < GFX_LINE_MAX) {
        glyphs[count++] = text_take_character(&text);
    }
    if (font.gfx->arrange_line) {
        font.gfx->arrange_line(glyphs, count);
    }
    return count;
}

/* Takes a word off the front, and returns whether we lack a glyph for it. */
static bool take_word(span_t *text)
{
    bool is_foreign = false;
    while (text->size > 0 && text->data[0] != ' ') {
        int32_t character = text_take_character(text);
        is_foreign |= character > '~' && !glyph_exists(character);
    }
    return is_foreign;
}

text_run_t font_take_run(font_t font, span_t *text)
{
    text_run_t run = {*text, false};
    for (span_t rest = *text; font.gfx->measure_words && rest.size > 0;) {
        size_t start = text->size - rest.size;
        if (rest.data[0] == ' ') {
            text_take_character(&rest);
        } else if (!take_word(&rest)) {
            if (run.is_foreign) {
                break;
            }
        } else if (start == 0 || run.is_foreign) {
            run = (text_run_t){{text->data, text->size - rest.size}, true};
        } else {
            run.text.size = start;
            break;
        }
    }
    *text = (span_t){text->data + run.text.size, text->size - run.text.size};
    return run;
}

static int32_t foreign_width(font_t font, span_t text)
{
    return font.gfx->measure_words((gfx_words_t){text, font.height, font.bold});
}

static int32_t glyphs_width(font_t font, span_t text)
{
    int32_t glyphs[GFX_LINE_MAX];
    int32_t count = font_arrange(font, text, glyphs);
    int32_t width = count > 0 ? -gap_after(font, glyphs[count - 1]) : 0;
    for (int32_t i = 0; i < count; i++) {
        width += font_advance(font, glyphs[i]);
    }
    return width;
}

int32_t font_width(font_t font, span_t text)
{
    int32_t width = 0;
    while (text.size > 0) {
        text_run_t run = font_take_run(font, &text);
        width += run.is_foreign ? foreign_width(font, run.text)
                                : glyphs_width(font, run.text) + (text.size > 0 ? gap(font) : 0);
    }
    return width;
}

/* Letters that join have no width of their own, so each beginning of the text is measured. */
static size_t fit_runs(font_t font, span_t text, int32_t width)
{
    size_t fitted = 0;
    for (span_t rest = text; rest.size > 0; fitted = text.size - rest.size) {
        text_take_character(&rest);
        if (font_width(font, (span_t){text.data, text.size - rest.size}) > width) {
            break;
        }
    }
    return fitted;
}

size_t font_fit(font_t font, span_t text, int32_t width)
{
    span_t after_run = text;
    if (font_take_run(font, &after_run).is_foreign || after_run.size > 0) {
        return fit_runs(font, text, width);
    }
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
    const glyph_bitmap_t *bitmap = foreign_glyph(font, character);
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
    raster.glow = halo ? font.height * HALO_REACH : 0;
    const glyph_bitmap_t *bitmap = foreign_glyph(font, character);
    if (bitmap) {
        paint_bitmap(&raster, font, bitmap);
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

raster_t font_paint_run(font_t font, span_t text, bool halo)
{
    int32_t margin = font.height;
    raster_t raster = raster_create(foreign_width(font, text) + 2 * margin,
                                    font.height + 2 * margin, (vec2f_t){margin, margin}, 1);
    font.gfx->paint_words((gfx_words_t){text, font.height, font.bold}, margin,
                          halo ? font.height * HALO_REACH : 0, raster.pixels, raster.width,
                          raster.height);
    return raster;
}
