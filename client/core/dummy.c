#include "client/core/dummy.h"

#include "protocol/view_stream.h"

#define ROOM_RETRY_PERIOD MILLISECONDS(250)

/* An arrival this much before a tick is early for it, not late for the one before. */
#define EARLINESS_MAX (TICK_MICROS / 10)

/* The stick moves 2.5 times a second on average, as the normal bot's does. */
enum { STICK_FRAMES_MAX = 47 };

int32_t lateness_percentile_ms(const lateness_t *lateness, int32_t percent)
{
    int32_t ms = 0;
    for (int64_t covered = lateness->by_ms[0]; covered * 100 < lateness->count * percent;) {
        covered += lateness->by_ms[++ms];
    }
    return ms;
}

micros_t schedule_take_arrival(schedule_t *schedule, int32_t frames, micros_t now)
{
    micros_t due_after_start = frames_duration(schedule->frame + FRAMES_PER_TICK);
    schedule->frame += frames;
    schedule->start = min_i64(schedule->start, now - frames_duration(schedule->frame));
    return max_i64(0, now - schedule->start - due_after_start);
}

void schedule_begin_turn(schedule_t *schedule, micros_t now)
{
    micros_t late = (now - schedule->start + EARLINESS_MAX) % TICK_MICROS - EARLINESS_MAX;
    *schedule = (schedule_t){0, now - max_i64(0, late)};
}

void dummy_begin(dummy_t *dummy, const join_t *join, uint64_t seed, micros_t now)
{
    *dummy = (dummy_t){
        .join = *join,
        .dice.seed = seed,
        .reader.from_server = true,
        .clock.ping_due = now,
        .join_due = now,
        .schedule.start = NEVER,
    };
    framing_add_preamble(&dummy->output);
}

void dummy_free(dummy_t *dummy)
{
    bytes_free(&dummy->output);
    frame_reader_free(&dummy->reader);
}

static void fail(dummy_t *dummy, const char *why)
{
    dummy->failed = true;
    problem_set(&dummy->problem, "%s", why);
}

static void plan_input(dummy_t *dummy, int32_t after_frame)
{
    if (dummy->stick_frame <= after_frame) {
        dummy->stick_frame = after_frame + 1 + dice_below(&dummy->dice, STICK_FRAMES_MAX);
    }
    int32_t tick_end = (after_frame / FRAMES_PER_TICK + 1) * FRAMES_PER_TICK;
    input_t *next = &dummy->next;
    next->frame = dummy->confirms ? min_i32(tick_end, dummy->stick_frame) : dummy->stick_frame;
    next->stick_count = next->frame == dummy->stick_frame;
    next->sticks[0] =
        (next->sticks[0] + next->stick_count * (1 + dice_below(&dummy->dice, 3))) % DIRS;
}

static void time_snapshot(dummy_t *dummy, int32_t frames, micros_t now, lateness_t *lateness)
{
    micros_t late = schedule_take_arrival(&dummy->schedule, frames, now);
    dummy->in_match = true;
    if (lateness) {
        lateness->count++;
        lateness->by_ms[min_i64((late + MILLISECONDS(1) - 1) / MILLISECONDS(1), LATENESS_MS_MAX)]++;
    }
}

/* A keyframe within a turn stands for the snapshots that a held-up server never sent. */
static void time_missed_snapshots(dummy_t *dummy, micros_t now, lateness_t *lateness)
{
    const schedule_t *schedule = &dummy->schedule;
    while (schedule->start != NEVER &&
           schedule->start + frames_duration(schedule->frame + FRAMES_PER_TICK) <= now) {
        time_snapshot(dummy, FRAMES_PER_TICK, now, lateness);
    }
}

static void take_keyframe(dummy_t *dummy, const keyframe_t *keyframe, micros_t now,
                          lateness_t *lateness)
{
    view_t view;
    if (!view_read_keyframe(&view, keyframe)) {
        fail(dummy, "the server sent a broken keyframe");
    }
    if (view.turn != dummy->next.turn && view.frame == 0 && dummy->schedule.start != NEVER) {
        schedule_begin_turn(&dummy->schedule, now);
    } else {
        time_missed_snapshots(dummy, now, lateness);
        dummy->schedule = (schedule_t){view.frame, NEVER};
    }
    dummy->next = (input_t){.turn = view.turn};
    dummy->outbox.count = 0;
    dummy->stick_frame = view.frame;
}

static void take_message(dummy_t *dummy, const message_t *message, micros_t now,
                         lateness_t *lateness)
{
    switch (message->type) {
    case MSG_REFUSAL:
        if (message->as.refusal.code == REFUSED_NO_ROOM) {
            dummy->join_due = now + ROOM_RETRY_PERIOD;
        } else {
            fail(dummy, message->as.refusal.text);
        }
        break;
    case MSG_ROOM:
        dummy->confirms = !mode_is_real_time(message->as.room.settings.mode);
        break;
    case MSG_PONG:
        server_clock_take_pong(&dummy->clock, &message->as.pong, now);
        break;
    case MSG_KEYFRAME:
        take_keyframe(dummy, &message->as.keyframe, now, lateness);
        break;
    case MSG_DELTA:
        time_snapshot(dummy, message->as.delta.frames, now, lateness);
        break;
    case MSG_STATE:
        dummy->next.epoch = message->as.state.epoch;
        dummy->turn_start_ms = message->as.state.turn_start_ms;
        plan_input(dummy, dummy->stick_frame);
        break;
    case MSG_RESULT:
        dummy->results++;
        dummy->next.frame = 0;
        dummy->schedule.start = NEVER;
        if (dummy->join.name_count > 0) {
            message_write(&dummy->output, MSG_REMATCH, NULL);
        }
        break;
    default:
        break;
    }
}

void dummy_receive(dummy_t *dummy, decoder_t *decoder, span_t bytes, micros_t now,
                   lateness_t *lateness)
{
    frame_reader_feed(&dummy->reader, bytes);
    for (read_t read = READ_PREAMBLE; read != READ_MORE && !dummy->failed;) {
        span_t frame;
        problem_t problem = {"the other end is no server for this game"};
        read = frame_reader_next(&dummy->reader, &frame, &problem);
        const message_t *message =
            read == READ_FRAME ? decoder_read(decoder, frame, &problem) : NULL;
        if (message) {
            take_message(dummy, message, now, lateness);
        } else if (read != READ_MORE && read != READ_PREAMBLE) {
            fail(dummy, problem.text);
        }
    }
}

static micros_t input_due(const dummy_t *dummy)
{
    return dummy->next.frame == 0 || !dummy->clock.known
               ? NEVER
               : server_clock_to_local(&dummy->clock, dummy->turn_start_ms) +
                     frames_duration(dummy->next.frame) -
                     server_clock_lead(&dummy->clock, !dummy->confirms);
}

micros_t dummy_advance(dummy_t *dummy, micros_t now)
{
    if (now >= dummy->join_due) {
        server_clock_ping(&dummy->clock, &dummy->output, now);
        dummy->join_due = NEVER;
        message_write(&dummy->output, MSG_JOIN, &dummy->join);
    }
    while (input_due(dummy) <= now) {
        outbox_post(&dummy->outbox, &dummy->next, !dummy->confirms, false, &dummy->output);
        plan_input(dummy, dummy->next.frame);
    }
    server_clock_ping(&dummy->clock, &dummy->output, now);
    return min_i64(input_due(dummy), min_i64(dummy->join_due, dummy->clock.ping_due));
}
