/* The picture of each seat's score over a match's time. */
#pragma once

#include "client/core/chart.h"
#include "client/render/draw/canvas.h"

/* The least of 100, 200, 500, 1000 and so on that reaches a score in at most four steps. */
int32_t score_chart_step(int32_t top_score);

void score_chart_draw(const canvas_t *canvas, box_t box, const chart_t *chart, int32_t seats);
