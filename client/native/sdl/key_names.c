#include "client/native/sdl/key_names.h"

static const char *const FIXED_NAMES[COMMANDS] = {
    [COMMAND_DOWN] = "↑↓",      [COMMAND_RIGHT] = "← →",  [COMMAND_ACCEPT] = "Enter",
    [COMMAND_BACK] = "Esc",     [COMMAND_DELETE] = "Del", [COMMAND_FULL_SCREEN] = "F11",
    [COMMAND_PASTE] = "Ctrl+V",
};

static struct {
    bool known;
    code_name_t labels[SLOTS];
} names;

void key_names_follow(const bindings_t *bindings)
{
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        names.labels[slot] = bindings_label(bindings, slot);
    }
    for (int32_t slot = 0; slot < STEERING_SLOTS; slot += DIRS) {
        const code_name_t *keys = &names.labels[slot];
        steering_keys_set(slot / DIRS,
                          (const char *[]){keys[0].text, keys[1].text, keys[2].text, keys[3].text});
    }
    names.known = true;
}

static void start_with_defaults(void)
{
    if (!names.known) {
        bindings_t bindings = bindings_default();
        key_names_follow(&bindings);
    }
}

const char *key_name(command_t command, bool on_pad)
{
    start_with_defaults();
    bool is_direction = command >= COMMAND_UP && command <= COMMAND_RIGHT;
    for (int32_t slot = (on_pad ? SLOTS : KEY_SLOTS) - 1; !is_direction && slot >= 0; slot--) {
        if (BINDING_SLOTS[slot].command == command) {
            return names.labels[slot].text;
        }
    }
    return FIXED_NAMES[command] ? FIXED_NAMES[command] : "";
}
