#include "client/sdl/play/sketch_overlay.h"

#include "base/numbers.h"
#include "client/sdl/draw/figures.h"
#include "client/sdl/draw/label.h"
#include "client/sdl/draw/palette.h"

enum { KEYS_MAX = 5, SAMPLE_WIDTH = 16, KEY_GAP = 9, NEAR = SKETCH_MARK_KINDS, FAR };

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
                      {SKETCH_COST, "costly"},
                      {SKETCH_WORD, "what a leader is doing"}}},
    [TOPIC_CLUSTERS] = {"Clusters (HPA*)",
                        "A leader plans from portal to portal, not from tile to tile.",
                        {{SKETCH_CLUSTER, "cluster"},
                         {SKETCH_PORTAL, "portal"},
                         {SKETCH_PATH, "route"},
                         {SKETCH_GOAL, "goal"},
                         {SKETCH_WORD, "doing"}}},
    [TOPIC_MESH] = {"Navmesh",
                    "Ghosts search the polygons, then pull their route tight.",
                    {{SKETCH_POLYGON, "polygon"},
                     {SKETCH_COST, "costly"},
                     {SKETCH_PATH, "route"},
                     {SKETCH_GOAL, "goal"},
                     {SKETCH_WORD, "doing"}}},
    [TOPIC_AVOIDANCE] = {"Avoidance (ORCA)",
                         "Each ghost takes the safe velocity nearest to its wish.",
                         {{SKETCH_WISH, "wish"},
                          {SKETCH_VELOCITY, "velocity taken"},
                          {SKETCH_WORD, "what it is doing"}}},
};

static void draw_sample(const pen_t *pen, box_t box, int32_t sample)
{
    vec_t centre = box_centre(box);
    vec_t from = {box.x + 1, centre.y};
    vec_t to = {box.x + box.w - 4, centre.y};
    box_t square = box_around(centre, 10, 10);
    colour_t leader = ghost_colour(BLINKY);
    switch (sample) {
    case SKETCH_CLUSTER:
    case SKETCH_POLYGON:
        pen_frame(pen, square, 1, sample == SKETCH_CLUSTER ? COLOUR_CLUSTER : COLOUR_POLYGON);
        break;
    case SKETCH_PORTAL:
        figure_token(pen, 1, centre, 9, COLOUR_CLUSTER);
        break;
    case SKETCH_COST:
        pen_fill(pen, square, colour_fade(COLOUR_COSTLY, 0.45));
        break;
    case SKETCH_PATH:
        pen_line(pen, from, to, 2, leader);
        break;
    case SKETCH_VELOCITY:
        pen_line(pen, from, to, 1.3, COLOUR_VELOCITY);
        figure_pointer(pen, 0, to, 6, COLOUR_VELOCITY);
        break;
    case SKETCH_WISH:
        pen_dotted_line(pen, from, to, 2, 3.5, COLOUR_WISH);
        break;
    case SKETCH_GOAL:
        figure_target(pen, centre, 10, leader);
        break;
    case SKETCH_WORD:
        label_draw(pen, box, (style_t){7, leader, ALIGN_CENTRE, WEIGHT_BOLD}, "ab");
        break;
    default:
        figure_arrow(pen, DIR_RIGHT, centre, 9,
                     sketch_band_colour(sample == NEAR ? 0 : SKETCH_BANDS - 1));
        break;
    }
}

void sketch_draw_legend(const pen_t *pen, box_t box, const scene_t *scene, int32_t page)
{
    const style_t body = {8, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN};
    topic_t topic = sketch_topic(scene->maze, page);
    pen_panel(pen, box, COLOUR_PANEL, COLOUR_EDGE);
    box = box_inset(box, 8, 3);
    box_t keys = box_cut_bottom(&box, 15);
    box_t idea = box_cut_bottom(&box, 14);
    label_printf(pen, box, (style_t){8, COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN}, "%d of %d",
                 page + 1, SKETCH_PAGES);
    label_draw(pen, box, (style_t){10, COLOUR_ACCENT, ALIGN_LEFT, WEIGHT_BOLD},
               LEGENDS[topic].title);
    label_draw(pen, idea, body,
               scene->has_sketch ? LEGENDS[topic].idea : "The server has sent no minds yet.");
    for (int32_t i = 0; i < KEYS_MAX && LEGENDS[topic].keys[i].text; i++) {
        draw_sample(pen, box_cut_left(&keys, SAMPLE_WIDTH), LEGENDS[topic].keys[i].sample);
        box_cut_left(&keys, 2);
        style_t style = {8, COLOUR_QUIET, ALIGN_LEFT, WEIGHT_PLAIN};
        box_cut_left(&keys, label_draw(pen, keys, style, LEGENDS[topic].keys[i].text) + KEY_GAP);
    }
}
