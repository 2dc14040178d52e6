#include "client/core/input_sender.h"

void input_sender_flush(input_sender_t *input_sender, bytes_t *out)
{
    for (int32_t i = 0; i < input_sender->count; i++) {
        message_write(out, MSG_INPUT, &input_sender->held[i]);
    }
    input_sender->count = 0;
}

void input_sender_post(input_sender_t *input_sender, const input_t *input, bool real_time,
                       bool ends_turn, bytes_t *out)
{
    /* A repaired state can skip frames, and with them the end of a tick. */
    bool is_last_place = input_sender->count == FRAMES_PER_TICK - 1;
    bool confirms =
        !real_time && (input->frame % FRAMES_PER_TICK == 0 || ends_turn || is_last_place);
    if (input->stick_count > 0 || confirms) {
        input_sender->held[input_sender->count++] = *input;
    }
    if (real_time || confirms) {
        input_sender_flush(input_sender, out);
    }
}
