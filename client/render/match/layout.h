/* Where things go in a window of any shape. */
#pragma once

#include "client/render/draw/shapes.h"
#include "match/phase.h"

enum { CARDS_MAX = SEATS_MAX + 1, NOTES = GHOSTS_MAX + 1, FOOTER_HEIGHT = 20 };

/* Screens are laid out in units, of which a page has at least 640 x 480, or when it is tall,
 * 420 x 740. */
typedef struct {
    double unit; /* in pixels */
    box_t box;
    bool tall;
    bool no_footer; /* a browser has buttons in place of the hints about keys */
} page_t;

page_t layout_page(int32_t width_pixels, int32_t height_pixels);

/* For a match alone, which can do with 600 x 320 or 340 x 560 units. So on a phone a unit is no
 * smaller than a CSS pixel, and text stays legible. */
page_t layout_browser_page(int32_t width_pixels, int32_t height_pixels, double pixel_ratio);

/* A form or a list, with a picture beside or below it. */
typedef struct {
    box_t heading, list, picture, help, footer;
} panes_t;

panes_t layout_panes(page_t page);

typedef struct {
    box_t header; /* whose turn it is */
    box_t progress, clock, board, footer;
    box_t cards[CARDS_MAX];
    box_t notes[NOTES]; /* on the ghosts' minds */
    box_t quiz;         /* whatever room the board and the cards leave, which the notes use too */
    box_t minimap, legend; /* off a board */
    bool folds_quiz;       /* there is a question, but it is not to take the board's room */

    /* On a board, once it has been drawn: where the corner of tile (0,0) is, and a tile's side. */
    vec2f_t maze_corner;
    double tile_side;
} match_layout_t;

/* It may lie outside the maze, and always does where no board has been drawn. */
tile_t layout_tile_at(const match_layout_t *layout, vec2f_t point);

/* What must have room, even if that makes the board smaller. */
typedef enum {
    PANEL_NONE,
    PANEL_QUIZ,
    PANEL_NOTES,
    PANEL_QUIZ_IF_FREE, /* this one gives way to the board */
} panel_t;

/* The board takes the page's whole height with the rest beside it, or its whole width with the rest
 * above and below, whichever leaves it larger. */
match_layout_t layout_match(page_t page, int32_t columns, int32_t rows, int32_t cards,
                            panel_t panel);

/* A swarm or an arena. The team's card comes after the seats' cards. */
match_layout_t layout_world(page_t page, const maze_t *maze, int32_t seats, bool legend);

/* A pane of a split screen. */
box_t layout_half(box_t box, int32_t pane);
