#include "client/render/draw/glyph_vectorise.h"

#include "base/numbers.h"

enum { CAP_STEPS = UNIFONT_BASE_ROW - UNIFONT_CAP_ROW, SMALL_MATCHED_FROM = 14 };
#define SQUARE_HEIGHT 1.45     /* of a Chinese character, in capitals */
#define SMALL_TOP (4.0 / 14.0) /* where our small letters start */

static bool is_square(const glyph_bitmap_t *bitmap)
{
    return bitmap->cell == UNIFONT_SIDE && bitmap->character >= 0x2E80;
}

/* From dot to dot. A square character has no dots to spare, so it is never made smaller. */
static double step_of(nib_t nib, const glyph_bitmap_t *bitmap)
{
    return is_square(bitmap) ? fmax(1, nib.height * SQUARE_HEIGHT / UNIFONT_SIDE)
                             : (double)(nib.height - nib.stem) / CAP_STEPS;
}

static double step_across(nib_t nib, const glyph_bitmap_t *bitmap)
{
    return is_square(bitmap) ? step_of(nib, bitmap) : fmax(1, step_of(nib, bitmap) * 1.08);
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

int32_t glyph_vectorise_advance(nib_t nib, const glyph_bitmap_t *bitmap)
{
    double step = step_across(nib, bitmap);
    if (keeps_cell(bitmap)) {
        return (int32_t)lround(bitmap->cell * step) + (is_square(bitmap) ? nib.gap / 2 : 0);
    }
    return (int32_t)lround((bitmap->width - 1) * step) + nib.stem + nib.gap;
}

static double row_y(nib_t nib, const glyph_bitmap_t *bitmap, int32_t row)
{
    double step = step_of(nib, bitmap);
    double base = nib.height - nib.stem;
    if (is_square(bitmap)) {
        return base / 2 + (row - (UNIFONT_SIDE - 1) / 2.0) * step + 0.01;
    }
    if (nib.height < SMALL_MATCHED_FROM || row < UNIFONT_CAP_ROW || row > UNIFONT_BASE_ROW) {
        return (row - UNIFONT_CAP_ROW) * step;
    }
    double top = base * SMALL_TOP;
    return row < UNIFONT_SMALL_ROW
               ? top * (row - UNIFONT_CAP_ROW) / (UNIFONT_SMALL_ROW - UNIFONT_CAP_ROW)
               : top + (base - top) * (row - UNIFONT_SMALL_ROW) /
                           (UNIFONT_BASE_ROW - UNIFONT_SMALL_ROW);
}

static vec2f_t place_of(nib_t nib, const glyph_bitmap_t *bitmap, int32_t column, int32_t row)
{
    double x = (column + (keeps_cell(bitmap) ? bitmap->left : 0)) * step_across(nib, bitmap);
    return (vec2f_t){round(x) + nib.stem / 2.0, round(row_y(nib, bitmap, row)) + nib.stem / 2.0};
}

static bool has_dot(const glyph_bitmap_t *bitmap, int32_t column, int32_t row)
{
    return column >= 0 && column < UNIFONT_SIDE && row < UNIFONT_SIDE &&
           bitmap->rows[row] >> column & 1;
}

static void join_dot(raster_t *raster, nib_t nib, const glyph_bitmap_t *bitmap, int32_t x,
                     int32_t y)
{
    vec2f_t at = place_of(nib, bitmap, x, y);
    double radius = nib.thickness / 2;
    bool below = has_dot(bitmap, x, y + 1);
    raster_disc(raster, at, radius);
    if (below) {
        raster_line(raster, at, place_of(nib, bitmap, x, y + 1), radius);
    }
    if (has_dot(bitmap, x + 1, y)) {
        raster_line(raster, at, place_of(nib, bitmap, x + 1, y), radius);
    }
    /* A slant is drawn alone or across a solid part, but not across a square corner. */
    for (int32_t side = -1; side <= 1; side += 2) {
        if (has_dot(bitmap, x + side, y + 1) && below == has_dot(bitmap, x + side, y)) {
            raster_line(raster, at, place_of(nib, bitmap, x + side, y + 1), radius);
        }
    }
}

void glyph_vectorise_paint(raster_t *raster, nib_t nib, const glyph_bitmap_t *bitmap)
{
    /* Strokes may be two dots apart, and must not run together. */
    int32_t widest = max_i32(1, (int32_t)lround(step_of(nib, bitmap) * 1.1));
    if (is_square(bitmap) && nib.thickness > widest) {
        nib.thickness = widest;
        nib.stem = widest;
    }
    for (int32_t y = 0; y < UNIFONT_SIDE; y++) {
        for (int32_t x = 0; x < bitmap->width; x++) {
            if (has_dot(bitmap, x, y)) {
                join_dot(raster, nib, bitmap, x, y);
            }
        }
    }
}
