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
} page_t;

page_t layout_page(int32_t width_pixels, int32_t height_pixels);

/* A form or a list, with a picture beside or below it. */
typedef struct {
    box_t heading, list, picture, help, footer;
} panes_t;

panes_t layout_panes(page_t page);

typedef struct {
    box_t header, board, footer;
    box_t cards[CARDS_MAX];
    box_t notes[NOTES]; /* on the ghosts' minds */
    box_t quiz;
    box_t minimap, legend; /* off a board */
} match_layout_t;

/* The cards go beside the board or above it, whichever leaves it larger. */
match_layout_t layout_match(page_t page, int32_t columns, int32_t rows, int32_t cards, bool notes);

/* Two cards and the quiz, beside the board or round it. The notes lie in the quiz's place. */
match_layout_t layout_quiz_battle(page_t page, int32_t columns, int32_t rows);

/* A swarm or an arena. The team's card comes after the seats' cards. */
match_layout_t layout_world(page_t page, const maze_t *maze, int32_t seats, bool legend);

/* A pane of a split screen. */
box_t layout_half(box_t box, int32_t pane);
