/* Opens a replay and steps through it. Opening plays every frame once, to check the file and to
 * list its mazes and turns. */
#include "base/alloc.h"
#include "base/lines.h"
#include "base/product.h"
#include "protocol/framing.h"
#include "protocol/replay/data.h"
#include "protocol/view_stream.h"

#include <string.h>

enum { LENGTH_BYTES_MAX = 3 };

const message_t *replay_take_message(decoder_t *decoder, span_t *rest)
{
    size_t size = 0, used = 0;
    for (bool more = true; more; used++) {
        if (used == rest->size || used == LENGTH_BYTES_MAX) {
            return NULL;
        }
        size |= (size_t)(rest->data[used] & 0x7F) << (7 * used);
        more = rest->data[used] & 0x80;
    }
    span_t frame = {rest->data + used, size};
    if (size > SERVER_FRAME_SIZE_MAX || size > rest->size - used || !framing_scan(frame)) {
        return NULL;
    }
    *rest = span_skip(*rest, used + size);
    error_text_t error;
    return decoder_read(decoder, frame, &error);
}

bool replay_read_facts(replay_t *replay)
{
    replay_data_t *data = replay->data;
    span_t rest = bytes_span(&data->file.parts[PART_FACTS]);
    const message_t *message = replay_take_message(data->decoder, &rest);
    if (!message || message->type != MSG_ROOM) {
        return false;
    }
    replay->room = message->as.room;
    settings_upgrade(&replay->room.settings);
    message = replay_take_message(data->decoder, &rest);
    if (!message || message->type != MSG_RESULT) {
        return false;
    }
    replay->result = message->as.result;
    error_text_t error;
    if (rest.size > 0) {
        message = replay_take_message(data->decoder, &rest);
        if (!message || message->type != MSG_MAZE) {
            return false;
        }
        data->chosen = message_take_maze(&message->as.maze, &error);
        if (!data->chosen) {
            return false;
        }
    }
    int32_t seats = replay->result.seats;
    return rest.size == 0 && seats > 0 && seats == replay->room.seat_count &&
           seats == replay->room.settings.seats && replay->result.winner < seats;
}

/* Puts the steps back into the delta that the cursor is in. */
static bool load_delta(replay_t *replay, const replay_cursor_t *cursor, const delta_t *delta)
{
    replay_data_t *data = replay->data;
    int32_t first = cursor->taken - cursor->delta_used;
    if (cursor->turns == 0 || first + delta->frames > replay->positions) {
        return false;
    }
    data->delta = *delta;
    data->delta.steps = (span_t){data->steps, sizeof data->steps};
    memset(data->steps, 0, sizeof data->steps);
    const uint8_t *codes = data->file.parts[PART_STEPS].data;
    size_t step = 0;
    for (int32_t position = first; position < first + delta->frames; position++) {
        for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
            if (view_has_actor(&cursor->view, actor)) {
                uint8_t code = codes[actor * replay->positions + position] & 0x0F;
                data->steps[step / 2] |= (uint8_t)(code << (step % 2 * 4));
                step++;
            }
        }
    }
    return true;
}

static bool take_frame(replay_t *replay, replay_cursor_t *cursor)
{
    const replay_data_t *data = replay->data;
    view_t *view = &cursor->view;
    int32_t turn = view->turn, heroes = view->heroes, ghosts = view->ghosts;
    bool done = view_read_frame(view, &cursor->events, replay->mazes[cursor->mazes - 1],
                                &data->delta, cursor->delta_used);
    if (++cursor->delta_used == data->delta.frames) {
        cursor->delta_used = 0;
        cursor->message = data->delta_end;
    }
    return done && view->turn == turn && view->heroes == heroes && view->ghosts == ghosts;
}

/* The first cursor to pass a maze or a turn, which is replay_open()'s, lists it. */
static bool take_maze(replay_t *replay, replay_cursor_t *cursor, const maze_message_t *message)
{
    if (cursor->mazes++ < replay->maze_count) {
        return true;
    }
    error_text_t error;
    replay->data->tiles += (int64_t)message->maze.width * message->maze.height;
    maze_t *maze =
        replay->data->tiles <= REPLAY_TILES_MAX ? message_take_maze(message, &error) : NULL;
    replay->mazes = alloc_resize(replay->mazes, (size_t)cursor->mazes, sizeof(maze_t *));
    replay->mazes[replay->maze_count++] = maze;
    return maze != NULL;
}

static bool take_keyframe(replay_t *replay, replay_cursor_t *cursor, const keyframe_t *keyframe)
{
    view_t *view = &cursor->view;
    int32_t turn_before = view->turn;
    cursor->events.count = 0;
    if (cursor->mazes == 0 || cursor->turns == REPLAY_TURNS_MAX ||
        !view_read_keyframe(view, keyframe) || view->frame != 0 || view->turn <= turn_before) {
        return false;
    }
    if (cursor->turns++ == replay->turn_count) {
        replay->turns = alloc_resize(replay->turns, (size_t)cursor->turns, sizeof *replay->turns);
        replay->turns[replay->turn_count++] = (replay_turn_t){
            .start = cursor->taken,
            .number = view->turn,
            .round = view->round,
            .level = view->level,
            .seat = view->heroes == 1 ? view->actors[0].seat : NO_SEAT,
            .maze = cursor->mazes - 1,
        };
    }
    return true;
}

static const message_t *take_view_message(replay_data_t *data, replay_cursor_t *cursor, size_t *end)
{
    span_t all = bytes_span(&data->file.parts[PART_VIEW]);
    span_t rest = span_skip(all, *end);
    cursor->message = *end;
    const message_t *message = replay_take_message(data->decoder, &rest);
    *end = all.size - rest.size;
    return message;
}

/* Verifying compares a throng at its sample's frame, so one anywhere else would be shown unchecked.
 */
static bool ends_at_the_sample(const replay_cursor_t *cursor, const delta_t *delta)
{
    return delta->frames == FRAMES_PER_TICK && throng_is_sampled_at(cursor->view.frame);
}

/* A maze and a throng may come first, in that order. Then a keyframe, or else a delta. */
static bool take_position(replay_t *replay, replay_cursor_t *cursor)
{
    replay_data_t *data = replay->data;
    if (data->delta_end > 0 && data->delta_start == cursor->message) {
        return take_frame(replay, cursor);
    }
    size_t end = cursor->message;
    const message_t *message = take_view_message(data, cursor, &end);
    bool has_maze = message && message->type == MSG_MAZE;
    if (has_maze) {
        message = take_maze(replay, cursor, &message->as.maze)
                      ? take_view_message(data, cursor, &end)
                      : NULL;
    }
    bool has_throng = message && message->type == MSG_THRONG;
    if (has_throng) {
        message = throng_read(&cursor->throng, &message->as.throng)
                      ? take_view_message(data, cursor, &end)
                      : NULL;
    }
    if (message && message->type == MSG_DELTA && !has_maze &&
        (!has_throng || ends_at_the_sample(cursor, &message->as.delta))) {
        data->delta_start = cursor->message;
        data->delta_end = end;
        return load_delta(replay, cursor, &message->as.delta) && take_frame(replay, cursor);
    }
    cursor->message = end;
    return message && message->type == MSG_KEYFRAME &&
           take_keyframe(replay, cursor, &message->as.keyframe);
}

bool replay_next(replay_t *replay, replay_cursor_t *cursor)
{
    if (cursor->taken == replay->positions || !take_position(replay, cursor)) {
        return false;
    }
    cursor->taken++;
    return true;
}

static bool read_view(replay_t *replay, error_text_t *error)
{
    const bytes_t *parts = replay->data->file.parts;
    replay->positions = (int32_t)(parts[PART_STEPS].size / ACTORS_MAX);
    if (replay->positions > REPLAY_FRAMES_MAX) {
        return FAIL(error, "the replay is over the limit of %d hours",
                    REPLAY_FRAMES_MAX / FRAMES_PER_SECOND / 3600);
    }
    replay_cursor_t cursor = {0};
    while (replay_next(replay, &cursor)) {
    }
    if (cursor.taken == 0 || (size_t)cursor.taken * ACTORS_MAX != parts[PART_STEPS].size ||
        cursor.message != parts[PART_VIEW].size) {
        return FAIL(error, "the replay is damaged: its view breaks off after %d frames",
                    cursor.taken);
    }
    return true;
}

static bool read_parts(replay_t *replay, error_text_t *error)
{
    if ((replay_read_facts(replay) ||
         FAIL(error, "the replay is damaged: its settings, result or maze cannot be read")) &&
        read_view(replay, error) &&
        (annotation_index_read(&replay->annotations,
                               bytes_span(&replay->data->file.parts[PART_ANNOTATIONS]),
                               replay->result.seats) ||
         FAIL(error, "the replay is damaged: its marks and notes cannot be read"))) {
        return true;
    }
    /* Its checksum is right, so a mode or a look that came with later rules is the likely cause. */
    if (replay->data->file.rules_id > RULES_ID) {
        error_set(error, "the replay is from a newer " PRODUCT_NAME
                         ", and holds something that this one cannot show. Update to open it");
    }
    return false;
}

replay_t *replay_open(span_t file, error_text_t *error)
{
    replay_t *replay = alloc_zeroed(1, sizeof *replay);
    replay_data_t *data = replay->data = alloc_zeroed(1, sizeof *data);
    data->decoder = decoder_create(FROM_SERVER);
    if (!replay_file_read(file, &data->file, error) || !read_parts(replay, error)) {
        replay_close(replay);
        return NULL;
    }
    replay->rules_id = data->file.rules_id;
    replay->date = data->file.date;
    return replay;
}

void replay_close(replay_t *replay)
{
    if (!replay) {
        return;
    }
    for (int32_t i = 0; i < replay->maze_count; i++) {
        maze_destroy(replay->mazes[i]);
    }
    annotation_index_free(&replay->annotations);
    replay_file_free(&replay->data->file);
    maze_destroy(replay->data->chosen);
    decoder_destroy(replay->data->decoder);
    alloc_free(replay->data);
    alloc_free(replay->mazes);
    alloc_free(replay->turns);
    alloc_free(replay);
}
