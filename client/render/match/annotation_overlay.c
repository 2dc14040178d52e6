#include "client/render/match/annotation_overlay.h"

#include "client/render/draw/label.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/match/match_text.h"

enum { GAP = 4, PADDING = 7, NAME_HEIGHT = 16, LINE_HEIGHT = 13, CARD_WIDTH_MIN = 140 };

/* A line of this width holds the longest note, in letters of an ordinary width. */
enum { LONGEST_NOTE_WIDTH = 800, LINES_MAX = 6 };

static const colour_t INK_COLOURS[INKS] = {
    [INK_RED] = COLOUR_DANGER,    [INK_GREEN] = 0xFF4BE37AU,  [INK_BLUE] = COLOUR_INFO,
    [INK_YELLOW] = COLOUR_ACCENT, [INK_WHITE] = COLOUR_WHITE,
};

static int32_t count_notes(const scene_t *scene)
{
    int32_t count = 0;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        count += scene->annotates[seat];
    }
    return count;
}

/* Each bot's are a little smaller than the last one's, so that all can be seen on the same tile. */
void annotation_overlay_draw_marks(const canvas_t *canvas, const scene_t *scene)
{
    double side = TILE_PIXELS - 0.6;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        const annotation_t *annotation = &scene->annotations[seat];
        if (!scene->annotates[seat] || annotation->mark_count == 0) {
            continue;
        }
        for (int32_t i = 0; i < annotation->mark_count; i++) {
            tile_mark_t mark = annotation->marks[i];
            if (mark.x < scene->maze->width && mark.y < scene->maze->height) {
                colour_t colour = mark.ink == INK_SEAT ? seat_colour(seat) : INK_COLOURS[mark.ink];
                box_t box = box_around(maze_art_centre((tile_t){mark.x, mark.y}), side, side);
                canvas_fill(canvas, box, colour_fade(colour, 0.2));
                canvas_frame(canvas, box, 0.5, colour_fade(colour, 0.8));
            }
        }
        side -= 1.4;
    }
}

static int32_t count_columns(double width, const scene_t *scene)
{
    return count_notes(scene) > 1 && width >= 2 * CARD_WIDTH_MIN + GAP ? 2 : 1;
}

static int32_t count_rows(double width, const scene_t *scene)
{
    int32_t columns = count_columns(width, scene);
    return (count_notes(scene) + columns - 1) / columns;
}

/* It does not depend on the notes' words, so nothing moves as they change. */
static double card_height(double width, const scene_t *scene, int32_t lines_max)
{
    double inside = fmax(1, width / count_columns(width, scene) - 2 * PADDING);
    return NAME_HEIGHT + fmin(lines_max, ceil(LONGEST_NOTE_WIDTH / inside)) * LINE_HEIGHT + GAP;
}

double annotation_overlay_strip_height(double width, const scene_t *scene)
{
    return count_rows(width, scene) * (card_height(width, scene, 2) + GAP);
}

bool annotation_overlay_fits(box_t box, const scene_t *scene)
{
    return box.w >= CARD_WIDTH_MIN && box.h >= annotation_overlay_strip_height(box.w, scene);
}

static void draw_card(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t seat)
{
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_EDGE);
    box = box_inset(box, PADDING, 1);
    label_draw(canvas, box_cut_top(&box, NAME_HEIGHT),
               (style_t){8.5, seat_colour(seat), ALIGN_LEFT, WEIGHT_BOLD},
               match_text_name(scene, seat));
    label_wrap(canvas, box, style_plain(8, COLOUR_TEXT), scene->annotations[seat].note);
}

void annotation_overlay_draw_notes(const canvas_t *canvas, box_t box, const scene_t *scene)
{
    int32_t columns = count_columns(box.w, scene), place = 0;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (scene->annotates[seat]) {
            double across = (box.w + GAP) / columns;
            double down =
                fmin(box.h / count_rows(box.w, scene), card_height(box.w, scene, LINES_MAX) + GAP);
            int32_t column = place % columns, row = place / columns;
            draw_card(
                canvas,
                (box_t){box.x + column * across, box.y + row * down, across - GAP, down - GAP},
                scene, seat);
            place++;
        }
    }
}
