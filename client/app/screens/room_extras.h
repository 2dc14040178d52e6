/* What goes on in a room besides the play: the quiz, emotes, and asking to see the replay. */
#pragma once

#include "client/render/match/emotes.h"

typedef struct app app_t;

/* Starts zeroed for each visit. */
typedef struct {
    emotes_t emotes;
    int32_t quiz_focus;
    int32_t quiz_turn; /* whose question has that focus */
    bool awaits_replay;
} room_extras_t;

/* Call it with every scene. */
void room_extras_update(app_t *app);

/* Returns whether the input was an answer or an emote's. */
bool room_extras_input(app_t *app, ui_input_t input);

/* Opens the replay of the match that has just ended, as soon as it is here. */
void room_extras_watch_replay(app_t *app);
