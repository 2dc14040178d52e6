#include "client/render/draw/door_art.h"

#include "base/numbers.h"
#include "client/render/draw/label.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"

#define TO_WALL 6.6 /* from a tile's centre to the outline of the wall beside it */
#define POST 2.0
#define THICKNESS 3.4
#define LETTER_PIXELS_MIN 4 /* a preview's tiles may be too small for a letter */

static const char LETTERS[DOORS_MAX + 1] = "ABCDEFGHJKLMNPQRSTUVWXYZ234567";
static const colour_t SWITCH_COLOURS[] = {0xFF4DF0B4, 0xFFFF8FE0, 0xFFC8F04D, 0xFF7FD4FF,
                                          0xFFB99CFF, 0xFFEEF1FF, 0xFFD9B38C, 0xFF3FC7C7};

static int32_t first_of_switch(const maze_t *maze, int32_t door)
{
    return __builtin_ctz(doors_switched_at(maze, maze->doors[door].switch_tile) | 1 << door);
}

int32_t door_art_switch_number(const maze_t *maze, int32_t door)
{
    if (!door_has_switch(&maze->doors[door])) {
        return -1;
    }
    int32_t first = first_of_switch(maze, door);
    int32_t number = 0;
    for (int32_t other = 0; other < first; other++) {
        number += door_has_switch(&maze->doors[other]) && first_of_switch(maze, other) == other;
    }
    return number;
}

colour_t door_art_colour(const maze_t *maze, int32_t door)
{
    int32_t number = door_art_switch_number(maze, door);
    return number < 0 ? COLOUR_TIMED_DOOR : SWITCH_COLOURS[number % COUNT_OF(SWITCH_COLOURS)];
}

static bool is_wall(const maze_t *maze, tile_t tile, dir_t dir)
{
    return maze_kind(maze, tile_step(tile, dir, 1)) == TILE_WALL;
}

static bool is_door(const maze_t *maze, tile_t tile, dir_t dir)
{
    return doors_on_tile(maze, tile_step(tile, dir, 1)) != 0;
}

/* One of the two ways along which a door spans its gap. A wide gate is a row of doors. */
static dir_t span_of(const maze_t *maze, tile_t tile)
{
    int32_t across = 0;
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        across +=
            (dir_dx(dir) ? 1 : -1) * (2 * is_wall(maze, tile, dir) + is_door(maze, tile, dir));
    }
    return across >= 0 ? DIR_RIGHT : DIR_DOWN;
}

static int32_t doors_in_a_row(const maze_t *maze, tile_t tile, dir_t dir)
{
    int32_t count = 0;
    while (is_door(maze, tile_step(tile, dir, count), dir)) {
        count++;
    }
    return count;
}

/* The stretch between two distances from the centre. */
static void draw_bar(const canvas_t *canvas, vec2f_t centre, dir_t dir, double from, double to,
                     double thickness, colour_t colour)
{
    double middle = (from + to) / 2;
    vec2f_t at = {centre.x + dir_dx(dir) * middle, centre.y + dir_dy(dir) * middle};
    canvas_fill(canvas,
                dir_dx(dir) ? box_around(at, to - from, thickness)
                            : box_around(at, thickness, to - from),
                colour);
}

static void paint_clock(raster_t *raster, int32_t variant)
{
    (void)variant;
    raster_line(raster, (vec2f_t){0, 0}, (vec2f_t){0, -0.62}, 0.15);
    raster_line(raster, (vec2f_t){0, 0}, (vec2f_t){0.48, 0.1}, 0.15);
}

static void draw_letter(const canvas_t *canvas, vec2f_t centre, char letter, colour_t colour)
{
    style_t style = {5, colour, ALIGN_CENTRE, WEIGHT_BOLD};
    if (canvas_pixels(canvas, style.size) >= LETTER_PIXELS_MIN) {
        label_printf(canvas, box_around(centre, 12, 12), style, "%c", letter);
    }
}

static void draw_sign(const canvas_t *canvas, vec2f_t centre, int32_t number, colour_t colour)
{
    if (number < 0) {
        canvas_figure(canvas, paint_clock, 0, centre, 7.5, colour);
    } else {
        draw_letter(canvas, centre, LETTERS[number], colour);
    }
}

static void draw_badge(const canvas_t *canvas, const maze_t *maze, int32_t door, vec2f_t centre,
                       door_look_t look)
{
    colour_t colour = door_art_colour(maze, door);
    bool barred = look.shut > 0.5;
    if (look.closing && !barred) {
        canvas_disc(canvas, centre, 8, COLOUR_DANGER);
        draw_letter(canvas, centre, '!', COLOUR_WHITE);
        return;
    }
    canvas_disc(canvas, centre, barred ? 10 : 6.5, barred ? colour : COLOUR_NIGHT);
    if (!barred && door_art_switch_number(maze, door) < 0) {
        canvas_outline(canvas, box_around(centre, 7.5, 7.5), 3.75, 0.6, colour_fade(colour, 0.6));
    }
    draw_sign(canvas, centre, door_art_switch_number(maze, door),
              barred ? COLOUR_NIGHT : colour_fade(colour, 0.7));
}

void door_art_draw(const canvas_t *canvas, const maze_t *maze, int32_t door, door_look_t look)
{
    tile_t tile = maze->doors[door].tile;
    vec2f_t centre = maze_art_centre(tile);
    colour_t colour = door_art_colour(maze, door);
    colour_t alarm = colour_fade(COLOUR_DANGER, 0.35 + 0.65 * look.warning);
    dir_t span = span_of(maze, tile);
    for (int32_t side = 0; side < 2; side++) {
        dir_t dir = side ? span : dir_opposite(span);
        bool walled = is_wall(maze, tile, dir);
        double reach = walled ? TO_WALL : TILE_PIXELS / 2.0;
        draw_bar(canvas, centre, dir, 0, reach, look.closing ? THICKNESS : 0.6,
                 look.closing ? alarm : colour_fade(colour, 0.4));
        if (look.shut > 0) {
            draw_bar(canvas, centre, dir, reach * (1 - look.shut), reach, THICKNESS, colour);
        }
        if (walled) {
            draw_bar(canvas, centre, dir, reach - POST, reach, THICKNESS + 2.4, colour);
        }
    }
    /* A gate has one sign, in its middle, which its last door draws over the others' bars. */
    int32_t before = doors_in_a_row(maze, tile, dir_opposite(span));
    int32_t after = doors_in_a_row(maze, tile, span);
    for (int32_t step = -before; step <= after; step++) {
        if (doors_on_tile(maze, tile_step(tile, span, step)) >> door > 1) {
            return;
        }
    }
    centre = vec_mix(maze_art_centre(tile_step(tile, span, -before)),
                     maze_art_centre(tile_step(tile, span, after)), 0.5);
    draw_badge(canvas, maze, door, centre, look);
}

void door_art_switch(const canvas_t *canvas, const maze_t *maze, int32_t door)
{
    if (!door_has_switch(&maze->doors[door]) || first_of_switch(maze, door) != door) {
        return;
    }
    vec2f_t centre = maze_art_centre(maze->doors[door].switch_tile);
    colour_t colour = door_art_colour(maze, door);
    box_t plate = box_around(centre, 10, 10);
    canvas_round_box(canvas, plate, 2, colour_mix(COLOUR_NIGHT, colour, 0.22));
    canvas_outline(canvas, plate, 2, 0.9, colour);
    draw_sign(canvas, centre, door_art_switch_number(maze, door), colour);
}
