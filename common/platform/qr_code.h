/* The QR code of an invitation, for the window, the web page and the terminal to draw. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    QR_TEXT_MAX = 400, /* bytes */
    QR_MARGIN = 4,     /* the light border that a scanner needs */
    QR_SIDE_MAX = 69 + 2 * QR_MARGIN,
};

/* A square of modules, with its margin. */
typedef struct {
    int32_t side;
    bool is_dark[QR_SIDE_MAX][QR_SIDE_MAX]; /* by row and column */
} qr_code_t;

/* The text has 1 to QR_TEXT_MAX bytes. */
void qr_code_make(const char *text, qr_code_t *code);

/* How many dark modules follow each other in a row, from that column on. */
int32_t qr_code_run(const qr_code_t *code, int32_t row, int32_t column);
