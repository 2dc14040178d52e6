/* Illustrated cards, for the modes and for the menus. Each picture is a small scene that is staged
 * with the game's own figures, and moves while its card has the focus. */
#pragma once

#include "client/app/ui/widgets.h"
#include "match/settings.h"

/* A picture is a mode's number, or one of these. */
enum {
    PICTURE_ONLINE = MODE_COUNT,
    PICTURE_FRIENDS,
    PICTURE_LADDER,
    PICTURE_DAILY,
    PICTURE_MORE,
    PICTURE_HOST,
    PICTURE_JOIN,
    PICTURE_WATCH,
    PICTURE_TOURNAMENT,
    PICTURE_LESSON,
    PICTURE_REPLAYS,
    PICTURE_QUIZ,
    PICTURE_SETTINGS,
    PICTURES,
};

typedef struct {
    int32_t picture;
    const char *title;
    command_t command; /* these two are what a click gives */
    int32_t row;
    bool is_chosen;
    bool has_focus;
} card_t;

/* The title is under the picture, or beside it on a long, low card. */
void card_draw(ui_t *ui, box_t box, card_t card);

/* The cell of one of `count` cards in rows of `columns`. A short last row is centred. */
box_t card_cell(box_t box, int32_t place, int32_t count, int32_t columns);
