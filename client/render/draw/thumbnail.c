#include "client/render/draw/thumbnail.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "client/render/draw/palette.h"

#include <stdlib.h>

enum { KEY_SAMPLES = 2048, SAMPLES = 4 /* along each side of a pixel */ };

uint64_t thumbnail_key(const maze_t *maze)
{
    int32_t count = maze->width * maze->height;
    uint64_t key = hash_of((uintptr_t)maze->tiles, maze->width, maze->height);
    for (int32_t i = 0; i < count; i += (count / KEY_SAMPLES) | 1) {
        key = hash_add(key, maze->tiles[i]);
    }
    return key;
}

static double wall_share(const maze_t *maze, int32_t x, int32_t y, double tile_pixels)
{
    int32_t walls = 0;
    for (int32_t down = 0; down < SAMPLES; down++) {
        for (int32_t across = 0; across < SAMPLES; across++) {
            tile_t tile = {(int32_t)((x + (across + 0.5) / SAMPLES) / tile_pixels),
                           (int32_t)((y + (down + 0.5) / SAMPLES) / tile_pixels)};
            walls += maze_kind(maze, tile) == TILE_WALL;
        }
    }
    return (double)walls / (SAMPLES * SAMPLES);
}

/* Solid rock is dim and its edges bright, because a map of caves would otherwise be too bright. */
static colour_t *paint(const maze_t *maze, int32_t width, int32_t height, double tile_pixels,
                       colour_t colour)
{
    int32_t count = width * height;
    double *shares = alloc_zeroed((size_t)count, sizeof *shares);
    colour_t *pixels = alloc_zeroed((size_t)count, sizeof *pixels);
    for (int32_t i = 0; i < count; i++) {
        shares[i] = wall_share(maze, i % width, i / width, tile_pixels);
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t around[] = {i, i - 1, i + 1, i - width, i + width};
        bool buried = maze->terrain == TERRAIN_OPEN;
        for (size_t near = 0; near < COUNT_OF(around); near++) {
            buried &= shares[clamp_i32(around[near], 0, count - 1)] == 1;
        }
        pixels[i] = colour_mix(COLOUR_NIGHT, colour, buried ? 0.35 : shares[i]);
    }
    free(shares);
    return pixels;
}

canvas_t thumbnail_draw(const canvas_t *canvas, box_t box, const maze_t *maze, colour_t colour)
{
    double tile_pixels = fmin(box.w / maze->width, box.h / maze->height) * canvas->unit;
    int32_t width = max_i32(1, (int32_t)(maze->width * tile_pixels));
    int32_t height = max_i32(1, (int32_t)(maze->height * tile_pixels));
    uint64_t key = hash_of(hash_add(thumbnail_key(maze), colour), width, height);
    const cached_sprite_t *sprite = sprite_cache_find(canvas->sprite_cache, key, COLOUR_WHITE);
    if (!sprite) {
        colour_t *pixels = paint(maze, width, height, tile_pixels, colour);
        sprite = sprite_cache_add(canvas->sprite_cache, key, COLOUR_WHITE, pixels, width, height);
        free(pixels);
    }
    gfx_point_t centre = canvas_pixel(canvas, box_centre(box));
    gfx_point_t corner = {centre.x - width / 2, centre.y - height / 2};
    canvas_sprite(canvas, sprite, corner, COLOUR_WHITE);
    return (canvas_t){
        canvas->sprite_cache, {corner.x, corner.y}, tile_pixels / TILE_PIXELS, canvas->opacity};
}
