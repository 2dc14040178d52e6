#include "client/render/draw/maze_art.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "client/render/draw/door_art.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

#include <stdlib.h>
#include <string.h>

#define LINE_WIDTH 0.85
#define OUTER_GLOW 2.85 /* ends where the tile does, so that tiles can be painted apart */
#define INNER_GLOW 4.5
#define TILE_UNITS_MAX 56 /* keeps the figures of a tiny maze at a sensible size */

enum { EXCERPT_TILE = 4 };

canvas_t maze_art_canvas(const canvas_t *canvas, box_t box, extent_t extent)
{
    double fitting = fmin(fmin(box.w / extent.width, box.h / extent.height), TILE_UNITS_MAX);
    double tile = fmax(1, floor(fitting * canvas->unit + 1e-6));
    gfx_point_t centre = canvas_pixel(canvas, box_centre(box));
    canvas_t maze_canvas = *canvas;
    maze_canvas.unit = tile / TILE_PIXELS;
    maze_canvas.origin = (vec2f_t){centre.x - floor(tile * (extent.first.x + extent.width / 2.0)),
                                   centre.y - floor(tile * (extent.first.y + extent.height / 2.0))};
    return maze_canvas;
}

static tile_t tile_of(extent_t tiles, int32_t index)
{
    return (tile_t){tiles.first.x + index % tiles.width, tiles.first.y + index / tiles.width};
}

/* How much of its colour a wall has at a point that is so deep inside it. Stripes repeat within a
 * tile, so that they run on into the next. */
static double wall_fill(wall_style_t style, vec2f_t point, double depth, double unit)
{
    double across = point.x + point.y, period = TILE_PIXELS / 2.0;
    double stripe = fabs(across - period * round(across / period)) / sqrt(2);
    switch (style) {
    case WALLS_SOLID:
        return 0.32;
    case WALLS_DOUBLE:
        return 0.05 + 0.5 * clamp_real((0.3 - fabs(depth - 1.8)) * unit + 0.5, 0, 1);
    case WALLS_STRIPED:
        return 0.08 + 0.26 * clamp_real((0.6 - stripe) * unit + 0.5, 0, 1);
    default:
        return 0.11;
    }
}

static colour_t shade(double distance, double unit, colour_t colour, double fill)
{
    double near = fmax(0, 1 - fabs(distance) / (distance > 0 ? OUTER_GLOW : INNER_GLOW));
    double inside = clamp_real(0.5 - distance * unit, 0, 1);
    colour_t ground = colour_mix(COLOUR_NIGHT, colour, fill * inside + 0.46 * near * near);
    double half_line = fmax(LINE_WIDTH * unit, 1) / 2;
    double on_line = clamp_real(half_line + 0.5 - fabs(distance) * unit, 0, 1);
    double core = fmax(0, 1 - fabs(distance) * unit / half_line);
    return colour_mix(ground, colour_mix(colour, 0xFFBFE6FF, 0.12 + 0.3 * core), on_line);
}

static raster_t paint_tile(uint8_t joins, int32_t side, colour_t colour, wall_style_t style)
{
    colour_t *pixels = alloc_zeroed((size_t)side * side, sizeof *pixels);
    double unit = (double)side / TILE_PIXELS;
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            vec2f_t point = {(x + 0.5 - side / 2.0) / unit, (y + 0.5 - side / 2.0) / unit};
            double distance = wall_distance(joins, point);
            pixels[y * side + x] =
                shade(distance, unit, colour, wall_fill(style, point, -distance, unit));
        }
    }
    return (raster_t){.width = side, .height = side, .pixels = pixels};
}

/* A maze has few kinds of wall tile, so painting each kind once keeps a resize quick. */
static raster_t paint_walls(const maze_t *maze, extent_t extent, int32_t side, colour_t colour)
{
    size_t pitch = (size_t)extent.width * side;
    size_t count = pitch * extent.height * side;
    colour_t *pixels = alloc_zeroed(count, sizeof *pixels);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = COLOUR_NIGHT;
    }
    colour_t *kinds[256] = {0};
    for (int32_t i = 0; i < extent.width * extent.height; i++) {
        tile_t place = {i % extent.width, i / extent.width};
        tile_t tile = tile_of(extent, i);
        if (!wall_stands_at(maze, tile)) {
            continue;
        }
        uint8_t joins = wall_joins(maze, tile);
        kinds[joins] =
            kinds[joins] ? kinds[joins] : paint_tile(joins, side, colour, WALLS_NEON).pixels;
        for (int32_t row = 0; row < side; row++) {
            memcpy(&pixels[(place.y * side + row) * pitch + place.x * side],
                   &kinds[joins][row * side], side * sizeof *pixels);
        }
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        free(kinds[i]);
    }
    return (raster_t){
        .width = extent.width * side, .height = extent.height * side, .pixels = pixels};
}

void maze_art_walls(const canvas_t *canvas, const maze_t *maze, colour_t colour)
{
    extent_t extent = wall_extent(maze);
    int32_t side = canvas_pixels(canvas, TILE_PIXELS);
    uint64_t key =
        hash_bytes(hash_of(hash_of(colour, side, maze->sealed), maze->width, maze->height),
                   maze->tiles, (size_t)maze->width * maze->height);
    const cached_sprite_t *sprite = sprite_cache_find(canvas->sprite_cache, key, COLOUR_WHITE);
    if (!sprite) {
        sprite = sprite_cache_add(canvas->sprite_cache, key, COLOUR_WHITE,
                                  paint_walls(maze, extent, side, colour));
    }
    box_t box = maze_art_box(extent);
    canvas_sprite(canvas, sprite, canvas_pixel(canvas, (vec2f_t){box.x, box.y}), COLOUR_WHITE);

    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        if ((maze->tiles[i] & TILE_KIND_MASK) == TILE_DOOR) {
            vec2f_t centre = maze_art_centre((tile_t){i % maze->width, i / maze->width});
            canvas_fill(canvas, box_around(centre, TILE_PIXELS + 4, 1.3), COLOUR_DOOR);
        }
    }
}

colour_t maze_art_colour(const maze_t *maze)
{
    return maze->terrain == TERRAIN_OPEN ? COLOUR_ARENA_WALL : COLOUR_WALL;
}

/* In a wide room, nothing else would show that the picture scrolls. */
static void draw_floor_grid(const canvas_t *canvas, extent_t tiles, world_theme_t theme)
{
    box_t box = maze_art_box(tiles);
    colour_t colour = colour_mix(COLOUR_NIGHT, theme.colour, 0.13);
    for (int32_t x = tiles.first.x; x < tiles.first.x + tiles.width; x++) {
        if (x % theme.grid_tiles == 0) {
            canvas_fill(canvas, (box_t){x * TILE_PIXELS, box.y, 1 / canvas->unit, box.h}, colour);
        }
    }
    for (int32_t y = tiles.first.y; y < tiles.first.y + tiles.height; y++) {
        if (y % theme.grid_tiles == 0) {
            canvas_fill(canvas, (box_t){box.x, y * TILE_PIXELS, box.w, 1 / canvas->unit}, colour);
        }
    }
}

static const cached_sprite_t *tile_sprite(const canvas_t *canvas, uint8_t joins,
                                          world_theme_t theme)
{
    int32_t side = canvas_pixels(canvas, TILE_PIXELS);
    uint64_t key = hash_of(hash_of('#', theme.colour, theme.walls), side, joins);
    const cached_sprite_t *sprite = sprite_cache_find(canvas->sprite_cache, key, COLOUR_WHITE);
    return sprite ? sprite
                  : sprite_cache_add(canvas->sprite_cache, key, COLOUR_WHITE,
                                     paint_tile(joins, side, theme.colour, theme.walls));
}

void maze_art_walls_within(const canvas_t *canvas, const maze_t *maze, extent_t tiles,
                           world_theme_t theme)
{
    if (maze->terrain == TERRAIN_OPEN) {
        draw_floor_grid(canvas, tiles, theme);
    }
    for (int32_t i = 0; i < tiles.width * tiles.height; i++) {
        tile_t tile = tile_of(tiles, i);
        if (wall_stands_at(maze, tile)) {
            canvas_sprite(
                canvas, tile_sprite(canvas, wall_joins(maze, tile), theme),
                canvas_pixel(canvas, (vec2f_t){tile.x * TILE_PIXELS, tile.y * TILE_PIXELS}),
                COLOUR_WHITE);
        }
    }
}

/* A dot sits squarely in its tile only if both are an odd, or both an even, number of pixels.
 * Dots that lie far apart are larger. */
static double dot_size(const canvas_t *canvas, const maze_t *maze)
{
    double size = maze->terrain == TERRAIN_OPEN || dot_block_bits(maze) > 0 ? 3.8 : 2.3;
    int32_t odd = canvas_pixels(canvas, TILE_PIXELS) % 2;
    return fmax(2 - odd, 2 * round((size * canvas->unit - odd) / 2) + odd) / canvas->unit;
}

void maze_art_dots_within(const canvas_t *canvas, const maze_t *maze, extent_t tiles,
                          const dots_t *dots, const pellet_look_t looks[2])
{
    double size = dot_size(canvas, maze);
    for (int32_t i = 0; i < tiles.width * tiles.height; i++) {
        tile_t tile = tile_of(tiles, i);
        if (!dots_at(dots, maze, tile)) {
            continue;
        }
        vec2f_t centre = maze_art_centre(tile);
        if (maze_kind(maze, tile) == TILE_PELLET) {
            pellet_look_t look = looks[(maze_tile(maze, tile) & MARK_SECOND_SIDE) != 0];
            colour_t colour = look.seat == NO_SEAT ? COLOUR_DOT : seat_colour(look.seat);
            sprite_token(canvas, look.seat, centre, (look.seat == NO_SEAT ? 8 : 9.5) * look.scale,
                         colour_fade(colour, look.opacity));
        } else {
            if (maze->terrain == TERRAIN_OPEN) {
                canvas_disc(canvas, centre, 2 * size, colour_fade(COLOUR_DOT, 0.14));
            }
            canvas_disc(canvas, centre, size, COLOUR_DOT);
        }
    }
}

void maze_art_dots(const canvas_t *canvas, const maze_t *maze, const dots_t *dots,
                   const pellet_look_t looks[2])
{
    maze_art_dots_within(canvas, maze, (extent_t){{0, 0}, maze->width, maze->height}, dots, looks);
}

/* Thumbnails and previews */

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
static raster_t paint_thumbnail(const maze_t *maze, int32_t width, int32_t height,
                                double tile_pixels, colour_t colour)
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
    return (raster_t){.width = width, .height = height, .pixels = pixels};
}

canvas_t thumbnail_draw(const canvas_t *canvas, box_t box, const maze_t *maze, colour_t colour)
{
    double tile_pixels = fmin(box.w / maze->width, box.h / maze->height) * canvas->unit;
    int32_t width = max_i32(1, (int32_t)(maze->width * tile_pixels));
    int32_t height = max_i32(1, (int32_t)(maze->height * tile_pixels));
    uint64_t key = hash_of(hash_add(thumbnail_key(maze), colour), width, height);
    const cached_sprite_t *sprite = sprite_cache_find(canvas->sprite_cache, key, COLOUR_WHITE);
    if (!sprite) {
        sprite = sprite_cache_add(canvas->sprite_cache, key, COLOUR_WHITE,
                                  paint_thumbnail(maze, width, height, tile_pixels, colour));
    }
    gfx_point_t centre = canvas_pixel(canvas, box_centre(box));
    gfx_point_t corner = {centre.x - width / 2, centre.y - height / 2};
    canvas_sprite(canvas, sprite, corner, COLOUR_WHITE);
    return (canvas_t){
        canvas->sprite_cache, {corner.x, corner.y}, tile_pixels / TILE_PIXELS, canvas->opacity};
}

/* The corridors of a large labyrinth would be too fine to see, so only its middle is shown. */
static void draw_excerpt(const canvas_t *canvas, box_t box, const maze_t *maze)
{
    extent_t tiles = {.width = clamp_i32((int32_t)(box.w / EXCERPT_TILE), 1, maze->width),
                      .height = clamp_i32((int32_t)(box.h / EXCERPT_TILE), 1, maze->height)};
    tiles.first = (tile_t){(maze->width - tiles.width) / 2, (maze->height - tiles.height) / 2};
    canvas_t maze_canvas = maze_art_canvas(canvas, box, tiles);
    maze_art_walls_within(&maze_canvas, maze, tiles, *world_theme(maze->terrain, 1));
    box_t tag = box_around(box_centre(box), 150, 24);
    canvas_panel(canvas, tag, COLOUR_PANEL, COLOUR_EDGE);
    label_printf(canvas, tag, (style_t){9, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN},
                 "part of %d × %d", maze->width, maze->height);
}

void maze_art_preview(const canvas_t *canvas, box_t box, const maze_t *maze)
{
    bool large = maze_is_larger_than_a_board(maze);
    if (large && maze->terrain == TERRAIN_LABYRINTH) {
        draw_excerpt(canvas, box, maze);
        return;
    }
    if (large) {
        thumbnail_draw(canvas, box, maze, colour_mix(COLOUR_NIGHT, maze_art_colour(maze), 0.75));
        return;
    }
    canvas_t maze_canvas = maze_art_canvas(canvas, box, wall_extent(maze));
    dots_t dots = dots_of_maze(maze);
    maze_art_walls(&maze_canvas, maze, maze_art_colour(maze));
    maze_art_dots(&maze_canvas, maze, &dots, (pellet_look_t[]){{NO_SEAT, 1, 1}, {NO_SEAT, 1, 1}});
    for (int32_t door = 0; door < maze->door_count; door++) {
        door_art_switch(&maze_canvas, maze, door);
        door_art_draw(&maze_canvas, maze, door,
                      (door_look_t){.shut = maze->doors[door].starts_shut});
    }
}
