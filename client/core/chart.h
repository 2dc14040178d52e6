/* Each seat's score over a match's time, for the result screen. A time counts frames from the first
 * one that the chart saw. */
#pragma once

#include "match/result.h"
#include "view/view.h"

enum { CHART_POINTS_MAX = 256, CHART_TURNS_MAX = 64 };

typedef struct {
    int32_t time;
    int32_t scores[SEATS_MAX];
} chart_point_t;

typedef struct {
    int32_t time; /* when it began, or 0 if that was before the chart did */
    int32_t seat; /* of the only hero, or NO_SEAT if there are several */
} chart_turn_t;

/* Plain data, zeroed for each match. A full list drops every second item, so both always span the
 * whole match, and the last point is always the latest frame. */
typedef struct {
    int32_t point_count;
    chart_point_t points[CHART_POINTS_MAX];
    int32_t turn_count;
    chart_turn_t turns[CHART_TURNS_MAX];

    int32_t point_halvings, turn_halvings;
    int32_t turn, turns_seen;
    int32_t turn_time; /* of the present turn's frame 0 */
} chart_t;

/* Takes any frame: one seen before or taken back replaces what followed it. A frame of an earlier
 * turn begins the chart anew. */
void chart_add(chart_t *chart, const view_t *view);

/* Ends the chart on the result's scores, which hold the last turn's quiz points too. */
void chart_finish(chart_t *chart, const result_t *result);

/* The ends of the axes. Both are at least 1. */
int32_t chart_duration(const chart_t *chart);
int32_t chart_top_score(const chart_t *chart);
