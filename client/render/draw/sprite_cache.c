#include "client/render/draw/sprite_cache.h"

#include "base/hash.h"
#include "base/numbers.h"

enum { SPRITE_CACHE_MAX = STAMP_SLOTS * 3 / 4, STAMP_PIXELS_MAX = 20 << 20 };
#define RGB_BITS 0xFFFFFFU

static size_t slot_of(const sprite_cache_t *sprite_cache, uint64_t key)
{
    size_t slot = key % STAMP_SLOTS;
    while (sprite_cache->slots[slot].width > 0 && sprite_cache->slots[slot].key != key) {
        slot = (slot + 1) % STAMP_SLOTS;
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
    const cached_sprite_t *stamp =
        &sprite_cache->slots[slot_of(sprite_cache, tinted_key(key, tint))];
    return stamp->width > 0 ? stamp : NULL;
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

static SDL_Rect inked_part(const colour_t *pixels, int32_t width, int32_t height)
{
    SDL_Point low = {width, height};
    SDL_Point high = {0, 0};
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            if (pixels[y * width + x] >> 24) {
                low = (SDL_Point){min_i32(low.x, x), min_i32(low.y, y)};
                high = (SDL_Point){max_i32(high.x, x + 1), y + 1};
            }
        }
    }
    return (SDL_Rect){low.x, low.y, max_i32(0, high.x - low.x), max_i32(0, high.y - low.y)};
}

const cached_sprite_t *sprite_cache_add(sprite_cache_t *sprite_cache, uint64_t key, colour_t tint,
                                        colour_t *pixels, int32_t width, int32_t height)
{
    if (sprite_cache->count == SPRITE_CACHE_MAX || sprite_cache->pixels > STAMP_PIXELS_MAX) {
        sprite_cache_clear(sprite_cache);
    }
    apply_tint(pixels, width * height, tint);
    bool opaque = is_opaque(pixels, width * height);
    uint32_t format = opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888;
    /* Streaming, since the software renderer run-length encodes static textures, to no gain. */
    SDL_Texture *texture = SDL_CreateTexture(sprite_cache->renderer, format,
                                             SDL_TEXTUREACCESS_STREAMING, width, height);
    SDL_UpdateTexture(texture, NULL, pixels, width * (int)sizeof *pixels);
    SDL_SetTextureBlendMode(texture, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    sprite_cache->count++;
    sprite_cache->pixels += width * height;
    key = tinted_key(key, tint);
    cached_sprite_t *stamp = &sprite_cache->slots[slot_of(sprite_cache, key)];
    *stamp = (cached_sprite_t){key, texture, width, height,
                               opaque ? (SDL_Rect){0, 0, width, height}
                                      : inked_part(pixels, width, height)};
    return stamp;
}

void sprite_cache_clear(sprite_cache_t *sprite_cache)
{
    for (size_t i = 0; i < STAMP_SLOTS; i++) {
        if (sprite_cache->slots[i].texture) {
            SDL_DestroyTexture(sprite_cache->slots[i].texture);
        }
        sprite_cache->slots[i] = (cached_sprite_t){0};
    }
    sprite_cache->count = 0;
    sprite_cache->pixels = 0;
}
