#include "client/render/match/layout.h"

enum {
    GAP = 5,
    HEADER_HEIGHT = 26,
    FRAME_WIDTH_MIN = 630,
    CARD_HEIGHT = 72,
    CARD_WIDTH_MIN = 100,
    CARD_WIDTH_MAX = 170,
    NOTE_HEIGHT = 80,
    NOTE_WIDTH_MIN = 150,
    NOTE_ROW_HEIGHT = 66,
    QUIZ_WIDTH_MIN = 205,
    QUIZ_WIDTH_MAX = 280,
    QUIZ_ROW_HEIGHT = 3 * (NOTE_ROW_HEIGHT + GAP) - GAP,
    SIDEBAR_WIDTH_MIN = 124,
    SIDEBAR_WIDTH_MAX = 160,
    SLIM_CARD_HEIGHT = 44,
    TEAM_CARD_HEIGHT = 92,
    LEGEND_HEIGHT = 52,
};

page_t layout_page(int32_t width_pixels, int32_t height_pixels)
{
    double wide = fmin(width_pixels / 640.0, height_pixels / 480.0);
    double tall = fmin(width_pixels / 420.0, height_pixels / 740.0);
    double unit = fmax(wide, tall);
    return (page_t){unit, {0, 0, width_pixels / unit, height_pixels / unit}, tall > wide};
}

panes_t layout_panes(page_t page)
{
    panes_t panes;
    box_t rest = box_around(box_centre(page.box), fmin(page.box.w, page.tall ? 480 : 760) - 32,
                            fmin(page.box.h, page.tall ? 860 : 500) - 12);
    panes.heading = box_cut_top(&rest, 44);
    panes.footer = box_cut_bottom(&rest, FOOTER_HEIGHT + 4);
    panes.help = box_inset(box_cut_bottom(&rest, page.tall ? 60 : 44), 0, 4);
    panes.list = page.tall ? box_cut_top(&rest, 356) : box_cut_left(&rest, rest.w * 0.53);
    panes.picture = rest;
    if (page.tall) {
        box_cut_top(&panes.picture, 10);
    } else {
        box_cut_left(&panes.picture, 16);
    }
    return panes;
}

static void share_row(box_t row, box_t *boxes, int32_t count)
{
    double width = fmin((row.w + GAP) / count, 1.3 * CARD_WIDTH_MAX);
    row = box_around(box_centre(row), width * count - GAP, row.h);
    for (int32_t i = 0; i < count; i++) {
        boxes[i] = (box_t){row.x + i * width, row.y, width - GAP, row.h};
    }
}

static box_t in_column(box_t column, int32_t place, double height)
{
    return (box_t){column.x, column.y + place * (height + GAP), column.w, height};
}

static double tile_size(box_t box, int32_t columns, int32_t rows)
{
    return fmin(box.w / columns, box.h / rows);
}

static void place_beside(match_layout_t *layout, box_t body, int32_t columns, int32_t rows,
                         int32_t cards, bool notes)
{
    double right_min = notes ? NOTE_WIDTH_MIN : CARD_WIDTH_MIN;
    box_t middle = {0, 0, body.w - CARD_WIDTH_MIN - right_min - 2 * GAP, body.h};
    double board = tile_size(middle, columns, rows) * columns;
    double extra = fmin((middle.w - board) / 2, CARD_WIDTH_MAX - CARD_WIDTH_MIN + 2 * GAP);
    double spare = fmin((middle.w - board) / 2 - extra, fmax(0, body.w - FRAME_WIDTH_MIN) / 2);
    body = box_inset(body, spare, 0);
    layout->header.x = layout->footer.x = body.x;
    layout->header.w = layout->footer.w = body.w;
    double gap = GAP + extra / 8;
    box_t left = box_cut_left(&body, CARD_WIDTH_MIN + extra + GAP - gap);
    box_t right = box_cut_right(&body, right_min + extra + GAP - gap);
    layout->board = box_inset(body, gap, 0);
    left.y = right.y = body.y + GAP;
    for (int32_t i = 0; i < cards; i++) {
        layout->cards[i] = notes ? in_column(left, i, CARD_HEIGHT)
                                 : in_column(i % 2 ? right : left, i / 2, CARD_HEIGHT);
    }
    for (int32_t i = 0; notes && i < NOTES; i++) {
        layout->notes[i] = in_column(right, i, fmin(NOTE_HEIGHT, body.h / NOTES - GAP));
    }
}

static void place_above(match_layout_t *layout, box_t body, int32_t columns, int32_t rows,
                        int32_t cards, bool notes)
{
    double others = CARD_HEIGHT + 2 * GAP + (notes ? 3 * (NOTE_ROW_HEIGHT + GAP) : 0);
    double board = fmin(body.w / columns * rows, body.h - others);
    double spare = (body.h - others - board) / 2;
    layout->header.y += spare;
    body = box_inset(body, 0, spare);
    share_row(box_inset(box_cut_top(&body, CARD_HEIGHT + 2 * GAP), 0, GAP), layout->cards, cards);
    layout->board = box_cut_top(&body, board);
    for (int32_t row = 0; notes && row < 3; row++) {
        box_cut_top(&body, GAP);
        share_row(box_cut_top(&body, NOTE_ROW_HEIGHT), &layout->notes[row ? 2 * row - 1 : 0],
                  row ? 2 : 1);
    }
}

/* Places the header and the footer. All that is between them starts as the board's. */
static match_layout_t place_edges(page_t page)
{
    match_layout_t layout = {.board = box_inset(page.box, GAP, 0)};
    layout.header = box_cut_top(&layout.board, HEADER_HEIGHT);
    layout.footer = box_cut_bottom(&layout.board, FOOTER_HEIGHT);
    return layout;
}

match_layout_t layout_match(page_t page, int32_t columns, int32_t rows, int32_t cards, bool notes)
{
    match_layout_t beside = place_edges(page);
    box_t body = beside.board;
    match_layout_t above = beside;
    place_beside(&beside, body, columns, rows, cards, notes);
    place_above(&above, body, columns, rows, cards, notes);
    bool larger = tile_size(beside.board, columns, rows) >= tile_size(above.board, columns, rows);
    return larger ? beside : above;
}

static void place_quiz_beside(match_layout_t *layout, box_t body, int32_t columns, int32_t rows)
{
    box_t middle = {0, 0, body.w - QUIZ_WIDTH_MIN - GAP, body.h};
    double board = tile_size(middle, columns, rows) * columns;
    double extra = fmin(middle.w - board, QUIZ_WIDTH_MAX - QUIZ_WIDTH_MIN);
    double spare = fmin(middle.w - board - extra, fmax(0, body.w - FRAME_WIDTH_MIN));
    body = box_inset(body, fmax(0, spare / 2 - GAP), 0);
    layout->header.x = layout->footer.x = body.x;
    layout->header.w = layout->footer.w = body.w;
    box_t side = box_inset(box_cut_right(&body, QUIZ_WIDTH_MIN + extra), 0, 2);
    box_cut_right(&body, GAP);
    layout->board = body;
    share_row(box_cut_top(&side, CARD_HEIGHT), layout->cards, 2);
    box_cut_top(&side, GAP);
    layout->quiz = side;
    for (int32_t i = 0; i < NOTES; i++) {
        layout->notes[i] = in_column(side, i, fmin(NOTE_HEIGHT, (side.h + GAP) / NOTES - GAP));
    }
}

match_layout_t layout_quiz_battle(page_t page, int32_t columns, int32_t rows)
{
    match_layout_t layout = place_edges(page);
    box_t body = layout.board;
    if (page.tall) {
        place_above(&layout, body, columns, rows, 2, true);
        layout.quiz = (box_t){body.x, layout.notes[0].y, body.w, QUIZ_ROW_HEIGHT};
    } else {
        place_quiz_beside(&layout, body, columns, rows);
    }
    return layout;
}

static void place_sidebar(match_layout_t *layout, box_t side, double aspect, int32_t seats)
{
    double cards = TEAM_CARD_HEIGHT + GAP + seats * (SLIM_CARD_HEIGHT + GAP);
    layout->minimap =
        box_cut_top(&side, fmin(side.w * clamp_real(aspect, 0.5, 1.4), side.h - cards));
    box_cut_top(&side, GAP);
    layout->cards[seats] = box_cut_top(&side, TEAM_CARD_HEIGHT);
    box_cut_top(&side, GAP);
    for (int32_t seat = 0; seat < seats; seat++) {
        layout->cards[seat] = in_column(side, seat, SLIM_CARD_HEIGHT);
    }
}

static void place_top_strip(match_layout_t *layout, box_t strip, int32_t seats)
{
    layout->minimap = box_cut_right(&strip, strip.h);
    box_cut_right(&strip, GAP);
    box_t left = layout_half(strip, 0);
    layout->cards[seats] = box_cut_top(&left, TEAM_CARD_HEIGHT);
    box_cut_top(&left, GAP);
    for (int32_t seat = 0; seat < seats; seat++) {
        layout->cards[seat] =
            seat < SEATS_MAX - 1 ? in_column(layout_half(strip, 1), seat, SLIM_CARD_HEIGHT) : left;
    }
}

match_layout_t layout_world(page_t page, const maze_t *maze, int32_t seats, bool legend)
{
    match_layout_t layout = place_edges(page);
    box_t *body = &layout.board;
    *body = box_inset(*body, 0, 2);
    if (page.tall) {
        place_top_strip(&layout, box_cut_top(body, 3 * (SLIM_CARD_HEIGHT + GAP) - GAP), seats);
        box_cut_top(body, GAP);
    } else {
        double width = clamp_real(body->w * 0.19, SIDEBAR_WIDTH_MIN, SIDEBAR_WIDTH_MAX);
        place_sidebar(&layout, box_cut_right(body, width), (double)maze->height / maze->width,
                      seats);
        box_cut_right(body, GAP);
    }
    if (legend) {
        layout.legend = box_cut_bottom(body, LEGEND_HEIGHT);
        box_cut_bottom(body, GAP);
    }
    return layout;
}

box_t layout_half(box_t box, int32_t pane)
{
    if (box.w >= box.h) {
        double width = (box.w - GAP) / 2;
        return (box_t){box.x + pane * (width + GAP), box.y, width, box.h};
    }
    return in_column(box, pane, (box.h - GAP) / 2);
}
