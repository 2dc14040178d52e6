#include "server/core/lobby/set_up.h"

#include "base/alloc.h"
#include "server/core/lobby/heavy_rooms.h"
#include "server/core/net/work.h"
#include "server/core/room/room_commands.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A client that has had no answer for four seconds gives up. */
#define PATIENCE MILLISECONDS(2500)

typedef struct {
    user_job_t base;
    net_t *net;
    layout_t layout;
    set_up_retry_fn *retry; /* NULL until it is submitted */
    void *request;
} set_up_job_t;

static void run(job_t *job)
{
    layout_make(&((set_up_job_t *)job)->layout);
}

static void on_done(job_t *job, micros_t now)
{
    set_up_job_t *set_up = (set_up_job_t *)job;
    user_t *user = set_up->base.user;
    work_count_set_up(set_up->net, job);
    if (user && !user->peer.closing) {
        set_up->retry(user, set_up->request, bytes_span(&set_up->layout.text), now);
    }
    if (user && user->job == &set_up->base) {
        user->job = NULL;
    }
    layout_free(&set_up->layout);
    free(set_up->request);
    free(set_up);
}

/* Moves the layout into a job, which is not submitted yet. */
static void make_job(user_t *user, layout_t *layout)
{
    set_up_job_t *set_up = alloc_zeroed(1, sizeof *set_up);
    set_up->base.job = (job_t){.run = run, .done = on_done, .is_long = true, .patience = PATIENCE};
    set_up->base.user = user;
    set_up->net = user->peer.net;
    set_up->layout = *layout;
    *layout = (layout_t){0};
    user->job = &set_up->base;
}

bool set_up_is_wanted(const user_t *user)
{
    return user->job && !((const set_up_job_t *)user->job)->retry;
}

void set_up_submit(user_t *user, set_up_retry_fn *retry, const void *request, size_t size)
{
    assert(set_up_is_wanted(user));
    set_up_job_t *set_up = (set_up_job_t *)user->job;
    set_up->retry = retry;
    set_up->request = memcpy(alloc_zeroed(1, size), request, size);
    work_submit(set_up->net, user->peer.ip_usage, &set_up->base.job);
}

static set_up_outcome_t apply(user_t *user, room_t *room, layout_t *layout, error_text_t *error)
{
    if (memory_account_has_failed(layout->memory)) {
        net_count_refusal(user->peer.net, REASON_MEMORY);
        *error = layout->error;
        return SET_UP_OVER_LIMIT;
    }
    if (!room_apply_layout(room, layout, error)) {
        return SET_UP_WRONG;
    }
    room_table_charge(room, user->peer.ip_usage);
    return SET_UP_DONE;
}

static set_up_outcome_t carry_out(user_t *user, room_t *room, layout_t *layout, error_text_t *error)
{
    net_t *net = user->peer.net;
    set_up_job_t *finished = (set_up_job_t *)user->job;
    int32_t mode = layout->settings.mode;
    if (!heavy_rooms_have_place(room, &user->member, mode, error)) {
        return SET_UP_OVER_LIMIT;
    }
    layout_charge(layout, room_table_memory_of(ROOM_ENTRY(room)->table, user->peer.ip_usage));
    if (layout_is_quick(layout)) {
        layout_make(layout);
        return apply(user, room, layout, error);
    }
    if (finished && !finished->base.job.has_run) {
        work_note_throttling(net);
        error_set(error, "too many mazes of your address are waiting for the server's CPU; try "
                         "again in a moment");
        return SET_UP_OVER_LIMIT;
    }
    if (finished && layout_reuse(layout, &finished->layout)) {
        return apply(user, room, layout, error);
    }
    if (!work_may_begin(net, user->peer.ip_usage, error)) {
        work_note_throttling(net);
        return SET_UP_OVER_LIMIT;
    }
    if (!heavy_rooms_afford_maze(room, &user->member, mode, error)) {
        return SET_UP_OVER_LIMIT;
    }
    make_job(user, layout);
    return SET_UP_NOT_YET;
}

set_up_outcome_t set_up_for_join(user_t *user, room_t *room, const join_t *join,
                                 error_text_t *error)
{
    layout_t layout = {0};
    set_up_outcome_t outcome =
        room_plan_set_up(room, &join->settings, join->maze_text, &layout, error)
            ? carry_out(user, room, &layout, error)
            : SET_UP_WRONG;
    layout_free(&layout);
    return outcome;
}

static void retry_command(user_t *user, void *request, span_t maze_text, micros_t now)
{
    message_t *message = request;
    if (message->type == MSG_CHOOSE_MAZE) {
        message->as.choose_maze.text = maze_text;
    }
    if (user->member.room && user->member.seat_count > 0) {
        set_up_take_command(user, message, now);
    }
}

static bool plan_command(const room_t *room, const message_t *message, layout_t *layout,
                         error_text_t *error)
{
    const choose_maze_t *choice = &message->as.choose_maze;
    return message->type == MSG_CHOOSE_MAZE
               ? room_plan_maze(room, choice->name, choice->text, layout, error)
               : room_plan_set_up(room, &message->as.settings, (span_t){0}, layout, error);
}

void set_up_take_command(user_t *user, const message_t *message, micros_t now)
{
    room_t *room = user->member.room;
    error_text_t error;
    layout_t layout = {0};
    set_up_outcome_t outcome =
        room_commands_may_change(room, &error) && plan_command(room, message, &layout, &error)
            ? carry_out(user, room, &layout, &error)
            : SET_UP_WRONG;
    layout_free(&layout);
    if (outcome == SET_UP_DONE) {
        room_commands_note_change(room, &user->member);
        room_table_follow_up(room, now);
    } else if (outcome == SET_UP_NOT_YET) {
        set_up_submit(user, retry_command, message, sizeof *message);
    } else {
        peer_notify(&user->peer, error.text);
    }
}
