#include "client/render/match/layout.h"

#include "base/numbers.h"

enum {
    GAP = 5,
    HEADER_HEIGHT = 26,
    CLOCK_HEIGHT = 18,
    CARD_HEIGHT = 72,
    SLIM_CARD_HEIGHT = 44,
    CARD_HEIGHT_MIN = 36,
    CARD_WIDTH_MIN = 100,
    NARROW_CARD_WIDTH = 130, /* holds a name of 15 letters in small type */
    NAME_CARD_WIDTH = 160,   /* holds it at full size */
    COLUMN_WIDTH_MAX = 280,
    NOTE_HEIGHT = 80,
    NOTE_WIDTH_MIN = 150,
    NOTE_ROW_HEIGHT = 66,
    QUIZ_WIDTH_MIN = 205,
    QUIZ_HEIGHT = 340,
    BUTTONS_HEIGHT = 60,     /* a browser puts its buttons below the cards */
    NARROW_QUIZ_WIDTH = 170, /* with this height, it still holds a question in small type */
    NARROW_QUIZ_HEIGHT = 250,
    PANEL_ROW_HEIGHT = 3 * (NOTE_ROW_HEIGHT + GAP),
    SIDEBAR_WIDTH_MIN = 150,
    SIDEBAR_WIDTH_MAX = 175,
    TEAM_CARD_HEIGHT = 76,
    MINIMAP_HEIGHT_MIN = 80,
    LEGEND_HEIGHT = 52,
};

static page_t page_of(int32_t width_pixels, int32_t height_pixels, double unit, bool tall)
{
    return (page_t){
        .unit = unit, .box = {0, 0, width_pixels / unit, height_pixels / unit}, .tall = tall};
}

page_t layout_page(int32_t width_pixels, int32_t height_pixels)
{
    double wide = fmin(width_pixels / 640.0, height_pixels / 480.0);
    double tall = fmin(width_pixels / 420.0, height_pixels / 740.0);
    return page_of(width_pixels, height_pixels, fmax(wide, tall), tall > wide);
}

page_t layout_browser_page(int32_t width_pixels, int32_t height_pixels, double pixel_ratio)
{
    double wide = fmin(width_pixels / 600.0, height_pixels / 320.0);
    double tall = fmin(width_pixels / 340.0, height_pixels / 560.0);
    double legible = fmin(pixel_ratio, fmax(wide, tall));
    page_t page = layout_page(width_pixels, height_pixels);
    if (page.unit < legible) {
        page = page_of(width_pixels, height_pixels, legible, tall > wide);
    }
    page.no_footer = true;
    return page;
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

/* Parts of every match's layout */

static box_t take_row(box_t *column, double height)
{
    box_t row = box_cut_top(column, height);
    box_cut_top(column, GAP);
    return row;
}

static void share_row(box_t row, box_t *boxes, int32_t count)
{
    double width = (row.w + GAP) / count;
    for (int32_t i = 0; i < count; i++) {
        boxes[i] = (box_t){row.x + i * width, row.y, width - GAP, row.h};
    }
}

static void take_rows(box_t *column, box_t *boxes, int32_t count, int32_t per_row, double height)
{
    for (int32_t first = 0; first < count; first += per_row) {
        share_row(take_row(column, height), boxes + first, min_i32(per_row, count - first));
    }
}

/* As tall as a column has room for, up to a limit. */
static double row_height(double room, int32_t rows, double most)
{
    return clamp_real(room / rows - GAP, CARD_HEIGHT_MIN, most);
}

static void place_header_row(match_layout_t *layout, box_t row)
{
    double side = fmin(170, row.w * 0.25);
    layout->progress = box_cut_left(&row, side);
    layout->clock = box_cut_right(&row, side);
    layout->header = box_around(box_centre(row), fmin(row.w - GAP, 250), row.h);
}

static void place_clock_row(match_layout_t *layout, box_t row)
{
    layout->progress = box_cut_left(&row, row.w / 2);
    layout->clock = row;
}

/* Places the footer. All that is above it starts as the board's. */
static match_layout_t place_footer(page_t page)
{
    match_layout_t layout = {.board = page.box};
    layout.footer =
        box_inset(box_cut_bottom(&layout.board, page.no_footer ? 0 : FOOTER_HEIGHT), GAP, 0);
    return layout;
}

/* A board */

static double tile_size(box_t box, int32_t columns, int32_t rows)
{
    return fmin(box.w / columns, box.h / rows);
}

/* The board is in the middle, with every second card on its right. */
static void place_between_columns(match_layout_t *layout, double board_width, int32_t cards,
                                  panel_t panel)
{
    box_t body = box_inset(layout->board, GAP, 0);
    double left_min = panel == PANEL_NOTES ? NARROW_CARD_WIDTH : NAME_CARD_WIDTH;
    double right_min = panel == PANEL_QUIZ ? QUIZ_WIDTH_MIN : NOTE_WIDTH_MIN;
    double room =
        clamp_real(body.w - board_width - 2 * GAP, left_min + right_min, 2 * COLUMN_WIDTH_MAX);
    body = box_inset(body, fmax(0, body.w - board_width - 2 * GAP - room) / 2, 0);
    box_t right = box_inset(box_cut_right(&body, fmax(room / 2, right_min)), 0, GAP);
    box_t left = box_inset(box_cut_left(&body, room - right.w), 0, GAP);
    layout->board = box_inset(body, GAP, 0);
    layout->header = take_row(&left, HEADER_HEIGHT);
    place_clock_row(layout, take_row(&right, HEADER_HEIGHT));
    if (panel == PANEL_NOTES) {
        take_rows(&left, layout->cards, cards, 1, row_height(left.h, cards, CARD_HEIGHT));
        layout->quiz = right;
        take_rows(&right, layout->notes, NOTES, 1, row_height(right.h, NOTES, NOTE_HEIGHT));
        return;
    }
    bool crowded = panel == PANEL_QUIZ && right.h < CARD_HEIGHT + QUIZ_HEIGHT;
    for (int32_t i = 0; i < cards; i++) {
        layout->cards[i] =
            take_row(i % 2 ? &right : &left, crowded ? SLIM_CARD_HEIGHT : CARD_HEIGHT);
    }
    layout->quiz = right;
}

static void place_with_one_column(match_layout_t *layout, double board_width, int32_t cards,
                                  panel_t panel)
{
    box_t body = layout->board;
    double width =
        clamp_real(body.w - board_width - 3 * GAP,
                   panel == PANEL_QUIZ ? QUIZ_WIDTH_MIN : NAME_CARD_WIDTH, COLUMN_WIDTH_MAX);
    body = box_inset(body, fmax(0, body.w - board_width - 3 * GAP - width) / 2 + GAP, 0);
    box_t side = box_cut_right(&body, width);
    box_cut_right(&body, GAP);
    layout->board = body;
    box_cut_top(&side, 3);
    layout->header = box_cut_top(&side, HEADER_HEIGHT - 2);
    place_clock_row(layout, box_cut_top(&side, CLOCK_HEIGHT + GAP));
    double room = side.h - (panel == PANEL_QUIZ ? QUIZ_HEIGHT : BUTTONS_HEIGHT);
    take_rows(&side, layout->cards, cards, 1, row_height(room, cards, CARD_HEIGHT));
    layout->quiz = side;
}

/* The board is high up, because on a phone the thumbs are below it. */
static void place_stacked(match_layout_t *layout, double board_height, int32_t cards, panel_t panel)
{
    box_t whole = layout->board;
    box_t body = box_around(box_centre(whole), fmin(whole.w - 2 * GAP, 640), whole.h - 2 * GAP);
    double panel_height = panel == PANEL_NONE ? 0 : PANEL_ROW_HEIGHT;
    double spare = body.h - HEADER_HEIGHT - GAP - board_height;
    int32_t per_row = min_i32(cards, (int32_t)(body.w / NAME_CARD_WIDTH));
    int32_t card_rows = (cards + per_row - 1) / per_row;
    bool crowded = spare - panel_height < card_rows * (CARD_HEIGHT_MIN + GAP);
    if (crowded && body.w / cards >= CARD_WIDTH_MIN) {
        per_row = cards;
        card_rows = 1;
    }
    double height = row_height(spare - panel_height, card_rows, SLIM_CARD_HEIGHT);
    box_cut_top(&body, fmax(0, spare - card_rows * (height + GAP) - QUIZ_HEIGHT) / 2);
    place_header_row(layout, take_row(&body, HEADER_HEIGHT));
    take_rows(&body, layout->cards, cards, per_row, height);
    layout->board = box_cut_top(&body, fmin(board_height, body.h - panel_height));
    layout->board.x = whole.x;
    layout->board.w = whole.w;
    box_cut_top(&body, fmin(GAP, body.h));
    layout->quiz = body;
    if (panel == PANEL_NOTES) {
        layout->notes[0] = take_row(&body, NOTE_ROW_HEIGHT);
        take_rows(&body, &layout->notes[1], NOTES - 1, 2, NOTE_ROW_HEIGHT);
    }
}

static match_layout_t place_board(page_t page, int32_t columns, int32_t rows, int32_t cards,
                                  panel_t panel)
{
    match_layout_t beside = place_footer(page);
    match_layout_t stacked = beside;
    box_t body = beside.board;
    double width = body.h / rows * columns;
    /* A question does not change the number of columns, so that the board stays where it is. */
    if (panel == PANEL_NOTES || body.w - width >= NAME_CARD_WIDTH + QUIZ_WIDTH_MIN + 4 * GAP) {
        place_between_columns(&beside, width, cards, panel);
    } else {
        place_with_one_column(&beside, width, cards, panel);
    }
    place_stacked(&stacked, body.w / columns * rows, cards, panel);
    bool larger = tile_size(beside.board, columns, rows) >= tile_size(stacked.board, columns, rows);
    return larger && !page.tall ? beside : stacked;
}

match_layout_t layout_match(page_t page, int32_t columns, int32_t rows, int32_t cards,
                            panel_t panel)
{
    if (panel != PANEL_QUIZ_IF_FREE) {
        return place_board(page, columns, rows, cards, panel);
    }
    match_layout_t with = place_board(page, columns, rows, cards, PANEL_QUIZ);
    match_layout_t without = place_board(page, columns, rows, cards, PANEL_NONE);
    if (without.quiz.w >= NARROW_QUIZ_WIDTH && without.quiz.h >= NARROW_QUIZ_HEIGHT) {
        return without;
    }
    /* Tiles are drawn in whole pixels. */
    without.folds_quiz = floor(tile_size(with.board, columns, rows) * page.unit) <
                         floor(tile_size(without.board, columns, rows) * page.unit);
    return without.folds_quiz ? without : with;
}

tile_t layout_tile_at(const match_layout_t *layout, vec2f_t point)
{
    if (layout->tile_side <= 0 || !box_holds(layout->board, point)) {
        return (tile_t){-1, -1};
    }
    vec2f_t within = vec_minus(point, layout->maze_corner);
    return (tile_t){(int32_t)floor(within.x / layout->tile_side),
                    (int32_t)floor(within.y / layout->tile_side)};
}

/* A swarm or an arena */

static void place_sidebar(match_layout_t *layout, box_t side, double aspect, int32_t seats)
{
    layout->header = box_cut_top(&side, HEADER_HEIGHT - 2);
    place_clock_row(layout, box_cut_top(&side, CLOCK_HEIGHT + GAP));
    double room = side.h - MINIMAP_HEIGHT_MIN - GAP;
    double team = room < TEAM_CARD_HEIGHT + GAP + seats * (SLIM_CARD_HEIGHT + GAP)
                      ? CARD_HEIGHT_MIN
                      : TEAM_CARD_HEIGHT;
    double height = row_height(room - team - GAP, seats, SLIM_CARD_HEIGHT);
    layout->minimap = take_row(&side, fmin(side.w * clamp_real(aspect, 0.5, 1.4),
                                           side.h - team - (seats + 1) * GAP - seats * height));
    layout->cards[seats] = take_row(&side, team);
    take_rows(&side, layout->cards, seats, 1, height);
}

/* The minimap is beside the team's card and one row of seats. Any other seats are below. */
static void place_top_strip(match_layout_t *layout, box_t *body, int32_t seats)
{
    place_header_row(layout, take_row(body, HEADER_HEIGHT));
    box_t strip = take_row(body, 2 * SLIM_CARD_HEIGHT + GAP);
    layout->minimap = box_cut_right(&strip, strip.h);
    box_cut_right(&strip, GAP);
    int32_t beside = seats % 2 ? 1 : 2;
    layout->cards[seats] = take_row(&strip, SLIM_CARD_HEIGHT);
    share_row(strip, layout->cards, beside);
    take_rows(body, layout->cards + beside, seats - beside, 2, CARD_HEIGHT_MIN);
}

match_layout_t layout_world(page_t page, const maze_t *maze, int32_t seats, bool legend)
{
    match_layout_t layout = place_footer(page);
    box_t *body = &layout.board;
    *body = box_inset(*body, 3, 3);
    if (page.tall) {
        place_top_strip(&layout, body, seats);
        /* A camera takes in only so many rows, so a taller pane would show fewer columns. */
        double height = fmax(1.35 * body->w, 0.6 * page.box.h) + (legend ? LEGEND_HEIGHT + GAP : 0);
        layout.quiz = box_cut_bottom(body, fmax(0, body->h - height));
    } else {
        double width = clamp_real(body->w * 0.2, SIDEBAR_WIDTH_MIN, SIDEBAR_WIDTH_MAX);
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
    double height = (box.h - GAP) / 2;
    return (box_t){box.x, box.y + pane * (height + GAP), box.w, height};
}
