#include "client/app/room_display.h"

#include "protocol/json/documents.h"

#include <stdio.h>

void room_display_forget_link(match_display_t *display)
{
    display->emotes = (emotes_t){0};
    display->shows_minds = false;
}

void room_display_update(match_display_t *display, server_connection_t *connection, double seconds)
{
    const scene_t *scene = &connection->scene;
    if (match_display_update(display, scene, seconds)) {
        series_count(&connection->series, &scene->result);
        print_json_line(stdout, result_to_json(&scene->result));
    }
    server_connection_follow_hero(connection, display->camera.heroes[0]);
}

/* Of two players at one window, the one who is not steering speaks. */
static int32_t speaker(const scene_t *scene)
{
    return scene->local_count > 1 && !scene->has_result &&
           match_text_actor_of(scene, scene->local_seats[0]) != NO_ACTOR &&
           match_text_actor_of(scene, scene->local_seats[1]) == NO_ACTOR;
}

bool room_display_emote(match_display_t *display, server_connection_t *connection, ui_input_t input,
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
