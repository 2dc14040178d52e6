#include "client/render/match/goal_display.h"

#include "base/numbers.h"
#include "client/render/draw/accessibility.h"
#include "client/render/draw/fruit.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/draw/world_theme.h"
#include "client/render/match/board.h"
#include "client/render/match/match_text.h"
#include "sim/board/levels.h"

enum {
    LINK_FRAMES = 50,
    TALLY_FRAMES = 110,
    CALL_FRAMES = 130,
    BEACON_FRAMES = 60,
    TALLY_LINKS_MIN = 3,
};

/* A chain rises through these. Text has few sizes, because each size is painted anew. */
typedef struct {
    int32_t links;
    colour_t colour;
    double size;
    const char *praise;
} tier_t;

static const tier_t TIERS[] = {
    {0, COLOUR_INFO, 5, "CHAIN"},
    {5, 0xFF6BFF9E, 6, "CHAIN"},
    {10, COLOUR_ACCENT, 7, "GREAT CHAIN"},
    {20, COLOUR_WARNING, 8.5, "HUGE CHAIN"},
    {35, 0xFFFF7A59, 10, "MONSTER CHAIN"},
    {CHAIN_GROWTH_LINKS, COLOUR_WHITE, 11.5, "PERFECT CHAIN"},
};

static const tier_t *tier_of(int32_t links)
{
    const tier_t *tier = &TIERS[COUNT_OF(TIERS) - 1];
    while (tier > TIERS && links < tier->links) {
        tier--;
    }
    return tier;
}

colour_t goal_display_link_colour(int32_t points)
{
    return tier_of(points / CHAIN_LINK_POINTS)->colour;
}

static void follow_chain(shown_chain_t *chain, const scene_t *scene, int32_t hero)
{
    int32_t links = scene->view.goal.chains[hero];
    if (links == 0 && chain->event.frame + TALLY_FRAMES < scene->view.frame) {
        *chain = (shown_chain_t){0};
    }
    bool is_new = links <= chain->links;
    for (int32_t i = 0; i < scene->event_count; i++) {
        event_t event = scene->events[i].event;
        if (event.actor == hero &&
            (event.kind == EVENT_SMALL_GHOST_EATEN || event.kind == EVENT_GHOST_EATEN)) {
            *chain = (shown_chain_t){scene->events[i], links,
                                     (is_new ? 0 : chain->points) + event.points};
            is_new = false;
        }
    }
}

void goal_display_update(goal_display_t *display, const scene_t *scene)
{
    const view_t *view = &scene->view;
    if (!scene->has_view || !scene->maze || scene->maze->terrain == TERRAIN_BOARD) {
        return;
    }
    if (display->turn != view->turn) {
        *display = (goal_display_t){.turn = view->turn};
    }
    for (int32_t hero = 0; hero < view->heroes; hero++) {
        follow_chain(&display->chains[hero], scene, hero);
    }
    if (view->fruit == FRUIT_NONE || display->fruit_frame == 0) {
        display->fruit_frame = view->fruit == FRUIT_NONE ? 0 : view->frame;
    }
}

/* From 0 to 1 over so many frames, and 1 for a frame that is yet to come. */
static double age_of(int32_t frame, const scene_t *scene, int32_t frames)
{
    bool past = frame > 0 && frame <= scene->view.frame + 1;
    return past ? clamp_real(((double)scene->frame - frame) / frames, 0, 1) : 1;
}

static void paint_ring(raster_t *raster, int32_t variant)
{
    (void)variant;
    raster_disc(raster, (vec2f_t){0, 0}, 1);
    raster_hollow(raster, 0.1);
}

void goal_display_draw_beacon(const canvas_t *canvas, const scene_t *scene)
{
    if (scene->view.fruit == FRUIT_NONE) {
        return;
    }
    vec2f_t at = goal_display_fruit_place(scene->maze);
    double swing = accessibility_pulse(scene->frame / BEACON_FRAMES);
    canvas_disc(canvas, at, 22, colour_fade(COLOUR_ACCENT, 0.2));
    canvas_figure(canvas, paint_ring, 0, at, 22, COLOUR_ACCENT);
    canvas_figure(canvas, paint_ring, 0, at, 34, colour_fade(COLOUR_ACCENT, 0.7 * swing));
}

/* Only the latest link has a label, since those of a train would cover each other. A leader's
 * points have a popup of their own. */
void goal_display_draw_links(const goal_display_t *display, const canvas_t *canvas,
                             const scene_t *scene)
{
    for (const shown_chain_t *it = display->chains; it < display->chains + HEROES_MAX; it++) {
        double age = age_of(it->event.frame, scene, LINK_FRAMES);
        if (age < 1 && it->event.event.kind == EVENT_SMALL_GHOST_EATEN) {
            const tier_t *tier = tier_of(it->links);
            canvas_t faded = canvas_faded(canvas, (1 - age) * 3);
            vec2f_t at = {it->event.at.x + 1, it->event.at.y - 15 - tier->size / 2 - 7 * sqrt(age)};
            style_t style = {tier->size, tier->colour, ALIGN_CENTRE, WEIGHT_NEON};
            phrase_t points = phrase("%d", it->event.event.points);
            box_t box = box_around(at, label_width(canvas, style, points.text) + 6, tier->size + 4);
            canvas_round_box(&faded, box, box.h / 2, colour_fade(COLOUR_NIGHT, 0.7));
            label_draw(&faded, box, style, points.text);
        }
    }
}

void goal_display_draw_tally(const goal_display_t *display, const canvas_t *canvas,
                             const viewport_t *viewport, const scene_t *scene, int32_t hero)
{
    const shown_chain_t *chain = &display->chains[hero];
    double age = age_of(chain->event.frame, scene, TALLY_FRAMES);
    bool goes_on = scene->view.goal.chains[hero] == chain->links;
    if (chain->links < TALLY_LINKS_MIN || (age == 1 && !goes_on)) {
        return;
    }
    const tier_t *tier = tier_of(chain->links);
    box_t box = {viewport->box.x + viewport->box.w - 110, viewport->box.y + 6, 104,
                 40 + tier->size};
    /* It must not hide the hero, who comes under it in a corner of the maze. */
    gfx_point_t at = canvas_pixel(&viewport->canvas, board_place(scene, hero));
    if (box_holds(box_inset(box, -50, -50), (vec2f_t){at.x / canvas->unit, at.y / canvas->unit})) {
        box.y = viewport->box.y + viewport->box.h - box.h - 6;
    }
    canvas_t faded = canvas_faded(canvas, goes_on ? 1 : (1 - age) * 4);
    canvas_panel(&faded, box, colour_fade(COLOUR_NIGHT, 0.7), tier->colour);
    box = box_inset(box, 6, 4);
    label_draw(&faded, box_cut_top(&box, 12),
               (style_t){7.5, tier->colour, ALIGN_CENTRE, WEIGHT_BOLD}, tier->praise);
    style_t count = {8 + tier->size, tier->colour, ALIGN_LEFT, WEIGHT_NEON};
    box_cut_left(&box, label_printf(&faded, box, count, "×%d", chain->links) + 2);
    label_printf(&faded, box, (style_t){9, COLOUR_TEXT, ALIGN_RIGHT, WEIGHT_BOLD}, "%lld",
                 (long long)chain->points);
}

/* A hero eats his way along the bar, toward the level's fruit. */
void goal_display_draw_bar(const canvas_t *canvas, box_t box, const scene_t *scene)
{
    const view_t *view = &scene->view;
    bool has_fruit = view->fruit != FRUIT_NONE;
    label_draw(canvas, box_cut_left(&box, 112),
               (style_t){10, has_fruit ? COLOUR_ACCENT : COLOUR_TEXT, ALIGN_LEFT, WEIGHT_BOLD},
               match_text_goal(scene).text);
    if (view->goal.dots == 0) {
        return;
    }
    fruit_draw(canvas, level_row(max_i32(view->level, 1))->fruit,
               box_centre(box_cut_right(&box, GOAL_BAR_HEIGHT)), 16);
    box_t track = box_inset(box, 8, box.h / 2 - 3);
    double done = clamp_real(1 - (double)match_text_goal_left(scene) / view->goal.dots, 0, 1);
    vec2f_t head = {track.x + track.w * done, box_centre(track).y};
    for (int32_t dot = 0; track.w - 10 * dot > track.w * done; dot++) {
        canvas_disc(canvas, (vec2f_t){track.x + track.w - 10 * dot, head.y}, 3, COLOUR_DOT);
    }
    track.w *= done;
    if (track.w > track.h) {
        canvas_round_box(canvas, track, 3,
                         has_fruit ? COLOUR_ACCENT
                                   : world_theme(scene->maze->terrain, view->level)->colour);
    }
    canvas_disc(canvas, head, 16, COLOUR_NIGHT);
    sprite_hero(canvas, (pose_t){head, 14, DIR_RIGHT, COLOUR_ACCENT,
                                 0.3 + match_text_goal_left(scene) * 0.5});
}

void goal_display_draw_call(const goal_display_t *display, const canvas_t *canvas, box_t board,
                            const scene_t *scene)
{
    double age = age_of(display->fruit_frame, scene, CALL_FRAMES);
    if (age < 1) {
        canvas_t faded = canvas_faded(canvas, fmin(age * 12, (1 - age) * 5));
        box_t strip = box_around((vec2f_t){box_centre(board).x, board.y + board.h - 56}, 200, 30);
        canvas_panel(&faded, strip, colour_fade(COLOUR_NIGHT, 0.8), COLOUR_ACCENT);
        box_t inside = box_inset(strip, 8, 0);
        fruit_draw(&faded, scene->view.fruit, box_centre(box_cut_left(&inside, 22)), 20);
        label_draw(&faded, inside, (style_t){13, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_NEON},
                   "GET THE FRUIT!");
    }
}
