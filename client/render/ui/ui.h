/* One frame of an interface: where it is drawn, the time and the pointer. Everything is drawn
 * afresh in every frame. A part that can be clicked leaves a hotspot, which turns a click into a
 * command. */
#pragma once

#include "client/render/draw/label.h"
#include "client/render/match/layout.h"
#include "client/render/ui/command.h"

enum { HOTSPOTS_MAX = 96 };

typedef struct {
    box_t box;
    ui_input_t input;
} hotspot_t;

typedef struct {
    canvas_t canvas;
    page_t page;
    double seconds; /* for whatever moves by itself */
    vec2f_t pointer;
    int32_t presses; /* counts those of any key or button */
    bool pointer_held;
    bool pad_names; /* a pad was used last, so hints name its buttons */
    int32_t hotspot_count;
    hotspot_t hotspots[HOTSPOTS_MAX];
} ui_t;

/* Returns whether the pointer is over it. */
bool ui_add_hotspot(ui_t *ui, box_t box, command_t command, int32_t row);

/* What a click at the pointer asks for. The last hotspot added is on top. */
ui_input_t ui_click(const ui_t *ui);

/* Darkens all that has been drawn, and takes it out of the mouse's reach. */
void ui_cover(ui_t *ui);

typedef struct {
    const char *title, *detail;
    colour_t colour;
    int32_t count; /* a countdown's figure, or 0 */
} banner_t;

void widget_banner(const canvas_t *canvas, vec2f_t centre, banner_t banner);
