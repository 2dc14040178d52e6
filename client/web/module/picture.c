/* Draws a source on the page's canvas. The back end of gfx.h is client/web/page/canvas.js, where an
 * image is a number. */
#include "client/render/draw/accessibility.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/match/net_overlay.h"
#include "client/render/training/lesson_view.h"
#include "client/render/training/opponents.h"
#include "client/render/ui/steering_keys.h"
#include "client/web/module/exports.h"
#include "client/web/module/json.h"
#include "client/web/module/source.h"

IMPORT(canvas, createImage)
void *page_create_image(const colour_t *pixels, int32_t width, int32_t height, bool opaque);
IMPORT(canvas, destroyImage) void page_destroy_image(void *image);
IMPORT(canvas, drawImage)
void page_draw_image(void *image, int32_t x, int32_t y, int32_t w, int32_t h, int32_t to_x,
                     int32_t to_y, int32_t alpha);
IMPORT(canvas, fillRect)
void page_fill_rect(int32_t x, int32_t y, int32_t w, int32_t h, colour_t colour);
IMPORT(canvas, drawLine)
void page_draw_line(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y, colour_t colour);
IMPORT(canvas, setClip) void page_set_clip(int32_t x, int32_t y, int32_t w, int32_t h);
IMPORT(canvas, liftClip) void page_lift_clip(void);
IMPORT(canvas, measureWords)
int32_t page_measure_words(const uint8_t *text, size_t size, int32_t capital, bool bold);
IMPORT(canvas, paintWords)
void page_paint_words(const uint8_t *text, size_t size, int32_t capital, bool bold, int32_t margin,
                      double glow, colour_t *pixels, int32_t width, int32_t height);

static void *create_image(void *context, const colour_t *pixels, int32_t width, int32_t height,
                          bool opaque)
{
    (void)context;
    return page_create_image(pixels, width, height, opaque);
}

static void destroy_image(void *context, void *image)
{
    (void)context;
    page_destroy_image(image);
}

static void draw_image(void *context, void *image, gfx_rect_t part, gfx_point_t corner,
                       uint8_t alpha)
{
    (void)context;
    page_draw_image(image, part.x, part.y, part.w, part.h, corner.x, corner.y, alpha);
}

static void fill_rect(void *context, gfx_rect_t rect, colour_t colour)
{
    (void)context;
    page_fill_rect(rect.x, rect.y, rect.w, rect.h, colour);
}

static void draw_line(void *context, gfx_point_t from, gfx_point_t to, colour_t colour)
{
    (void)context;
    page_draw_line(from.x, from.y, to.x, to.y, colour);
}

static void set_clip(void *context, const gfx_rect_t *rect)
{
    (void)context;
    page_lift_clip();
    if (rect) {
        page_set_clip(rect->x, rect->y, rect->w, rect->h);
    }
}

static int32_t measure_words(gfx_words_t words)
{
    return page_measure_words(words.text.data, words.text.size, words.height, words.bold);
}

static void paint_words(gfx_words_t words, int32_t margin, double glow, colour_t *pixels,
                        int32_t width, int32_t height)
{
    page_paint_words(words.text.data, words.text.size, words.height, words.bold, margin, glow,
                     pixels, width, height);
}

static const gfx_t GFX = {.create_image = create_image,
                          .destroy_image = destroy_image,
                          .draw_image = draw_image,
                          .fill_rect = fill_rect,
                          .draw_line = draw_line,
                          .set_clip = set_clip,
                          .measure_words = measure_words,
                          .paint_words = paint_words};

static sprite_cache_t sprite_cache;

/* These two are of the last frame, and say what a tap means. */
static ui_t ui;
static match_layout_t layout;

EXPORTED(void, web_picture_choose, bool colour_blind, bool reduced_flash, bool is_touch)
{
    steering_keys_set_touch(is_touch);
    accessibility_choose((accessibility_t){colour_blind, reduced_flash});
}

EXPORTED(void, web_picture_name_pad, bool pad_was_last)
{
    ui.pad_names = pad_was_last;
}

/* For when the browser has thrown the images away, or their sizes are no longer of use. */
EXPORTED(void, web_picture_forget, void)
{
    sprite_cache_clear(&sprite_cache);
}

static void add_box(bytes_t *out, const char *key, box_t box, double scale)
{
    const double sides[] = {box.x, box.y, box.w, box.h};
    json_open(out, key, '[');
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        json_number(out, NULL, lround(sides[i] * scale));
    }
    json_close(out, ']');
}

static void draw_result(const source_t *source)
{
    box_t page = ui.page.box;
    box_t box = box_around(box_centre(page), fmin(STANDINGS_WIDTH, page.w - 24),
                           fmin(STANDINGS_HEIGHT_MAX, page.h - 16));
    match_display_draw_result(&source->display, &ui, box, &source->scene,
                              source->seconds - source->result_seconds);
}

/* The size is in the screen's pixels, of which `ratio` make one of CSS. Answers with the places of
 * the board, of the room that is left free, and of the quiz, which is empty while it is folded
 * away, in pixels of CSS. */
EXPORTED(const char *, web_picture_draw, const source_t *source, int32_t width, int32_t height,
         double ratio, bool shows_result)
{
    const scene_t *scene = &source->scene;
    sprite_cache.gfx = GFX;
    ui.page = layout_browser_page(width, height, ratio);
    ui.canvas = (canvas_t){&sprite_cache, {0, 0}, ui.page.unit, 1};
    ui.seconds = source->seconds;
    ui.hotspot_count = 0;
    page_fill_rect(0, 0, width, height, COLOUR_NIGHT);
    layout = (match_layout_t){.board = ui.page.box};
    if (source->lesson) {
        layout =
            lesson_view_draw(&ui, lesson_status(source->lesson), scene, &source->display.effects);
    } else if (scene->has_result && shows_result) {
        draw_result(source);
    } else if (scene->in_room && match_display_has_match(scene)) {
        layout = match_display_draw(&source->display, &ui, scene);
    } else if (scene->in_room && scene->maze) {
        maze_art_preview(&ui.canvas, box_inset(ui.page.box, 8, 8), scene->maze);
    }
    if (source->display.shows_network) {
        net_overlay_draw(&ui.canvas, ui.page.box, scene);
    }
    bytes_t *out = json_begin();
    add_box(out, "board", layout.board, ui.page.unit / ratio);
    add_box(out, "free", layout.quiz, ui.page.unit / ratio);
    add_box(out, "quiz", layout.folds_quiz ? (box_t){0} : layout.quiz, ui.page.unit / ratio);
    return json_end(out);
}

/* A square portrait of a step's bot, with a side in the screen's pixels. */
EXPORTED(void, web_picture_draw_opponent, int32_t step, int32_t side, bool is_open)
{
    sprite_cache.gfx = GFX;
    page_fill_rect(0, 0, side, side, COLOUR_NIGHT);
    opponent_draw(&(canvas_t){&sprite_cache, {0, 0}, side, 1}, step, (vec2f_t){0.5, 0.5}, 1,
                  is_open);
}

/* The seat whose card is at that pixel of the screen and can be followed, or -1. */
EXPORTED(int32_t, web_picture_seat_at, double x, double y)
{
    ui.pointer = (vec2f_t){x / ui.page.unit, y / ui.page.unit};
    return input_number(ui_click(&ui));
}

static tile_t tile_at(double x, double y)
{
    return layout_tile_at(&layout, (vec2f_t){x / ui.page.unit, y / ui.page.unit});
}

/* These two take a pixel of the screen. */
EXPORTED(void, web_picture_aim_lure, source_t *source, double x, double y)
{
    if (source->session) {
        session_aim_lure(source->session, tile_at(x, y));
    } else if (source->lesson) {
        lesson_aim_lure(source->lesson, tile_at(x, y));
    }
}

EXPORTED(void, web_picture_place_lure, source_t *source, double x, double y, double now_ms)
{
    if (source->lesson) {
        lesson_place_lure(source->lesson, tile_at(x, y));
    } else if (source->scene.can_place_lure) {
        session_place_lure(source->session, tile_at(x, y), micros_of(now_ms));
    }
}
