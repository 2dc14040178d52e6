/* Usage: record MODE FOLDER. Plays a short match between bots on the real server core, and writes
 * what a late watcher is sent, the replay, and what the C decoders make of each. listing.js writes
 * the same lines from what the page's decoders make of them. */
#include "platform/files.h"
#include "protocol/framing.h"
#include "protocol/replay/replay.h"
#include "protocol/view_stream.h"
#include "tests/netsim/rig.h"

#include <stdio.h>
#include <string.h>

enum { WATCHER_LATE_MS = 3450, PLAY_MS = 16000, RESULT_MS_MAX = 5000 };

static const settings_t MATCHES[MODE_COUNT] = {
    [MODE_BATTLE] = {.bots = 1, .rounds = 2, .turn_seconds = 3, .maze = RANDOM_MAZE},
    [MODE_ARCADE] = {.level = 5},
    [MODE_COOP] = {.seats = 3, .bots = 2, .maze = "sluice"},
    [MODE_VERSUS] = {.seats = 4, .bots = 3, .maze = "vault"},
    [MODE_GHOSTS] = {.seats = 3, .bots = 2, .turn_seconds = 8},
    [MODE_SWARM] = {.seats = 2, .bots = 1, .side = 80, .throng = 200, .maze = RANDOM_MAZE},
    [MODE_ARENA] = {.throng = 12, .maze = "foundry"},
};

typedef struct {
    bytes_t file, views, throngs;
    dots_t dots; /* as last listed */
    throng_sample_t sample;
    maze_t *maze;
    view_t view;
} recording_t;

static void list_view(recording_t *recording, const view_t *view, const events_t *events)
{
    bytes_t *out = &recording->views;
    /* Whatever is added to view_t is listed too, so the page cannot be left behind unnoticed. */
    int32_t numbers[offsetof(view_t, dots) / sizeof(int32_t)];
    memcpy(numbers, view, sizeof numbers);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        bytes_printf(out, "%d ", numbers[i]);
    }
    bytes_printf(out, "events");
    for (const event_t *event = events->items; event < events->items + events->count; event++) {
        bytes_printf(out, " %d %d %d", event->kind, event->actor, event->points);
    }
    bytes_printf(out, " flips");
    bool differs = memcmp(&view->dots, &recording->dots, sizeof view->dots) != 0;
    for (int32_t i = 0; differs && i < MAZE_PLAY_TILES_MAX; i++) {
        if (dots_has(&view->dots, i) != dots_has(&recording->dots, i)) {
            bytes_printf(out, " %d", i);
        }
    }
    recording->dots = view->dots;
    bytes_printf(out, "\n");
}

static void list_throng(recording_t *recording)
{
    const throng_sample_t *sample = &recording->sample;
    bytes_printf(&recording->throngs, "%d %d", sample->frame, sample->throng.wave);
    for (int32_t i = 0; i < sample->throng.count; i++) {
        figure_t figure = sample->throng.figures[i];
        bytes_printf(&recording->throngs, " %d %d %d %d %d %d", figure.x, figure.y, figure.kind,
                     figure.radius, sample->motions[i].x, sample->motions[i].y);
    }
    bytes_printf(&recording->throngs, "\n");
}

static bool overhear(client_t *watcher, message_t *message)
{
    recording_t *recording = watcher->notes;
    view_t *view = &recording->view;
    events_t events = {0};
    if (message->type < MSG_JOIN) {
        message_write(&recording->file, message->type, &message->as);
    }
    if (message->type == MSG_THRONG && throng_read(&recording->sample, &message->as.throng)) {
        list_throng(recording);
    } else if (message->type == MSG_MAZE) {
        maze_destroy(recording->maze);
        recording->maze = message_take_maze(&message->as.maze, &(error_text_t){0});
    } else if (message->type == MSG_KEYFRAME && view_read_keyframe(view, &message->as.keyframe)) {
        list_view(recording, view, &events);
    }
    for (int32_t i = 0; message->type == MSG_DELTA && i < message->as.delta.frames; i++) {
        if (view_read_frame(view, &events, recording->maze, &message->as.delta, i)) {
            list_view(recording, view, &events);
        }
    }
    return true;
}

static bool play(int32_t mode, recording_t *stream, recording_t *replay, error_text_t *error)
{
    session_options_t player = {.players = 1, .pilot = BOT_HARD, .settings = MATCHES[mode]};
    player.settings.mode = mode;
    rig_t *rig = rig_create((uint64_t)mode, NULL);
    client_t *bot = rig_seat(rig, player, (weather_t){.round_trip_ms = 70, .jitter_ms = 30});
    rig_run_ms(rig, WATCHER_LATE_MS);
    client_t *watcher = rig_add(rig, (session_options_t){0}, (weather_t){0});
    watcher->tamper = overhear;
    watcher->notes = stream;
    framing_add_preamble(&stream->file);
    rig_run_ms(rig, PLAY_MS);
    session_leave(bot->session);
    client_wake(bot);
    rig_run_ms(rig, RESULT_MS_MAX);
    bytes_add(&replay->file, rig->fake_store.last_replay.data, rig->fake_store.last_replay.size);
    bool played = (watcher->has_result && referee_is_content(&rig->referee)) ||
                  FAIL(error, "the match did not end well: %s%s", rig->referee.fault.text,
                       bot->scene.error.text);
    rig_destroy(rig);
    return played;
}

static bool list_replay(recording_t *recording, error_text_t *error)
{
    replay_t *replay = replay_open(bytes_span(&recording->file), error);
    if (!replay) {
        return false;
    }
    bool has_throng = mode_is_world(replay->room.settings.mode);
    for (replay_cursor_t cursor = {0}; replay_next(replay, &cursor);) {
        list_view(recording, &cursor.view, &cursor.events);
        if (has_throng &&
            (cursor.view.frame == 0 || cursor.throng.frame != recording->sample.frame)) {
            recording->sample = cursor.throng;
            list_throng(recording);
        }
    }
    replay_close(replay);
    return true;
}

static bool save(const char *stem, const char *ending, const bytes_t *content, error_text_t *error)
{
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", stem, ending);
    return file_replace(path, bytes_span(content), error);
}

static bool save_all(const char *folder, const char *name, const recording_t *recording,
                     error_text_t *error)
{
    char stem[PATH_SIZE];
    snprintf(stem, sizeof stem, "%s/%s", folder, name);
    return save(stem, "", &recording->file, error) &&
           save(stem, ".views", &recording->views, error) &&
           save(stem, ".throngs", &recording->throngs, error);
}

int main(int count, char **words)
{
    int32_t mode = 0;
    while (count == 3 && mode < MODE_COUNT && strcmp(words[1], MODE_NAMES[mode]) != 0) {
        mode++;
    }
    if (count != 3 || mode == MODE_COUNT) {
        fputs("Usage: record MODE FOLDER\n", stderr);
        return 2;
    }
    static recording_t stream, replay;
    error_text_t error;
    if (!play(mode, &stream, &replay, &error) || !list_replay(&replay, &error) ||
        !save_all(words[2], "stream", &stream, &error) ||
        !save_all(words[2], "replay", &replay, &error)) {
        fprintf(stderr, "record: %s\n", error.text);
        return 1;
    }
    return 0;
}
