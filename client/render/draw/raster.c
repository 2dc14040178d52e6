#include "client/render/draw/raster.h"

#include "base/alloc.h"

#include <stdlib.h>

#define FAR_AWAY 1e6

typedef struct {
    int32_t left, top, right, bottom;
} pixel_range_t;

static size_t pixel_count(const raster_t *raster)
{
    return (size_t)raster->width * (size_t)raster->height;
}

static void clear_shape(raster_t *raster)
{
    for (size_t i = 0; i < pixel_count(raster); i++) {
        raster->distances[i] = FAR_AWAY;
    }
    raster->cutting = false;
}

raster_t raster_create(int32_t width, int32_t height, vec2f_t origin, double scale)
{
    raster_t raster = {.width = width, .height = height, .origin = origin, .scale = scale};
    raster.pixels = alloc_zeroed(pixel_count(&raster), sizeof *raster.pixels);
    raster.distances = alloc_zeroed(pixel_count(&raster), sizeof *raster.distances);
    clear_shape(&raster);
    return raster;
}

void raster_free(raster_t *raster)
{
    free(raster->pixels);
    free(raster->distances);
}

/* The pixels that a shape within `radius` of these points can touch. */
static pixel_range_t range_near(const raster_t *raster, const vec2f_t *points, size_t count,
                                double radius)
{
    vec2f_t low = points[0];
    vec2f_t high = points[0];
    for (size_t i = 1; i < count; i++) {
        low = (vec2f_t){fmin(low.x, points[i].x), fmin(low.y, points[i].y)};
        high = (vec2f_t){fmax(high.x, points[i].x), fmax(high.y, points[i].y)};
    }
    double reach = radius * raster->scale + raster->glow + 2;
    return (pixel_range_t){
        (int32_t)fmax(0, raster->origin.x + low.x * raster->scale - reach),
        (int32_t)fmax(0, raster->origin.y + low.y * raster->scale - reach),
        (int32_t)fmin(raster->width, raster->origin.x + high.x * raster->scale + reach),
        (int32_t)fmin(raster->height, raster->origin.y + high.y * raster->scale + reach),
    };
}

static vec2f_t point_of(const raster_t *raster, int32_t x, int32_t y)
{
    return (vec2f_t){(x + 0.5 - raster->origin.x) / raster->scale,
                     (y + 0.5 - raster->origin.y) / raster->scale};
}

static void merge(raster_t *raster, int32_t x, int32_t y, double distance)
{
    double *known = &raster->distances[y * raster->width + x];
    double pixels = distance * raster->scale;
    if (raster->cutting ? -pixels > *known : pixels < *known) {
        *known = raster->cutting ? -pixels : pixels;
    }
}

/* How far along a segment its nearest point lies, from 0 to 1. */
static double nearest_share(vec2f_t point, vec2f_t from, vec2f_t to)
{
    vec2f_t along = vec_minus(to, from);
    vec2f_t offset = vec_minus(point, from);
    double squared = along.x * along.x + along.y * along.y;
    return squared > 0 ? clamp_real((offset.x * along.x + offset.y * along.y) / squared, 0, 1) : 0;
}

void raster_taper(raster_t *raster, vec2f_t from, double from_radius, vec2f_t to, double to_radius)
{
    pixel_range_t range =
        range_near(raster, (vec2f_t[]){from, to}, 2, fmax(from_radius, to_radius));
    for (int32_t y = range.top; y < range.bottom; y++) {
        for (int32_t x = range.left; x < range.right; x++) {
            vec2f_t point = point_of(raster, x, y);
            double share = nearest_share(point, from, to);
            double radius = from_radius + (to_radius - from_radius) * share;
            merge(raster, x, y, vec_length(vec_minus(point, vec_mix(from, to, share))) - radius);
        }
    }
}

void raster_line(raster_t *raster, vec2f_t from, vec2f_t to, double radius)
{
    raster_taper(raster, from, radius, to, radius);
}

void raster_disc(raster_t *raster, vec2f_t centre, double radius)
{
    raster_taper(raster, centre, radius, centre, radius);
}

/* Most of the time that sprites take is spent here, so it compares squares and takes one root. */
static double polygon_distance(vec2f_t point, const vec2f_t *points, size_t count)
{
    double nearest_squared = FAR_AWAY * FAR_AWAY;
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        vec2f_t a = points[i];
        vec2f_t b = points[(i + 1) % count];
        vec2f_t away = vec_minus(point, vec_mix(a, b, nearest_share(point, a, b)));
        double squared = away.x * away.x + away.y * away.y;
        nearest_squared = squared < nearest_squared ? squared : nearest_squared;
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) {
            inside = !inside;
        }
    }
    return inside ? -sqrt(nearest_squared) : sqrt(nearest_squared);
}

void raster_polygon(raster_t *raster, const vec2f_t *points, size_t count, double rounding)
{
    pixel_range_t range = range_near(raster, points, count, rounding);
    for (int32_t y = range.top; y < range.bottom; y++) {
        for (int32_t x = range.left; x < range.right; x++) {
            merge(raster, x, y, polygon_distance(point_of(raster, x, y), points, count) - rounding);
        }
    }
}

void raster_hollow(raster_t *raster, double thickness)
{
    double half = fmax(1, thickness * raster->scale) / 2;
    for (size_t i = 0; i < pixel_count(raster); i++) {
        raster->distances[i] = fabs(raster->distances[i] + half) - half;
    }
}

static void paint_over(colour_t *pixel, colour_t colour, double coverage)
{
    double above = (colour >> 24) / 255.0 * coverage;
    if (above > 0) {
        double both = above + (*pixel >> 24) / 255.0 * (1 - above);
        *pixel = colour_fade(colour_mix(*pixel, colour, above / both) | 0xFF000000U, both);
    }
}

void raster_glow(raster_t *raster, colour_t colour)
{
    for (size_t i = 0; i < pixel_count(raster); i++) {
        double near = clamp_real(1 - raster->distances[i] / raster->glow, 0, 1);
        paint_over(&raster->pixels[i], colour, near * near * near);
    }
}

void raster_fill(raster_t *raster, colour_t colour)
{
    for (size_t i = 0; i < pixel_count(raster); i++) {
        paint_over(&raster->pixels[i], colour, clamp_real(0.5 - raster->distances[i], 0, 1));
    }
    clear_shape(raster);
}
