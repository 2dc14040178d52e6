#include "client/tool/program/pilot.h"

#include "base/alloc.h"
#include "client/tool/program/dialogue.h"

#include <stdlib.h>
#include <uv.h>

enum { CHECK_NANOS = 100 * 1000 * 1000 };

struct pilot {
    program_t *program;
    link_t *link;
    uv_thread_t thread;

    uv_mutex_t lock; /* over all below. The link's lock is never taken inside it. */
    uv_cond_t changed;
    bytes_t question; /* the thread's alone while it is `thinking` */
    bool thinking, forfeited, landing;
    int32_t asked_turn, asked_frame;
    int32_t seats;
    dir_t stick;
};

static bool steer(void *context, const maze_t *maze, const view_t *view, const sight_t *sight,
                  bool may_wait, dir_t *stick)
{
    pilot_t *pilot = context;
    uv_mutex_lock(&pilot->lock);
    bool is_new = view->turn != pilot->asked_turn || view->frame != pilot->asked_frame;
    if (view->turn != pilot->asked_turn) {
        pilot->stick = sight->stick;
    }
    if (is_new && !pilot->thinking && !pilot->forfeited && dialogue_is_due(view, sight)) {
        pilot->question.size = 0;
        dialogue_add_state(&pilot->question, maze, view, sight, pilot->seats);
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

pilot_t *pilot_create(program_t *program, session_options_t *options)
{
    pilot_t *pilot = alloc_zeroed(1, sizeof *pilot);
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
    pilot_t *pilot = context;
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
            link_lock(pilot->link);
            link_unlock(pilot->link); /* which wakes it */
            uv_mutex_lock(&pilot->lock);
        }
        if (!pilot->thinking && !pilot->landing) {
            uv_cond_timedwait(&pilot->changed, &pilot->lock, CHECK_NANOS);
        }
    }
    uv_mutex_unlock(&pilot->lock);
}

void pilot_take_off(pilot_t *pilot, link_t *link)
{
    pilot->link = link;
    if (uv_thread_create(&pilot->thread, think, pilot) != 0) {
        abort(); /* as the link does */
    }
}

static bool has_missed_its_turn(const pilot_t *pilot, const scene_t *scene)
{
    const view_t *view = &scene->view;
    bool is_over = view->phase == PHASE_TIME_UP || view->phase == PHASE_CLEARED;
    return pilot->thinking && scene->has_view &&
           (view->turn == pilot->asked_turn ? is_over : view->turn > pilot->asked_turn);
}

bool pilot_follow(pilot_t *pilot, const scene_t *scene)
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

const char *pilot_land(pilot_t *pilot)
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

void pilot_destroy(pilot_t *pilot)
{
    uv_cond_destroy(&pilot->changed);
    uv_mutex_destroy(&pilot->lock);
    bytes_free(&pilot->question);
    free(pilot);
}
