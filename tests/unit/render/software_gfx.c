#include "software_gfx.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int32_t width, height;
    colour_t pixels[];
} image_t;

static bool holds(gfx_rect_t rect, int32_t x, int32_t y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.w && y < rect.y + rect.h;
}

static void blend(picture_t *picture, int32_t x, int32_t y, colour_t colour)
{
    if (holds((gfx_rect_t){0, 0, PICTURE_WIDTH, PICTURE_HEIGHT}, x, y) &&
        (!picture->clipped || holds(picture->clip, x, y))) {
        colour_t *pixel = &picture->pixels[y][x];
        *pixel = colour_mix(*pixel, colour | 0xFF000000U, (colour >> 24) / 255.0);
    }
}

static void *create_image(void *context, const colour_t *pixels, int32_t width, int32_t height,
                          bool opaque)
{
    (void)opaque;
    picture_t *picture = context;
    picture->images_created++;
    size_t size = (size_t)width * (size_t)height * sizeof *pixels;
    image_t *image = alloc_zeroed(1, sizeof *image + size);
    image->width = width;
    image->height = height;
    memcpy(image->pixels, pixels, size);
    return image;
}

static void destroy_image(void *context, void *image)
{
    picture_t *picture = context;
    picture->images_destroyed++;
    free(image);
}

static void draw_image(void *picture, void *handle, gfx_rect_t part, gfx_point_t corner,
                       uint8_t alpha)
{
    const image_t *image = handle;
    if (part.x < 0 || part.y < 0 || part.x + part.w > image->width ||
        part.y + part.h > image->height) {
        cr_assert_fail("a part lies outside its image");
    }
    for (int32_t y = 0; y < part.h; y++) {
        for (int32_t x = 0; x < part.w; x++) {
            colour_t colour = image->pixels[(part.y + y) * image->width + part.x + x];
            blend(picture, corner.x + x, corner.y + y, colour_fade(colour, alpha / 255.0));
        }
    }
}

static void fill_rect(void *picture, gfx_rect_t rect, colour_t colour)
{
    for (int32_t y = rect.y; y < rect.y + rect.h; y++) {
        for (int32_t x = rect.x; x < rect.x + rect.w; x++) {
            blend(picture, x, y, colour);
        }
    }
}

static void draw_line(void *picture, gfx_point_t from, gfx_point_t to, colour_t colour)
{
    int32_t steps = max_i32(1, max_i32(abs(to.x - from.x), abs(to.y - from.y)));
    for (int32_t i = 0; i <= steps; i++) {
        blend(picture, from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps,
              colour);
    }
}

static void set_clip(void *context, const gfx_rect_t *rect)
{
    picture_t *picture = context;
    picture->clipped = rect != NULL;
    picture->clip = rect ? *rect : (gfx_rect_t){0};
}

static const glyph_bitmap_t *find_glyph(int32_t character)
{
    (void)character;
    return NULL;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): gfx_t gives it this type */
static void arrange_line(int32_t *characters, int32_t count)
{
    (void)characters;
    (void)count;
}

const gfx_t SOFTWARE_GFX = {
    .create_image = create_image,
    .destroy_image = destroy_image,
    .draw_image = draw_image,
    .fill_rect = fill_rect,
    .draw_line = draw_line,
    .set_clip = set_clip,
    .find_glyph = find_glyph,
    .arrange_line = arrange_line,
};
