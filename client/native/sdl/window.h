/* The window, its renderer, and the pace of its frames. */
#pragma once

#include "base/error.h"
#include "base/numbers.h"
#include "client/native/sdl/gfx.h"
#include "client/render/draw/canvas.h"
#include "client/render/match/layout.h"

enum { WINDOW_WIDTH_MIN = 400, WINDOW_HEIGHT_MIN = 360, WINDOW_SIDE_MAX = 8192 };

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    sprite_cache_t sprite_cache;
    bool software, full_screen;
    int32_t dragged_width, dragged_height; /* the last size that the user gave it, or 0 */
    micros_t next_frame;
} window_t;

/* Starts SDL too. The size is suited to the screen if a side is 0, or if it is a remembered one
 * that no longer fits. NULL on failure. */
window_t *window_open(int32_t width, int32_t height, bool remembered, error_text_t *error);
void window_close(window_t *window);

void window_set_title(window_t *window, const char *title);
void window_set_full_screen(window_t *window, bool full);

/* Call it when the window has been resized. */
void window_note_size(window_t *window);

bool window_is_hidden(const window_t *window);

/* Clears the picture, and gives the page and the canvas for the next. */
canvas_t window_begin(window_t *window, page_t *page);
void window_show(window_t *window);

/* From the coordinates of mouse events to a page's units. */
vec2f_t window_point(const window_t *window, page_t page, int32_t x, int32_t y);

/* Gives the next event, or false once the next frame is due. Only a lively screen gets every
 * frame that the display has. */
bool window_wait(window_t *window, bool lively, SDL_Event *event);
