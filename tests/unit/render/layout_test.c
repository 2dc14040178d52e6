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

Test(layout, nothing_overlaps_or_leaves_a_window_of_any_shape)
{
    for (int32_t seed = 0; seed < 3000; seed++) {
        rng_t rng = {.seed = (uint64_t)seed};
        int32_t width = 400 + rng_below(&rng, 3000);
        page_t page = layout_page(width, 360 + rng_below(&rng, 2000));
        int32_t columns = 4 + rng_below(&rng, 69);
        int32_t rows = 4 + rng_below(&rng, 69);
        int32_t cards = 1 + rng_below(&rng, CARDS_MAX);
        bool notes = rng_below(&rng, 2);
        match_layout_t layout = layout_match(page, columns, rows, cards, notes);

        box_t boxes[3 + CARDS_MAX + NOTES] = {layout.header, layout.board, layout.footer};
        int32_t count = 3;
        for (int32_t i = 0; i < cards; i++) {
            boxes[count++] = layout.cards[i];
        }
        for (int32_t i = 0; notes && i < NOTES; i++) {
            boxes[count++] = layout.notes[i];
        }
        panes_t panes = layout_panes(page);
        box_t parts[] = {panes.heading, panes.list, panes.picture, panes.help, panes.footer};
        if (!lie_apart_within(page.box, boxes, count) || !lie_apart_within(page.box, parts, 5)) {
            cr_assert_fail("seed %d", seed);
        }
    }
}

Test(layout, the_quiz_never_covers_the_board_or_a_card)
{
    for (int32_t seed = 0; seed < 3000; seed++) {
        rng_t rng = {.seed = (uint64_t)seed};
        int32_t width = 400 + rng_below(&rng, 3000);
        page_t page = layout_page(width, 360 + rng_below(&rng, 2000));
        int32_t columns = 4 + rng_below(&rng, 69);
        match_layout_t layout = layout_quiz_battle(page, columns, 4 + rng_below(&rng, 69));
        box_t boxes[5 + NOTES] = {layout.header,   layout.board,    layout.footer,
                                  layout.cards[0], layout.cards[1], layout.quiz};
        bool apart = lie_apart_within(page.box, boxes, 6);
        for (int32_t i = 0; i < NOTES; i++) {
            boxes[5 + i] = layout.notes[i];
        }
        if (!apart || !lie_apart_within(page.box, boxes, 5 + NOTES)) {
            cr_assert_fail("seed %d", seed);
        }
    }
    box_t board = layout_quiz_battle(layout_page(640, 480), 30, 31).board;
    cr_expect_geq(fmin(board.w / 30, board.h / 31), 14 - SLACK);
}

Test(layout, the_cards_go_where_they_leave_the_board_largest)
{
    match_layout_t wide = layout_match(layout_page(1920, 1080), 30, 31, 2, false);
    cr_expect_lt(wide.cards[0].x, wide.board.x);
    cr_expect_gt(wide.cards[1].x, wide.board.x + wide.board.w);

    match_layout_t tall = layout_match(layout_page(600, 1000), 30, 31, 2, false);
    cr_expect_lt(tall.cards[1].y, tall.board.y);
    cr_expect_gt(tall.board.w * layout_page(600, 1000).unit, 580);
}

Test(layout, the_classic_maze_gets_14_pixels_a_tile_at_640_by_480)
{
    box_t board = layout_match(layout_page(640, 480), 30, 31, 2, false).board;
    cr_expect_geq(fmin(board.w / 30, board.h / 31), 14 - SLACK);
}

Test(layout, a_world_leaves_most_of_any_window_to_its_panes)
{
    for (int32_t seed = 0; seed < 3000; seed++) {
        rng_t rng = {.seed = (uint64_t)seed};
        int32_t width = 400 + rng_below(&rng, 3000);
        page_t page = layout_page(width, 360 + rng_below(&rng, 2000));
        maze_t maze = {.width = 8 + rng_below(&rng, 1000)};
        maze.height = 8 + rng_below(&rng, 1000);
        int32_t seats = 1 + rng_below(&rng, SEATS_MAX);
        bool legend = rng_below(&rng, 2);
        match_layout_t layout = layout_world(page, &maze, seats, legend);
        box_t boxes[6 + CARDS_MAX] = {layout.header,
                                      layout.footer,
                                      layout.minimap,
                                      layout_half(layout.board, 0),
                                      layout_half(layout.board, 1),
                                      layout.legend};
        int32_t count = 5 + legend;
        for (int32_t card = 0; card <= seats; card++) {
            boxes[count++] = layout.cards[card];
        }
        if (!lie_apart_within(page.box, boxes, count) ||
            layout.board.w * layout.board.h < 0.55 * page.box.w * page.box.h) {
            cr_assert_fail("seed %d", seed);
        }
    }
}
