#include "client/render/draw/sprite_cache.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <assert.h>
#include <stddef.h>

enum { SPRITE_CACHE_MAX = SPRITE_SLOTS * 3 / 4, SPRITE_PIXELS_MAX = 20 << 20 };
#define RGB_BITS 0xFFFFFFU

static size_t slot_of(const sprite_cache_t *sprite_cache, uint64_t key)
{
    size_t slot = key % SPRITE_SLOTS;
    while (sprite_cache->slots[slot].width > 0 && sprite_cache->slots[slot].key != key) {
        slot = (slot + 1) % SPRITE_SLOTS;
    }
    return slot;
}

static uint64_t tinted_key(uint64_t key, colour_t tint)
{
    return hash_add(key, tint & RGB_BITS);
}

const cached_sprite_t *sprite_cache_find(const sprite_cache_t *sprite_cache, uint64_t key,
                                         colour_t tint)
{
    const cached_sprite_t *sprite =
        &sprite_cache->slots[slot_of(sprite_cache, tinted_key(key, tint))];
    return sprite->width > 0 ? sprite : NULL;
}

static void apply_tint(colour_t *pixels, int32_t count, colour_t tint)
{
    for (int32_t i = 0; (tint & RGB_BITS) != RGB_BITS && i < count; i++) {
        colour_t tinted = pixels[i] & ~RGB_BITS;
        for (int32_t shift = 0; shift < 24; shift += 8) {
            tinted |= (pixels[i] >> shift & 255) * (tint >> shift & 255) / 255 << shift;
        }
        pixels[i] = tinted;
    }
}

static bool is_opaque(const colour_t *pixels, int32_t count)
{
    int32_t i = 0;
    while (i < count && pixels[i] >> 24 == 255) {
        i++;
    }
    return i == count;
}

static gfx_rect_t inked_part(const colour_t *pixels, int32_t width, int32_t height)
{
    gfx_point_t low = {width, height};
    gfx_point_t high = {0, 0};
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            if (pixels[y * width + x] >> 24) {
                low = (gfx_point_t){min_i32(low.x, x), min_i32(low.y, y)};
                high = (gfx_point_t){max_i32(high.x, x + 1), y + 1};
            }
        }
    }
    return (gfx_rect_t){low.x, low.y, max_i32(0, high.x - low.x), max_i32(0, high.y - low.y)};
}

const cached_sprite_t *sprite_cache_add(sprite_cache_t *sprite_cache, uint64_t key, colour_t tint,
                                        raster_t raster)
{
    int32_t count = raster.width * raster.height;
    assert(count > 0); /* a width of 0 marks a free slot */
    if (sprite_cache->count == SPRITE_CACHE_MAX || sprite_cache->pixels > SPRITE_PIXELS_MAX) {
        sprite_cache_clear(sprite_cache);
    }
    apply_tint(raster.pixels, count, tint);
    const gfx_t *gfx = &sprite_cache->gfx;
    void *image = gfx->create_image(gfx->context, raster.pixels, raster.width, raster.height,
                                    is_opaque(raster.pixels, count));
    sprite_cache->count++;
    sprite_cache->pixels += count;
    key = tinted_key(key, tint);
    cached_sprite_t *sprite = &sprite_cache->slots[slot_of(sprite_cache, key)];
    *sprite = (cached_sprite_t){key, image, raster.width,
                                inked_part(raster.pixels, raster.width, raster.height)};
    raster_free(&raster);
    return sprite;
}

void sprite_cache_clear(sprite_cache_t *sprite_cache)
{
    for (size_t i = 0; i < SPRITE_SLOTS; i++) {
        if (sprite_cache->slots[i].image) {
            sprite_cache->gfx.destroy_image(sprite_cache->gfx.context,
                                            sprite_cache->slots[i].image);
        }
        sprite_cache->slots[i] = (cached_sprite_t){0};
    }
    sprite_cache->count = 0;
    sprite_cache->pixels = 0;
}
