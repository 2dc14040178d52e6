/* Images painted once, in the very size and colour in which they are shown, and then only copied.
 * That keeps them crisp. It is also cheap without a graphics card, where tinting a copy is slow. */
#pragma once

#include "client/render/draw/raster.h"
#include "client/render/gfx.h"

enum { SPRITE_SLOTS = 8192 };

typedef struct {
    uint64_t key;
    void *image;
    int32_t width;    /* 0 in a free slot */
    gfx_rect_t inked; /* the part that is not clear */
} cached_sprite_t;

/* Starts zeroed, apart from its back end. */
typedef struct {
    gfx_t gfx;
    int32_t count;
    int64_t pixels;
    cached_sprite_t slots[SPRITE_SLOTS];
} sprite_cache_t;

/* NULL if it has yet to be painted. A sprite lasts until the next one is added. A tint's opacity is
 * no part of the sprite, so fading takes no new ones. */
const cached_sprite_t *sprite_cache_find(const sprite_cache_t *sprite_cache, uint64_t key,
                                         colour_t tint);

/* Multiplies the raster by the tint, and frees it. When the cache is full it starts afresh, which
 * is how sizes no longer in use are dropped. */
const cached_sprite_t *sprite_cache_add(sprite_cache_t *sprite_cache, uint64_t key, colour_t tint,
                                        raster_t raster);
void sprite_cache_clear(sprite_cache_t *sprite_cache);
