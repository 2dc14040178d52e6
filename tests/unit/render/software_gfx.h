/* A back end that draws into memory. It has no font, and leaves the order of characters alone. */
#pragma once

#include "client/render/gfx.h"

enum { PICTURE_WIDTH = 640, PICTURE_HEIGHT = 480 };

/* Starts zeroed. */
typedef struct {
    colour_t pixels[PICTURE_HEIGHT][PICTURE_WIDTH];
    bool clipped;
    gfx_rect_t clip;
    int32_t images_created, images_destroyed;
} picture_t;

/* To draw with it, copy it and make a picture_t its context. */
extern const gfx_t SOFTWARE_GFX;
