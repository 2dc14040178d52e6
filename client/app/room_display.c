#include "client/app/room_display.h"

#include "protocol/json/documents.h"

#include <stdio.h>
#include <string.h>

void room_display_forget_link(room_display_t *display)
{
    display->emotes = (emotes_t){0};
    display->shows_minds = false;
}

void room_display_update(room_display_t *display, server_connection_t *connection, double seconds)
{
    const scene_t *scene = &connection->scene;
    effects_update(&display->effects, scene);
    emotes_update(&display->emotes, scene, seconds);
    world_camera_update(&display->camera, scene, seconds);
    server_connection_follow_hero(connection, display->camera.heroes[0]);
    if (scene->has_result && strcmp(display->ended_match, scene->result.match) != 0) {
        memcpy(display->ended_match, scene->result.match, MATCH_ID_SIZE);
        display->verdict = match_text_result(scene);
        print_json_line(stdout, result_to_json(&scene->result));
    }
}

/* Of two players at one window, the one who is not steering speaks. */
static int32_t speaker(const scene_t *scene)
{
    return scene->local_count > 1 && !scene->has_result &&
           match_text_actor_of(scene, scene->local_seats[0]) != NO_ACTOR &&
           match_text_actor_of(scene, scene->local_seats[1]) == NO_ACTOR;
}

bool room_display_emote(room_display_t *display, server_connection_t *connection, ui_input_t input,
                        double seconds)
{
    emote_kind_t emote = EMOTE_NONE;
    bool taken = scene_may_speak(&connection->scene) &&
                 emotes_input(&display->emotes, input, seconds, &emote);
    if (emote != EMOTE_NONE) {
        WITH_SESSION(connection->link, session_emote(session, speaker(&connection->scene), emote));
    }
    return taken;
}
