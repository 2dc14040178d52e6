#include "server/core/controls.h"

void controls_restart(controls_t *controls, int32_t turn, int32_t frame)
{
    controls->turn = turn;
    controls->confirmed = frame;
    controls->first = controls->count = 0;
}

static bool is_acceptable(const controls_t *controls, const input_t *input, int32_t seats,
                          int32_t last_frame)
{
    bool timed = input->frame != 0;
    int32_t oldest_epoch = timed ? controls->epoch : controls->first_epoch;
    return input->epoch >= oldest_epoch && input->epoch <= controls->epoch &&
           input->turn == controls->turn &&
           (input->stick_count == 0 || input->stick_count == seats) &&
           (!timed || (input->frame > controls->confirmed && input->frame <= last_frame));
}

void controls_offer(controls_t *controls, const input_t *input, int32_t seats, int32_t clock,
                    int32_t lead)
{
    if (!is_acceptable(controls, input, seats, clock + lead)) {
        return;
    }
    controls->confirmed = max_i32(controls->confirmed, input->frame);
    if (input->stick_count > 0) {
        /* In a full queue the newest takes the last place, so the stick still ends up right. */
        controls->count = min_i32(controls->count + 1, CONTROLS_QUEUE_MAX);
        queued_input_t *queued =
            &controls->queue[(controls->first + controls->count - 1) % CONTROLS_QUEUE_MAX];
        queued->frame = input->frame ? input->frame : clock + 1;
        queued->first_stick = (unsigned)input->sticks[0];
        queued->second_stick = (unsigned)input->sticks[1];
    }
}

const queued_input_t *controls_take(controls_t *controls, int32_t frame)
{
    const queued_input_t *next = &controls->queue[controls->first];
    if (controls->count == 0 || next->frame > frame) {
        return NULL;
    }
    controls->first = (controls->first + 1) % CONTROLS_QUEUE_MAX;
    controls->count--;
    return next;
}
