/* What a session is to join, and who plays in it. */
#pragma once

#include "bot/observation.h"
#include "client/core/scene.h"
#include "protocol/messages.h"
#include "view/view.h"

typedef struct {
    join_purpose_t purpose;
    char room[ROOM_NAME_SIZE]; /* for JOIN_ROOM */
    bool readies_by_hand;      /* with session_ask_rematch(); else ready on sitting down */
    int32_t players;           /* on this connection; 0 to watch */
    char names[LOCAL_PLAYERS_MAX][NAME_SIZE];
    char secrets[LOCAL_PLAYERS_MAX]
                [SECRET_SIZE];    /* that own the names; the transport fills them in */
    char password[PASSWORD_SIZE]; /* the server's, if it asks for one */
    char codes[LOCAL_PLAYERS_MAX][NAME_CODE_SIZE]; /* for names that are reserved or taken */
    char offered_code[NAME_CODE_SIZE]; /* with JOIN_NAME: lets another device have the name too */

    settings_t settings;          /* used only if the room has to be made */
    span_t maze_text;             /* likewise: a maze file to bring. It is copied. */
    char seat_key[SEAT_KEY_SIZE]; /* a secret that takes the seats back; the transport makes one */
    char match[MATCH_ID_SIZE];    /* one that this client had a seat in before it was restarted */
    int32_t pilot;                /* the level of a bot that plays these seats, or BOT_NONE */
    int32_t rules_id; /* 0 for this build's. With any other, play is from the view alone. */

    /* Called with each frame of the view as it arrives, ahead of any buffering. */
    void (*on_frame)(void *context, const view_t *view, const events_t *events);
    /* Called with each event once, when a player would see it: a predicted one before `steer`. */
    void (*on_event)(void *context, const scene_event_t *event);
    /* Chooses in place of the pilot, which must still be set, and never blocks. While `may_wait`,
     * false holds that frame back until a later session_advance(), which asks again. */
    bool (*steer)(void *context, const maze_t *maze, const view_t *view,
                  const observation_t *observation, bool may_wait, dir_t *stick);
    /* With `steer`, for the seat that waits in a duel. It never blocks, and may answer later with
     * session_place_lure_at(). */
    void (*think_of_lure)(void *context, const maze_t *maze, const view_t *view,
                          const observation_t *observation);
    void *context;
} session_options_t;
