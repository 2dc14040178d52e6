#include "client/tool/external_bot/bot_thread.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <uv.h>

enum { CHECK_NANOS = 100 * 1000 * 1000 };

struct bot_thread {
    external_bot_t *program;
    session_thread_t *link;
    uv_thread_t thread;

    uv_mutex_t lock; /* over all below. The link's lock is never taken inside it. */
    uv_cond_t changed;
    bytes_t question; /* the thread's alone while it is `thinking` */
    bool thinking, forfeited, landing;
    int32_t asked_turn, asked_frame;
    bool asked_for_lure, wants_lures, wants_snapshots;
    int32_t seats;
    dir_t stick;
};

static void ask(bot_thread_t *bot_thread, const maze_t *maze, const view_t *view,
                const observation_t *observation)
{
    bot_thread->question.size = 0;
    bot_protocol_add_state(&bot_thread->question, maze, view, observation, bot_thread->seats,
                           bot_thread->wants_snapshots);
    bot_thread->asked_turn = view->turn;
    bot_thread->asked_frame = view->frame;
    bot_thread->asked_for_lure = observation->self < 0;
    bot_thread->thinking = true;
    uv_cond_signal(&bot_thread->changed);
}

static void think_of_lure(void *context, const maze_t *maze, const view_t *view,
                          const observation_t *observation)
{
    bot_thread_t *bot_thread = context;
    uv_mutex_lock(&bot_thread->lock);
    if (!bot_thread->thinking && !bot_thread->forfeited &&
        bot_protocol_is_due(view, observation, bot_thread->wants_lures)) {
        ask(bot_thread, maze, view, observation);
    }
    uv_mutex_unlock(&bot_thread->lock);
}

static bool steer(void *context, const maze_t *maze, const view_t *view,
                  const observation_t *observation, bool may_wait, dir_t *stick)
{
    bot_thread_t *bot_thread = context;
    uv_mutex_lock(&bot_thread->lock);
    bool is_new = view->turn != bot_thread->asked_turn || view->frame != bot_thread->asked_frame;
    if (view->turn != bot_thread->asked_turn) {
        bot_thread->stick = observation->stick;
    }
    if (is_new && !bot_thread->thinking && !bot_thread->forfeited &&
        bot_protocol_is_due(view, observation, false)) {
        ask(bot_thread, maze, view, observation);
        is_new = false;
    }
    bool ready = is_new || !bot_thread->thinking || !may_wait;
    *stick = ready ? bot_thread->stick : *stick;
    uv_mutex_unlock(&bot_thread->lock);
    return ready;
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
    options->steer = steer;
    options->think_of_lure = think_of_lure;
    options->context = bot_thread;
    return bot_thread;
}

/* It is called with the lock, and gives it up for a moment. */
static void hand_over(bot_thread_t *bot_thread, const program_answer_t *answer)
{
    bool places = bot_thread->asked_for_lure && answer->has_lure;
    int32_t turn = bot_thread->asked_turn;
    lure_order_t order = {bot_thread->asked_frame, answer->lure};
    uv_mutex_unlock(&bot_thread->lock);
    session_t *session = session_thread_lock(bot_thread->link);
    if (places) {
        session_place_lure_at(session, turn, order);
    }
    uv_mutex_lock(&bot_thread->lock);
    bot_thread->stick = answer->stick;
    bot_thread->wants_lures |= answer->wants_lures;
    bot_thread->wants_snapshots |= answer->wants_snapshots;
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
        bool well =
            asked ? program_ask(bot_thread->program, bytes_span(&bot_thread->question), &answer)
                  : program_check(bot_thread->program);
        uv_mutex_lock(&bot_thread->lock);
        bot_thread->forfeited = !well && !bot_thread->landing;
        if (asked) {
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
           (view->turn == bot_thread->asked_turn ? is_over : view->turn > bot_thread->asked_turn);
}

bool bot_thread_follow(bot_thread_t *bot_thread, const scene_t *scene)
{
    uv_mutex_lock(&bot_thread->lock);
    bot_thread->seats = scene->room.seat_count;
    /* A server does not wait, so a program that never answers could outlast a short match. */
    if (has_missed_its_turn(bot_thread, scene)) {
        program_end_start_up(bot_thread->program);
    }
    bool well = !bot_thread->forfeited;
    uv_mutex_unlock(&bot_thread->lock);
    return well;
}

const char *bot_thread_stop(bot_thread_t *bot_thread)
{
    uv_mutex_lock(&bot_thread->lock);
    bot_thread->landing = true;
    if (bot_thread->thinking) {
        program_interrupt(bot_thread->program);
    }
    uv_cond_signal(&bot_thread->changed);
    uv_mutex_unlock(&bot_thread->lock);
    uv_thread_join(&bot_thread->thread);
    return bot_thread->forfeited ? program_fault(bot_thread->program) : NULL;
}

void bot_thread_destroy(bot_thread_t *bot_thread)
{
    uv_cond_destroy(&bot_thread->changed);
    uv_mutex_destroy(&bot_thread->lock);
    bytes_free(&bot_thread->question);
    free(bot_thread);
}
