/* What a person asks of a screen, whether by key, pad or mouse. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    COMMAND_NONE,
    COMMAND_UP, /* these four are in the order of dir_t */
    COMMAND_LEFT,
    COMMAND_DOWN,
    COMMAND_RIGHT,
    COMMAND_PREVIOUS, /* these two never steer */
    COMMAND_NEXT,
    COMMAND_ERASE,
    COMMAND_DELETE, /* a held key repeats the commands up to here */
    COMMAND_HOME,
    COMMAND_END,
    COMMAND_SELECT_ALL,
    COMMAND_TYPE,
    COMMAND_PASTE,
    COMMAND_ACCEPT,
    COMMAND_BACK,
    COMMAND_PAUSE,
    COMMAND_MINDS,
    COMMAND_NETWORK,
    COMMAND_BOTS,
    COMMAND_COPY,
    COMMAND_REPLAY,
    COMMAND_EMOTE,
    COMMAND_SCORES,
    COMMAND_LURE,         /* at the pointer */
    COMMAND_FIRST_NUMBER, /* the keys 1 to 6 */
    COMMAND_LAST_NUMBER = COMMAND_FIRST_NUMBER + 5,
    COMMAND_FULL_SCREEN,
    COMMAND_MUTE,
    COMMAND_BARE_KEY, /* while a binding is being set; the row is the scancode or the button */
    COMMAND_BARE_BUTTON,
    COMMANDS,
} command_t;

enum { NO_ROW = -1 };

typedef struct {
    command_t command;
    int32_t row;      /* the one that was clicked, or NO_ROW */
    bool by_letter;   /* its key also types, which comes first in a text field */
    const char *text; /* typed or pasted */
} ui_input_t;

/* -1 or 1 for the two commands of an axis, and otherwise 0. */
static inline int32_t input_across(ui_input_t input)
{
    return (input.command == COMMAND_RIGHT) - (input.command == COMMAND_LEFT);
}

static inline int32_t input_down(ui_input_t input)
{
    return (input.command == COMMAND_DOWN) - (input.command == COMMAND_UP);
}

static inline int32_t input_onward(ui_input_t input)
{
    return (input.command == COMMAND_NEXT) - (input.command == COMMAND_PREVIOUS);
}

/* From 0 for the key 1, or NO_ROW. */
static inline int32_t input_number(ui_input_t input)
{
    bool is_number = input.command >= COMMAND_FIRST_NUMBER && input.command <= COMMAND_LAST_NUMBER;
    return is_number ? (int32_t)(input.command - COMMAND_FIRST_NUMBER) : NO_ROW;
}

/* A step through a ring of choices. */
static inline int32_t ring_step(int32_t place, int32_t step, int32_t count)
{
    return (place + step + count) % count;
}
