#include "client/app/ui/cards.h"

#include "base/numbers.h"
#include "client/render/draw/lure_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

#include <assert.h>

enum { STAGE_WIDTH = 120, STAGE_HEIGHT = 60, PROPS_MAX = 10, DOT_SPACING = 9, CARD_GAP = 6 };

typedef enum {
    PROP_NONE,
    PROP_HERO,  /* `which` is its seat, and a negative size faces left */
    PROP_GHOST, /* likewise, with the ghost's number */
    PROP_BLUE_GHOST,
    PROP_AURA,
    PROP_LURE,
    PROP_TOKEN,
    PROP_EYES,
    PROP_ARROW, /* `which` is its direction */
    PROP_DOTS,  /* `which` of them, to the right */
    PROP_WALL,  /* `size` long, to the right */
    PROP_FRAME, /* `size` wide and `which` high */
    PROP_CROWD, /* `which` small ghosts */
    PROP_SIGN,  /* `which` is its character */
    PROP_CORRIDOR,
} prop_kind_t;

typedef struct {
    prop_kind_t kind;
    int16_t x, y, size, which;
} prop_t;

// clang-format off
#define CORRIDOR {PROP_CORRIDOR, 0, 0, 0, 0}
static const prop_t SCENES[PICTURES][PROPS_MAX] = {
    [MODE_BATTLE] = {CORRIDOR, {PROP_HERO, 24, 30, 28, 0}, {PROP_LURE, 60, 30, 18, 1},
                     {PROP_HERO, 96, 30, -28, 1}},
    [MODE_ARCADE] = {CORRIDOR, {PROP_GHOST, 20, 30, 24, 0}, {PROP_HERO, 56, 30, 26, 0},
                     {PROP_DOTS, 76, 30, 4, 5}},
    [MODE_COOP] = {CORRIDOR, {PROP_HERO, 42, 20, 19, 0}, {PROP_HERO, 22, 39, 19, 1},
                   {PROP_DOTS, 58, 20, 4, 3}, {PROP_DOTS, 39, 39, 4, 5},
                   {PROP_BLUE_GHOST, 101, 30, 23, 0}},
    [MODE_VERSUS] = {CORRIDOR, {PROP_AURA, 30, 30, 27, 2}, {PROP_HERO, 30, 30, 27, 2},
                     {PROP_HERO, 72, 30, 19, 0}, {PROP_HERO, 100, 30, 19, 1}},
    [MODE_GHOSTS] = {CORRIDOR, {PROP_GHOST, 22, 30, 28, 1}, {PROP_HERO, 60, 32, 17, 0},
                     {PROP_GHOST, 98, 30, -28, 2}},
    [MODE_SWARM] = {{PROP_CROWD, 9, 8, 11, 18}, {PROP_HERO, 95, 30, 23, 0},
                    {PROP_DOTS, 113, 30, 4, 1}},
    [MODE_ARENA] = {{PROP_FRAME, 60, 30, 112, 52}, {PROP_FRAME, 86, 42, 18, 10},
                    {PROP_HERO, 58, 28, 22, 0}, {PROP_GHOST, 22, 20, 16, 3},
                    {PROP_GHOST, 30, 41, 16, 1}, {PROP_GHOST, 98, 20, -16, 0}},
    [PICTURE_ONLINE] = {{PROP_FRAME, 22, 30, 38, 44}, {PROP_HERO, 22, 30, 24, 0},
                        {PROP_DOTS, 51, 30, 4, 3}, {PROP_FRAME, 98, 30, 38, 44},
                        {PROP_HERO, 98, 30, -24, 2}},
    [PICTURE_FRIENDS] = {CORRIDOR, {PROP_HERO, 18, 30, 23, 3}, {PROP_HERO, 46, 30, 23, 2},
                         {PROP_HERO, 74, 30, 23, 1}, {PROP_HERO, 102, 30, 23, 0}},
    [PICTURE_LADDER] = {{PROP_WALL, 6, 56, 32, 0}, {PROP_WALL, 44, 43, 32, 0},
                        {PROP_WALL, 82, 30, 32, 0}, {PROP_HERO, 22, 41, 22, 0},
                        {PROP_HERO, 60, 28, -22, 1}, {PROP_HERO, 98, 15, -22, 2}},
    [PICTURE_DAILY] = {{PROP_HERO, 18, 32, 24, 0}, {PROP_DOTS, 38, 32, 4, 2},
                       {PROP_FRAME, 84, 30, 52, 52}, {PROP_WALL, 58, 16, 52, 0},
                       {PROP_TOKEN, 84, 36, 26, 0}},
    [PICTURE_MORE] = {CORRIDOR, {PROP_GHOST, 18, 30, 23, 0}, {PROP_GHOST, 46, 30, 23, 1},
                      {PROP_GHOST, 74, 30, -23, 2}, {PROP_GHOST, 102, 30, -23, 3}},
    [PICTURE_HOST] = {{PROP_FRAME, 60, 30, 46, 48}, {PROP_HERO, 60, 30, 28, 0},
                      {PROP_HERO, 16, 30, 19, 1}, {PROP_HERO, 104, 30, -19, 2}},
    [PICTURE_JOIN] = {{PROP_HERO, 18, 30, 26, 0}, {PROP_DOTS, 40, 30, 4, 3},
                      {PROP_FRAME, 92, 30, 46, 48}, {PROP_HERO, 92, 30, -26, 1}},
    [PICTURE_WATCH] = {{PROP_EYES, 18, 32, 36, 0}, {PROP_FRAME, 78, 30, 74, 48},
                       {PROP_GHOST, 62, 30, 21, 0}, {PROP_HERO, 94, 30, 21, 0}},
    [PICTURE_TOURNAMENT] = {{PROP_WALL, 6, 47, 32, 0}, {PROP_WALL, 44, 33, 32, 0},
                            {PROP_WALL, 82, 55, 32, 0}, {PROP_HERO, 22, 33, 21, 1},
                            {PROP_HERO, 60, 16, 27, 0}, {PROP_HERO, 98, 41, -21, 2}},
    [PICTURE_LESSON] = {{PROP_HERO, 60, 30, 24, 0}, {PROP_ARROW, 60, 7, 12, DIR_UP},
                        {PROP_ARROW, 34, 30, 12, DIR_LEFT}, {PROP_ARROW, 60, 53, 12, DIR_DOWN},
                        {PROP_ARROW, 86, 30, 12, DIR_RIGHT}},
    [PICTURE_REPLAYS] = {{PROP_FRAME, 60, 30, 100, 48}, {PROP_ARROW, 30, 30, 18, DIR_LEFT},
                         {PROP_ARROW, 45, 30, 18, DIR_LEFT}, {PROP_HERO, 82, 30, 26, 0}},
    [PICTURE_QUIZ] = {{PROP_GHOST, 42, 32, 34, 3}, {PROP_SIGN, 84, 30, 32, '?'}},
    [PICTURE_SETTINGS] = {{PROP_WALL, 16, 11, 88, 0}, {PROP_WALL, 16, 30, 88, 0},
                          {PROP_WALL, 16, 49, 88, 0}, {PROP_HERO, 80, 11, 16, 0},
                          {PROP_GHOST, 38, 30, 16, 2}, {PROP_GHOST, 64, 49, 16, 1}},
};
// clang-format on

static void draw_wall(const canvas_t *stage, double x, double y, double length)
{
    canvas_round_box(stage, (box_t){x, y - 1.25, length, 2.5}, 1.25, COLOUR_WALL);
}

static void draw_prop(const canvas_t *stage, const prop_t *prop, double cycle)
{
    vec2f_t at = {prop->x, prop->y};
    double size = fabs((double)prop->size);
    pose_t pose = {at, size, prop->size < 0 ? DIR_LEFT : DIR_RIGHT, COLOUR_WHITE, cycle};
    switch (prop->kind) {
    case PROP_HERO:
    case PROP_AURA:
        pose.colour = seat_colour(prop->which);
        (prop->kind == PROP_HERO ? sprite_hero : sprite_aura)(stage, pose);
        break;
    case PROP_GHOST:
        pose.colour = ghost_colour(prop->which);
        sprite_ghost(stage, pose);
        break;
    case PROP_BLUE_GHOST:
        sprite_blue_ghost(stage, pose, false);
        break;
    case PROP_LURE:
        lure_art_magnet(stage, at, size, seat_colour(prop->which));
        break;
    case PROP_TOKEN:
        sprite_token(stage, prop->which, at, size, seat_colour(prop->which));
        break;
    case PROP_EYES:
        sprite_eyes(stage, pose);
        break;
    case PROP_ARROW:
        sprite_arrow(stage, (dir_t)prop->which, at, size, COLOUR_INFO);
        break;
    case PROP_DOTS:
        for (int32_t dot = 0; dot < prop->which; dot++) {
            canvas_disc(stage, (vec2f_t){at.x + dot * DOT_SPACING, at.y}, size, COLOUR_DOT);
        }
        break;
    case PROP_WALL:
        draw_wall(stage, at.x, at.y, size);
        break;
    case PROP_FRAME:
        canvas_outline(stage, box_around(at, size, prop->which), 5, 2.5, COLOUR_WALL);
        break;
    case PROP_CROWD:
        for (int32_t i = 0; i < prop->which; i++) {
            pose.at = (vec2f_t){at.x + 5.5 * (i * 7 % 12), at.y + 2.6 * i};
            pose.colour = ghost_colour(i % GHOSTS_MAX);
            sprite_ghost(stage, pose);
        }
        break;
    case PROP_SIGN:
        label_printf(stage, box_around(at, 2 * size, 2 * size),
                     (style_t){size, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_BOLD}, "%c", prop->which);
        break;
    case PROP_CORRIDOR:
        draw_wall(stage, 4, 6, 40);
        draw_wall(stage, 60, 6, 56);
        draw_wall(stage, 4, 54, 64);
        draw_wall(stage, 84, 54, 32);
        break;
    case PROP_NONE:
        break;
    }
}

static void draw_picture(const ui_t *ui, box_t box, int32_t picture, bool moves)
{
    assert(picture >= 0 && picture < PICTURES);
    double scale = fmin(box.w / STAGE_WIDTH, box.h / STAGE_HEIGHT);
    box = box_around(box_centre(box), STAGE_WIDTH * scale, STAGE_HEIGHT * scale);
    gfx_point_t corner = canvas_pixel(&ui->canvas, (vec2f_t){box.x, box.y});
    canvas_t stage = ui->canvas;
    stage.origin = (vec2f_t){corner.x, corner.y};
    stage.unit *= scale;
    for (int32_t i = 0; i < PROPS_MAX; i++) {
        draw_prop(&stage, &SCENES[picture][i], moves ? ui->seconds * 2.5 : 0.35);
    }
}

void card_draw(ui_t *ui, box_t box, card_t card)
{
    const canvas_t *canvas = &ui->canvas;
    bool hovered = ui_add_hotspot(ui, box, card.command, card.row);
    colour_t edge = card.is_chosen || hovered ? COLOUR_ACCENT : COLOUR_EDGE;
    canvas_round_box(canvas, box, 8, colour_mix(COLOUR_PANEL, COLOUR_EDGE, card.has_focus * 0.55));
    canvas_outline(canvas, box, 8, card.has_focus ? 2.6 : 1.3, edge);
    bool is_low = box.w > 3 * box.h;
    style_t style = {is_low ? 15 : clamp_real(box.w / 10, 8, 14),
                     card.is_chosen ? COLOUR_ACCENT : COLOUR_TEXT,
                     is_low ? ALIGN_LEFT : ALIGN_CENTRE, WEIGHT_BOLD};
    box = box_inset(box, 5, 5);
    box_t title =
        is_low ? box_cut_right(&box, box.w * 0.6) : box_cut_bottom(&box, style.size * 2.1);
    draw_picture(ui, box_inset(box, 0, box.h * 0.05), card.picture, card.is_chosen || hovered);
    label_draw(canvas, box_inset(title, box.w > STAGE_WIDTH ? 6 : 0, 0), style, card.title);
}

box_t card_cell(box_t box, int32_t place, int32_t count, int32_t columns)
{
    int32_t rows = (count + columns - 1) / columns;
    int32_t row = place / columns;
    double width = (box.w + CARD_GAP) / columns;
    double height = (box.h + CARD_GAP) / rows;
    double indent = (columns - min_i32(columns, count - row * columns)) / 2.0;
    return (box_t){box.x + (place % columns + indent) * width, box.y + row * height,
                   width - CARD_GAP, height - CARD_GAP};
}
