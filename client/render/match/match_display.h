/* A room's match as a window or a web page shows it: the board with the pause, the banners and the
 * emotes over it, and then the result. It follows every scene, even while neither of them shows,
 * so that no event is missed. Buttons, hints and the quiz are left to the front end. */
#pragma once

#include "client/render/match/emotes.h"
#include "client/render/match/match_view.h"
#include "client/render/match/standings.h"

/* Starts zeroed. */
typedef struct {
    effects_t effects;
    world_camera_t camera;
    emotes_t emotes;
    bool shows_minds, shows_network;
    bool announces_restart;   /* the window has a dialog for that */
    int32_t opened_quiz_turn; /* in which the player asked for the quiz, whatever room it takes */
    char ended_match[MATCH_ID_SIZE];
    headline_t verdict; /* on that match, worded while its last frame was still at hand */
} match_display_t;

/* Call it with every scene. Returns whether this one is the first with its result. */
bool match_display_update(match_display_t *display, const scene_t *scene, double seconds);

/* Whether the scene has a match that is running, or whose last frames are still to be shown. */
bool match_display_has_match(const scene_t *scene);

bool match_display_may_pause(const scene_t *scene);

/* Whether a player here is asked questions while waiting. */
bool match_display_has_quiz(const scene_t *scene);

/* A question comes a moment before its turn is shown. */
bool match_display_has_fresh_question(const scene_t *scene);

/* In a duel the quiz folds away where it would make the board smaller. This opens it, or shuts it.
 */
void match_display_toggle_quiz(match_display_t *display, const scene_t *scene);

/* Whether the notes on the ghosts' minds are shown. They lie in the quiz's place. */
bool match_display_has_notes(const match_display_t *display, const scene_t *scene);

/* A click on a card gives the command for that seat's number, if the camera is free to follow. */
match_layout_t match_display_draw(const match_display_t *display, ui_t *ui, const scene_t *scene);

/* The standings in that box, with the emotes, and confetti all over the page. `age` is in seconds.
 */
void match_display_draw_result(const match_display_t *display, const ui_t *ui, box_t box,
                               const scene_t *scene, double age);
