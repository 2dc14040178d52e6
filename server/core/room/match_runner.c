#include "server/core/room/match_runner.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/view_stream.h"
#include "server/core/room/broadcast.h"
#include "view/capture.h"

#include <assert.h>
#include <stdlib.h>

/* A server that was held up for longer than this pauses its matches, as nobody could play. */
#define HICCUP_MAX SECONDS(1)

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

void runner_open(room_t *room, micros_t first_tick)
{
    const settings_t *settings = &room->info.settings;
    int64_t seed = room->daily_seed;
    if (!settings->daily) {
        seed = settings->has_seed ? settings->seed : server_seed(room->config);
    }
    match_runner_t *runner = room->runner = alloc_zeroed(1, sizeof *runner);
    /* In a swarm or an arena, the preview is the chosen maze already prepared for play. Preparing a
     * large one again would be slow. */
    bool is_laid_out = room->chosen && mode_is_world(settings->mode);
    runner->match =
        match_create(settings, is_laid_out ? room->preview : room->chosen, (uint64_t)seed);
    runner->throng =
        turn_has_throng(turn_of(room)) ? alloc_zeroed(1, sizeof *runner->throng) : NULL;
    runner->turn_start = runner->ticked = first_tick;
    room->quiz.deck = (quiz_deck_t){.seed = (uint64_t)server_seed(room->config)};
    room->maze_serial += runner->match->generates;
    check_rules(room);
    restart(room);
    begin_quiz(room);
    LIST_EACH (node, &room->members) {
        broadcast_explain_missing_minds(room, ROOM_MEMBER(node));
    }
}

void runner_close(room_t *room)
{
    match_runner_t *runner = room->runner;
    if (runner) {
        room->maze_serial += runner->match->generates;
        forget_silence(runner);
        bot_destroy(runner->bot);
        input_log_free(&runner->log);
        free(runner->held_view);
        free(runner->throng);
        match_destroy(runner->match);
        free(runner);
        room->runner = NULL;
    }
}

static bot_t *bot_of(match_runner_t *runner)
{
    runner->bot = runner->bot ? runner->bot : bot_create(runner->match->maze);
    return runner->bot;
}

static dir_t ask_bot(room_t *room, int32_t seat)
{
    match_runner_t *runner = room->runner;
    const match_t *match = runner->match;
    if (!bot_thinks(match->turn.frame, match->settings.bot_level)) {
        return match->turn.sticks[seat];
    }
    observation_t observation;
    observation_of_turn(&observation, &match->map, &match->turn, match->settings.mode, seat);
    return bot_choose(bot_of(runner), &observation, match->settings.bot_level);
}

static void gather_lures(room_t *room, int32_t seat, turn_input_t *input)
{
    match_runner_t *runner = room->runner;
    const match_t *match = runner->match;
    const turn_t *turn = &match->turn;
    input->lure =
        room->info.seats[seat].state == SEAT_BOT
            ? bot_lure_in_turn(bot_of(runner), &match->map, turn, match->settings.bot_level)
            : lure_queue_take(&runner->lures, &match->map, turn);
    /* It is asked in every frame, so a lure that was taken back with its frame comes again. */
    input->earns_lure = room_quiz_won(&room->quiz).lures > 0 && !turn_has_earned_lure(turn);
}

/* A bot also stands in for anyone who is missing from a real-time match. */
static turn_input_t gather_input(room_t *room)
{
    const turn_t *turn = turn_of(room);
    turn_input_t input = turn_held_input(turn);
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        room_member_t *member = room->seats[seat].member;
        if (!member && turn_seat_actor(turn, seat) >= 0) {
            input.sticks[seat] = ask_bot(room, seat);
        }
        const queued_input_t *queued = member && member->seats[0] == seat
                                           ? input_queue_take(&member->input_queue, turn->frame + 1)
                                           : NULL;
        for (int32_t i = 0; queued && i < member->seat_count; i++) {
            if (turn_seat_actor(turn, member->seats[i]) >= 0) {
                input.sticks[member->seats[i]] = queued_stick(queued, i);
            }
        }
    }
    if (turn_lure_seat(turn) != NO_SEAT) {
        gather_lures(room, turn_lure_seat(turn), &input);
    }
    return input;
}

static void run_frame(room_t *room, view_writer_t *writer, sync_t *sync, int32_t offset)
{
    match_t *match = room->runner->match;
    turn_input_t input = gather_input(room);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if ((int32_t)input.sticks[seat] != match->turn.sticks[seat]) {
            sync->inputs[sync->input_count++] = sync_input(offset, seat, input.sticks[seat]);
        }
    }
    if (input.lure.frame) {
        sync->lures[sync->lure_count++] =
            offset * LURE_CODES + lure_code(input.lure, match->turn.frame + 1);
    }
    if (input.earns_lure) {
        sync->earned_lure_frame = match->turn.frame + 1;
    }
    events_t events;
    view_t view;
    input_log_add_input(&room->runner->log, &match->turn, &input);
    turn_step(&match->map, &match->turn, &input, &events);
    view_capture(&match->map, &match->turn, &view);
    if (room->runner->throng && throng_is_sampled_at(view.frame)) {
        throng_sample_advance(room->runner->throng, &match->turn, writer->out);
    }
    view_writer_add(writer, &view, &events);
    report_frame(room, &view);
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

/* Runs the frames that are due and confirmed, and those that are overdue by `wait_frames`. False if
 * there are none. */
static bool run_frames(room_t *room, int32_t clock, int32_t wait_frames, micros_t now)
{
    match_runner_t *runner = room->runner;
    const turn_t *turn = turn_of(room);
    int32_t confirmed = confirmed_frame(room);
    int32_t last = min_i32(clock, max_i32(confirmed, clock - wait_frames));
    int32_t first = turn->frame;
    if (last <= first || turn_is_over(turn)) {
        return false;
    }
    bytes_t deltas = {0};
    view_writer_t writer;
    sync_t sync;
    sync.input_count = sync.lure_count = sync.earned_lure_frame = 0;
    view_writer_begin(&writer, &deltas, runner->match->maze, &runner->view);
    while (turn->frame < min_i32(last, first + SYNC_FRAMES_MAX) && !turn_is_over(turn)) {
        if (turn->frame >= confirmed) {
            prepare_take_back(room);
        }
        run_frame(room, &writer, &sync, turn->frame - first);
    }
    view_writer_flush(&writer);
    sync.hash = anyone_tracks(room) ? sync_hash(&runner->match->map, turn) : 0;
    broadcast_stream(room, bytes_span(&deltas), &sync, now);
    bytes_free(&deltas);
    return true;
}

static void next_turn(room_t *room, micros_t due)
{
    match_runner_t *runner = room->runner;
    int32_t maze_serial = runner->match->maze_serial;
    forget_silence(runner);
    end_quiz(room);
    int32_t played = runner_frames_played(room);
    bool goes_on = match_next_turn(runner->match);
    if (runner->match->maze_serial != maze_serial) {
        room->maze_serial++;
        bot_destroy(runner->bot);
        runner->bot = NULL;
    }
    if (goes_on) {
        runner->earlier_play = played;
        runner->turn_start = due;
        restart(room);
        begin_quiz(room);
    } else {
        runner->is_over = runner->played_out = true;
    }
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
    if (runner_owes_tick(room) &&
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
    run_frames(room, clock_frame(runner, now), TURN_FRAMES_MAX, now);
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

void runner_pause(room_t *room, micros_t now)
{
    if (!runner_is_halted(room)) {
        run_frames(room, clock_frame(room->runner, now), TURN_FRAMES_MAX, now);
    }
    room->info.pause = PAUSE_ASKED;
    room->info.pause_left_ms = 0;
    broadcast_info(room);
}

void runner_resume(room_t *room, micros_t delay, micros_t now)
{
    match_runner_t *runner = room->runner;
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
    if (room->info.pause != PAUSE_NONE) {
        broadcast_stream_pause(room, due);
    }
    if (runner_is_halted(room)) {
        return;
    }
    if (held_up) {
        runner_resume(room, HICCUP_MAX, now);
    } else if (room->info.pause == PAUSE_RESUMING && now >= runner->resumes) {
        room->info.pause = PAUSE_NONE;
        room->info.pause_left_ms = 0;
        broadcast_info(room);
    }
    runner->owes_tick = !run_frames(room, clock_frame(runner, due), WAIT_FRAMES_MAX, now);
    if (!turn_is_over(turn_of(room))) {
        return;
    }
    /* A silent mover's link may have died, and frames cannot be taken back once the next turn has
     * begun. So wait to find out, and count the wait as time away. */
    seat_t *mover = mover_seat(room);
    if (mover && runner->last_heard && now - mover->member->peer->heard > SUSPECT_SILENCE &&
        mover->away_left > 0) {
        mover->away_left -= TICK_MICROS;
    } else {
        next_turn(room, due);
    }
}
