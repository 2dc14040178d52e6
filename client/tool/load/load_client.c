#include "client/tool/load/load_client.h"

#include "protocol/view_stream.h"

#include <string.h>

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

void load_client_begin(load_client_t *load_client, const join_t *join, uint64_t seed, micros_t now)
{
    *load_client = (load_client_t){
        .join = *join,
        .rng.seed = seed,
        .reader.from_server = true,
        .clock.ping_due = now,
        .join_due = now,
        .schedule.start = NEVER,
    };
    framing_add_preamble(&load_client->output);
}

void load_client_free(load_client_t *load_client)
{
    bytes_free(&load_client->output);
    frame_reader_free(&load_client->reader);
}

static void fail(load_client_t *load_client, const char *why)
{
    load_client->failed = true;
    error_set(&load_client->error, "%s", why);
}

static void plan_input(load_client_t *load_client, int32_t after_frame)
{
    if (load_client->stick_frame <= after_frame) {
        load_client->stick_frame = after_frame + 1 + rng_below(&load_client->rng, STICK_FRAMES_MAX);
    }
    int32_t tick_end = (after_frame / FRAMES_PER_TICK + 1) * FRAMES_PER_TICK;
    input_t *next = &load_client->next;
    next->frame = load_client->confirms ? min_i32(tick_end, load_client->stick_frame)
                                        : load_client->stick_frame;
    next->stick_count = next->frame == load_client->stick_frame;
    next->sticks[0] =
        (next->sticks[0] + next->stick_count * (1 + rng_below(&load_client->rng, 3))) % DIRS;
}

static void time_snapshot(load_client_t *load_client, int32_t frames, micros_t now,
                          lateness_t *lateness)
{
    micros_t late = schedule_take_arrival(&load_client->schedule, frames, now);
    load_client->in_match = true;
    if (lateness) {
        lateness->count++;
        lateness->by_ms[min_i64((late + MILLISECONDS(1) - 1) / MILLISECONDS(1), LATENESS_MS_MAX)]++;
    }
}

/* A keyframe within a turn stands for the snapshots that a held-up server never sent. */
static void time_missed_snapshots(load_client_t *load_client, micros_t now, lateness_t *lateness)
{
    const schedule_t *schedule = &load_client->schedule;
    while (schedule->start != NEVER &&
           schedule->start + frames_duration(schedule->frame + FRAMES_PER_TICK) <= now) {
        time_snapshot(load_client, FRAMES_PER_TICK, now, lateness);
    }
}

static void take_keyframe(load_client_t *load_client, const keyframe_t *keyframe, micros_t now,
                          lateness_t *lateness)
{
    view_t view;
    if (!view_read_keyframe(&view, keyframe)) {
        fail(load_client, "the server sent a broken keyframe");
    }
    if (view.turn != load_client->next.turn && view.frame == 0 &&
        load_client->schedule.start != NEVER) {
        schedule_begin_turn(&load_client->schedule, now);
        /* A turn in a new maze is announced as soon as a worker has made it, for the next tick. */
        load_client->schedule.start += load_client->has_new_maze ? TICK_MICROS : 0;
    } else {
        time_missed_snapshots(load_client, now, lateness);
        load_client->schedule = (schedule_t){view.frame, NEVER};
    }
    load_client->has_new_maze = false;
    load_client->next = (input_t){.turn = view.turn};
    load_client->input_sender.count = 0;
    load_client->stick_frame = view.frame;
}

static void take_room(load_client_t *load_client, const room_info_t *room)
{
    load_client->confirms = !mode_is_real_time(room->settings.mode);
    load_client->has_room = true;
    load_client->has_seen_restart = room->is_restored;
    memcpy(load_client->join.match, room->match, sizeof room->match);
    if (room->state == ROOM_WAITING) {
        load_client->join.match[0] = '\0';
    }
}

static void take_message(load_client_t *load_client, const message_t *message, micros_t now,
                         lateness_t *lateness)
{
    switch (message->type) {
    case MSG_REFUSAL:
        if (message->as.refusal.code == REFUSED_NO_ROOM) {
            load_client->join_due = now + ROOM_RETRY_PERIOD;
        } else if (message->as.refusal.code != REFUSED_SHUTDOWN || !load_client->has_seen_restart) {
            fail(load_client, message->as.refusal.text);
        }
        break;
    case MSG_WELCOME:
        load_client->server_keeps_rooms = message->as.welcome.keeps_rooms;
        break;
    case MSG_RESTARTING:
        load_client->has_seen_restart = true;
        break;
    case MSG_ROOM:
        take_room(load_client, &message->as.room);
        break;
    case MSG_PONG:
        server_clock_take_pong(&load_client->clock, &message->as.pong, now);
        break;
    case MSG_MAZE:
        load_client->has_new_maze = true;
        break;
    case MSG_KEYFRAME:
        take_keyframe(load_client, &message->as.keyframe, now, lateness);
        break;
    case MSG_DELTA:
        time_snapshot(load_client, message->as.delta.frames, now, lateness);
        break;
    case MSG_STATE:
        load_client->next.epoch = message->as.state.epoch;
        load_client->turn_start_ms = message->as.state.turn_start_ms;
        plan_input(load_client, load_client->stick_frame);
        break;
    case MSG_RESULT:
        load_client->results++;
        load_client->next.frame = 0;
        load_client->schedule.start = NEVER;
        if (load_client->join.name_count > 0) {
            message_write(&load_client->output, MSG_REMATCH, NULL);
        }
        break;
    default:
        break;
    }
}

void load_client_receive(load_client_t *load_client, decoder_t *decoder, span_t bytes, micros_t now,
                         lateness_t *lateness)
{
    frame_reader_feed(&load_client->reader, bytes);
    for (read_t read = READ_PREAMBLE; read != READ_MORE && !load_client->failed;) {
        span_t frame;
        error_text_t error = {"the other end is no server for this game"};
        read = frame_reader_next(&load_client->reader, &frame, &error);
        const message_t *message = read == READ_FRAME ? decoder_read(decoder, frame, &error) : NULL;
        if (message) {
            take_message(load_client, message, now, lateness);
        } else if (read != READ_MORE && read != READ_PREAMBLE) {
            fail(load_client, error.text);
        }
    }
}

static micros_t input_due(const load_client_t *load_client)
{
    return load_client->next.frame == 0 || !load_client->clock.known
               ? NEVER
               : server_clock_to_local(&load_client->clock, load_client->turn_start_ms) +
                     frames_duration(load_client->next.frame) -
                     server_clock_lead(&load_client->clock, !load_client->confirms);
}

micros_t load_client_advance(load_client_t *load_client, micros_t now)
{
    if (now >= load_client->join_due) {
        server_clock_ping(&load_client->clock, &load_client->output, now);
        load_client->join_due = NEVER;
        message_write(&load_client->output, MSG_JOIN, &load_client->join);
    }
    while (input_due(load_client) <= now) {
        input_sender_post(&load_client->input_sender, &load_client->next, !load_client->confirms,
                          false, &load_client->output);
        plan_input(load_client, load_client->next.frame);
    }
    server_clock_ping(&load_client->clock, &load_client->output, now);
    return min_i64(input_due(load_client),
                   min_i64(load_client->join_due, load_client->clock.ping_due));
}
