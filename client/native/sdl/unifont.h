/* The characters that our own font lacks, from the system's Unifont. It is opened on first use. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A capital covers the rows from UNIFONT_CAP_ROW to UNIFONT_BASE_ROW. */
enum { UNIFONT_SIDE = 16, UNIFONT_CAP_ROW = 4, UNIFONT_SMALL_ROW = 6, UNIFONT_BASE_ROW = 13 };

typedef struct {
    int32_t character;
    bool exists;
    int8_t cell;                 /* 8 or 16 dots wide, or 0 for a mark on the character before */
    int8_t left, width;          /* of the inked part */
    uint16_t rows[UNIFONT_SIDE]; /* bit 0 is the inked part's first column */
} bitmap_t;

/* It lasts until the next call. NULL if there is no such character, or no Unifont. */
const bitmap_t *unifont_find(int32_t character);

/* True once, after the first character that could not be drawn for want of the font. */
bool unifont_take_complaint(void);

void unifont_close(void);
