#include "client/native/sdl/key_names.h"

#include "base/text.h"
#include "map/geometry.h"

#include <stdio.h>
#include <string.h>

#define ARROWS "↑←↓→"

static const char *const FIXED_NAMES[COMMANDS] = {
    [COMMAND_DOWN] = "↑↓",      [COMMAND_RIGHT] = "← →",  [COMMAND_ACCEPT] = "Enter",
    [COMMAND_BACK] = "Esc",     [COMMAND_DELETE] = "Del", [COMMAND_FULL_SCREEN] = "F11",
    [COMMAND_PASTE] = "Ctrl+V",
};

static struct {
    bool known;
    code_name_t labels[SLOTS];
    char steering[STEERING_SLOTS / DIRS][DIRS * CODE_NAME_SIZE];
} names;

static void join(const code_name_t keys[DIRS], char text[DIRS * CODE_NAME_SIZE])
{
    const char *gap = "";
    for (int32_t dir = 0; dir < DIRS; dir++) {
        gap = text_printable_length(span_of_text(keys[dir].text)) == 1 ? gap : "/";
    }
    char joined[DIRS * CODE_NAME_SIZE];
    snprintf(joined, sizeof joined, "%s%s%s%s%s%s%s", keys[0].text, gap, keys[1].text, gap,
             keys[2].text, gap, keys[3].text);
    text_copy(text, sizeof joined, strcmp(joined, ARROWS) == 0 ? "arrows" : joined);
}

void key_names_follow(const bindings_t *bindings)
{
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        names.labels[slot] = bindings_label(bindings, slot);
    }
    for (size_t player = 0; player < STEERING_SLOTS / DIRS; player++) {
        join(&names.labels[player * DIRS], names.steering[player]);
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

const char *key_names_steering(int32_t player)
{
    start_with_defaults();
    return names.steering[player];
}

const char *key_names_in_words(int32_t player)
{
    const char *keys = key_names_steering(player);
    return strcmp(keys, "arrows") == 0 ? "the arrows" : keys;
}
