#include "client/app/history_saver.h"

#include "base/text.h"
#include "platform/system.h"

#include <string.h>
#include <time.h>
#include <uv.h>

#define FINISH_WAIT MILLISECONDS(1500)

enum { POLL_MS = 10 };

static void complain(session_thread_t *link, const char *what, error_text_t error)
{
    error_set(&error, "%s: %s", what, error.text);
    session_notify(session_thread_lock(link), error.text);
    session_thread_unlock(link);
}

/* Whoever sits down after a match is told its result too, but did not play it. */
static int32_t own_seat(const scene_t *scene)
{
    int32_t seat = scene->local_seats[0];
    bool played = scene->local_count > 0 && seat < scene->result.seats &&
                  strcmp(scene->room.seats[seat].name, scene->result.standings[seat].name) == 0;
    return played ? seat : NO_SEAT;
}

void history_saver_fetch(history_saver_t *history_saver, session_thread_t *link)
{
    if (history_saver->entry.result.kept && !history_saver->fetching &&
        history_saver->replay.size == 0) {
        history_saver->fetching = true;
        session_ask_replay(session_thread_lock(link), history_saver->entry.result.match);
        session_thread_unlock(link);
    }
}

static void take_result(history_saver_t *history_saver, session_thread_t *link,
                        const scene_t *scene, const address_t *server)
{
    bytes_free(&history_saver->replay);
    *history_saver = (history_saver_t){.entry = {.date = time(NULL),
                                                 .seat = own_seat(scene),
                                                 .settings = scene->room.settings,
                                                 .result = scene->result}};
    if (history_saver->entry.seat == NO_SEAT || scene->result.abandoned) {
        return;
    }
    /* In a private room an own maze keeps its name, but that room is not standard anyway. */
    bool is_own_maze = strcmp(scene->room.settings.maze, OWN_MAZE) == 0;
    history_saver->entry.is_judged = true;
    history_saver->entry.custom_reason =
        standard_check(&scene->room.settings, is_own_maze, &scene->standard);
    char name[ADDRESS_TEXT_SIZE] = "this computer";
    if (server) {
        address_t place = *server;
        place.room[0] = 0; /* it may be a private code */
        address_format(&place, name);
    }
    text_copy(history_saver->entry.server, sizeof history_saver->entry.server, name);
    error_text_t error;
    if (local_history_save_result(&history_saver->entry, &error)) {
        history_saver_fetch(history_saver, link);
    } else {
        history_saver->entry.id[0] = 0;
        complain(link, "the result was not kept", error);
    }
}

static void take_download(history_saver_t *history_saver, session_thread_t *link,
                          const download_t *download)
{
    bool ours = strcmp(download->match, history_saver->entry.result.match) == 0;
    history_saver->fetching = ours && download->state == DOWNLOAD_RUNNING;
    error_text_t error;
    if (ours && download->state == DOWNLOAD_FAILED) {
        complain(link, "the replay did not come", download->error);
    } else if (ours && download->state == DOWNLOAD_DONE) {
        history_saver->replay = session_take_replay(session_thread_lock(link));
        session_thread_unlock(link);
        if (history_saver->entry.id[0] &&
            !local_history_save_replay(&history_saver->entry, bytes_span(&history_saver->replay),
                                       &error)) {
            complain(link, "the replay was not kept", error);
        }
    }
}

void history_saver_update(history_saver_t *history_saver, session_thread_t *link,
                          const scene_t *scene, const address_t *server)
{
    if (history_saver->fetching) {
        take_download(history_saver, link, &scene->download);
    }
    /* A result arrives before its last frames have been shown, so this is ahead of has_result. */
    if (scene->result.match[0] &&
        strcmp(scene->result.match, history_saver->entry.result.match) != 0) {
        take_result(history_saver, link, scene, server);
    }
    history_saver->fetching &= scene->status != SESSION_FAILED;
}

void history_saver_finish(history_saver_t *history_saver, session_thread_t *link, scene_t *scene,
                          const address_t *server)
{
    for (micros_t end = system_now() + FINISH_WAIT; system_now() < end; uv_sleep(POLL_MS)) {
        session_thread_scene(link, scene);
        history_saver_update(history_saver, link, scene, server);
        if (!history_saver->fetching || !history_saver->entry.id[0] ||
            scene->status != SESSION_JOINED) {
            break;
        }
    }
    bytes_free(&history_saver->replay);
}
