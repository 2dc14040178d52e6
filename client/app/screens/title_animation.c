#include "client/app/screens/title_animation.h"

#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

enum { TITLE_ANIMATION_SPEED = 95, TITLE_ANIMATION_SPACING = 36 };

void title_animation_draw(const ui_t *ui, box_t lane)
{
    const canvas_t *canvas = &ui->canvas;
    double train = (GHOSTS_MAX + 2) * TITLE_ANIMATION_SPACING;
    double length = lane.w + train + TITLE_ANIMATION_SPACING;
    double gone = fmod(ui->seconds * TITLE_ANIMATION_SPEED + lane.w * 0.6 + TITLE_ANIMATION_SPACING,
                       2 * length);
    bool back = gone > length;
    double x = (back ? 2 * length - gone : gone) - TITLE_ANIMATION_SPACING;
    double y = box_centre(lane).y;
    for (int32_t side = 0; side < 2; side++) {
        vec2f_t middle = {box_centre(lane).x, lane.y + side * lane.h};
        canvas_fill(canvas, box_around(middle, lane.w, 7),
                    colour_mix(COLOUR_NIGHT, COLOUR_WALL, 0.12));
        canvas_fill(canvas, box_around(middle, lane.w, 4),
                    colour_mix(COLOUR_NIGHT, COLOUR_WALL, 0.35));
        canvas_fill(canvas, box_around(middle, lane.w, 1.6),
                    colour_mix(COLOUR_WALL, COLOUR_WHITE, 0.2));
    }
    for (int32_t dot = 0; dot * 16 < lane.w; dot++) {
        if (back == (dot * 16 < x)) {
            canvas_disc(canvas, (vec2f_t){dot * 16, y}, 4, COLOUR_DOT);
        }
    }
    dir_t dir = back ? DIR_LEFT : DIR_RIGHT;
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        pose_t pose = {{x - (ghost + 1.6) * TITLE_ANIMATION_SPACING, y},
                       27,
                       dir,
                       ghost_colour(ghost),
                       ui->seconds * 2.5};
        if (back) {
            sprite_blue_ghost(canvas, pose, false);
        } else {
            sprite_ghost(canvas, pose);
        }
    }
    sprite_hero(canvas, (pose_t){{x, y}, 27, dir, seat_colour(back), ui->seconds * 4});
}
