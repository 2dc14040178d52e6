/* Asks what the symbols of a dropped maze file mean, beside a picture of the maze that follows
 * every change. */
#pragma once

#include "client/app/screen.h"
#include "map/legend.h"
#include "platform/files.h"

typedef struct {
    char path[PATH_SIZE];
    legend_t legend; /* the screen changes its meanings, and then returns MOVE_USE_LEGEND */
} legend_question_t;

screen_t *legend_screen(legend_question_t *question);
