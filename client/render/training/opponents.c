#include "client/render/training/opponents.h"

#include "client/render/draw/palette.h"

const opponent_t OPPONENTS[LADDER_STEPS] = {
    {"Sleepy", "Is it my turn already?", "Dozes past turnings, and places no lures.", 0xFFA9C4FFU},
    {"Clumsy", "Who put that wall there?", "Sees a ghost late, and places no lures.", 0xFFFFA86BU},
    {"Timid", "Please don't lure them at me.", "Looks five tiles ahead, and dares a lure or two.",
     0xFFFFB3DCU},
    {"Easy", "Relax. It's only a game.", "Eats pellets as they come, and lures at a guess.",
     0xFF7BE8A0U},
    {"Greedy", "Are you going to eat that?", "Has found out that blue ghosts are worth points.",
     0xFFFFD24DU},
    {"Wary", "I saw that ghost first.", "Keeps a safe distance, and lures where you are heading.",
     0xFFB8D96AU},
    {"Keen", "I have been practising!", "Hunts blue ghosts, and likes a pellet when they are near.",
     0xFF5CE1FFU},
    {"Normal", "I do this for a living.", "Looks ten tiles ahead, and lures every five seconds.",
     0xFFE4E8FFU},
    {"Sly", "Go on, take the short cut.", "Saves pellets for a crowd, and aims its lures well.",
     0xFFC79BFFU},
    {"Hard", "I know what the ghosts think.", "Sees the whole maze, and lures you into a pincer.",
     0xFFFF6B7AU},
};

#define INK 0xFF161A38U
#define RED 0xFFF0405AU
#define BLUE 0xFF4D63FFU
#define GOLD 0xFFFFC61AU

#define AT(x, y) ((vec2f_t){x, y})
#define POLYGON(raster, rounding, ...)                                                             \
    raster_polygon(raster, (vec2f_t[]){__VA_ARGS__},                                               \
                   sizeof((vec2f_t[]){__VA_ARGS__}) / sizeof(vec2f_t), rounding)

/* Everyone faces left, toward the player. The head is a disc of radius 1, and y grows downward. */
#define EYE AT(-0.05, -0.36)

static void paint_head(raster_t *raster, colour_t colour, double gape)
{
    raster_disc(raster, AT(0, 0), 1);
    raster->cutting = true;
    POLYGON(raster, 0, {0.1, 0.16}, {-1.4, 0.2 - gape * 0.6}, {-1.4, 0.2 + gape});
    raster_fill(raster, colour);
}

static void paint_disc(raster_t *raster, vec2f_t at, double radius, colour_t colour)
{
    raster_disc(raster, at, radius);
    raster_fill(raster, colour);
}

static void paint_line(raster_t *raster, vec2f_t from, vec2f_t to, double radius, colour_t colour)
{
    raster_line(raster, from, to, radius);
    raster_fill(raster, colour);
}

static void paint_eye(raster_t *raster, double radius, vec2f_t glance)
{
    paint_disc(raster, EYE, radius, COLOUR_WHITE);
    paint_disc(raster, AT(EYE.x + glance.x, EYE.y + glance.y), 0.105, INK);
}

/* The top of the head, a little larger than it. */
static void paint_dome(raster_t *raster, double brim, colour_t colour)
{
    raster_disc(raster, AT(0, -0.16), 1.02);
    raster->cutting = true;
    POLYGON(raster, 0, {-2, brim}, {2, brim}, {2, 2}, {-2, 2});
    raster_fill(raster, colour);
}

static void paint_nightcap(raster_t *raster)
{
    raster_line(raster, AT(-0.24, -0.34), AT(-0.06, -0.24), 0.045);
    paint_line(raster, AT(-0.06, -0.24), AT(0.14, -0.32), 0.045, INK);
    POLYGON(raster, 0.06, {-0.45, -0.92}, {0.2, -1.28}, {0.85, -1.15}, {1.2, -0.5}, {0.85, -0.5});
    raster_fill(raster, BLUE);
    paint_line(raster, AT(-0.48, -0.86), AT(0.84, -0.48), 0.12, COLOUR_WHITE);
    paint_disc(raster, AT(1.2, -0.3), 0.18, COLOUR_WHITE);
}

static void paint_plaster(raster_t *raster)
{
    paint_eye(raster, 0.24, AT(0.06, -0.1));
    raster_line(raster, AT(0.25, -0.95), AT(0.85, -0.45), 0.12);
    paint_line(raster, AT(0.8, -1), AT(0.32, -0.45), 0.12, COLOUR_WHITE);
    paint_disc(raster, AT(0.55, -0.71), 0.09, RED);
}

static void paint_bow(raster_t *raster)
{
    paint_eye(raster, 0.26, AT(-0.03, 0.11));
    paint_disc(raster, AT(0.4, 0.14), 0.18, 0xFFFF7DB0U);
    POLYGON(raster, 0.07, {0.5, -0.88}, {0.2, -1.28}, {-0.05, -0.85});
    POLYGON(raster, 0.07, {0.5, -0.88}, {1.05, -0.88}, {0.8, -0.45});
    raster_fill(raster, 0xFF8E5CFFU);
    paint_disc(raster, AT(0.5, -0.88), 0.13, COLOUR_WHITE);
}

static void paint_cap(raster_t *raster)
{
    paint_eye(raster, 0.19, AT(-0.06, 0));
    paint_dome(raster, -0.6, RED);
    paint_line(raster, AT(0.6, -0.64), AT(1.28, -0.58), 0.08, RED);
}

static void paint_chefs_hat(raster_t *raster)
{
    paint_eye(raster, 0.2, AT(-0.08, 0.04));
    raster_disc(raster, AT(-0.2, -1.08), 0.26);
    raster_disc(raster, AT(0.2, -1.1), 0.28);
    raster_disc(raster, AT(0.6, -1), 0.26);
    POLYGON(raster, 0.04, {-0.28, -1}, {0.66, -0.95}, {0.62, -0.64}, {-0.3, -0.74});
    raster_fill(raster, COLOUR_WHITE);
}

static void paint_helmet(raster_t *raster)
{
    paint_eye(raster, 0.23, AT(0.11, 0.02));
    paint_dome(raster, -0.55, 0xFF5E7A38U);
    paint_line(raster, AT(-1.08, -0.56), AT(1.08, -0.56), 0.08, 0xFF465C29U);
    paint_line(raster, AT(0.62, -0.5), AT(0.45, 0.84), 0.045, 0xFF465C29U);
}

static void paint_headband(raster_t *raster)
{
    paint_eye(raster, 0.22, AT(-0.08, 0));
    raster_line(raster, AT(-0.62, -0.74), AT(0.8, -0.58), 0.12);
    raster_taper(raster, AT(0.85, -0.58), 0.05, AT(1.24, -0.86), 0.11);
    raster_taper(raster, AT(0.85, -0.58), 0.05, AT(1.26, -0.36), 0.11);
    raster_fill(raster, RED);
}

static void paint_glasses(raster_t *raster)
{
    paint_disc(raster, EYE, 0.33, INK);
    paint_line(raster, AT(0.2, -0.4), AT(0.88, -0.3), 0.045, INK);
    paint_eye(raster, 0.25, AT(-0.07, 0));
    POLYGON(raster, 0.05, {0, 1.05}, {-0.42, 0.86}, {-0.42, 1.26});
    POLYGON(raster, 0.05, {0, 1.05}, {0.42, 0.86}, {0.42, 1.26});
    raster_disc(raster, AT(0, 1.05), 0.12);
    raster_fill(raster, BLUE);
}

static void paint_mask(raster_t *raster)
{
    raster_taper(raster, AT(-0.55, -0.42), 0.27, AT(0.82, -0.36), 0.12);
    raster_disc(raster, EYE, 0.31);
    raster_taper(raster, AT(0.9, -0.36), 0.05, AT(1.25, -0.05), 0.11);
    raster_fill(raster, 0xFF3A2E7AU);
    POLYGON(raster, 0.04, {-0.3, -0.33}, {0.16, -0.48}, {0.12, -0.28});
    raster_fill(raster, COLOUR_WHITE);
    paint_disc(raster, AT(-0.02, -0.35), 0.075, INK);
}

static void paint_crown(raster_t *raster)
{
    paint_eye(raster, 0.2, AT(-0.06, 0.02));
    paint_line(raster, AT(-0.34, -0.42), AT(0.22, -0.62), 0.07, INK);
    POLYGON(raster, 0.04, {-0.4, -0.86}, {-0.46, -1.32}, {-0.08, -1.1}, {0.24, -1.34},
            {0.44, -1.02}, {0.88, -1.14}, {0.66, -0.7});
    raster_fill(raster, GOLD);
}

static const struct {
    void (*dress)(raster_t *raster);
    double gape;
} COSTUMES[LADDER_STEPS] = {
    {paint_nightcap, 0.25},  {paint_plaster, 0.6}, {paint_bow, 0.18},      {paint_cap, 0.5},
    {paint_chefs_hat, 0.95}, {paint_helmet, 0.25}, {paint_headband, 0.65}, {paint_glasses, 0.4},
    {paint_mask, 0.3},       {paint_crown, 0.6},
};

static void paint_opponent(raster_t *raster, int32_t step)
{
    paint_head(raster, OPPONENTS[step].colour, COSTUMES[step].gape);
    COSTUMES[step].dress(raster);
}

void opponent_draw(const canvas_t *canvas, int32_t step, vec2f_t centre, double side, bool is_open)
{
    canvas_figure(canvas, paint_opponent, step, centre, side / FIGURE_REACH,
                  is_open ? COLOUR_WHITE : 0xFF565E94U);
}
