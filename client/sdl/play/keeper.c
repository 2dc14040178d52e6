#include "client/sdl/play/keeper.h"

#include "base/text.h"
#include "os/system.h"

#include <string.h>
#include <time.h>
#include <uv.h>

#define FINISH_WAIT MILLISECONDS(1500)

enum { POLL_MS = 10 };

static void complain(link_t *link, const char *what, problem_t problem)
{
    problem_set(&problem, "%s: %s", what, problem.text);
    session_notify(link_lock(link), problem.text);
    link_unlock(link);
}

/* Whoever sits down after a match is told its result too, but did not play it. */
static int32_t own_seat(const scene_t *scene)
{
    int32_t seat = scene->local_seats[0];
    bool played = scene->local_count > 0 && seat < scene->result.seats &&
                  strcmp(scene->room.seats[seat].name, scene->result.standings[seat].name) == 0;
    return played ? seat : NO_SEAT;
}

void keeper_fetch(keeper_t *keeper, link_t *link)
{
    if (keeper->entry.result.kept && !keeper->fetching && keeper->replay.size == 0) {
        keeper->fetching = true;
        session_ask_replay(link_lock(link), keeper->entry.result.match);
        link_unlock(link);
    }
}

static void take_result(keeper_t *keeper, link_t *link, const scene_t *scene,
                        const address_t *server)
{
    bytes_free(&keeper->replay);
    *keeper = (keeper_t){.entry = {.date = time(NULL),
                                   .seat = own_seat(scene),
                                   .settings = scene->room.settings,
                                   .result = scene->result}};
    if (keeper->entry.seat == NO_SEAT || scene->result.abandoned) {
        return;
    }
    /* In a private room an own maze keeps its name, but that room is not standard anyway. */
    bool is_own_maze = strcmp(scene->room.settings.maze, OWN_MAZE) == 0;
    keeper->entry.is_judged = true;
    keeper->entry.custom_reason =
        standard_check(&scene->room.settings, is_own_maze, &scene->standard);
    char name[ADDRESS_TEXT_SIZE] = "this computer";
    if (server) {
        address_t place = *server;
        place.room[0] = 0; /* it may be a private code */
        address_format(&place, name);
    }
    text_copy(keeper->entry.server, sizeof keeper->entry.server, name);
    problem_t problem;
    if (library_save_result(&keeper->entry, &problem)) {
        keeper_fetch(keeper, link);
    } else {
        keeper->entry.id[0] = 0;
        complain(link, "the result was not kept", problem);
    }
}

static void take_download(keeper_t *keeper, link_t *link, const download_t *download)
{
    bool ours = strcmp(download->match, keeper->entry.result.match) == 0;
    keeper->fetching = ours && download->state == DOWNLOAD_RUNNING;
    problem_t problem;
    if (ours && download->state == DOWNLOAD_FAILED) {
        complain(link, "the replay did not come", download->problem);
    } else if (ours && download->state == DOWNLOAD_DONE) {
        keeper->replay = session_take_replay(link_lock(link));
        link_unlock(link);
        if (keeper->entry.id[0] &&
            !library_save_replay(&keeper->entry, bytes_span(&keeper->replay), &problem)) {
            complain(link, "the replay was not kept", problem);
        }
    }
}

void keeper_update(keeper_t *keeper, link_t *link, const scene_t *scene, const address_t *server)
{
    if (keeper->fetching) {
        take_download(keeper, link, &scene->download);
    }
    /* A result arrives before its last frames have been shown, so this is ahead of has_result. */
    if (scene->result.match[0] && strcmp(scene->result.match, keeper->entry.result.match) != 0) {
        take_result(keeper, link, scene, server);
    }
    keeper->fetching &= scene->status != SESSION_FAILED;
}

void keeper_finish(keeper_t *keeper, link_t *link, scene_t *scene, const address_t *server)
{
    for (micros_t end = system_now() + FINISH_WAIT; system_now() < end; uv_sleep(POLL_MS)) {
        link_scene(link, scene);
        keeper_update(keeper, link, scene, server);
        if (!keeper->fetching || !keeper->entry.id[0] || scene->status != SESSION_JOINED) {
            break;
        }
    }
    bytes_free(&keeper->replay);
}
