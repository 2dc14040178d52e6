/* The bots of the ladder as characters: each has a colour, something to wear, a boast, and a hint
 * on how it plays. The hints must stay true to the skills in common/bot/bot.c. */
#pragma once

#include "client/core/bot_ladder.h"
#include "client/render/draw/canvas.h"

typedef struct {
    const char *name, *boast, *hint;
    colour_t colour;
} opponent_t;

extern const opponent_t OPPONENTS[LADDER_STEPS];

/* Fills a square of that side. One who is not open yet is a shadow. */
void opponent_draw(const canvas_t *canvas, int32_t step, vec2f_t centre, double side, bool is_open);
