/* Which key or pad button does what. Keys go by position, and no two slots share one. */
#pragma once

#include "base/error.h"
#include "client/render/ui/command.h"

/* The steering keys come first, by player and then in the order of dir_t. The pad's come last. */
enum { STEERING_SLOTS = 8, KEY_SLOTS = 19, SLOTS = 32, NO_SLOT = -1, CODE_NAME_SIZE = 32 };

typedef struct {
    const char *name; /* in the settings file */
    const char *label;
    command_t command;
    int32_t standard;
} slot_t;

extern const slot_t BINDING_SLOTS[SLOTS];

typedef struct {
    int32_t codes[SLOTS]; /* scancodes, then controller buttons */
} bindings_t;

typedef struct {
    char text[CODE_NAME_SIZE];
} code_name_t;

static inline bool slot_is_pad(int32_t slot)
{
    return slot >= KEY_SLOTS;
}

bindings_t bindings_default(void);

/* The slot that has this key or button, or NO_SLOT. */
int32_t bindings_find(const bindings_t *bindings, bool pad, int32_t code);

/* Refuses the keys that the menus cannot do without. */
bool bindings_allow(int32_t slot, int32_t code, error_text_t *error);

/* A slot that had the code gets this one's old code in exchange, and is returned; else NO_SLOT. */
int32_t bindings_set(bindings_t *bindings, int32_t slot, int32_t code);

/* For the settings file, where a key has the name of its position on a US keyboard. */
code_name_t bindings_spell(int32_t slot, int32_t code);
bool bindings_read(int32_t slot, const char *text, int32_t *code, error_text_t *error);

/* What is printed on the key in the present layout, or on the button. */
code_name_t bindings_label(const bindings_t *bindings, int32_t slot);
