/* Points, boxes and colours. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define FULL_TURN 6.283185307179586

typedef struct {
    double x, y;
} vec2f_t;

typedef struct {
    double x, y, w, h;
} box_t;

typedef uint32_t colour_t; /* 0xAARRGGBB */

static inline double clamp_real(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

/* Swings between 0 and 1, once for each whole `cycles`. */
static inline double pulse(double cycles)
{
    return 0.5 - 0.5 * cos(cycles * FULL_TURN);
}

static inline double vec_length(vec2f_t vec)
{
    return sqrt(vec.x * vec.x + vec.y * vec.y);
}

static inline vec2f_t vec_minus(vec2f_t a, vec2f_t b)
{
    return (vec2f_t){a.x - b.x, a.y - b.y};
}

static inline vec2f_t vec_mix(vec2f_t from, vec2f_t to, double share)
{
    return (vec2f_t){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline vec2f_t vec_around(vec2f_t centre, double angle, double radius)
{
    return (vec2f_t){centre.x + cos(angle) * radius, centre.y + sin(angle) * radius};
}

static inline vec2f_t box_centre(box_t box)
{
    return (vec2f_t){box.x + box.w / 2, box.y + box.h / 2};
}

static inline box_t box_around(vec2f_t centre, double w, double h)
{
    return (box_t){centre.x - w / 2, centre.y - h / 2, w, h};
}

static inline box_t box_inset(box_t box, double across, double down)
{
    return (box_t){box.x + across, box.y + down, box.w - 2 * across, box.h - 2 * down};
}

static inline bool box_holds(box_t box, vec2f_t point)
{
    return point.x >= box.x && point.y >= box.y && point.x < box.x + box.w &&
           point.y < box.y + box.h;
}

/* Each of these takes a strip off one side of a box, and returns the strip. */
static inline box_t box_cut_top(box_t *box, double h)
{
    box->y += h;
    box->h -= h;
    return (box_t){box->x, box->y - h, box->w, h};
}

static inline box_t box_cut_bottom(box_t *box, double h)
{
    box->h -= h;
    return (box_t){box->x, box->y + box->h, box->w, h};
}

static inline box_t box_cut_left(box_t *box, double w)
{
    box->x += w;
    box->w -= w;
    return (box_t){box->x - w, box->y, w, box->h};
}

static inline box_t box_cut_right(box_t *box, double w)
{
    box->w -= w;
    return (box_t){box->x + box->w, box->y, w, box->h};
}

static inline colour_t colour_mix(colour_t from, colour_t to, double share)
{
    colour_t mixed = 0;
    for (int32_t shift = 0; shift < 32; shift += 8) {
        double part = (from >> shift & 255) * (1 - share) + (to >> shift & 255) * share;
        mixed |= (colour_t)lrint(part) << shift;
    }
    return mixed;
}

static inline colour_t colour_fade(colour_t colour, double opacity)
{
    return (colour & 0xFFFFFF) | (colour_t)lrint((colour >> 24) * clamp_real(opacity, 0, 1)) << 24;
}
