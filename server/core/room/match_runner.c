#include "server/core/room/match_runner.h"

#include "base/alloc.h"
#include "protocol/view_stream.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/room_quiz.h"
#include "view/capture.h"

#include <stdlib.h>

/* A server that was held up for longer than this pauses its matches, as nobody could play. */
#define HICCUP_MAX SECONDS(1)

static bool is_real_time(const room_t *room)
{
    return mode_is_real_time(room->info.settings.mode);
}

static int32_t clock_frame(const game_t *game, micros_t now)
{
    return now < game->turn_start ? 0 : frames_in(now - game->turn_start);
}

bool game_is_steered_by(const room_t *room, const peer_t *peer)
{
    for (int32_t i = 0; i < peer->seat_count; i++) {
        if (turn_seat_actor(&room->game->match->turn, peer->seats[i]) >= 0) {
            return true;
        }
    }
    return false;
}

/* The one who moves, in the modes that have such a one, unless it is a bot of the server's. */
static seat_t *mover_seat(room_t *room)
{
    seat_t *seat = &room->seats[room->game->match->turn.actor_seats[0]];
    return !is_real_time(room) && seat->peer ? seat : NULL;
}

static bool is_mover(room_t *room, const peer_t *peer)
{
    return mover_seat(room) && mover_seat(room)->peer == peer;
}

int32_t game_frames_played(const room_t *room)
{
    const turn_t *turn = &room->game->match->turn;
    int32_t last = phase_ends_turn(turn->phase) ? turn->phase_start : turn->frame;
    return room->game->earlier_play + max_i32(0, last - COUNTDOWN_FRAMES);
}

bool game_can_go_on(const room_t *room, const bool gone[SEATS_MAX])
{
    int32_t contenders = 0;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        contenders += !gone[seat];
    }
    bool has_people = contenders > room_count_seats(room, SEAT_BOT);
    return has_people && (contenders > 1 || mode_has_lives(room->info.settings.mode));
}

bool game_was_abandoned(const room_t *room)
{
    const game_t *game = room->game;
    bool went_early[SEATS_MAX] = {false};
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        went_early[seat] = game->match->forfeited[seat] && game->seen_at[seat] < OPENING_FRAMES;
    }
    return !game->played_out && !game_can_go_on(room, went_early);
}

static void forget_silence(game_t *game)
{
    free(game->last_heard);
    game->last_heard = NULL;
}

static void report_frame(const room_t *room, const view_t *view)
{
    const server_config_t *config = &room->state->config;
    if (config->on_frame) {
        config->on_frame(config->context, room->info.name, view);
    }
}

/* Everyone takes up the turn afresh from the frame that it has reached. */
static void restart(room_t *room)
{
    game_t *game = room->game;
    const turn_t *turn = &game->match->turn;
    view_capture(&game->match->map, turn, &game->view);
    if (game->throng) {
        throng_sample_begin(game->throng, turn);
    }
    report_frame(room, &game->view);
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        peer_t *peer = room->seats[seat].peer;
        if (peer) {
            peer->input_queue.epoch = room->epoch;
            peer->tracking = false;
            input_queue_restart(&peer->input_queue, turn->number, turn->frame);
        }
    }
    broadcast_catch_up(room);
}

void game_open(room_t *room, micros_t first_tick)
{
    const settings_t *settings = &room->info.settings;
    int64_t seed = settings->has_seed ? settings->seed : server_seed(room->state);
    game_t *game = room->game = alloc_zeroed(1, sizeof *game);
    /* A world's preview is its chosen maze laid out, which on a large map is slow to do again. */
    bool is_laid_out = room->chosen && mode_is_world(settings->mode);
    game->match =
        match_create(settings, is_laid_out ? room->preview : room->chosen, (uint64_t)seed);
    game->throng = game->match->turn.world ? alloc_zeroed(1, sizeof *game->throng) : NULL;
    game->turn_start = game->ticked = first_tick;
    game->deck.seed = (uint64_t)server_seed(room->state);
    room->maze_serial += game->match->generates;
    restart(room);
    room_quiz_begin_turn(room);
    LIST_EACH (node, &room->peers) {
        broadcast_explain_missing_minds(room, ROOM_PEER(node));
    }
}

void game_close(room_t *room)
{
    game_t *game = room->game;
    if (game) {
        room->maze_serial += game->match->generates;
        forget_silence(game);
        bot_destroy(game->bot);
        input_log_free(&game->log);
        free(game->held_view);
        free(game->asked);
        free(game->throng);
        match_destroy(game->match);
        free(game);
        room->game = NULL;
    }
}

static dir_t ask_bot(room_t *room, int32_t seat)
{
    game_t *game = room->game;
    const match_t *match = game->match;
    if (!bot_thinks(match->turn.frame, match->settings.bot_level)) {
        return match->turn.sticks[seat];
    }
    game->bot = game->bot ? game->bot : bot_create(match->maze);
    observation_t observation;
    observation_of_turn(&observation, &match->map, &match->turn, match->settings.mode, seat);
    return bot_choose(game->bot, &observation, match->settings.bot_level);
}

/* A bot also stands in for anyone who is missing from a real-time match. */
static turn_input_t gather_input(room_t *room)
{
    const turn_t *turn = &room->game->match->turn;
    turn_input_t input = turn_held_input(turn);
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        peer_t *peer = room->seats[seat].peer;
        if (!peer && turn_seat_actor(turn, seat) >= 0) {
            input.sticks[seat] = ask_bot(room, seat);
        }
        const queued_input_t *queued = peer && peer->seats[0] == seat
                                           ? input_queue_take(&peer->input_queue, turn->frame + 1)
                                           : NULL;
        for (int32_t i = 0; queued && i < peer->seat_count; i++) {
            if (turn_seat_actor(turn, peer->seats[i]) >= 0) {
                input.sticks[peer->seats[i]] = queued_stick(queued, i);
            }
        }
    }
    return input;
}

static void run_frame(room_t *room, view_writer_t *writer, sync_t *sync, int32_t offset)
{
    match_t *match = room->game->match;
    turn_input_t input = gather_input(room);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if ((int32_t)input.sticks[seat] != match->turn.sticks[seat]) {
            sync->inputs[sync->input_count++] = sync_input(offset, seat, input.sticks[seat]);
        }
    }
    events_t events;
    view_t view;
    input_log_add_input(&room->game->log, &match->turn, &input);
    turn_step(&match->map, &match->turn, &input, &events);
    view_capture(&match->map, &match->turn, &view);
    if (room->game->throng && throng_is_sampled_at(view.frame)) {
        throng_sample_advance(room->game->throng, &match->turn, writer->out);
    }
    view_writer_add(writer, &view, &events);
    report_frame(room, &view);
}

static bool anyone_tracks(const room_t *room)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (room->seats[seat].peer && room->seats[seat].peer->tracking) {
            return true;
        }
    }
    return false;
}

/* INT32_MAX if the turn waits for nobody. */
static int32_t confirmed_frame(room_t *room)
{
    const seat_t *mover = mover_seat(room);
    return mover && mover->peer->tracking ? mover->peer->input_queue.confirmed : INT32_MAX;
}

/* Call before a frame that the mover has not confirmed. A dead link is noticed within
 * PEER_SILENCE_MAX. One that lasts longer with no message is kept alive in another way, such as by
 * a WebSocket's pongs, so the frames up to here stand. */
static void prepare_take_back(room_t *room)
{
    game_t *game = room->game;
    const turn_t *turn = &game->match->turn;
    if (game->last_heard &&
        frames_duration(turn->frame - game->last_heard->frame) >= PEER_SILENCE_MAX) {
        forget_silence(game);
    }
    if (!game->last_heard && !phase_ends_turn(turn->phase) &&
        game->take_backs[turn->actor_seats[0]] < TAKE_BACKS_MAX) {
        game->last_heard = alloc_zeroed(1, sizeof *turn);
        *game->last_heard = *turn;
    }
}

/* Runs the frames that are due and confirmed, and those that are overdue by `wait_frames`. False if
 * there are none. */
static bool run_frames(room_t *room, int32_t clock, int32_t wait_frames, micros_t now)
{
    game_t *game = room->game;
    const turn_t *turn = &game->match->turn;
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
    view_writer_begin(&writer, &deltas, game->match->maze, &game->view);
    while (turn->frame < min_i32(last, first + SYNC_FRAMES_MAX) && !turn_is_over(turn)) {
        if (turn->frame >= confirmed) {
            prepare_take_back(room);
        }
        run_frame(room, &writer, &sync, turn->frame - first);
    }
    view_writer_flush(&writer);
    sync.hash = anyone_tracks(room) ? sync_hash(&game->match->map, turn) : 0;
    broadcast_stream(room, bytes_span(&deltas), &sync, now);
    bytes_free(&deltas);
    return true;
}

static void next_turn(room_t *room, micros_t due)
{
    game_t *game = room->game;
    int32_t maze_serial = game->match->maze_serial;
    forget_silence(game);
    room_quiz_end_turn(room);
    int32_t played = game_frames_played(room);
    bool goes_on = match_next_turn(game->match);
    if (game->match->maze_serial != maze_serial) {
        room->maze_serial++;
        bot_destroy(game->bot);
        game->bot = NULL;
    }
    if (goes_on) {
        game->earlier_play = played;
        game->turn_start = due;
        restart(room);
        room_quiz_begin_turn(room);
    } else {
        game->is_over = game->played_out = true;
    }
}

void game_tick(room_t *room, micros_t due, micros_t now)
{
    game_t *game = room->game;
    bool held_up = due - game->ticked > HICCUP_MAX;
    game->ticked = due;
    if (room->info.pause != PAUSE_NONE) {
        broadcast_stream_pause(room, due);
    }
    if (game_is_halted(room)) {
        return;
    }
    if (held_up) {
        game_resume(room, HICCUP_MAX, now);
    } else if (room->info.pause == PAUSE_RESUMING && now >= game->resumes) {
        room->info.pause = PAUSE_NONE;
        room->info.pause_left_ms = 0;
        broadcast_send_info(room);
    }
    game->owes_tick = !run_frames(room, clock_frame(game, due), WAIT_FRAMES_MAX, now);
    if (!turn_is_over(&game->match->turn)) {
        return;
    }
    /* A link that has just died is not known to be dead yet, and a turn once left cannot be taken
     * back. The wait to find out counts as time away. */
    seat_t *mover = mover_seat(room);
    if (mover && game->last_heard && now - mover->peer->heard > SUSPECT_SILENCE &&
        mover->away_left > 0) {
        mover->away_left -= TICK_MICROS;
    } else {
        next_turn(room, due);
    }
}

void game_take_input(room_t *room, peer_t *peer, const input_t *input, micros_t now)
{
    if (room_is_playing(room) && !game_is_halted(room) && game_is_steered_by(room, peer)) {
        int32_t clock = max_i32(clock_frame(room->game, now), room->game->match->turn.frame);
        input_queue_offer(&peer->input_queue, input, peer->seat_count, clock,
                          is_real_time(room) ? REAL_TIME_LEAD_FRAMES : TURN_LEAD_FRAMES);
    }
}

void game_make_up_tick(room_t *room, micros_t now)
{
    game_t *game = room->game;
    if (game_owes_tick(room) &&
        run_frames(room, clock_frame(game, game->ticked), WAIT_FRAMES_MAX, now)) {
        game->owes_tick = false;
        LIST_EACH (node, &room->peers) {
            peer_answer_ping(ROOM_PEER(node), now);
        }
    }
}

void game_hear(room_t *room, const peer_t *peer)
{
    if (room_is_playing(room) && room->game->last_heard && is_mover(room, peer)) {
        forget_silence(room->game);
    }
}

static void run_confirmed_frames(room_t *room, micros_t now)
{
    if (!game_is_halted(room)) {
        run_frames(room, clock_frame(room->game, now), TURN_FRAMES_MAX, now);
    }
}

micros_t game_lose_player(room_t *room, const peer_t *peer, micros_t now)
{
    game_t *game = room->game;
    turn_t *turn = &game->match->turn;
    if (!is_mover(room, peer) || game_is_halted(room)) {
        return 0;
    }
    run_confirmed_frames(room, now);
    if (!game->last_heard) {
        return 0;
    }
    game->take_backs[turn->actor_seats[0]]++;
    micros_t forced = frames_duration(turn->frame - game->last_heard->frame);
    *turn = *game->last_heard;
    input_log_rewind(&game->log, turn->number, turn->frame);
    forget_silence(game);
    room->info.pause = PAUSE_ABSENCE;
    game->seen_at[turn->actor_seats[0]] = game_frames_played(room);
    restart(room);
    return forced;
}

void game_pause(room_t *room, pause_t pause, micros_t now)
{
    if (pause == PAUSE_ASKED) {
        run_confirmed_frames(room, now);
    }
    room->info.pause = pause;
    room->info.pause_left_ms = 0;
}

void game_resume(room_t *room, micros_t delay, micros_t now)
{
    game_t *game = room->game;
    micros_t played = frames_duration(game->match->turn.frame);
    /* Clients confirm every sixth frame, which must go on falling on the room's ticks. */
    micros_t off_tick = (now + delay - played - game->ticked) % TICK_MICROS;
    game->resumes = now + delay + (TICK_MICROS - off_tick) % TICK_MICROS;
    game->turn_start = game->resumes - played;
    room->info.pause = PAUSE_RESUMING;
    room->info.pause_left_ms = (int32_t)(delay / MILLISECONDS(1));
    room->epoch++;
    broadcast_send_info(room);
    restart(room);
}
