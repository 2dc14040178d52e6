#include "client/app/history_saver.h"

#include "base/text.h"
#include "client/native/ladder_progress.h"
#include "platform/system.h"

#include <string.h>
#include <time.h>
#include <uv.h>

#define FINISH_WAIT MILLISECONDS(1500)

enum { POLL_MS = 10 };

static void complain(session_thread_t *link, const char *what, error_text_t error)
{
    error_set(&error, "%s: %s", what, error.text);
    WITH_SESSION(link, session_notify(session, error.text));
}

/* Whoever sits down after a match is told its result too, but did not play it. */
static int32_t own_seat(const scene_t *scene)
{
    int32_t seat = scene->local_seats[0];
    bool played = scene->local_count > 0 && seat < scene->result.seats &&
                  strcmp(scene->room.seats[seat].name, scene->result.standings[seat].name) == 0;
    return played ? seat : NO_SEAT;
}

void history_saver_fetch(history_saver_t *saver, session_thread_t *link)
{
    if (saver->entry.result.kept && !saver->fetching && saver->replay.size == 0) {
        saver->fetching = true;
        WITH_SESSION(link, session_ask_replay(session, saver->entry.result.match));
    }
}

static void take_result(history_saver_t *saver, session_thread_t *link, const scene_t *scene,
                        const address_t *server)
{
    bytes_free(&saver->replay);
    *saver = (history_saver_t){.entry = {.date = time(NULL),
                                         .seat = own_seat(scene),
                                         .settings = scene->room.settings,
                                         .result = scene->result}};
    if (saver->entry.seat == NO_SEAT || scene->result.abandoned) {
        return;
    }
    /* A player's own maze has another name only in a private room, which is never standard. */
    bool is_own_maze = strcmp(scene->room.settings.maze, OWN_MAZE) == 0;
    saver->entry.is_judged = true;
    saver->entry.custom_reason =
        standard_check(&scene->room.settings, is_own_maze, &scene->standard);
    char name[ADDRESS_TEXT_SIZE] = "this computer";
    if (server) {
        address_t place = *server;
        place.room[0] = 0; /* it may be a private code */
        address_format(&place, name);
    }
    text_copy(saver->entry.server, sizeof saver->entry.server, name);
    error_text_t error;
    int32_t step = bot_ladder_beaten(scene);
    if (step != NO_STEP && !ladder_progress_note_win(step, &error)) {
        complain(link, "the ladder's progress was not kept", error);
    }
    if (local_history_save_result(&saver->entry, &error)) {
        history_saver_fetch(saver, link);
    } else {
        saver->entry.id[0] = 0;
        complain(link, "the result was not kept", error);
    }
}

static void take_download(history_saver_t *saver, session_thread_t *link,
                          const download_t *download)
{
    bool ours = strcmp(download->match, saver->entry.result.match) == 0;
    saver->fetching = ours && download->state == DOWNLOAD_RUNNING;
    error_text_t error;
    if (ours && download->state == DOWNLOAD_FAILED) {
        complain(link, "the replay did not come", download->error);
    } else if (ours && download->state == DOWNLOAD_DONE) {
        WITH_SESSION(link, saver->replay = session_take_replay(session));
        if (saver->entry.id[0] &&
            !local_history_save_replay(&saver->entry, bytes_span(&saver->replay), &error)) {
            complain(link, "the replay was not kept", error);
        }
    }
}

void history_saver_update(history_saver_t *saver, session_thread_t *link, const scene_t *scene,
                          const address_t *server)
{
    if (saver->fetching) {
        take_download(saver, link, &scene->download);
    }
    /* A result arrives before its last frames have been shown, so this is ahead of has_result. */
    if (scene->result.match[0] && strcmp(scene->result.match, saver->entry.result.match) != 0) {
        take_result(saver, link, scene, server);
    }
    saver->fetching &= scene->status != SESSION_FAILED;
}

void history_saver_finish(history_saver_t *saver, session_thread_t *link, scene_t *scene,
                          const address_t *server)
{
    for (micros_t end = system_now() + FINISH_WAIT; system_now() < end; uv_sleep(POLL_MS)) {
        session_thread_scene(link, scene);
        history_saver_update(saver, link, scene, server);
        if (!saver->fetching || !saver->entry.id[0] || scene->status != SESSION_JOINED) {
            break;
        }
    }
    bytes_free(&saver->replay);
}
