#include "client/render/match/layout.h"

#include "base/hash.h"

#include <criterion/criterion.h>

#define SLACK 1e-6

static bool overlap(box_t a, box_t b)
{
    return fmin(a.x + a.w, b.x + b.w) - fmax(a.x, b.x) > SLACK &&
           fmin(a.y + a.h, b.y + b.h) - fmax(a.y, b.y) > SLACK;
}

static bool lie_apart_within(box_t page, const box_t *boxes, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        box_t box = boxes[i];
        if (box.w <= 0 || box.h <= 0 || box.x < -SLACK || box.y < -SLACK ||
            box.x + box.w > page.w + SLACK || box.y + box.h > page.h + SLACK) {
            return false;
        }
        for (int32_t other = 0; other < i; other++) {
            if (overlap(box, boxes[other])) {
                return false;
            }
        }
    }
    return true;
}

/* Every second one is a browser's, which may be as small as a phone's. */
static page_t any_page(rng_t *rng)
{
    if (rng_below(rng, 2)) {
        int32_t ratio = 1 + rng_below(rng, 3);
        int32_t width = 300 + rng_below(rng, 900);
        return layout_browser_page(width * ratio, (280 + rng_below(rng, 900)) * ratio, ratio);
    }
    int32_t width = 400 + rng_below(rng, 3000);
    return layout_page(width, 360 + rng_below(rng, 2000));
}

static int32_t list_common_boxes(page_t page, const match_layout_t *layout, int32_t cards,
                                 box_t *boxes)
{
    int32_t count = 0;
    boxes[count++] = layout->header;
    boxes[count++] = layout->progress;
    boxes[count++] = layout->clock;
    if (!page.no_footer) {
        boxes[count++] = layout->footer;
    }
    for (int32_t i = 0; i < cards; i++) {
        boxes[count++] = layout->cards[i];
    }
    return count;
}

enum { BOXES_MAX = 8 + CARDS_MAX + NOTES };

Test(layout, nothing_overlaps_or_leaves_a_page_of_any_shape)
{
    for (int32_t seed = 0; seed < 20000; seed++) {
        rng_t rng = {.seed = (uint64_t)seed};
        page_t page = any_page(&rng);
        int32_t columns = 4 + rng_below(&rng, 69);
        int32_t rows = 4 + rng_below(&rng, 69);
        panel_t panel = (panel_t)rng_below(&rng, 3);
        int32_t cards = panel == PANEL_QUIZ ? 2 : 1 + rng_below(&rng, CARDS_MAX);
        match_layout_t layout = layout_match(page, columns, rows, cards, panel);

        box_t boxes[BOXES_MAX];
        int32_t count = list_common_boxes(page, &layout, cards, boxes);
        boxes[count++] = layout.board;
        for (int32_t i = 0; panel == PANEL_NOTES && i < NOTES; i++) {
            boxes[count++] = layout.notes[i];
        }
        if (panel == PANEL_QUIZ) {
            boxes[count++] = layout.quiz;
        }
        panes_t panes = layout_panes(page);
        box_t parts[] = {panes.heading, panes.list, panes.picture, panes.help, panes.footer};
        if (!lie_apart_within(page.box, boxes, count) ||
            (!page.no_footer && !lie_apart_within(page.box, parts, 5))) {
            cr_assert_fail("seed %d", seed);
        }
    }
}

/* Of the classic maze, in pixels. */
static double tile_pixels(page_t page, int32_t cards, panel_t panel)
{
    box_t board = layout_match(page, 30, 31, cards, panel).board;
    return fmin(board.w / 30, board.h / 31) * page.unit;
}

Test(layout, the_board_takes_the_whole_height_or_the_whole_width)
{
    for (int32_t cards = 1; cards <= CARDS_MAX; cards++) {
        cr_expect_float_eq(tile_pixels(layout_page(640, 480), cards, PANEL_NONE),
                           (480 - FOOTER_HEIGHT) / 31.0, SLACK);
        cr_expect_float_eq(tile_pixels(layout_page(600, 1000), cards, PANEL_NONE), 600 / 30.0,
                           SLACK);
        cr_expect_float_eq(tile_pixels(layout_browser_page(1170, 1992, 3), cards, PANEL_NONE),
                           1170 / 30.0, SLACK);
        cr_expect_float_eq(tile_pixels(layout_browser_page(2532, 1170, 3), cards, PANEL_NONE),
                           1170 / 31.0, SLACK);
    }
    cr_expect_geq(tile_pixels(layout_page(640, 480), 2, PANEL_QUIZ), 14);
}

Test(layout, a_wide_page_has_a_card_on_each_side_and_a_tall_one_has_them_above)
{
    match_layout_t wide = layout_match(layout_page(1920, 1080), 30, 31, 2, PANEL_NONE);
    cr_expect_lt(wide.cards[0].x, wide.board.x);
    cr_expect_gt(wide.cards[1].x, wide.board.x + wide.board.w);

    match_layout_t tall = layout_match(layout_page(600, 1000), 30, 31, 2, PANEL_NONE);
    cr_expect_lt(tall.cards[1].y, tall.board.y);
}

Test(layout, a_unit_is_a_css_pixel_on_a_phone)
{
    cr_expect_eq(layout_browser_page(1170, 2532, 3).unit, 3);
    cr_expect_eq(layout_browser_page(2532, 1170, 3).unit, 3);
    cr_expect_eq(layout_browser_page(1280, 960, 1).unit, 2);
}

Test(layout, a_world_leaves_most_of_any_page_to_its_panes)
{
    for (int32_t seed = 0; seed < 20000; seed++) {
        rng_t rng = {.seed = (uint64_t)seed};
        page_t page = any_page(&rng);
        maze_t maze = {.width = 8 + rng_below(&rng, 1000)};
        maze.height = 8 + rng_below(&rng, 1000);
        int32_t seats = 1 + rng_below(&rng, SEATS_MAX);
        bool legend = rng_below(&rng, 2);
        match_layout_t layout = layout_world(page, &maze, seats, legend);
        box_t boxes[BOXES_MAX];
        int32_t count = list_common_boxes(page, &layout, seats + 1, boxes);
        boxes[count++] = layout.minimap;
        boxes[count++] = layout_half(layout.board, 0);
        boxes[count++] = layout_half(layout.board, 1);
        boxes[count] = layout.legend;
        if (!lie_apart_within(page.box, boxes, count + legend) ||
            layout.board.w * layout.board.h < 0.55 * page.box.w * page.box.h) {
            cr_assert_fail("seed %d", seed);
        }
    }
}

Test(layout, a_duels_quiz_shows_only_where_it_costs_the_board_nothing)
{
    page_t roomy = layout_browser_page(390, 844, 1);
    cr_expect_not(layout_match(roomy, 28, 31, 2, PANEL_QUIZ_IF_FREE).folds_quiz);

    cr_expect_not(layout_match(layout_page(800, 600), 30, 31, 2, PANEL_QUIZ_IF_FREE).folds_quiz);

    page_t cramped = layout_browser_page(390, 620, 1);
    match_layout_t layout = layout_match(cramped, 28, 31, 2, PANEL_QUIZ_IF_FREE);
    cr_expect(layout.folds_quiz);
    cr_expect_eq(layout.board.h, layout_match(cramped, 28, 31, 2, PANEL_NONE).board.h);
    cr_expect_gt(layout.board.h, layout_match(cramped, 28, 31, 2, PANEL_QUIZ).board.h);
}
