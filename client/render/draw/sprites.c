#include "client/render/draw/sprites.h"

#include "base/numbers.h"
#include "client/render/draw/accessibility.h"
#include "client/render/draw/palette.h"

enum { BITE_STEPS = 6, DYING_STEPS = 20, RIPPLE_STEPS = 8, AURA_STEPS = 6, SKIRT_POINTS = 24 };
enum { BEARINGS = 32 };

#define HALO 0x70FFFFFFU
#define CENTRE ((vec2f_t){0, 0})

static double angle_of(dir_t dir)
{
    return atan2(stick_dy(dir), stick_dx(dir));
}

static int32_t step_of(double cycle, int32_t steps)
{
    return (int32_t)((cycle - floor(cycle)) * steps) % steps;
}

/* A disc with a wedge cut out, which opens by `gape` to each side of `angle`. */
static void add_jaws(raster_t *raster, double angle, double gape, double throat)
{
    raster_disc(raster, CENTRE, 1);
    vec2f_t wedge[8] = {vec_around(CENTRE, angle, -throat)};
    for (int32_t i = 0; i < 7; i++) {
        wedge[i + 1] = vec_around(wedge[0], angle + gape * (i / 3.0 - 1), 3);
    }
    raster->cutting = true;
    raster_polygon(raster, wedge, COUNT_OF(wedge), 0);
}

static void add_star(raster_t *raster, int32_t tips, double turn, double inner, double rounding)
{
    vec2f_t points[24];
    for (int32_t i = 0; i < 2 * tips; i++) {
        points[i] = vec_around(CENTRE, turn + FULL_TURN * i / (2 * tips), i % 2 ? inner : 1);
    }
    raster_polygon(raster, points, 2 * (size_t)tips, rounding);
}

static void add_token(raster_t *raster, int32_t seat)
{
    static const vec2f_t diamond[] = {{0, -1}, {0.85, 0}, {0, 1}, {-0.85, 0}};
    static const vec2f_t triangle[] = {{0, -0.85}, {0.9, 0.7}, {-0.9, 0.7}};
    static const vec2f_t square[] = {{-0.68, -0.68}, {0.68, -0.68}, {0.68, 0.68}, {-0.68, 0.68}};
    if (seat == 0) {
        add_star(raster, 5, angle_of(DIR_UP), 0.46, 0.1);
    } else if (seat == 1) {
        raster_polygon(raster, diamond, COUNT_OF(diamond), 0.08);
    } else if (seat == 2) {
        raster_polygon(raster, triangle, COUNT_OF(triangle), 0.1);
    } else if (seat == 3) {
        raster_polygon(raster, square, COUNT_OF(square), 0.12);
    } else {
        raster_disc(raster, CENTRE, 0.88);
    }
}

static void add_small_token(raster_t *raster, int32_t seat, vec2f_t at, double size)
{
    raster_t part = *raster; /* the same pixels, in other units */
    part.origin.x += at.x * raster->scale;
    part.origin.y += at.y * raster->scale;
    part.scale *= size;
    add_token(&part, seat);
}

static void paint_hero(raster_t *raster, int32_t variant)
{
    dir_t dir = (dir_t)(variant / BITE_STEPS % STICKS);
    int32_t badge = variant / BITE_STEPS / STICKS + NO_BADGE;
    bool badged = badge != NO_BADGE;
    add_jaws(raster, angle_of(dir), 0.16 + 0.135 * (variant % BITE_STEPS), badged ? -0.28 : 0.22);
    raster_glow(raster, HALO);
    raster_fill(raster, COLOUR_WHITE);
    double side = stick_dx(dir) < 0 || dir == DIR_DOWN ? 1 : -1;
    if (badged) {
        add_small_token(raster, badge, vec_around(CENTRE, angle_of(dir), -0.3), 0.48);
    } else {
        raster_disc(raster, vec_around(CENTRE, angle_of(dir) + side * 1.75, 0.58), 0.14);
    }
    raster_fill(raster, COLOUR_NIGHT);
}

pose_t pose_before_name(box_t *row, colour_t colour, double cycle)
{
    box_t place = box_cut_left(row, 18);
    return (pose_t){box_centre(box_cut_left(&place, 13)), 13, DIR_RIGHT, colour, cycle};
}

void sprite_hero(const canvas_t *canvas, pose_t pose)
{
    int32_t bite = (int32_t)lround(pulse(pose.cycle) * (BITE_STEPS - 1));
    int32_t look = (palette_badge(pose.colour) - NO_BADGE) * STICKS + (int32_t)pose.dir % STICKS;
    canvas_figure(canvas, paint_hero, look * BITE_STEPS + bite, pose.at, pose.size, pose.colour);
}

/* His mouth is nearly shut and trembles, since he is the one to be eaten. */
static void paint_hero_body(raster_t *raster, int32_t variant)
{
    add_jaws(raster, angle_of((dir_t)(variant / 2)), 0.3 + 0.15 * (variant % 2), -0.1);
}

static void paint_hero_outline(raster_t *raster, int32_t variant)
{
    paint_hero_body(raster, variant);
    raster_hollow(raster, 0.19);
}

static void paint_wide_eye(raster_t *raster, int32_t variant)
{
    dir_t dir = (dir_t)(variant / 2);
    double side = stick_dx(dir) < 0 || dir == DIR_DOWN ? 1 : -1;
    vec2f_t eye = vec_around(CENTRE, angle_of(dir) + side * 1.9, 0.42);
    raster_disc(raster, eye, 0.3);
    raster_fill(raster, COLOUR_WHITE);
    raster_disc(raster, vec_around(eye, angle_of(dir), -0.1), 0.14);
    raster_fill(raster, COLOUR_NIGHT);
}

void sprite_blue_hero(const canvas_t *canvas, pose_t pose, bool flashing)
{
    int32_t variant = (int32_t)pose.dir % STICKS * 2 + step_of(pose.cycle * 2, 2);
    colour_t warning = accessibility_now().reduced_flash ? COLOUR_FRIGHT_RIM : COLOUR_TEXT;
    canvas_figure(canvas, paint_hero_body, variant, pose.at, pose.size,
                  flashing ? warning : COLOUR_FRIGHT);
    canvas_figure(canvas, paint_hero_outline, variant, pose.at, pose.size, pose.colour);
    canvas_figure(canvas, paint_wide_eye, variant, pose.at, pose.size, COLOUR_WHITE);
}

static void paint_dying_hero(raster_t *raster, int32_t step)
{
    double share = (double)step / DYING_STEPS;
    add_jaws(raster, angle_of(DIR_UP), 0.4 + share * (FULL_TURN / 2 - 0.4), 0);
    raster_glow(raster, HALO);
}

void sprite_dying_hero(const canvas_t *canvas, pose_t pose, double progress)
{
    const double vanished = 0.68;
    const int32_t sparks = 10;
    if (progress < vanished) {
        int32_t step =
            (int32_t)(clamp_real((progress - 0.12) / (vanished - 0.12), 0, 1) * DYING_STEPS);
        canvas_figure(canvas, paint_dying_hero, step, pose.at, pose.size, pose.colour);
        return;
    }
    double burst = fmin(1, (progress - vanished) / (1 - vanished));
    for (int32_t i = 0; i < sparks; i++) {
        double reach = pose.size * sqrt(burst) * (i % 2 ? 0.6 : 0.9);
        canvas_disc(canvas, vec_around(pose.at, FULL_TURN * i / sparks, reach), pose.size * 0.15,
                    colour_fade(pose.colour, 1 - burst * burst));
    }
}

static void paint_aura(raster_t *raster, int32_t step)
{
    add_star(raster, 12, FULL_TURN / 12 * step / AURA_STEPS, 0.78, 0);
    raster->cutting = true;
    raster_disc(raster, CENTRE, 0.7);
    raster_glow(raster, HALO);
}

void sprite_aura(const canvas_t *canvas, pose_t pose)
{
    canvas_figure(
        canvas, paint_aura, step_of(pose.cycle, AURA_STEPS), pose.at, pose.size * 1.6,
        colour_mix(pose.colour, COLOUR_WHITE, round(accessibility_pulse(pose.cycle / 2) * 3) / 3));
}

static void add_ghost(raster_t *raster, int32_t ripple)
{
    const int32_t dome_points = 16;
    const double half = 0.9;
    vec2f_t points[16 + 1 + SKIRT_POINTS + 1];
    size_t count = 0;
    for (int32_t i = 0; i <= dome_points; i++) {
        points[count++] =
            vec_around((vec2f_t){0, -0.04}, FULL_TURN / 2 * (1 + (double)i / dome_points), half);
    }
    for (int32_t i = 0; i <= SKIRT_POINTS; i++) {
        double along = (double)i / SKIRT_POINTS;
        double wave = pulse(along * 3 + (double)ripple / RIPPLE_STEPS);
        points[count++] = (vec2f_t){half * (1 - 2 * along), 0.93 - 0.33 * wave};
    }
    raster_polygon(raster, points, count, 0.06);
}

static void paint_ghost(raster_t *raster, int32_t ripple)
{
    add_ghost(raster, ripple);
    raster_glow(raster, HALO);
}

static void paint_ghost_outline(raster_t *raster, int32_t ripple)
{
    add_ghost(raster, ripple);
    raster_hollow(raster, 0.15);
}

static void paint_eyes(raster_t *raster, int32_t dir)
{
    vec2f_t look = {stick_dx((dir_t)dir), stick_dy((dir_t)dir)};
    for (int32_t side = -1; side <= 1; side += 2) {
        vec2f_t eye = {side * 0.38 + look.x * 0.13, -0.18 + look.y * 0.14};
        raster_line(raster, (vec2f_t){eye.x, eye.y - 0.07}, (vec2f_t){eye.x, eye.y + 0.07}, 0.29);
        raster_fill(raster, COLOUR_WHITE);
        raster_disc(raster, (vec2f_t){eye.x + look.x * 0.13, eye.y + look.y * 0.19}, 0.17);
        raster_fill(raster, 0xFF141C78);
    }
}

static void paint_scared_face(raster_t *raster, int32_t variant)
{
    (void)variant;
    raster_disc(raster, (vec2f_t){-0.33, -0.25}, 0.16);
    raster_disc(raster, (vec2f_t){0.33, -0.25}, 0.16);
    for (int32_t i = 0; i < 6; i++) {
        raster_line(raster, (vec2f_t){-0.57 + 0.19 * i, i % 2 ? 0.17 : 0.34},
                    (vec2f_t){-0.38 + 0.19 * i, i % 2 ? 0.34 : 0.17}, 0.06);
    }
}

static void paint_waking_face(raster_t *raster, int32_t variant)
{
    (void)variant;
    raster_taper(raster, (vec2f_t){0, -0.5}, 0.19, (vec2f_t){0, -0.05}, 0.12);
    raster_disc(raster, (vec2f_t){0, 0.33}, 0.15);
}

/* Blinky has horns, Pinky a bow, Inky an aerial and Clyde a hat. A player's ghost has their shape.
 */
static void paint_headgear(raster_t *raster, int32_t badge)
{
    /* It stands higher than a figure may reach, so its image is centred on the top of the head. */
    raster->origin.y += raster->scale;
    for (int32_t side = -1; side <= 1; side += 2) {
        if (badge == SEATS_MAX + BLINKY) {
            raster_taper(raster, (vec2f_t){side * 0.55, -0.68}, 0.24, (vec2f_t){side * 0.92, -1.3},
                         0.05);
        } else if (badge == SEATS_MAX + PINKY) {
            vec2f_t loop[] = {{0, -1.04}, {side * 0.62, -1.32}, {side * 0.62, -0.88}};
            raster_polygon(raster, loop, COUNT_OF(loop), 0.06);
        }
    }
    if (badge == SEATS_MAX + INKY) {
        raster_taper(raster, (vec2f_t){0, -0.85}, 0.14, (vec2f_t){0, -1.2}, 0.07);
        raster_disc(raster, (vec2f_t){0, -1.36}, 0.22);
    } else if (badge == SEATS_MAX + CLYDE) {
        static const vec2f_t crown[] = {{-0.48, -1.4}, {0.48, -1.4}, {0.48, -0.8}, {-0.48, -0.8}};
        raster_polygon(raster, crown, COUNT_OF(crown), 0.04);
        raster_line(raster, (vec2f_t){-1.05, -0.8}, (vec2f_t){1.05, -0.8}, 0.11);
    } else if (badge < SEATS_MAX) {
        add_small_token(raster, badge, (vec2f_t){0, -1.32}, 0.46);
    }
}

static void draw_headgear(const canvas_t *canvas, pose_t pose)
{
    int32_t badge = palette_badge(pose.colour);
    if (badge != NO_BADGE) {
        canvas_figure(canvas, paint_headgear, badge,
                      (vec2f_t){pose.at.x, pose.at.y - pose.size / 2}, pose.size, pose.colour);
    }
}

static void draw_body(const canvas_t *canvas, painter_t *painter, pose_t pose, colour_t colour)
{
    canvas_figure(canvas, painter, step_of(pose.cycle, RIPPLE_STEPS), pose.at, pose.size, colour);
}

void sprite_eyes(const canvas_t *canvas, pose_t pose)
{
    canvas_figure(canvas, paint_eyes, pose.dir, pose.at, pose.size, COLOUR_WHITE);
}

void sprite_ghost(const canvas_t *canvas, pose_t pose)
{
    draw_body(canvas, paint_ghost, pose, pose.colour);
    draw_headgear(canvas, pose);
    sprite_eyes(canvas, pose);
}

void sprite_blue_ghost(const canvas_t *canvas, pose_t pose, bool flashing)
{
    if (flashing && accessibility_now().reduced_flash) {
        draw_body(canvas, paint_ghost, pose, COLOUR_FRIGHT);
        draw_body(canvas, paint_ghost_outline, pose, COLOUR_TEXT);
        canvas_figure(canvas, paint_waking_face, 0, pose.at, pose.size, COLOUR_WHITE);
        return;
    }
    draw_body(canvas, paint_ghost, pose, flashing ? COLOUR_TEXT : COLOUR_FRIGHT);
    canvas_figure(canvas, paint_scared_face, 0, pose.at, pose.size,
                  flashing ? COLOUR_DANGER : COLOUR_DOT);
}

void sprite_ghost_outline(const canvas_t *canvas, pose_t pose)
{
    draw_body(canvas, paint_ghost_outline, pose, pose.colour);
    draw_headgear(canvas, pose);
}

static void paint_token(raster_t *raster, int32_t seat)
{
    add_token(raster, seat);
    raster_glow(raster, HALO);
}

void sprite_token(const canvas_t *canvas, int32_t seat, vec2f_t at, double size, colour_t colour)
{
    canvas_figure(canvas, paint_token, seat, at, size, colour);
}

static void paint_arrow(raster_t *raster, int32_t bearing)
{
    double angle = FULL_TURN * bearing / BEARINGS;
    vec2f_t points[] = {vec_around(CENTRE, angle, 0.7), vec_around(CENTRE, angle + 2.1, 0.95),
                        vec_around(CENTRE, angle - 2.1, 0.95)};
    raster_polygon(raster, points, COUNT_OF(points), 0.15);
}

void sprite_pointer(const canvas_t *canvas, double angle, vec2f_t at, double size, colour_t colour)
{
    canvas_figure(canvas, paint_arrow, step_of(angle / FULL_TURN + 0.5 / BEARINGS, BEARINGS), at,
                  size, colour);
}

void sprite_arrow(const canvas_t *canvas, dir_t dir, vec2f_t at, double size, colour_t colour)
{
    sprite_pointer(canvas, angle_of(dir), at, size, colour);
}

static void paint_target(raster_t *raster, int32_t variant)
{
    (void)variant;
    raster_disc(raster, CENTRE, 0.85);
    raster_hollow(raster, 0.22);
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        raster_line(raster, vec_around(CENTRE, angle_of(dir), 0.45),
                    vec_around(CENTRE, angle_of(dir), 1.1), 0.11);
    }
    raster_glow(raster, HALO);
}

void sprite_target(const canvas_t *canvas, vec2f_t at, double size, colour_t colour)
{
    canvas_figure(canvas, paint_target, 0, at, size, colour);
}

static void paint_no_entry(raster_t *raster, int32_t variant)
{
    (void)variant;
    raster_disc(raster, CENTRE, 1);
    raster->cutting = true;
    raster_line(raster, (vec2f_t){-0.5, 0}, (vec2f_t){0.5, 0}, 0.2);
}

void sprite_no_entry(const canvas_t *canvas, vec2f_t at, double size, colour_t colour)
{
    canvas_figure(canvas, paint_no_entry, 0, at, size, colour);
}
