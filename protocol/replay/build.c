#include "protocol/replay/build.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/text.h"
#include "protocol/replay/data.h"
#include "protocol/view_stream.h"
#include "view/capture.h"

#include <assert.h>
#include <string.h>

/* A recipe is this, and then a replay file that has no view. */
#define RECIPE_MAGIC "recipe 1\n"

typedef struct replay_build {
    replay_source_t source; /* its maze and its log are the build's own, if it is of a recipe */
    resimulation_t run;
    int32_t positions, turns;
    bool is_too_long;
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

static void add_facts(bytes_t *out, const replay_source_t *source, const maze_t *maze)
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
    if (maze) {
        message_write_maze(out, maze);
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

static void begin(builder_t *builder)
{
    const replay_source_t *source = &builder->source;
    builder->run =
        resimulation_begin(&source->settings, source->chosen, source->seed,
                           bytes_span(&source->log.bytes), source->stop_turn, source->stop_frame);
    builder->positions = builder->turns = 1;
    begin_turn(builder, builder->run.match);
}

bool replay_build_step(replay_build_t *builder)
{
    const match_t *match = builder->run.match;
    if (!resimulation_next(&builder->run)) {
        end_turn(builder);
        builder->is_too_long = builder->tiles > REPLAY_TILES_MAX;
        return false;
    }
    builder->turns += match->turn.frame == 0;
    if (++builder->positions > REPLAY_FRAMES_MAX || builder->turns > REPLAY_TURNS_MAX ||
        builder->file.parts[PART_VIEW].size > REPLAY_PART_SIZE_MAX) {
        builder->is_too_long = true;
        return false;
    }
    if (match->turn.frame == 0) {
        end_turn(builder);
        begin_turn(builder, match);
        return true;
    }
    view_t next;
    view_capture(&match->map, &match->turn, &next);
    if (turn_has_throng(&match->turn) && throng_is_sampled_at(next.frame)) {
        throng_sample_advance(&builder->throng, &match->turn, &builder->file.parts[PART_VIEW]);
    }
    view_writer_add(&builder->writer, &next, &builder->run.events);
    split_delta(builder);
    return true;
}

/* Everything but the view. */
static void describe(replay_file_t *file, const replay_source_t *source, const maze_t *maze)
{
    file->rules_id = rules_id_of(&source->settings);
    file->stop_turn = source->stop_turn;
    file->stop_frame = source->stop_frame;
    file->seed = source->seed;
    file->date = source->date;
    add_facts(&file->parts[PART_FACTS], source, maze);
    bytes_add(&file->parts[PART_INPUTS], source->log.bytes.data, source->log.bytes.size);
}

bool replay_build_write(replay_build_t *builder, bytes_t *out)
{
    const replay_source_t *source = &builder->source;
    const match_t *match = builder->run.match;
    replay_file_t *file = &builder->file;
    if (builder->is_too_long || !resimulation_gave(&builder->run, &source->result)) {
        return false;
    }
    describe(file, source,
             source->chosen && turn_has_throng(&match->turn) ? match->maze : source->chosen);
    file->trail = builder->run.feed.trail;
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        bytes_add(&file->parts[PART_STEPS], builder->steps[actor].data, builder->steps[actor].size);
    }
    return replay_file_write(file, out);
}

static void free_builder(builder_t *builder)
{
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        bytes_free(&builder->steps[actor]);
    }
    resimulation_free(&builder->run);
    replay_file_free(&builder->file);
    bytes_free(&builder->written);
}

bool replay_build(const replay_source_t *source, bytes_t *out)
{
    if (source->log.lost) {
        return false;
    }
    builder_t builder = {.source = *source, .decoder = decoder_create(FROM_SERVER)};
    begin(&builder);
    while (replay_build_step(&builder)) {
    }
    bool done = replay_build_write(&builder, out);
    free_builder(&builder);
    decoder_destroy(builder.decoder);
    return done;
}

void replay_write_recipe(const replay_source_t *source, bytes_t *out)
{
    if (source->log.lost) {
        return;
    }
    size_t start = out->size;
    replay_file_t file = {0};
    describe(&file, source, source->chosen);
    bytes_add_text(out, RECIPE_MAGIC);
    if (!replay_file_write(&file, out)) {
        out->size = start;
    }
    replay_file_free(&file);
}

bool replay_is_recipe(span_t bytes)
{
    return bytes.size >= strlen(RECIPE_MAGIC) &&
           memcmp(bytes.data, RECIPE_MAGIC, strlen(RECIPE_MAGIC)) == 0;
}

/* The file comes from a disk, so the rules run only on settings and a maze that they accept. */
static bool take_source(replay_data_t *data, replay_source_t *source)
{
    replay_t facts = {.data = data};
    if (!replay_read_facts(&facts)) {
        return false;
    }
    const replay_file_t *file = &data->file;
    *source = (replay_source_t){
        .settings = facts.room.settings,
        .seed = file->seed,
        .chosen = data->chosen,
        .result = facts.result,
        .stop_turn = file->stop_turn,
        .stop_frame = file->stop_frame,
        .date = file->date,
        .log.bytes = file->parts[PART_INPUTS],
    };
    error_text_t error;
    if (!settings_complete(&source->settings, &error) ||
        file->rules_id != rules_id_of(&source->settings)) {
        return false;
    }
    maze_t *maze = match_maze(&source->settings, source->chosen, source->seed, &error);
    bool is_playable = maze;
    maze_destroy(maze);
    return is_playable;
}

replay_build_t *replay_build_open(span_t recipe, decoder_t *decoder)
{
    builder_t *builder = alloc_zeroed(1, sizeof *builder);
    builder->decoder = decoder;
    replay_data_t data = {.decoder = decoder};
    if (replay_is_recipe(recipe) &&
        replay_file_read(span_skip(recipe, strlen(RECIPE_MAGIC)), &data.file, &(error_text_t){0}) &&
        take_source(&data, &builder->source)) {
        data.file.parts[PART_INPUTS] = (bytes_t){0};
        begin(builder);
    } else {
        maze_destroy(data.chosen);
        alloc_free(builder);
        builder = NULL;
    }
    replay_file_free(&data.file);
    return builder;
}

void replay_build_close(replay_build_t *builder)
{
    if (builder) {
        free_builder(builder);
        maze_destroy((maze_t *)builder->source.chosen);
        input_log_free(&builder->source.log);
        alloc_free(builder);
    }
}
