#include "client/core/predictor.h"

#include "base/alloc.h"
#include "protocol/state_message.h"
#include "view/capture.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define PACE_JUMP_MIN MILLISECONDS(500)

enum {
    PACE_TIME_PER_CHANGE = 12, /* the game runs up to 8% fast or slow to get back in step */
    SMOOTHED_PIXELS_MAX = 32,
    RESEND_AFTER_FRAMES = FRAMES_PER_SECOND,
};

static const float OFFSET_KEPT_PER_FRAME = 0.8F;

/* A dot is shown when it is first seen to go. Anything else waits for the server in real-time play,
 * where another player's move may undo it. A lure is placed only in frames that the server sends.
 */
static bool should_show(const predictor_t *predictor, const turn_t *turn, event_t event)
{
    if (event.kind == EVENT_DOT || event.kind == EVENT_PELLET || event.kind == EVENT_LURE_PLACED) {
        return true;
    }
    return predictor->real_time ? turn == &predictor->confirmed
                                : turn->frame > predictor->announced_frame;
}

static void run_frame(predictor_t *predictor, turn_t *turn, const turn_input_t *input,
                      shown_events_t *shown)
{
    events_t events;
    turn_step(predictor->map, turn, input, &events);
    if (events.count > 0) {
        view_t view;
        view_capture(predictor->map, turn, &view);
        for (int32_t i = 0; i < events.count; i++) {
            if (should_show(predictor, turn, events.items[i])) {
                show_event(shown, events.items[i], &view);
            }
        }
    }
    predictor->announced_frame = max_i32(predictor->announced_frame, turn->frame);
}

static turn_input_t guess_input(const predictor_t *predictor, const turn_t *turn,
                                const local_players_t *local_players)
{
    turn_input_t input = turn_held_input(turn);
    input.skip_hits = predictor->real_time;
    for (int32_t i = 0; i < local_players->count; i++) {
        if (turn_seat_actor(turn, local_players->seats[i]) >= 0) {
            input.sticks[local_players->seats[i]] = local_players->sticks[i];
        }
    }
    return input;
}

static size_t history_row(int32_t frame)
{
    return (size_t)frame % (PREDICTION_FRAMES_MAX + 1);
}

static void run_remembered_frame(predictor_t *predictor, shown_events_t *shown)
{
    local_players_t local_players = predictor->sent;
    for (int32_t i = 0; i < local_players.count; i++) {
        local_players.sticks[i] =
            predictor->history[history_row(predictor->predicted.frame + 1)][i];
    }
    turn_input_t input = guess_input(predictor, &predictor->predicted, &local_players);
    run_frame(predictor, &predictor->predicted, &input, shown);
}

static void note_corrections(predictor_t *predictor, const actor_t before[ACTORS_MAX])
{
    actor_t after[ACTORS_MAX];
    turn_actors(predictor->map, &predictor->predicted, after);
    bool any = false;
    bool own = false;
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        int32_t dx = before[actor].at.x - after[actor].at.x;
        int32_t dy = before[actor].at.y - after[actor].at.y;
        any |= dx || dy;
        own |= (dx || dy) && local_players_have(&predictor->sent, after[actor].seat);
        point_t *offset = &predictor->offsets[actor];
        bool near = abs(dx) + abs(dy) <= SMOOTHED_PIXELS_MAX;
        *offset = near ? (point_t){offset->x + (float)dx, offset->y + (float)dy} : (point_t){0, 0};
    }
    predictor->corrections += any;
    predictor->own_corrections += own;
}

static void predict_again(predictor_t *predictor, shown_events_t *shown)
{
    actor_t before[ACTORS_MAX];
    turn_actors(predictor->map, &predictor->predicted, before);
    int32_t frame = predictor->predicted.frame;
    turn_copy(&predictor->predicted, &predictor->confirmed);
    while (predictor->predicted.frame < frame && !turn_is_over(&predictor->predicted)) {
        run_remembered_frame(predictor, shown);
    }
    if (predictor->predicted.frame == frame) {
        note_corrections(predictor, before);
    }
}

static bool matches_view(const sim_map_t *map, const turn_t *turn, const view_t *view)
{
    view_t own;
    view_capture(map, turn, &own);
    return memcmp(&own, view, sizeof own) == 0;
}

void predictor_forget_map(predictor_t *predictor)
{
    world_destroy(predictor->confirmed.world);
    world_destroy(predictor->predicted.world);
    world_destroy(predictor->spare_world);
    free(predictor->motions);
    predictor->confirmed.world = predictor->predicted.world = predictor->spare_world = NULL;
    predictor->motions = NULL;
    predictor->active = false;
}

static void provide_worlds(predictor_t *predictor, const maze_t *maze)
{
    if (maze->terrain != TERRAIN_BOARD && !predictor->spare_world) {
        predictor->confirmed.world = world_create(maze);
        predictor->predicted.world = world_create(maze);
        predictor->spare_world = world_create(maze);
        predictor->motions = alloc_zeroed(1, sizeof *predictor->motions);
    }
}

bool predictor_load(predictor_t *predictor, const sim_map_t *map, const state_t *state,
                    const view_t *view, const local_players_t *local_players, bool real_time,
                    shown_events_t *shown)
{
    provide_worlds(predictor, map->maze);
    turn_t turn = {.world = predictor->spare_world};
    if (!state_read(map, &turn, state) || !matches_view(map, &turn, view)) {
        predictor->active = false;
        return false;
    }
    if (predictor->active && predictor->epoch == state->epoch &&
        predictor->confirmed.number == turn.number && predictor->confirmed.frame <= turn.frame) {
        turn_copy(&predictor->confirmed, &turn);
        predict_again(predictor, shown);
        return true;
    }
    *predictor = (predictor_t){
        .active = true,
        .map = map,
        .real_time = real_time,
        .epoch = state->epoch,
        .confirmed.world = predictor->confirmed.world,
        .predicted.world = predictor->predicted.world,
        .spare_world = predictor->spare_world,
        .motions = predictor->motions,
        .sent = *local_players,
        .turn_start_ms = state->turn_start_ms,
        .paced = NEVER,
        .announced_frame = turn.frame,
        .corrections = predictor->corrections,
        .own_corrections = predictor->own_corrections,
    };
    turn_copy(&predictor->confirmed, &turn);
    turn_copy(&predictor->predicted, &turn);
    for (int32_t i = 0; i < local_players->count; i++) {
        predictor->sent.sticks[i] = turn.sticks[local_players->seats[i]];
    }
    return true;
}

/* An input that the server refused would otherwise leave the stick wrong until the next key. */
static void notice_lost_input(predictor_t *predictor)
{
    if (predictor->confirmed.frame > predictor->sent_frame + RESEND_AFTER_FRAMES) {
        for (int32_t i = 0; i < predictor->sent.count; i++) {
            predictor->sent.sticks[i] = predictor->confirmed.sticks[predictor->sent.seats[i]];
        }
    }
}

bool predictor_sync(predictor_t *predictor, const sync_t *sync, int32_t frame,
                    shown_events_t *shown)
{
    turn_t *turn = &predictor->confirmed;
    int32_t next = 0;
    int32_t next_lure = 0;
    for (int32_t offset = 0; offset < SYNC_FRAMES_MAX && turn->frame < frame && !turn_is_over(turn);
         offset++) {
        turn_input_t input = turn_held_input(turn);
        for (; next < sync->input_count && sync->inputs[next] < sync_input(offset + 1, 0, 0);
             next++) {
            int32_t seat = sync->inputs[next] / STICKS % SEATS_MAX;
            input.sticks[seat] = (dir_t)(sync->inputs[next] % STICKS);
        }
        if (next_lure < sync->lure_count && sync->lures[next_lure] / LURE_CODES == offset) {
            input.lure = lure_of_code(sync->lures[next_lure++] % LURE_CODES, turn->frame + 1);
        }
        input.earns_lure = sync->earned_lure_frame == turn->frame + 1;
        run_frame(predictor, turn, &input, shown);
    }
    notice_lost_input(predictor);
    predict_again(predictor, shown);
    return sync_hash(predictor->map, turn) == sync->hash;
}

/* The client runs ahead of the server's clock, so that its inputs are there when they are due. */
void predictor_pace(predictor_t *predictor, const server_clock_t *clock, micros_t now)
{
    micros_t wanted = server_clock_to_local(clock, predictor->turn_start_ms) -
                      server_clock_lead(clock, predictor->real_time);
    micros_t off = wanted - predictor->turn_start;
    if (predictor->paced == NEVER || llabs(off) > PACE_JUMP_MIN) {
        predictor->turn_start = wanted;
    } else {
        micros_t most = (now - predictor->paced) / PACE_TIME_PER_CHANGE;
        predictor->turn_start += max_i64(-most, min_i64(off, most));
    }
    predictor->paced = now;
}

micros_t predictor_due(const predictor_t *predictor)
{
    const turn_t *turn = &predictor->predicted;
    if (turn_is_over(turn) || turn->frame - predictor->confirmed.frame >= PREDICTION_FRAMES_MAX) {
        return NEVER;
    }
    return predictor->turn_start + frames_duration(turn->frame + 1);
}

void predictor_step(predictor_t *predictor, const local_players_t *local_players, bytes_t *out,
                    shown_events_t *shown)
{
    const turn_t *turn = &predictor->predicted;
    assert(predictor_due(predictor) != NEVER); /* or the history would be overwritten */
    input_t input = {.epoch = predictor->epoch, .turn = turn->number, .frame = turn->frame + 1};
    for (int32_t i = 0; i < local_players->count; i++) {
        bool steers = turn_seat_actor(turn, local_players->seats[i]) >= 0;
        dir_t stick = steers ? local_players->sticks[i] : DIR_NONE;
        if (stick != predictor->sent.sticks[i]) {
            input.stick_count = local_players->count;
            predictor->sent_frame = input.frame;
        }
        input.sticks[i] = predictor->sent.sticks[i] = stick;
        predictor->history[history_row(input.frame)][i] = (uint8_t)stick;
    }
    run_remembered_frame(predictor, shown);
    if (predictor->motions && throng_is_sampled_at(turn->frame)) {
        throng_sample_advance(predictor->motions, turn, NULL);
    }
    input_sender_post(&predictor->input_sender, &input, predictor->real_time, turn_is_over(turn),
                      out);
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        predictor->offsets[actor].x *= OFFSET_KEPT_PER_FRAME;
        predictor->offsets[actor].y *= OFFSET_KEPT_PER_FRAME;
    }
}

void predictor_confirm(predictor_t *predictor, bytes_t *out)
{
    const turn_t *turn = &predictor->predicted;
    if (predictor->active && turn->frame > 0) {
        input_sender_flush(&predictor->input_sender, out);
        message_write(
            out, MSG_INPUT,
            &(input_t){.epoch = predictor->epoch, .turn = turn->number, .frame = turn->frame});
    }
}

/* A hero who is pausing after a dot, or a ghost between tiles, cannot turn yet. It is drawn facing
 * the new way. */
static void face_sticks(const predictor_t *predictor, const local_players_t *local_players,
                        view_t *view)
{
    for (int32_t i = 0; i < local_players->count && view->phase == PHASE_PLAY; i++) {
        int32_t index = turn_seat_actor(&predictor->predicted, local_players->seats[i]);
        if (index < 0 || view->actors[index].look == LOOK_DYING) {
            continue;
        }
        actor_t *actor = &view->actors[index];
        uint32_t exits = maze_exits(predictor->map->maze, pixel_tile(actor->at));
        if (dir_bit(local_players->sticks[i]) & (index < FIRST_GHOST ? exits : ~0U)) {
            actor->dir = local_players->sticks[i];
        }
    }
}

void predictor_show(const predictor_t *predictor, const local_players_t *local_players,
                    micros_t now, scene_t *scene)
{
    const turn_t *turn = &predictor->predicted;
    view_t view;
    view_capture(predictor->map, turn, &view);
    face_sticks(predictor, local_players, &view);

    /* The frame under way is run on a copy, with the keys as they are this instant. */
    turn_t next = {.world = predictor->spare_world};
    turn_copy(&next, turn);
    float fraction = 0;
    micros_t due = predictor_due(predictor);
    if (due - frames_duration(1) <= now) {
        events_t unseen;
        turn_input_t input = guess_input(predictor, turn, local_players);
        turn_step(predictor->map, &next, &input, &unseen);
        fraction = 1 - (float)max_i64(0, due - now) / (float)frames_duration(1);
    }
    actor_t actors[ACTORS_MAX];
    turn_actors(predictor->map, &next, actors);
    show_view(scene, &view, actors, fraction);
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        scene->points[actor].x += predictor->offsets[actor].x;
        scene->points[actor].y += predictor->offsets[actor].y;
    }
    if (turn_has_throng(turn)) {
        throng_t throngs[2];
        turn_throng(turn, &throngs[0]);
        turn_throng(&next, &throngs[1]);
        show_throng_exactly(scene, &throngs[0], &throngs[1], fraction, predictor->motions);
    }
    scene->net.buffer_ms = 0;
}
