#include "server/core/room/input_queue.h"

void input_queue_restart(input_queue_t *input_queue, int32_t turn, int32_t frame)
{
    input_queue->turn = turn;
    input_queue->confirmed = frame;
    input_queue->first = input_queue->count = 0;
}

static bool is_acceptable(const input_queue_t *input_queue, const input_t *input, int32_t seats,
                          int32_t last_frame)
{
    bool timed = input->frame != 0;
    int32_t oldest_epoch = timed ? input_queue->epoch : input_queue->first_epoch;
    return input->epoch >= oldest_epoch && input->epoch <= input_queue->epoch &&
           input->turn == input_queue->turn &&
           (input->stick_count == 0 || input->stick_count == seats) &&
           (!timed || (input->frame > input_queue->confirmed && input->frame <= last_frame));
}

void input_queue_offer(input_queue_t *input_queue, const input_t *input, int32_t seats,
                       int32_t clock, int32_t lead)
{
    if (!is_acceptable(input_queue, input, seats, clock + lead)) {
        return;
    }
    input_queue->confirmed = max_i32(input_queue->confirmed, input->frame);
    if (input->stick_count > 0) {
        /* In a full queue the newest takes the last place, so the stick still ends up right. */
        input_queue->count = min_i32(input_queue->count + 1, INPUT_QUEUE_MAX);
        queued_input_t *queued =
            &input_queue->queue[(input_queue->first + input_queue->count - 1) % INPUT_QUEUE_MAX];
        queued->frame = input->frame ? input->frame : clock + 1;
        queued->first_stick = (unsigned)input->sticks[0];
        queued->second_stick = (unsigned)input->sticks[1];
    }
}

const queued_input_t *input_queue_take(input_queue_t *input_queue, int32_t frame)
{
    const queued_input_t *next = &input_queue->queue[input_queue->first];
    if (input_queue->count == 0 || next->frame > frame) {
        return NULL;
    }
    input_queue->first = (input_queue->first + 1) % INPUT_QUEUE_MAX;
    input_queue->count--;
    return next;
}
