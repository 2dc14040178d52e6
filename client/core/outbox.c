#include "client/core/outbox.h"

void outbox_flush(outbox_t *outbox, bytes_t *out)
{
    for (int32_t i = 0; i < outbox->count; i++) {
        message_write(out, MSG_INPUT, &outbox->held[i]);
    }
    outbox->count = 0;
}

void outbox_post(outbox_t *outbox, const input_t *input, bool real_time, bool ends_turn,
                 bytes_t *out)
{
    /* A repaired state can skip frames, and with them the end of a tick. */
    bool is_last_place = outbox->count == FRAMES_PER_TICK - 1;
    bool confirms =
        !real_time && (input->frame % FRAMES_PER_TICK == 0 || ends_turn || is_last_place);
    if (input->stick_count > 0 || confirms) {
        outbox->held[outbox->count++] = *input;
    }
    if (real_time || confirms) {
        outbox_flush(outbox, out);
    }
}
