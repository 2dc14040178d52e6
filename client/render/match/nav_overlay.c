#include "client/render/match/nav_overlay.h"

#include "base/numbers.h"
#include "client/render/draw/label.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/board.h"

typedef enum { TOPIC_FIELD, TOPIC_CLUSTERS, TOPIC_MESH, TOPIC_AVOIDANCE, TOPICS } topic_t;

#define COLOUR_CLUSTER 0xFF7CF0C0U
#define COLOUR_POLYGON 0xFF5CE1FFU
#define COLOUR_COSTLY 0xFFFF7A3DU
#define COLOUR_VELOCITY 0xFF7CF07CU
#define COLOUR_WISH 0xFFEEF1FFU
#define COLOUR_ANYONE 0xFFF5A8DCU

static topic_t topic_of(const maze_t *maze, int32_t page)
{
    return (topic_t)((maze->terrain == TERRAIN_OPEN ? TOPIC_MESH : TOPIC_FIELD) + page);
}

#define ARROW_STRETCH 1.8 /* or a ghost would cover most of its own arrow */

enum { WORDS_SHOWN_MAX = 14, SAME_GHOST_PIXELS = 6 };

/* Warm near the heroes, and cold far from them. */
static colour_t band_colour(int32_t band)
{
    static const colour_t stops[] = {0xFFFFF06A, 0xFFFF9040, 0xFF40D0A0, 0xFF4080FF};
    const int32_t spans = COUNT_OF(stops) - 1;
    double along = (double)band * spans / NAV_DEBUG_BANDS;
    return colour_mix(stops[(int32_t)along], stops[(int32_t)along + 1], along - floor(along));
}

static bool is_leaders(const nav_debug_mark_t *mark)
{
    return mark->owner >= 0 && mark->owner < GHOSTS_MAX;
}

static colour_t colour_of(const nav_debug_mark_t *mark)
{
    return is_leaders(mark) ? ghost_colour(mark->owner) : COLOUR_ANYONE;
}

static vec2f_t place_of(const scene_t *scene, pixel_t pixel)
{
    return board_point(scene, (point_t){(float)pixel.x, (float)pixel.y});
}

static box_t box_of(const nav_debug_mark_t *mark)
{
    return (box_t){fmin(mark->from.x, mark->to.x), fmin(mark->from.y, mark->to.y),
                   fabs((double)mark->to.x - mark->from.x),
                   fabs((double)mark->to.y - mark->from.y)};
}

/* One sprite for both the ground and its arrow, which halves the cost of a field. */
static void paint_cell(raster_t *raster, int32_t dir)
{
    static const vec2f_t square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    vec2f_t ahead = {dir_dx((dir_t)dir) * 0.3, dir_dy((dir_t)dir) * 0.3};
    raster_polygon(raster, square, COUNT_OF(square), 0);
    raster_fill(raster, 0xFF404040);
    for (int32_t side = -1; side <= 1; side += 2) {
        vec2f_t tail = {-0.7 * ahead.x + side * 1.5 * ahead.y,
                        -0.7 * ahead.y + side * 1.5 * ahead.x};
        raster_line(raster, tail, ahead, 0.13);
    }
}

static void draw_field(const viewport_t *viewport, const nav_debug_t *nav_debug)
{
    for (int32_t i = 0; i < NAV_DEBUG_WIDTH * NAV_DEBUG_HEIGHT; i++) {
        vec2f_t at = maze_art_centre((tile_t){nav_debug->corner.x + i % NAV_DEBUG_WIDTH,
                                              nav_debug->corner.y + i / NAV_DEBUG_WIDTH});
        if (nav_debug->flow[i] &&
            box_holds(box_inset(viewport->sight, -TILE_PIXELS, -TILE_PIXELS), at)) {
            colour_t colour = band_colour(nav_debug->flow[i] >> 2 & (NAV_DEBUG_BANDS - 1));
            canvas_figure(&viewport->canvas, paint_cell, nav_debug->flow[i] & 3, at, TILE_PIXELS,
                          colour);
        }
    }
}

static void draw_area(const canvas_t *canvas, const scene_t *scene, const nav_debug_mark_t *mark,
                      topic_t topic)
{
    if (mark->kind == NAV_DEBUG_COST && topic != TOPIC_AVOIDANCE) {
        canvas_fill(canvas, box_of(mark), colour_fade(COLOUR_COSTLY, 0.22));
    } else if (mark->kind == NAV_DEBUG_CLUSTER && topic == TOPIC_CLUSTERS) {
        canvas_frame(canvas, box_of(mark), 0.7, colour_mix(COLOUR_NIGHT, COLOUR_CLUSTER, 0.7));
    } else if (mark->kind == NAV_DEBUG_POLYGON && topic == TOPIC_MESH) {
        canvas_frame(canvas, box_of(mark), 0.4, colour_mix(COLOUR_NIGHT, COLOUR_POLYGON, 0.75));
    } else if (mark->kind == NAV_DEBUG_PORTAL && (topic == TOPIC_CLUSTERS || topic == TOPIC_MESH)) {
        sprite_token(canvas, 1, place_of(scene, mark->from), 5, COLOUR_CLUSTER);
    }
}

void nav_overlay_draw_ground(const viewport_t *viewport, const scene_t *scene, int32_t page)
{
    const nav_debug_t *nav_debug = &scene->nav_debug;
    topic_t topic = topic_of(scene->maze, page);
    if (topic == TOPIC_FIELD) {
        draw_field(viewport, nav_debug);
    }
    for (int32_t i = 0; i < nav_debug->mark_count; i++) {
        draw_area(&viewport->canvas, scene, &nav_debug->marks[i], topic);
    }
}

/* The marks are some frames old. This finds where the ghost that was at a mark is drawn now. */
static vec2f_t ghost_now(const scene_t *scene, const nav_debug_mark_t *mark)
{
    if (is_leaders(mark)) {
        return board_place(scene, FIRST_GHOST + mark->owner);
    }
    double age = (double)scene->frame - scene->nav_debug.frame;
    double nearest = SAME_GHOST_PIXELS;
    vec2f_t now = place_of(scene, mark->from);
    for (int32_t i = 0; i < scene->throng.count; i++) {
        const shown_figure_t *figure = &scene->throng.figures[i];
        double miss = vec_length((vec2f_t){figure->at.x - figure->motion.x * age - mark->from.x,
                                           figure->at.y - figure->motion.y * age - mark->from.y});
        if (figure->kind != FIGURE_HIDDEN && miss < nearest) {
            nearest = miss;
            now = board_point(scene, figure->at);
        }
    }
    return now;
}

static void draw_motion(const canvas_t *canvas, const scene_t *scene, const nav_debug_mark_t *mark)
{
    vec2f_t from = ghost_now(scene, mark);
    vec2f_t to = {from.x + (mark->to.x - mark->from.x) * ARROW_STRETCH,
                  from.y + (mark->to.y - mark->from.y) * ARROW_STRETCH};
    if (pixel_equal(mark->from, mark->to)) {
        return;
    }
    if (mark->kind == NAV_DEBUG_WISH) {
        canvas_dotted_line(canvas, from, to, 1, 2.2, COLOUR_WISH);
    } else {
        canvas_line(canvas, from, to, 0.8, COLOUR_VELOCITY);
        sprite_pointer(canvas, atan2(to.y - from.y, to.x - from.x), to, 3.8, COLOUR_VELOCITY);
    }
}

/* Each leader has a lane of its own, so that routes along one corridor all show. */
static void draw_leg(const canvas_t *canvas, const scene_t *scene, const nav_debug_mark_t *mark)
{
    double lane = is_leaders(mark) ? (mark->owner - 1.5) * 1.3 : 0;
    vec2f_t shift = {lane, lane};
    canvas_line(canvas, vec_minus(place_of(scene, mark->from), shift),
                vec_minus(place_of(scene, mark->to), shift), is_leaders(mark) ? 1.2 : 0.4,
                colour_fade(colour_of(mark), is_leaders(mark) ? 1 : 0.55));
}

void nav_overlay_draw_ways(const viewport_t *viewport, const scene_t *scene, int32_t page)
{
    const nav_debug_t *nav_debug = &scene->nav_debug;
    topic_t topic = topic_of(scene->maze, page);
    bool routes = topic == TOPIC_CLUSTERS || topic == TOPIC_MESH;
    for (const nav_debug_mark_t *it = nav_debug->marks;
         it < nav_debug->marks + nav_debug->mark_count; it++) {
        if (it->kind == NAV_DEBUG_PATH && routes) {
            draw_leg(&viewport->canvas, scene, it);
        } else if (it->kind == NAV_DEBUG_GOAL && routes) {
            sprite_target(&viewport->canvas, place_of(scene, it->from),
                          is_leaders(it) ? 15 - 2 * it->owner : 6, colour_of(it));
        } else if ((it->kind == NAV_DEBUG_VELOCITY || it->kind == NAV_DEBUG_WISH) &&
                   topic == TOPIC_AVOIDANCE) {
            draw_motion(&viewport->canvas, scene, it);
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
void nav_overlay_draw_words(const viewport_t *viewport, const scene_t *scene)
{
    const nav_debug_t *nav_debug = &scene->nav_debug;
    box_t tags[WORDS_SHOWN_MAX];
    int32_t count = 0;
    for (int32_t i = 0; i < 2 * nav_debug->mark_count && count < WORDS_SHOWN_MAX; i++) {
        const nav_debug_mark_t *mark = &nav_debug->marks[i % nav_debug->mark_count];
        if (mark->kind != NAV_DEBUG_WORD || is_leaders(mark) != (i < nav_debug->mark_count) ||
            mark->to.x < 0 || mark->to.x >= nav_debug->word_count) {
            continue;
        }
        const char *word = nav_debug->words[mark->to.x];
        style_t style = {fmax(4.6, 7 / viewport->canvas.unit), colour_of(mark), ALIGN_CENTRE,
                         WEIGHT_BOLD};
        vec2f_t ghost = ghost_now(scene, mark);
        box_t tag =
            box_around((vec2f_t){ghost.x, ghost.y - style.size - (is_leaders(mark) ? 8 : 5)},
                       label_width(&viewport->canvas, style, word) + style.size, style.size * 1.9);
        if (box_holds(viewport->sight, ghost) && !overlaps_any(tag, tags, count)) {
            canvas_round_box(&viewport->canvas, tag, 2, colour_fade(COLOUR_NIGHT, 0.85));
            label_draw(&viewport->canvas, tag, style, word);
            tags[count++] = tag;
        }
    }
}

/* The legend */

enum { KEYS_MAX = 5, SAMPLE_WIDTH = 16, KEY_GAP = 9, NEAR = NAV_DEBUG_MARK_KINDS, FAR };

typedef struct {
    int32_t sample; /* a kind of mark, NEAR or FAR */
    const char *text;
} legend_key_t;

static const struct {
    const char *title, *idea;
    legend_key_t keys[KEYS_MAX];
} LEGENDS[TOPICS] = {
    [TOPIC_FIELD] = {"Flow field",
                     "One search serves all small ghosts: those that hunt follow the arrows.",
                     {{NEAR, "near a hero"},
                      {FAR, "far"},
                      {NAV_DEBUG_COST, "costly"},
                      {NAV_DEBUG_WORD, "what a leader is doing"}}},
    [TOPIC_CLUSTERS] = {"Clusters (HPA*)",
                        "A leader plans from portal to portal, not from tile to tile.",
                        {{NAV_DEBUG_CLUSTER, "cluster"},
                         {NAV_DEBUG_PORTAL, "portal"},
                         {NAV_DEBUG_PATH, "route"},
                         {NAV_DEBUG_GOAL, "goal"},
                         {NAV_DEBUG_WORD, "doing"}}},
    [TOPIC_MESH] = {"Navmesh",
                    "Ghosts search the polygons, then pull their route tight.",
                    {{NAV_DEBUG_POLYGON, "polygon"},
                     {NAV_DEBUG_COST, "costly"},
                     {NAV_DEBUG_PATH, "route"},
                     {NAV_DEBUG_GOAL, "goal"},
                     {NAV_DEBUG_WORD, "doing"}}},
    [TOPIC_AVOIDANCE] = {"Avoidance (ORCA)",
                         "Each ghost takes the safe velocity nearest to its wish.",
                         {{NAV_DEBUG_WISH, "wish"},
                          {NAV_DEBUG_VELOCITY, "velocity taken"},
                          {NAV_DEBUG_WORD, "what it is doing"}}},
};

static void draw_sample(const canvas_t *canvas, box_t box, int32_t sample)
{
    vec2f_t centre = box_centre(box);
    vec2f_t from = {box.x + 1, centre.y};
    vec2f_t to = {box.x + box.w - 4, centre.y};
    box_t square = box_around(centre, 10, 10);
    colour_t leader = ghost_colour(BLINKY);
    switch (sample) {
    case NAV_DEBUG_CLUSTER:
    case NAV_DEBUG_POLYGON:
        canvas_frame(canvas, square, 1,
                     sample == NAV_DEBUG_CLUSTER ? COLOUR_CLUSTER : COLOUR_POLYGON);
        break;
    case NAV_DEBUG_PORTAL:
        sprite_token(canvas, 1, centre, 9, COLOUR_CLUSTER);
        break;
    case NAV_DEBUG_COST:
        canvas_fill(canvas, square, colour_fade(COLOUR_COSTLY, 0.45));
        break;
    case NAV_DEBUG_PATH:
        canvas_line(canvas, from, to, 2, leader);
        break;
    case NAV_DEBUG_VELOCITY:
        canvas_line(canvas, from, to, 1.3, COLOUR_VELOCITY);
        sprite_pointer(canvas, 0, to, 6, COLOUR_VELOCITY);
        break;
    case NAV_DEBUG_WISH:
        canvas_dotted_line(canvas, from, to, 2, 3.5, COLOUR_WISH);
        break;
    case NAV_DEBUG_GOAL:
        sprite_target(canvas, centre, 10, leader);
        break;
    case NAV_DEBUG_WORD:
        label_draw(canvas, box, (style_t){7, leader, ALIGN_CENTRE, WEIGHT_BOLD}, "ab");
        break;
    default:
        sprite_arrow(canvas, DIR_RIGHT, centre, 9,
                     band_colour(sample == NEAR ? 0 : NAV_DEBUG_BANDS - 1));
        break;
    }
}

void nav_overlay_draw_legend(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t page)
{
    topic_t topic = topic_of(scene->maze, page);
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_EDGE);
    box = box_inset(box, 8, 3);
    box_t keys = box_cut_bottom(&box, 15);
    box_t idea = box_cut_bottom(&box, 14);
    label_printf(canvas, box, (style_t){8, COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN}, "%d of %d",
                 page + 1, NAV_DEBUG_PAGES);
    label_draw(canvas, box, (style_t){10, COLOUR_ACCENT, ALIGN_LEFT, WEIGHT_BOLD},
               LEGENDS[topic].title);
    label_draw(canvas, idea, style_plain(8, COLOUR_TEXT),
               scene->has_nav_debug ? LEGENDS[topic].idea : "The server has sent no minds yet.");
    for (int32_t i = 0; i < KEYS_MAX && LEGENDS[topic].keys[i].text; i++) {
        draw_sample(canvas, box_cut_left(&keys, SAMPLE_WIDTH), LEGENDS[topic].keys[i].sample);
        box_cut_left(&keys, 2);
        style_t style = style_plain(8, COLOUR_QUIET);
        box_cut_left(&keys, label_draw(canvas, keys, style, LEGENDS[topic].keys[i].text) + KEY_GAP);
    }
}
