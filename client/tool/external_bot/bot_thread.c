#include "client/tool/external_bot/bot_thread.h"

#include "base/alloc.h"
#include "client/tool/external_bot/dialogue.h"

#include <stdlib.h>
#include <uv.h>

enum { CHECK_NANOS = 100 * 1000 * 1000 };

struct bot_thread {
    external_bot_t *program;
    session_thread_t *link;
    uv_thread_t thread;

    uv_mutex_t lock; /* over all below. The link's lock is never taken inside it. */
    uv_cond_t changed;
    dialogue_t dialogue; /* its line is the thread's alone while it is `thinking` */
    bool thinking, forfeited, landing;
    bool asked_for_lure;
    dir_t stick;
};

static bool is_free(const bot_thread_t *bot_thread)
{
    return !bot_thread->thinking && !bot_thread->forfeited && !bot_thread->landing;
}

static void ask(bot_thread_t *bot_thread, const maze_t *maze, const view_t *view,
                const observation_t *observation)
{
    dialogue_ask(&bot_thread->dialogue, maze, view, observation);
    bot_thread->asked_for_lure = observation->self < 0;
    bot_thread->thinking = true;
    uv_cond_signal(&bot_thread->changed);
}

static void think_of_lure(void *context, const maze_t *maze, const view_t *view,
                          const observation_t *observation)
{
    bot_thread_t *bot_thread = context;
    uv_mutex_lock(&bot_thread->lock);
    if (is_free(bot_thread) &&
        bot_protocol_is_due(view, observation, bot_thread->dialogue.wants_lures)) {
        ask(bot_thread, maze, view, observation);
    }
    uv_mutex_unlock(&bot_thread->lock);
}

static bool steer(void *context, const maze_t *maze, const view_t *view,
                  const observation_t *observation, bool may_wait, dir_t *stick)
{
    bot_thread_t *bot_thread = context;
    uv_mutex_lock(&bot_thread->lock);
    bool is_new =
        view->turn != bot_thread->dialogue.turn || view->frame != bot_thread->dialogue.frame;
    if (view->turn != bot_thread->dialogue.turn) {
        bot_thread->stick = observation->stick;
    }
    if (is_new && is_free(bot_thread) && bot_protocol_is_due(view, observation, false)) {
        ask(bot_thread, maze, view, observation);
        is_new = false;
    }
    bool ready = is_new || !bot_thread->thinking || !may_wait;
    *stick = ready ? bot_thread->stick : *stick;
    uv_mutex_unlock(&bot_thread->lock);
    return ready;
}

static void take_event(void *context, const scene_event_t *event)
{
    bot_thread_t *bot_thread = context;
    uv_mutex_lock(&bot_thread->lock);
    dialogue_add_event(&bot_thread->dialogue, event);
    uv_mutex_unlock(&bot_thread->lock);
}

bot_thread_t *bot_thread_create(external_bot_t *program, session_options_t *options)
{
    bot_thread_t *bot_thread = alloc_zeroed(1, sizeof *bot_thread);
    bot_thread->program = program;
    bot_thread->stick = DIR_NONE;
    if (uv_mutex_init(&bot_thread->lock) != 0 || uv_cond_init(&bot_thread->changed) != 0) {
        abort();
    }
    options->pilot = BOT_NORMAL;
    options->on_event = take_event;
    options->steer = steer;
    options->think_of_lure = think_of_lure;
    options->context = bot_thread;
    return bot_thread;
}

/* It is called with the lock, and gives it up for a moment. */
static void hand_over(bot_thread_t *bot_thread, const program_answer_t *answer)
{
    bool places = bot_thread->asked_for_lure && answer->has_lure;
    int32_t turn = bot_thread->dialogue.turn;
    lure_order_t order = {bot_thread->dialogue.frame, answer->lure};
    uv_mutex_unlock(&bot_thread->lock);
    session_t *session = session_thread_lock(bot_thread->link);
    if (places) {
        session_place_lure_at(session, turn, order);
    }
    uv_mutex_lock(&bot_thread->lock);
    bot_thread->stick = answer->stick;
    dialogue_take_answer(&bot_thread->dialogue, answer);
    bot_thread->thinking = false;
    uv_mutex_unlock(&bot_thread->lock);
    session_thread_unlock(bot_thread->link); /* which wakes it */
    uv_mutex_lock(&bot_thread->lock);
}

static void think(void *context)
{
    bot_thread_t *bot_thread = context;
    uv_mutex_lock(&bot_thread->lock);
    while (!bot_thread->landing && !bot_thread->forfeited) {
        bool asked = bot_thread->thinking;
        program_answer_t answer = {.stick = DIR_NONE};
        uv_mutex_unlock(&bot_thread->lock);
        bool well = asked ? program_ask(bot_thread->program, bytes_span(&bot_thread->dialogue.line),
                                        &answer)
                          : program_check(bot_thread->program);
        uv_mutex_lock(&bot_thread->lock);
        bot_thread->forfeited = !well && !bot_thread->landing;
        if (asked && !bot_thread->landing) {
            hand_over(bot_thread, &answer);
        }
        if (!bot_thread->thinking && !bot_thread->landing) {
            uv_cond_timedwait(&bot_thread->changed, &bot_thread->lock, CHECK_NANOS);
        }
    }
    uv_mutex_unlock(&bot_thread->lock);
}

void bot_thread_start(bot_thread_t *bot_thread, session_thread_t *link)
{
    bot_thread->link = link;
    if (uv_thread_create(&bot_thread->thread, think, bot_thread) != 0) {
        abort(); /* as the link does */
    }
}

static bool has_missed_its_turn(const bot_thread_t *bot_thread, const scene_t *scene)
{
    const view_t *view = &scene->view;
    bool is_over = view->phase == PHASE_TIME_UP || view->phase == PHASE_CLEARED;
    return bot_thread->thinking && scene->has_view &&
           (view->turn == bot_thread->dialogue.turn ? is_over
                                                    : view->turn > bot_thread->dialogue.turn);
}

bool bot_thread_follow(bot_thread_t *bot_thread, const scene_t *scene)
{
    uv_mutex_lock(&bot_thread->lock);
    bot_thread->dialogue.seats = scene->room.seat_count;
    /* A server does not wait, so a program that never answers could outlast a short match. */
    if (has_missed_its_turn(bot_thread, scene)) {
        program_end_start_up(bot_thread->program);
    }
    bool well = !bot_thread->forfeited;
    uv_mutex_unlock(&bot_thread->lock);
    return well;
}

const char *bot_thread_stop(bot_thread_t *bot_thread, const scene_t *scene)
{
    uv_mutex_lock(&bot_thread->lock);
    bot_thread->landing = true;
    if (bot_thread->thinking) {
        program_interrupt(bot_thread->program);
    }
    uv_cond_signal(&bot_thread->changed);
    uv_mutex_unlock(&bot_thread->lock);
    uv_thread_join(&bot_thread->thread);
    if (scene->has_result) {
        bytes_t last_state = {0};
        uv_mutex_lock(&bot_thread->lock);
        dialogue_add_last_state(&bot_thread->dialogue, &scene->result, &last_state);
        uv_mutex_unlock(&bot_thread->lock);
        program_tell_result(bot_thread->program, bytes_span(&last_state));
        bytes_free(&last_state);
    }
    return bot_thread->forfeited ? program_fault(bot_thread->program) : NULL;
}

span_t bot_thread_annotations(const bot_thread_t *bot_thread)
{
    return bytes_span(&bot_thread->dialogue.log.bytes);
}

void bot_thread_destroy(bot_thread_t *bot_thread)
{
    uv_cond_destroy(&bot_thread->changed);
    uv_mutex_destroy(&bot_thread->lock);
    dialogue_free(&bot_thread->dialogue);
    free(bot_thread);
}
