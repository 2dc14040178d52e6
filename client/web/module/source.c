#include "client/web/module/source.h"

#include "base/alloc.h"
#include "client/web/module/exports.h"
#include "client/web/module/sound.h"
#include "client/web/module/state.h"

#include <stdlib.h>
#include <string.h>

source_t *source_create(session_t *session, replay_player_t *player)
{
    source_t *source = alloc_zeroed(1, sizeof *source);
    source->session = session;
    source->player = player;
    return source;
}

EXPORTED(void, web_source_close, source_t *source)
{
    sound_forget(&source->scene);
    if (source->session) {
        session_destroy(source->session);
    } else if (source->lesson) {
        lesson_destroy(source->lesson);
    } else {
        replay_player_close(source->player);
    }
    scene_free(&source->scene);
    bytes_free(&source->state);
    free(source);
}

static void take_scene(source_t *source, micros_t now)
{
    scene_t *scene = &source->scene;
    int32_t hero = source->display.camera.heroes[0];
    if (source->session) {
        session_follow_hero(source->session, hero);
        session_scene(source->session, now, scene);
        return;
    }
    if (source->lesson) {
        lesson_scene(source->lesson, now, scene);
        return;
    }
    replay_player_follow_hero(source->player, hero);
    replay_player_scene(source->player, now, scene);
}

/* Returns the state, or NULL if it is as it was. */
EXPORTED(const char *, web_source_refresh, source_t *source, double now_ms)
{
    bool had_result = source->scene.has_result;
    take_scene(source, micros_of(now_ms));
    source->seconds = now_ms / 1000;
    if (!had_result) {
        source->result_seconds = source->seconds;
    }
    match_display_update(&source->display, &source->scene, source->seconds);
    sound_follow(&source->scene);
    const char *state = state_to_json(&source->scene, &source->display);
    if (strcmp(state, bytes_text(&source->state)) == 0) {
        return NULL;
    }
    source->state.size = 0;
    bytes_add_text(&source->state, state);
    return state;
}

EXPORTED(const char *, web_source_snapshot, const source_t *source)
{
    return state_snapshot_to_json(&source->scene);
}

EXPORTED(void, web_source_listen, const source_t *source, bool listens)
{
    (listens ? sound_listen : sound_forget)(&source->scene);
}

/* Returns why they cannot be shown, or NULL. */
EXPORTED(const char *, web_source_turn_minds, source_t *source)
{
    static error_text_t error;
    match_display_t *display = &source->display;
    if (source->scene.room.rated) {
        return "in a rated match the ghosts' minds wait for the replay";
    }
    bool wanted = world_camera_turn_page(&display->camera, &source->scene, display->shows_minds);
    if (source->session) {
        session_ask_minds(source->session, wanted);
    } else if (!replay_player_show_minds(source->player, wanted, &error)) {
        return error.text;
    }
    display->shows_minds = wanted;
    return NULL;
}

EXPORTED(void, web_source_follow_seat, source_t *source, int32_t seat)
{
    world_camera_choose_seat(&source->display.camera, &source->scene, seat);
}

EXPORTED(void, web_source_follow_next, source_t *source, int32_t step)
{
    world_camera_step(&source->display.camera, &source->scene, step < 0 ? -1 : 1);
}

EXPORTED(void, web_source_toggle_network, source_t *source)
{
    source->display.shows_network = !source->display.shows_network && source->session;
}
