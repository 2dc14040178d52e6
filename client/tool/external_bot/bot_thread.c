#include "client/tool/external_bot/bot_thread.h"

#include "base/alloc.h"
#include "client/tool/external_bot/bot_protocol.h"

#include <stdlib.h>
#include <uv.h>

enum { CHECK_NANOS = 100 * 1000 * 1000 };

struct pilot {
    program_t *program;
    session_thread_t *link;
    uv_thread_t thread;

    uv_mutex_t lock; /* over all below. The link's lock is never taken inside it. */
    uv_cond_t changed;
    bytes_t question; /* the thread's alone while it is `thinking` */
    bool thinking, forfeited, landing;
    int32_t asked_turn, asked_frame;
    int32_t seats;
    dir_t stick;
};

static bool steer(void *context, const maze_t *maze, const view_t *view,
                  const observation_t *observation, bool may_wait, dir_t *stick)
{
    bot_thread_t *pilot = context;
    uv_mutex_lock(&pilot->lock);
    bool is_new = view->turn != pilot->asked_turn || view->frame != pilot->asked_frame;
    if (view->turn != pilot->asked_turn) {
        pilot->stick = observation->stick;
    }
    if (is_new && !pilot->thinking && !pilot->forfeited && bot_protocol_is_due(view, observation)) {
        pilot->question.size = 0;
        bot_protocol_add_state(&pilot->question, maze, view, observation, pilot->seats);
        pilot->asked_turn = view->turn;
        pilot->asked_frame = view->frame;
        pilot->thinking = true;
        is_new = false;
        uv_cond_signal(&pilot->changed);
    }
    bool ready = is_new || !pilot->thinking || !may_wait;
    *stick = ready ? pilot->stick : *stick;
    uv_mutex_unlock(&pilot->lock);
    return ready;
}

bot_thread_t *bot_thread_create(program_t *program, session_options_t *options)
{
    bot_thread_t *pilot = alloc_zeroed(1, sizeof *pilot);
    pilot->program = program;
    pilot->stick = DIR_NONE;
    if (uv_mutex_init(&pilot->lock) != 0 || uv_cond_init(&pilot->changed) != 0) {
        abort();
    }
    options->pilot = BOT_NORMAL;
    options->steer = steer;
    options->context = pilot;
    return pilot;
}

static void think(void *context)
{
    bot_thread_t *pilot = context;
    uv_mutex_lock(&pilot->lock);
    while (!pilot->landing && !pilot->forfeited) {
        bool asked = pilot->thinking;
        dir_t stick = DIR_NONE;
        uv_mutex_unlock(&pilot->lock);
        bool well = asked ? program_ask(pilot->program, bytes_span(&pilot->question), &stick)
                          : program_check(pilot->program);
        uv_mutex_lock(&pilot->lock);
        pilot->forfeited = !well && !pilot->landing;
        if (asked) {
            pilot->stick = stick;
            pilot->thinking = false;
            uv_mutex_unlock(&pilot->lock);
            session_thread_lock(pilot->link);
            session_thread_unlock(pilot->link); /* which wakes it */
            uv_mutex_lock(&pilot->lock);
        }
        if (!pilot->thinking && !pilot->landing) {
            uv_cond_timedwait(&pilot->changed, &pilot->lock, CHECK_NANOS);
        }
    }
    uv_mutex_unlock(&pilot->lock);
}

void bot_thread_take_off(bot_thread_t *pilot, session_thread_t *link)
{
    pilot->link = link;
    if (uv_thread_create(&pilot->thread, think, pilot) != 0) {
        abort(); /* as the link does */
    }
}

static bool has_missed_its_turn(const bot_thread_t *pilot, const scene_t *scene)
{
    const view_t *view = &scene->view;
    bool is_over = view->phase == PHASE_TIME_UP || view->phase == PHASE_CLEARED;
    return pilot->thinking && scene->has_view &&
           (view->turn == pilot->asked_turn ? is_over : view->turn > pilot->asked_turn);
}

bool bot_thread_follow(bot_thread_t *pilot, const scene_t *scene)
{
    uv_mutex_lock(&pilot->lock);
    pilot->seats = scene->room.seat_count;
    /* A server does not wait, so a program that never answers could outlast a short match. */
    if (has_missed_its_turn(pilot, scene)) {
        program_end_start_up(pilot->program);
    }
    bool well = !pilot->forfeited;
    uv_mutex_unlock(&pilot->lock);
    return well;
}

const char *bot_thread_land(bot_thread_t *pilot)
{
    uv_mutex_lock(&pilot->lock);
    pilot->landing = true;
    if (pilot->thinking) {
        program_interrupt(pilot->program);
    }
    uv_cond_signal(&pilot->changed);
    uv_mutex_unlock(&pilot->lock);
    uv_thread_join(&pilot->thread);
    return pilot->forfeited ? program_fault(pilot->program) : NULL;
}

void bot_thread_destroy(bot_thread_t *pilot)
{
    uv_cond_destroy(&pilot->changed);
    uv_mutex_destroy(&pilot->lock);
    bytes_free(&pilot->question);
    free(pilot);
}
