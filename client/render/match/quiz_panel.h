/* A question with its two to four choices, and then the answer. */
#pragma once

#include "client/core/scene.h"
#include "client/render/ui/ui.h"

/* The choice that an input makes, or NO_CHOICE. The focus starts as NO_CHOICE, so that a stray
 * Enter answers nothing. No steering key has a part in this. */
int32_t quiz_panel_input(const quiz_scene_t *quiz, int32_t *focus, ui_input_t input);

typedef struct {
    const char *heading, *stake;
    colour_t colour;
    double text_size; /* at most; long texts shrink */
    int32_t focus;
} quiz_look_t;

/* Returns whether all of the texts fitted. */
bool quiz_panel_draw(ui_t *ui, box_t box, const quiz_scene_t *quiz, quiz_look_t look);
