#include "client/render/draw/fruit.h"

#include "base/numbers.h"
#include "client/render/draw/palette.h"
#include "view/view.h"

enum { STROKES_MAX = 14 };

#define RED 0xFFFF3347U
#define LEAF 0xFF3FD65BU
#define BARK 0xFFC98A4BU
#define SHINE 0xC0FFFFFFU
#define SEED 0xFFFFF0B0U
#define GRAPE 0xFFA45CFFU
#define DEEP_GRAPE 0xFF7C3BE0U
#define GOLD 0xFFFFD23BU
#define STEEL 0xFFCFE0F5U

/* One stroke of a round brush, which may swell or thin on its way. */
typedef struct {
    colour_t colour;
    vec2f_t from;
    double from_radius;
    vec2f_t to;
    double to_radius;
} brush_stroke_t;

#define BLOB(colour, x, y, radius)                                                                 \
    {                                                                                              \
        colour, {x, y}, radius, {x, y}, radius                                                     \
    }

static const brush_stroke_t FRUITS[][STROKES_MAX] =
    {
        [FRUIT_CHERRIES] =
            {
                {BARK, {-0.45, 0.2}, 0.06, {0.3, -0.85}, 0.07},
                {BARK, {0.45, 0.3}, 0.06, {0.3, -0.85}, 0.07},
                {LEAF, {0.45, -0.8}, 0.17, {0.95, -0.62}, 0.04},
                BLOB(RED, -0.5, 0.38, 0.45),
                BLOB(0xFFE01F3D, 0.48, 0.54, 0.45),
                BLOB(SHINE, -0.64, 0.24, 0.11),
                BLOB(SHINE, 0.34, 0.4, 0.11),
            },
        [FRUIT_STRAWBERRY] =
            {
                {RED, {-0.28, -0.15}, 0.55, {0, 0.74}, 0.24},
                {RED, {0.28, -0.15}, 0.55, {0, 0.74}, 0.24},
                {LEAF, {0, -0.66}, 0.18, {-0.62, -0.52}, 0.05},
                {LEAF, {0, -0.66}, 0.18, {0.62, -0.52}, 0.05},
                {LEAF, {0, -0.98}, 0.07, {0, -0.5}, 0.14},
                BLOB(SEED, -0.48, -0.1, 0.07),
                BLOB(SEED, 0, -0.05, 0.07),
                BLOB(SEED, 0.48, -0.1, 0.07),
                BLOB(SEED, -0.24, 0.28, 0.07),
                BLOB(SEED, 0.24, 0.28, 0.07),
                BLOB(SEED, 0, 0.62, 0.07),
            },
        [FRUIT_PEACH] =
            {
                BLOB(0xFFFF8A4D, 0.16, 0.2, 0.74),
                BLOB(0xFFFFB060, -0.16, 0.2, 0.72),
                {BARK, {0, -0.5}, 0.07, {-0.06, -0.8}, 0.06},
                {LEAF, {0.24, -0.7}, 0.19, {0.78, -0.86}, 0.04},
                {SHINE, {-0.56, 0.1}, 0.07, {-0.4, -0.14}, 0.1},
            },
        [FRUIT_APPLE] =
            {
                {RED, {-0.32, 0}, 0.58, {-0.22, 0.52}, 0.44},
                {RED, {0.32, 0}, 0.58, {0.22, 0.52}, 0.44},
                {BARK, {0, -0.45}, 0.06, {0.14, -0.95}, 0.08},
                {LEAF, {-0.2, -0.76}, 0.16, {-0.66, -0.9}, 0.04},
                {SHINE, {-0.6, 0.14}, 0.06, {-0.5, -0.18}, 0.11},
            },
        [FRUIT_GRAPES] =
            {
                {BARK, {0, -0.5}, 0.07, {-0.14, -0.95}, 0.07},
                {LEAF, {0.2, -0.76}, 0.19, {0.74, -0.84}, 0.04},
                BLOB(DEEP_GRAPE, 0, 0.7, 0.3),
                BLOB(GRAPE, -0.29, 0.23, 0.3),
                BLOB(GRAPE, 0.29, 0.23, 0.3),
                BLOB(DEEP_GRAPE, -0.56, -0.26, 0.3),
                BLOB(DEEP_GRAPE, 0.56, -0.26, 0.3),
                BLOB(GRAPE, 0, -0.28, 0.3),
                BLOB(SHINE, -0.1, -0.37, 0.07),
                BLOB(SHINE, -0.39, 0.14, 0.07),
                BLOB(SHINE, 0.19, 0.14, 0.07),
            },
        [FRUIT_FLAGSHIP] =
            {
                {COLOUR_WARNING, {0, 0.55}, 0.22, {0, 1}, 0.04},
                {RED, {-0.25, 0.15}, 0.24, {-0.72, 0.72}, 0.07},
                {RED, {0.25, 0.15}, 0.24, {0.72, 0.72}, 0.07},
                {RED, {0, -0.95}, 0.05, {0, -0.4}, 0.33},
                {STEEL, {0, -0.25}, 0.37, {0, 0.25}, 0.33},
                BLOB(COLOUR_WALL, 0, -0.16, 0.19),
            },
        [FRUIT_BELL] =
            {
                BLOB(BARK, 0, -0.84, 0.15),
                BLOB(STEEL, 0, 0.76, 0.22),
                {GOLD, {0, -0.3}, 0.48, {-0.4, 0.36}, 0.28},
                {GOLD, {0, -0.3}, 0.48, {0.4, 0.36}, 0.28},
                {GOLD, {-0.3, 0.3}, 0.3, {0.3, 0.3}, 0.3},
                {0xFFF0A81E, {-0.76, 0.56}, 0.13, {0.76, 0.56}, 0.13},
                {SHINE, {-0.36, 0.1}, 0.05, {-0.2, -0.42}, 0.08},
            },
        [FRUIT_KEY] =
            {
                {STEEL, {0, -0.2}, 0.12, {0, 0.88}, 0.12},
                {STEEL, {0, 0.42}, 0.1, {0.34, 0.42}, 0.1},
                {STEEL, {0, 0.8}, 0.1, {0.44, 0.8}, 0.1},
                BLOB(COLOUR_INFO, 0, -0.5, 0.48),
                BLOB(COLOUR_NIGHT, 0, -0.56, 0.19),
            },
};

static void paint_fruit(raster_t *raster, int32_t fruit)
{
    for (const brush_stroke_t *stroke = FRUITS[fruit];
         stroke < FRUITS[fruit] + STROKES_MAX && stroke->colour; stroke++) {
        raster_taper(raster, stroke->from, stroke->from_radius, stroke->to, stroke->to_radius);
        raster_fill(raster, stroke->colour);
    }
}

void fruit_draw(const canvas_t *canvas, int32_t fruit, vec2f_t at, double size)
{
    if (fruit > FRUIT_NONE && fruit < (int32_t)COUNT_OF(FRUITS)) {
        canvas_figure(canvas, paint_fruit, fruit, at, size, COLOUR_WHITE);
    }
}
