/* The parts that screens are made of. Each is drawn afresh every frame, and those that can be
 * clicked leave a hotspot behind. */
#pragma once

#include "client/app/ui/text_entry.h"
#include "client/render/ui/ui.h"
#include "map/maze.h"
#include "platform/qr_code.h"

/* As style_plain(), in the middle of the box or at its right. */
static inline style_t style_centred(double size, colour_t colour)
{
    return (style_t){size, colour, ALIGN_CENTRE, WEIGHT_PLAIN};
}

static inline style_t style_right(double size, colour_t colour)
{
    return (style_t){size, colour, ALIGN_RIGHT, WEIGHT_PLAIN};
}

/* The list and the picture as one box, for a screen that divides it in its own way. */
static inline box_t panes_body(const panes_t *panes)
{
    return (box_t){panes->heading.x, panes->list.y, panes->heading.w,
                   panes->help.y - panes->list.y - 6};
}

void widget_heading(const ui_t *ui, box_t box, const char *text);
void widget_button(ui_t *ui, box_t box, const char *text, int32_t row, bool focused);

/* Makes a row clickable, and gives it a background while it has the pointer or the focus. */
void widget_highlight(ui_t *ui, box_t box, command_t command, int32_t row, bool focused);

/* A form's row with its label. Returns the rest of it, for the value. */
box_t widget_row(ui_t *ui, box_t box, double indent, const char *label, int32_t row, bool focused);

/* A value between two arrows. */
void widget_choice(ui_t *ui, box_t box, const char *text, int32_t row, bool focused);

/* The caret is NULL without the focus. */
void widget_entry(ui_t *ui, box_t box, const char *text, const char *placeholder, int32_t row,
                  const caret_t *caret);

/* A framed picture, or nothing for NULL. Returns the strip below it that is left for a caption. */
box_t widget_maze(const ui_t *ui, box_t box, const maze_t *maze);

/* As large as fits in the middle of the box. */
void widget_qr_code(const canvas_t *canvas, box_t box, const qr_code_t *code);

typedef struct {
    command_t command;
    const char *text; /* NULL leaves the hint out */
} hint_t;

/* A row of keys and what they do, each of which can be clicked. */
void widget_hints(ui_t *ui, box_t box, align_t align, const hint_t *hints, size_t count);

/* The same in the middle of the box, with the hints as arguments. */
#define WIDGET_HINTS(ui, box, ...)                                                                 \
    widget_hints(ui, box, ALIGN_CENTRE, (hint_t[]){__VA_ARGS__},                                   \
                 sizeof((hint_t[]){__VA_ARGS__}) / sizeof(hint_t))

/* The paragraph that explains whatever has the focus. */
void widget_help(const ui_t *ui, box_t box, const char *text);

/* A dialog over all that has been drawn, with the words for Enter and for Esc. */
void widget_question(ui_t *ui, const char *title, const char *detail, const char *yes,
                     const char *no);

/* A title and a paragraph in the middle of the page, above their hints. */
void widget_dialog(ui_t *ui, banner_t words, const hint_t *hints, size_t count);

/* A paragraph above the footer, or at the top of the page if it would cover more there of what can
 * be clicked. Draw it last. */
void widget_notice(const ui_t *ui, double opacity, colour_t colour, const char *text);
box_t widget_notice_box(const ui_t *ui, const char *text);
