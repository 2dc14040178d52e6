/* Makes a replay. It runs the match again from its input log, and records the view at each frame
 * in the same messages that a watcher gets. */
#include "base/text.h"
#include "protocol/replay/data.h"
#include "protocol/view_stream.h"
#include "view/capture.h"

#include <assert.h>

typedef struct {
    replay_file_t file;
    bytes_t steps[ACTORS_MAX];
    decoder_t *decoder;
    view_t view;
    throng_sample_t throng;
    view_writer_t writer;
    bytes_t written; /* by the writer, and not yet split */
    int32_t maze_serial;
    int64_t tiles; /* of all the mazes */
} builder_t;

static void add_facts(bytes_t *out, const replay_source_t *source, const match_t *match)
{
    const settings_t *settings = &source->settings;
    room_info_t room = {
        .state = ROOM_PLAYING, .settings = *settings, .seat_count = settings->seats};
    text_copy(room.match, sizeof room.match, source->result.match);
    for (int32_t seat = 0; seat < room.seat_count; seat++) {
        text_copy(room.seats[seat].name, NAME_SIZE, source->result.standings[seat].name);
        room.seats[seat].state = seat < settings->seats - settings->bots ? SEAT_PRESENT : SEAT_BOT;
    }
    message_write(out, MSG_ROOM, &room);
    message_write(out, MSG_RESULT, &source->result);
    if (source->chosen) {
        message_write_maze(out, turn_has_throng(&match->turn) ? match->maze : source->chosen);
    }
}

/* Moves each actor's steps out of the writer's delta, into a series of their own. */
static void split_delta(builder_t *builder)
{
    if (builder->written.size == 0) {
        return;
    }
    span_t rest = bytes_span(&builder->written);
    const message_t *message = replay_take_message(builder->decoder, &rest);
    assert(message && rest.size == 0);
    delta_t delta = message->as.delta;
    size_t step = 0;
    for (int32_t offset = 0; offset < delta.frames; offset++) {
        for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
            uint8_t code = 0;
            if (view_has_actor(&builder->view, actor) && step / 2 < delta.steps.size) {
                code = delta.steps.data[step / 2] >> (step % 2 * 4) & 0x0F;
                step++;
            }
            bytes_add_byte(&builder->steps[actor], code);
        }
    }
    delta.steps.size = 0;
    message_write(&builder->file.parts[PART_VIEW], MSG_DELTA, &delta);
    builder->written.size = 0;
}

static void end_turn(builder_t *builder)
{
    view_writer_flush(&builder->writer);
    split_delta(builder);
}

static void begin_turn(builder_t *builder, const match_t *match)
{
    bytes_t *out = &builder->file.parts[PART_VIEW];
    if (builder->maze_serial != match->maze_serial) {
        builder->maze_serial = match->maze_serial;
        builder->tiles += (int64_t)match->maze->width * match->maze->height;
        message_write_maze(out, match->maze);
    }
    if (turn_has_throng(&match->turn)) {
        throng_sample_begin(&builder->throng, &match->turn);
        throng_write_whole(out, &builder->throng);
    }
    view_capture(&match->map, &match->turn, &builder->view);
    view_write_keyframe(out, match->maze, &builder->view);
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        bytes_add_byte(&builder->steps[actor], 0);
    }
    view_writer_begin(&builder->writer, &builder->written, match->maze, &builder->view);
}

static bool add_view(builder_t *builder, resimulation_t *run)
{
    const match_t *match = run->match;
    begin_turn(builder, match);
    for (int32_t positions = 1, turns = 1; resimulation_next(run);) {
        turns += match->turn.frame == 0;
        if (++positions > REPLAY_FRAMES_MAX || turns > REPLAY_TURNS_MAX ||
            builder->file.parts[PART_VIEW].size > REPLAY_PART_SIZE_MAX) {
            return false;
        }
        if (match->turn.frame == 0) {
            end_turn(builder);
            begin_turn(builder, match);
        } else {
            view_t next;
            view_capture(&match->map, &match->turn, &next);
            if (turn_has_throng(&match->turn) && throng_is_sampled_at(next.frame)) {
                throng_sample_advance(&builder->throng, &match->turn,
                                      &builder->file.parts[PART_VIEW]);
            }
            view_writer_add(&builder->writer, &next, &run->events);
            split_delta(builder);
        }
    }
    end_turn(builder);
    return builder->tiles <= REPLAY_TILES_MAX;
}

bool replay_build(const replay_source_t *source, bytes_t *out)
{
    if (source->log.lost) {
        return false;
    }
    builder_t builder = {.decoder = decoder_create(FROM_SERVER)};
    replay_file_t *file = &builder.file;
    span_t log = bytes_span(&source->log.bytes);
    resimulation_t run = resimulation_begin(&source->settings, source->chosen, source->seed, log,
                                            source->stop_turn, source->stop_frame);
    bool done = add_view(&builder, &run) && resimulation_gave(&run, &source->result);
    file->rules_id = rules_id_of(&source->settings);
    file->stop_turn = source->stop_turn;
    file->stop_frame = source->stop_frame;
    file->seed = source->seed;
    file->date = source->date;
    file->trail = run.feed.trail;
    add_facts(&file->parts[PART_FACTS], source, run.match);
    bytes_add(&file->parts[PART_INPUTS], log.data, log.size);
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        bytes_add(&file->parts[PART_STEPS], builder.steps[actor].data, builder.steps[actor].size);
        bytes_free(&builder.steps[actor]);
    }
    done = done && replay_file_write(file, out);
    resimulation_free(&run);
    replay_file_free(file);
    bytes_free(&builder.written);
    decoder_destroy(builder.decoder);
    return done;
}
