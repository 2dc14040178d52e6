#include "client/sdl/play/sketch_overlay.h"

#include "base/numbers.h"
#include "client/sdl/draw/figures.h"
#include "client/sdl/draw/label.h"
#include "client/sdl/draw/maze_art.h"
#include "client/sdl/draw/palette.h"
#include "client/sdl/play/board.h"

#define ARROW_STRETCH 1.8 /* or a ghost would cover most of its own arrow */

enum { WORDS_SHOWN_MAX = 14, SAME_GHOST_PIXELS = 6 };

colour_t sketch_band_colour(int32_t band)
{
    static const colour_t stops[] = {0xFFFFF06A, 0xFFFF9040, 0xFF40D0A0, 0xFF4080FF};
    const int32_t spans = COUNT_OF(stops) - 1;
    double along = (double)band * spans / SKETCH_BANDS;
    return colour_mix(stops[(int32_t)along], stops[(int32_t)along + 1], along - floor(along));
}

static bool is_leaders(const sketch_mark_t *mark)
{
    return mark->owner >= 0 && mark->owner < GHOSTS_MAX;
}

static colour_t colour_of(const sketch_mark_t *mark)
{
    return is_leaders(mark) ? ghost_colour(mark->owner) : COLOUR_ANYONE;
}

static vec_t place_of(const scene_t *scene, pixel_t pixel)
{
    return board_point(scene, (point_t){(float)pixel.x, (float)pixel.y});
}

static box_t box_of(const sketch_mark_t *mark)
{
    return (box_t){fmin(mark->from.x, mark->to.x), fmin(mark->from.y, mark->to.y),
                   fabs((double)mark->to.x - mark->from.x),
                   fabs((double)mark->to.y - mark->from.y)};
}

/* One stamp for both the ground and its arrow, which halves the cost of a field. */
static void paint_cell(raster_t *raster, int32_t dir)
{
    static const vec_t square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    vec_t ahead = {dir_dx((dir_t)dir) * 0.3, dir_dy((dir_t)dir) * 0.3};
    raster_polygon(raster, square, COUNT_OF(square), 0);
    raster_fill(raster, 0xFF404040);
    for (int32_t side = -1; side <= 1; side += 2) {
        vec_t tail = {-0.7 * ahead.x + side * 1.5 * ahead.y, -0.7 * ahead.y + side * 1.5 * ahead.x};
        raster_line(raster, tail, ahead, 0.13);
    }
    raster_fill(raster, COLOUR_WHITE);
}

static void draw_field(const shot_t *shot, const sketch_t *sketch)
{
    for (int32_t i = 0; i < SKETCH_WIDTH * SKETCH_HEIGHT; i++) {
        vec_t at = maze_art_centre(
            (tile_t){sketch->corner.x + i % SKETCH_WIDTH, sketch->corner.y + i / SKETCH_WIDTH});
        if (sketch->flow[i] && box_holds(box_inset(shot->sight, -TILE_PIXELS, -TILE_PIXELS), at)) {
            colour_t colour = sketch_band_colour(sketch->flow[i] >> 2 & (SKETCH_BANDS - 1));
            pen_figure(&shot->pen, paint_cell, sketch->flow[i] & 3, at, TILE_PIXELS, colour);
        }
    }
}

static void draw_area(const pen_t *pen, const scene_t *scene, const sketch_mark_t *mark,
                      topic_t topic)
{
    if (mark->kind == SKETCH_COST && topic != TOPIC_AVOIDANCE) {
        pen_fill(pen, box_of(mark), colour_fade(COLOUR_COSTLY, 0.22));
    } else if (mark->kind == SKETCH_CLUSTER && topic == TOPIC_CLUSTERS) {
        pen_frame(pen, box_of(mark), 0.7, colour_mix(COLOUR_NIGHT, COLOUR_CLUSTER, 0.7));
    } else if (mark->kind == SKETCH_POLYGON && topic == TOPIC_MESH) {
        pen_frame(pen, box_of(mark), 0.4, colour_mix(COLOUR_NIGHT, COLOUR_POLYGON, 0.75));
    } else if (mark->kind == SKETCH_PORTAL && (topic == TOPIC_CLUSTERS || topic == TOPIC_MESH)) {
        figure_token(pen, 1, place_of(scene, mark->from), 5, COLOUR_CLUSTER);
    }
}

void sketch_draw_ground(const shot_t *shot, const scene_t *scene, int32_t page)
{
    const sketch_t *sketch = &scene->sketch;
    topic_t topic = sketch_topic(scene->maze, page);
    if (topic == TOPIC_FIELD) {
        draw_field(shot, sketch);
    }
    for (int32_t i = 0; i < sketch->mark_count; i++) {
        draw_area(&shot->pen, scene, &sketch->marks[i], topic);
    }
}

/* A sketch is some frames old. This finds where the ghost that was at a mark is drawn now. */
static vec_t ghost_now(const scene_t *scene, const sketch_mark_t *mark)
{
    if (is_leaders(mark)) {
        return board_place(scene, FIRST_GHOST + mark->owner);
    }
    double age = (double)scene->frame - scene->sketch.frame;
    double nearest = SAME_GHOST_PIXELS;
    vec_t now = place_of(scene, mark->from);
    for (int32_t i = 0; i < scene->throng.count; i++) {
        const shown_figure_t *figure = &scene->throng.figures[i];
        double miss = vec_length((vec_t){figure->at.x - figure->motion.x * age - mark->from.x,
                                         figure->at.y - figure->motion.y * age - mark->from.y});
        if (figure->kind != FIGURE_HIDDEN && miss < nearest) {
            nearest = miss;
            now = board_point(scene, figure->at);
        }
    }
    return now;
}

static void draw_motion(const pen_t *pen, const scene_t *scene, const sketch_mark_t *mark)
{
    vec_t from = ghost_now(scene, mark);
    vec_t to = {from.x + (mark->to.x - mark->from.x) * ARROW_STRETCH,
                from.y + (mark->to.y - mark->from.y) * ARROW_STRETCH};
    if (pixel_equal(mark->from, mark->to)) {
        return;
    }
    if (mark->kind == SKETCH_WISH) {
        pen_dotted_line(pen, from, to, 1, 2.2, COLOUR_WISH);
    } else {
        pen_line(pen, from, to, 0.8, COLOUR_VELOCITY);
        figure_pointer(pen, atan2(to.y - from.y, to.x - from.x), to, 3.8, COLOUR_VELOCITY);
    }
}

/* Each leader has a lane of its own, so that routes along one corridor all show. */
static void draw_leg(const pen_t *pen, const scene_t *scene, const sketch_mark_t *mark)
{
    double lane = is_leaders(mark) ? (mark->owner - 1.5) * 1.3 : 0;
    vec_t shift = {lane, lane};
    pen_line(pen, vec_minus(place_of(scene, mark->from), shift),
             vec_minus(place_of(scene, mark->to), shift), is_leaders(mark) ? 1.2 : 0.4,
             colour_fade(colour_of(mark), is_leaders(mark) ? 1 : 0.55));
}

void sketch_draw_ways(const shot_t *shot, const scene_t *scene, int32_t page)
{
    const sketch_t *sketch = &scene->sketch;
    topic_t topic = sketch_topic(scene->maze, page);
    bool routes = topic == TOPIC_CLUSTERS || topic == TOPIC_MESH;
    for (const sketch_mark_t *it = sketch->marks; it < sketch->marks + sketch->mark_count; it++) {
        if (it->kind == SKETCH_PATH && routes) {
            draw_leg(&shot->pen, scene, it);
        } else if (it->kind == SKETCH_GOAL && routes) {
            figure_target(&shot->pen, place_of(scene, it->from),
                          is_leaders(it) ? 15 - 2 * it->owner : 6, colour_of(it));
        } else if ((it->kind == SKETCH_VELOCITY || it->kind == SKETCH_WISH) &&
                   topic == TOPIC_AVOIDANCE) {
            draw_motion(&shot->pen, scene, it);
        }
    }
}

static bool overlaps_any(box_t box, const box_t *others, int32_t count)
{
    for (const box_t *other = others; other < others + count; other++) {
        if (box_holds(box_inset(*other, -box.w / 2, -box.h / 2), box_centre(box))) {
            return true;
        }
    }
    return false;
}

/* Leaders come first, and a word that would cover another is left out. */
void sketch_draw_words(const shot_t *shot, const scene_t *scene)
{
    const sketch_t *sketch = &scene->sketch;
    box_t tags[WORDS_SHOWN_MAX];
    int32_t count = 0;
    for (int32_t i = 0; i < 2 * sketch->mark_count && count < WORDS_SHOWN_MAX; i++) {
        const sketch_mark_t *mark = &sketch->marks[i % sketch->mark_count];
        if (mark->kind != SKETCH_WORD || is_leaders(mark) != (i < sketch->mark_count) ||
            mark->to.x < 0 || mark->to.x >= sketch->word_count) {
            continue;
        }
        const char *word = sketch->words[mark->to.x];
        style_t style = {fmax(4.6, 7 / shot->pen.unit), colour_of(mark), ALIGN_CENTRE, WEIGHT_BOLD};
        vec_t ghost = ghost_now(scene, mark);
        box_t tag = box_around((vec_t){ghost.x, ghost.y - style.size - (is_leaders(mark) ? 8 : 5)},
                               label_width(&shot->pen, style, word) + style.size, style.size * 1.9);
        if (box_holds(shot->sight, ghost) && !overlaps_any(tag, tags, count)) {
            pen_round_box(&shot->pen, tag, 2, colour_fade(COLOUR_NIGHT, 0.85));
            label_draw(&shot->pen, tag, style, word);
            tags[count++] = tag;
        }
    }
}
