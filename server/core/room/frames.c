#include "server/core/room/frames.h"

#include "protocol/nav_debug_stream.h"
#include "protocol/view_stream.h"
#include "sim/rules.h"
#include "view/capture.h"

#include <string.h>

static void pack_new_world(const match_t *match, bytes_t *message)
{
    if (match->generates && match->maze->terrain != TERRAIN_BOARD) {
        message_write_maze(message, match->maze);
    }
}

static size_t size_of_maze(const maze_t *maze)
{
    return sizeof *maze + maze_tile_count(maze);
}

static void hand_out_maze(memory_account_t *memory, const maze_t *maze)
{
    memory_account_hand_out(memory, maze->tiles);
    memory_account_hand_out(memory, maze);
}

void match_hand_out(memory_account_t *memory, const match_t *match)
{
    hand_out_maze(memory, match->maze);
    memory_account_hand_out(memory, match);
}

static void open_match(void *context)
{
    opening_t *opening = context;
    opening->match = match_create(&opening->settings, opening->maze, opening->seed);
    /* A navmesh is filled at once, so that a match which does not fit is refused before it begins.
     */
    const turn_t *turn = &opening->match->turn;
    if (turn->world && turn->world->rules->prepare) {
        turn->world->rules->prepare(turn->world, &turn->sim, 1);
    }
    pack_new_world(opening->match, &opening->maze_message);
}

/* What a failure has taken is given back at once, as another match may be waiting for it. */
void opening_run(opening_t *opening)
{
    if (memory_try(opening->memory, open_match, opening)) {
        match_hand_out(opening->memory, opening->match);
        memory_account_hand_out(opening->memory, opening->maze_message.data);
        return;
    }
    memory_account_explain(opening->memory, &opening->error);
    memory_account_close(opening->memory);
    opening->memory = NULL;
    opening->match = NULL;
    opening->maze_message = (bytes_t){0};
}

void opening_free(opening_t *opening)
{
    maze_destroy(opening->maze);
    match_destroy(opening->match);
    bytes_free(&opening->maze_message);
    memory_account_close(opening->memory);
}

static bot_t *bot_of(frames_t *frames)
{
    frames->bot = frames->bot ? frames->bot : bot_create(frames->match.maze);
    return frames->bot;
}

static dir_t ask_bot(frames_t *frames, int32_t seat)
{
    const match_t *match = &frames->match;
    if (!bot_thinks(match->turn.frame, match->settings.bot_level)) {
        return match->turn.sticks[seat];
    }
    observation_t observation;
    observation_of_turn(&observation, &match->map, &match->turn, match->settings.mode, seat);
    return bot_choose(bot_of(frames), &observation, match->settings.bot_level);
}

static void gather_lures(frames_t *frames, turn_input_t *input)
{
    const match_t *match = &frames->match;
    const turn_t *turn = &match->turn;
    input->lure = frames->is_lured_by_bot ? bot_lure_in_turn(bot_of(frames), &match->map, turn,
                                                             match->settings.bot_level)
                                          : lure_queue_take(&frames->lures, &match->map, turn);
    /* It is asked in every frame, so a lure that was taken back with its frame comes again. */
    input->earns_lure = frames->has_won_lure && !turn_has_earned_lure(turn);
}

static turn_input_t gather_input(frames_t *frames, int32_t offset)
{
    const turn_t *turn = &frames->match.turn;
    turn_input_t input = turn_held_input(turn);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (frames->is_steered_by_bot[seat]) {
            input.sticks[seat] = ask_bot(frames, seat);
        } else if (frames->sticks[offset][seat] != STICK_HELD) {
            input.sticks[seat] = (dir_t)frames->sticks[offset][seat];
        }
    }
    if (turn_lure_seat(turn) != NO_SEAT) {
        gather_lures(frames, &input);
    }
    return input;
}

static void add_to_sync(sync_t *sync, const turn_t *turn, const turn_input_t *input, int32_t offset)
{
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if ((int32_t)input->sticks[seat] != turn->sticks[seat]) {
            sync->inputs[sync->input_count++] = sync_input(offset, seat, input->sticks[seat]);
        }
    }
    if (input->lure.frame) {
        sync->lures[sync->lure_count++] =
            offset * LURE_CODES + lure_code(input->lure, turn->frame + 1);
    }
    if (input->earns_lure) {
        sync->earned_lure_frame = turn->frame + 1;
    }
}

static void run_frame(frames_t *frames, view_writer_t *writer, int32_t offset)
{
    match_t *match = &frames->match;
    turn_input_t *input = &frames->inputs[offset];
    *input = gather_input(frames, offset);
    add_to_sync(&frames->sync, &match->turn, input, offset);
    events_t events;
    view_t view;
    turn_step(&match->map, &match->turn, input, &events);
    view_capture(&match->map, &match->turn, &view);
    if (frames->throng && throng_is_sampled_at(view.frame)) {
        throng_sample_advance(frames->throng, &match->turn, writer->out);
    }
    view_writer_add(writer, &view, &events);
    if (frames->keeps_views) {
        bytes_add(&frames->views, &view, sizeof view);
    }
}

static void play(frames_t *frames)
{
    view_writer_t writer;
    int32_t done = 0;
    frames->sync.input_count = frames->sync.lure_count = frames->sync.earned_lure_frame = 0;
    view_writer_begin(&writer, &frames->deltas, frames->match.maze, &frames->view);
    while (done < frames->count && !turn_is_over(&frames->match.turn)) {
        run_frame(frames, &writer, done++);
    }
    view_writer_flush(&writer);
    frames->count = done;
}

static void encode_minds(frames_t *frames)
{
    const turn_t *turn = &frames->match.turn;
    bool are_due = !turn_has_throng(turn) || frames->count == 0 ||
                   turn->frame / FRAMES_PER_TICK % NAV_DEBUG_TICKS == 0;
    for (int32_t hero = 0; hero < HEROES_MAX && are_due; hero++) {
        if (frames->wants_minds[hero] && turn_has_throng(turn)) {
            nav_debug_t nav_debug;
            nav_debug_capture(turn, hero, &nav_debug);
            nav_debug_write(&frames->minds[hero], &nav_debug);
        } else if (frames->wants_minds[hero]) {
            minds_t minds;
            minds_capture(&frames->match.map, turn, &minds);
            message_write(&frames->minds[hero], MSG_MINDS, &minds);
        }
    }
}

static void change_turn(frames_t *frames)
{
    int32_t maze_serial = frames->match.maze_serial;
    frames->goes_on = match_next_turn(&frames->match);
    if (frames->match.maze_serial != maze_serial) {
        bot_destroy(frames->bot);
        frames->bot = NULL;
        pack_new_world(&frames->match, &frames->maze_message);
    }
}

static void run(void *context)
{
    frames_t *frames = context;
    memory_account_count_outside(frames->memory,
                                 frames->runner_size + size_of_maze(frames->match.maze));
    if (frames->changes_turn) {
        change_turn(frames);
        return;
    }
    if (frames->count > 0) {
        play(frames);
    }
    encode_minds(frames);
}

static void clear_outcome(frames_t *frames)
{
    frames->deltas = frames->views = frames->maze_message = (bytes_t){0};
    memset(frames->minds, 0, sizeof frames->minds);
}

void frames_run(frames_t *frames)
{
    memory_account_t *memory = frames->memory;
    clear_outcome(frames);
    if (!memory_try(memory, run, frames)) {
        clear_outcome(frames);
        return;
    }
    memory_account_hand_out(memory, frames->deltas.data);
    memory_account_hand_out(memory, frames->views.data);
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        memory_account_hand_out(memory, frames->minds[hero].data);
    }
    if (frames->changes_turn) {
        memory_account_hand_out(memory, frames->maze_message.data);
        hand_out_maze(memory, frames->match.maze);
    }
}

void frames_free(frames_t *frames)
{
    bytes_free(&frames->deltas);
    bytes_free(&frames->views);
    bytes_free(&frames->maze_message);
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        bytes_free(&frames->minds[hero]);
    }
}
