/* What the match's screen and the result's screen share. It follows every scene, even while neither
 * of them shows, so that no event is missed. */
#pragma once

#include "client/app/server_connection.h"
#include "client/render/match/effects.h"
#include "client/render/match/emotes.h"

#include "client/render/match/world_camera.h"

/* Starts zeroed. */
typedef struct {
    effects_t effects;
    world_camera_t camera;
    emotes_t emotes;
    bool shows_minds, shows_network;
    char ended_match[MATCH_ID_SIZE];
    headline_t verdict; /* on that match, worded while its last frame was still at hand */
} room_display_t;

/* Call it for each new link. */
void room_display_forget_link(room_display_t *display);

/* It also prints each result on standard output, once. */
void room_display_update(room_display_t *display, server_connection_t *connection, double seconds);

/* Returns whether the list of emotes took the input. */
bool room_display_emote(room_display_t *display, server_connection_t *connection, ui_input_t input,
                        double seconds);
