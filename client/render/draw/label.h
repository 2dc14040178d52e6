/* Text in a box. It never leaves the box: it shrinks a little, and then ends in an ellipsis. */
#pragma once

#include "client/render/draw/canvas.h"

enum { LABEL_SIZE = 512 };

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } align_t;
typedef enum { WEIGHT_PLAIN, WEIGHT_BOLD, WEIGHT_NEON } weight_t;

typedef struct {
    double size; /* of a capital */
    colour_t colour;
    align_t align;
    weight_t weight;
} style_t;

/* The most common style. */
static inline style_t style_plain(double size, colour_t colour)
{
    return (style_t){size, colour, ALIGN_LEFT, WEIGHT_PLAIN};
}

double label_width(const canvas_t *canvas, style_t style, const char *text);

/* One line, half way down the box. These return the width that it took. */
double label_draw(const canvas_t *canvas, box_t box, style_t style, const char *text);
double label_printf(const canvas_t *canvas, box_t box, style_t style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* As many lines as it takes, or as fit, from the top of the box. */
void label_wrap(const canvas_t *canvas, box_t box, style_t style, const char *text);
double label_wrap_height(const canvas_t *canvas, double width, style_t style, const char *text);
