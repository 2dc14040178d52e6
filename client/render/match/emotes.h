/* The few things that players can say: choosing one, and the bubble that shows it. */
#pragma once

#include "client/core/scene.h"
#include "client/render/ui/ui.h"

/* Starts zeroed for each session. Times are on the clock of ui.seconds. */
typedef struct {
    int32_t serials[SEATS_MAX];
    double shown_until[SEATS_MAX];
    double open_until; /* the list shuts by itself, to give the number keys back to the quiz */
    int32_t focus;
} emotes_t;

/* Call it with every scene. */
void emotes_update(emotes_t *emotes, const scene_t *scene, double now);

static inline bool emotes_are_open(const emotes_t *emotes, double now)
{
    return now < emotes->open_until;
}

/* Returns whether the input was the list's. `picked` is EMOTE_NONE unless one is to be sent. */
bool emotes_input(emotes_t *emotes, ui_input_t input, double now, emote_kind_t *picked);

/* In place of a row of hints. */
void emotes_draw_list(const emotes_t *emotes, ui_t *ui, box_t box);

/* The bubble hangs from its point. */
void emotes_draw_bubble(const emotes_t *emotes, const ui_t *ui, const scene_t *scene, int32_t seat,
                        vec2f_t point, double width);
