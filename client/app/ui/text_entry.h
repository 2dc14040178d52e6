/* Editing one line of text. */
#pragma once

#include "client/render/ui/command.h"

#include <stddef.h>

typedef struct {
    char *text;
    size_t size;
    int32_t characters_max;
} text_entry_t;

typedef struct {
    size_t at;     /* in bytes */
    bool selected; /* all of it, so that typing replaces it */
} caret_t;

caret_t entry_focus(text_entry_t entry);

/* Returns whether the input was one that edits. Text that is unprintable or too long is left out,
 * as are the blanks round a paste. */
bool entry_edit(text_entry_t entry, caret_t *caret, ui_input_t input);

/* Takes the blanks off both ends. */
void entry_trim(char *text);
