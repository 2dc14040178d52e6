#include "server/core/room/match_runner.h"

#include "base/alloc.h"
#include "base/text.h"
#include "server/core/room/broadcast.h"
#include "view/capture.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A server that was held up for longer than this pauses its matches, as nobody could play. */
#define HICCUP_MAX SECONDS(1)

/* A job cannot be interrupted, so a match that is behind catches up in steps. */
enum { JOB_FRAMES_MAX = 3 * FRAMES_PER_TICK };

struct runner_job {
    job_t job;
    room_t *room; /* NULL once it has let the runner go, which is then the job's to free */
    match_runner_t *runner;
    int32_t lure_count;    /* in the queue when it was copied */
    bool is_void;          /* its frames were taken back */
    micros_t resume_delay; /* of a runner_resume() that has waited for it */
    throng_sample_t throng;
    frames_t frames;
};

static turn_t *turn_of(const room_t *room)
{
    return &room->runner->match->turn;
}

static bool is_real_time(const room_t *room)
{
    return mode_is_real_time(room->info.settings.mode);
}

static int32_t clock_frame(const match_runner_t *runner, micros_t now)
{
    return now < runner->turn_start ? 0 : frames_in(now - runner->turn_start);
}

bool runner_is_steered_by(const room_t *room, const room_member_t *member)
{
    for (int32_t i = 0; i < member->seat_count; i++) {
        if (turn_seat_actor(turn_of(room), member->seats[i]) >= 0) {
            return true;
        }
    }
    return false;
}

/* The seat whose turn it is. NULL in real-time modes, and if no connection has that seat. */
static seat_t *mover_seat(room_t *room)
{
    seat_t *seat = &room->seats[turn_of(room)->actor_seats[0]];
    return !is_real_time(room) && seat->member ? seat : NULL;
}

static bool is_mover(room_t *room, const room_member_t *member)
{
    return mover_seat(room) && mover_seat(room)->member == member;
}

int32_t runner_frames_played(const room_t *room)
{
    const turn_t *turn = turn_of(room);
    int32_t last = phase_ends_turn(turn->phase) ? turn->phase_start : turn->frame;
    return room->runner->earlier_play + max_i32(0, last - COUNTDOWN_FRAMES);
}

static void forget_silence(match_runner_t *runner)
{
    free(runner->last_heard);
    runner->last_heard = NULL;
}

static void report_frame(const room_t *room, const view_t *view)
{
    if (room->config->on_frame) {
        room->config->on_frame(room->config->context, room->info.name, view);
    }
}

/* Sends everyone the turn as it now stands, and forgets the inputs that were queued. */
static void restart(room_t *room)
{
    match_runner_t *runner = room->runner;
    const turn_t *turn = turn_of(room);
    view_capture(&runner->match->map, turn, &runner->view);
    if (runner->throng) {
        throng_sample_begin(runner->throng, turn);
    }
    report_frame(room, &runner->view);
    runner->lures.count = 0;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        room_member_t *member = room->seats[seat].member;
        if (member) {
            member->input_queue.epoch = room->epoch;
            member->tracking = false;
            input_queue_restart(&member->input_queue, turn->number, turn->frame);
        }
    }
    broadcast_catch_up(room);
}

static bool is_person(const seat_info_t *seat)
{
    return seat->state != SEAT_BOT && !seat->is_program;
}

/* The quiz must not move a rating. Nor is it worth points against a bot or a program, which cannot
 * answer. */
static quiz_prize_t quiz_prize(const room_t *room)
{
    const turn_t *turn = turn_of(room);
    if (room->info.rated) {
        return (quiz_prize_t){0};
    }
    if (turn_lure_seat(turn) != NO_SEAT) {
        return (quiz_prize_t){.lures = 1};
    }
    return (quiz_prize_t){.points =
                              is_person(&room->info.seats[turn->actor_seats[0]]) ? QUIZ_POINTS : 0};
}

static void begin_quiz(room_t *room)
{
    const room_info_t *info = &room->info;
    const turn_t *turn = turn_of(room);
    if (!room->config->quiz || !MODES[info->settings.mode].quiz || info->settings.no_quiz) {
        return;
    }
    int32_t waiting = 1 - turn->actor_seats[0];
    if (is_person(&info->seats[waiting])) {
        room_quiz_deal(&room->quiz, room->config->quiz, turn->number, waiting, quiz_prize(room));
    }
    if (room->seats[waiting].member) {
        room_quiz_show(&room->quiz, room->seats[waiting].member);
    }
}

/* The points wait for the end of the turn, because the mover predicts with the old scores. */
static void end_quiz(room_t *room)
{
    turn_t *turn = turn_of(room);
    int32_t seat = room->quiz.seat;
    int32_t points = room_quiz_close(&room->quiz, room->seats[seat].member);
    if (points > 0) {
        turn->scores[seat] = min_i32(turn->scores[seat] + points, SCORE_MAX);
        input_log_add_bonus(&room->runner->log, turn->number, seat, points);
    }
}

/* The room's game may have changed since a player was welcomed, and with it whether they have its
 * rules. A game that is too old for a duel can still steer in one. */
static void check_rules(room_t *room)
{
    const settings_t *settings = &room->info.settings;
    LIST_EACH (node, &room->members) {
        room_member_t *member = ROOM_MEMBER(node);
        if (member->seat_count == 0) {
            continue;
        }
        if (member->predicts != rules_are_shared(member->rules_id, settings)) {
            member->predicts = !member->predicts;
            member_welcome(member, room->catalog);
        }
        if (settings->rules == RULES_DUEL && member->rules_id > 0 &&
            member->rules_id < rules_id_of(settings)) {
            peer_notify(member->peer, "this is a duel, and your game is too old to show or place "
                                      "lures: update it, or play in the browser");
        }
    }
}

void runner_open(room_t *room, opening_t *opening, micros_t first_tick)
{
    match_runner_t *runner = room->runner = alloc_zeroed(1, sizeof *runner);
    runner->match = opening->match;
    runner->memory = opening->memory;
    opening->match = NULL;
    opening->memory = NULL;
    runner->is_costly = room_may_be_costly(room);
    runner->throng =
        turn_has_throng(turn_of(room)) ? alloc_zeroed(1, sizeof *runner->throng) : NULL;
    runner->turn_start = runner->ticked = first_tick;
    room->quiz.deck = (quiz_deck_t){.seed = (uint64_t)server_seed(room->config)};
    room->maze_serial += runner->match->generates;
    broadcast_keep_maze(room, &opening->maze_message);
    check_rules(room);
    restart(room);
    begin_quiz(room);
    LIST_EACH (node, &room->members) {
        broadcast_explain_missing_minds(room, ROOM_MEMBER(node));
    }
}

static void free_runner(match_runner_t *runner)
{
    forget_silence(runner);
    input_log_free(&runner->log);
    free(runner->held_view);
    free(runner->throng);
    if (runner->is_broken) {
        maze_destroy(runner->match->maze);
        free(runner->match);
    } else {
        bot_destroy(runner->bot);
        match_destroy(runner->match);
    }
    memory_account_close(runner->memory);
    free(runner);
}

void runner_reopen(room_t *room, micros_t first_tick)
{
    match_runner_t *runner = room->runner;
    const turn_t *turn = turn_of(room);
    runner->throng = turn_has_throng(turn) ? alloc_zeroed(1, sizeof *runner->throng) : NULL;
    runner->is_costly = room_may_be_costly(room);
    runner->ticked = first_tick;
    runner->turn_start = first_tick - frames_duration(turn->frame);
    restart(room);
}

void runner_close(room_t *room)
{
    match_runner_t *runner = room->runner;
    if (!runner) {
        return;
    }
    room->maze_serial += runner->match->generates;
    room->preview = room->preview ? room->preview : maze_clone(runner->match->maze);
    room->runner = NULL;
    if (runner->job) {
        runner->job->room = NULL;
    } else {
        free_runner(runner);
    }
}

static bool anyone_tracks(const room_t *room)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (room->seats[seat].member && room->seats[seat].member->tracking) {
            return true;
        }
    }
    return false;
}

/* INT32_MAX if the turn waits for nobody. */
static int32_t confirmed_frame(room_t *room)
{
    const seat_t *mover = mover_seat(room);
    return mover && mover->member->tracking ? mover->member->input_queue.confirmed : INT32_MAX;
}

/* Call it before a frame that the mover has not confirmed. It saves the turn, so that those frames
 * can be taken back if the link is dead. A dead link is closed within PEER_SILENCE_MAX. After a
 * longer silence something else keeps the link alive, such as WebSocket pongs, so the frames so far
 * count. */
static void prepare_take_back(room_t *room)
{
    match_runner_t *runner = room->runner;
    const turn_t *turn = turn_of(room);
    if (runner->last_heard &&
        frames_duration(turn->frame - runner->last_heard->frame) >= PEER_SILENCE_MAX) {
        forget_silence(runner);
    }
    if (!runner->last_heard && !phase_ends_turn(turn->phase) &&
        runner->take_backs[turn->actor_seats[0]] < TAKE_BACKS_MAX) {
        runner->last_heard = alloc_zeroed(1, sizeof *turn);
        *runner->last_heard = *turn;
    }
}

static void copy_match(const match_runner_t *runner, frames_t *frames)
{
    frames->match = *runner->match;
    frames->bot = runner->bot;
    frames->view = runner->view;
    frames->throng = runner->throng;
    frames->lures = runner->lures;
    frames->memory = runner->memory;
    frames->runner_size = sizeof *runner + sizeof *runner->match + runner->log.bytes.capacity +
                          (runner->throng ? sizeof *runner->throng : 0) +
                          (runner->is_costly ? sizeof(runner_job_t) : 0);
    frames->changes_turn = frames->keeps_views = false;
    frames->count = 0;
}

static void take_sticks(room_t *room, room_member_t *member, frames_t *frames)
{
    const turn_t *turn = turn_of(room);
    for (int32_t offset = 0; offset < frames->count && member->input_queue.count > 0; offset++) {
        const queued_input_t *queued =
            input_queue_take(&member->input_queue, turn->frame + offset + 1);
        for (int32_t i = 0; queued && i < member->seat_count; i++) {
            if (turn_seat_actor(turn, member->seats[i]) >= 0) {
                frames->sticks[offset][member->seats[i]] = (int8_t)queued_stick(queued, i);
            }
        }
    }
}

/* A bot also stands in for anyone who is missing from a real-time match. */
static void plan_frames(room_t *room, frames_t *frames, int32_t count)
{
    const turn_t *turn = turn_of(room);
    copy_match(room->runner, frames);
    frames->count = count;
    memset(frames->sticks, STICK_HELD, (size_t)count * sizeof *frames->sticks);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        room_member_t *member = room->seats[seat].member;
        frames->is_steered_by_bot[seat] = !member && turn_seat_actor(turn, seat) >= 0;
        if (member && member->seats[0] == seat) {
            take_sticks(room, member, frames);
        }
    }
    int32_t lure_seat = turn_lure_seat(turn);
    frames->is_lured_by_bot = lure_seat != NO_SEAT && room->info.seats[lure_seat].state == SEAT_BOT;
    frames->has_won_lure = room_quiz_won(&room->quiz).lures > 0;
    frames->keeps_views = room->config->on_frame;
    broadcast_plan_minds(room, frames);
}

/* Only a player's forfeit can have changed the match since it was copied. */
static void adopt_match(match_runner_t *runner, frames_t *frames)
{
    memcpy(frames->match.forfeited, runner->match->forfeited, sizeof frames->match.forfeited);
    *runner->match = frames->match;
}

/* The log needs each frame's number and earlier sticks, so this steps those along. */
static void log_inputs(match_runner_t *runner, const frames_t *frames)
{
    turn_t *turn = &runner->match->turn;
    for (const turn_input_t *input = frames->inputs; input < frames->inputs + frames->count;
         input++) {
        input_log_add_input(&runner->log, turn, input);
        turn->frame++;
        for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
            turn->sticks[seat] = (int32_t)input->sticks[seat];
        }
    }
}

static void take_frames(room_t *room, frames_t *frames, int32_t lure_count, micros_t now)
{
    match_runner_t *runner = room->runner;
    log_inputs(runner, frames);
    adopt_match(runner, frames);
    runner->view = frames->view;
    lure_queue_drop(&runner->lures, lure_count - frames->lures.count);
    for (size_t offset = 0; offset < frames->views.size; offset += sizeof(view_t)) {
        view_t view;
        memcpy(&view, frames->views.data + offset, sizeof view);
        report_frame(room, &view);
    }
    frames->sync.hash = anyone_tracks(room) ? sync_hash(&runner->match->map, turn_of(room)) : 0;
    broadcast_stream(room, frames, now);
}

static void take_next_turn(room_t *room, frames_t *frames, micros_t start)
{
    match_runner_t *runner = room->runner;
    int32_t played = runner_frames_played(room);
    room->maze_serial += frames->match.maze_serial != runner->match->maze_serial;
    adopt_match(runner, frames);
    broadcast_keep_maze(room, &frames->maze_message);
    if (frames->goes_on) {
        runner->earlier_play = played;
        runner->turn_start = start;
        restart(room);
        begin_quiz(room);
    } else {
        runner->is_over = runner->played_out = true;
    }
}

static void judge_cost(room_t *room)
{
    room->runner->is_costly =
        tick_cost_needs_workers(&room->runner->cost) || room_may_be_costly(room);
}

static void run_on_the_spot(room_t *room, frames_t *frames, micros_t now)
{
    match_runner_t *runner = room->runner;
    bool is_timed = tick_cost_wants_timing(&runner->cost);
    micros_t started = is_timed ? server_thread_cpu(room->config) : 0;
    frames_run(frames);
    if (is_timed) {
        tick_cost_count_on_the_spot(&runner->cost, server_thread_cpu(room->config) - started,
                                    frames->count);
        judge_cost(room);
    }
    runner->bot = frames->bot;
    runner->is_broken = memory_account_has_failed(runner->memory);
    if (runner->is_broken) {
        room->events |= ROOM_EVENT_OUT_OF_MEMORY;
    } else if (frames->changes_turn) {
        take_next_turn(room, frames, runner->ticked);
    } else {
        take_frames(room, frames, runner->lures.count, now);
    }
    frames_free(frames);
}

static void run_job(job_t *job)
{
    frames_run(&((runner_job_t *)job)->frames);
}

static void make_job(room_t *room, const frames_t *frames)
{
    match_runner_t *runner = room->runner;
    runner_job_t *job = runner->job = alloc_zeroed(1, sizeof *job);
    job->job.run = run_job;
    job->job.is_long = frames->changes_turn ? room_may_be_costly(room)
                                            : runner->throng || tick_cost_is_high(&runner->cost);
    job->room = room;
    job->runner = runner;
    job->lure_count = runner->lures.count;
    job->frames = *frames;
    if (runner->throng) {
        job->throng = *runner->throng;
        job->frames.throng = &job->throng;
    }
    /* The room goes on showing the old maze while the worker replaces it. */
    if (frames->changes_turn) {
        if (!runner->match->maze->users) {
            maze_freeze(runner->match->maze);
        }
        maze_share(runner->match->maze);
    }
    room->events |= ROOM_EVENT_HAS_JOB;
}

static void run(room_t *room, frames_t *frames, micros_t now)
{
    if (room->runner->is_broken) {
        return;
    }
    if (room->runner->is_costly ||
        (frames->changes_turn && match_next_turn_makes_maze(&frames->match))) {
        make_job(room, frames);
    } else {
        run_on_the_spot(room, frames, now);
    }
}

job_t *runner_job(const room_t *room)
{
    return &room->runner->job->job;
}

bool runner_has_state(const room_t *room)
{
    const match_runner_t *runner = room->runner;
    return !runner->is_broken &&
           (!runner->job || !(runner->throng || runner->job->frames.changes_turn));
}

/* A match that the workers cannot keep up with stands still for a moment. Its players then lose no
 * frames, and the workers get a rest. */
static void slow_down_if_behind(room_t *room, micros_t now)
{
    match_runner_t *runner = room->runner;
    int32_t due = clock_frame(runner, now);
    due = min_i32(due, max_i32(confirmed_frame(room), due - WAIT_FRAMES_MAX));
    if (runner_is_halted(room) || turn_is_over(turn_of(room)) ||
        frames_duration(due - turn_of(room)->frame) <= HICCUP_MAX) {
        return;
    }
    runner_resume(room, HICCUP_MAX, now);
    room->events |= ROOM_EVENT_SLOWED;
    if (!runner->was_slowed) {
        runner->was_slowed = true;
        broadcast_notice(room, "this match is slowed: too many big games from one network are "
                               "running on the server");
    }
}

static void take_outcome(room_t *room, runner_job_t *job, micros_t now)
{
    match_runner_t *runner = room->runner;
    frames_t *frames = &job->frames;
    if (frames->changes_turn) {
        /* With the last tick as its start, the turn would run ahead of its announcement. */
        take_next_turn(room, frames, runner->ticked + TICK_MICROS);
    } else if (!job->is_void) {
        if (runner->throng) {
            *runner->throng = job->throng;
        }
        tick_cost_count_job(&runner->cost, job->job.cpu, frames->count);
        judge_cost(room);
        take_frames(room, frames, job->lure_count, now);
    }
    if (job->resume_delay && room->info.pause == PAUSE_RESUMING) {
        runner_resume(room, job->resume_delay, now);
    }
    slow_down_if_behind(room, now);
    LIST_EACH (node, &room->members) {
        if (ROOM_MEMBER(node)->awaits_state) {
            broadcast_state(room, ROOM_MEMBER(node));
        }
    }
}

room_t *runner_take_job(job_t *finished, micros_t now)
{
    runner_job_t *job = (runner_job_t *)finished;
    match_runner_t *runner = job->runner;
    room_t *room = job->room;
    maze_t *old_maze = job->frames.changes_turn ? runner->match->maze : NULL;
    runner->job = NULL;
    runner->bot = job->frames.bot;
    runner->is_broken = memory_account_has_failed(runner->memory);
    if (!room) {
        if (!runner->is_broken) {
            adopt_match(runner, &job->frames);
        }
        free_runner(runner);
    } else if (runner->is_broken) {
        room->events |= ROOM_EVENT_OUT_OF_MEMORY;
    } else if (finished->has_run) {
        take_outcome(room, job, now);
    }
    if (finished->has_run) {
        frames_free(&job->frames);
    }
    maze_destroy(old_maze);
    free(job);
    return room;
}

/* Runs the frames that are due and confirmed, and those that are overdue by `wait_frames`. False if
 * there are none. */
static bool run_frames(room_t *room, int32_t clock, int32_t wait_frames, micros_t now)
{
    const turn_t *turn = turn_of(room);
    int32_t confirmed = confirmed_frame(room);
    int32_t last = min_i32(clock, max_i32(confirmed, clock - wait_frames));
    if (last <= turn->frame || turn_is_over(turn)) {
        return false;
    }
    bool is_costly = room->runner->is_costly;
    last = min_i32(last, turn->frame + (is_costly ? JOB_FRAMES_MAX : SYNC_FRAMES_MAX));
    /* Frames that may have to be taken back go in a batch of their own. */
    if (turn->frame >= confirmed) {
        prepare_take_back(room);
    }
    bool is_split = turn->frame < confirmed && confirmed < last;
    frames_t frames;
    plan_frames(room, &frames, (is_split ? confirmed : last) - turn->frame);
    run(room, &frames, now);
    if (is_split && !room->runner->is_costly && !turn_is_over(turn)) {
        prepare_take_back(room);
        plan_frames(room, &frames, last - turn->frame);
        run(room, &frames, now);
    }
    return true;
}

/* For a match that is about to stop. A costly one stops where it is. */
static void run_up_to_now(room_t *room, micros_t now)
{
    if (!room->runner->is_costly && !room->runner->job) {
        run_frames(room, clock_frame(room->runner, now), TURN_FRAMES_MAX, now);
    }
}

/* The minds keep coming while play stands still, as a teacher pauses to explain them. */
static void send_paused_minds(room_t *room, micros_t due, micros_t now)
{
    frames_t frames;
    if (due / TICK_MICROS % NAV_DEBUG_TICKS == 0 && !room->runner->is_over &&
        broadcast_plan_minds(room, &frames)) {
        plan_frames(room, &frames, 0);
        run(room, &frames, now);
    }
}

static void next_turn(room_t *room, micros_t now)
{
    forget_silence(room->runner);
    end_quiz(room);
    frames_t frames;
    copy_match(room->runner, &frames);
    frames.changes_turn = true;
    run(room, &frames, now);
}

void runner_take_input(room_t *room, room_member_t *member, const input_t *input, micros_t now)
{
    if (room_is_playing(room) && !runner_is_halted(room) && runner_is_steered_by(room, member)) {
        int32_t clock = max_i32(clock_frame(room->runner, now), turn_of(room)->frame);
        input_queue_offer(&member->input_queue, input, member->seat_count, clock,
                          is_real_time(room) ? REAL_TIME_LEAD_FRAMES : TURN_LEAD_FRAMES);
    }
}

void runner_take_lure(room_t *room, const room_member_t *member, const lure_message_t *lure)
{
    if (room_is_playing(room) && !runner_is_halted(room) &&
        member_has_seat(member, turn_lure_seat(turn_of(room)))) {
        lure_queue_offer(&room->runner->lures, turn_of(room), lure);
    }
}

void runner_make_up_tick(room_t *room, micros_t now)
{
    match_runner_t *runner = room->runner;
    if (runner_owes_tick(room) && !runner->job &&
        run_frames(room, clock_frame(runner, runner->ticked), WAIT_FRAMES_MAX, now)) {
        runner->owes_tick = false;
        LIST_EACH (node, &room->members) {
            peer_answer_ping(ROOM_MEMBER(node)->peer, now);
        }
    }
}

void runner_hear(room_t *room, const room_member_t *member)
{
    if (room_is_playing(room) && room->runner->last_heard && is_mover(room, member)) {
        forget_silence(room->runner);
    }
}

micros_t runner_take_back_frames(room_t *room, const room_member_t *member, micros_t now)
{
    match_runner_t *runner = room->runner;
    turn_t *turn = turn_of(room);
    if (!is_mover(room, member) || runner_is_halted(room)) {
        return 0;
    }
    run_up_to_now(room, now);
    if (runner->job) {
        runner->job->is_void = true;
    }
    if (!runner->last_heard) {
        return 0;
    }
    runner->take_backs[turn->actor_seats[0]]++;
    micros_t forced = frames_duration(turn->frame - runner->last_heard->frame);
    *turn = *runner->last_heard;
    input_log_rewind(&runner->log, turn->number, turn->frame);
    forget_silence(runner);
    room->info.pause = PAUSE_ABSENCE;
    runner->seen_at[turn->actor_seats[0]] = runner_frames_played(room);
    restart(room);
    return forced;
}

void runner_take_back_silence(room_t *room, micros_t now)
{
    const seat_t *mover = mover_seat(room);
    if (mover) {
        runner_take_back_frames(room, mover->member, now);
    }
    forget_silence(room->runner);
}

void runner_pause(room_t *room, micros_t now)
{
    if (!runner_is_halted(room)) {
        run_up_to_now(room, now);
    }
    room->info.pause = PAUSE_ASKED;
    room->info.pause_left_ms = 0;
    broadcast_info(room);
}

void runner_resume(room_t *room, micros_t delay, micros_t now)
{
    match_runner_t *runner = room->runner;
    if (runner->job) {
        runner->job->resume_delay = max_i64(delay, 1);
        runner->resumes = NEVER;
        room->info.pause = PAUSE_RESUMING;
        return;
    }
    micros_t played = frames_duration(runner->match->turn.frame);
    /* Clients confirm every sixth frame, which must go on falling on the room's ticks. */
    micros_t off_tick = (now + delay - played - runner->ticked) % TICK_MICROS;
    runner->resumes = now + delay + (TICK_MICROS - off_tick) % TICK_MICROS;
    runner->turn_start = runner->resumes - played;
    room->info.pause = PAUSE_RESUMING;
    room->info.pause_left_ms = (int32_t)(delay / MILLISECONDS(1));
    room->epoch++;
    broadcast_info(room);
    restart(room);
}

static void note_who_steered(match_runner_t *runner)
{
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        runner->has_steered[seat] = runner->log.lost;
    }
    for (log_reader_t reader = {.rest = bytes_span(&runner->log.bytes)};
         log_reader_next(&reader);) {
        if (reader.entry.kind == ENTRY_STICK) {
            runner->has_steered[reader.entry.seat] = true;
        }
    }
}

void runner_finish(room_t *room, bool abandoned)
{
    match_runner_t *runner = room->runner;
    end_quiz(room);
    match_result(runner->match, &runner->result);
    text_copy(runner->result.match, sizeof runner->result.match, room->info.match);
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        text_copy(runner->result.standings[seat].name, NAME_SIZE, room->info.seats[seat].name);
    }
    runner->result.abandoned = abandoned;
    note_who_steered(runner);
    room->is_saving = true;
    room->events |= ROOM_EVENT_MATCH_OVER;
    if (abandoned) {
        SERVER_LOG(room->config, "room %s: match %s is abandoned, and is not stored",
                   room->info.name, room->info.match);
    }
}

void runner_tick(room_t *room, micros_t due, micros_t now)
{
    assert(room_is_playing(room));
    match_runner_t *runner = room->runner;
    bool held_up = due - runner->ticked > HICCUP_MAX;
    runner->ticked = due;
    if (runner_is_halted(room)) {
        if (!runner->job) {
            send_paused_minds(room, due, now);
        }
        return;
    }
    if (held_up) {
        runner_resume(room, HICCUP_MAX, now);
    } else if (room->info.pause == PAUSE_RESUMING && now >= runner->resumes) {
        room->info.pause = PAUSE_NONE;
        room->info.pause_left_ms = 0;
        broadcast_info(room);
    }
    runner->owes_tick =
        !runner->job && !run_frames(room, clock_frame(runner, due), WAIT_FRAMES_MAX, now);
    if (runner->owes_tick && room->info.pause == PAUSE_RESUMING) {
        send_paused_minds(room, due, now);
    }
    if (runner->job || !turn_is_over(turn_of(room))) {
        return;
    }
    /* A silent mover's link may have died, and frames cannot be taken back once the next turn has
     * begun. So wait to find out, and count the wait as time away. */
    seat_t *mover = mover_seat(room);
    if (mover && runner->last_heard && now - mover->member->peer->heard > SUSPECT_SILENCE &&
        mover->away_left > 0) {
        mover->away_left -= TICK_MICROS;
    } else {
        next_turn(room, now);
    }
}
