/* What every screen shares: the page that it draws on, the toast over it, the sounds of the
 * interface, and how long nobody has touched the window. */
#pragma once

#include "base/error.h"
#include "client/app/ui/widgets.h"
#include "client/render/draw/palette.h"
#include "client/render/sound/effect.h"

#define TOAST_SECONDS 3.0

/* Starts zeroed. Times are on the clock of ui.seconds. */
typedef struct {
    ui_t ui;
    bool sounds[SOUND_EFFECTS]; /* those to play at the end of this frame */

    struct {
        error_text_t words;
        colour_t colour;
        double until;
        bool from_server; /* no key dismisses it, since nobody was expecting it */
    } toast;

    double touched_at;
    vec2f_t touched_pointer; /* these two as they were then */
    int32_t touched_presses;
} shell_t;

/* An error starts with a small letter, to follow a program's name. This gives it a capital. */
error_text_t as_sentence(const char *text);

/* Plays the outcome of a choice in place of the sound of choosing. */
void shell_play_outcome(shell_t *shell, sound_effect_t effect);

void shell_toast(shell_t *shell, colour_t colour, const char *text);

/* A longer toast, for what the server says. */
void shell_announce(shell_t *shell, colour_t colour, const char *text);
void shell_draw_toast(const shell_t *shell);

/* Starts the idle time again. */
void shell_touch(shell_t *shell);

/* Whether there has been no press, no move of the pointer and no toast for a long while. Call it
 * once for each frame at least. */
bool shell_is_idle(shell_t *shell);
