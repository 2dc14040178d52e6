#include "client/render/draw/door_art.h"

#include "base/numbers.h"
#include "client/render/draw/label.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"

#define TO_WALL 6.6 /* from a tile's centre to the outline of the wall beside it */
#define POST 2.0
#define THICKNESS 8.0
#define SEAM 0.35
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

static void draw_letter(const canvas_t *canvas, vec2f_t centre, char letter, colour_t colour)
{
    style_t style = {5, colour, ALIGN_CENTRE, WEIGHT_BOLD};
    if (canvas_pixels(canvas, style.size) >= LETTER_PIXELS_MIN) {
        label_printf(canvas, box_around(centre, 12, 12), style, "%c", letter);
    }
}

/* Slanting stripes, as on a barrier. Those of two leaves point at the seam between them. */
static void paint_stripes(raster_t *raster, int32_t dir)
{
    static const vec2f_t shape[] = {{-0.15, -1}, {0.3, -1},  {-0.1, 0},
                                    {0.3, 1},    {-0.15, 1}, {-0.55, 0}};
    vec2f_t points[COUNT_OF(shape)];
    for (size_t i = 0; i < COUNT_OF(shape); i++) {
        double along = shape[i].x * (dir_dx((dir_t)dir) + dir_dy((dir_t)dir));
        points[i] =
            dir_dx((dir_t)dir) ? (vec2f_t){along, shape[i].y} : (vec2f_t){shape[i].y, along};
    }
    raster_polygon(raster, points, COUNT_OF(points), 0);
}

static void draw_sign(const canvas_t *canvas, const maze_t *maze, int32_t door, vec2f_t centre,
                      door_look_t look)
{
    int32_t number = door_art_switch_number(maze, door);
    colour_t colour = door_art_colour(maze, door);
    bool barred = look.shut > 0.5;
    if (look.closing && !barred) {
        canvas_round_box(canvas, box_around(centre, 6, 8), 1, COLOUR_DANGER);
        draw_letter(canvas, centre, '!', COLOUR_WHITE);
    } else if (number >= 0) {
        canvas_fill(canvas, box_around(centre, 6, 6.5), barred ? colour : COLOUR_NIGHT);
        draw_letter(canvas, centre, LETTERS[number],
                    barred ? COLOUR_NIGHT : colour_fade(colour, 0.7));
    }
}

/* A leaf slides out of its post, and fills its half of the tile. */
static void draw_leaf(const canvas_t *canvas, vec2f_t centre, dir_t dir, double reach, double shut,
                      colour_t colour, bool is_striped)
{
    double edge = SEAM + (reach - SEAM) * (1 - shut);
    draw_bar(canvas, centre, dir, edge, reach, THICKNESS, colour);
    if (is_striped && reach - edge > 3) {
        vec2f_t at = {centre.x + dir_dx(dir) * (edge + 2.6), centre.y + dir_dy(dir) * (edge + 2.6)};
        canvas_figure(canvas, paint_stripes, dir, at, THICKNESS - 1.6,
                      colour_fade(COLOUR_NIGHT, 0.75));
    }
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
        if (look.shut < 1) {
            draw_bar(canvas, centre, dir, 0, reach, look.closing ? THICKNESS / 2 : 0.6,
                     look.closing ? alarm : colour_fade(colour, 0.4));
        }
        if (look.shut > 0) {
            draw_leaf(canvas, centre, dir, reach, look.shut, colour,
                      !door_has_switch(&maze->doors[door]));
        }
        if (walled) {
            draw_bar(canvas, centre, dir, reach - POST / 2, reach + POST / 2, THICKNESS + 3,
                     colour_mix(colour, COLOUR_NIGHT, 0.3));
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
    draw_sign(canvas, maze, door, centre, look);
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
    draw_letter(canvas, centre, LETTERS[door_art_switch_number(maze, door)], colour);
}
