/* How a match ended: the verdict, a row for each seat, and the chart. */
#pragma once

#include "client/render/match/match_text.h"
#include "client/render/ui/ui.h"

enum { STANDINGS_WIDTH = 480, STANDINGS_HEIGHT_MAX = 410 };

typedef struct {
    const result_t *result;
    const chart_t *chart;
    const moment_t *best_moments; /* of each seat */
    headline_t verdict;
    double age;                  /* in seconds, while the scores count up */
    const char *news[SEATS_MAX]; /* of a seat since the match, or NULL */
} standings_t;

/* Gives each seat's row. */
void standings_draw(const ui_t *ui, box_t box, const standings_t *standings, box_t rows[SEATS_MAX]);

/* The least of 100, 200, 500, 1000 and so on that reaches a score in at most four steps. */
int32_t score_chart_step(int32_t top_score);
