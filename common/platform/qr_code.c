#include "platform/qr_code.h"

#include <assert.h>
#include <qrencode.h>
#include <stdlib.h>
#include <string.h>

/* A screen does not get smudged, so the least error correction is enough. It gives the largest
 * modules, which is what counts from the back of a room. */
void qr_code_make(const char *text, qr_code_t *code)
{
    assert(text[0] && strlen(text) <= QR_TEXT_MAX);
    QRcode *made = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!made) {
        abort(); /* out of memory */
    }
    *code = (qr_code_t){.side = made->width + 2 * QR_MARGIN};
    assert(code->side <= QR_SIDE_MAX);
    for (int32_t i = 0; i < made->width * made->width; i++) {
        code->is_dark[QR_MARGIN + i / made->width][QR_MARGIN + i % made->width] = made->data[i] & 1;
    }
    QRcode_free(made);
}

int32_t qr_code_run(const qr_code_t *code, int32_t row, int32_t column)
{
    int32_t length = 0;
    while (column + length < code->side && code->is_dark[row][column + length]) {
        length++;
    }
    return length;
}
