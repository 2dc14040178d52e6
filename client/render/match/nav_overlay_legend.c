#include "client/render/match/nav_overlay.h"

#include "base/numbers.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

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
                     nav_debug_band_colour(sample == NEAR ? 0 : NAV_DEBUG_BANDS - 1));
        break;
    }
}

void nav_overlay_draw_legend(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t page)
{
    const style_t body = {8, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN};
    topic_t topic = nav_debug_topic(scene->maze, page);
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_EDGE);
    box = box_inset(box, 8, 3);
    box_t keys = box_cut_bottom(&box, 15);
    box_t idea = box_cut_bottom(&box, 14);
    label_printf(canvas, box, (style_t){8, COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN}, "%d of %d",
                 page + 1, NAV_DEBUG_PAGES);
    label_draw(canvas, box, (style_t){10, COLOUR_ACCENT, ALIGN_LEFT, WEIGHT_BOLD},
               LEGENDS[topic].title);
    label_draw(canvas, idea, body,
               scene->has_nav_debug ? LEGENDS[topic].idea : "The server has sent no minds yet.");
    for (int32_t i = 0; i < KEYS_MAX && LEGENDS[topic].keys[i].text; i++) {
        draw_sample(canvas, box_cut_left(&keys, SAMPLE_WIDTH), LEGENDS[topic].keys[i].sample);
        box_cut_left(&keys, 2);
        style_t style = {8, COLOUR_QUIET, ALIGN_LEFT, WEIGHT_PLAIN};
        box_cut_left(&keys, label_draw(canvas, keys, style, LEGENDS[topic].keys[i].text) + KEY_GAP);
    }
}
