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
#define RESUME_DELAY MILLISECONDS(1500)
#define PING_PERIOD SECONDS(1)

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

/* How long the match has been played, without countdowns, pauses and the ends of turns. */
static int32_t frames_played(const room_t *room)
{
    const turn_t *turn = turn_of(room);
    int32_t last = phase_ends_turn(turn->phase) ? turn->phase_start : turn->frame;
    return room->runner->earlier_play + max_i32(0, last - COUNTDOWN_FRAMES);
}

/* Whether there is still a match to play without these seats. In real time, bots take them over. */
static bool can_go_on(const room_t *room, const bool gone[SEATS_MAX])
{
    int32_t contenders = 0;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        contenders += !gone[seat];
    }
    bool has_people = contenders > room_count_seats(room, SEAT_BOT);
    return has_people && (contenders > 1 || mode_has_lives(room->info.settings.mode));
}

/* Whether the match ended because players went in its opening seconds, and never came back. */
static bool was_abandoned(const room_t *room)
{
    const match_runner_t *runner = room->runner;
    bool went_early[SEATS_MAX] = {false};
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        went_early[seat] = runner->match->forfeited[seat] && runner->seen_at[seat] < OPENING_FRAMES;
    }
    return !runner->played_out && !can_go_on(room, went_early);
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

/* Quiz points must not move a rating, and a bot or a program cannot answer. */
static void begin_quiz(room_t *room)
{
    const room_info_t *info = &room->info;
    const turn_t *turn = turn_of(room);
    if (!room->config->quiz || !MODES[info->settings.mode].quiz || info->settings.no_quiz) {
        return;
    }
    int32_t waiting = 1 - turn->actor_seats[0];
    if (is_person(&info->seats[waiting])) {
        bool counts = !info->rated && is_person(&info->seats[turn->actor_seats[0]]);
        room_quiz_deal(&room->quiz, room->config->quiz, turn->number, waiting,
                       counts ? QUIZ_POINTS : 0);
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

void runner_open(room_t *room, micros_t first_tick)
{
    const settings_t *settings = &room->info.settings;
    int64_t seed = settings->has_seed ? settings->seed : server_seed(room->config);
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

static dir_t ask_bot(room_t *room, int32_t seat)
{
    match_runner_t *runner = room->runner;
    const match_t *match = runner->match;
    if (!bot_thinks(match->turn.frame, match->settings.bot_level)) {
        return match->turn.sticks[seat];
    }
    runner->bot = runner->bot ? runner->bot : bot_create(match->maze);
    observation_t observation;
    observation_of_turn(&observation, &match->map, &match->turn, match->settings.mode, seat);
    return bot_choose(runner->bot, &observation, match->settings.bot_level);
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
    sync.input_count = 0;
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
    int32_t played = frames_played(room);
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

/* For a player whose link is dead. If it is their turn, runs what they had confirmed, and takes
 * back the frames that ran without them since they fell silent. Returns how long those frames
 * lasted. */
static micros_t take_back_frames(room_t *room, const room_member_t *member, micros_t now)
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
    runner->seen_at[turn->actor_seats[0]] = frames_played(room);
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

static bool is_away(const room_t *room, int32_t seat)
{
    return room->info.seats[seat].state == SEAT_AWAY;
}

/* Whether the match can neither go on nor finish without this player. */
static bool is_needed(const room_t *room, int32_t seat)
{
    const match_t *match = room->runner->match;
    if (room->runner->is_over) {
        return match_is_led_by(match, seat);
    }
    return !mode_is_real_time(match->settings.mode) && match->turn.actor_seats[0] == seat &&
           !phase_ends_turn(match->turn.phase);
}

/* True if a pause begins. */
static bool pause_for_the_needed(room_t *room)
{
    micros_t left = NEVER;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (is_away(room, seat) && is_needed(room, seat)) {
            left = min_i64(left, max_i64(0, room->seats[seat].away_left));
        }
    }
    if (left == NEVER || room->info.pause == PAUSE_ASKED) {
        return false;
    }
    bool begins = room->info.pause != PAUSE_ABSENCE;
    room->info.pause = PAUSE_ABSENCE;
    room->info.pause_left_ms = (int32_t)(left / MILLISECONDS(1));
    return begins;
}

/* Whether a player who would win or draw is away, or so silent that their link may be dead. */
static bool misses_a_leader(const room_t *room, micros_t now)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        const room_member_t *member = room->seats[seat].member;
        bool is_missing =
            member ? now - member->peer->heard > SUSPECT_SILENCE : is_away(room, seat);
        if (is_missing && is_needed(room, seat)) {
            return true;
        }
    }
    return false;
}

/* A player who went in the opening seconds can still abandon the match by staying away. If they
 * could watch the other's turn from a second window, they would come back only when it went badly.
 */
static bool must_hide_play(const room_t *room)
{
    if (!room->info.rated || frames_played(room) < OPENING_FRAMES) {
        return false;
    }
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (is_away(room, seat) && room->runner->seen_at[seat] < OPENING_FRAMES) {
            return true;
        }
    }
    return false;
}

static void finish(room_t *room)
{
    match_runner_t *runner = room->runner;
    end_quiz(room);
    match_result(runner->match, &runner->result);
    text_copy(runner->result.match, sizeof runner->result.match, room->info.match);
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        text_copy(runner->result.standings[seat].name, NAME_SIZE, room->info.seats[seat].name);
    }
    runner->result.abandoned = was_abandoned(room);
    room->is_saving = true;
    room->events |= ROOM_EVENT_MATCH_OVER;
    if (runner->result.abandoned) {
        SERVER_LOG(room->config, "room %s: match %s is abandoned, and is not stored",
                   room->info.name, room->info.match);
    }
}

void runner_settle(room_t *room, bool has_news, micros_t now)
{
    match_runner_t *runner = room->runner;
    runner->is_over |= !can_go_on(room, runner->match->forfeited);
    broadcast_hold_watchers(room, must_hide_play(room));
    if (runner->is_over && !misses_a_leader(room, now)) {
        finish(room);
    } else if (pause_for_the_needed(room) || has_news) {
        broadcast_info(room);
    }
}

static void charge_time_away(room_t *room, const room_member_t *member, micros_t time)
{
    for (int32_t i = 0; i < member->seat_count; i++) {
        room->seats[member->seats[i]].away_left -= time;
    }
}

static void mark_seen(room_t *room, const room_member_t *member)
{
    for (int32_t i = 0; i < member->seat_count; i++) {
        room->runner->seen_at[member->seats[i]] = frames_played(room);
    }
}

void runner_drop_player(room_t *room, const room_member_t *member, micros_t now)
{
    charge_time_away(room, member, take_back_frames(room, member, now));
    if (now - member->peer->heard <= SUSPECT_SILENCE) {
        mark_seen(room, member);
    }
    SERVER_LOG(room->config, "room %s: %s dropped", room->info.name,
               room->info.seats[member->seats[0]].name);
}

static void forfeit(room_t *room, int32_t seat)
{
    room->runner->match->forfeited[seat] = true;
    SERVER_LOG(room->config, "room %s: %s forfeits", room->info.name, room->info.seats[seat].name);
}

void runner_forfeit_player(room_t *room, const room_member_t *member)
{
    mark_seen(room, member);
    for (int32_t i = 0; i < member->seat_count; i++) {
        forfeit(room, member->seats[i]);
    }
}

static bool was_awaited(const room_t *room, const room_member_t *member)
{
    bool needed = false;
    for (int32_t i = 0; i < member->seat_count; i++) {
        needed |= is_needed(room, member->seats[i]);
    }
    return needed && room->info.pause == PAUSE_ABSENCE && !room->runner->is_over;
}

void runner_return_player(room_t *room, const room_member_t *member, micros_t now)
{
    micros_t left = room->seats[member->seats[0]].away_left;
    bool resumes = was_awaited(room, member);
    mark_seen(room, member);
    if (resumes && left <= 0) {
        /* Ticks end the time only of seats that are away. A player who always replaces a live
         * connection is never away at a tick, so check here too. */
        runner_forfeit_player(room, member);
    } else if (resumes) {
        /* The delay to get ready counts as time away, so that dropping often gains nothing. */
        micros_t delay = min_i64(RESUME_DELAY, left);
        charge_time_away(room, member, delay);
        runner_resume(room, delay, now);
    }
    runner_settle(room, !resumes || left <= 0, now);
}

static void count_time_away(room_t *room, micros_t now)
{
    bool anyone_forfeits = false;
    for (int32_t number = 0; number < room->info.seat_count; number++) {
        seat_t *seat = &room->seats[number];
        if (seat->member && now - seat->member->peer->heard <= PING_PERIOD) {
            mark_seen(room, seat->member);
        }
        seat->away_left -= is_away(room, number) ? TICK_MICROS : 0;
        if (is_away(room, number) && seat->away_left <= 0) {
            room->info.seats[number].state = SEAT_LEFT;
            forfeit(room, number);
            anyone_forfeits = true;
        }
    }
    runner_settle(room, anyone_forfeits, now);
}

static void play_tick(room_t *room, micros_t due, micros_t now)
{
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

void runner_tick(room_t *room, micros_t due, micros_t now)
{
    assert(room_is_playing(room));
    play_tick(room, due, now);
    if (!room->is_saving) {
        count_time_away(room, now);
    }
}
